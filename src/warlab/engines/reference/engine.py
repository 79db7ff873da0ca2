"""The reference engine as a run sees it: many games, one after another."""

import numpy as np

from warlab.engines.all_deals import AllDeals
from warlab.engines.batch import Array, GameFailedError, Games, Stop
from warlab.engines.reference.dealing import deal
from warlab.engines.reference.play import Play
from warlab.errors import WarlabError
from warlab.game import streams
from warlab.game.measures import ROWS
from warlab.rulebook.book import Rulebook


class ReferenceEngine:
    def __init__(self, book: Rulebook) -> None:
        self._book = book

    def play(
        self, seed: int, first: int, count: int, max_rounds: int, stop: Stop, deals: Array = None
    ) -> Games:
        setup = self._book.setup
        run = streams.run_key(seed, setup.deal_key)
        results = np.zeros((len(ROWS), count), np.int64)
        for index in range(count):
            if stop.is_set():
                break
            hands = None if deals is None else setup.split(deals[index].tolist())
            game = Play(self._book, streams.game_key(run, first + index), hands)
            try:
                end = game.run(max_rounds, stop.is_set)
            except WarlabError as error:
                raise GameFailedError(first + index, error) from None
            results[:, index] = end, *(getattr(game.state, m) for m in ROWS[1:])
        return Games(results)

    def first_deals(self, seed: int, first: int, count: int) -> Array:
        setup = self._book.setup
        run = streams.run_key(seed, setup.deal_key)
        keys = (streams.game_key(run, game) for game in range(first, first + count))
        return np.array(
            [
                [card for seat in deal(setup, key, 0, setup.hands) for card in seat.hand]
                for key in keys
            ],
            np.uint16,
        )

    def list_deals(self, every: AllDeals, start: int, count: int) -> Array:
        return every.deals(start, count)
