"""A watchdog that tells the user which rule is stuck, when a hook does not return.

Timing every call of a hook would slow it down. So the methods that call hooks are only marked, with
`watched`. A background thread samples every thread's stack, and reports a marked call whose frame
it keeps finding there. It never interrupts the call.
"""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any, TypeVar

from warlab.plumbing.words import printable

F = TypeVar("F", bound=Callable[..., Any])

PATIENCE_SECONDS = 3.0
_LOOK_SECONDS = 0.2

_watched: set[CodeType] = set()
_watching: set[tuple[int, int]] = set()
"""The processes and threads that are in a block of `reported`."""


def watched(method: F) -> F:
    """Mark a method that should return at once, so that it is reported if it does not."""
    _watched.add(method.__code__)
    return method


class _Watch:
    """Samples the stacks, and remembers since when it has seen each watched call."""

    def __init__(self, say: Callable[[str], None], describe: Callable[[Any], str]) -> None:
        self._say, self._describe = say, describe
        self.done = threading.Event()
        self._since: dict[FrameType, float] = {}
        self._last_look = 0.0
        self._said: set[str] = set()

    def keep_looking(self) -> None:
        while not self.done.wait(_LOOK_SECONDS):
            now = self._last_look = time.monotonic()
            self._since = {call: self._since.get(call, now) for call in _calls()}
            self.report(PATIENCE_SECONDS, "{} has not returned for some seconds.")

    def report(self, seconds: float, sentence: str) -> None:
        """Fill in the sentence for each call that has lasted so long, and say it once."""
        for call, since in self._since.items():
            text = sentence.format(self._describe(call.f_locals["self"]))
            if self._last_look - since >= seconds and text not in self._said:
                self._said.add(text)
                self._say(f"{text} Does it loop for ever?")


def _calls() -> Iterator[FrameType]:
    """Yield the frame of the innermost watched call in each thread."""
    for innermost in sys._current_frames().values():
        frame: FrameType | None = innermost
        while frame and frame.f_code not in _watched:
            frame = frame.f_back
        if frame:
            yield frame


def _to_stderr(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


@contextlib.contextmanager
def reported(
    say: Callable[[str], None] = _to_stderr, describe: Callable[[Any], str] = str
) -> Iterator[None]:
    """Report each watched call that stalls in this block, or is still running as it ends.

    `describe` is given the object whose method is stuck, and returns the subject of the sentence.
    """
    here = os.getpid(), threading.get_ident()
    if here in _watching:
        yield
        return
    _watching.add(here)
    watch = _Watch(say, describe)
    threading.Thread(target=watch.keep_looking, daemon=True).start()
    try:
        yield
    finally:
        watch.done.set()
        _watching.discard(here)
        # While another thread is at work, a call that is still running may well be its own.
        if all(process != os.getpid() for process, _thread in tuple(_watching)):
            watch.report(_LOOK_SECONDS, "{} was still running when the command stopped.")
