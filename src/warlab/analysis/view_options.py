"""The *view*: the options that say how a run is shown, as opposed to what is played.

Each is declared once, as a field of `View`. Its flag, its Python keyword and its key in an
experiment file are all made from that field. A saved run can be shown with another view, but only
as far as it tallied what that view needs, so `comparison.make_request` reads the view before play.
"""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import attrs

from warlab.analysis import name_options
from warlab.errors import InputError
from warlab.game.measures import CARDS_LAID, LENGTH, MEASURES, Measure, find_measure
from warlab.plumbing.durations import SECONDS, seconds_in
from warlab.plumbing.options import each_of, parameter, switch
from warlab.plumbing.words import normal, whole_number
from warlab.runs.splits import split_name, split_order

LEADING = "measure"
"""The column name that stands for the mean of the leading measure, whichever that is."""

_MEASURE_NAMES = ", ".join(normal(measure.name) for measure in MEASURES)


@attrs.frozen
class Deadline:
    """One limit of `--within`: a time, or a number of rounds."""

    label: str
    seconds: Fraction | None = None
    rounds: int = 0

    def __str__(self) -> str:
        """The limit as it would be typed."""
        return str(self.rounds or self.label)

    @classmethod
    def parse(cls, value: object) -> "Deadline":
        """Read a time such as `20m`, or a number of rounds such as `500`."""
        text = str(value).strip().lower()
        if seconds := seconds_in(text):
            return cls(text, seconds)
        try:
            rounds = whole_number(re.sub("rounds?$", "", text))
        except InputError:
            rounds = 0
        if rounds < 1:
            raise InputError(f"--within takes rounds (500) or a time (90s, 20m, 1h), not {text!r}.")
        return cls(f"{rounds:,} rounds", rounds=rounds)


def _deadlines(limits: object) -> tuple[Deadline, ...]:
    return tuple(map(Deadline.parse, each_of(limits)))


def _words(value: object) -> tuple[str, ...]:
    """Split one value or several, each of which may be a comma-separated list, into words."""
    words = (word.strip() for item in each_of(value) for word in str(item).split(","))
    return tuple(filter(None, words))


def _splits(value: object) -> tuple[str, ...]:
    """Read the values of `--by`, in a fixed order and without repeats."""
    return tuple(sorted(set(map(split_name, _words(value))), key=split_order))


def _sort_column(value: str | bool | None) -> str | None:
    """Read `--sort`. Given alone, it sorts by the leading measure."""
    return LEADING if value is True else value or None


def _pace(flag: str, value: object) -> tuple[float, ...] | None:
    """Read a pace in seconds: one number, or a range such as 1..2."""
    if value is None:
        return None
    ends = re.split(r"(?<=\d) *(?:\.\.|-)", re.sub(f" ?{SECONDS}", "", str(value).lower()))
    try:
        pace = sorted(set(map(float, ends)))
    except ValueError:
        pace = []
    if not 1 <= len(pace) <= 2 or not all(1e-6 <= seconds < 1e6 for seconds in pace):
        raise InputError(f"{flag} takes a number above 0, or a range such as 1..2, not {value!r}.")
    return tuple(pace)


def _typed_pace(pace: tuple[float, ...]) -> str:
    return "..".join(str(seconds).removesuffix(".0") for seconds in pace)


@attrs.frozen(kw_only=True)
class View:
    """The options that say how a run is shown. Each is a flag of `compare` and of `report`."""

    measure: str | None = parameter(
        "NAME",
        "What the difference, the conclusion, plots, --sort and --precision are about: "
        f"{_MEASURE_NAMES}, or a name that a rule counts.  [default: rounds]",
    )
    columns: tuple[str, ...] = parameter(
        "NAMES",
        "Pick columns, or add to the usual ones with a leading +: mean, sd, median, min, max, "
        "any percentile (p95), tail (p90, p99, p99.9), minutes, any measure, its difference "
        "(wins-diff), draws, cycles, cutoffs, diff, winner-changed, differing, games, engine, all.",
        default=(),
        read=_words,
        write=",".join,
    )
    sort: str | None = parameter(
        "[COLUMN]",
        "Order the rows by the --measure, or by a column. --sort=-wins reverses the order.",
        read=_sort_column,
    )
    within: tuple[Deadline, ...] = parameter(
        "LIMIT",
        "Show the tail, and the share of games over by a time (20m) or a round (500).",
        default=(),
        read=_deadlines,
        multiple=True,
    )
    seconds_per_round: tuple[float, ...] | None = parameter(
        "S",
        "The pace of play.  [default: 1..2]",
        read=partial(_pace, "--seconds-per-round"),
        write=_typed_pace,
    )
    seconds_per_card: tuple[float, ...] | None = parameter(
        "S",
        "Time games by the cards laid instead, so that wars take longer.",
        read=partial(_pace, "--seconds-per-card"),
        write=_typed_pace,
    )
    by: tuple[str, ...] = parameter(
        "WHAT",
        "Split the games by how many of a rank seat 1 was dealt (--by aces), by the total "
        "value of its hand (--by value), or by any measure (--by double-wars).",
        default=(),
        read=_splits,
        multiple=True,
    )
    comebacks: bool = switch(
        "Show how the lead changes hands, and how often seat 1 wins once it has so many cards."
    )
    histogram: bool = switch("Draw the --measure's spread in the terminal.")
    examples: bool = switch("Give the commands that show each variant's shortest and longest game.")
    title: str | None = parameter(
        "TEXT", "A heading for the report and its plot.", read=name_options.read_title
    )
    labels: tuple[str, ...] = parameter(
        "TEXT",
        "What to call a variant. Give one for each, in order.",
        default=(),
        read=name_options.variant_labels,
        flag="--label",
        multiple=True,
    )
    players: tuple[str, ...] = parameter(
        "NAME",
        "A player's name. Give one for each seat, from seat 1.",
        default=(),
        read=name_options.player_names,
        flag="--player",
        multiple=True,
    )

    def __attrs_post_init__(self) -> None:
        if self.seconds_per_round and self.seconds_per_card:
            raise InputError("Give --seconds-per-round or --seconds-per-card, not both.")

    def check_fit(self, seats: Sequence[int]) -> None:
        """Refuse labels and players that do not fit variants with these numbers of seats."""
        name_options.check_labels(self.labels, len(seats))
        name_options.check_players(self.players, max(seats))

    def as_typed(self, names: Iterable[str]) -> dict[str, Any]:
        """These options as text, lists of text and switches, which a saved run can keep."""
        typed = {}
        for name in names:
            value, declared = getattr(self, name), attrs.fields_dict(View)[name].metadata
            if declared["click"].get("multiple"):
                typed[name] = list(map(declared["write"], value))
            else:
                typed[name] = value if value in (None, True, False) else declared["write"](value)
        return typed

    @property
    def needs_course(self) -> bool:
        """Whether the view needs each game's cards tracked round by round, as for comebacks."""
        words = filter(None, (self.measure, self.sort, *self.columns, *self.by))
        named = (find_measure(normal(word).strip("+-").removesuffix("-diff")) for word in words)
        return self.comebacks or any(measure and measure.needs_course for measure in named)

    @property
    def pace(self) -> tuple[float, ...]:
        """The seconds for a round or a card: one number, or the quickest and the slowest."""
        return self.seconds_per_card or self.seconds_per_round or (1.0, 2.0)

    @property
    def timed_measure(self) -> Measure:
        """The measure that the pace multiplies to give a game's time: rounds, or cards laid."""
        return CARDS_LAID if self.seconds_per_card else LENGTH

    @property
    def timed_by(self) -> str:
        """The name of `timed_measure`, which is also its field in a `VariantResult`."""
        return self.timed_measure.name
