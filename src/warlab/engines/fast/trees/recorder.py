"""Noting what a hook reads in one call, as a path for a tree."""

import enum
from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple, TypeVar

from warlab.engines.fast.jit.compiling import Record
from warlab.engines.fast.kernel import asking
from warlab.engines.fast.state import entries, traits
from warlab.engines.fast.trees.tree import Step
from warlab.game.cards import Card
from warlab.game.view import Laid

T = TypeVar("T", Card, Laid)

_LONGEST_PATH: Final = 100
# A path that tells apart more ways for cards to lie than this would hardly ever come again. It is
# kept only as far as it tells few apart, where other paths may part from it.
_MANY_WAYS, _FEW_WAYS = 10**7, 100

_set_class = vars(object)["__class__"].__set__
_TRAIT_OF_FIELD = {"rank": traits.RANK, "suit": traits.SUIT, "value": traits.WORTH}


def _unreported(cls: type, field: str) -> Callable[[Any], Any]:
    getter: Callable[[Any], Any] = vars(cls)[field].__get__
    return getter


_rank_of, _suit_of = _unreported(Card, "rank"), _unreported(Card, "suit")


class Family(enum.IntEnum):
    """How a hook came by a card. Two of one family are the same card only if from one place.

    It is an IntEnum because those are much quicker to hash.
    """

    QUESTION = enum.auto()
    FACE_UP = enum.auto()
    POT = enum.auto()
    CARRIED = enum.auto()
    CHOICE = enum.auto()
    PEEK = enum.auto()
    SCRATCH = enum.auto()


_ANYWHERE = frozenset(Family)
_IN_A_HAND = frozenset([Family.CHOICE, Family.PEEK, Family.SCRATCH])
_ON_THE_TABLE = _ANYWHERE - {Family.CHOICE, Family.PEEK}


class Group(NamedTuple):
    """Cards that lie side by side: where a kernel finds them, as a node's first three cells."""

    step: int
    a: int
    b: int
    cards: Sequence[tuple[int, int]]
    """The seat, from 0, and the place in the deck of each that is there now."""


_Handed = tuple[Any, Group, int, bool]
"""A card or a `Laid`, where it lies, its place there, and whether a rule has given it a value.

A named tuple would take longer to make, for every card of every path.
"""


def bits(shift: int, width: int) -> int:
    """The C of a READ_BITS node."""
    return width << 6 | shift


_LAID_BITS = {
    "seat": bits(entries.SEAT, 3),
    "position": bits(entries.POSITION, 12),
    "face_up": bits(entries.FACE_UP, 1),
    "depth": bits(entries.DEPTH, 12),
}


class Recorder:
    """Cards are handed to a hook as the objects that they always are, so that `is` works.

    For one call, each has a class that reports which of its fields are read.
    """

    def __init__(self, book: Record, digits: Sequence[traits.Digits], pot: int) -> None:
        self._pot = pot
        self.active = False
        self.path: list[tuple[Step, int]] = []
        self.effects: list[tuple[Step, int]] = []
        """What the call has changed, as steps to follow the path."""
        self.cut: tuple[int, str] | None = None
        """After how many steps Python must always be asked, and why."""
        self.is_lost = False
        """Whether the path means nothing beyond this call."""
        self._terms = memoryview(book["terms"])
        self._digits = digits
        self._card_class, self._laid_class = self._reporting(Card), self._reporting(Laid)

    def start(self, pot_is_collected: bool) -> None:
        self.active, self.path, self.cut, self.is_lost = True, [], None, False
        self.effects = []
        self._steps: set[Step] = set()
        self._reported: dict[int, _Handed] = {}
        self._unpinned: dict[Family, list[Group]] = {}
        self._overlaps = [_ANYWHERE] if pot_is_collected else [_ON_THE_TABLE, _IN_A_HAND]
        self._ways, self._few_ways_end = 1, 0

    def finish(self) -> None:
        self.active = False
        for item, _, _, _ in self._reported.values():
            _set_class(item, Card if type(item) is self._card_class else Laid)

    def read(self, step: Step, value: int) -> None:
        """Note a read, unless its value is known from before."""
        if self.active and step not in self._steps:
            self._steps.add(step)
            self.take(step, value)

    def assume(self, step: Step) -> None:
        """The kernel has read this already, in picking the tree."""
        if self.active:
            self._steps.add(step)

    def take(self, step: Step, value: int) -> None:
        self.path.append((step, value))
        if len(self.path) > _LONGEST_PATH:
            self.give_up("does too much in one call", after=self._few_ways_end)

    def change(self, step: Step) -> None:
        if self.active:
            self.effects.append((step, 0))

    def give_up(self, why: str, after: int | None = None) -> None:
        if self.active:
            self.active, self.cut = False, (len(self.path) if after is None else after, why)

    def lose(self) -> None:
        self.active, self.is_lost = False, True

    def hand_out(self, cards: Sequence[Card], group: Group, family: Family) -> None:
        for place, card in enumerate(cards):
            self._report(self._card_class, (card, group, place, False))
        self._unpinned.setdefault(family, []).append(group)
        if len(self._unpinned) > 1:
            self.meet(family)

    def hand_out_laid(self, laid: Laid, group: Group) -> None:
        self._report(self._laid_class, (laid, group, 0, False))

    def meet(self, family: Family) -> None:
        """No read shows whether one card `is` another. If it could be, all of each is noted."""
        self._unpinned.setdefault(family, [])
        for overlap in self._overlaps:
            met = [groups for each, groups in self._unpinned.items() if each in overlap]
            for groups in met if len(met) > 1 else ():
                while groups:
                    group = groups.pop()
                    for place in reversed(range(len(group.cards))):
                        self._read_trait(group, place, traits.EXACT)

    def pin(self, card: Card) -> None:
        """Note exactly which card this is, since the answer or the scratch holds it."""
        if self.active and id(card) in self._reported:
            _, group, place, _ = self._reported[id(card)]
            self._read_trait(group, place, traits.EXACT)

    def found_at(self, card: Card) -> tuple[int, int] | None:
        """Where a kernel finds a card of this round, which an answer can then name unread."""
        if self.active and id(card) in self._reported:
            _, group, place, _ = self._reported[id(card)]
            if group.step == asking.READ_CARDS and (group.b or group.a < self._pot):
                return group.a + place, group.b
        return None

    def with_value(self, card: Card, value: float) -> Card:
        valued = Card(_rank_of(card), _suit_of(card), value=value)
        if self.active and id(card) in self._reported:
            _, group, place, _ = self._reported[id(card)]
            self._report(self._card_class, (valued, group, place, True))
        return valued

    def _report(self, cls: type, handed: _Handed) -> None:
        if self._reported.setdefault(id(handed[0]), handed) is handed:
            _set_class(handed[0], cls)

    def _reporting(self, cls: type[T]) -> type[T]:
        on_read = self._read_card if cls is Card else self._read_laid

        def reporter(name: str) -> property:
            unreported = _unreported(cls, name)

            def read(item: T) -> Any:
                value = unreported(item)
                if self.active:
                    on_read(item, name, value)
                return value

            return property(read)

        def reduce(item: Any, _protocol: int) -> tuple[Any, ...]:
            return object.__new__, (cls,), item.__getstate__()

        members: dict[str, Any] = {
            field.name: reporter(field.name) for field in cls.__attrs_attrs__
        }
        # Equality and patterns go by `__class__`, and a copy is a plain card.
        members |= {"__class__": property(lambda _item: cls), "__reduce_ex__": reduce}
        return type(cls.__name__, (cls,), {"__slots__": (), **members})

    def _read_card(self, card: Any, name: str, _value: Any) -> None:
        _, group, place, has_own_value = self._reported[id(card)]
        if not (has_own_value and name == "value"):
            self._read_trait(group, place, _TRAIT_OF_FIELD[name])

    def _read_laid(self, laid: Any, name: str, value: Any) -> None:
        _, group, _, _ = self._reported[id(laid)]
        if name == "card":
            self.hand_out([value], group, Family.POT if group.b else Family.CARRIED)
        else:
            number = value - 1 if name == "seat" else int(value)
            self.read((asking.READ_BITS, group.a, group.b, _LAID_BITS[name]), number)

    def _read_trait(self, group: Group, place: int, trait: int) -> None:
        """Reading a card's neighbours too is harmless: it only tells more situations apart."""
        digits, (kind, a, b, cards) = self._digits[trait], group
        start = place - place % digits.width
        cards = cards[start : start + digits.width]
        reading = digits.readings[len(cards)]
        step = kind, a + start, b, reading
        if step in self._steps or digits.base == 1 or not self.active:
            return
        value = 0
        for at, (seat, card) in enumerate(cards):
            value += self._terms[reading, seat, card, at]
        self._steps.add(step)
        self.take(step, value)
        if self._ways < _FEW_WAYS:
            self._few_ways_end = len(self.path)
        self._ways *= digits.base ** len(cards)
        if self._ways > _MANY_WAYS:
            why = "looks at many cards at once. Looking at fewer is far quicker"
            self.give_up(why, after=self._few_ways_end)
