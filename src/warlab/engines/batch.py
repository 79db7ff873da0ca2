"""Playing many games at once: what both engines offer the runner."""

import threading
from typing import Any, Protocol

import numpy as np

from warlab import streams
from warlab.engines.all_deals import AllDeals
from warlab.engines.dealing import deal
from warlab.engines.quick import QuickPlay
from warlab.engines.reference import Play
from warlab.errors import WarlabError
from warlab.outcomes import MEASURES, ROWS
from warlab.rulebook.book import Rulebook

Array = Any


class Stop(threading.Event):
    """An event that a running kernel can see too."""

    def __init__(self) -> None:
        super().__init__()
        self.cell = np.zeros(1, np.uint8)

    def set(self) -> None:
        # In this order, no caller can take a kernel's half-done work for finished.
        super().set()
        self.cell[0] = 1


class GameFailedError(Exception):
    def __init__(self, number: int, error: WarlabError) -> None:
        super().__init__(number, error)
        self.number, self.error = number, error


class Engine(Protocol):
    def play(
        self, seed: int, first: int, count: int, max_rounds: int, stop: Stop, deals: Array = None
    ) -> Array:
        """One column of `outcomes.ROWS` for each game, numbered from `first`.

        Each row of `deals` is a game's first deal. The results mean nothing once `stop` is set.
        """

    def first_hands(self, seed: int, first: int, count: int) -> Array:
        """One row for each game: the cards that seat 1 is first dealt."""

    def list_deals(self, every: AllDeals, start: int, count: int) -> Array: ...


class ReferenceEngine:
    def __init__(self, book: Rulebook) -> None:
        self._book = book

    def play(
        self, seed: int, first: int, count: int, max_rounds: int, stop: Stop, deals: Array = None
    ) -> Array:
        setup = self._book.setup
        run = streams.run_key(seed, setup.deal_key)
        results = np.zeros((len(ROWS), count), np.int64)
        kind = QuickPlay if QuickPlay.suits(self._book) else Play
        for index in range(count):
            if stop.is_set():
                break
            hands = None if deals is None else setup.split(deals[index].tolist())
            game = kind(self._book, streams.game_key(run, first + index), hands)
            try:
                end = game.run(max_rounds, stop.is_set)
            except WarlabError as error:
                raise GameFailedError(first + index, error) from None
            results[:, index] = end, *(getattr(game.state, m) for m in MEASURES), game.state.period
        return results

    def first_hands(self, seed: int, first: int, count: int) -> Array:
        setup = self._book.setup
        run = streams.run_key(seed, setup.deal_key)
        keys = (streams.game_key(run, game) for game in range(first, first + count))
        return np.array([deal(setup, key, 0)[0].hand for key in keys], np.uint16)

    def list_deals(self, every: AllDeals, start: int, count: int) -> Array:
        return every.deals(start, count)
