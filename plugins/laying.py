"""Built-in rules about the cards that a seat lays: several with a score, or one that it chooses."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from warlab import JOKER, Card, Game, InputError, highest, hookimpl, lowest, option, rule

from . import sources
from .words import counted, top_cards

TOPIC = "laying cards"

_Score = Literal["sum", "difference", "product", "fraction", "digits", "digits-as-laid", "highest"]

_HOW_TO_SCORE = {
    "sum": "Add them up, and compare the totals",
    "difference": "Take the lowest from the highest, and compare what is left",
    "product": "Multiply them, and compare the answers",
    "fraction": "Put the lowest over the highest, and compare the fractions",
    "digits": "Make the largest number that has them as digits, and compare the numbers",
    "digits-as-laid": "Read them as digits, in the order turned up, and compare the numbers",
    "highest": "Only the highest of them counts",
}
_LONE_CARD = {
    "difference": "counts as 0",
    "fraction": "goes over itself, and counts as 1, which is more than every proper fraction",
    "digits": "is a number of one digit",
    "digits-as-laid": "is a number of one digit",
}
# Distances are rounded to so many decimals, so that 1/3 and 2/3 are equally far from a half.
_DECIMALS = 9
# So that a rounded distance is still shown as the simple fraction that it is.
_LARGEST_DENOMINATOR = 10_000


@rule(
    topic=TOPIC,
    source=sources.PAGAT_VARIANTS,
    try_for="everyone",
    effort="some",
    words=[
        "maths",
        "math",
        "add",
        "plus",
        "subtract",
        "minus",
        "multiply",
        "times tables",
        "flip",
        "closest",
    ],
    examples={
        "Turn up two cards, and add them": {"cards": 2},
        "Turn up two cards, and multiply them": {"cards": 2, "score": "product"},
        "Turn up two cards, and the nearest to 10 wins": {"cards": 2, "target": 10},
    },
)
class FaceUp:
    """Each seat turns up this many cards in every battle, and their values are scored together.

    The highest score wins, or with `target` the score nearest to that number. A seat with too few
    cards turns up what it holds as a round starts, and is short in a war. Other rules see its
    highest card, with the score as its value.
    """

    cards: int = option(
        default=2, main=True, minimum=1, setting=True, help="how many", worth_trying=[2, 3]
    )
    score: _Score = option(
        default="sum",
        setting=True,
        help="how they count",
        labels={
            "sum": "added up",
            "difference": "highest minus lowest",
            "product": "multiplied",
            "fraction": "as a fraction",
            "digits": "as digits, largest first",
            "digits-as-laid": "as digits, in the order turned up",
            "highest": "only the highest",
        },
    )
    target: int | float | None = option(
        default=None, setting=True, help="the number to come nearest to"
    )

    def describe(self) -> str:
        sentences = [f"Each seat turns up {counted(self.cards, 'card')} in every battle"]
        if self.cards > 1:
            sentences.append(_HOW_TO_SCORE[self.score])
        if self.target is not None:
            sentences.append(f"The nearest to {_number(self.target)} wins, above it or below")
        if self.cards > 1:
            sentences.append(f"A lone last card {_LONE_CARD.get(self.score, 'counts by itself')}")
        return ". ".join(sentences) + "."

    def parts(self) -> list[object]:
        if (target := self.target) is None:
            return []

        @hookimpl(specname="warlab_strength")
        def nearness(card: Card) -> float:
            return -round(abs(card.value - target), _DECIMALS)

        return [nearness]

    @hookimpl
    def warlab_face_up(self) -> int:
        return self.cards

    @hookimpl
    def warlab_score(self, cards: Sequence[Card]) -> float:
        values = [card.value for card in cards]
        match self.score:
            case "sum":
                return sum(values)
            case "difference":
                return max(values) - min(values)
            case "product":
                return math.prod(values)
            case "fraction":
                _require("of 1 or more", [card for card in cards if card.value < 1])
                return min(values) / max(values)
            case "digits" | "digits-as-laid":
                _require("from 0 to 9", [card for card in cards if card.value not in range(10)])
                units_first = sorted(values) if self.score == "digits" else reversed(values)
                return sum(int(digit) * 10**place for place, digit in enumerate(units_first))
            case "highest":
                return max(values)

    def describe_score(self, cards: Sequence[Card]) -> str:
        """The score with its working, as a child would write it: 14 + 9 = 23, or 2/6 = 1/3."""
        values, score = [card.value for card in cards], self.warlab_score(cards)
        working, result = self._working(values), _number(score)
        if JOKER in values and score not in (0, 1):
            # The number that stands for a joker would mean nothing to a player.
            return working or "joker"
        if self.score == "fraction":
            result = str(Fraction(score).limit_denominator())
        text = result if working in ("", result) else f"{working} = {result}"
        if self.target is None:
            return text
        distance = round(abs(score - self.target), _DECIMALS)
        away = (
            Fraction(distance).limit_denominator(_LARGEST_DENOMINATOR)
            if self.score == "fraction"
            else None
        )
        return f"{text} ({away or _number(distance)} away)" if distance else f"{text} (exactly)"

    def _working(self, values: Sequence[float]) -> str:
        """The sum to be done, or nothing where the score can be read off the cards."""
        low, high = min(values), max(values)
        match self.score:
            case "sum":
                return _joined(" + ", values)
            case "difference":
                return _joined(" - ", [high, low])
            case "product":
                return _joined(" \N{MULTIPLICATION SIGN} ", values)
            case "fraction":
                return _joined("/", [low, high])
        return ""


def _number(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{float(value):.10g}"


def _joined(operator: str, values: Sequence[float]) -> str:
    first, *rest = ("joker" if value == JOKER else _number(value) for value in values)
    return operator.join([first, *(f"({each})" if each[0] == "-" else each for each in rest)])


def _require(values: str, misfits: Sequence[Card]) -> None:
    """Refuse a deck that has any `misfits`. `values` says, in words, which values are allowed."""
    if misfits:
        raise InputError(
            f"this score needs values {values}, and {misfits[0]} counts as {misfits[0].value:g}. "
            'Take such cards out with the rule "without", or change them with "ace-low" or "value".'
        )


# The values of this many cards are looked up in one step, which beats comparing them in pairs.
_FEW = 3
_PICKS = {
    "highest": "the highest",
    "lowest": "the lowest",
    "random": "any one of them",
    "thrifty": "the highest if it goes face up, or the lowest if it goes face down",
}


@rule(
    topic=TOPIC,
    source=f"Strategy War ({sources.WIKIPEDIA})",
    effort="some",
    words=["choose", "choice", "skill", "peek", "hold cards"],
)
class Strategy:
    """Before each card that it lays, a seat looks at its top cards and picks one.

    `thrifty` lays its lowest face down and its highest face up. Of equal values it takes the one
    nearest the top, and the rest keep their order. If the hand has too few, the won pile is first
    shuffled and put under it.
    """

    pick: Literal["highest", "lowest", "random", "thrifty"] = option(
        main=True,
        setting=True,
        help="which card",
        worth_trying=["thrifty"],
        labels={
            "highest": "the highest",
            "lowest": "the lowest",
            "random": "any one",
            "thrifty": "high face up, low face down",
        },
    )
    cards: int = option(default=3, minimum=1, setting=True, help="how many it looks at")

    def describe(self) -> str:
        cards = top_cards(self.cards)
        return f"A seat looks at {cards} of the hand each time, and lays {_PICKS[self.pick]}."

    def parts(self) -> list[object]:
        # Only a rule that needs chance names `game`, and takes a random stream.
        @hookimpl(specname="warlab_choose")
        def at_random(cards: Sequence[Card], game: Game) -> Card:
            return game.rng.choice(cards)

        @hookimpl(specname="warlab_choose")
        def by_value(cards: Sequence[Card], face_up: bool) -> Card:
            wants_high = self.pick == "highest" or (self.pick == "thrifty" and face_up)
            if len(cards) > _FEW:
                return highest(cards) if wants_high else lowest(cards)
            return (max if wants_high else min)(cards, key=lambda card: card.value)

        return [at_random if self.pick == "random" else by_value]

    @hookimpl
    def warlab_open_cards(self) -> int:
        return self.cards


RULES = (FaceUp, Strategy)
