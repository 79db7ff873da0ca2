"""Proving a game endless in constant memory, by Brent's method."""

from warlab.game.state import State
from warlab.rulebook.book import Rulebook
from warlab.rulebook.referee import NO_LIMIT, Terms


class CycleWatch:
    """Compares each position with one kept position, which is replaced after ever longer waits."""

    def __init__(self, book: Rulebook, terms: Terms) -> None:
        self._book, self._terms = book, terms
        self._kept: object = None
        self._kept_after = 0

    def note_chance(self) -> None:
        """A position that returns after a random draw proves nothing."""
        self._kept = None

    def period(self, state: State) -> int:
        """The rounds since this position was last seen, or 0.

        A position with a carried pot is passed over. Every cycle has others.
        """
        due = state.rounds >= (2 * self._kept_after or len(self._book.setup.cards))
        if state.carried or (self._kept is None and not due):
            return 0
        position = self._position(state)
        if position == self._kept:
            return state.rounds - self._kept_after
        if due:
            self._kept, self._kept_after = position, state.rounds
        return 0

    def _position(self, state: State) -> object:
        terms, like = self._terms, self._book.likeness.__getitem__
        counters = [state.rounds - state.attempt_start] * (terms.round_limit != NO_LIMIT)
        counters += [seat.wars_won for seat in state.seats] * (terms.wars_limit != NO_LIMIT)
        return counters, [([*map(like, s.hand)], [*map(like, s.won)]) for s in state.seats]
