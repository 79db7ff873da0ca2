"""What the built-in rules share: an option type that names cards, and words for their sentences.

`counted` and `listed` are written here because a plugin may not import warlab's own helpers.
"""

from collections.abc import Iterable

from warlab import Card, CardSet, Rank

Cards = tuple[Rank | CardSet, ...]
"""The type of an option that names cards. Ranks are read first, so that 5s is the fives."""

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def counted(count: int, noun: str) -> str:
    """Write a count with its noun: "no cards", "one card" or "32 cards"."""
    number = _SMALL[count] if count < len(_SMALL) else f"{count:,}"
    return f"{number} {noun}{'' if count == 1 else 's'}"


def top_cards(count: int) -> str:
    return "the top card" if count == 1 else f"the top {counted(count, 'card')}"


def is_among(card: Card | None, named: Cards) -> bool:
    """Whether a card has one of these ranks, or is in one of these sets."""
    return card is not None and any(
        card in each if isinstance(each, CardSet) else card.rank == each for each in named
    )


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *rest, last = words
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def cards_of(*named: int | CardSet) -> CardSet:
    """Return the set of all the cards that have these ranks or are in these sets."""
    sets = [each if isinstance(each, CardSet) else Card(each) for each in named]
    return CardSet.read("/".join(map(str, sets)))


def any_of(*named: int | CardSet) -> str:
    """Name any one of these cards in words: "a jack", or "a two or a red card"."""
    return cards_of(*named).singular
