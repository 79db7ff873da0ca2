"""Cards, and how people write them."""

import enum
import re
from collections.abc import Iterable
from typing import Annotated, Final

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
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = (
    _FACES
    | {letter.lower(): rank for rank, letter in _LETTERS.items()}
    | {word: rank for rank, word in enumerate(_NUMBERS, 1)}
    | {"t": 10}
)
_SUITS = {suit[0]: suit for suit in Suit} | dict(zip("♠♥♦♣", Suit, strict=True))
_SUIT_ORDER = {suit: place for place, suit in enumerate((None, *Suit))}


def _check_rank(_card: object, _field: object, rank: int) -> None:
    if not isinstance(rank, int) or isinstance(rank, bool) or not 1 <= rank <= JOKER:
        raise ValueError(f"a rank is a whole number from 1 to {JOKER - 1}, or JOKER, not {rank!r}")


def _to_suit(suit: str | None) -> Suit | None:
    return None if suit is None else Suit(suit)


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


def standard_deck() -> list[Card]:
    return [Card(rank, suit) for rank in range(2, ACE + 1) for suit in Suit]


def deck_order(card: Card) -> tuple[int, int]:
    return card.rank, _SUIT_ORDER[card.suit]


def is_numbered(cards: Iterable[Card]) -> bool:
    """Whether these cards are plain numbers, among which 11 is no jack."""
    return any(card.rank == 1 or ACE < card.rank < JOKER for card in cards)


def rank_label(rank: int, numbered: bool = False) -> str:
    return str(rank) if numbered and rank != JOKER else _LETTERS.get(rank, str(rank))


def rank_plural(rank: int, numbered: bool = False) -> str:
    names = {rank: name for name, rank in _FACES.items() if rank == JOKER or not numbered}
    return f"{names.get(rank, rank)}s"


def card_label(card: Card, numbered: bool = False) -> str:
    return rank_label(card.rank, numbered) + (card.suit[0] if card.suit else "")


def _find_rank(word: str) -> int | None:
    if re.fullmatch("[0-9]{1,4}", word):
        return int(word) or None
    return _RANKS.get(word)


def parse_rank(text: str) -> int:
    """Read 7, Q, queen or queens."""
    word = text.strip().lower()
    singular = word.removesuffix("s") if len(word) > 2 or word[:1].isdigit() else word
    rank = _find_rank(word) or _find_rank(singular) or _RANKS.get(word.removesuffix("es"))
    if rank is None:
        raise InputError(f"{text!r} is not a rank. Write a number from 1, J, Q, K, A or JK.")
    return rank


def parse_card(text: str) -> Card:
    word = text.strip().lower().replace("\ufe0f", "")
    if rank := _find_rank(word):
        return Card(rank)
    rank = _find_rank(word[:-1])
    if rank and rank != JOKER and word[-1] in _SUITS:
        return Card(rank, _SUITS[word[-1]])
    raise InputError(
        f"{text!r} is not a card. Write a rank (a number from 1, J, Q, K or A), with s, h, d "
        "or c after it if the suit matters, or JK for a joker."
    )


def parse_hand(text: str) -> tuple[Card, ...]:
    return tuple(parse_card(word) for word in text.replace(",", " ").split())
