"""A red card beats a black card of the same value."""

from warlab import Suit, hookimpl

RED = (Suit.HEARTS, Suit.DIAMONDS)


@hookimpl
def warlab_battle(card, other):
    if card.value == other.value and card.suit in RED and other.suit not in RED:
        return card
    return None
