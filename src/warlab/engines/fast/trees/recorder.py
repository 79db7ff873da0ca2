"""Noting what a hook reads in one call, as a path for a tree."""

import enum
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Final, NamedTuple, TypeVar

import attrs

from warlab.engines.fast.jit.compiling import Record
from warlab.engines.fast.kernel import asking
from warlab.engines.fast.state import entries, traits
from warlab.engines.fast.trees.tree import Step
from warlab.game.card_sets import CardSet
from warlab.game.cards import Card
from warlab.game.view import Laid
from warlab.rulebook.inspection.lines import running_line
from warlab.rulebook.setup import Setup

T = TypeVar("T", Card, Laid)

_LONGEST_PATH: Final = 100
# A path that tells apart more ways for cards to lie than this would hardly ever come again. It is
# kept only as far as it tells few apart, where other paths may part from it.
_MANY_WAYS, _FEW_WAYS = 10**6, 100

_set_class = vars(object)["__class__"].__set__

# What a tree can tell of any card. EXACT is all of it, down to which copy it is.
_RANK, _SUIT, _WORTH, _EXACT = range(4)
_FIELD_TRAITS: Final[Sequence[Callable[[Card], Hashable]]] = (
    lambda card: card.rank,
    lambda card: card.suit,
    lambda card: repr(card.value),
    id,
)
_TRAIT_OF_FIELD = {"rank": _RANK, "suit": _SUIT, "value": _WORTH}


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


class Cause(NamedTuple):
    """What a hook does that no tree can, with the quicker way, and on which line of its file."""

    what: str
    line: str | None = None


class Stretch(NamedTuple):
    """Cards that lie side by side: where a kernel finds them, as a node's first three cells."""

    step: int
    a: int
    b: int
    cards: Sequence[tuple[int, int]]
    """The seat, from 0, and the place in the deck of each that is there now."""
    family: Family


_Handed = tuple[Any, Stretch, int, bool]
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

    def __init__(self, book: Record, setup: Setup) -> None:
        self.active = False
        self.path: list[tuple[Step, int]] = []
        self.effects: list[tuple[Step, int]] = []
        """What the call has changed, as steps to follow the path."""
        self.cut: tuple[int, Cause] | None = None
        """After how many steps Python must always be asked, and why."""
        self.is_lost = False
        """Whether the path means nothing beyond this call."""
        self._terms = memoryview(book["terms"])
        self._book, self._decks = book, setup.decks
        self._digits: list[traits.Digits] = []
        for trait in _FIELD_TRAITS:
            self._add_trait(trait)
        self._set_traits: dict[CardSet, int] = {}
        self._card_class = self._reporting(
            Card,
            _is_among=lambda card, cards: self._is_among(card, cards),
            **{name: self._card_field(name) for name in attrs.fields_dict(Card)},
        )
        self._laid_class = self._reporting(
            Laid, **{name: self._laid_field(name) for name in attrs.fields_dict(Laid)}
        )

    def start(self, pot_is_collected: bool) -> None:
        self.active, self.path, self.cut, self.is_lost = True, [], None, False
        self.effects = []
        self._steps: set[Step] = set()
        self._reported: dict[int, _Handed] = {}
        self._unpinned: dict[Family, list[Stretch]] = {}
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
            self.active = False
            self.cut = len(self.path) if after is None else after, Cause(why, running_line())

    def lose(self) -> None:
        self.active, self.is_lost = False, True

    def hand_out(self, cards: Sequence[Card], stretch: Stretch) -> None:
        for place, card in enumerate(cards):
            self._report(self._card_class, (card, stretch, place, False))
        self._unpinned.setdefault(stretch.family, []).append(stretch)
        if len(self._unpinned) > 1:
            self.meet(stretch.family)

    def hand_out_laid(self, laid: Laid, stretch: Stretch) -> None:
        self._report(self._laid_class, (laid, stretch, 0, False))

    def meet(self, family: Family) -> None:
        """No read shows whether one card `is` another. If it could be, all of each is noted."""
        self._unpinned.setdefault(family, [])
        for overlap in self._overlaps:
            met = [stretches for each, stretches in self._unpinned.items() if each in overlap]
            for stretches in met if len(met) > 1 else ():
                while stretches:
                    stretch = stretches.pop()
                    for place in reversed(range(len(stretch.cards))):
                        self._read_trait(stretch, place, _EXACT)

    def pin(self, card: Card) -> None:
        """Note exactly which card this is, since the answer or the scratch holds it."""
        if self.active and id(card) in self._reported:
            _, stretch, place, _ = self._reported[id(card)]
            self._read_trait(stretch, place, _EXACT)

    def find(self, card: Card) -> tuple[int, int] | None:
        """Where a kernel finds a card of this round, so that an answer can name it unread.

        Any other card is pinned.
        """
        if id(card) in self._reported:
            _, stretch, place, _ = self._reported[id(card)]
            if stretch.family in (Family.FACE_UP, Family.POT):
                return stretch.a + place, stretch.b
        self.pin(card)
        return None

    def with_value(self, card: Card, value: float) -> Card:
        valued = Card(_rank_of(card), _suit_of(card), value=value)
        if self.active and id(card) in self._reported:
            _, stretch, place, _ = self._reported[id(card)]
            self._report(self._card_class, (valued, stretch, place, True))
        return valued

    def _report(self, cls: type, handed: _Handed) -> None:
        if self._reported.setdefault(id(handed[0]), handed) is handed:
            _set_class(handed[0], cls)

    def _reporting(self, cls: type[T], **members: Any) -> type[T]:
        def reduce(item: Any, _protocol: int) -> tuple[Any, ...]:
            return object.__new__, (cls,), item.__getstate__()

        # Equality and patterns go by `__class__`, and a copy is a plain card.
        members |= {"__class__": property(lambda _item: cls), "__reduce_ex__": reduce}
        return type(cls.__name__, (cls,), {"__slots__": (), **members})

    def _card_field(self, name: str) -> property:
        unreported, trait = _unreported(Card, name), _TRAIT_OF_FIELD[name]

        def read(card: Card) -> Any:
            if self.active:
                _, stretch, place, has_own_value = self._reported[id(card)]
                if not (has_own_value and trait == _WORTH):
                    self._read_trait(stretch, place, trait)
            return unreported(card)

        return property(read)

    def _is_among(self, card: Card, cards: CardSet) -> bool:
        """`card in cards` is a trait of its own, which tells far less apart than a rank does."""
        if not self.active:
            return Card._is_among(card, cards)
        trait = self._set_traits.get(cards)
        if trait is None and len(self._digits) < traits.TRAITS:
            trait = self._set_traits[cards] = self._add_trait(cards.__contains__)
        if trait is None:
            return Card._is_among(card, cards)
        _, stretch, place, _ = self._reported[id(card)]
        self._read_trait(stretch, place, trait)
        seat, number = stretch.cards[place]
        return self._decks[seat][number] in cards

    def _laid_field(self, name: str) -> property:
        unreported = _unreported(Laid, name)

        def read(laid: Laid) -> Any:
            value = unreported(laid)
            if self.active:
                _, stretch, _, _ = self._reported[id(laid)]
                if name == "card":
                    self.hand_out([value], stretch)
                else:
                    number = value - 1 if name == "seat" else int(value)
                    self.read((asking.READ_BITS, stretch.a, stretch.b, _LAID_BITS[name]), number)
            return value

        return property(read)

    def _add_trait(self, of_card: Callable[[Card], Hashable]) -> int:
        trait = len(self._digits)
        digits = traits.Digits(trait, [[*map(of_card, deck)] for deck in self._decks])
        digits.note_terms(self._book["terms"])
        self._digits.append(digits)
        return trait

    def _read_trait(self, stretch: Stretch, place: int, trait: int) -> None:
        """Reading a card's neighbours too is harmless: it only tells more situations apart."""
        digits, (kind, a, b, cards, _) = self._digits[trait], stretch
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
