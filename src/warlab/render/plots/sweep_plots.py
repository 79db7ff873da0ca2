"""The panel for a sweep, with one swept option along the bottom.

Each setting of the other options is a line or, where lines could not be read, a row of a heat map.
"""

import re

import attrs
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.ticker import FuncFormatter, NullFormatter

from warlab.analysis.figures import Analysis
from warlab.analysis.results import VariantResult
from warlab.render.plots import canvas, drawing
from warlab.render.plots.quantities import Quantity, pace_in_words
from warlab.render.prose import numbers

_MOST_LINES = 6
_MOST_MARKERS = 30
_MOST_COLUMNS_WITH_FIGURES = 9
_MOST_TICKS = 10
_WIDE_ENOUGH_FOR_GROWTH = 4


@attrs.frozen
class SweepLayout:
    """Variants that were swept together, laid out as rows along one of their options."""

    across: str
    """The option along the bottom."""
    rows: dict[str, dict[str, VariantResult]]
    """The variants, by their other options and then by their value of `across`."""

    @property
    def results(self) -> list[VariantResult]:
        return [result for row in self.rows.values() for result in row.values()]

    @property
    def values(self) -> list[str]:
        values = list(dict.fromkeys(value for row in self.rows.values() for value in row))
        return sorted(values, key=float) if self.is_numeric else values

    @property
    def is_numeric(self) -> bool:
        return all(_is_number(value) for row in self.rows.values() for value in row)

    @property
    def is_heat_map(self) -> bool:
        return len(self.rows) > (_MOST_LINES if self.is_numeric else 1)

    @property
    def height(self) -> float:
        return 0.22 * len(self.rows)


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", text))


def sweeps(analysis: Analysis) -> list[SweepLayout]:
    """Find the run's sweeps: one for each set of options that were swept together."""
    groups: dict[frozenset[str], list[VariantResult]] = {}
    for result in analysis.results:
        if options := frozenset(analysis.record(result).sweep):
            groups.setdefault(options, []).append(result)
    return [_sweep(analysis, group) for group in groups.values() if len(group) > 1]


def _sweep(analysis: Analysis, results: list[VariantResult]) -> SweepLayout:
    """Lay some variants out along their best option for an axis: numeric, with most values."""
    swept = [analysis.record(result).sweep for result in results]

    def suits_an_axis(option: str) -> tuple[bool, int]:
        values = {each[option] for each in swept}
        return all(map(_is_number, values)), len(values)

    across = max(swept[0], key=suits_an_axis)
    values_tell_apart = len({frozenset(each.items()) for each in swept}) == len(swept)
    rows: dict[str, dict[str, VariantResult]] = {}
    for result, values in zip(results, swept, strict=True):
        if values_tell_apart:
            name = ", ".join(f"{option}={v}" for option, v in values.items() if option != across)
        else:
            option = across.rpartition(":")[2]
            name = result.label.replace(f"{option}={values[across]}", f"{option}=…", 1)
        rows.setdefault(name, {})[values[across]] = result
    return SweepLayout(across, rows)


def draw(sweep: SweepLayout, quantity: Quantity, analysis: Analysis, axes: Axes) -> None:
    axes.set_xlabel(drawing.label(sweep.across))
    if sweep.is_heat_map:
        _heat_map(sweep, quantity, analysis, axes)
    else:
        _lines(sweep, quantity, analysis, axes)


def _lines(sweep: SweepLayout, quantity: Quantity, analysis: Analysis, axes: Axes) -> None:
    values, numeric = sweep.values, sweep.is_numeric
    places = {value: float(value) if numeric else at for at, value in enumerate(values)}
    lines, heights = [], []
    for at, row in enumerate(sweep.rows.values()):
        points = [(places[v], *quantity.of(analysis, row[v])) for v in values if v in row]
        style = drawing.line_style(at, len(sweep.rows))
        if not numeric:
            style["linestyle"] = "none"
        lines.append(drawing.series(axes, points, style, marked=len(values) <= _MOST_MARKERS))
        heights += [height for _, height, _ in points if height is not None]
    axes.set_ylabel(quantity.axis(analysis))
    if quantity.is_share:
        axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{share * 100:g}%"))
        if quantity.measure is None:
            axes.set_ylim(0, 1.03)
    elif drawing.is_wide(heights):
        drawing.log_scale(axes, "y")
    across = list(places.values())
    if not numeric:
        _name_columns(axes, values)
        axes.margins(x=0.15)
    elif _needs_log_scale(across, axes):
        drawing.log_scale(axes, "x")
    else:
        drawing.plain_ticks(axes.xaxis, integer=all(float(x).is_integer() for x in across))
    if (
        analysis.view.within
        and quantity.measure
        and quantity.measure.name == analysis.view.timed_by
    ):
        _mark_limits(analysis, axes)
    if len(lines) > 1:
        drawing.legend_below(axes, lines, list(drawing.labels(list(sweep.rows)).values()))


def _needs_log_scale(across: list[float], axes: Axes) -> bool:
    """Whether the swept values need a log scale.

    Beside a log scale of means they get one sooner, since growth as a power, as with the size of a
    deck, is then a straight line.
    """
    if axes.get_yscale() == "log" and drawing.is_wide(across, _WIDE_ENOUGH_FOR_GROWTH):
        return True
    return drawing.is_wide(across) and bool(np.median(across) < max(across) / 4)


def _mark_limits(analysis: Analysis, axes: Axes) -> None:
    """Draw minutes up the side, and a line at each limit that lies among the means."""
    view, (low, high) = analysis.view, axes.get_ylim()
    for deadline in view.within:
        at = float(deadline.seconds) / view.pace[-1] if deadline.seconds else deadline.rounds
        if low < at < high and (deadline.seconds or not view.seconds_per_card):
            axes.axhline(at, color="#444444", linewidth=1)
            where = axes.get_yaxis_transform()
            axes.text(0.99, at, deadline.label, transform=where, ha="right", va="bottom", size=9)
    drawing.minutes_axis(axes, "right", view.pace[-1], f"minutes, {pace_in_words(analysis)}")


def _name_columns(axes: Axes, values: list[str]) -> None:
    step = -(-len(values) // _MOST_TICKS) if all(map(_is_number, values)) else 1
    drawing.name_columns(axes, values, step)


def _heat_map(sweep: SweepLayout, quantity: Quantity, analysis: Analysis, axes: Axes) -> None:
    values = sweep.values
    cells = np.array(
        [
            [quantity.of(analysis, row[value])[0] if value in row else None for value in values]
            for row in sweep.rows.values()
        ],
        dtype=float,
    )
    known = cells[~np.isnan(cells)].tolist()
    wide = not quantity.is_share and drawing.is_wide(known)
    scale = (LogNorm if wide else Normalize)(min(known, default=0), max(known, default=1))
    mesh = axes.pcolormesh(
        np.arange(len(values) + 1) - 0.5,
        np.arange(len(sweep.rows) + 1) - 0.5,
        cells,
        norm=scale,
        cmap="viridis",
    )

    def write(value: float) -> str:
        if quantity.is_share:
            return numbers.percent(value, 0)
        return f"{value:,.0f}" if abs(value) >= 10 else numbers.plain(value)

    for (y, x), value in np.ndenumerate(cells):
        if len(values) <= _MOST_COLUMNS_WITH_FIGURES and not np.isnan(value):
            colour = "black" if scale(value) > 0.6 else "white"
            axes.text(x, y, write(value), ha="center", va="center", color=colour, fontsize=7.5)
    axes.grid(False)
    axes.set_yticks(range(len(cells)), drawing.labels(list(sweep.rows)).values(), fontsize=9)
    _name_columns(axes, values)
    name = quantity.axis(analysis) + (", log scale" if wide else "")
    bar = axes.figure.colorbar(mesh, cax=axes.inset_axes((1.03, 0, 0.04, 1)), label=name)
    canvas.style_axis(bar.ax.yaxis)
    # As a bitmap, the bar would be a picture inside a page's picture.
    bar.solids.set_rasterized(False)  # type: ignore[union-attr]
    bar.solids.set_edgecolor("face")  # type: ignore[union-attr]
    unit, times = ("%", 100) if quantity.is_share else ("", 1)
    bar.ax.yaxis.set_major_formatter(FuncFormatter(lambda v, _: f"{v * times:,.10g}{unit}"))
    bar.ax.yaxis.set_minor_formatter(NullFormatter())
