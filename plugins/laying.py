"""Which cards a seat lays."""

import math
from collections.abc import Sequence
from typing import Literal

from warlab import Card, Game, hookimpl, option, rule

from . import sources

TOPIC = "laying cards"


@rule(topic=TOPIC, source=sources.PAGAT_VARIANTS, try_for="everyone")
class FaceUp:
    """Each seat turns up this many cards in every battle, and their values are scored together.

    `difference` is the highest less the lowest. A seat with too few turns up what it holds as a
    round starts, and is short in a war. Other rules see its highest card, with the score as its
    value.
    """

    cards: int = option(default=2, main=True, minimum=1, help="how many", worth_trying=[2, 3])
    score: Literal["sum", "difference", "product"] = option(default="sum", help="how they count")

    def describe(self) -> str:
        if self.cards == 1:
            return "Each seat turns up one card in every battle."
        return (
            f"Each seat turns up {self.cards} cards in every battle, and their {self.score} counts."
        )

    @hookimpl
    def warlab_face_up(self) -> int:
        return self.cards

    @hookimpl
    def warlab_score(self, cards: Sequence[Card]) -> float:
        values = [card.value for card in cards]
        if self.score == "difference":
            return max(values) - min(values)
        return math.prod(values) if self.score == "product" else sum(values)


_PICKS = {
    "highest": "the highest",
    "lowest": "the lowest",
    "random": "one at random",
    "thrifty": "the lowest face down, or the highest face up",
}


@rule(topic=TOPIC, source=f"Strategy War ({sources.WIKIPEDIA})")
class Strategy:
    """Before each card that it lays, a seat looks at its top cards and picks one.

    `thrifty` lays its lowest face down and its highest face up. Of equal values it takes the one
    nearest the top, and the rest keep their order. If the hand has too few, the won pile is first
    shuffled and put under it.
    """

    pick: Literal["highest", "lowest", "random", "thrifty"] = option(
        main=True, help="which card", worth_trying=["thrifty"]
    )
    cards: int = option(default=3, minimum=1, help="how many it looks at")

    def describe(self) -> str:
        return f"A seat looks at its top {self.cards} cards, and lays {_PICKS[self.pick]}."

    def parts(self) -> list[object]:
        # Only a rule that needs chance names `game`, and takes a random stream.
        @hookimpl(specname="warlab_choose")
        def at_random(cards: Sequence[Card], game: Game) -> Card:
            return game.rng.choice(cards)

        @hookimpl(specname="warlab_choose")
        def by_value(cards: Sequence[Card], face_up: bool) -> Card:
            highest = self.pick == "highest" or (self.pick == "thrifty" and face_up)
            return (max if highest else min)(cards, key=lambda card: card.value)

        return [at_random if self.pick == "random" else by_value]

    @hookimpl
    def warlab_open_cards(self) -> int:
        return self.cards


RULES = (FaceUp, Strategy)
