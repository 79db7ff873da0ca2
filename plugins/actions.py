"""Built-in rules that do one thing, and are meant to be given conditions that say when."""

from collections.abc import Iterator
from typing import Literal

from warlab import WAR, Card, Game, Move, Win, highest, hookimpl, lowest, option, rule

from . import sources
from .words import top_cards

TOPIC = "building blocks for your own rules"

Which = Literal["best-down", "worst-down", "face-up", "all"]

_IN_WORDS = {
    "best-down": "the highest card that {} laid face down",
    "worst-down": "the lowest card that {} laid face down",
    "face-up": "the last card that {} turned up",
    "all": "all the cards that {} laid",
}
_LABELS = {
    "best-down": "the best face-down card",
    "worst-down": "the worst face-down card",
    "face-up": "the face-up card",
    "all": "all the cards laid",
}
_LONGEST_NAME = 60


def _others(game: Game, seat: int) -> list[int]:
    return [other for other in game.seats if other != seat]


def from_each_other_seat(game: Game, taker: int, count: int) -> list[Move]:
    """Return the moves by which a seat takes this many top cards from each other seat."""
    return [Move(from_seat=seat, to_seat=taker, count=count) for seat in _others(game, taker)]


def _winnings_of(seat: int, game: Game) -> tuple[Card, ...]:
    return game.score_pile(seat) if game.size(seat, "score") else game.won_pile(seat)


def _laid_by(seat: int, which: Which, game: Game) -> list[Card]:
    """Return those of a seat's cards in this round's pot that `which` names."""
    if which == "face-up":
        return [card] if (card := game.face_up(seat)) else []
    if which == "all":
        return [laid.card for laid in game.pot if laid.seat == seat]
    # Only a war has face-down cards, and most rounds need not look at the pot.
    pot = game.pot if game.depth else ()
    stake = [laid.card for laid in pot if laid.seat == seat and not laid.face_up]
    pick = highest if which == "best-down" else lowest
    return [pick(stake)] if stake else []


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    words=["trump", "wild card", "unbeatable", "always wins"],
    examples={
        "The queen of spades beats everything": {"if-card": "Qs"},
        "Hearts are trumps": {"if-card": "hearts"},
    },
)
class WinsBattle:
    """A seat wins the battle.

    With more seats, it is asked about each pair of cards.
    """

    @hookimpl
    def warlab_battle(self, card: Card) -> Card:
        return card


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    words=["more wars", "matching", "same colour"],
    examples={"Cards of one suit go to war": {"if-same": "suit"}},
)
class ForcesWar:
    """A seat starts a war, as if the cards had tied.

    With more seats, it is asked about each pair of cards.
    """

    @hookimpl
    def warlab_battle(self) -> object:
        return WAR


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    words=["bonus", "reward", "prize", "capture"],
    examples={"Win with a jack, and take an extra card": {"if-card": "J"}},
)
class Take:
    """The seat that takes the pot also takes this many top cards from each other seat.

    With `won-pile` it takes their won piles instead, or under `one-pass` their score piles.
    """

    cards: int | Literal["won-pile"] = option(
        default=1, minimum=1, setting=True, help="how many", labels={"won-pile": "the won pile"}
    )

    def describe(self) -> str:
        cards = "the won pile" if self.cards == "won-pile" else top_cards(self.cards)
        return f"A seat takes {cards} of each other seat, after winning a round."

    @hookimpl
    def warlab_after_round(self, game: Game) -> list[Move] | None:
        if not (winner := game.winner):
            return None
        if self.cards != "won-pile":
            return from_each_other_seat(game, winner, self.cards)
        piles = {seat: _winnings_of(seat, game) for seat in _others(game, winner)}
        return [Move(from_seat=s, to_seat=winner, cards=pile) for s, pile in piles.items() if pile]


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    words=["tax", "penalty", "share", "mercy"],
    examples={
        "Whoever is ahead pays a card for winning a war": {"if-war": "yes", "if-ahead": "yes"}
    },
)
class Give:
    """The seat that takes the pot gives this many top cards to each other seat that holds any.

    It gives in seat order, for as long as it has cards.
    """

    cards: int = option(default=1, minimum=1, setting=True, help="how many")

    def describe(self) -> str:
        return (
            f"A seat gives {top_cards(self.cards)} of the hand to each other seat that still has "
            "cards, after winning a round."
        )

    @hookimpl
    def warlab_after_round(self, game: Game) -> Iterator[Move]:
        if winner := game.winner:
            for seat in _others(game, winner):
                if game.holds_at_least(seat, 1):
                    yield Move(from_seat=winner, to_seat=seat, count=self.cards)


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    words=["ransom", "rescue", "return", "mercy"],
)
class GiveBack:
    """The seat that takes the pot gives each loser back a card that the loser laid, or them all."""

    which: Which = option(setting=True, help="which of the loser's cards", labels=_LABELS)

    def describe(self) -> str:
        cards = _IN_WORDS[self.which].format("the loser")
        return f"A seat gives each loser back {cards}, after winning a round."

    @hookimpl
    def warlab_after_round(self, game: Game) -> Iterator[Move]:
        if winner := game.winner:
            for seat in _others(game, winner):
                if cards := _laid_by(seat, self.which, game):
                    yield Move(from_seat=winner, to_seat=seat, cards=cards, missing_ok=True)


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    words=["burn", "throw away", "casualty", "shorter"],
    examples={"A war costs each side its best face-down card": {"which": "best-down"}},
)
class Discard:
    """Once the pot is taken, a card that each seat laid leaves the game, or they all do.

    That includes the winner's own.
    """

    which: Which = option(setting=True, help="which of each seat's cards", labels=_LABELS)

    def describe(self) -> str:
        cards = _IN_WORDS[self.which].format("each seat")
        return f"A seat puts {cards} out of the game, after winning a round."

    @hookimpl
    def warlab_after_round(self, game: Game) -> Iterator[Move]:
        if winner := game.winner:
            for seat in game.seats:
                if cards := _laid_by(seat, self.which, game):
                    yield Move(from_seat=winner, to_seat=None, cards=cards, missing_ok=True)


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    words=["trade", "switch", "exchange piles"],
    examples={"Win with a three, and swap hands": {"if-card": 3}},
)
class SwapHands:
    """A seat swaps hands with the next seat that has cards, after winning a round.

    Each hand keeps its order, and won piles stay. After the last seat comes seat 1.
    """

    @hookimpl
    def warlab_after_round(self, game: Game) -> list[Move] | None:
        if not (winner := game.winner):
            return None
        for seat in [*game.seats[winner:], *game.seats[: winner - 1]]:
            if game.holds_at_least(seat, 1):
                return [
                    Move(from_seat=one, to_seat=other, count=game.size(one, "hand"), where="under")
                    for one, other in ((winner, seat), (seat, winner))
                ]
        return None


@rule(
    topic=TOPIC, source=sources.HOUSE_RULE, try_for="nobody", words=["sudden death", "instant win"]
)
class WinsGame:
    """A seat wins the whole game by winning a round."""

    @hookimpl
    def warlab_after_round(self, game: Game) -> Win | None:
        return Win(seat=game.winner) if game.winner else None


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    repeatable="with-other-options",
    try_for="nobody",
    words=["count", "how often", "keep track"],
)
class Tally:
    """The measure of this name rises by one in each round that somebody wins.

    It moves no card, and may be named again with another name.
    """

    name: str = option(help="what the measure is called", forbidden="@")

    def __attrs_post_init__(self) -> None:
        if not 0 < len(self.name) <= _LONGEST_NAME:
            raise ValueError(f"a name has 1 to {_LONGEST_NAME} characters")

    def describe(self) -> str:
        return f'A seat adds one to the count of "{self.name}", after winning a round.'

    @hookimpl
    def warlab_after_round(self, game: Game) -> None:
        if game.winner:
            game.count(self.name)


RULES = (WinsBattle, ForcesWar, Take, Give, GiveBack, Discard, SwapHands, WinsGame, Tally)
