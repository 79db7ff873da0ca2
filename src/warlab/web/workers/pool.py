"""Sharing a few worker processes among everyone who uses the lab.

A question is answered from the cache if it can be, or else joins an equal question that is under
way. Only a new one becomes a task. Tasks start in the order that they came, a few at a time.

A task ends with its answer, at the time limit, or when the last page that waits for it leaves. In
the last two cases its worker is asked to stop, and is killed if it does not. So a rule that loops
or crashes costs one answer and one process.
"""

import asyncio
import json
from collections.abc import Sequence
from typing import Any

from warlab.errors import WarlabError
from warlab.plumbing.words import counted, duration
from warlab.web import limits
from warlab.web.worker import Payload
from warlab.web.workers.cache import Cache
from warlab.web.workers.process import WorkerProcess
from warlab.web.workers.task import Task

_SECONDS_TO_STOP = 1.5
_SECONDS_TO_GET_READY = 60


class BusyError(WarlabError):
    """The pool can take no more tasks."""


class WorkerPool:
    """Workers that run one module's tasks. They are started when needed, and then reused."""

    def __init__(
        self, module: str, plugins: Sequence[str], cache: Cache, background: bool = False
    ) -> None:
        self._module, self._plugins, self._background = module, plugins, background
        self._cache = cache
        self._queue: list[Task] = []
        self._running: dict[Task, asyncio.Task[None]] = {}
        """These include tasks that have ended, until their workers have stopped."""
        self._busy: dict[Task, WorkerProcess] = {}
        self._idle: list[WorkerProcess] = []
        self._closed = False

    @property
    def load(self) -> int:
        """How many tasks are running or waiting."""
        return len(self._running) + sum(not task.ended.done() for task in self._queue)

    def ask(self, request: Payload) -> Task:
        """Return the task that answers this request, already joined: the caller must leave it."""
        if self._closed:
            raise BusyError("The lab is stopping.")
        task = self._from_cache(request) or self._under_way(request) or self._enqueue(request)
        task.join()
        return task

    async def close(self) -> None:
        """Tell every waiting page that the lab has stopped, and kill the workers."""
        self._closed = True
        for task in (*self._queue, *self._running):
            task.fail("The lab has stopped. Run warlab serve to start it again.")
        for running in self._running.values():
            running.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        await asyncio.gather(*(process.kill() for process in (*self._idle, *self._busy.values())))

    def _from_cache(self, request: Payload) -> Task | None:
        if (line := self._cache.get(json.dumps(request))) is None:
            return None
        task = Task(request)
        task.finish(line)
        return task

    def _under_way(self, request: Payload) -> Task | None:
        tasks = (*self._running, *self._queue)
        return next((t for t in tasks if t.request == request and not t.ended.done()), None)

    def _enqueue(self, request: Payload) -> Task:
        if self.load >= limits.MAX_AT_ONCE + limits.MAX_WAITING:
            raise BusyError(
                f"The lab is busy: {limits.MAX_WAITING} questions are waiting already. "
                "Try again in a minute."
            )
        task = Task(request)
        task.ended.add_done_callback(self._advance_queue)
        self._queue.append(task)
        self._advance_queue()
        return task

    def _advance_queue(self, _cause: object = None) -> None:
        """Start the tasks whose turn has come, and tell the others why they wait."""
        self._queue = [task for task in self._queue if not task.ended.done()]
        stopping = [process for task, process in self._busy.items() if task.ended.done()]
        # A worker that is stopping is worth waiting for: it may be compiling what is needed next.
        while self._queue and len(self._running) < limits.MAX_AT_ONCE:
            if stopping and not self._idle:
                self._queue[0].report(stopping[0].getting_ready or {"progress": ""})
                break
            self._start(self._queue.pop(0))
        wanted = sum(not task.ended.done() for task in self._running)
        for ahead, task in enumerate(self._queue, wanted):
            if ahead >= limits.MAX_AT_ONCE:
                task.report({"progress": f"Waiting behind {counted(ahead, 'other question')}."})

    def _start(self, task: Task) -> None:
        def release(_running: object) -> None:
            del self._running[task]
            self._advance_queue()

        if self._idle:
            self._busy[task] = self._idle.pop()
        self._running[task] = asyncio.create_task(self._run(task))
        self._running[task].add_done_callback(release)

    async def _run(self, task: Task) -> None:
        is_reusable = False
        try:
            if task not in self._busy or not self._busy[task].is_alive:
                self._busy[task] = await WorkerProcess.start(
                    self._module, self._plugins, self._background
                )
            is_reusable = await self._supervise(task, self._busy[task])
        except OSError as error:
            task.fail(f"No process could be started to play the games: {error}.")
        finally:
            task.fail("The process that played these games could not be understood.")
            process = self._busy.pop(task, None)
            if process and is_reusable:
                self._idle.append(process)
            elif process:
                await process.kill()

    async def _supervise(self, task: Task, process: WorkerProcess) -> bool:
        """See a task to its end. Return whether the worker is then fit for another."""
        answering = process.begin(task, self._cache)
        try:
            if not await _first_of(answering, task.ended, seconds=limits.MAX_SECONDS):
                late = f"This was stopped after {duration(limits.MAX_SECONDS)}, the lab's limit."
                task.fail(f"{late} Try fewer games. Or does a rule loop for ever?")
            if answering.done():
                self._finish(task, answering.result())
            else:
                await _stop(process, answering)
            return answering.done() and process.is_alive
        finally:
            answering.cancel()

    def _finish(self, task: Task, answer: Payload) -> None:
        line = json.dumps(answer)
        # An error may not come again, as when a worker ran out of memory.
        if "error" not in answer:
            self._cache.put(json.dumps(task.request), line)
        task.finish(line)


async def _stop(process: WorkerProcess, answering: asyncio.Task[Payload]) -> None:
    """Give a worker a moment to stop, or longer while it is starting or compiling."""
    process.ask_to_stop()
    for _ in range(int(_SECONDS_TO_GET_READY / _SECONDS_TO_STOP)):
        was_getting_ready = process.getting_ready
        if await _first_of(answering, seconds=_SECONDS_TO_STOP) or not was_getting_ready:
            return


async def _first_of(*futures: asyncio.Future[Any], seconds: float) -> bool:
    """Wait for any of the futures, and return whether one was done in time."""
    done, _ = await asyncio.wait(futures, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    return bool(done)
