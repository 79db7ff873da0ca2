"""A game in progress. A card is its place in the sorted deck."""

from collections import deque
from collections.abc import Iterator

import attrs

# One card in a pot: card, seat, position, face up, depth. A plain tuple is far quicker to make.
Entry = tuple[int, int, int, bool, int]


@attrs.define(eq=False)
class Seat:
    number: int
    stream: Iterator[int]
    hand: deque[int]
    """Top card first."""
    won: list[int] = attrs.Factory(list)
    score: list[int] = attrs.Factory(list)
    wars_won: int = 0
    out: bool = False
    laid: int = 0
    """How many cards it has in the pot, during a war."""

    @property
    def holds(self) -> int:
        return len(self.hand) + len(self.won)


@attrs.define(eq=False)
class State:
    key: int
    """What all the game's random streams derive from."""
    seats: list[Seat] = attrs.Factory(list)
    pot: list[Entry] = attrs.Factory(list)
    """This round's cards, as laid. They stay listed until the next round, even once taken."""
    carried: list[Entry] = attrs.Factory(list)
    """Earlier pots that nobody won."""
    gone: list[int] = attrs.Factory(list)
    """Cards set aside at the deal, and cards that left the game."""
    winner: int | None = None
    """The seat that took this round's pot."""
    depth: int = 0
    rounds: int = 0
    wars: int = 0
    double_wars: int = 0
    triple_wars: int = 0
    battles_in_wars: int = 0
    cards_laid_in_wars: int = 0
    replays: int = 0
    attempt_start: int = 0
    """The rounds played before the last deal."""
    first_out: int = 0
    period: int = 0

    @property
    def battles(self) -> int:
        return self.rounds + self.battles_in_wars

    @property
    def cards_laid(self) -> int:
        return self.rounds + self.cards_laid_in_wars
