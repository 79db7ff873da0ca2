"""The names that `--columns` and `--sort` take, and which columns a table shows.

This module decides *which* columns there are, and checks the names before play. `columns.py` makes
each one's heading and cells. So a new column needs a name in `NAMES`, and a case in
`columns.columns`.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

import attrs

from warlab.analysis.figures import Analysis, leading_measure
from warlab.analysis.verdicts import conclusion_measure
from warlab.analysis.view_options import LEADING, View
from warlab.errors import InputError, suggest
from warlab.game.measures import (
    COUNTS,
    COURSE_MEASURES,
    LENGTH,
    MEASURES,
    WINS,
    Measure,
    built_in_measures,
    find_measure,
)
from warlab.plumbing.words import normal

STATISTICS = ("sd", "median", "mode", "min", "max")
TAIL = ("p90", "p99", "p99.9")
UNWON = {"draws": "draw", "cycles": "cycle", "cutoffs": "cutoff"}
"""The columns for games that nobody won, each with its field of `Outcomes`."""
BY_NAME = ("name", "variant")
NAMES = (
    *("mean", *STATISTICS, *TAIL, "minutes"),
    *(normal(measure.name) for measure in MEASURES[1:] if not measure.is_share),
    *("within", "diff", "wins", *UNWON, "winner-changed", "differing", "games", "engine"),
    "decided-wins",
)


@attrs.frozen
class DifferenceIn:
    """The column of a measure's difference from the baseline."""

    measure: Measure


Name = str | Measure | DifferenceIn
"""What identifies a column. A measure stands for the column of its mean."""


def percentile(name: str) -> Fraction | None:
    """The share that a name such as p95 stands for."""
    found = re.fullmatch(r"p(100|\d\d?(\.\d{1,9})?)", name)
    return Fraction(found[1]) / 100 if found else None


def expand(word: str, view: View, counted: Sequence[Measure]) -> list[Name]:
    """The columns that one word of `--columns` or `--sort` stands for."""
    word = word.removeprefix("+")
    name, leading = normal(word), leading_measure(view, counted)
    if name == "all":
        return [*(each for name in NAMES for each in expand(name, view, counted)), *counted]
    aliases: dict[str, Sequence[Name]] = {
        "tail": TAIL,
        "p999": ["p99.9"],
        "counts": counted,
        "diff": [DifferenceIn(leading)],
        LEADING: [leading],
    }
    if name in aliases:
        return list(aliases[name])
    if measure := find_measure(word):
        return [measure]
    if name in NAMES or percentile(name) is not None:
        return [name]
    if measure := find_measure(word, counted):
        return [measure]
    if name.endswith("-diff") and (measure := find_measure(word[: -len("-diff")], counted)):
        return [DifferenceIn(measure)]
    known = [*NAMES, "tail", *(measure.label for measure in counted)]
    raise InputError(f"There is no column called {word!r}. {suggest(name, known)}")


def is_built_in(word: str) -> bool:
    """Whether a word names a column even when no rule counts anything."""
    try:
        expand(word, View(), ())
    except InputError:
        return normal(word) in BY_NAME or word.startswith(COUNTS)
    return True


def check_view(view: View, counted: Sequence[Measure]) -> None:
    """Refuse a view that names a measure or a column which does not exist."""
    leading_measure(view, counted)
    for word in view.columns:
        expand(word, view, counted)
    sort = (view.sort or "name").removeprefix("-")
    if normal(sort) not in BY_NAME:
        try:
            expand(sort, view, counted)
        except InputError as error:
            raise InputError(f"--sort: {error} For the mean, put a bare --sort last.") from None
    if not view.within and "within" in (word.strip("+-") for word in (*view.columns, sort)):
        raise InputError("The within column needs a limit. Add one, as in --within 20m.")


def asked_for(analysis: Analysis) -> list[Name]:
    """The columns that `--columns` names."""
    return [name for word in analysis.view.columns for name in _available(analysis, word)]


def _available(analysis: Analysis, word: str) -> list[Name]:
    """Expand a word, but keep the measures that the run did not track out of `all`."""
    names = expand(word, analysis.view, analysis.counted)
    if len(names) == 1 or analysis.run.settings.tracks_course:
        return names
    return [name for name in names if name not in COURSE_MEASURES]


def shown_names(analysis: Analysis) -> list[Name]:
    """The columns of the table, in order."""
    names, results = asked_for(analysis), analysis.results
    leading = [analysis.measure, conclusion_measure(analysis)]
    course = COURSE_MEASURES if analysis.view.comebacks else ()
    # That some games were not won is never hidden.
    unwon = [name for name, key in UNWON.items() if any(getattr(r.outcomes, key) for r in results)]
    if not names and is_large_sweep(analysis):
        names = [*leading, LENGTH, *course, "within", WINS]
    elif not names or analysis.view.columns[0].startswith("+"):
        names = [*_usual(analysis, leading), *course, *names, "within", WINS, *unwon]
        names += map(DifferenceIn, leading)
    return list(dict.fromkeys([*names, "within", *unwon]))


def is_large_sweep(analysis: Analysis) -> bool:
    """Whether the run sweeps so many options that only their effects can be taken in."""
    return bool(analysis.effects and len(analysis.effects.main) > 2)


def _usual(analysis: Analysis, leading: Sequence[Measure]) -> list[Name]:
    """The first columns of a table when `--columns` picks none."""
    names: list[Name] = ["games"] if analysis.exact and len(analysis.results) > 1 else []
    names += [*leading, LENGTH, "median"]
    if analysis.view.within:
        names += [*TAIL, "max"]
    elif analysis.measure == LENGTH:
        names += ["min", "max", "minutes", _built_in("wars")]
    else:
        names.append("minutes")
    if any(len(result.win_shares) > 2 for result in analysis.results):
        names.append(_built_in("first_out"))
    return [*names, *analysis.counted]


def _built_in(name: str) -> Measure:
    return next(measure for measure in MEASURES if measure.name == name)


def every_name(analysis: Analysis) -> list[Name]:
    """The columns of a CSV, unless `--columns` picks others."""
    measures = [*built_in_measures(analysis.run.settings.tracks_course), *analysis.counted]
    everything = _available(analysis, "all")
    return list(dict.fromkeys(["games", *everything, *map(DifferenceIn, measures)]))
