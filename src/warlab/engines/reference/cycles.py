"""Proving a game endless in constant memory, by Brent's method.

A *position* is all that the rest of a game depends on: the piles, in which cards that no rule tells
apart count as equal, each live rule's scratch, and any counter that a limit reads. If a position
returns with no chance in between, the same rounds will follow for ever.

Remembering every position would take too much memory. So one *snapshot* is kept, and compared with
the position after each round. The first is taken after as many rounds as the deck has cards, and
each later one after twice as many rounds as the last. Sooner or later a snapshot is taken inside
the cycle, and kept for longer than the cycle lasts. Its first return gives the exact period.

A cycle is reported only when it is certain. Whatever could make the same position go another way
sets `State.unrepeatable`, which drops the snapshot: a random draw, or a rule that reads a growing
counter. A game that cannot be proven endless is cut off by `--max-rounds`.
"""

import itertools
from collections.abc import Iterable

from warlab.engines.reference.state import Seat, State
from warlab.engines.reference.state_reader import GameStateReader
from warlab.rulebook.book import Rulebook
from warlab.rulebook.purity.scratch import Freezer, whereabouts


class CycleDetector:
    """Compares the position after each round of one game with a snapshot of an earlier one."""

    def __init__(self, book: Rulebook, state: State, reader: GameStateReader) -> None:
        self._book, self._state, self._reader = book, state, reader
        self._freezer = Freezer(book.referee.place_of, book.outside)
        self._snapshot: object = None
        self._snapshot_round = 0

    def period(self) -> int:
        """Call after each round. Return the rounds since this position was last seen, or else 0.

        A position with a carried pot is passed over. Every cycle has others.
        """
        state = self._state
        if state.unrepeatable:
            self._snapshot, state.unrepeatable = None, False
        due = state.rounds >= (2 * self._snapshot_round or len(self._book.setup.cards))
        if state.carried or self._book.outside.reason or (self._snapshot is None and not due):
            return 0
        position = self.position()
        if (
            position is not None
            and position == self._snapshot
            and self._book.outside.is_unchanged()
        ):
            return state.rounds - self._snapshot_round
        if due:
            self._snapshot = position if self._book.outside.is_as_it_was() else None
            self._snapshot_round = state.rounds
        return 0

    def position(self) -> object:
        """Return the present position, or None if a scratch cannot be compared."""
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
