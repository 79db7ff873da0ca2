"""The reference engine's game in progress. A card is its place in the sorted deck."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from warlab.game.answers import ScorePile, UnderHand, Winnings
from warlab.game.measures import Totals


class PotCard(NamedTuple):
    """One card in a pot. `position` counts from 1 among the cards that its seat laid this round."""

    card: int
    seat: int
    position: int
    face_up: bool
    depth: int


@attrs.define(eq=False)
class Seat:
    """One player's cards and counts, from the last deal on."""

    number: int
    stream: Iterator[int]
    hand: deque[int]
    """Top card first."""
    won: list[int] = attrs.Factory(list)
    score: list[int] = attrs.Factory(list)
    discard: list[int] = attrs.Factory(list)
    """The cards that have left the game from this seat."""
    wars_won: int = 0
    out: bool = False
    laid: int = 0
    """How many cards it has in this round's pot."""

    @property
    def holds(self) -> int:
        """How many cards it can still play, which leaves out its score pile."""
        return len(self.hand) + len(self.won)

    @property
    def owns(self) -> int:
        """How many cards it has, its score pile included."""
        return self.holds + len(self.score)

    def pile_for(self, winnings: Winnings) -> deque[int] | list[int]:
        """Return the pile that cards join when the seat wins them."""
        if isinstance(winnings, UnderHand):
            return self.hand
        return self.score if isinstance(winnings, ScorePile) else self.won


@attrs.define(eq=False)
class State(Totals):
    """All that changes in a game, with the totals that it reports."""

    key: int
    """What all the game's random streams derive from."""
    seats: list[Seat] = attrs.Factory(list)
    pot: list[PotCard] = attrs.Factory(list)
    """This round's cards, as laid. They stay listed until the next round, even once taken."""
    carried: list[PotCard] = attrs.Factory(list)
    """Earlier pots that nobody won."""
    gone: list[int] = attrs.Factory(list)
    """Cards set aside at the deal."""
    winner: int | None = None
    """The seat that took this round's pot."""
    previous_winner: int | None = None
    depth: int = 0
    """How many ties this round has had so far."""
    attempt_start: int = 0
    """The rounds played before the last deal."""
    chance: int = 0
    """Each `Chance` that has come into the game."""
    unrepeatable: bool = False
    """Whether something has just happened that the same position need not lead to again."""
    counts: dict[str, int] = attrs.Factory(dict)
    """The rules' own measures."""

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def note_chance(self, chance: int) -> None:
        """Record a random draw, after which no earlier position can prove a cycle."""
        self.chance |= chance
        self.unrepeatable = True
