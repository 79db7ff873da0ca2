"""Playing many games at once: what both engines offer the runner."""

from typing import Any, Protocol

import numpy as np

from warlab import streams
from warlab.engines.all_deals import AllDeals
from warlab.engines.dealing import deal
from warlab.engines.reference import Play
from warlab.errors import WarlabError
from warlab.outcomes import MEASURES, ROWS
from warlab.rulebook.book import Rulebook

Array = Any


class Stop:
    """A flag that a running kernel can see."""

    def __init__(self) -> None:
        self.cell = np.zeros(1, np.uint8)

    def set(self) -> None:
        self.cell[0] = 1

    def __call__(self) -> bool:
        return bool(self.cell[0])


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
        for index in range(count):
            if stop():
                break
            hands = None if deals is None else setup.split(deals[index].tolist())
            game = Play(self._book, streams.game_key(run, first + index), hands)
            try:
                end = game.run(max_rounds, stop)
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
