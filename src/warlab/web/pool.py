"""The server's side of the worker processes. A rule that loops or crashes costs one of them.

A job goes to a worker as a line of JSON, and its answer comes back in pieces, a line each. They
are listed in `worker.py`.
"""

import asyncio
import contextlib
import json
import sys
from collections.abc import AsyncIterator, Sequence
from typing import Any

from warlab.errors import WarlabError
from warlab.plumbing.words import duration
from warlab.web import limits

Piece = dict[str, Any]

_SECONDS_TO_STOP = 1.5
_SECONDS_TO_GET_READY = 60
_LONGEST_PIECE = 2**28


class BusyError(WarlabError):
    """As many jobs are running as may."""


class _Process:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self._process, self._input, self._output = process, process.stdin, process.stdout
        self.getting_ready: Piece | None = {"progress": "Starting."}
        """What it last said, if that was of starting or compiling: work that later jobs need."""

    @classmethod
    async def start(cls, module: str, plugins: Sequence[str]) -> "_Process":
        pipe = asyncio.subprocess.PIPE
        # -P keeps the working folder's files from hiding modules. In a session of its own, the
        # worker does not get the terminal's Ctrl-C.
        return cls(
            await asyncio.create_subprocess_exec(
                *[sys.executable, "-P", "-m", module, *plugins],
                stdin=pipe,
                stdout=pipe,
                limit=_LONGEST_PIECE,
                start_new_session=True,
            )
        )

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None and not self._output.at_eof()

    def send(self, message: object) -> None:
        self._input.write(f"{json.dumps(message)}\n".encode())

    async def relay(self, job: "Job") -> None:
        """Pass on pieces until the job is done."""
        while (line := await self._output.readline()).endswith(b"\n"):
            piece = json.loads(line)
            self.getting_ready = piece if piece.get("getting_ready") else None
            if piece.get("done"):
                return
            job.put(piece)
        job.put({"error": "The process that played these games ended suddenly. Try other rules."})

    async def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        self._input.close()
        await self._process.wait()


class Job:
    """One question, on its way to an answer."""

    def __init__(self, message: Piece) -> None:
        self.message = message
        self.process: _Process | None = None
        self.unwanted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._pieces: asyncio.Queue[Piece | None] = asyncio.Queue()

    def put(self, piece: Piece) -> None:
        if not self.unwanted.done():
            self._pieces.put_nowait(piece)

    def end(self) -> None:
        """Nothing more is wanted. If the worker is still busy with it, it is stopped."""
        if not self.unwanted.done():
            self.unwanted.set_result(None)
            self._pieces.put_nowait(None)

    async def pieces(self) -> AsyncIterator[Piece]:
        while (piece := await self._pieces.get()) is not None:
            yield piece


class Pool:
    """Workers that run one module's jobs. They are started when needed, and kept warm."""

    def __init__(self, module: str, plugins: Sequence[str]) -> None:
        self._module, self._plugins = module, plugins
        self._idle: list[_Process] = []
        self._jobs: dict[Job, asyncio.Task[None]] = {}
        self._closed = False

    def start(self, message: Piece) -> Job:
        if self._closed:
            raise BusyError("The lab is stopping.")
        if sum(not job.unwanted.done() for job in self._jobs) >= limits.MAX_AT_ONCE:
            raise BusyError(
                f"The lab works on at most {limits.MAX_AT_ONCE} answers at once, and is busy. "
                "Try again in a moment."
            )
        job = Job(message)
        self._jobs[job] = asyncio.create_task(self._attend(job))
        self._jobs[job].add_done_callback(lambda _: self._jobs.pop(job))
        return job

    async def close(self) -> None:
        self._closed = True
        for job, task in self._jobs.items():
            job.put({"error": "The lab has stopped. Run warlab serve to start it again."})
            task.cancel()
        await asyncio.gather(*self._jobs.values(), return_exceptions=True)
        await asyncio.gather(*(process.kill() for process in self._idle))

    async def _attend(self, job: Job) -> None:
        finished = False
        try:
            await self._await_stopping_workers(job)
            if not job.unwanted.done():
                job.process = await self._free_worker()
                finished = await _run(job, job.process)
        except OSError as error:
            job.put({"error": f"No process could be started to play the games: {error}."})
        finally:
            job.end()
            if job.process and finished:
                self._idle.append(job.process)
            elif job.process:
                await job.process.kill()

    async def _await_stopping_workers(self, job: Job) -> None:
        """One that is being stopped is warm, and may be compiling just what this job needs."""
        while not self._idle and not job.unwanted.done():
            stopping = [other for other in self._jobs if other.unwanted.done() and other.process]
            if not stopping:
                return
            if stopping[0].process and (piece := stopping[0].process.getting_ready):
                job.put(piece)
            waits: list[asyncio.Future[None]] = [
                job.unwanted,
                *map(self._jobs.__getitem__, stopping),
            ]
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)

    async def _free_worker(self) -> _Process:
        self._idle = [process for process in self._idle if process.is_alive]
        return self._idle.pop() if self._idle else await _Process.start(self._module, self._plugins)


async def _run(job: Job, process: _Process) -> bool:
    """Return whether the worker came to the end of the job, and so can take another."""
    if process.getting_ready:
        job.put(process.getting_ready)
    process.send(job.message)
    relay = asyncio.create_task(process.relay(job))
    try:
        waits: list[asyncio.Future[None]] = [relay, job.unwanted]
        if not (
            await asyncio.wait(waits, timeout=limits.MAX_SECONDS, return_when="FIRST_COMPLETED")
        )[0]:
            late = f"This was stopped after {duration(limits.MAX_SECONDS)}, the lab's limit."
            job.put({"error": f"{late} Try fewer games. Or does a rule loop for ever?"})
            job.end()
        if not relay.done():
            process.send("stop")
            for _ in range(int(_SECONDS_TO_GET_READY / _SECONDS_TO_STOP)):
                was_getting_ready = process.getting_ready
                await asyncio.wait([relay], timeout=_SECONDS_TO_STOP)
                if relay.done() or not was_getting_ready:
                    break
        return relay.done() and process.is_alive
    finally:
        relay.cancel()
