"""Signal handlers that let a run stop in good order on Ctrl-C, `kill`, or a closed terminal.

Each is a context manager that puts the earlier handler back, and does nothing off the main thread.
"""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from types import FrameType

Handler = Callable[[int, FrameType | None], object]

TERMINATIONS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextlib.contextmanager
def terminations_as_ctrl_c() -> Iterator[list[int]]:
    """Make SIGTERM and SIGHUP do what Ctrl-C does. The yielded list gets the one that came.

    A signal that the program already handles, or ignores as under `nohup`, is left alone.
    """
    received: list[int] = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        # `timeout` and a closing terminal both send their signal twice.
        if received:
            return
        received.append(number)
        on_ctrl_c = signal.getsignal(signal.SIGINT)
        if not callable(on_ctrl_c):
            raise KeyboardInterrupt
        on_ctrl_c(signal.SIGINT, frame)

    with contextlib.ExitStack() as stack:
        for number in TERMINATIONS:
            if signal.getsignal(number) == signal.SIG_DFL:
                stack.enter_context(_handling(number, interrupt))
        yield received


@contextlib.contextmanager
def terminations_postponed() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP as Ctrl-C in this block, and let them end the process after it."""
    with contextlib.ExitStack() as afterwards, terminations_as_ctrl_c() as received:
        try:
            yield
        finally:
            for number in received:
                afterwards.callback(signal.raise_signal, number)


@contextlib.contextmanager
def ctrl_c_noted() -> Iterator[list[int]]:
    """Make Ctrl-C add to the list that is yielded, in place of raising KeyboardInterrupt."""
    pressed: list[int] = []
    with _handling(signal.SIGINT, lambda number, _frame: pressed.append(number)):
        yield pressed


@contextlib.contextmanager
def _handling(number: int, handler: Handler) -> Iterator[None]:
    previous = signal.getsignal(number)
    # Only the main thread may set a handler, and one that was set from C could not be put back.
    if threading.current_thread() is not threading.main_thread() or previous is None:
        yield
        return
    signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, previous)
