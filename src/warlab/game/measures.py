"""What is measured in a game. Tallies, pairs, columns, CSV, JSON and results follow from this."""

from collections.abc import Callable, Mapping
from typing import Any, Final

import attrs

from warlab.game.outcomes import DRAW

# The rows of the table in which an engine returns many games. 0 stands for "no such round".
ROWS: Final = (
    "end",
    "rounds",
    "wars",
    "battles",
    "cards_laid",
    "replays",
    "first_out",
    "period",
    "double_wars",
    "triple_wars",
)
END, ROUNDS, PERIOD = map(ROWS.index, ("end", "rounds", "period"))

Rows = Mapping[str, Any]
"""Many games: an array for each name in `ROWS`."""


def finished(rows: Rows) -> Any:
    return rows["end"] >= DRAW


@attrs.frozen
class Measure:
    name: str
    label: str
    unit: str
    covers: Callable[[Rows], Any] = finished
    """Which games it has a value for."""
    derive: Callable[[Rows], Any] | None = None
    """Each game's value, if it is not the row of this name."""

    def values(self, rows: Rows) -> Any:
        return self.derive(rows) if self.derive else rows[self.name]


LENGTH: Final = Measure("rounds", "mean rounds", "rounds")
MEASURES: Final = (
    LENGTH,
    Measure("wars", "wars", "wars"),
    Measure("battles", "battles", "battles"),
    Measure("cards_laid", "cards laid", "cards"),
    Measure("replays", "replays", "replays"),
    Measure("first_out", "first out", "rounds", lambda r: finished(r) & (r["first_out"] > 0)),
)
