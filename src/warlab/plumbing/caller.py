"""Whoever waits for some work: what they are told, and how they stop it."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from warlab.plumbing import signals, stalls
from warlab.plumbing.words import printable

_QUIET_SECONDS = 1.0


class Caller:
    """This one hears nothing, never cancels, and changes nothing in the process.

    Override what is wanted. Only `compiling` may be called from another thread than the work's.
    """

    how_to_stop = ""
    """A sentence to end the note of a long wait."""

    def warn(self, text: str) -> None:
        """Something is probably not as the user meant it."""

    def note(self, text: str) -> None:
        """Why the work takes long, or how to go on with it."""

    def compiling(self) -> None:
        """A kernel is about to be compiled, which takes seconds."""
        self.note("Compiling the fast engine for this kind of game. It takes some seconds, once.")

    def progress(self, done: int, total: int, unit: str) -> None:
        """`total` may be an estimate. It is `done` when this stage of the work is over."""

    def cancelled(self) -> bool:
        """This is asked many times a second. What was played until then is kept."""
        return False

    def waiting(self) -> AbstractContextManager[None]:
        """The whole work is done in this block."""
        return contextlib.nullcontext()

    def playing(self) -> AbstractContextManager[None]:
        """In this block the work asks `cancelled`, and must not be stopped in any other way."""
        return contextlib.nullcontext()


class Terminal(Caller):
    """Notes and a progress bar go to stderr. In the main thread, Ctrl-C and `kill` cancel."""

    how_to_stop = "Ctrl-C stops it."

    def __init__(self, warn: Callable[[str], None] = lambda _text: None) -> None:
        self._warn = warn
        self._pressed: list[int] = []
        self._bar: Any = None
        self._began = time.monotonic()

    def warn(self, text: str) -> None:
        self._close_bar()
        self._warn(text)

    def note(self, text: str) -> None:
        # A terminal that has been closed must not stop the run from being saved.
        with contextlib.suppress(OSError):
            self._close_bar()
            print(printable(text), file=sys.stderr, flush=True)

    def progress(self, done: int, total: int, unit: str) -> None:
        if done >= total:
            self._close_bar()
        elif self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)
        elif time.monotonic() - self._began > _QUIET_SECONDS and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(
                total=total, initial=done, unit=f" {unit}", unit_scale=total > 999, leave=False
            )

    def cancelled(self) -> bool:
        return bool(self._pressed)

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        with signals.terminations_postponed(), stalls.named():
            try:
                yield
            finally:
                self._close_bar()

    @contextlib.contextmanager
    def playing(self) -> Iterator[None]:
        with signals.ctrl_c_noted() as self._pressed:
            yield

    def _close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


class Unwarned(Caller):
    """Another caller, for a part of its work whose warnings it should not hear."""

    def __init__(self, caller: Caller) -> None:
        self.how_to_stop = caller.how_to_stop
        for name in ("note", "compiling", "progress", "cancelled", "waiting", "playing"):
            setattr(self, name, getattr(caller, name))
