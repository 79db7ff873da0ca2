"""What the lab's routes see of the workers: they give it a question, and get an HTTP response."""

import asyncio
from collections.abc import Sequence

from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from warlab.web import limits
from warlab.web.workers.cache import Cache
from warlab.web.workers.pool import BusyError, WorkerPool
from warlab.web.workers.precompile import precompile
from warlab.web.workers.task import Task

_VIEWS_OF_ONE_GAME = ("sheet", "watch")


class AnswerService:
    """All of a lab's workers, and the cache that they share."""

    def __init__(self, plugins: Sequence[str]) -> None:
        cache = Cache(limits.MAX_CACHE_MIB * 2**20)
        # With workers of its own, the rule sheet never waits for the compiler or a search.
        self._game_pool = WorkerPool("warlab.web.game_answers", plugins, cache)
        self._run_pool = WorkerPool("warlab.web.run_answers", plugins, cache)
        self._precompiling: list[asyncio.Task[None]] = []

    def start_precompiling(self) -> None:
        self._precompiling.append(asyncio.create_task(precompile(self._run_pool)))

    def respond(self, task: str, view: str, query: str) -> Response:
        """Stream a task's progress and then its answer, or refuse it if the queue is full."""
        pool = self._game_pool if view in _VIEWS_OF_ONE_GAME else self._run_pool
        try:
            return _TaskResponse(pool.ask({"task": task, "view": view, "query": query}))
        except BusyError as error:
            raise HTTPException(503, str(error)) from None

    async def close(self) -> None:
        for precompiling in self._precompiling:
            precompiling.cancel()
        await asyncio.gather(
            *self._precompiling,
            self._game_pool.close(),
            self._run_pool.close(),
            return_exceptions=True,
        )


class _TaskResponse(StreamingResponse):
    """A line of JSON for each of a task's messages. A browser that disconnects leaves the task."""

    def __init__(self, task: Task) -> None:
        super().__init__(task.lines(), media_type="application/x-ndjson")
        self._task = task

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Starlette may notice a disconnection only at the next message, and a hung rule sends none.
        streaming = asyncio.create_task(self.stream_response(send))
        listening = asyncio.create_task(self.listen_for_disconnect(receive))
        try:
            await asyncio.wait([streaming, listening], return_when=asyncio.FIRST_COMPLETED)
        finally:
            streaming.cancel()
            listening.cancel()
            self._task.leave()
