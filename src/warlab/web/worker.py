"""A worker process: it runs one errand at a time, and is the only place where a rule's hooks run.

It answers in pieces, which the server passes on to the page's script:

    progress   words for what it is doing; with `count`, how far it is; with `getting_ready`,
               that later errands will need this work too
    html       the answer; with `seats` or `game`, what the script needs to know of it
    file       the text of a download
    error      why there is no answer; with `field`, where the mistake is
    done       the errand is over
"""

import json
import os
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from typing import Any, NoReturn

from warlab.catalogue.names import Catalogue
from warlab.errors import InputError, WarlabError, in_one_line
from warlab.plumbing import stalls
from warlab.plumbing.caller import Caller
from warlab.web.form import Form
from warlab.web.question import LabQuestion

Piece = dict[str, Any]

_SECONDS_BETWEEN_COUNTS = 0.2
_WAY_OUT = "If so, remove that rule, or start the lab without its plugin."


class FieldError(InputError):
    """A mistake that shows only when the rules' own code runs."""

    def __init__(self, field: str, error: WarlabError) -> None:
        super().__init__(str(error))
        self.field = field


class Visitor(Caller):
    """The page that waits for an errand's answer."""

    def __init__(self, send: Callable[[Piece], None]) -> None:
        self._send, self._note, self._counted_at = send, "", 0.0
        self.gone = threading.Event()
        self.warnings: list[str] = []

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def note(self, text: str) -> None:
        self._note = text
        self._send({"progress": text})

    def compiling(self) -> None:
        super().compiling()
        self._send({"progress": self._note, "getting_ready": True})
        self._note = ""

    def progress(self, done: int, total: int, unit: str) -> None:
        if (now := time.monotonic()) - self._counted_at > _SECONDS_BETWEEN_COUNTS:
            self._counted_at = now
            count = [done / max(total, 1), f"{done:,} of {total:,} {unit}"]
            self._send({"progress": self._note or "Playing.", "count": count})

    def cancelled(self) -> bool:
        return self.gone.is_set()


Answering = Callable[[Form, Visitor], Piece]


def work_on(errands: Mapping[str, Answering]) -> NoReturn:
    """Take errands from stdin, until it closes. The arguments are the plugins' paths."""
    # A rule may print, or read, and must not do so among the messages.
    incoming, outgoing = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    waiting: queue.Queue[tuple[Piece, Visitor]] = queue.Queue()
    sending = threading.Lock()

    def send(piece: Piece) -> None:
        with sending:
            print(json.dumps(piece), file=outgoing, flush=True)

    def listen() -> None:
        visitor = Visitor(send)
        for message in map(json.loads, incoming):
            if message == "stop":
                visitor.gone.set()
            else:
                waiting.put((message, visitor := Visitor(send)))
        # The server has gone, however that happened, and a hook may be looping.
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        message, visitor = waiting.get()
        if not visitor.gone.is_set():
            send(_answer(errands[message["errand"]], message, visitor))
        send({"done": True})


def _answer(work: Answering, message: Piece, visitor: Visitor) -> Piece:
    try:
        visitor.note("")
        with stalls.named(lambda text: visitor.note(f"{text} {_WAY_OUT}")):
            question = LabQuestion.read(message["query"])
            return work(Form(question, Catalogue(sys.argv[1:]), message["view"]), visitor)
    except CancelledError:
        return {"error": "Stopped."}
    except FieldError as error:
        return {"error": str(error), "field": error.field}
    except WarlabError as error:
        return {"error": str(error)}
    except Exception as error:
        traceback.print_exc()
        return {"error": f"This is a fault in warlab ({in_one_line(error)}). Try other rules."}
