"""The inside of a worker process, the only place in the lab where a rule's hooks run.

`run_answers.py` and `game_answers.py` are the workers' programs: each calls `run_tasks` with the
tasks that it can do. The server (`workers/process.py`) talks to a worker through its stdin and
stdout, in lines of JSON that each hold a kind and a body:

    to the worker    task      the request: the task's name, its view, and the address's query
                     stop      give up the task
                     got       the reply to `get`: the text, or null
    to the server    progress  a message for the page
                     get, put  read or write the server's cache
                     answer    the task's last message for the page

A message for the page is a dictionary, which the server passes on to the page's script:

    progress   words for what the worker is doing. `count` says how far it is, and
               `getting_ready` that later tasks will need this work too
    html       the answer, with any other keys that the script needs
    file       the text of a download
    error      why there is no answer. `field` says where the mistake is
"""

import base64
import json
import os
import pickle
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from typing import Any, NoReturn, TypeVar

from warlab.catalogue.names import Catalogue
from warlab.errors import InputError, WarlabError, in_one_line
from warlab.plumbing import stalls
from warlab.plumbing.caller import Caller
from warlab.web import wording
from warlab.web.form import Form
from warlab.web.question import LabQuestion

Payload = dict[str, Any]
"""A JSON object: a request, or a message for the page."""
T = TypeVar("T")

_SECONDS_BETWEEN_COUNTS = 0.2
_COMPILING = "Getting ready for this kind of game. It takes some seconds, once."
_IF_A_RULE_LOOPS = "If so, remove that rule, or start the lab without its plugin."


class FieldError(InputError):
    """A mistake in a field of the form, which shows only when the rules' own code runs."""

    def __init__(self, field: str, error: WarlabError) -> None:
        super().__init__(wording.error_for_page(error))
        self.field = field


class PageCaller(Caller):
    """The `Caller` of one task. It sends progress to the page, and collects the warnings."""

    def __init__(self, send: Callable[[Payload], None], server: "_Server | None" = None) -> None:
        self._send, self._server = send, server
        self._note, self._counted_at = "", 0.0
        self.stop_asked = threading.Event()
        self.warnings: list[str] = []

    def warn(self, text: str) -> None:
        if (worded := wording.for_page(text)) and worded not in self.warnings:
            self.warnings.append(worded)

    def note(self, text: str) -> None:
        self._note = wording.for_page(text)
        self._send({"progress": self._note})

    def compiling(self) -> None:
        self._send({"progress": _COMPILING, "getting_ready": True})

    def progress(self, done: int, total: int, unit: str) -> None:
        if (now := time.monotonic()) - self._counted_at > _SECONDS_BETWEEN_COUNTS:
            self._counted_at = now
            count = [done / max(total, 1), f"{done:,} of {total:,} {unit}"]
            self._send({"progress": self._note or "Playing.", "count": count})

    def cancelled(self) -> bool:
        return self.stop_asked.is_set()

    def cached(self, key: object, compute: Callable[[], T]) -> T:
        """Return `compute()`, or what it returned for this key in any worker, with its warnings.

        This lets different tasks share work, as a comparison and its downloads share one run.
        The `repr` of the key must decide the result, and the result must be one that pickles.
        """
        if self._server is None:
            return compute()
        result: T
        if (text := self._server.get(repr(key))) is not None:
            # Only this lab's own workers write to the cache.
            result, warnings = pickle.loads(base64.b64decode(text))
            self.warnings += [warning for warning in warnings if warning not in self.warnings]
            return result
        earlier = len(self.warnings)
        result = compute()
        if not self.cancelled():
            pickled = pickle.dumps((result, self.warnings[earlier:]))
            self._server.send("put", {"key": repr(key), "text": base64.b64encode(pickled).decode()})
        return result


class _Server:
    """The worker's connection to the server. A thread listens, so that a task can be stopped."""

    def __init__(self) -> None:
        # A rule may print, or read, and must not do so among the messages.
        self._incoming, self._outgoing = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.tasks: queue.Queue[tuple[Payload, PageCaller]] = queue.Queue()
        self._replies: queue.Queue[str | None] = queue.Queue()
        self._sending = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, kind: str, body: Payload) -> None:
        with self._sending:
            try:
                print(json.dumps([kind, body]), file=self._outgoing, flush=True)
            except OSError:
                _exit_with_server()

    def get(self, key: str) -> str | None:
        self.send("get", {"key": key})
        return self._replies.get()

    def _listen(self) -> None:
        for kind, body in map(json.loads, self._incoming):
            match kind:
                case "task":
                    caller = PageCaller(lambda message: self.send("progress", message), self)
                    self.tasks.put((body, caller))
                case "stop":
                    caller.stop_asked.set()
                case "got":
                    self._replies.put(body)
        _exit_with_server()


def _exit_with_server() -> NoReturn:
    """End at once, since the server has gone. A normal exit would wait for a hook that loops."""
    os._exit(0)


TaskFunction = Callable[[Form, PageCaller], Payload]


def run_tasks(functions: Mapping[str, TaskFunction]) -> NoReturn:
    """Answer the server's tasks until it goes. The process's arguments are the plugins' paths."""
    server = _Server()
    while True:
        request, caller = server.tasks.get()
        server.send("answer", _answer(functions[request["task"]], request, caller))


def _answer(function: TaskFunction, request: Payload, caller: PageCaller) -> Payload:
    try:
        if caller.cancelled():
            raise CancelledError
        caller.note("")
        with stalls.reported(
            say=lambda text: caller.note(f"{text} {_IF_A_RULE_LOOPS}"),
            describe=lambda stuck: f"The rule “{stuck.use.type.name}”",
        ):
            question = LabQuestion.read(request["query"])
            return function(Form(question, Catalogue(sys.argv[1:]), request["view"]), caller)
    except CancelledError:
        return {"error": "Stopped."}
    except FieldError as error:
        return {"error": str(error), "field": error.field}
    except WarlabError as error:
        return {"error": wording.error_for_page(error)}
    except Exception as error:
        traceback.print_exc()
        return {"error": f"This is a fault in warlab ({in_one_line(error)}). Try other rules."}
