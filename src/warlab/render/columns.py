"""The columns of the comparison table: each one's heading, text and raw values.

`column_names.py` chooses the columns. `grids.py` then uses their text for a table, and `exports.py`
their raw values for a CSV.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

import attrs

from warlab.analysis.figures import Analysis, change_of, summary_of
from warlab.analysis.results import Share, VariantResult
from warlab.analysis.verdicts import Verdict, verdict
from warlab.game.measures import DECIDED_WINS, LENGTH, WINS, Measure
from warlab.plumbing.words import normal
from warlab.render import column_names
from warlab.render.column_names import BY_NAME, NAMES, STATISTICS, UNWON, DifferenceIn, Name
from warlab.render.prose import numbers
from warlab.render.prose.players import Players
from warlab.runs import stats
from warlab.runs.stats import Interval

__all__ = ["NAMES", "Column", "columns", "in_order"]

Fields = dict[str, Any]

NO_DIFFERENCE = "no detectable difference"
_NO_FIGURE = {
    Verdict.NONE_FOUND: NO_DIFFERENCE,
    Verdict.TOO_FEW_GAMES: "too few games",
    Verdict.TOO_RARE: "too few games",
    Verdict.FEW_DEALS_DIFFER: "too few deals differ",
    Verdict.NO_DEAL_DIFFERS: "no deal differs",
}


@attrs.frozen
class Column:
    """One column: its heading, and the functions that give its cell for a variant."""

    heading: str
    text: Callable[[VariantResult], str]
    fields: Callable[[VariantResult], Fields]
    """Raw values for CSV and pandas. The first is what `--sort` goes by."""
    about_outcomes: bool = False
    """Whether it is about how games end. Such columns move first if a table must be split."""


def in_order(analysis: Analysis) -> list[VariantResult]:
    """The variants in the order of `--sort`. Those that lack its figure go last."""
    results, sort = analysis.results, analysis.view.sort
    if sort is None:
        return results
    word, descending = sort.removeprefix("-"), sort.startswith("-")
    if normal(word) in BY_NAME:
        return sorted(results, key=lambda result: result.name, reverse=descending)
    names = column_names.expand(word, analysis.view, analysis.counted)
    if (column := next(columns(analysis, names), None)) is None:
        return results
    keys = {result.name: next(iter(column.fields(result).values())) for result in results}
    if isinstance(names[0], DifferenceIn) or names[0] in ("winner-changed", "differing"):
        keys[results[0].name] = 0
    known = [result for result in results if keys[result.name] is not None]
    known.sort(key=lambda result: keys[result.name], reverse=descending)
    return known + [result for result in results if keys[result.name] is None]


def columns(
    analysis: Analysis, names: Sequence[Name], every_seat: bool = False
) -> Iterator[Column]:
    """Make the columns with these names. A name may give several, or none where it has no use."""
    compares = len(analysis.results) > 1
    for name in names:
        if name == WINS:
            seats = range(1, _seats_shown(analysis, every_seat) + 1)
            yield from (_wins(analysis, seat) for seat in seats)
        elif name == DECIDED_WINS:
            yield _decided_wins(analysis)
        elif isinstance(name, Measure):
            yield _mean(analysis, name)
        elif isinstance(name, DifferenceIn):
            yield from [_difference(analysis, name.measure)] if compares else []
        elif name in STATISTICS:
            yield _statistic(name)
        elif (share := column_names.percentile(name)) is not None:
            yield _percentile(analysis, name, share)
        elif name in UNWON:
            yield _unwon(analysis, name)
        elif name == "within":
            yield from (_within(analysis, at) for at in range(len(analysis.results[0].within)))
        elif name == "minutes":
            yield _minutes(analysis)
        elif name == "engine":
            yield Column(name, lambda r: r.engine, lambda r: {"engine": r.engine}, True)
        elif name == "games":
            heading = "deals" if analysis.exact else "games"
            yield Column(heading, lambda r: numbers.whole(r.games), lambda r: {"games": r.games})
        elif compares and name == "differing":
            yield _versus("deals that differ", "differing", numbers.whole)
        elif compares:
            yield _versus("winner changed", "winner_changed", numbers.percent)


def label(analysis: Analysis, measure: Measure) -> str:
    """What a report calls a measure. A rule's count gets `counts:` if its name is a built-in's."""
    players = Players(analysis.view.players)
    if measure == WINS and players.is_named(1):
        return f"{players.possessive(1)} wins"
    if measure == DECIDED_WINS and players.is_named(1):
        return f"{players.possessive(1)} {measure.label}"
    taken = measure.is_count and column_names.is_built_in(measure.label)
    return measure.name if taken else measure.label


def _seats_shown(analysis: Analysis, every_seat: bool) -> int:
    """How many seats get a column of wins: only the first, if its wins imply the other's."""
    seats = max(len(result.win_shares) for result in analysis.results)
    all_won = all(result.decided == result.games for result in analysis.results)
    is_asked = every_seat or analysis.exact or Players(analysis.view.players).is_named(2)
    return 1 if seats == 2 and all_won and not is_asked else seats


def _bounds(prefix: str, interval: Interval | None) -> Fields:
    low, high = interval or (None, None)
    return {f"{prefix}_low": low, f"{prefix}_high": high}


def mean_fields(measure: str, mean: float | None, interval: Interval | None) -> Fields:
    """The CSV fields for a mean and the ends of its interval."""
    return {f"{measure}_mean": mean, **_bounds(f"{measure}_mean", interval)}


def share_fields(prefix: str, figure: Share | None) -> Fields:
    """The CSV fields for a share, the ends of its interval, and its count."""
    share, count = (figure.share, figure.count) if figure else (None, None)
    bounds = _bounds(f"{prefix}_share", figure.ci95 if figure else None)
    return {f"{prefix}_share": share, **bounds, prefix: count}


def _statistic(name: str) -> Column:
    """The column of one statistic of the length in rounds, such as the median."""
    write = numbers.plain if name == "sd" else numbers.whole
    return Column(
        name,
        lambda r: write(getattr(r.rounds, name)),
        lambda r: {f"rounds_{name}": getattr(r.rounds, name)},
    )


def _percentile(analysis: Analysis, name: str, share: Fraction) -> Column:
    def length(result: VariantResult) -> int | None:
        return stats.quantile(analysis.histogram(result, LENGTH), share)

    key = "rounds_p999" if name == "p99.9" else f"rounds_{name.replace('.', '_')}"
    return Column(name, lambda r: numbers.whole(length(r)), lambda r: {key: length(r)})


def _mean(analysis: Analysis, measure: Measure) -> Column:
    """The column of a measure's mean, which says so if only some games have the measure."""
    # The usual table gives wars in passing. Asked for by name, they get their interval.
    wanted = [analysis.measure, *column_names.asked_for(analysis)]
    in_passing = measure.name == "wars" and measure not in wanted

    def text(result: VariantResult) -> str:
        summary = summary_of(result, measure)
        if summary is None or summary.mean is None:
            return numbers.NOTHING
        if in_passing or summary.min == summary.max == 0:
            return numbers.plain(summary.mean)
        estimate = numbers.estimate(summary.mean, summary.ci95, analysis.exact)
        estimate += numbers.exactly(summary.fraction)
        if summary.games < result.finished:
            return f"{estimate} (in {numbers.percent(summary.games / result.games)})"
        return estimate

    def fields(result: VariantResult) -> Fields:
        values = mean_fields(measure.name, *analysis.mean(result, measure))
        if measure.covers is not LENGTH.covers:
            summary = summary_of(result, measure)
            values[f"{measure.name}_games"] = summary and summary.games
        return values

    return Column("mean rounds" if measure == LENGTH else label(analysis, measure), text, fields)


def _minutes(analysis: Analysis) -> Column:
    pace = analysis.view.pace

    def steps(result: VariantResult) -> Any:
        return getattr(result, analysis.view.timed_by).mean

    def fields(result: VariantResult) -> Fields:
        if (mean := steps(result)) is None:
            return _bounds("minutes", None)
        return _bounds("minutes", (mean * pace[0] / 60, mean * pace[-1] / 60))

    return Column("minutes", lambda r: numbers.minutes(steps(r), pace), fields)


def _wins(analysis: Analysis, seat: int) -> Column:
    def share(result: VariantResult) -> Share | None:
        return result.win_shares[seat - 1] if seat <= len(result.win_shares) else None

    return Column(
        f"{Players(analysis.view.players).name(seat)} wins",
        lambda r: numbers.share(figure) if (figure := share(r)) else "",
        lambda r: share_fields(f"seat_{seat}_wins", share(r)),
        about_outcomes=analysis.measure != WINS,
    )


def _decided_wins(analysis: Analysis) -> Column:
    return Column(
        label(analysis, DECIDED_WINS),
        lambda r: numbers.share(r.decided_wins),
        lambda r: share_fields(DECIDED_WINS.name, r.decided_wins),
    )


def _unwon(analysis: Analysis, name: str) -> Column:
    """The column of draws, cycles or cutoffs."""
    key = UNWON[name]
    return Column(
        name,
        lambda r: numbers.counted_share(analysis.share(getattr(r.outcomes, key), r.games)),
        lambda r: share_fields(name, analysis.share(getattr(r.outcomes, key), r.games)),
        about_outcomes=True,
    )


def _within(analysis: Analysis, at: int) -> Column:
    """The column for one limit and pace: the one at this place in each variant's `within`."""
    first = analysis.results[0].within[at]
    heading, key = f"over in {first.limit}", f"within_{first.rounds}_rounds"
    if first.seconds_per_round:
        heading += f" at {first.seconds_per_round:g} s"
    if first.seconds_per_card:
        heading += f" at {first.seconds_per_card:g} s a card"
        key = f"within_{first.cards_laid}_cards"
    return Column(
        heading,
        lambda r: numbers.share(r.within[at].over),
        lambda r: share_fields(key, r.within[at].over),
        about_outcomes=True,
    )


def _difference(analysis: Analysis, measure: Measure) -> Column:
    """The column of a difference from the baseline, which has words where there is no figure."""

    def text(result: VariantResult) -> str:
        if result.vs_baseline is None:
            return "" if analysis.view.sort is None else "baseline"
        found, change = verdict(analysis, result, measure), change_of(result, measure)
        if change is None or change.diff is None:
            return numbers.NOTHING
        if found is Verdict.CLEAR or analysis.exact:
            interval = change.ci_adjusted
            estimate = numbers.estimate(change.diff, interval, analysis.exact, "+", measure.scale)
            # A share's difference is in points, and its fraction is not.
            return estimate + ("" if measure.is_share else numbers.exactly(change.fraction))
        if found is Verdict.NO_DEAL_DIFFERS and analysis.covers_some_deals(result, measure):
            return "same where both have it"
        return _NO_FIGURE[found]

    def fields(result: VariantResult) -> Fields:
        change = change_of(result, measure)
        values = {
            "diff": change and change.diff,
            **_bounds("diff", change.ci95 if change else None),
            **_bounds("diff_adjusted", change.ci_adjusted if change else None),
            "detectable": change and change.detectable,
        }
        named = {f"{measure.name}_{key}": value for key, value in values.items()}
        if measure != analysis.measure:
            return named
        paired = result.vs_baseline and result.vs_baseline.paired
        return values | {"paired": paired, "diff_measure": measure.name} | named

    subject = label(analysis, measure)
    if measure.unit not in measure.label:
        subject += f" ({measure.unit})"
    other = "first" if analysis.view.sort is None else "baseline"
    return Column(f"{subject} vs {other}", text, fields)


def _versus(heading: str, key: str, write: Callable[[Any], str]) -> Column:
    """The column of one field of `vs_baseline`."""

    def figure(result: VariantResult) -> Any:
        return result.vs_baseline and getattr(result.vs_baseline, key)

    def text(result: VariantResult) -> str:
        if figure(result) is not None:
            return write(figure(result))
        return numbers.NOTHING if result.vs_baseline and result.vs_baseline.paired else ""

    return Column(heading, text, lambda r: {key: figure(r)}, about_outcomes=True)
