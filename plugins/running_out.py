"""What a seat does when it has too few cards for a war."""

from typing import Literal

from warlab import Draw, Lay, Lose, Redeal, Stand, hookimpl, option, rule

from . import sources

TOPIC = "running out of cards"


@rule(topic=TOPIC, source=sources.STUDY, try_for="everyone")
class ImmediateLoss:
    """A seat with too few cards for a war loses.

    If both are short, the one with fewer cards loses, and equal counts are a draw.
    """

    @hookimpl
    def warlab_out_of_cards(self) -> Lose:
        return Lose()


@rule(topic=TOPIC, source=sources.WIKIPEDIA)
class LastCardUp:
    """A short seat lays all it holds, and its last card stays face up for the rest of the war.

    With nothing left, its present face-up card stays. The other seat lays its full stake each
    time. A tie that neither seat can add a card to is a draw.
    """

    @hookimpl
    def warlab_out_of_cards(self, cards_left: int) -> Lay | Stand:
        return Lay(face_down=cards_left - 1) if cards_left else Stand()


@rule(topic=TOPIC, source=sources.WIKIPEDIA, try_for="nobody")
class Replay:
    """When a seat is short, the cards are dealt again and the game starts over.

    The measures add up over all attempts, and so does --max-rounds. Limits start again. After
    --hand, a fresh deal keeps the hand sizes.
    """

    deal: Literal["fresh", "same"] = option(default="fresh", help="a new deal, or the first again")

    def describe(self) -> str:
        deal = "the first deal again" if self.deal == "same" else "a fresh deal"
        return f"When a seat is short, the game starts over with {deal}."

    @hookimpl
    def warlab_out_of_cards(self) -> Redeal:
        return Redeal(same=self.deal == "same")


@rule(topic=TOPIC, source=sources.KBWAR, try_for="nobody")
class LayFewer:
    """A short seat lays all it holds, the last card face up. With nothing left it loses.

    If both have nothing left, the game is a draw.
    """

    @hookimpl
    def warlab_out_of_cards(self, cards_left: int) -> Lay | Lose:
        return Lay(face_down=cards_left - 1) if cards_left else Lose()


@rule(topic=TOPIC, source=sources.HOUSE_RULE, try_for="nobody")
class ShortWar:
    """Every seat lays only as many cards as the shortest holds. With nothing left a seat loses.

    If both have nothing left, the game is a draw.
    """

    @hookimpl
    def warlab_out_of_cards(self, cards_left: int) -> Lay | Lose:
        return Lay(face_down=cards_left - 1, others_match=True) if cards_left else Lose()


@rule(topic=TOPIC, source=sources.CODINGAME, try_for="nobody")
class DrawWhenShort:
    """The game is a draw as soon as a seat has too few cards for a war."""

    @hookimpl
    def warlab_out_of_cards(self) -> Draw:
        return Draw()


RULES = (ImmediateLoss, LastCardUp, Replay, LayFewer, ShortWar, DrawWhenShort)
