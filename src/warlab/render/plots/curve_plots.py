"""The panels that have a curve for each variant: of its lengths, its comebacks or its groups."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from warlab.analysis.figures import Analysis
from warlab.analysis.results import GroupResult, VariantResult
from warlab.game.measures import LENGTH, WINS, Measure
from warlab.render.histogram import Bins
from warlab.render.plots import drawing
from warlab.render.plots.quantities import axis_name, pace_in_words
from warlab.render.prose import group_words
from warlab.render.prose.players import Players
from warlab.render.prose.topic import limit_in_words, needs_labels
from warlab.runs import stats

_MOST_STAIRCASES = 4
_MOST_CURVES = 10
_BINS = 45
_BELOW_THE_PICTURE = 1e-30
# A limit further out than this many widths of the curves would squash them.
_FURTHEST_LIMIT = 4


def _drawn(analysis: Analysis) -> list[VariantResult]:
    """All the variants or, of too many to name, the baseline and some from lowest to highest."""
    baseline, *others = analysis.results
    if len(analysis.results) <= _MOST_CURVES:
        return analysis.results
    others.sort(key=lambda result: analysis.mean(result, analysis.measure)[0] or 0)
    places = np.linspace(0, len(others) - 1, len(drawing.COLOURS) - 1).round().astype(int)
    return [baseline, *(others[place] for place in places)]


def _styled(analysis: Analysis) -> list[tuple[VariantResult, dict[str, Any]]]:
    """The variants to draw, each with the style of its line."""
    drawn = _drawn(analysis)
    return [(result, drawing.line_style(at, len(drawn))) for at, result in enumerate(drawn)]


def _legend(analysis: Analysis, axes: Axes, lines: dict[str, Any]) -> None:
    labels = drawing.labels([result.label for result in analysis.results])
    drawn, count = len(_drawn(analysis)), len(analysis.results)
    title = f"{drawn} of the {count} variants are drawn" if drawn < count else None
    drawing.legend_below(axes, list(lines.values()), [labels[name] for name in lines], title)


def _timed(analysis: Analysis) -> Measure:
    """The measure that lengths are drawn in: the one that a limit in minutes counts."""
    view = analysis.view
    by_the_clock = any(deadline.seconds for deadline in view.within)
    return view.timed_measure if by_the_clock or analysis.measure == view.timed_measure else LENGTH


def _is_wide(histograms: Sequence[stats.Histogram]) -> bool:
    """Whether the variants' medians are so far apart that they need a log scale."""
    medians = [stats.quantile(each, Fraction(1, 2)) or 0 for each in histograms if each]
    return drawing.is_wide(medians) and all(min(each, default=1) > 0 for each in histograms)


def distributions(analysis: Analysis, axes: Axes) -> None:
    """Draw a histogram of the leading measure for each variant."""
    measure = _timed(analysis) if analysis.is_about_length else analysis.measure
    curves = [(r, style) for r, style in _styled(analysis) if analysis.histogram(r, measure)]
    histograms = [analysis.histogram(result, measure) for result, _ in curves]
    shares: list[Any]
    if wide := _is_wide(histograms):
        edges = _growing_edges(histograms)
        shares = [np.histogram(list(h), edges, weights=list(h.values()))[0] for h in histograms]
        shares = [each / each.sum() for each in shares]
        axes.set_ylabel("share of finished games, in growing steps")
    else:
        bins = Bins.covering(histograms, _BINS)
        edges = np.arange(bins.count + 1) * bins.width + bins.start - 0.5
        shares = [bins.shares(each)[:-1] for each in histograms]
        axes.set_ylabel(f"share of finished games,\nin steps of {bins.width:,}")
    lines = {}
    for (result, style), each in zip(curves, shares, strict=True):
        # Many staircases on top of each other cannot be followed, but plain lines can.
        if len(curves) > _MOST_STAIRCASES and len(each) > 1:
            [line] = axes.plot((edges[:-1] + edges[1:]) / 2, each, **style)
        else:
            [line] = axes.plot(edges, [*each, each[-1]], drawstyle="steps-post", **style)
        lines[result.label] = line
    if not curves:
        axes.text(0.5, 0.5, "No game to show", ha="center", size=10, transform=axes.transAxes)
    _length_axis(axes, axis_name(analysis, measure), wide, min(0, edges[0]))
    axes.set_ylim(0, None)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{share * 100:g}%"))
    if measure == _timed(analysis):
        _mark_limits(analysis, axes)
    _legend(analysis, axes, lines)


def _growing_edges(histograms: Sequence[stats.Histogram]) -> Any:
    """Bin edges that are evenly spaced on a log scale."""
    least, most = min(map(min, histograms)), max(map(max, histograms))
    return np.unique(np.geomspace(least, most + 1, _BINS).round()) - 0.5


def _length_axis(axes: Axes, name: str, wide: bool, start: float = 0) -> None:
    axes.set_xlabel(name)
    if wide:
        drawing.log_scale(axes, "x")
    else:
        axes.set_xlim(start, None)
        drawing.plain_ticks(axes.xaxis, integer=True)


def running(analysis: Analysis, axes: Axes) -> None:
    """Draw the share of games that are still going after each length, on a log scale."""
    measure, curves = _timed(analysis), _styled(analysis)
    histograms = [analysis.histogram(result, measure) for result, _ in curves]
    last = max(max(each, default=0) for each in histograms) or analysis.run.settings.max_rounds
    wide, lines = _is_wide(histograms), {}
    for (result, style), histogram in zip(curves, histograms, strict=True):
        lengths = sorted(histogram)
        left = result.games - np.cumsum([0, *(histogram[length] for length in lengths), 0])
        # A curve drops out of the picture with its last game, even if all end in one round.
        shares = np.maximum(left / max(1, result.games), _BELOW_THE_PICTURE)
        steps = [1 if wide else 0, *lengths, last]
        [lines[result.label]] = axes.plot(steps, shares, drawstyle="steps-post", **style)
    drawn = np.concatenate([line.get_ydata() for line in lines.values()])
    axes.set_ylim(min(0.08, 0.6 * drawn[drawn > _BELOW_THE_PICTURE].min(initial=1)), 1.3)
    axes.set(ylabel="share of all games (log scale)", yscale="log")
    axes.yaxis.set_major_formatter(
        FuncFormatter(lambda share, _: f"{share * 100:.12f}".rstrip("0").rstrip(".") + "%")
    )
    axes.yaxis.set_minor_formatter(NullFormatter())
    _length_axis(axes, "rounds played" if measure == LENGTH else measure.label, wide)
    _mark_limits(analysis, axes)
    _legend(analysis, axes, lines)


def over_by(analysis: Analysis, axes: Axes) -> None:
    """Draw the share of all games that are over as the minutes pass."""
    view, curves = analysis.view, _styled(analysis)
    in_rounds = bool(view.within) and not view.within[0].seconds
    measure, step = (LENGTH, 1.0) if in_rounds else (view.timed_measure, view.pace[-1] / 60)
    limits = {
        limit_in_words(each): float(each.seconds / 60) if each.seconds else each.rounds
        for each in view.within
        if in_rounds != bool(each.seconds)
    }
    histograms = [analysis.histogram(result, measure) for result, _ in curves]
    most_are_over = max(stats.quantile(each, Fraction(95, 100)) or 1 for each in histograms)
    end = 1.08 * max([most_are_over * step, *limits.values()])
    lines = {}
    for (result, style), histogram in zip(curves, histograms, strict=True):
        lengths = [length for length in sorted(histogram) if step * length < end]
        over = np.cumsum([0, *(histogram[length] for length in lengths), 0]) / max(1, result.games)
        times = [0, *(step * length for length in lengths), end]
        style |= {"drawstyle": "steps-post", "linewidth": 2.2}
        [lines[result.label]] = axes.plot(times, over, **style)
    for place, (words, at) in enumerate(limits.items()):
        _mark(axes, words, at, place, is_far_right=at > 0.7 * end, from_top=False)
    unit = "rounds" if in_rounds else f"minutes, {pace_in_words(analysis)}"
    axes.set(xlim=(0, end), ylim=(0, 1.02), xlabel=unit, ylabel="games that are over")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    drawing.plain_ticks(axes.xaxis, integer=in_rounds)
    if needs_labels(analysis):
        _legend(analysis, axes, lines)


def _mark(
    axes: Axes, words: str, at: float, place: int, is_far_right: bool, from_top: bool = True
) -> None:
    """Draw an upright line with its words beside it, clear of those of the earlier places."""
    axes.axvline(at, color="#444444", linewidth=1)
    away = 3 + 12 * place
    axes.annotate(
        words,
        (at, int(from_top)),
        (-3 if is_far_right else 3, -away if from_top else away),
        xycoords=("data", "axes fraction"),
        textcoords="offset points",
        ha="right" if is_far_right else "left",
        va="top" if from_top else "bottom",
        size=9,
    )


def _mark_limits(analysis: Analysis, axes: Axes) -> None:
    """Draw a line at each limit of `--within`, and minutes along the top."""
    view, in_rounds = analysis.view, _timed(analysis) == LENGTH
    reach = axes.get_xlim()[1]
    for place, deadline in enumerate(view.within):
        if not deadline.seconds and not in_rounds:
            continue
        at = float(deadline.seconds) / view.pace[-1] if deadline.seconds else deadline.rounds
        if at > _FURTHEST_LIMIT * reach:
            style: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
            style |= {"ha": "right", "va": "top", "size": 9}
            axes.annotate(f"{deadline.label} →", (1, 1), (0, -3 - 12 * place), **style)
        else:
            _mark(axes, deadline.label, at, place, is_far_right=at > 0.75 * reach)
            axes.set_xlim(None, max(axes.get_xlim()[1], at * 1.05))
    if view.within and _timed(analysis).name == view.timed_by:
        drawing.minutes_axis(axes, "top", view.pace[-1], f"minutes, {pace_in_words(analysis)}")


def comebacks(analysis: Analysis, axes: Axes) -> None:
    """Draw how often seat 1 wins once it has each count of cards, with a band for the interval."""
    lines, enough = {}, analysis.enough_games
    for result, style in _styled(analysis):
        points = [each for each in result.comebacks or () if each.games >= enough]
        cards, wins = [each.cards for each in points], [each.wins.share or 0 for each in points]
        [lines[result.label]] = axes.plot(cards, wins, **style)
        if intervals := [each.wins.ci95 for each in points if each.wins.ci95]:
            low, high = zip(*intervals, strict=True)
            axes.fill_between(cards, low, high, color=style["color"], alpha=0.2, linewidth=0)
    who = drawing.label(Players(analysis.view.players).name(1), 20)
    most = max(sum(variant.hand_sizes) for variant in analysis.run.variants)
    axes.set(xlim=(0, most), xlabel=f"cards that {who} falls to or gets to")
    axes.set(ylim=(0, 1.02), ylabel=f"{who} goes on to win")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=True))
    if needs_labels(analysis):
        _legend(analysis, axes, lines)


def by_group(split: str, analysis: Analysis, axes: Axes) -> None:
    """Draw seat 1's wins, or the mean length, in each group of a `--by`."""
    lines, shows_wins = {}, group_words.is_about_wins(analysis, split)
    every = [group for result in analysis.results for group in analysis.groups(result, split)]
    bands = list(dict.fromkeys(map(group_words.band, sorted(every, key=lambda g: g.count))))
    # A measure's bands differ in width, so they are evenly spaced and named.
    by_band = analysis.split_measure(split) is not None
    for result, style in _styled(analysis):
        groups = analysis.groups(result, split)
        points = [
            (
                bands.index(group_words.band(each)) if by_band else _position(each, groups),
                *(
                    (each.wins.share, each.wins.ci95)
                    if shows_wins
                    else (each.mean_rounds, each.ci95)
                ),
            )
            for each in groups
        ]
        lines[result.label] = drawing.series(axes, points, style)
    axes.set_xlabel(drawing.label(group_words.heading(analysis, split)))
    if shows_wins:
        axes.set(ylabel=axis_name(analysis, WINS), ylim=(0, 1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    else:
        axes.set(ylabel="mean length (rounds)", ylim=(0, None))
    if by_band:
        drawing.name_columns(axes, bands)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True))
    _legend(analysis, axes, lines)


def _position(group: GroupResult, groups: Sequence[GroupResult]) -> float:
    """Where to draw a band: at its middle or, for an outer one, near its inner end."""
    if len(groups) > 2 and group in (groups[0], groups[-1]):
        half = (groups[1].up_to - groups[1].count) / 2
        return group.up_to - half if group == groups[0] else group.count + half
    return (group.count + group.up_to) / 2
