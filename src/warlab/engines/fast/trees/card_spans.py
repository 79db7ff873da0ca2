"""Where the cards lie that a hook is handed."""

import enum
from collections.abc import Sequence
from typing import NamedTuple

from warlab.engines.fast.kernel import asking


class CardSource(enum.IntEnum):
    """How a hook came by a card. Two of one source are the same card only if from one place.

    It is an IntEnum because those are much quicker to hash.
    """

    QUESTION = enum.auto()
    FACE_UP = enum.auto()
    POT = enum.auto()
    CARRIED = enum.auto()
    CHOICE = enum.auto()
    PEEK = enum.auto()


class CardSpan(NamedTuple):
    """Cards that lie side by side: where a kernel finds them, as a node's first three cells."""

    step: int
    a: int
    b: int
    cards: Sequence[tuple[int, int]]
    """The seat, from 0, and the place in the deck of each that is there now."""
    source: CardSource

    def spot(self, place: int) -> int:
        spot = self.b << asking.SPOT_BITS | self.a + place
        return ~spot if self.step == asking.PEEK else spot

    def may_share_with(self, other: "CardSpan", pot_is_collected: bool) -> bool:
        """Whether one card could be in both. None is in a hand while it is on the table."""
        return self.source != other.source and (pot_is_collected or self.step == other.step)
