"""Cards, and reading and writing one card or rank as people do.

`hands.py` reads several cards, and `card_sets.py` reads names such as `faces`.
"""

import enum
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Final, Protocol

import attrs

from warlab.errors import InputError

JACK: Final = 11
QUEEN: Final = 12
KING: Final = 13
ACE: Final = 14
JOKER: Final = 10_000

Rank = Annotated[int, "rank"]
"""The type of a rule's option that takes a rank, typed as 7, Q or JK."""


class Suit(enum.StrEnum):
    """The four suits. Each equals its name in lower case."""

    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"


_LETTERS = {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A", JOKER: "JK"}
_FACES = {"jack": JACK, "queen": QUEEN, "king": KING, "ace": ACE, "joker": JOKER}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NAMES = _FACES | {name: rank for rank, name in enumerate(_NUMBERS)}
FRENCH_RANKS: Final = {"v": JACK, "d": QUEEN, "r": KING}
RUSSIAN_RANKS: Final = {
    "\N{CYRILLIC SMALL LETTER VE}": JACK,
    "\N{CYRILLIC SMALL LETTER DE}": QUEEN,
    "\N{CYRILLIC SMALL LETTER KA}": KING,
    "\N{CYRILLIC SMALL LETTER TE}": ACE,
}
_RANKS = {
    **_NAMES,
    **{letter.lower(): rank for rank, letter in _LETTERS.items()},
    "t": 10,
    **FRENCH_RANKS,
    **RUSSIAN_RANKS,
}
_PLURALS = {name + ending: rank for name, rank in _NAMES.items() for ending in ("s", "es")}
_SUITS = {
    sign: suit
    for suit, symbols in zip(Suit, ("♠♤", "♥♡", "♦♢", "♣♧"), strict=True)
    for sign in (suit[0], *symbols, suit, suit.removesuffix("s"))
}

# Patterns for the parts of a card. Phones put a variation selector after a suit's symbol.
SUIT_SYMBOL = "[♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?"
SUIT_SIGN = "[shdc♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?"
FOREIGN_RANK = f"[{''.join(FRENCH_RANKS | RUSSIAN_RANKS)}]"
_SUITED_CARD = (
    f"(?P<rank>.+)(?P<suit>{SUIT_SIGN})",
    f"(?P<suit>{SUIT_SIGN})(?P<rank>[0-9]+|[tjqka])",
    f"(?P<suit>{SUIT_SYMBOL})(?P<rank>{FOREIGN_RANK})",
    rf"(?P<rank>\w+)\s+(?P<suit>{SUIT_SYMBOL})",
    r"(?P<rank>[^\W_]+)[\s_-]+of[\s_-]+(?P<suit>\S+)",
)
_SUIT_ORDER = {suit: place for place, suit in enumerate((None, *Suit))}


class RankTooHighError(InputError):
    """A number above the highest rank. Callers pass its message on, in place of their own."""


def _check_rank(_card: object, _field: object, rank: int) -> None:
    if not isinstance(rank, int) or isinstance(rank, bool) or not 0 <= rank <= JOKER:
        more = ". To make a card count as more, answer warlab_value"
        raise ValueError(
            f"a rank is a whole number from 0 to {JOKER - 1}, or JOKER, not {rank!r}"
            + (more if isinstance(rank, int) and rank > JOKER else "")
        )


def _to_suit(suit: str | None) -> Suit | None:
    return None if suit is None else Suit(suit)


class _CardContainer(Protocol):
    """A set of cards, such as a `CardSet`, whose `in` goes through `Card._is_among`."""

    def _has(self, card: "Card") -> bool: ...


@attrs.frozen(repr=False)
class Card:
    """One card. `value` is the number it counts as: its rank, unless a rule says otherwise."""

    rank: int = attrs.field(validator=_check_rank)
    suit: Suit | None = attrs.field(default=None, converter=_to_suit)
    value: float = attrs.field(
        default=attrs.Factory(lambda card: card.rank, takes_self=True), kw_only=True, eq=False
    )

    def __str__(self) -> str:
        return card_label(self)

    def __repr__(self) -> str:
        return f"<{self}>"

    if not TYPE_CHECKING:  # A type checker should go on refusing these.

        def __lt__(self, other):
            if not isinstance(other, Card | int | float):
                return NotImplemented
            raise TypeError(
                "cards have no order of their own. Compare card.value or card.rank, as in "
                "max(cards, key=lambda card: card.value), or use warlab's highest(cards)"
            )

        __le__ = __gt__ = __ge__ = __lt__

    def _is_among(self, cards: _CardContainer) -> bool:
        """Whether this card is in a `CardSet`.

        The fast engine records what a rule reads. Its cards override this, to record only the
        answer and not the rank and suit.
        """
        return cards._has(self)

    def _is_above(self, other: "Card") -> bool:
        """Whether this card has the higher value. The fast engine records only the answer."""
        return self.value > other.value


def highest(cards: Iterable[Card]) -> Card:
    """The first card of the highest value. In a hook with many cards, it is quicker than `max`."""
    best, *others = _one_or_more(cards)
    for card in others:
        if card._is_above(best):
            best = card
    return best


def lowest(cards: Iterable[Card]) -> Card:
    """The first card of the lowest value."""
    worst, *others = _one_or_more(cards)
    for card in others:
        if worst._is_above(card):
            worst = card
    return worst


def _one_or_more(cards: Iterable[Card]) -> list[Card]:
    if not (cards := list(cards)):
        raise ValueError("there is no card to pick. Test first that there are any")
    return cards


def standard_deck() -> list[Card]:
    return [Card(rank, suit) for rank in range(2, ACE + 1) for suit in Suit]


def deck_order(card: Card) -> tuple[int, int]:
    """The key that a deck is sorted by: rank, and then suit."""
    return card.rank, _SUIT_ORDER[card.suit]


def is_numbered(cards: Iterable[Card]) -> bool:
    """Whether these cards are plain numbers, among which 11 is no jack."""
    return any(card.rank < 2 or ACE < card.rank < JOKER for card in cards)


def rank_label(rank: int, numbered: bool = False) -> str:
    """A rank as it is printed on a card: 7 or Q, or 12 in a `numbered` deck."""
    return str(rank) if numbered and rank != JOKER else _LETTERS.get(rank, str(rank))


def rank_name(rank: int, numbered: bool = False) -> str:
    """A rank in words, such as seven or queen. Any other rank above ten stays in digits."""
    names = {rank: name for name, rank in _NAMES.items() if rank <= 10 or not numbered}
    return names.get(rank, str(rank))


def rank_plural(rank: int, numbered: bool = False) -> str:
    """A rank in the plural: 7s or queens, or 12s in a `numbered` deck."""
    names = {rank: name for name, rank in _FACES.items() if rank == JOKER or not numbered}
    return f"{names.get(rank, rank)}s"


def card_label(card: Card, numbered: bool = False) -> str:
    """A card as it is typed: 10h or Qs, or with no suit just its rank."""
    return rank_label(card.rank, numbered) + (card.suit[0] if card.suit else "")


def _find_rank(word: str) -> int | None:
    return int(word) if re.fullmatch("[0-9]{1,4}", word) else _RANKS.get(word)


def _plain(text: str) -> str:
    return re.sub("[\ufe0e\ufe0f]", "", text.strip().lower())


def _refuse_too_high(word: str) -> None:
    if found := re.fullmatch(f"([1-9][0-9]{{4,}})(?:{SUIT_SIGN})?", word):
        raise RankTooHighError(
            f"{found[1]} is too high for a rank: the highest is {JOKER - 1}. Number the cards from "
            "1 upwards in the same order, or write JK for a joker. If it is several cards, put "
            "spaces between them."
        )


def parse_rank(text: str) -> int:
    """Read 7, 7s, Q, queen or queens."""
    word = text.strip().lower()
    # Qs is the queen of spades, so a single letter has no plural.
    singular = word.removesuffix("s") if len(word) > 2 or word[:1].isdigit() else word
    for spelling in (word, singular, word.removesuffix("es")):
        if (rank := _find_rank(spelling)) is not None:
            return rank
    _refuse_too_high(word)
    raise InputError(f"{text!r} is not a rank. Write a number, J, Q, K, A or JK.")


def parse_suit(text: str) -> Suit | None:
    """Read hearts, heart or ♥. One letter alone is too little to go by."""
    word = _plain(text)
    return None if len(word) == 1 and word.isalpha() else _SUITS.get(word)


def is_plural(text: str) -> bool:
    """Whether a word names a rank in the plural, as `aces` does."""
    return text.lower() in _PLURALS


def parse_card(text: str) -> Card:
    """Read Q, queens, Qh, HQ, D♥ or queen of hearts. With no suit named, the card has none."""
    word = _plain(text)
    if (rank := _PLURALS.get(word, _find_rank(word))) is not None:
        return Card(rank)
    for form in _SUITED_CARD:
        if found := re.fullmatch(form, word):
            rank = _find_rank(found["rank"])
            if rank is not None and rank != JOKER and found["suit"] in _SUITS:
                return Card(rank, _SUITS[found["suit"]])
    _refuse_too_high(word)
    raise InputError(
        f"{text!r} is not a card. Write a rank (a number, J, Q, K or A), with s, h, d or c after "
        "it if the suit matters, or JK for a joker."
    )
