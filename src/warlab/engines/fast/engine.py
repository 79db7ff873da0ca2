"""The fast engine as the runner sees it: it picks a kernel, and hands it memory."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numba.core import event

from warlab.engines.all_deals import AllDeals, fill_deals
from warlab.engines.batch import Games, Stop
from warlab.engines.fast import games, lanes, layout
from warlab.engines.fast.compiling import Array, kernel
from warlab.game import streams
from warlab.game.measures import ROWS
from warlab.rulebook.book import Rulebook

_fill_deals = kernel(fill_deals)
_NO_DEALS = np.zeros((0, 0), np.uint16)


class FastEngine:
    def __init__(self, book: Rulebook, vectorised: bool = True) -> None:
        self._setup = book.setup
        self._packed = layout.pack(book)
        self._game_type = layout.game_type(book.setup.seats)
        self.vectorised = vectorised and lanes.fits(self._packed)
        self._table = lanes.new_table(self._packed) if self.vectorised else None

    def play(
        self, seed: int, first: int, count: int, max_rounds: int, stop: Stop, deals: Array = None
    ) -> Games:
        if self._setup.hands and deals is None:
            deals = self.first_deals(seed, first, count)
        results = np.empty((len(ROWS), count), np.int64)
        tables, run = (self._packed.books, self._packed.answers), self._run_key(seed)
        if self.vectorised and deals is None:
            memory = lanes.working_copy(self._table)
            lanes.play_games(*tables, memory, run, first, max_rounds, stop.cell, results)
        else:
            memory, deals = np.zeros(1, self._game_type), _NO_DEALS if deals is None else deals
            games.play_games(*tables, memory, run, first, deals, max_rounds, stop.cell, results)
        return Games(results)

    def first_deals(self, seed: int, first: int, count: int) -> Array:
        if typed := self._setup.hands:
            return np.tile(np.concatenate(typed).astype(np.uint16), (count, 1))
        hands = np.empty((count, sum(self._setup.sizes)), np.uint16)
        memory = np.zeros(1, self._game_type)
        games.deal_games(self._packed.books, memory, self._run_key(seed), first, hands)
        return hands

    def list_deals(self, every: AllDeals, start: int, count: int) -> Array:
        return every.deals(start, count, _fill_deals)

    def _run_key(self, seed: int) -> np.uint64:
        return np.uint64(streams.run_key(seed, self._setup.deal_key))


@contextlib.contextmanager
def on_first_compile(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` once, if a kernel is compiled in this block and not loaded from disk."""
    pending = [notify]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: Any) -> None:
            while pending:
                pending.pop()()

        def on_end(self, _event: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
