"""Noting what a hook reads of the cards that it is handed."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Final, TypeVar

import attrs

from warlab.engines.fast.jit.compiling import Record
from warlab.engines.fast.kernel import asking
from warlab.engines.fast.state import entries, traits
from warlab.engines.fast.trees.paths import PathNotes
from warlab.engines.fast.trees.stretches import Family, Stretch
from warlab.game.card_sets import CardSet
from warlab.game.cards import Card
from warlab.game.view import Laid
from warlab.limits import MAX_SEATS
from warlab.rulebook.setup import Setup

T = TypeVar("T", Card, Laid)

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


_rank_of, _suit_of, _value_of = (_unreported(Card, field) for field in _TRAIT_OF_FIELD)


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


class Recorder(PathNotes):
    """Cards are handed to a hook as the objects that they always are, so that `is` works.

    For one call, each has a class that reports which of its fields are read.
    """

    def __init__(self, book: Record, setup: Setup) -> None:
        super().__init__()
        self._terms = memoryview(book["terms"])
        self._book, self._decks = book, setup.decks
        self._digits: list[traits.Digits] = []
        for trait in _FIELD_TRAITS:
            self._add_trait(trait)
        self._set_traits: dict[CardSet, int] = {}
        self._card_class = self._reporting(
            Card,
            _is_above=lambda card, other: self._is_above(card, other),
            _is_among=lambda card, cards: self._is_among(card, cards),
            **{name: self._card_field(name) for name in attrs.fields_dict(Card)},
        )
        self._laid_class = self._reporting(
            Laid, **{name: self._laid_field(name) for name in attrs.fields_dict(Laid)}
        )

    def start(self, pot_is_collected: bool) -> None:
        self.begin()
        self._pot_is_collected = pot_is_collected
        self._reported: dict[int, _Handed] = {}
        self._stretches: list[Stretch] = []
        self._scratch_has_cards = False

    def finish(self) -> None:
        self.active = False
        for item, _, _, _ in self._reported.values():
            _set_class(item, Card if type(item) is self._card_class else Laid)

    def hand_out(self, cards: Sequence[Card], stretch: Stretch) -> None:
        """No read shows whether one card `is` another. So wherever it could be, that is noted."""
        if stretch in self._stretches:
            return
        for place, card in enumerate(cards):
            self._report(self._card_class, (card, stretch, place, False))
        for earlier in self._stretches:
            if stretch.may_share_with(earlier, self._pot_is_collected):
                self._read_sameness(stretch, earlier)
        self._stretches.append(stretch)
        if self._scratch_has_cards:
            self._pin_all(stretch)

    def hand_out_laid(self, laid: Laid, stretch: Stretch) -> None:
        self._report(self._laid_class, (laid, stretch, 0, False))

    def card_came_from_scratch(self) -> None:
        """Such a card lies nowhere, and could be any other."""
        if not self._scratch_has_cards:
            self._scratch_has_cards = True
            for stretch in self._stretches:
                self._pin_all(stretch)

    def pin(self, card: Card) -> None:
        """Note exactly which card this is, since the answer or the scratch holds it."""
        if self.active and id(card) in self._reported:
            _, stretch, place, _ = self._reported[id(card)]
            self._read_trait(stretch, place, _EXACT)

    def find(self, card: Card) -> int | None:
        """The spot of a card of this round, by which an answer can name it unread.

        Any other card is pinned.
        """
        if self.active and id(card) in self._reported:
            _, stretch, place, _ = self._reported[id(card)]
            if stretch.family in (Family.FACE_UP, Family.POT):
                return stretch.spot(place)
        self.pin(card)
        return None

    def with_value(self, card: Card, value: float, copy: Card | None) -> Card:
        valued = copy or Card(_rank_of(card), _suit_of(card), value=value)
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

    def _is_above(self, card: Card, other: Card) -> bool:
        """For `highest` and `lowest`: one bit for each card, in place of its value."""
        if self.active and id(other) in self._reported:
            _, stretch, place, own = self._reported[id(card)]
            _, other_stretch, other_place, other_own = self._reported[id(other)]
            if not (own or other_own):
                is_above: bool = _value_of(card) > _value_of(other)
                step = asking.IS_ABOVE, stretch.spot(place), other_stretch.spot(other_place), 0
                self.read(step, int(is_above), ways=2)
                return is_above
        return card.value > other.value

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

    def _read_sameness(self, one: Stretch, other: Stretch) -> None:
        for place, (seat, card) in enumerate(one.cards):
            for other_place, (other_seat, other_card) in enumerate(other.cards):
                if not self.active:
                    return
                value = 1 + seat * MAX_SEATS + other_seat if card == other_card else 0
                self.read((asking.IS_SAME, one.spot(place), other.spot(other_place), 0), value)

    def _pin_all(self, stretch: Stretch) -> None:
        for place in reversed(range(len(stretch.cards))):
            self._read_trait(stretch, place, _EXACT)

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
        self.read(step, value, ways=digits.base ** len(cards))
