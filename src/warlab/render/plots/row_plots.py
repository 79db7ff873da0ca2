"""The panels that have a row for each variant: its value, its difference, or how its games end."""

import re
import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from warlab.analysis.figures import Analysis, change_of
from warlab.analysis.results import VariantResult
from warlab.analysis.verdicts import conclusion_measure
from warlab.render import columns
from warlab.render.plots import drawing
from warlab.render.plots.quantities import Estimate, Quantity
from warlab.render.prose import numbers
from warlab.render.prose.players import Players

_LABEL_WIDTH = 22
_SEATS = ("#56B4E9", "#E69F00", "#7FCEB9", "#E5BCD3", "#F0E442", "#B3A2E0", "#EAAE80", "#B8DE8A")
_UNWON = {
    "draw": ("draw", "#DDDDDD"),
    "cycle": ("never ends", "#999999"),
    "cutoff": ("cut off", "#BBBBBB"),
}
_NARROWEST_WITH_A_FIGURE = 0.14


def _row_labels(analysis: Analysis) -> dict[str, str]:
    labels = drawing.labels([result.label for result in analysis.results])
    return {name: _folded(label) for name, label in labels.items()}


def _folded(label: str) -> str:
    """Put a long label on two lines, broken after a sign near the middle."""
    if len(label) <= _LABEL_WIDTH:
        return label
    middle = len(label) // 2
    signs = [found.end() for found in re.finditer("[-+:/= ]", label)]
    near = [at for at in signs if abs(at - middle) < 7]
    at = min(near, key=lambda at: (label[at - 1] == "-", abs(at - middle)), default=middle)
    return f"{label[:at]}\n{label[at:]}"


def height(analysis: Analysis) -> float:
    """The height of axes with a row for each variant, in inches."""
    folded = any("\n" in label for label in _row_labels(analysis).values())
    return 0.4 + (0.34 if folded else 0.24) * len(analysis.results)


def _name_rows(analysis: Analysis, axes: Axes, results: Sequence[VariantResult]) -> None:
    labels = _row_labels(analysis)
    axes.set_yticks(range(len(results)), [labels[result.label] for result in results], fontsize=9)
    axes.set_ylim(len(results) - 0.5, -0.5)


def _dots(analysis: Analysis, axes: Axes, estimates: Sequence[Estimate]) -> None:
    colour = drawing.COLOURS[0]
    for row, (value, interval) in enumerate(estimates):
        if value is not None:
            # With no interval, a sampled figure is hollow: it is not known to be that precise.
            fill = colour if interval or analysis.exact else "none"
            reach = drawing.error_bar(value, interval)
            axes.errorbar(value, row, xerr=reach, fmt="o", ms=4, capsize=5, color=colour, mfc=fill)


def values(quantity: Quantity, analysis: Analysis, axes: Axes) -> None:
    """Draw each variant's value: a bar for a share, and otherwise a dot."""
    results = columns.in_order(analysis)
    estimates = [quantity.of(analysis, result) for result in results]
    _name_rows(analysis, axes, results)
    axes.set_xlabel(quantity.axis(analysis))
    if quantity.is_share:
        _share_bars(axes, [share or 0 for share, _ in estimates], [0] * len(results), _SEATS[0])
        _share_intervals(axes, estimates)
        return
    _dots(analysis, axes, estimates)
    if drawing.is_wide([value for value, _ in estimates if value is not None]):
        drawing.log_scale(axes, "x")
    else:
        drawing.plain_ticks(axes.xaxis)


def differences(analysis: Analysis, axes: Axes) -> None:
    """Draw each variant's difference from the baseline, with its adjusted interval."""
    measure = conclusion_measure(analysis)
    results = [result for result in columns.in_order(analysis) if result.vs_baseline]
    changes = [change_of(result, measure) for result in results]
    _dots(analysis, axes, [(c.diff, c.ci_adjusted) if c else (None, None) for c in changes])
    _name_rows(analysis, axes, results)
    axes.axvline(0, color="black", linewidth=0.8)
    drawing.plain_ticks(axes.xaxis, scale=measure.scale)
    baseline = drawing.labels([result.label for result in analysis.results])[
        analysis.results[0].label
    ]
    label = f"{drawing.label(measure.unit)} more than {baseline}"
    label = textwrap.fill(label, 34, break_on_hyphens=False, break_long_words=False)
    if any(analysis.covers_some_deals(result, measure) for result in results):
        label += "\n(only on deals where both have a figure)"
    if len(results) > 1 and not analysis.exact:
        label += f"\n(intervals adjusted for {len(results)} comparisons)"
    axes.set_xlabel(label, fontsize=9)


def wins(analysis: Analysis, axes: Axes, labelled: bool = True) -> None:
    """Draw how each variant's games end, as one bar with a part for each outcome."""
    results = columns.in_order(analysis)
    parts = {}
    for seat in range(max(len(result.win_shares) for result in results)):
        counts = [sum(result.outcomes.wins[seat : seat + 1]) for result in results]
        parts[drawing.label(Players(analysis.view.players).name(seat + 1)), _SEATS[seat]] = counts
    for key, part in _UNWON.items():
        if any(counts := [getattr(result.outcomes, key) for result in results]):
            parts[part] = counts
    starts, bars = [0.0] * len(results), []
    for (_, colour), counts in parts.items():
        shares = [count / max(1, r.games) for count, r in zip(counts, results, strict=True)]
        bars.append(_share_bars(axes, shares, starts, colour))
        starts = [start + share for start, share in zip(starts, shares, strict=True)]
    _share_intervals(axes, [(r.win_shares[0].share, r.win_shares[0].ci95) for r in results])
    _name_rows(analysis, axes, results)
    if not labelled:
        axes.set_yticks([])
    axes.set_xlabel("share of games")
    drawing.legend_below(axes, bars, [name for name, _ in parts], most_columns=3)


def _share_bars(
    axes: Axes, shares: Sequence[float], starts: Sequence[float], colour: str
) -> object:
    bars = axes.barh(range(len(shares)), shares, 0.7, starts, color=colour, edgecolor="white")
    texts = [numbers.percent(s, 0) if s >= _NARROWEST_WITH_A_FIGURE else "" for s in shares]
    axes.bar_label(bars, texts, label_type="center", fontsize=9)
    axes.set(xlim=(0, 1), xticks=(0, 0.25, 0.5, 0.75, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(False, axis="y")
    return bars


def _share_intervals(axes: Axes, estimates: Sequence[Estimate]) -> None:
    for row, (share, interval) in enumerate(estimates):
        if share is not None and interval:
            reach = drawing.error_bar(share, interval)
            axes.errorbar(share, row, xerr=reach, capsize=3, color="#333333", linewidth=1)
