"""How a run is to be shown. None of it changes which games are played."""

import re
from collections.abc import Iterable
from fractions import Fraction

import attrs

from warlab.errors import InputError
from warlab.game.cards import parse_rank
from warlab.plumbing.words import whole_number

DEFAULT_PACE = (1.0, 2.0)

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


@attrs.frozen(kw_only=True)
class View:
    columns: tuple[str, ...] = ()
    sort: str | None = None
    within: tuple[Deadline, ...] = ()
    pace: tuple[float, ...] = DEFAULT_PACE
    """Seconds a round: one number, or the quickest and the slowest."""
    by: tuple[int, ...] = ()
    histogram: bool = False
    examples: bool = False


def words_of(value: object) -> list[str]:
    """One value or several, each of which may be a comma-separated list."""
    return [
        word.strip() for item in each_of(value) for word in str(item).split(",") if word.strip()
    ]


def each_of(value: object) -> list[object]:
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def parse_ranks(value: object) -> tuple[int, ...]:
    return tuple(sorted({parse_rank(word) for word in words_of(value)}))


def parse_pace(value: object) -> tuple[float, ...]:
    if value is None:
        return DEFAULT_PACE
    try:
        pace = sorted({float(end) for end in re.split(r"(?<=\d)(?:\.\.|-)", str(value))})
    except ValueError:
        pace = []
    if not 1 <= len(pace) <= 2 or not all(1e-6 <= seconds < 1e6 for seconds in pace):
        raise InputError(
            f"--seconds-per-round takes a number above 0, or a range such as 1..2, not {value!r}."
        )
    return tuple(pace)
