"""The server's side of the worker processes. A rule that loops or crashes costs one of them.

An errand goes to a worker as a line of JSON, and its answer comes back in pieces, a line each. They
are listed in `worker.py`.
"""

import asyncio
import contextlib
import json
import sys
from collections.abc import AsyncIterator, Sequence

from warlab.errors import WarlabError
from warlab.plumbing.words import duration
from warlab.web import limits
from warlab.web.worker import Piece

_SECONDS_TO_STOP = 1.5
_SECONDS_TO_GET_READY = 60
_LONGEST_PIECE = 2**28


class BusyError(WarlabError):
    """As many errands are running as may."""


class _Process:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self._process, self._input, self._output = process, process.stdin, process.stdout
        self.getting_ready: Piece | None = {"progress": "Starting."}
        """What it last said, if that was of starting or compiling: work that later errands need."""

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

    async def relay(self, errand: "Task") -> None:
        """Pass on pieces until the errand is done."""
        while (line := await self._output.readline()).endswith(b"\n"):
            piece = json.loads(line)
            self.getting_ready = piece if piece.get("getting_ready") else None
            if piece.get("done"):
                return
            errand.put(piece)
        errand.put({"error": "The process that played these games ended suddenly."})

    async def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        self._input.close()
        await self._process.wait()


class Task:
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


class WorkerPool:
    """Workers that run one module's errands. They are started when needed, and kept warm."""

    def __init__(self, module: str, plugins: Sequence[str]) -> None:
        self._module, self._plugins = module, plugins
        self._idle: list[_Process] = []
        self._errands: dict[Task, asyncio.Task[None]] = {}
        self._closed = False

    def start(self, message: Piece) -> Task:
        if self._closed:
            raise BusyError("The lab is stopping.")
        if sum(not errand.unwanted.done() for errand in self._errands) >= limits.MAX_AT_ONCE:
            raise BusyError(
                f"The lab works on at most {limits.MAX_AT_ONCE} answers at once, and is busy. "
                "Try again in a moment."
            )
        errand = Task(message)
        self._errands[errand] = asyncio.create_task(self._attend(errand))
        self._errands[errand].add_done_callback(lambda _: self._errands.pop(errand))
        return errand

    async def close(self) -> None:
        self._closed = True
        for errand, task in self._errands.items():
            errand.put({"error": "The lab has stopped. Run warlab serve to start it again."})
            task.cancel()
        await asyncio.gather(*self._errands.values(), return_exceptions=True)
        await asyncio.gather(*(process.kill() for process in self._idle))

    async def _attend(self, errand: Task) -> None:
        finished = False
        try:
            await self._await_stopping_workers(errand)
            if not errand.unwanted.done():
                errand.process = await self._free_worker()
                finished = await _run(errand, errand.process)
        except OSError as error:
            errand.put({"error": f"No process could be started to play the games: {error}."})
        finally:
            errand.end()
            if errand.process and finished:
                self._idle.append(errand.process)
            elif errand.process:
                await errand.process.kill()

    async def _await_stopping_workers(self, errand: Task) -> None:
        """One that is being stopped is warm, and may be compiling just what this errand needs."""
        while not self._idle and not errand.unwanted.done():
            stopping = [other for other in self._errands if other.unwanted.done() and other.process]
            if not stopping:
                return
            if stopping[0].process and (piece := stopping[0].process.getting_ready):
                errand.put(piece)
            await _first_of(errand.unwanted, *(self._errands[other] for other in stopping))

    async def _free_worker(self) -> _Process:
        self._idle = [process for process in self._idle if process.is_alive]
        return self._idle.pop() if self._idle else await _Process.start(self._module, self._plugins)


async def _run(errand: Task, process: _Process) -> bool:
    """Return whether the worker came to the end of the errand, and so can take another."""
    if process.getting_ready:
        errand.put(process.getting_ready)
    process.send(errand.message)
    relay = asyncio.create_task(process.relay(errand))
    try:
        if not await _first_of(relay, errand.unwanted, seconds=limits.MAX_SECONDS):
            late = f"This was stopped after {duration(limits.MAX_SECONDS)}, the lab's limit."
            errand.put({"error": f"{late} Try fewer games. Or does a rule loop for ever?"})
            errand.end()
        if not relay.done():
            process.send("stop")
            for _ in range(int(_SECONDS_TO_GET_READY / _SECONDS_TO_STOP)):
                was_getting_ready = process.getting_ready
                if await _first_of(relay, seconds=_SECONDS_TO_STOP) or not was_getting_ready:
                    break
        return relay.done() and process.is_alive
    finally:
        relay.cancel()


async def _first_of(*futures: asyncio.Future[None], seconds: float | None = None) -> bool:
    """Wait for one of them, and return whether it came in time."""
    done, _ = await asyncio.wait(futures, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    return bool(done)
