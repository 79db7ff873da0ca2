"""Noting what a hook reads in one call, as a path for a tree."""

import enum
import operator
from collections.abc import Sequence
from typing import Any, Final, NamedTuple, TypeVar

from warlab.engines.fast import asking, entries, layout
from warlab.engines.fast.compiling import Record
from warlab.engines.fast.tree import Step
from warlab.game.cards import Card
from warlab.game.view import Laid

T = TypeVar("T", Card, Laid)

_LONGEST_PATH: Final = 100
# A path that tells apart more ways for cards to lie than this would hardly ever come again. It is
# kept only as far as it tells few apart, where other paths may part from it.
_MANY_WAYS, _FEW_WAYS = 10**7, 100
_WIDEST_READ: Final = 4096

_set_class = vars(object)["__class__"].__set__
# A card's fields, with no report.
_rank_of, _suit_of = vars(Card)["rank"].__get__, vars(Card)["suit"].__get__


class Family(enum.IntEnum):
    """How a hook came by a card. Two of one family are the same card only if from one source."""

    QUESTION = enum.auto()
    FACE_UP = enum.auto()
    POT = enum.auto()
    CHOICE = enum.auto()
    PEEK = enum.auto()
    SCRATCH = enum.auto()


_ON_THE_TABLE = frozenset([Family.QUESTION, Family.FACE_UP, Family.POT, Family.SCRATCH])
_IN_A_HAND = frozenset([Family.CHOICE, Family.PEEK, Family.SCRATCH])
_ANYWHERE = frozenset(Family)


class Group(NamedTuple):
    """Cards that lie side by side: where a kernel finds them, as a node's first three cells."""

    step: int
    a: int
    b: int
    cards: Sequence[tuple[int, int]]
    """The seat, from 0, and the place in the deck of each that is there now."""


class Source(NamedTuple):
    group: Group
    offset: int


class _Digits:
    """How one node reads a trait of several cards, as the digits of a number in this base."""

    def __init__(self, base: int) -> None:
        self.base, self.width = base, asking.MOST_CARDS
        while self.width > 1 and base**self.width > _WIDEST_READ:
            self.width -= 1
        self.weights = [base**place for place in range(self.width)]
        second, third = base << asking.SECOND_WEIGHT, base**2 << asking.THIRD_WEIGHT
        self.forms = {1: 0, 2: second, 3: second | third}
        """The weights in a node's C, by how many cards it reads."""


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

    def __init__(self, book: Record) -> None:
        self.active = False
        self.path: list[tuple[Step, int]] = []
        self.effects: list[tuple[Step, int]] = []
        """What the call has changed, as steps to follow the path."""
        self.cut: tuple[int, str] | None = None
        """After how many steps Python must always be asked, and why."""
        self.is_lost = False
        """Whether the path means nothing beyond this call."""
        self._traits = book["traits"][:, : book["seats"], : book["cards"]].tolist()
        self._digits = [_Digits(1 + max(map(max, trait))) for trait in self._traits]
        self._card_class, self._laid_class = self._reporting(Card), self._reporting(Laid)

    def start(self, pot_is_collected: bool) -> None:
        self.active, self.path, self.cut, self.is_lost = True, [], None, False
        self.effects = []
        self._steps: set[Step] = set()
        self._reported: dict[int, tuple[Any, Source, bool]] = {}
        self._unpinned: dict[Family, list[Source]] = {}
        self._overlaps = [_ANYWHERE] if pot_is_collected else [_ON_THE_TABLE, _IN_A_HAND]
        self._ways, self._few_ways_end = 1, 0

    def finish(self) -> None:
        self.active = False
        for item, _, _ in self._reported.values():
            _set_class(item, item.__class__)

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
        sources = [Source(group, offset) for offset in range(len(cards))]
        for card, source in zip(cards, sources, strict=True):
            self._report(card, self._card_class, source, has_own_value=False)
        self._unpinned.setdefault(family, []).extend(sources)
        self.meet(family)

    def hand_out_laid(self, laid: Laid, source: Source) -> None:
        self._report(laid, self._laid_class, source, has_own_value=False)

    def meet(self, family: Family) -> None:
        """No read shows whether one card `is` another. If it could be, all of each is noted."""
        self._unpinned.setdefault(family, [])
        if len(self._unpinned) == 1:
            return
        for overlap in self._overlaps:
            met = [sources for each, sources in self._unpinned.items() if each in overlap]
            for sources in met if len(met) > 1 else ():
                while sources:
                    self._read_trait(sources.pop(), layout.EXACT)

    def pin(self, card: Card) -> None:
        """Note exactly which card this is, since the answer or the scratch holds it."""
        if self.active and id(card) in self._reported:
            self._read_trait(self._reported[id(card)][1], layout.EXACT)

    def with_value(self, card: Card, value: float) -> Card:
        valued = Card(_rank_of(card), _suit_of(card), value=value)
        if self.active and id(card) in self._reported:
            self._report(valued, self._card_class, self._reported[id(card)][1], has_own_value=True)
        return valued

    def _report(self, item: Any, cls: type, source: Source, has_own_value: bool) -> None:
        if id(item) not in self._reported:
            self._reported[id(item)] = item, source, has_own_value
            _set_class(item, cls)

    def _reporting(self, cls: type[T]) -> type[T]:
        on_read = self._read_card if cls is Card else self._read_laid

        def reporter(name: str) -> property:
            unreported = vars(cls)[name].__get__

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
        _, source, has_own_value = self._reported[id(card)]
        if name != "value":
            self._read_trait(source, layout.RANK if name == "rank" else layout.SUIT)
        elif not has_own_value:
            self._read_trait(source, layout.WORTH)

    def _read_laid(self, laid: Any, name: str, value: Any) -> None:
        _, source, _ = self._reported[id(laid)]
        if name == "card":
            # The carried pot and this round's can hold the same cards, at the same places.
            self.hand_out([value], source.group, Family.POT)
        else:
            number = value - 1 if name == "seat" else int(value)
            self.read((asking.READ_BITS, source.group.a, source.group.b, _LAID_BITS[name]), number)

    def _read_trait(self, source: Source, trait: int) -> None:
        """Reading a card's neighbours too is harmless: it only tells more situations apart."""
        (group, offset), digits = source, self._digits[trait]
        if not self.active or digits.base == 1:
            return
        start = offset - offset % digits.width
        cards = group.cards[start : start + digits.width]
        step = group.step, group.a + start, group.b, digits.forms[len(cards)] | trait
        if step in self._steps:
            return
        values = [self._traits[trait][seat][card] for seat, card in cards]
        self.read(step, sum(map(operator.mul, values, digits.weights)))
        if self._ways < _FEW_WAYS:
            self._few_ways_end = len(self.path)
        self._ways *= digits.base ** len(cards)
        if self._ways > _MANY_WAYS:
            why = "looks at many cards at once. Looking at fewer is far quicker"
            self.give_up(why, after=self._few_ways_end)
