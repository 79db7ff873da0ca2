"""The interface through which a run has either engine play a batch of games.

A *batch* is a range of game numbers in one variant. `Engine.play` returns it as `Games`, which has
each game's totals, for `runs.counting` to tally.
"""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import NamedTuple, Protocol, TypeVar

import attrs
import numpy as np

from warlab.engines.all_deals import AllDeals
from warlab.engines.all_deals import Array as Array
from warlab.errors import WarlabError
from warlab.game.streams import Chance

T = TypeVar("T")


class Stop(threading.Event):
    """A request to stop playing: an event that a running kernel can see too, in `cell`."""

    def __init__(self) -> None:
        super().__init__()
        self.cell = np.zeros(1, np.uint8)

    def set(self) -> None:
        # In this order, no caller can take a kernel's half-done work for finished.
        super().set()
        self.cell[0] = 1


def off_main_thread(play: Callable[[], T], stop: Stop) -> T:
    """Call `play` on some thread other than the main one, and wait for its result.

    A kernel that calls Python needs this, because on the main thread ctypes would swallow a Ctrl-C.
    If the wait is interrupted, `stop` is set.
    """
    if threading.current_thread() is not threading.main_thread():
        return play()
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(play())
        except BaseException as error:
            outcome.set_exception(error)

    try:
        # A daemon, since a hook may loop for ever.
        threading.Thread(target=run, daemon=True).start()
        return outcome.result()
    finally:
        if not outcome.done():
            stop.set()


class GameFailedError(Exception):
    """A rule's error, with the number of the game in which it arose."""

    def __init__(self, number: int, error: WarlabError) -> None:
        super().__init__(number, error)
        self.number, self.error = number, error


class Asked(NamedTuple):
    """How often a hook's answer was needed in play, and how often Python had to give it."""

    times: int
    in_python: int


@attrs.frozen(eq=False)
class Games:
    """The results of a batch of games, in the order of their numbers."""

    table: Array
    """Each game's totals: a row for each of `measures.ROWS`, and a column for each game."""
    counts: Mapping[str, Array] = attrs.Factory(dict)
    """Each game's total for the names that rules count. A name may be missing if all are 0."""
    chance: Chance = attrs.Factory(lambda: Chance(0))
    """How chance came into them after the deal. Kernels that use only tables leave it 0."""
    hint: str | None = None
    """What made them slow, if a rule did, and the quicker way to write it."""
    starting_up: bool = False
    """Whether later games will be quicker, since answers were still being learnt."""
    asked: Mapping[str, Asked] = attrs.Factory(dict)
    """By the name of each hook that the fast engine asked and has no table for."""
    course: Mapping[str, Array] = attrs.Factory(dict)
    """Each game's value for each of `COURSE_ROWS`. It is empty unless the engine tracks them."""


class Engine(Protocol):
    """Plays one variant. For the same seed and game number, every engine plays the same game."""

    def play(
        self, seed: int, first: int, count: int, max_rounds: int, stop: Stop, deals: Array = None
    ) -> Games:
        """Play `count` games, numbered from `first`.

        Each row of `deals` is a game's first deal. The results mean nothing once `stop` is set.
        """

    def first_deals(self, seed: int, first: int, count: int) -> Array:
        """Return a row for each game, with its first hands end to end."""

    def list_deals(self, every: AllDeals, start: int, count: int) -> Array:
        """Return such a row for each of `count` distinct deals, from number `start` on."""
