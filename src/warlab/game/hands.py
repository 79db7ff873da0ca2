"""Reading hands as people type them, and as books and programs print them.

Text is split into hands, and a hand into words of one or more cards. Where a word may not mean
what its writer thought, it is still played as written, and a warning says so.
"""

import functools
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence, Set

import attrs

from warlab.errors import InputError
from warlab.game.cards import (
    ACE,
    FOREIGN_RANK,
    JACK,
    RUSSIAN_RANKS,
    SUIT_SIGN,
    SUIT_SYMBOL,
    Card,
    is_plural,
    parse_card,
)
from warlab.limits import MAX_SEATS
from warlab.plumbing.words import counted

Hand = str | Sequence[Card | int | str]

COUNTED_HANDS = (
    "Each hand starts with the number of cards that follow. Those numbers are played as cards. If "
    "they only count the cards, leave them out."
)

_BETWEEN_HANDS = re.compile(r"[/|]|[\])}][\s,]*[\[({]")
# As in "P1:", "Player 2's deck:" or, first in a line, "Ada:".
_WHOSE = re.compile(
    r"\b(?:p|player|seat|hand|deck)[ _#-]*(?:(?P<seat>[0-9])|[a-h]|one|two)?"
    r"(?:['\u2019]s)?(?: (?:hand|deck|cards))?['\"]? *[:=]"
    r"|^ *[^\W\d_]{2,}:",
    re.IGNORECASE | re.MULTILINE,
)
_PUNCTUATION = re.compile("[][(){}<>,;'\"\u2018\u2019\u201c\u201d]")
# As in "Qh", "queen of hearts" or "Q ♥".
_WORD = re.compile(rf"\S+(?:\s+of\s+\S+|\s+{SUIT_SYMBOL}(?!\S))?", re.IGNORECASE)
# One card in a word that holds several. All the cards of a word are written in the same way.
_RUN_TOGETHER = [
    re.compile(card, re.IGNORECASE)
    for card in (
        "10|[1-9tjqka]",
        f"(?:[0-9]+|[tjqka]){SUIT_SIGN}",
        f"{SUIT_SIGN}(?:[0-9]+|[tjqka])",
        f"(?:[0-9]+|[tjqka]|{FOREIGN_RANK}){SUIT_SYMBOL}",
    )
]


class AnyOrder(tuple[tuple[Card, ...], ...]):
    """Each seat's cards, in an order that every game shuffles anew."""


@attrs.frozen
class TypedHands:
    """The hands that a user gave, once they are read."""

    cards: tuple[tuple[Card, ...], ...]
    """Each seat's cards, top first."""
    notes: list[str]
    """Warnings about words that may not mean what their writer thought."""

    def check_seats(self, seats: int) -> None:
        """Refuse hands that do not fit a variant's number of seats."""
        hands = len(self.cards)
        if hands != seats:
            other_way = f", or add +players={hands}" if 2 <= hands <= MAX_SEATS else ""
            raise InputError(
                f"This variant has {seats} seats, but {counted(hands, 'hand')} came with it. "
                f"Give one hand for each seat{other_way}."
            )


@attrs.frozen(slots=False, eq=False)
class _Word:
    """A word of a hand, and the one or more cards that it stands for."""

    text: str
    """Empty for a card that came from Python as an object or a number."""
    cards: tuple[Card, ...]

    @functools.cached_property
    def number(self) -> int | None:
        """The rank, if the word is one card written in digits alone."""
        return self.cards[0].rank if self.text.isdigit() and len(self.cards) == 1 else None

    @property
    def is_suited(self) -> bool:
        return all(card.suit for card in self.cards)

    @functools.cached_property
    def has_face_card(self) -> bool:
        """Whether the word has a face card or an ace in letters. A 13 may be just a number."""
        in_letters = re.search(rf"[jqka]|^\W?{FOREIGN_RANK}(?!\d)", self.text, re.IGNORECASE)
        return bool(in_letters) and any(JACK <= card.rank <= ACE for card in self.cards)


@attrs.frozen
class _WrittenHand:
    """One hand's words, in order."""

    words: list[_Word]
    seat: int | None = None
    """The number in a mark such as P1."""


def read_hands(hands: Sequence[Hand]) -> TypedHands:
    """Read one hand for each seat. One text may hold several, with / between them."""
    found = [
        part for hand in ([hands] if isinstance(hands, str) else hands) for part in _split(hand)
    ]
    seats = {hand.seat for hand in found} - {None}
    if len(seats) == len(found):
        found.sort(key=lambda hand: hand.seat or 0)
    first = 0 if 0 in seats else 1
    misplaced = [
        f"The hand marked {hand.seat} is played by seat {place + 1}. Give the hands in seat order."
        for place, hand in enumerate(found)
        if hand.seat not in (None, place + first)
    ]
    words = [hand.words for hand in found]
    return TypedHands(tuple(map(_cards, words)), misplaced + _notes(words))


def _split(hand: Hand) -> Iterator[_WrittenHand]:
    """The one or more hands that a text holds."""
    if not isinstance(hand, str):
        yield _WrittenHand(list(_words(hand)))
        return
    for part in _BETWEEN_HANDS.split(hand):
        unmarked, *marked = _WHOSE.split(part)
        if (words := list(_words(unmarked))) or not marked:
            yield _WrittenHand(words)
        for seat, cards in zip(marked[::2], marked[1::2], strict=True):
            yield _WrittenHand(list(_words(cards)), int(seat) if seat else None)


def read_deck(deck: Hand, seats: int) -> TypedHands:
    """Deal one list of cards round the table, the first card to seat 1."""
    words = list(_words(_WHOSE.sub("", deck, count=1) if isinstance(deck, str) else deck))
    cards = _cards(words)
    if len(cards) < seats:
        raise InputError(
            f"There are {seats} seats, but the deck has {counted(len(cards), 'card')}. "
            "Give at least one card for each seat."
        )
    return TypedHands(tuple(cards[seat::seats] for seat in range(seats)), _notes([words]))


def _cards(words: Sequence[_Word]) -> tuple[Card, ...]:
    return tuple(card for word in words for card in word.cards)


def _words(hand: object) -> Iterator[_Word]:
    if isinstance(hand, Card):
        yield _Word("", (hand,))
    elif isinstance(hand, int):
        yield _Word("", (parse_card(str(hand)),))
    elif isinstance(hand, Sequence) and not isinstance(hand, str | bytes):
        for item in hand:
            yield from _words(item)
    elif isinstance(hand, Set | Mapping):
        raise InputError(f"A {type(hand).__name__} is no hand. Give a list of cards, top first.")
    else:
        yield from map(_read_word, _WORD.findall(_PUNCTUATION.sub(" ", str(hand))))


# A file of deals has the same few words many thousands of times.
@functools.lru_cache(maxsize=4096)
def _read_word(text: str) -> _Word:
    try:
        return _Word(text, (parse_card(text),))
    except InputError:
        for pattern in _RUN_TOGETHER:
            if "".join(parts := pattern.findall(text)) == text:
                return _Word(text, tuple(map(parse_card, parts)))
        raise


def _notes(hands: Sequence[Sequence[_Word]]) -> list[str]:
    """Warnings about the words that may not mean what they are played as."""
    every_word = [word for hand in hands for word in hand]
    among_faces = any(word.has_face_card for word in every_word)
    # A deck that is numbered from 1 has no rank above its size.
    highest_likely = max(ACE, len(_cards(every_word)))
    notes = []
    for hand in hands:
        for place, word in enumerate(hand):
            if word.number and word.number == _suited_cards_after(hand, place):
                notes.append(
                    f"The {word.text} before {hand[place + 1].text or 'the suited cards'} is "
                    "played as a card. If it only counts the cards that follow, leave it out."
                )
            elif (word.number or 0) > highest_likely and (among_faces or len(hand) == 1):
                notes.append(
                    f"{word.text} is one card, of rank {word.number}. For several cards, put "
                    f"spaces between them: {' '.join(word.text)}."
                )
            elif word.text:
                notes += _spelling_notes(word, among_faces)
    notes += _language_notes({word.text.lower() for word in every_word})
    if len(hands) > 1 and all(map(_starts_with_its_count, hands)):
        notes.append(COUNTED_HANDS)
    return list(dict.fromkeys(notes))


def _starts_with_its_count(hand: Sequence[_Word]) -> bool:
    """Whether a hand is like `2 9 3`. A count before suited cards has a warning of its own."""
    count = hand[0].number if hand else None
    return count == len(_cards(hand[1:])) and count != _suited_cards_after(hand, 0)


def _language_notes(texts: Set[str]) -> Iterator[str]:
    """Warnings about a letter that has another meaning in the language of the other cards."""
    if "d" in texts and not any(text[:1] in ("v", "r") for text in texts):
        yield "D alone is played as a queen, as in French. For a diamond, leave no space: 5D."
    is_russian = any(text[:1] in RUSSIAN_RANKS for text in texts)
    if is_russian and any(re.fullmatch(f"t({SUIT_SYMBOL})?", text) for text in texts):
        yield "The Latin letter T is played as a ten. For an ace, write A, or the Russian letter."


def _suited_cards_after(hand: Sequence[_Word], place: int) -> int:
    following = (hand[later] for later in range(place + 1, len(hand)))
    return len(_cards(list(itertools.takewhile(lambda word: word.is_suited, following))))


@functools.lru_cache(maxsize=4096)
def _spelling_notes(word: _Word, among_faces: bool) -> tuple[str, ...]:
    return tuple(_misreadings(word, among_faces))


def _misreadings(word: _Word, among_faces: bool) -> Iterator[str]:
    ranks = {card.rank for card in word.cards}
    if is_plural(word.text):
        [card] = word.cards
        yield (
            f"{word.text} is played as one card, and a number before it as another. Write each "
            f"card, as in {card} {card}."
        )
    if among_faces and 1 in ranks:
        yield "The 1 plays low, below the 2. The ace is A."
    if among_faces and 0 in ranks:
        yield "The 0 plays lowest of all. The ten is 10 or T."
    if len(word.cards) > 1 and word.text.isdigit():
        yield f"{word.text} is read as {len(word.cards)} cards. One card has at most four digits."
    if len(word.cards) > 1 and "jk" in word.text.lower():
        yield f"The JK in {word.text} is a jack and a king. For a joker, put spaces around JK."
