"""The reference engine as a run uses it: many games, one after another. See `batch.Engine`."""

import itertools

import numpy as np

from warlab.engines.all_deals import AllDeals
from warlab.engines.batch import Array, GameFailedError, Games, Stop
from warlab.engines.reference.dealing import deal
from warlab.engines.reference.game import ReferenceGame
from warlab.engines.typed_deals import typed_hands
from warlab.errors import WarlabError
from warlab.game import streams
from warlab.game.course import COURSE_ROWS
from warlab.game.measures import ROWS
from warlab.rulebook.book import Rulebook


class ReferenceEngine:
    """Plays batches of games in plain Python. If `tracked`, it also reports each one's course."""

    def __init__(self, book: Rulebook, tracked: bool = False) -> None:
        self._book, self._tracked = book, tracked

    def play(
        self, seed: int, first: int, count: int, max_rounds: int, stop: Stop, deals: Array = None
    ) -> Games:
        book, setup = self._book, self._book.setup
        run = streams.run_key(seed, setup.deal_key)
        table, chance = np.zeros((len(ROWS), count), np.int64), 0
        counts: dict[str, Array] = {}
        courses = np.zeros((len(COURSE_ROWS), count), np.int64)
        book.outside.check()
        for index in range(count):
            if stop.is_set():
                break
            hands = None if deals is None else setup.split(deals[index].tolist())
            key = streams.game_key(run, first + index)
            game = ReferenceGame(book, key, hands, tracked=self._tracked)
            try:
                game.state.end = game.run(max_rounds, stop.is_set)
            except WarlabError as error:
                raise GameFailedError(first + index, error) from None
            book.outside.check_own_calls()
            table[:, index] = [getattr(game.state, row) for row in ROWS]
            if game.course:
                courses[:, index] = game.course.rows(game.state.end, game.state.rounds)
            chance |= game.state.chance
            for name, total in game.state.counts.items():
                if name not in counts:
                    counts[name] = np.zeros(count, np.int64)
                counts[name][index] = total
        course = dict(zip(COURSE_ROWS, courses, strict=True)) if self._tracked else {}
        return Games(table, counts, streams.Chance(chance), course=course)

    def first_deals(self, seed: int, first: int, count: int) -> Array:
        setup = self._book.setup
        run = streams.run_key(seed, setup.deal_key)
        keys = (streams.game_key(run, game) for game in range(first, first + count))
        deals = (deal(setup, key, 0, typed_hands(setup, key)) for key in keys)
        rows = [[*itertools.chain.from_iterable(seat.hand for seat in seats)] for seats in deals]
        return np.array(rows, np.uint16).reshape(count, sum(setup.sizes))

    def list_deals(self, every: AllDeals, start: int, count: int) -> Array:
        return every.deals(start, count)
