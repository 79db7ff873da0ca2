"""Where the cards that a hook is given lie in a kernel's memory, so that a tree can read them."""

import enum
from collections.abc import Sequence
from typing import NamedTuple

from warlab.engines.fast.kernel import asking


class CardSource(enum.IntEnum):
    """How a hook came by a card. Within one source, cards at different places are different.

    It is an IntEnum because those are much quicker to hash.
    """

    QUESTION = enum.auto()
    FACE_UP = enum.auto()
    POT = enum.auto()
    CARRIED = enum.auto()
    CHOICE = enum.auto()
    PEEK = enum.auto()


class CardSpan(NamedTuple):
    """Some cards that lie side by side. `step`, `a` and `b` tell a tree node where they are."""

    step: int
    a: int
    b: int
    cards: Sequence[tuple[int, int]]
    """The seat, from 0, and the place in the deck of each that is there now."""
    source: CardSource

    def spot(self, place: int) -> int:
        """Encode where one of these cards lies, as `kernel/asking.py` describes."""
        spot = self.b << asking.SPOT_BITS | self.a + place
        return ~spot if self.step == asking.PEEK else spot

    def may_share_with(self, other: "CardSpan", pot_is_collected: bool) -> bool:
        """Whether one card could be in both. None is in a hand while it is on the table."""
        return self.source != other.source and (pot_is_collected or self.step == other.step)
