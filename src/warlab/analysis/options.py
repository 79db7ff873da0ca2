"""How a run is to be shown. Each view option is declared here, and nowhere else."""

import re
from fractions import Fraction

import attrs

from warlab.errors import InputError
from warlab.game.cards import parse_rank
from warlab.game.measures import MEASURES
from warlab.plumbing.options import each_of, option, switch
from warlab.plumbing.words import normal, whole_number

_UNITS = {"s": 1, "m": 60, "h": 3600}
_TIME = re.compile(
    r"(\d{1,9}(?:\.\d{1,9})?) ?(?:(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:(?:ou)?rs?)?) ?"
)


@attrs.frozen
class Deadline:
    label: str
    seconds: Fraction | None = None
    rounds: int = 0

    @classmethod
    def parse(cls, value: object) -> "Deadline":
        text = str(value).strip().lower()
        if text and not _TIME.sub("", text):
            parts = _TIME.findall(text)
            seconds = sum(Fraction(number) * _UNITS["".join(unit)] for number, *unit in parts)
            if seconds:
                return cls(text, Fraction(seconds))
        try:
            rounds = whole_number(text)
        except InputError:
            rounds = 0
        if rounds < 1:
            raise InputError(f"--within takes rounds (500) or a time (90s, 20m, 1h), not {text!r}.")
        return cls(f"{rounds:,} rounds", rounds=rounds)


def _deadlines(limits: object) -> tuple[Deadline, ...]:
    return tuple(map(Deadline.parse, each_of(limits)))


def _words(value: object) -> tuple[str, ...]:
    """One value or several, each of which may be a comma-separated list."""
    words = (word.strip() for item in each_of(value) for word in str(item).split(","))
    return tuple(filter(None, words))


def _ranks(value: object) -> tuple[int, ...]:
    return tuple(sorted({parse_rank(word) for word in _words(value)}))


def _sort_column(value: str | bool | None) -> str | None:
    return "mean" if value is True else value or None


def _pace(value: object) -> tuple[float, ...]:
    try:
        pace = sorted({float(end) for end in re.split(r"(?<=\d)(?:\.\.|-)", str(value))})
    except ValueError:
        pace = []
    if not 1 <= len(pace) <= 2 or not all(1e-6 <= seconds < 1e6 for seconds in pace):
        raise InputError(
            f"--seconds-per-round takes a number above 0, or a range such as 1..2, not {value!r}."
        )
    return tuple(pace)


@attrs.frozen(kw_only=True)
class View:
    columns: tuple[str, ...] = option(
        "NAMES",
        "Pick columns, or add to the usual ones with a leading +: mean, sd, median, min, max, "
        f"tail (p90, p99, p99.9), minutes, {', '.join(normal(m.name) for m in MEASURES[1:])}, "
        "wins, draws, cycles, cutoffs, diff, winner-changed, games, engine, all.",
        default=(),
        read=_words,
    )
    sort: str | None = option(
        "[COLUMN]",
        "Order the rows by mean length, or by a column. --sort=-wins reverses the order.",
        read=_sort_column,
        is_flag=False,
        flag_value="mean",
    )
    within: tuple[Deadline, ...] = option(
        "LIMIT",
        "Show the tail, and the share of games over by a time (20m) or a round (500).",
        default=(),
        read=_deadlines,
        multiple=True,
    )
    seconds_per_round: tuple[float, ...] = option(
        "S", "The pace of play.  [default: 1..2]", default="1..2", read=_pace
    )
    by: tuple[int, ...] = option(
        "RANK",
        "Split the games by how many of a rank seat 1 was dealt, as in --by aces.",
        default=(),
        read=_ranks,
        multiple=True,
    )
    histogram: bool = switch("Draw the lengths in the terminal.")
    examples: bool = switch("Give the commands that show each variant's shortest and longest game.")
