"""Catching a rule that draws from a random generator other than `game.rng`.

A generator of the rule's own is caught by comparing its state. Python's global one may also be
drawn from by other threads of the program, so calls to it are caught with a profiler.
"""

import random
import sys
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

from warlab.rulebook.purity.reach import Reach

_GLOBAL = random.random.__self__  # type: ignore[attr-defined]


class Generators:
    """The random generators that some hooks can reach."""

    def __init__(self, reaches: Iterable[Reach]) -> None:
        opaque = [found.holder for reach in reaches for found in reach.opaque]
        self._own = [each for each in opaque if each is not _GLOBAL and _state(each) is not None]
        self._is_opaque = bool(opaque)
        self._names_global = any(each is _GLOBAL or each is random for each in opaque)

    def are_drawn_from(self, action: Callable[[], object], closely: bool = True) -> bool:
        """Run an action, and return whether it drew from any of the generators.

        `closely` also looks, slowly, for draws within code that the walk did not read.
        """
        before = [*map(_state, self._own)]
        if self._names_global or (closely and self._is_opaque):
            if _calls_global(action):
                return True
        else:
            action()
        return [*map(_state, self._own)] != before


def _calls_global(action: Callable[[], object]) -> bool:
    """Run an action, and return whether it called the global generator in this thread."""
    calls = set[bool]()

    def listen(_frame: FrameType, event: str, function: object) -> None:
        if event == "c_call" and getattr(function, "__self__", None) is _GLOBAL:
            calls.add(True)

    previous = sys.getprofile()
    sys.setprofile(listen)
    try:
        action()
    finally:
        sys.setprofile(previous if callable(previous) else None)
    return bool(calls)


def _state(value: Any) -> object:
    """A random generator's state, to compare. None for anything else."""
    if isinstance(value, random.Random):
        return None if isinstance(value, random.SystemRandom) else value.getstate()
    numpy = sys.modules.get("numpy.random")
    if numpy and isinstance(value, numpy.Generator):
        return repr(value.bit_generator.state)
    if numpy and isinstance(value, numpy.RandomState):
        _, key, *rest = value.get_state()
        return key.tobytes(), *rest
    return None
