"""What a tree can tell of cards, as numbers. A trait is such a thing as the rank, or the suit.

One node reads the same trait of several cards, as the digits of one number: a tree is then less
deep, and depth is what a walk waits for. A `reading` says which trait, and of how many cards.
"""

from collections.abc import Hashable, Sequence
from typing import Final

import numpy as np

from warlab.engines.fast.jit.compiling import Array

TRAITS: Final = 16
MOST_CARDS: Final = 3
READINGS: Final = TRAITS * MOST_CARDS
_WIDEST_READ: Final = 4096


class Digits:
    """One trait of every card. `values` has it by seat and card."""

    def __init__(self, trait: int, values: Sequence[Sequence[Hashable]]) -> None:
        numbers: dict[Hashable, int] = {}
        found = [[numbers.setdefault(value, len(numbers)) for value in deck] for deck in values]
        self._of_cards: Array = np.array(found)
        self.base, self.width = len(numbers), MOST_CARDS
        while self.width > 1 and self.base**self.width > _WIDEST_READ:
            self.width -= 1
        self.readings = {more + 1: trait * MOST_CARDS + more for more in range(self.width)}
        """By how many cards are read."""

    def note_terms(self, terms: Array) -> None:
        """By reading, seat, card and place: what it adds to the number. An unread place adds 0."""
        seats, cards = self._of_cards.shape
        for places, reading in self.readings.items():
            weights = self.base ** np.arange(places)
            terms[reading, :seats, :cards, :places] = self._of_cards[..., None] * weights
