"""Built-in rules for a seat that runs out of cards, or has too few for a war."""

from typing import Literal

from warlab import (
    Borrow,
    Draw,
    Game,
    InputError,
    Lay,
    Lose,
    Redeal,
    Stand,
    Win,
    hookimpl,
    option,
    rule,
)

from . import ending, sources

TOPIC = "running out of cards"


@rule(
    topic=TOPIC,
    source=sources.STUDY,
    try_for="everyone",
    alternatives=[
        "last-card-up",
        "lay-fewer",
        "short-war",
        "borrow",
        "replay",
        "draw-when-short",
        "one-pass",
    ],
    words=["run out", "not enough cards"],
)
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


@rule(
    name="borrow",
    topic=TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    words=["run out", "not enough cards", "lend"],
)
class Borrowing:
    """A seat with too few cards for a war takes the missing ones from the top of the opponent in
    the war who has the most, lays them last, and does not give them back. If that would leave the
    lender with too few, the seat puts its cards in the pot, and is out. If all in the war have too
    few, the one with the most wins it, unless that is a tie too.

    Of equal lenders, the lowest seat lends. Short seats borrow in seat order, and cards are
    counted afresh for each. A lender shuffles its won pile as it does when laying.
    """

    @hookimpl
    def warlab_out_of_cards(self) -> Borrow:
        return Borrow()


@rule(
    topic=ending.TOPIC,
    source=sources.HOUSE_RULE,
    try_for="nobody",
    whole_table=True,
    words=["get rid of", "loser wins", "backwards"],
)
class FirstOutWins:
    """The first seat to have no cards left after a round wins the game. Several at once are a draw.

    A seat that loses a war by having too few cards gives them up, and so wins too. It is refused
    with `one-pass`, where every hand runs out whoever wins the battles.
    """

    # Last, so that it counts the cards that other rules move.
    @hookimpl(trylast=True)
    def warlab_after_round(self, game: Game) -> Win | Draw | None:
        # A seat with no card face up was already out, in a round in which a condition failed.
        empty = [s for s in game.seats if not game.holds_at_least(s, 1) and game.face_up(s)]
        if not empty:
            return None
        if any(game.size(seat, "score") for seat in game.seats):
            raise InputError(
                "won cards go to a score pile, so every hand runs out whoever wins the battles. "
                "Let won cards be played again."
            )
        if _was_broken_off(game):
            return None
        return Draw() if empty[1:] else Win(seat=empty[0])


def _was_broken_off(game: Game) -> bool:
    """Whether a shortage has ended this round with a draw or a new deal, and left its pot."""
    if game.winner:
        return False
    # A pot that nobody won is carried, unless a rule has discarded it.
    discarded = (card for seat in game.seats for card in game.discard_pile(seat))
    return game.pot[-1].card not in [*(laid.card for laid in game.carried), *discarded]


RULES = (
    ImmediateLoss,
    LastCardUp,
    Replay,
    LayFewer,
    ShortWar,
    DrawWhenShort,
    Borrowing,
    FirstOutWins,
)
