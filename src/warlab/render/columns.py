"""The columns of the comparison table: each one's name, heading, text and raw values."""

from collections.abc import Callable, Iterator, Sequence

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.options import View
from warlab.analysis.results import Share, Summary, VariantResult
from warlab.errors import InputError, suggest
from warlab.game.measures import LENGTH, MEASURES, Measure
from warlab.plumbing.words import normal
from warlab.render import numbers
from warlab.runs.stats import ENOUGH_GAMES, Interval

Fields = dict[str, object]

NO_DIFFERENCE = "no detectable difference"

_STATISTICS = ("sd", "median", "min", "max", "p90", "p99", "p99.9")
_UNWON = {"draws": "draw", "cycles": "cycle", "cutoffs": "cutoff"}
_MEANS = {normal(measure.name): measure for measure in MEASURES[1:]}
NAMES = (
    *("mean", *_STATISTICS, "minutes", *_MEANS, "within", "diff"),
    *("wins", *_UNWON, "winner-changed", "games", "engine"),
)
_ALIASES = {
    "rounds": ("mean",),
    "mean-rounds": ("mean",),
    "p999": ("p99.9",),
    "tail": ("p90", "p99", "p99.9"),
    "all": NAMES,
}


@attrs.frozen
class Column:
    heading: str
    text: Callable[[VariantResult], str]
    fields: Callable[[VariantResult], Fields]
    """Raw values for CSV and pandas. The first is what `--sort` goes by."""
    about_outcomes: bool = False


def expand(word: str) -> tuple[str, ...]:
    name = normal(word.removeprefix("+"))
    if name not in NAMES and name not in _ALIASES:
        raise InputError(f"There is no column called {word!r}. {suggest(name, [*NAMES, 'tail'])}")
    return _ALIASES.get(name, (name,))


def check_view(view: View) -> None:
    for word in view.columns:
        expand(word)
    if view.sort is not None:
        _check_sort(view.sort)
    if not view.within and "within" in (w.strip("+-") for w in (*view.columns, view.sort or "")):
        raise InputError("The within column needs a limit. Add one, as in --within 20m.")


def _check_sort(word: str) -> None:
    name = word.removeprefix("-")
    if normal(name) not in ("name", "variant"):
        try:
            expand(name)
        except InputError as error:
            raise InputError(
                f"--sort: {error} For the mean length, put a bare --sort last."
            ) from None


def shown_names(analysis: Analysis) -> list[str]:
    view, results = analysis.view, analysis.results
    names = [name for word in view.columns for name in expand(word)]
    if not names or view.columns[0].startswith("+"):
        usual = ["mean", "median", "min", "max", "minutes", "wars"]
        usual = ["mean", "median", "p90", "p99", "p99.9", "max"] if view.within else usual
        if any(len(result.win_shares) > 2 for result in results):
            usual.append("first-out")
        if analysis.exact and len(results) > 1:
            usual.insert(0, "games")
        names = [*usual, *names, "within", "wins", *_occurring(results), "diff"]
    return list(dict.fromkeys([*names, "within", *_occurring(results)]))


def _occurring(results: Sequence[VariantResult]) -> list[str]:
    return [name for name, key in _UNWON.items() if any(getattr(r.outcomes, key) for r in results)]


def in_order(analysis: Analysis) -> list[VariantResult]:
    word = analysis.view.sort
    if word is None:
        return analysis.results
    name, descending = normal(word.removeprefix("-")), word.startswith("-")
    if name in ("name", "variant"):
        return sorted(analysis.results, key=lambda result: result.name, reverse=descending)
    found = list(columns(analysis, expand(name)))
    values = [
        (next(iter(found[0].fields(r).values())) if found else 0, r) for r in analysis.results
    ]
    if name in ("diff", "winner-changed"):
        values[0] = (0, values[0][1])
    known = [pair for pair in values if pair[0] is not None]
    known.sort(key=lambda pair: pair[0], reverse=descending)  # type: ignore[arg-type, return-value]
    return [result for _, result in known] + [result for value, result in values if value is None]


def columns(analysis: Analysis, names: Sequence[str], every_seat: bool = False) -> Iterator[Column]:
    seats = max(len(result.win_shares) for result in analysis.results)
    for name in names:
        if name == "mean" or name in _MEANS:
            yield _mean(analysis, _MEANS.get(name, LENGTH))
        elif name in _STATISTICS:
            yield _statistic(name)
        elif name in _UNWON:
            yield _unwon(analysis, name)
        elif name == "wins":
            shown = seats if seats > 2 or every_seat or analysis.exact else 1
            yield from (_wins(seat) for seat in range(1, shown + 1))
        elif name == "within":
            yield from (_within(analysis, at) for at in range(len(analysis.results[0].within)))
        elif name == "minutes":
            yield _minutes(analysis.view.seconds_per_round)
        elif name == "engine":
            yield Column(name, lambda r: r.engine, lambda r: {"engine": r.engine}, True)
        elif name == "games":
            heading = "deals" if analysis.exact else "games"
            yield Column(heading, lambda r: numbers.whole(r.games), lambda r: {"games": r.games})
        elif len(analysis.results) > 1:
            yield _difference(analysis) if name == "diff" else _winner_changed()


def _bounds(prefix: str, interval: Interval | None) -> Fields:
    low, high = interval or (None, None)
    return {f"{prefix}_low": low, f"{prefix}_high": high}


def mean_fields(measure: str, mean: float | None, interval: Interval | None) -> Fields:
    return {f"{measure}_mean": mean, **_bounds(f"{measure}_mean", interval)}


def share_fields(prefix: str, figure: Share | None) -> Fields:
    share, count = (figure.share, figure.count) if figure else (None, None)
    bounds = _bounds(f"{prefix}_share", figure.ci95 if figure else None)
    return {f"{prefix}_share": share, **bounds, prefix: count}


def _statistic(name: str) -> Column:
    key, write = name.replace(".", ""), numbers.plain if name == "sd" else numbers.whole
    return Column(
        name,
        lambda r: write(getattr(r.rounds, key)),
        lambda r: {f"rounds_{key}": getattr(r.rounds, key)},
    )


def _mean(analysis: Analysis, measure: Measure) -> Column:
    # The usual table gives wars in passing. Asked for by name, they get their interval.
    in_passing = measure.name == "wars" and not any(
        "wars" in expand(w) for w in analysis.view.columns
    )

    def text(result: VariantResult) -> str:
        summary: Summary = getattr(result, measure.name)
        if in_passing:
            return numbers.plain(summary.mean)
        return numbers.estimate(summary.mean, summary.ci95, analysis.exact)

    def fields(result: VariantResult) -> Fields:
        summary: Summary = getattr(result, measure.name)
        return mean_fields(measure.name, summary.mean, summary.ci95)

    return Column(measure.label, text, fields)


def _minutes(pace: Sequence[float]) -> Column:
    def fields(result: VariantResult) -> Fields:
        mean = result.rounds.mean
        return _bounds(
            "minutes", None if mean is None else (mean * pace[0] / 60, mean * pace[-1] / 60)
        )

    return Column("minutes", lambda r: numbers.minutes(r.rounds.mean, pace), fields)


def _wins(seat: int) -> Column:
    def share(result: VariantResult) -> Share | None:
        return result.win_shares[seat - 1] if seat <= len(result.win_shares) else None

    return Column(
        f"seat {seat} wins",
        lambda r: numbers.share(figure, r.games) if (figure := share(r)) else "",
        lambda r: share_fields(f"seat_{seat}_wins", share(r)),
        about_outcomes=True,
    )


def _unwon(analysis: Analysis, name: str) -> Column:
    key = _UNWON[name]
    return Column(
        name,
        lambda r: numbers.counted_share(getattr(r.outcomes, key), r.games, analysis.exact),
        lambda r: share_fields(name, analysis.share(getattr(r.outcomes, key), r.games)),
        about_outcomes=True,
    )


def _within(analysis: Analysis, at: int) -> Column:
    first = analysis.results[0].within[at]
    pace = f" at {first.seconds_per_round:g} s" if first.seconds_per_round else ""
    return Column(
        f"over in {first.limit}{pace}",
        lambda r: numbers.share(r.within[at].over, r.games),
        lambda r: share_fields(f"within_{first.rounds}_rounds", r.within[at].over),
        about_outcomes=True,
    )


def too_few(analysis: Analysis, result: VariantResult) -> bool:
    """Whether too few games finished for a difference to be judged."""
    pairs = result.vs_baseline.pairs if result.vs_baseline else None
    games = min(result.finished, analysis.results[0].finished) if pairs is None else pairs
    return games < ENOUGH_GAMES and not analysis.exact


def _difference(analysis: Analysis) -> Column:
    def text(result: VariantResult) -> str:
        if result.vs_baseline is None:
            return "" if analysis.view.sort is None else "baseline"
        change = result.vs_baseline.rounds
        if change.detectable or change.diff is None or analysis.exact:
            return numbers.estimate(change.diff, change.ci_adjusted, analysis.exact, sign="+")
        interval = change.ci_adjusted
        holds_zero = interval is not None and interval[0] <= 0 <= interval[1]
        return NO_DIFFERENCE if holds_zero else "too few games"

    def fields(result: VariantResult) -> Fields:
        versus = result.vs_baseline
        return {
            "diff": versus and versus.rounds.diff,
            **_bounds("diff", versus.rounds.ci95 if versus else None),
            **_bounds("diff_adjusted", versus.rounds.ci_adjusted if versus else None),
            "detectable": versus and versus.rounds.detectable,
            "paired": versus and versus.paired,
        }

    return Column("vs first" if analysis.view.sort is None else "vs baseline", text, fields)


def _winner_changed() -> Column:
    def changed(result: VariantResult) -> float | None:
        return result.vs_baseline.winner_changed if result.vs_baseline else None

    return Column(
        "winner changed",
        lambda r: "" if (share := changed(r)) is None else numbers.percent(share),
        lambda r: {"winner_changed": changed(r)},
        about_outcomes=True,
    )
