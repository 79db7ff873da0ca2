"""Sets of cards as people name them: `J/Q`, `10h`, `faces`, `red` or `spades`."""

import re

import attrs

from warlab.errors import InputError, listed
from warlab.game.cards import (
    JACK,
    KING,
    QUEEN,
    Card,
    RankTooHighError,
    Suit,
    card_label,
    parse_card,
    parse_suit,
    rank_name,
)
from warlab.plumbing.words import normal


@attrs.frozen
class _Part:
    """One item of a card set, such as `faces` or `10h`, with its names.

    It holds the cards of these ranks and suits. No ranks means any rank, and no suits any suit.
    """

    text: str
    singular: str
    plural: str
    ranks: tuple[int, ...] = ()
    suits: tuple[Suit, ...] = ()

    def has(self, card: Card) -> bool:
        if self.ranks and card.rank not in self.ranks:
            return False
        return not self.suits or card.suit in self.suits


_GROUPS = (
    _Part("faces", "a face card", "the face cards", ranks=(JACK, QUEEN, KING)),
    _Part("red", "a red card", "the red cards", suits=(Suit.HEARTS, Suit.DIAMONDS)),
    _Part("black", "a black card", "the black cards", suits=(Suit.SPADES, Suit.CLUBS)),
    *(_Part(suit.value, f"a {suit[:-1]}", f"the {suit}", suits=(suit,)) for suit in Suit),
)
GROUP_NAMES = tuple(group.text for group in _GROUPS)


@attrs.frozen(repr=False)
class CardSet:
    """A set of cards, to test with `card in cards`.

    An option of this type takes text such as `faces/10h`.
    """

    _parts: tuple[_Part, ...]

    @classmethod
    def read(cls, text: str) -> "CardSet":
        """Read ranks, cards, `faces`, `red`, `black` or suits, with / between them."""
        return cls(tuple(_read_part(word.strip()) for word in text.split("/")))

    def __contains__(self, card: Card | None) -> bool:
        return card is not None and card._is_among(self)

    def _has(self, card: Card) -> bool:
        return any(part.has(card) for part in self._parts)

    def __str__(self) -> str:
        return "/".join(part.text for part in self._parts)

    def __repr__(self) -> str:
        return f"CardSet.read({str(self)!r})"

    @property
    def singular(self) -> str:
        """Any one of the cards, in words: a jack, a red card or the ten of spades."""
        return listed([part.singular for part in self._parts], "or")

    @property
    def plural(self) -> str:
        """All of the cards, in words: the jacks, the red cards and the ten of spades."""
        return listed([part.plural for part in self._parts])

    def split(self) -> list["CardSet"]:
        """One set for each item: `faces/10h` gives `faces` and `10h`."""
        return [CardSet((part,)) for part in self._parts]


def _read_part(word: str) -> _Part:
    if word.lower() in ("d", "r"):
        # In a hand these are the French queen and king, but here they could be initials.
        meanings = "diamonds, or Q" if word.lower() == "d" else "red, or K"
        raise InputError(f"{word!r} names no cards for certain. Write {meanings}.")
    name = parse_suit(word) or re.sub("(-cards?|s)$", "", normal(word))
    for group in _GROUPS:
        if name in (group.text, group.text.removesuffix("s")):
            return group
    try:
        card = parse_card(word)
    except RankTooHighError:
        raise
    except InputError:
        raise InputError(
            f"{word!r} names no cards. Write a rank (7, Q, JK), a card (10h), faces, red, black or "
            "a suit, with / between several."
        ) from None
    # In a deck of plain numbers, an 11 is no jack.
    numbered = any(map(str.isdigit, word))
    text, rank = card_label(card, numbered), rank_name(card.rank, numbered)
    if card.suit:
        words = f"the {rank} of {card.suit}"
        return _Part(text, words, words, (card.rank,), (card.suit,))
    article = "an" if re.match("[ae8]|1[18]$", rank) else "a"
    plural = "sixes" if rank == "six" else f"{rank}s"
    return _Part(text, f"{article} {rank}", f"the {plural}", (card.rank,))
