"""What a hook can answer. Each record describes an action, and any rule may use any of them."""

import enum
from collections.abc import Mapping, Sequence
from typing import Final

import attrs

from warlab.game.cards import Card


class Marker(enum.Enum):
    WAR = "WAR"
    SHUFFLED = "SHUFFLED"

    def __repr__(self) -> str:
        return self.name


WAR: Final = Marker.WAR
"""An answer to `warlab_battle`: the two cards tie."""

SHUFFLED: Final = Marker.SHUFFLED
"""An answer to `warlab_pickup_key`: the pot is picked up in random order."""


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
    """The short seat lays `face_down` cards and then one face up.

    With `others_match`, no seat lays more than that.
    """

    face_down: int
    others_match: bool = False


@attrs.frozen
class Stand:
    """The short seat lays nothing, and fights on with its present face-up card."""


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
    """An early end: most cards after so many `rounds`, or the first to so many `wars_won`."""

    rounds: int | None = None
    wars_won: int | None = None


@attrs.frozen(kw_only=True)
class Move:
    """The top `count` cards of one seat, or all it holds, go to another seat's winnings."""

    from_seat: int
    to_seat: int
    count: int = 1


@attrs.frozen(kw_only=True)
class Win:
    """The game ends, and this seat has won."""

    seat: int


Shortage = Lose | Draw | Redeal | Lay | Stand
Winnings = UnderHand | WonPile | ScorePile
SortKey = float | str | tuple["SortKey", ...]
