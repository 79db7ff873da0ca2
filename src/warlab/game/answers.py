"""What a hook can answer. Each record describes an action, and any rule may use any of them."""

import enum
from collections.abc import Mapping, Sequence
from typing import Final, Literal

import attrs

from warlab.game.cards import Card


class Marker(enum.Enum):
    """The answers, and the part of one, that are only a name. Use them as `WAR` and so on."""

    WAR = "WAR"
    SHUFFLED = "SHUFFLED"
    POT = "POT"

    def __repr__(self) -> str:
        return self.name


WAR: Final = Marker.WAR
"""An answer to `warlab_battle` or `warlab_takes_battle`: the cards tie."""

SHUFFLED: Final = Marker.SHUFFLED
"""An answer to `warlab_pickup_key`: the pot is picked up in random order."""

POT: Final = Marker.POT
"""Where a `Move` can take cards from: the pots that nobody has won."""


@attrs.frozen(kw_only=True)
class Deal:
    """Cards that a seat is sure to get, by seat number, and the size of each seat's hand.

    Hands are filled at random from the other cards and shuffled. What is left is set aside.
    Without `sizes`, the hands have their usual size.
    """

    promised: Mapping[int, Sequence[Card]] = attrs.Factory(dict)
    sizes: Sequence[int] | None = None


@attrs.frozen
class Lose:
    """The short seat is out, and its cards join the pot."""


@attrs.frozen
class Draw:
    """The game ends as a draw."""


@attrs.frozen(kw_only=True)
class Redeal:
    """The attempt is abandoned. The cards are dealt afresh, or with `same` as they first were."""

    same: bool = False


@attrs.frozen(kw_only=True)
class Lay:
    """The short seat lays `face_down` cards, and turns up as many of the usual ones as it can.

    With `others_match`, no seat lays more than that.
    """

    face_down: int
    others_match: bool = False


@attrs.frozen
class Stand:
    """The short seat lays nothing, and fights on with its present face-up card."""


@attrs.frozen
class Borrow:
    """The short seat takes the cards that it lacks from the fighter that holds most, for good.

    If that fighter would then be short itself, the seat loses, as with `Lose()`.
    """


@attrs.frozen
class UnderHand:
    """The pot goes under the winner's hand, in the order that `warlab_pickup_key` gives."""


@attrs.frozen
class WonPile:
    """The pot goes to a pile that is shuffled and played when the winner's hand is empty."""


@attrs.frozen
class ScorePile:
    """The pot is never played again. When a seat has no card to lay, the largest pile wins."""


@attrs.frozen(kw_only=True)
class Limit:
    """An early end.

    Most cards wins after so many `rounds`, or with so many `seats_out`. The first seat to so many
    `wars_won` wins. `total_rounds` is like `rounds`, but it counts on through a new deal.
    """

    rounds: int | None = None
    wars_won: int | None = None
    seats_out: int | None = None
    total_rounds: int | None = None


@attrs.frozen(kw_only=True)
class Move:
    """Cards go from a seat, the `POT` or outside the game (None), to a seat or out of the game.

    They are the first `count` there, or else these very `cards`. They join the seat's winnings,
    unless `where` puts them on top of its hand or under it. `warlab_after_round` has the details.
    """

    from_seat: int | Literal[Marker.POT] | None
    to_seat: int | None
    count: int | Literal["all"] = 1
    cards: Sequence[Card] | None = None
    where: Literal["top", "under"] | None = None
    missing_ok: bool = False


@attrs.frozen(kw_only=True)
class Win:
    """The game ends, and this seat has won."""

    seat: int


Shortage = Lose | Draw | Redeal | Lay | Stand | Borrow
Winnings = UnderHand | WonPile | ScorePile
SortKey = float | str | tuple["SortKey", ...]

# Which of two cards wins a battle, as the engines are told.
FIRST: Final = 0
SECOND: Final = 1
TIE: Final = 2
