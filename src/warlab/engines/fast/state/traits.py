"""Encoding the traits of cards, such as rank or suit, as the numbers that a tree branches on.

One node reads the same trait of up to three cards, as the digits of one number. With 13 ranks, for
example, two cards' ranks are read as `first + 13 * second`. That makes a tree less deep, and a
walk's time goes by its depth.

A *reading* is the number that says which trait is read, and of how many cards. What one card adds
to the sum is its *term*. `RulesRecord.terms` holds them all, so a kernel only looks up and adds.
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
    """One trait of every card, as a digit. `values` has the trait by seat and card."""

    def __init__(self, trait: int, values: Sequence[Sequence[Hashable]]) -> None:
        numbers: dict[Hashable, int] = {}
        found = [[numbers.setdefault(value, len(numbers)) for value in deck] for deck in values]
        self._of_cards: Array = np.array(found)
        self.base, self.width = len(numbers), MOST_CARDS
        while self.width > 1 and self.base**self.width > _WIDEST_READ:
            self.width -= 1
        self.readings = {more + 1: trait * MOST_CARDS + more for more in range(self.width)}
        """The reading for each number of cards that a node can read."""

    def note_terms(self, terms: Array) -> None:
        """Fill in what each card adds to the number that a node reads.

        `terms` goes by reading, seat, card and place. A place that is not read adds 0.
        """
        seats, cards = self._of_cards.shape
        for places, reading in self.readings.items():
            weights = self.base ** np.arange(places)
            terms[reading, :seats, :cards, :places] = self._of_cards[..., None] * weights
