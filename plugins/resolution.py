"""Built-in rules about how a battle or a war is fought, and who wins it."""

from typing import Literal

from warlab import ACE, JOKER, WAR, Card, InputError, Suit, hookimpl, option, rule

from . import sources
from .words import Cards, any_of, cards_of, counted, is_among

TOPIC = "battles and wars"


@rule(
    topic=TOPIC,
    source=sources.PAGAT,
    words=["hidden", "stake", "I declare war"],
    examples={
        "One card down in a war": {"cards": 1},
        "With under ten cards, lay only one down": {"cards": 1, "if-holds-under": 10},
        "A second tie is settled by one card each": {"cards": 0, "if-war": 2},
    },
)
class FaceDown:
    """Each step of a war has this many face-down cards.

    With `pips` it is the tied card's number: 10 for a face card, and 11 for an ace or a joker,
    whatever value another rule gives the card.
    """

    cards: int | Literal["pips"] = option(
        default=3,
        minimum=0,
        setting=True,
        help="how many",
        worth_trying=[1, 2, 3, 4, 5, 7],
        labels={"pips": "as many as the tied card"},
    )

    def describe(self) -> str:
        if self.cards == "pips":
            return (
                "A seat lays as many cards face down in a war as the number on the tied card: 10 "
                "for a face card, and 11 for an ace."
            )
        return f"A seat lays {counted(self.cards, 'card')} face down in a war."

    @hookimpl
    def warlab_face_down(self, card: Card) -> int:
        if self.cards != "pips":
            return self.cards
        if card.rank in (ACE, JOKER):
            return 11
        return min(card.rank, 10) if card.rank < ACE else card.rank


@rule(topic=TOPIC, source=sources.HOUSE_RULE, try_for="one-seat", words=["lowest", "worst"])
class AceLow:
    """An ace is low, and counts as 1."""

    @hookimpl
    def warlab_value(self, card: Card) -> int | None:
        return 1 if card.rank == ACE else None


@rule(
    topic=TOPIC,
    source=sources.VERSIONS,
    try_for="nobody",
    words=["lowest", "smallest", "backwards", "opposite", "peace"],
    examples={"In a war, the low card wins": {"if-war": "yes"}},
)
class LowWins:
    """The lower card wins.

    That goes by value, and jokers still beat everything. With `ace-low`, in either order, the ace
    is the best card after the jokers.
    """

    @hookimpl
    def warlab_strength(self, card: Card) -> float:
        return JOKER if card.rank == JOKER else -card.value


@rule(topic=TOPIC, source=sources.HOUSE_RULE, try_for="everyone", words=["tiebreak", "no wars"])
class SuitsBreakTies:
    """A seat wins a tie between equal cards by having the better suit: spades are best, then
    hearts, diamonds and clubs.

    That goes by value. Two jokers, or two copies of one card, still tie. A card with no suit is
    refused.
    """

    @hookimpl
    def warlab_battle(self, card: Card, other: Card) -> Card | None:
        if card.suit is None and card.rank != JOKER:
            raise InputError("every card needs a suit. Write 9h for the nine of hearts.")
        if card.value != other.value or card.suit is None or other.suit is None:
            return None
        return card if list(Suit).index(card.suit) < list(Suit).index(other.suit) else None


@rule(
    topic=TOPIC,
    source=sources.VERSIONS,
    repeatable=True,
    try_for="one-seat",
    words=["kills", "defeats", "giant killer", "spy"],
    examples={"A two beats an ace": {"card": 2, "beats": "A"}},
)
class Upset:
    """Some cards beat certain others, and all else is unchanged.

    Two cards that would each beat the other play as usual. It may be named more than once. Where
    two disagree, the later one holds.
    """

    card: Cards = option(help="the cards that win", worth_trying=[2])
    beats: Cards = option(help="the cards that they beat", worth_trying=["K", "Q/K", "A"])

    def __attrs_post_init__(self) -> None:
        if set(self.card) & set(self.beats):
            raise ValueError("a rank cannot beat itself")

    def describe(self) -> str:
        return f"{any_of(*self.card).capitalize()} beats {any_of(*self.beats)}."

    def parts(self) -> list[object]:
        winners, losers = cards_of(*self.card), cards_of(*self.beats)

        def beats(card: Card, other: Card) -> bool:
            return card in winners and other in losers

        @hookimpl
        def warlab_battle(card: Card, other: Card) -> Card | None:
            return card if beats(card, other) and not beats(other, card) else None

        return [warlab_battle]


@rule(
    topic=TOPIC,
    source=sources.VERSIONS,
    try_for="everyone",
    words=["more wars"],
    examples={"A two starts a war, even with no tie": {"rank": 2}},
)
class AutomaticWar:
    """These cards tie with any card, in any battle."""

    rank: Cards = option(default=(2,), help="the cards that tie")

    def describe(self) -> str:
        return f"{any_of(*self.rank).capitalize()} ties with any card, and so starts a war."

    @hookimpl
    def warlab_battle(self, card: Card) -> object:
        return WAR if is_among(card, self.rank) else None


@rule(
    topic=TOPIC, source=sources.VERSIONS, try_for="one-seat", words=["lucky", "rescue", "comeback"]
)
class Underdog:
    """A war's loser takes the pot if one of these is among its face-down cards of the last step.

    It has then won that war. Of several such losers, the one with the best face-up card takes
    the pot, and then the lowest seat.
    """

    rank: Cards = option(default=(6,), help="the cards that save the loser")

    def describe(self) -> str:
        card = any_of(*self.rank)
        return f"A seat wins a lost war after all, by laying {card} face down in its last step."

    @hookimpl
    def warlab_claims_pot(self, card: Card, face_up: bool, last_step: bool) -> bool | None:
        return True if is_among(card, self.rank) and last_step and not face_up else None


@rule(
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="everyone",
    words=["honourable", "close", "one apart"],
)
class Honorable:
    """A card that loses a round by exactly one is put out of the game.

    That goes by the values in the deciding battle. It leaves before `underdog` applies, and never
    when either card is a joker.
    """

    @hookimpl
    def warlab_leaves_game(self, card: Card, beaten_by: Card) -> bool | None:
        if JOKER in (card.rank, beaten_by.rank) or abs(card.value - beaten_by.value) != 1:
            return None
        return True


RULES = (FaceDown, AceLow, LowWins, SuitsBreakTies, Upset, AutomaticWar, Underdog, Honorable)
