"""Proving a game endless in constant memory, by Brent's method."""

import itertools
from collections.abc import Iterable

from warlab.engines.reference.state import Seat, State
from warlab.engines.reference.state_reader import GameStateReader
from warlab.rulebook.book import Rulebook
from warlab.rulebook.inspection.scratch import Freezer, whereabouts


class CycleDetector:
    """Compares each position with one kept position, which is replaced after ever longer waits."""

    def __init__(self, book: Rulebook, state: State, reader: GameStateReader) -> None:
        self._book, self._state, self._reader = book, state, reader
        self._freezer = Freezer(book.referee.place_of, book.outside)
        self._kept: object = None
        self._kept_after = 0

    def period(self) -> int:
        """After a round: the rounds since this position was last seen, or 0.

        A position with a carried pot is passed over. Every cycle has others.
        """
        state = self._state
        if state.unrepeatable:
            self._kept, state.unrepeatable = None, False
        due = state.rounds >= (2 * self._kept_after or len(self._book.setup.cards))
        if state.carried or self._book.outside.reason or (self._kept is None and not due):
            return 0
        position = self.position()
        if position is not None and position == self._kept and self._book.outside.is_unchanged():
            return state.rounds - self._kept_after
        if due:
            self._kept = position if self._book.outside.is_as_it_was() else None
            self._kept_after = state.rounds
        return 0

    def position(self) -> object:
        """All that the rest of the game depends on, or None if a scratch cannot be compared."""
        book, state = self._book, self._state
        scratches = [self._freezer.freeze(scratch) for scratch in self._reader.scratches]
        if None in scratches:
            return None
        like = book.likeness.__getitem__
        return (
            [([*map(like, s.hand)], [*map(like, s.won)], len(s.score)) for s in state.seats],
            [[*map(like, seat.discard)] for seat in state.seats] if book.live_rules else None,
            state.rounds - state.attempt_start if book.limits_rounds else None,
            [seat.wars_won for seat in state.seats] if book.limits_wars else None,
            state.winner if book.live_rules else None,
            scratches,
            whereabouts(scratches, book.setup, (p for s in state.seats for p in _piles(s))),
        )


def _piles(seat: Seat) -> tuple[Iterable[int], ...]:
    return itertools.chain(seat.hand, seat.won), seat.discard
