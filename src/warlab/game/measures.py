"""What is measured in a game. Tallies, pairs, columns, CSV, JSON and results follow from this."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Final

import attrs

from warlab.game.outcomes import CUTOFF, DRAW
from warlab.plumbing.words import normal


@attrs.define(eq=False, kw_only=True)
class Totals:
    """What every engine counts in a game. The kernels' memory for it follows from these fields."""

    end: int = 0
    rounds: int = 0
    wars: int = 0
    battles: int = 0
    cards_laid: int = 0
    replays: int = 0
    first_out: int = 0
    """The round after which a seat was first out, or 0."""
    period: int = 0
    double_wars: int = 0
    triple_wars: int = 0


ROWS: Final = tuple(attrs.fields_dict(Totals))
"""The rows of the table in which an engine returns many games."""
END, ROUNDS, PERIOD = map(ROWS.index, ("end", "rounds", "period"))

Rows = Mapping[str, Any]
"""Many games: an array for each name in `ROWS`, and for each measure that a rule counted."""

COUNTS: Final = "counts:"
"""What starts the name of a rule's own measure, so that it is never taken for a built-in one."""


def finished(rows: Rows) -> Any:
    return rows["end"] >= DRAW


def is_decided(end: Any) -> Any:
    """Whether somebody won: the game was not drawn, endless or cut off. `end` may be an array."""
    return end > DRAW


def _any_game(rows: Rows) -> Any:
    return rows["end"] >= CUTOFF


def _has_a_seat_out(rows: Rows) -> Any:
    return finished(rows) & (rows["first_out"] > 0)


def _rounds_sat_out(rows: Rows) -> Any:
    return (rows["rounds"] - rows["first_out"]) * (rows["first_out"] > 0)


def _first_seat_wins(rows: Rows) -> Any:
    return (rows["end"] == 1).astype("int64")


@attrs.frozen
class Measure:
    name: str
    label: str
    unit: str
    covers: Callable[[Rows], Any] = attrs.field(default=finished, eq=False)
    """Which games it has a value for."""
    derive: Callable[[Rows], Any] | None = attrs.field(default=None, eq=False)
    """Each game's value, if it is not the row of this name."""
    is_share: bool = False
    """Whether each value is 0 or 1, so that its mean is a share of the games."""

    @property
    def is_count(self) -> bool:
        return self.name.startswith(COUNTS)

    @property
    def scale(self) -> int:
        """How many of its unit make 1."""
        return 100 if self.is_share else 1

    def values(self, rows: Rows) -> Any:
        return rows[self.name] if self.name in rows or not self.derive else self.derive(rows)


LENGTH: Final = Measure("rounds", "rounds", "rounds")
CARDS_LAID: Final = Measure("cards_laid", "cards laid", "cards")
WINS: Final = Measure("wins", "seat 1 wins", "points", _any_game, _first_seat_wins, is_share=True)
MEASURES: Final = (
    LENGTH,
    Measure("wars", "wars", "wars"),
    Measure("battles", "battles", "battles"),
    CARDS_LAID,
    Measure("replays", "replays", "replays"),
    Measure("first_out", "first out", "rounds", covers=_has_a_seat_out),
    Measure("double_wars", "double wars", "wars"),
    Measure("triple_wars", "triple wars", "wars"),
    Measure("sit_out", "sit out", "rounds", derive=_rounds_sat_out),
    WINS,
)


def count_measure(name: str) -> Measure:
    """The measure that a rule counts under this name. Games that lack its row counted 0."""
    return Measure(COUNTS + name, name, name, derive=lambda rows: 0 * rows["end"])


def count_measures(names: Collection[str]) -> list[Measure]:
    """The rules' own among these names of measures or rows, in alphabetical order."""
    return [count_measure(n.removeprefix(COUNTS)) for n in sorted(names) if n.startswith(COUNTS)]


def find_measure(word: str, counted: Collection[Measure] = ()) -> Measure | None:
    """The measure that a user means. A built-in one comes before a count of the same name."""
    spellings = [(normal(measure.name), measure) for measure in MEASURES]
    spellings += [(alias, LENGTH) for alias in ("mean", "mean-rounds", "length")]
    spellings += [("seat-1-wins", WINS)]
    for spelling, measure in spellings:
        if normal(word) == spelling:
            return measure
    name = word.removeprefix(COUNTS)
    near = [measure for measure in counted if normal(measure.label) == normal(name)]
    return min(near, key=lambda measure: measure.label != name, default=None)


def tally_name(word: str) -> str:
    """A measure's name before play, when it is not yet known how a rule spells what it counts."""
    found = find_measure(word)
    return found.name if found else COUNTS + normal(word.removeprefix(COUNTS))


def spelt_alike(name: str, counted: Collection[Measure]) -> list[Measure]:
    """The measures that have this `tally_name`."""
    if not name.startswith(COUNTS):
        return [measure for measure in MEASURES if measure.name == name]
    return [measure for measure in counted if tally_name(measure.name) == name]
