"""The way that a run or a search talks to whoever started it.

The library never prints and never handles a signal. It is given a `Caller`, which it tells of
warnings and progress, and which it asks whether to stop. The command line, Python and the lab each
pass a subclass of their own.
"""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from warlab.plumbing import signals, stalls
from warlab.plumbing.words import printable

_SECONDS_BEFORE_A_BAR = 1.0


class Caller:
    """Receives the warnings, notes and progress of some work, and can cancel it.

    This base class ignores everything and never cancels. A subclass overrides what it needs.
    Only `compiling` may be called from a thread other than the work's.
    """

    how_to_stop = ""
    """A sentence to end the note of a long wait."""

    def warn(self, text: str) -> None:
        """Report that something is probably not as the user meant it."""

    def note(self, text: str) -> None:
        """Say why the work is taking long, or how to go on with it later."""

    def compiling(self) -> None:
        """Report that a kernel is about to be compiled, which takes seconds."""
        self.note("Compiling the fast engine for this kind of game. It takes some seconds, once.")

    def progress(self, done: int, total: int, unit: str) -> None:
        """Report how far a stage of the work is. `total` may be an estimate, until it is `done`."""

    def cancelled(self) -> bool:
        """Whether to stop, keeping the games played so far. It is asked many times a second."""
        return False

    def waiting(self) -> AbstractContextManager[None]:
        """Return a context manager that is entered around the whole of the work."""
        return contextlib.nullcontext()

    def playing(self) -> AbstractContextManager[None]:
        """Return a context manager that is entered while games are played and saved.

        Inside it the work polls `cancelled`, and an exception such as KeyboardInterrupt could leave
        its counts half updated.
        """
        return contextlib.nullcontext()


class Terminal(Caller):
    """A caller that prints notes and a progress bar to stderr, and is cancelled by Ctrl-C."""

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
        elif time.monotonic() - self._began > _SECONDS_BEFORE_A_BAR and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(
                total=total, initial=done, unit=f" {unit}", unit_scale=total > 999, leave=False
            )

    def cancelled(self) -> bool:
        return bool(self._pressed)

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        with signals.terminations_postponed(), stalls.reported():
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


class WithoutWarnings(Caller):
    """A caller that passes on everything but warnings, for a run whose warnings would mislead."""

    def __init__(self, caller: Caller) -> None:
        self.how_to_stop = caller.how_to_stop
        for name in ("note", "compiling", "progress", "cancelled", "waiting", "playing"):
            setattr(self, name, getattr(caller, name))
