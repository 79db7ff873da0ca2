"""Recording which fields of a card a hook reads.

A tree that told every card apart would be too large to learn, so it should branch only on what the
hook looks at, such as a rank. For one recorded call, each card that the hook is given has its class
swapped for a subclass whose properties report each read. The object stays the same, so `is` works
as it does on the reference engine. No read shows a test of `is`, so wherever two cards could be the
same one, a step that tests this is added in advance.

A card is *watched* from when it is swapped until the call ends, when every class is put back.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Final, TypeVar

import attrs

from warlab.engines.fast.jit.compiling import Record
from warlab.engines.fast.kernel import asking
from warlab.engines.fast.state import entries, traits
from warlab.engines.fast.trees.card_spans import CardSource, CardSpan
from warlab.engines.fast.trees.paths import PathRecorder
from warlab.game.card_sets import CardSet
from warlab.game.cards import Card
from warlab.game.view import Laid
from warlab.limits import MAX_SEATS
from warlab.rulebook.setup import Setup

T = TypeVar("T", Card, Laid)

_set_class = vars(object)["__class__"].__set__

# What a tree can tell of any card. EXACT is all of it, down to which copy it is.
_RANK, _SUIT, _VALUE, _EXACT = range(4)
_FIELD_TRAITS: Final[Sequence[Callable[[Card], Hashable]]] = (
    lambda card: card.rank,
    lambda card: card.suit,
    lambda card: repr(card.value),
    id,
)
_TRAIT_OF_FIELD = {"rank": _RANK, "suit": _SUIT, "value": _VALUE}


def _unreported(cls: type, field: str) -> Callable[[Any], Any]:
    getter: Callable[[Any], Any] = vars(cls)[field].__get__
    return getter


_rank_of, _suit_of, _value_of = (_unreported(Card, field) for field in _TRAIT_OF_FIELD)


_Watched = tuple[Any, CardSpan, int, bool]
"""A card or a `Laid`, where it lies, its place there, and whether a rule has given it a value.

A named tuple would take longer to make, for every card of every path.
"""


def bits(shift: int, width: int) -> int:
    """Encode a range of bits, as the C of a READ_BITS node."""
    return width << 6 | shift


_LAID_BITS = {
    "seat": bits(entries.SEAT, 3),
    "position": bits(entries.POSITION, 12),
    "face_up": bits(entries.FACE_UP, 1),
    "depth": bits(entries.DEPTH, 12),
}


class CardRecorder(PathRecorder):
    """A path recorder that also watches cards, from `start` until `finish`."""

    def __init__(self, rules: Record, setup: Setup) -> None:
        super().__init__()
        self._terms = memoryview(rules["terms"])
        self._rules, self._decks = rules, setup.decks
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
        self._watched: dict[int, _Watched] = {}
        self._spans: list[CardSpan] = []
        self._scratch_has_cards = False

    def finish(self) -> None:
        self.active = False
        for item, _, _, _ in self._watched.values():
            _set_class(item, Card if type(item) is self._card_class else Laid)

    def watch(self, cards: Sequence[Card], span: CardSpan) -> None:
        """Report reads of these cards from now on, and record which were watched already."""
        if span in self._spans:
            return
        for place, card in enumerate(cards):
            self._report(self._card_class, (card, span, place, False))
        for earlier in self._spans:
            if span.may_share_with(earlier, self._pot_is_collected):
                self._read_sameness(span, earlier)
        self._spans.append(span)
        if self._scratch_has_cards:
            self._read_identities(span)

    def watch_laid(self, laid: Laid, span: CardSpan) -> None:
        self._report(self._laid_class, (laid, span, 0, False))

    def card_came_from_scratch(self) -> None:
        """Record exactly which cards are watched, since one from a scratch could be any of them."""
        if not self._scratch_has_cards:
            self._scratch_has_cards = True
            for span in self._spans:
                self._read_identities(span)

    def read_identity(self, card: Card) -> None:
        """Record exactly which card this is, since the answer or the scratch holds it."""
        if self.active and id(card) in self._watched:
            _, span, place, _ = self._watched[id(card)]
            self._read_trait(span, place, _EXACT)

    def find(self, card: Card) -> int | None:
        """Return the spot of a card on the table, by which an answer can name it without a read.

        For any other card, record exactly which it is, and return None.
        """
        if self.active and id(card) in self._watched:
            _, span, place, _ = self._watched[id(card)]
            if span.source in (CardSource.FACE_UP, CardSource.POT):
                return span.spot(place)
        self.read_identity(card)
        return None

    def with_value(self, card: Card, value: float, copy: Card | None) -> Card:
        """Copy a card with another value, or take the given `copy`, and watch that too."""
        valued = copy or Card(_rank_of(card), _suit_of(card), value=value)
        if self.active and id(card) in self._watched:
            _, span, place, _ = self._watched[id(card)]
            self._report(self._card_class, (valued, span, place, True))
        return valued

    def _report(self, cls: type, watched: _Watched) -> None:
        if self._watched.setdefault(id(watched[0]), watched) is watched:
            _set_class(watched[0], cls)

    def _reporting(self, cls: type[T], **members: Any) -> type[T]:
        """Make a subclass with these members, whose objects pass for those of the class."""

        def reduce(item: Any, _protocol: int) -> tuple[Any, ...]:
            return object.__new__, (cls,), item.__getstate__()

        # Equality and patterns go by `__class__`, and a copy is a plain card.
        members |= {"__class__": property(lambda _item: cls), "__reduce_ex__": reduce}
        return type(cls.__name__, (cls,), {"__slots__": (), **members})

    def _card_field(self, name: str) -> property:
        unreported, trait = _unreported(Card, name), _TRAIT_OF_FIELD[name]

        def read(card: Card) -> Any:
            if self.active:
                _, span, place, has_own_value = self._watched[id(card)]
                if not (has_own_value and trait == _VALUE):
                    self._read_trait(span, place, trait)
            return unreported(card)

        return property(read)

    def _is_among(self, card: Card, cards: CardSet) -> bool:
        """Test `card in cards`, as one step with two branches where a rank would need thirteen."""
        if not self.active:
            return Card._is_among(card, cards)
        _, span, place, _ = self._watched[id(card)]
        return self._is_among_at(span, place, cards)

    def any_among(self, span: CardSpan, cards: CardSet) -> bool:
        """Test whether any card of a span is in a set, without giving a hook the cards."""
        return any(self._is_among_at(span, place, cards) for place in range(len(span.cards)))

    def _is_among_at(self, span: CardSpan, place: int, cards: CardSet) -> bool:
        if self.active:
            if cards not in self._set_traits and len(self._digits) < traits.TRAITS:
                self._set_traits[cards] = self._add_trait(cards.__contains__)
            for trait in [self._set_traits[cards]] if cards in self._set_traits else [_RANK, _SUIT]:
                self._read_trait(span, place, trait)
        seat, number = span.cards[place]
        return self._decks[seat][number] in cards

    def _is_above(self, card: Card, other: Card) -> bool:
        """Compare two cards for `highest` and `lowest`, as one step with two branches."""
        if self.active and id(other) in self._watched:
            _, span, place, own = self._watched[id(card)]
            _, other_span, other_place, other_own = self._watched[id(other)]
            if not (own or other_own):
                is_above: bool = _value_of(card) > _value_of(other)
                step = asking.IS_ABOVE, span.spot(place), other_span.spot(other_place), 0
                self.read(step, int(is_above), ways=2)
                return is_above
        return card.value > other.value

    def _laid_field(self, name: str) -> property:
        unreported = _unreported(Laid, name)

        def read(laid: Laid) -> Any:
            value = unreported(laid)
            if self.active:
                _, span, _, _ = self._watched[id(laid)]
                if name == "card":
                    self.watch([value], span)
                else:
                    number = value - 1 if name == "seat" else int(value)
                    self.read((asking.READ_BITS, span.a, span.b, _LAID_BITS[name]), number)
            return value

        return property(read)

    def _add_trait(self, of_card: Callable[[Card], Hashable]) -> int:
        trait = len(self._digits)
        digits = traits.Digits(trait, [[*map(of_card, deck)] for deck in self._decks])
        digits.note_terms(self._rules["terms"])
        self._digits.append(digits)
        return trait

    def _read_sameness(self, one: CardSpan, other: CardSpan) -> None:
        for place, (seat, card) in enumerate(one.cards):
            for other_place, (other_seat, other_card) in enumerate(other.cards):
                if not self.active:
                    return
                value = 1 + seat * MAX_SEATS + other_seat if card == other_card else 0
                self.read((asking.IS_SAME, one.spot(place), other.spot(other_place), 0), value)

    def _read_identities(self, span: CardSpan) -> None:
        for place in reversed(range(len(span.cards))):
            self._read_trait(span, place, _EXACT)

    def _read_trait(self, span: CardSpan, place: int, trait: int) -> None:
        """Record a read of one trait of a card. One node reads it for the card's neighbours too."""
        digits, (kind, a, b, cards, _) = self._digits[trait], span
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
