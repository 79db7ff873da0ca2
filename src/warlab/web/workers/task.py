"""One question on its way to an answer, shared by every page that asks it."""

import asyncio
import json
from collections.abc import AsyncIterator

from warlab.web.worker import Payload


class Task:
    """A request for a worker, and the latest message about it, as a line of JSON.

    Only the latest message is kept. So a page that joins late starts with the current progress,
    and one that reads slowly skips some, but each gets the last message: the answer or an error.
    """

    def __init__(self, request: Payload) -> None:
        self.request = request
        self.ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """Done once the task has its last message, or nobody waits for it."""
        self._followers = 0
        self._line = ""
        self._changed = asyncio.Event()

    def join(self) -> None:
        """Count one more page as waiting. It must call `leave` once, however its wait ends."""
        self._followers += 1

    def leave(self) -> None:
        self._followers -= 1
        if not self._followers:
            self.fail("Stopped.")

    def report(self, progress: Payload) -> None:
        self._publish(json.dumps(progress))

    def finish(self, line: str) -> None:
        """End with this last message, unless the task has ended already."""
        self._publish(line)
        if not self.ended.done():
            self.ended.set_result(None)

    def fail(self, reason: str) -> None:
        self.finish(json.dumps({"error": reason}))

    async def lines(self) -> AsyncIterator[str]:
        """Yield the latest message each time that it changes, until the last."""
        while True:
            changed, is_last = self._changed, self.ended.done()
            if self._line:
                yield f"{self._line}\n"
            if is_last:
                return
            await changed.wait()

    def _publish(self, line: str) -> None:
        if not self.ended.done() and line != self._line:
            self._line = line
            self._changed.set()
            self._changed = asyncio.Event()
