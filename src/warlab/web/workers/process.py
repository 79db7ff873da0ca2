"""One worker process, as the server sees it. `web/worker.py` is the other end of its pipes."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from warlab.web.worker import Payload
from warlab.web.workers.cache import Cache
from warlab.web.workers.task import Task

_LONGEST_LINE = 2**28
_LOWEST_PRIORITY = 19


class WorkerProcess:
    """A Python process that runs one task at a time, and can be killed if a rule hangs it."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self._process, self._input, self._output = process, process.stdin, process.stdout
        self.getting_ready: Payload | None = {"progress": "Starting."}
        """Its latest progress, while it is starting or compiling: work that later tasks need."""

    @classmethod
    async def start(cls, module: str, plugins: Sequence[str], background: bool) -> "WorkerProcess":
        """Run a module as a worker. A `background` one gets only the time that others leave."""
        # In a process group of its own, the worker does not get the terminal's Ctrl-C.
        options: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            priority = subprocess.IDLE_PRIORITY_CLASS if background else 0
            options = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
        process = await asyncio.create_subprocess_exec(
            # -P keeps the working folder's files from hiding modules.
            *[sys.executable, "-P", "-m", module, *plugins],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            limit=_LONGEST_LINE,
            **options,
        )
        if background and sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_PRIORITY)
        return cls(process)

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None and not self._output.at_eof()

    def begin(self, task: Task, cache: Cache) -> asyncio.Task[Payload]:
        """Hand over a task, and return its future answer. The worker may use `cache` meanwhile."""
        if self.getting_ready:
            task.report(self.getting_ready)
        self._send("task", task.request)
        return asyncio.create_task(self._listen(task, cache))

    async def _listen(self, task: Task, cache: Cache) -> Payload:
        while (line := await self._output.readline()).endswith(b"\n"):
            kind, body = json.loads(line)
            self.getting_ready = body if body.get("getting_ready") else None
            match kind:
                case "progress":
                    task.report(body)
                case "get":
                    self._send("got", cache.get(body["key"]))
                case "put":
                    cache.put(body["key"], body["text"])
                case "answer":
                    return dict(body)
        return {"error": "The process that played these games ended suddenly."}

    def ask_to_stop(self) -> None:
        """Ask it to give up its task. It still answers, unless a rule has hung it."""
        self._send("stop", None)

    async def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        self._input.close()
        await self._process.wait()

    def _send(self, kind: str, body: object) -> None:
        self._input.write(f"{json.dumps([kind, body])}\n".encode())
