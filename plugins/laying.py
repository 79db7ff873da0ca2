"""Which cards a seat lays."""

import math
from collections.abc import Sequence
from typing import Literal

from warlab import Card, Game, InputError, highest, hookimpl, lowest, option, rule

from . import sources
from .words import counted, top_cards

TOPIC = "laying cards"

_SCORES = {
    "sum": "Add them up, and compare the totals",
    "difference": "Take the lowest from the highest, and compare what is left",
    "product": "Multiply them, and compare the answers",
    "fraction": "Put the lowest over the highest, and compare the fractions",
    "digits": "Make the largest number that has them as digits, and compare the numbers",
    "highest": "Only the highest of them counts",
}


@rule(
    topic=TOPIC,
    source=sources.PAGAT_VARIANTS,
    try_for="everyone",
    effort="some",
    words=["maths", "math", "add", "plus", "subtract", "minus", "multiply", "times tables", "flip"],
    examples={
        "Turn up two cards, and add them": {"cards": 2},
        "Turn up two cards, and multiply them": {"cards": 2, "score": "product"},
    },
)
class FaceUp:
    """Each seat turns up this many cards in every battle, and their values are scored together.

    A seat with too few turns up what it holds as a round starts, and is short in a war. Other
    rules see its highest card, with the score as its value.
    """

    cards: int = option(
        default=2, main=True, minimum=1, setting=True, help="how many", worth_trying=[2, 3]
    )
    score: Literal["sum", "difference", "product", "fraction", "digits", "highest"] = option(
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

    def describe(self) -> str:
        if self.cards == 1:
            return "Each seat turns up one card in every battle."
        cards = counted(self.cards, "card")
        return f"Each seat turns up {cards} in every battle. {_SCORES[self.score]}."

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
            case "digits":
                _require("from 0 to 9", [card for card in cards if card.value not in range(10)])
                return sum(int(digit) * 10**place for place, digit in enumerate(sorted(values)))
            case "highest":
                return max(values)


def _require(values: str, misfits: Sequence[Card]) -> None:
    if misfits:
        raise InputError(
            f"this score needs values {values}, and {misfits[0]} counts as {misfits[0].value:g}. "
            "Take such cards out with without=CARDS, or change them with ace-low or value."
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
