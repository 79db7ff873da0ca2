"""Pictures of a comparison."""

import functools
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import attrs
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from warlab.analysis.figures import Analysis
from warlab.analysis.results import VariantResult
from warlab.game.cards import rank_label, rank_plural
from warlab.game.measures import MEASURES
from warlab.plumbing.words import normal, printable
from warlab.render import columns, drawing, sentences
from warlab.render.histogram import bin_width, binned
from warlab.runs.stats import Interval

_FEW = 4
_MOST_IN_LEGEND = 12
_PANEL = (5.2, 3.7)

# Where a point goes across, its value, and its interval.
Point = tuple[Any, float | None, Interval | None]


@attrs.frozen
class Panel:
    title: str
    draw: Callable[[Analysis, Axes], None]
    rows: int = 0

    @property
    def height(self) -> float:
        return max(_PANEL[1], 1.2 + 0.22 * self.rows)

    def onto(self, analysis: Analysis, axes: Axes) -> None:
        axes.set_title(self.title)
        self.draw(analysis, axes)


def panels(analysis: Analysis) -> list[Panel]:
    chosen = [
        Panel("How long a game lasts", _distributions),
        Panel("Games still running", _running),
    ]
    if (others := len(analysis.results) - 1) > 0:
        chosen.append(Panel("Difference in mean length", _differences, others))
    if sum(bool(variant.sweep) for variant in analysis.run.variants) > 1:
        chosen.append(Panel("The sweep", _sweep))
    for rank in analysis.view.by:
        chosen.append(Panel(f"Do {rank_plural(rank)} help?", functools.partial(_by_rank, rank)))
    return chosen


def comparison_picture(analysis: Analysis, format: str) -> bytes:
    chosen = panels(analysis)
    across = 3 if len(chosen) == 3 else 2
    rows = [chosen[start : start + across] for start in range(0, len(chosen), across)]
    heights = [max(panel.height for panel in row) for row in rows]
    with drawing.styled():
        figure = Figure(
            figsize=(_PANEL[0] * across * (0.85 if across == 3 else 1), sum(heights) + 0.3)
        )
        grid = figure.add_gridspec(len(rows), across, height_ratios=heights)
        for place, panel in enumerate(chosen):
            panel.onto(analysis, figure.add_subplot(grid[divmod(place, across)]))
        heading = sentences.heading(analysis).replace(
            "± is a 95% interval", "Bars are 95% intervals"
        )
        figure.suptitle(textwrap.fill(heading, 120), fontsize=10, x=0.005, ha="left")
        return drawing.to_bytes(figure, format)


def panel_svgs(analysis: Analysis) -> list[tuple[str, str]]:
    """Each panel's title and SVG element, so that a page can stack them on a narrow screen."""
    pictures = []
    with drawing.styled():
        for panel in panels(analysis):
            figure = Figure(figsize=(_PANEL[0] * 0.9, panel.height * 0.95))
            panel.onto(analysis, figure.add_subplot())
            svg = drawing.to_bytes(figure, "svg").decode()
            pictures.append((panel.title, svg[svg.index("<svg") :]))
    return pictures


def _legend(axes: Axes, lines: Sequence[Any], names: Sequence[str], **options: Any) -> None:
    step = -(-len(lines) // _MOST_IN_LEGEND) or 1
    title = f"1 in {step} named" if step > 1 else None
    if lines:
        drawing.legend(axes, lines[::step], names[::step], title=title, **options)


def _style(analysis: Analysis, result: VariantResult) -> dict[str, Any]:
    return drawing.line_style(analysis.place(result), len(analysis.results))


def _distributions(analysis: Analysis, axes: Axes) -> None:
    results = [result for result in analysis.results if result.finished]
    lengths = [analysis.record(result).tally.histogram("rounds") for result in results]
    width, bins = bin_width(lengths, 45)
    edges = np.arange(bins + 1) * width + 0.5
    lines = []
    for result, each in zip(results, lengths, strict=True):
        shares, style = binned(each, width, bins)[:-1], _style(analysis, result)
        # Many staircases on top of each other cannot be followed, but plain lines can.
        if len(results) > _FEW and bins > 1:
            lines += axes.plot(edges[:-1] + width / 2, shares, **style)
        else:
            lines += axes.plot(edges, [*shares, shares[-1]], drawstyle="steps-post", **style)
    if not results:
        axes.text(0.5, 0.5, "No game finished", ha="center", transform=axes.transAxes)
    axes.set(xlabel="length (rounds)", xlim=(0, None), ylim=(0, None))
    axes.set_ylabel(f"share of finished games, per {f'{width:,} rounds' if width > 1 else 'round'}")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(axes, lines, [result.name for result in results], loc="upper right")


def _running(analysis: Analysis, axes: Axes) -> None:
    results = [result for result in analysis.results if result.games]
    longest = max((result.rounds.max or 0 for result in results), default=0)
    last = longest or analysis.run.settings.max_rounds
    lines = []
    for result in results:
        lengths = sorted(analysis.record(result).tally.histogram("rounds").items())
        over = np.cumsum([0, *(times for _, times in lengths), 0])
        running = np.where(over < result.games, (result.games - over) / result.games, np.nan)
        rounds = [0, *(length for length, _ in lengths), last]
        lines += axes.plot(rounds, running, drawstyle="steps-post", **_style(analysis, result))
    axes.set(xlabel="rounds played", ylabel="share of all games (log scale)", yscale="log")
    axes.set(xlim=(0, None), ylim=(min(axes.get_ylim()[0], 0.08), 1.3))
    axes.yaxis.set_major_formatter(
        FuncFormatter(lambda share, _: f"{share * 100:.12f}".rstrip("0").rstrip(".") + "%")
    )
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    # A long legend would cover these lines, and the panel before has the same one.
    if len(results) <= _FEW or not all(result.finished for result in results):
        _legend(axes, lines, [result.name for result in results], loc="best")


def _reach(value: float, interval: Interval | None) -> list[list[float]] | None:
    return [[max(0, value - interval[0])], [max(0, interval[1] - value)]] if interval else None


def _differences(analysis: Analysis, axes: Axes) -> None:
    results = [result for result in columns.in_order(analysis) if result.vs_baseline]
    for row, result in enumerate(results):
        change = result.vs_baseline.rounds if result.vs_baseline else None
        if change and change.diff is not None:
            reach, colour = (
                _reach(change.diff, change.ci_adjusted),
                _style(analysis, result)["color"],
            )
            axes.errorbar(change.diff, row, xerr=reach, fmt="o", ms=4, capsize=5, color=colour)
    axes.axvline(0, color="black", linewidth=0.8)
    names = [
        textwrap.fill(drawing.label(r.name), 20) if len(results) < 9 else drawing.label(r.name)
        for r in results
    ]
    axes.set_yticks(range(len(results)), names, fontsize=9)
    axes.set_ylim(len(results) - 0.5, -0.5)
    label = textwrap.fill(f"rounds more than {drawing.label(analysis.results[0].name)}", 38)
    if len(results) > 1 and not analysis.exact:
        label += f"\n(intervals adjusted for {len(results)} comparisons)"
    axes.set_xlabel(label)


def _series(axes: Axes, points: Sequence[Point], style: dict[str, Any], joined: bool = True) -> Any:
    known = [(x, y, interval) for x, y, interval in points if y is not None]
    for x, y, interval in known:
        axes.errorbar([x], [y], yerr=_reach(y, interval), capsize=4, color=style["color"])
    style = style if joined else {**style, "linestyle": "none"}
    return axes.plot([x for x, *_ in known], [y for _, y, _ in known], marker="o", ms=4, **style)[0]


def _swept_measure(
    analysis: Analysis, result: VariantResult
) -> tuple[str, float | None, Interval | None]:
    """The first measure among the columns asked for, or else the mean length."""
    for name in (name for word in analysis.view.columns for name in columns.expand(word)):
        measure = "rounds" if name == "mean" else name.replace("-", "_")
        if measure in (each.name for each in MEASURES):
            summary = getattr(result, measure)
            unit = "round" if measure == "first_out" else "per game"
            return f"mean {normal(measure).replace('-', ' ')} ({unit})", summary.mean, summary.ci95
        if name == "wins":
            wins = result.win_shares[0]
            return "seat 1 wins (share of games)", wins.share, wins.ci95
    return "mean length (rounds)", result.rounds.mean, result.rounds.ci95


def _sweep(analysis: Analysis, axes: Axes) -> None:
    swept = [(r, analysis.record(r).sweep) for r in analysis.results if analysis.record(r).sweep]
    options = dict.fromkeys(option for _, sweep in swept for option in sweep)
    across = max(options, key=lambda o: len({sweep[o] for _, sweep in swept if o in sweep}))
    swept = [(result, sweep) for result, sweep in swept if across in sweep]
    numeric = all(
        sweep[across].removeprefix("-").replace(".", "", 1).isdecimal() for _, sweep in swept
    )
    series: dict[str, list[Point]] = {}
    for result, sweep in swept:
        measure, value, interval = _swept_measure(analysis, result)
        option = across.rpartition(":")[2]
        name = result.name.replace(f"{option}={sweep[across]}", f"{option}=…", 1)
        x = float(sweep[across]) if numeric else drawing.label(sweep[across])
        series.setdefault(name, []).append((x, value, interval))
    lines = [
        _series(
            axes,
            sorted(points, key=lambda p: p[0]) if numeric else points,
            drawing.line_style(place, len(series)),
            numeric,
        )
        for place, points in enumerate(series.values())
    ]
    axes.set(xlabel=printable(across), ylabel=measure)
    if numeric:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        axes.margins(x=0.15)
        for text in axes.get_xticklabels():
            text.set(rotation=30, ha="right", rotation_mode="anchor")
    if len(series) > 1:
        _legend(axes, lines, list(series))


def _by_rank(rank: int, analysis: Analysis, axes: Axes) -> None:
    lines = []
    for result in analysis.results:
        name = rank_label(rank, analysis.record(result).numbered)
        points = [(d.count, d.wins.share, d.wins.ci95) for d in result.by if d.rank == name]
        lines.append(_series(axes, points, _style(analysis, result)))
    axes.set(xlabel=f"{rank_plural(rank)} dealt to seat 1", ylabel="seat 1 wins (share of games)")
    axes.set_ylim(0, 1)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(axes, lines, [result.name for result in analysis.results])
