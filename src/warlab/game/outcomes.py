"""The ways in which a game can end, and the summary of one game.

Engines report an end as a number, and `outcome_name` gives the word that users see for it.
"""

from typing import Final, Literal

import attrs

Outcome = Literal["win", "draw", "cycle", "cutoff"]

# Engines write a game's end as one number: the winning seat, or one of these.
DRAW: Final = 0
CYCLE: Final = -1
CUTOFF: Final = -2

_NAMES: dict[int, Outcome] = {DRAW: "draw", CYCLE: "cycle", CUTOFF: "cutoff"}


def outcome_name(end: int) -> Outcome:
    return _NAMES.get(end, "win")


@attrs.frozen(kw_only=True)
class GameSummary:
    """How one game went. Seats are numbered from 1."""

    outcome: Outcome
    winner: int | None
    rounds: int
    wars: int
    battles: int
    cards_laid: int
    replays: int
    first_out: int | None
    """The round in which the first seat went out, if one did."""
    period: int | None
    """In a cycle, the fewest rounds after which a position returns."""
    holdings: tuple[int, ...]
    """How many cards each seat has at the end, score pile included."""
    hands: tuple[str, ...]
    """The cards that each seat holds at the end: its hand from the top, then its won pile."""
    seed: int
    game: int
    deal: tuple[str, ...] = ()
    """The cards that each seat was first dealt, from the top."""
    cycle_start: int | None = None
    """In a cycle, the round after which a position first stands that will return."""
    counts: dict[str, int] = attrs.field(factory=dict, hash=False)
    """What the rules counted with `game.count`."""
