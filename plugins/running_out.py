"""What a seat does when it has too few cards for a war."""

from typing import Literal

from warlab import Draw, Lay, Lose, Redeal, Stand, hookimpl, option, rule

from . import sources

TOPIC = "running out of cards"


@rule(topic=TOPIC, source=sources.STUDY, try_for="everyone", words=["run out", "not enough cards"])
class ImmediateLoss:
    """A seat with too few cards for a war loses the game.

    If both are short, the one with fewer cards loses, and equal counts are a draw.
    """

    @hookimpl
    def warlab_out_of_cards(self) -> Lose:
        return Lose()


@rule(topic=TOPIC, source=sources.WIKIPEDIA, words=["run out", "not enough cards"])
class LastCardUp:
    """A seat with too few cards for a war lays them all, and the last one stays face up for the
    rest of the war.

    With nothing left, its present face-up card stays. The other seat lays its full stake each
    time. A tie that neither seat can add a card to is a draw.
    """

    @hookimpl
    def warlab_out_of_cards(self, cards_left: int) -> Lay | Stand:
        return Lay(face_down=cards_left - 1) if cards_left else Stand()


@rule(
    topic=TOPIC,
    source=sources.WIKIPEDIA,
    try_for="nobody",
    words=["run out", "not enough cards", "restart", "redeal"],
)
class Replay:
    """When a seat is short, the cards are dealt again and the game starts over.

    The measures add up over all attempts, and so does --max-rounds. Limits start again. After
    --hand, a fresh deal keeps the hand sizes.
    """

    deal: Literal["fresh", "same"] = option(
        default="fresh",
        setting=True,
        help="a new deal, or the first again",
        labels={"fresh": "a new deal", "same": "the same deal"},
    )

    def describe(self) -> str:
        deal = "the first hands again" if self.deal == "same" else "a fresh deal"
        return f"A seat with too few cards for a war makes the game start over, with {deal}."

    @hookimpl
    def warlab_out_of_cards(self) -> Redeal:
        return Redeal(same=self.deal == "same")


@rule(topic=TOPIC, source=sources.KBWAR, try_for="nobody", words=["run out", "not enough cards"])
class LayFewer:
    """A seat with too few cards for a war lays them all, the last one face up. A seat with no card
    left to lay loses the game.

    If both have nothing left, the game is a draw.
    """

    @hookimpl
    def warlab_out_of_cards(self, cards_left: int) -> Lay | Lose:
        return Lay(face_down=cards_left - 1) if cards_left else Lose()


@rule(
    topic=TOPIC, source=sources.HOUSE_RULE, try_for="nobody", words=["run out", "not enough cards"]
)
class ShortWar:
    """A seat with too few cards for a war lays them all, the last one face up, and nobody lays
    more. A seat with no card left to lay loses the game.

    If both have nothing left, the game is a draw.
    """

    @hookimpl
    def warlab_out_of_cards(self, cards_left: int) -> Lay | Lose:
        return Lay(face_down=cards_left - 1, others_match=True) if cards_left else Lose()


@rule(
    topic=TOPIC,
    source=sources.CODINGAME,
    try_for="nobody",
    words=["run out", "not enough cards", "nobody wins"],
)
class DrawWhenShort:
    """A seat with too few cards for a war ends the game as a draw."""

    @hookimpl
    def warlab_out_of_cards(self) -> Draw:
        return Draw()


RULES = (ImmediateLoss, LastCardUp, Replay, LayFewer, ShortWar, DrawWhenShort)
