"""The functions that Python programs call: `compare`, `find`, `load` and `play`.

Each does what its command in `cli` does, through the same code, but returns the result and gives
its warnings as `RuleWarning`. `play` is defined in `one_game.py`.

A variant is what the command line takes, as a string or a path. It may also be a rule object (an
instance, class or module with hooks, or a hook function), or a list of these to combine.
"""

import inspect
import itertools
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from warlab.analysis.view_options import View
from warlab.comparison import Comparison, Interrupted, make_request, usable_view_options
from warlab.errors import InputError, RuleWarning
from warlab.one_game import play as play
from warlab.plumbing.caller import Terminal
from warlab.plumbing.files import PathLike
from warlab.plumbing.options import given_to, taking
from warlab.render.findings import Findings
from warlab.runs.planning.request import Request
from warlab.runs.storage import saved
from warlab.search.search_options import SearchOptions


class _PythonCaller(Terminal):
    """Passes a run's warnings and progress to a Python program, and lets that program cancel."""

    def __init__(
        self, progress: Callable[[int, int], object] | None, cancel: Callable[[], object] | None
    ) -> None:
        super().__init__()
        for name, given in (("progress", progress), ("cancel", cancel)):
            if given is not None and not callable(given):
                raise InputError(f"{name} takes a function, not {given!r}.")
        self._progress, self._cancel = progress, cancel

    def warn(self, text: str) -> None:
        warnings.warn(text, RuleWarning, stacklevel=_stacklevel_outside_warlab())

    def progress(self, done: int, total: int, unit: str) -> None:
        if self._progress is None:
            super().progress(done, total, unit)
        else:
            self._progress(done, total)

    def cancelled(self) -> bool:
        return self.interrupted or bool(self._cancel and self._cancel())

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C was pressed, as opposed to the program's own `cancel`."""
        return super().cancelled()


def _stacklevel_outside_warlab() -> int:
    """The `stacklevel` of the first frame outside warlab, for the function that calls this."""
    packages = (
        frame.f_globals.get("__name__", "")
        for frame, _ in traceback.walk_stack(inspect.currentframe())
    )
    return sum(1 for _ in itertools.takewhile(lambda name: name.startswith("warlab."), packages))


@taking(Request, View)
def compare(
    *variants: object,
    keep_games: bool = False,
    progress: Callable[[int, int], object] | None = None,
    cancel: Callable[[], object] | None = None,
    **options: Any,
) -> Comparison:
    """Play the variants on the same deals. The first is the baseline.

    The options are those of `warlab compare`. `client` is a Dask client or a scheduler's address.
    `keep_games` is for `game_records`. `progress` is called with the games played and the games
    expected. Once `cancel()` is true, play stops, and the result is `partial`.
    """
    from warlab.runs.execution import execute

    inspect.signature(compare).bind(**options)
    caller = _PythonCaller(progress, cancel)
    finished = execute(make_request(variants, options | {"keep_games": keep_games}), caller)
    if finished.error:
        # Raising would throw away the games, which the caller can still save elsewhere.
        warnings.warn(str(finished.error), RuntimeWarning, stacklevel=2)
    result = Comparison(
        finished.run, usable_view_options(finished.run, options, caller.warn), finished.games
    )
    if result.partial and caller.interrupted:
        raise Interrupted(result)
    return result


@taking(SearchOptions)
def find(
    *,
    progress: Callable[[int, int], object] | None = None,
    cancel: Callable[[], object] | None = None,
    **options: Any,
) -> Findings:
    """Search the rules for the simplest changes that meet a goal.

    The options are those of `warlab find`, with `from_` for the starting game. `progress` is as in
    `compare`, for each stage. Once `cancel()` is true, it raises `CancelledError`.
    """
    from warlab.search.searching import search

    inspect.signature(find).bind(**options)
    caller = _PythonCaller(progress, cancel)
    try:
        return Findings(search(SearchOptions(**given_to(SearchOptions, options)), caller))
    except CancelledError:
        if caller.interrupted:
            raise KeyboardInterrupt from None
        raise


def load(path: PathLike) -> Comparison:
    """Open a saved run. No game is played and no code is loaded."""
    return Comparison(saved.load(path), {})
