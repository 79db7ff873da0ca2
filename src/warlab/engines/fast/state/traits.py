"""What a tree can tell of cards, as numbers.

One node reads the same trait of several cards, as the digits of one number: a tree is then less
deep, and depth is what a walk waits for. A `reading` says which trait, and of how many cards.
"""

from collections.abc import Hashable, Iterable
from typing import Final

import numpy as np

from warlab.engines.fast.jit.compiling import Array
from warlab.rulebook.setup import Setup

# EXACT is all of a card, down to which copy it is. Each trait from FIRST_SET on is whether a card
# is in some set of cards.
RANK, SUIT, WORTH, EXACT, FIRST_SET = range(5)
TRAITS: Final = FIRST_SET + 12
MOST_CARDS: Final = 3
READINGS: Final = TRAITS * MOST_CARDS
_WIDEST_READ: Final = 4096


class Digits:
    """One trait of every card."""

    def __init__(self, trait: int, values: Iterable[Hashable], seats: int) -> None:
        numbers: dict[Hashable, int] = {}
        found = [numbers.setdefault(value, len(numbers)) for value in values]
        self._of_cards: Array = np.reshape(found, (seats, -1))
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


def all_digits(setup: Setup) -> list[Digits]:
    """In the order of the traits."""
    every = [card for deck in setup.decks for card in deck]
    return [
        Digits(RANK, (card.rank for card in every), setup.seats),
        Digits(SUIT, (card.suit for card in every), setup.seats),
        Digits(WORTH, (repr(card.value) for card in every), setup.seats),
        Digits(EXACT, map(id, every), setup.seats),
    ]
