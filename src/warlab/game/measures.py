"""The measures of a game: the whole numbers, such as its rounds, that a run averages.

An engine returns a batch of games as rows of numbers. Each `Measure` says how to read its value
from those rows, and which games have one. Tallies, differences, columns, CSV and JSON all follow
from the list `MEASURES`.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Final

import attrs

from warlab.game.outcomes import CUTOFF, DRAW
from warlab.plumbing.words import normal


@attrs.define(eq=False, kw_only=True)
class Totals:
    """What every engine counts in a game. The kernels' memory for it follows from these fields."""

    end: int = 0
    """The winning seat, or one of the codes in `outcomes`."""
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
    """A mask of the games that ended, in a win or a draw."""
    return rows["end"] >= DRAW


def is_decided(end: Any) -> Any:
    """Whether somebody won: the game was not drawn, endless or cut off. `end` may be an array."""
    return end > DRAW


def _any_game(rows: Rows) -> Any:
    return rows["end"] >= CUTOFF


def _has_a_winner(rows: Rows) -> Any:
    return is_decided(rows["end"])


def _has_a_seat_out(rows: Rows) -> Any:
    return finished(rows) & (rows["first_out"] > 0)


def _rounds_sat_out(rows: Rows) -> Any:
    return (rows["rounds"] - rows["first_out"]) * (rows["first_out"] > 0)


def _first_seat_wins(rows: Rows) -> Any:
    return (rows["end"] == 1).astype("int64")


@attrs.frozen
class Measure:
    """One number for each game, with the words that reports use for it."""

    name: str
    label: str
    unit: str
    covers: Callable[[Rows], Any] = attrs.field(default=finished, eq=False)
    """Which games it has a value for."""
    derive: Callable[[Rows], Any] | None = attrs.field(default=None, eq=False)
    """Each game's value, if it is not the row of this name."""
    is_share: bool = False
    """Whether each value is 0 or 1, so that its mean is a share of the games."""
    needs_course: bool = False
    """Whether only a run that tracks the course of its games has it."""

    @property
    def is_count(self) -> bool:
        """Whether a rule counts it with `game.count`, and it is not built in."""
        return self.name.startswith(COUNTS)

    @property
    def scale(self) -> int:
        """The factor from a value to its `unit`: 100 for a share, which is shown in points."""
        return 100 if self.is_share else 1

    def values(self, rows: Rows) -> Any:
        """Each game's value. It means nothing for a game that the measure does not cover."""
        return rows[self.name] if self.name in rows or not self.derive else self.derive(rows)


LENGTH: Final = Measure("rounds", "rounds", "rounds")
CARDS_LAID: Final = Measure("cards_laid", "cards laid", "cards")
WINS: Final = Measure("wins", "seat 1 wins", "points", _any_game, _first_seat_wins, is_share=True)
DECIDED_WINS: Final = Measure(
    "decided_wins", "decided wins", "points", _has_a_winner, _first_seat_wins, is_share=True
)
COURSE_MEASURES: Final = (
    Measure("lead_changes", "lead changes", "changes", needs_course=True),
    Measure("lead_for_good", "lead for good", "rounds", _has_a_winner, needs_course=True),
    Measure("loser_peak", "loser peak", "cards", _has_a_winner, needs_course=True),
)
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
    *COURSE_MEASURES,
    WINS,
    DECIDED_WINS,
)


def built_in_measures(with_course: bool) -> list[Measure]:
    """The built-in measures of a run that does, or does not, track the course of its games."""
    return [measure for measure in MEASURES if with_course or not measure.needs_course]


def count_measure(name: str) -> Measure:
    """The measure that a rule counts under this name. Games that lack its row counted 0."""
    return Measure(COUNTS + name, name, name, derive=lambda rows: 0 * rows["end"])


def count_measures(names: Collection[str]) -> list[Measure]:
    """Return the measures that rules counted, in order of name, given a batch's row names."""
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
    """The name under which a run tallies the measure that a user typed.

    How a rule spells what it counts is not known before play, so such a name is normalised.
    """
    found = find_measure(word)
    return found.name if found else COUNTS + normal(word.removeprefix(COUNTS))


def spelt_alike(name: str, counted: Collection[Measure]) -> list[Measure]:
    """The measures that have this `tally_name`. Rules may count both `Aces` and `aces`."""
    if not name.startswith(COUNTS):
        return [measure for measure in MEASURES if measure.name == name]
    return [measure for measure in counted if tally_name(measure.name) == name]
