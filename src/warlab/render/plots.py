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

from warlab.analysis.figures import Analysis, change_of
from warlab.analysis.results import Dealt, VariantResult
from warlab.game.cards import parse_rank, rank_plural
from warlab.game.measures import LENGTH, WINS, Measure
from warlab.plumbing.words import printable
from warlab.render import column_names, columns, drawing, sentences
from warlab.render.document import dealt_heading
from warlab.render.histogram import Bins
from warlab.runs.splits import VALUE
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
    measure, name = analysis.measure, drawing.label(columns.label(analysis.measure))
    if measure == LENGTH:
        name = "mean length"
        chosen = [
            Panel("How long a game lasts", _distributions),
            Panel("Games still running", _running),
        ]
    else:
        chosen = [Panel(f"Each variant's {name}", _means, len(analysis.results))]
        if not measure.is_share:
            chosen.append(Panel(f"The spread of {name}", _distributions))
    if (others := len(analysis.results) - 1) > 0:
        chosen.append(Panel(f"Difference in {name}", _differences, others))
    if sum(bool(variant.sweep) for variant in analysis.run.variants) > 1:
        chosen.append(Panel("The sweep", _sweep))
    for split in analysis.view.by:
        cards = "high cards" if split == VALUE else rank_plural(parse_rank(split))
        chosen.append(Panel(f"Do {cards} help?", functools.partial(_by_deal, split)))
    return chosen


def comparison_picture(analysis: Analysis, format: str) -> bytes:
    chosen = panels(analysis)
    across = len(chosen) if len(chosen) <= 3 else 2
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
        figure.suptitle(
            textwrap.fill(heading, 60 * min(2, across)), fontsize=10, x=0.005, ha="left"
        )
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
    measure = analysis.measure
    results = [result for result in analysis.results if analysis.histogram(result, measure)]
    values = [analysis.histogram(result, measure) for result in results]
    bins = Bins.covering(values, 45)
    width = bins.width
    edges = np.arange(bins.count + 1) * width + bins.start - 0.5
    lines = []
    for result, each in zip(results, values, strict=True):
        shares, style = bins.shares(each)[:-1], _style(analysis, result)
        # Many staircases on top of each other cannot be followed, but plain lines can.
        if len(results) > _FEW and bins.count > 1:
            lines += axes.plot(edges[:-1] + width / 2, shares, **style)
        else:
            lines += axes.plot(edges, [*shares, shares[-1]], drawstyle="steps-post", **style)
    if not results:
        axes.text(0.5, 0.5, "No game to show", ha="center", transform=axes.transAxes)
    axes.set(xlabel=_axis_name(measure), xlim=(min(0, edges[0]), None), ylim=(0, None))
    axes.set_ylabel(f"share of finished games, in steps of {width:,}")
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


def _axis_name(measure: Measure) -> str:
    if measure == LENGTH:
        return "length (rounds)"
    if measure.is_share:
        return f"{measure.label} (share of games)"
    name = drawing.label(columns.label(measure))
    return f"{name} (a game)" if measure.unit in measure.label else f"{name} ({measure.unit})"


def _one_row_each(analysis: Analysis, axes: Axes, points: Sequence[Point]) -> None:
    """Each point is a variant, with its value and interval."""
    for row, (result, value, interval) in enumerate(points):
        if value is not None:
            reach, colour = _reach(value, interval), _style(analysis, result)["color"]
            # With no interval, a sampled figure is hollow: it is not known to be that precise.
            fill = colour if interval or analysis.exact else "none"
            axes.errorbar(value, row, xerr=reach, fmt="o", ms=4, capsize=5, color=colour, mfc=fill)
    names = [drawing.label(result.name) for result, _, _ in points]
    if len(names) < 9:
        names = [textwrap.fill(name, 20) for name in names]
    axes.set_yticks(range(len(names)), names, fontsize=9)
    axes.set_ylim(len(names) - 0.5, -0.5)


def _means(analysis: Analysis, axes: Axes) -> None:
    measure = analysis.measure
    points = [(result, *analysis.mean(result, measure)) for result in columns.in_order(analysis)]
    _one_row_each(analysis, axes, points)
    axes.set_xlabel(_axis_name(measure))
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if measure.is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _differences(analysis: Analysis, axes: Axes) -> None:
    measure = analysis.measure
    results = [result for result in columns.in_order(analysis) if result.vs_baseline]
    changes = [(result, change_of(result, measure)) for result in results]
    points = [(r, c.diff, c.ci_adjusted) if c else (r, None, None) for r, c in changes]
    _one_row_each(analysis, axes, points)
    axes.axvline(0, color="black", linewidth=0.8)
    if measure.is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1, symbol=None))
    unit, baseline = drawing.label(measure.unit), drawing.label(analysis.results[0].name)
    label = textwrap.fill(f"{unit} more than {baseline}", 38)
    if len(results) > 1 and not analysis.exact:
        label += f"\n(intervals adjusted for {len(results)} comparisons)"
    axes.set_xlabel(label)


def _series(axes: Axes, points: Sequence[Point], style: dict[str, Any], joined: bool = True) -> Any:
    known = [(x, y, interval) for x, y, interval in points if y is not None]
    for x, y, interval in known:
        axes.errorbar([x], [y], yerr=_reach(y, interval), capsize=4, color=style["color"])
    style = style if joined else {**style, "linestyle": "none"}
    return axes.plot([x for x, *_ in known], [y for _, y, _ in known], marker="o", ms=4, **style)[0]


def _swept_measure(analysis: Analysis) -> Measure:
    """The --measure or, failing that, the first among the columns asked for."""
    asked = [name for name in column_names.asked_for(analysis) if isinstance(name, Measure)]
    return asked[0] if asked and analysis.view.measure is None else analysis.measure


def _sweep(analysis: Analysis, axes: Axes) -> None:
    swept = [(r, analysis.record(r).sweep) for r in analysis.results if analysis.record(r).sweep]
    options = dict.fromkeys(option for _, sweep in swept for option in sweep)
    across = max(options, key=lambda o: len({sweep[o] for _, sweep in swept if o in sweep}))
    swept = [(result, sweep) for result, sweep in swept if across in sweep]
    numeric = all(
        sweep[across].removeprefix("-").replace(".", "", 1).isdecimal() for _, sweep in swept
    )
    measure = _swept_measure(analysis)
    series: dict[str, list[Point]] = {}
    for result, sweep in swept:
        value, interval = analysis.mean(result, measure)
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
    axes.set(xlabel=printable(across), ylabel=_axis_name(measure))
    if measure.is_share:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    if numeric:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        axes.margins(x=0.15)
        for text in axes.get_xticklabels():
            text.set(rotation=30, ha="right", rotation_mode="anchor")
    if len(series) > 1:
        _legend(axes, lines, list(series))


def _by_deal(split: str, analysis: Analysis, axes: Axes) -> None:
    lines = []
    for result in analysis.results:
        groups = analysis.dealt(result, split)
        points = [(_position(dealt, groups), dealt.wins.share, dealt.wins.ci95) for dealt in groups]
        lines.append(_series(axes, points, _style(analysis, result)))
    axes.set(xlabel=dealt_heading(analysis, split), ylabel=_axis_name(WINS))
    axes.set_ylim(0, 1)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(axes, lines, [result.name for result in analysis.results])


def _position(dealt: Dealt, groups: Sequence[Dealt]) -> float:
    """The middle of a band. The outer ones reach far, but their games lie at the inner end."""
    if len(groups) > 2 and dealt in (groups[0], groups[-1]):
        half = (groups[1].up_to - groups[1].count) / 2
        return dealt.up_to - half if dealt == groups[0] else dealt.count + half
    return (dealt.count + dealt.up_to) / 2
