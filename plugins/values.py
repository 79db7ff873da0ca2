"""Built-in rules about what cards count as, which way round they rank, and what a tie leads to."""

from collections.abc import Generator, Iterator
from typing import Literal

from warlab import JOKER, POT, Card, CardSet, Game, Move, hookimpl, option, rule, unconditional

from . import sources
from .words import Cards, any_of, is_among

TOPIC = "values and ties"

_POT_IN_WORDS = {
    "carry": "The cards stay on the table, for the winner of the next round",
    "return": "Everyone takes their own cards back, as if they had won them",
    "discard": "The cards are put out of the game",
}


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    repeatable=True,
    try_for="nobody",
    effort="some",
    words=["worth", "points", "negative", "double", "picture cards"],
    examples={"Face cards all count ten": {"to": 10, "cards": "faces"}},
)
class Value:
    """These cards count as this number.

    `times` and then `plus` change what the other rules give. It may be named more than once.
    """

    to: int | float | None = option(default=None, main=True, help="the number that they count as")
    cards: CardSet = option(help="which cards")
    times: int | float = option(default=1, help="what their value is multiplied by")
    plus: int | float = option(default=0, help="what is then added to it")

    def __attrs_post_init__(self) -> None:
        if self.to is None and not self._changes():
            raise ValueError("say what the cards count as: a number, or what to multiply by or add")

    def _changes(self) -> bool:
        return self.times != 1 or self.plus != 0

    def describe(self) -> str:
        value = "its number" if self.to is None else self.to
        times = f" times {self.times}" if self.times != 1 else ""
        plus = f" {'plus' if self.plus > 0 else 'minus'} {abs(self.plus)}" if self.plus else ""
        return f"{self.cards.singular.capitalize()} counts as {value}{times}{plus}."

    def parts(self) -> list[object]:
        @hookimpl(specname="warlab_value")
        def given(card: Card) -> float | None:
            return self.to if card in self.cards else None

        @hookimpl(specname="warlab_value", wrapper=True)
        def changed(card: Card) -> Generator[None, float, float]:
            value = yield
            return value * self.times + self.plus if card in self.cards else value

        return [*([] if self.to is None else [given]), *([changed] if self._changes() else [])]


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    effort="some",
    whole_table=True,
    words=["flip", "switch", "backwards", "upside down"],
    examples={"A winning seven turns the order round": {"rank": 7}},
)
class Reverse:
    """When a seat takes a pot with one of these as its last face-up card, the order turns round.

    It stays so until the next time. Jokers stay best, and rules that decide a battle outright, such
    as `upset`, are not turned.
    """

    rank: Cards = option(help="the cards that turn the order round")

    def describe(self) -> str:
        return (
            f"Each time that {any_of(*self.rank)} wins a round, the order of the cards turns "
            "round, and the best becomes the worst: if high cards were winning, low cards now win. "
            "Jokers keep their place."
        )

    # Conditions say when the order turns. It then stays turned.
    @unconditional
    @hookimpl(wrapper=True)
    def warlab_strength(self, card: Card, game: Game) -> Generator[None, float, float]:
        strength = yield
        return -strength if game.scratch.get("turned") and card.rank != JOKER else strength

    @hookimpl
    def warlab_after_round(self, game: Game) -> None:
        card = game.face_up(game.winner) if game.winner else None
        # Turning back leaves the scratch as it first was, so that a cycle is seen at once.
        if is_among(card, self.rank) and not game.scratch.pop("turned", False):
            game.scratch["turned"] = True


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    whole_table=True,
    words=["no wars", "same card", "equal", "draw"],
    examples={"Tied cards go to the next winner": {"pot": "carry"}},
)
class Ties:
    """A tie starts no war, though it counts as one.

    The pot goes to the next round's winner (`carry`), back to where the pots of those who laid it
    go (`return`), or out of the game (`discard`). With `return`, most games need a rule that ends
    them.
    """

    pot: Literal["carry", "return", "discard"] = option(
        setting=True,
        help="what becomes of the pot",
        labels={
            "carry": "the next winner takes it",
            "return": "everyone takes theirs back",
            "discard": "it leaves the game",
        },
    )

    def describe(self) -> str:
        return f"A tie starts no war. {_POT_IN_WORDS[self.pot]}."

    def parts(self) -> list[object]:
        if self.pot == "carry":
            return []
        return [_return_the_pot if self.pot == "return" else _discard_the_pot]

    # First, so that it holds whichever rule says who would fight.
    @hookimpl(tryfirst=True)
    def warlab_joins_war(self) -> bool:
        return False


@hookimpl(specname="warlab_after_round", tryfirst=True)
def _return_the_pot(game: Game) -> Iterator[Move]:
    for laid in () if game.winner else game.pot:
        yield Move(from_seat=POT, to_seat=laid.seat, cards=[laid.card], missing_ok=True)


@hookimpl(specname="warlab_after_round", tryfirst=True)
def _discard_the_pot(game: Game) -> Move | None:
    return None if game.winner else Move(from_seat=POT, to_seat=None, count="all")


RULES = (Value, Reverse, Ties)
