"""Getting a run's kernels ready before play, and compiling the missing ones side by side.

Numba compiles one function at a time in a process. So the kernels that are not in the cache are
shared with child processes, which save them there for this process to load. A child runs no rule's
code, and its failure costs only time: this process then compiles that kernel itself.
"""

import contextlib
import importlib
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from numba.core import event

from warlab.engines.fast.jit.compiling import kernel


class _Kernel(NamedTuple):
    """A function, by name, and the Numba types of the arguments to compile it for."""

    module: str
    name: str
    types: tuple[Any, ...]

    def compile(self) -> None:
        function = getattr(importlib.import_module(self.module), self.name)
        dispatcher: Any = function if hasattr(function, "py_func") else kernel(function)
        dispatcher.compile(self.types)


def warm_up(
    calls: Sequence[Callable[[], object]], jobs: int, before_compiling: Callable[[], None]
) -> None:
    """Load or compile the kernels that some calls need, in at most `jobs` processes at once.

    Each call must be harmless to repeat, as playing no games is. `before_compiling` is called
    once if anything has to be compiled, and may raise to prevent that.
    """
    missing = _missing_kernels(calls)
    if not missing:
        return
    before_compiling()
    # The forms of one function take about as long, so sorting and dealing evens out the shares.
    kernels = sorted(missing, key=lambda each: (each.module, each.name))
    own, *others = (kernels[first::jobs] for first in range(min(jobs, len(kernels))))
    with contextlib.ExitStack() as stack:
        for share in others:
            with contextlib.suppress(OSError):
                stack.enter_context(_compiling_in_a_child(share))
        for each in own:
            missing[each]()
    for call in calls:
        call()


class _NotCachedError(Exception):
    """Stops a compile before it starts. Its argument is the `_Kernel`."""


class _CompileStopper(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self._thread = threading.current_thread()

    def on_start(self, started: Any) -> None:
        # Numba tells every listener about the compiles of every thread.
        if threading.current_thread() is self._thread:
            function, types = started.data["dispatcher"].py_func, started.data["args"]
            raise _NotCachedError(_Kernel(function.__module__, function.__name__, tuple(types)))

    def on_end(self, _ended: Any) -> None:
        pass


def _missing_kernels(calls: Sequence[Callable[[], object]]) -> dict[_Kernel, Callable[[], object]]:
    """Make each call. Return the kernels that are not cached, each with a call that needs it."""
    missing = {}
    with event.install_listener("numba:compile", _CompileStopper()):
        for call in calls:
            try:
                call()
            except _NotCachedError as error:
                missing[error.args[0]] = call
    return missing


@contextlib.contextmanager
def _compiling_in_a_child(kernels: Sequence[_Kernel]) -> Iterator[None]:
    """Start a child process, and wait for it at the end of the block. An error kills it."""
    # Unlike multiprocessing, this never imports the user's script again. -P keeps the files of the
    # current folder from being imported in place of a library.
    command = [sys.executable, "-P", "-c", f"import {__name__} as child; child.main()"]
    hidden = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=hidden, stderr=hidden) as child:
        try:
            assert child.stdin is not None
            with child.stdin:
                pickle.dump(kernels, child.stdin)
            yield
        except BaseException:
            child.kill()
            raise


def main() -> None:
    """Compile the kernels that the parent process sends, as a child."""
    for each in pickle.load(sys.stdin.buffer):
        each.compile()
