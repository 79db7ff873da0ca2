"""What all pictures share: colours, labels, legends and scales."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

import matplotlib as mpl
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from matplotlib.transforms import ScaledTranslation

from warlab.plumbing.words import printable
from warlab.render.plots import canvas
from warlab.runs.stats import Interval

# Where a point goes across, its value, and its interval.
Point = tuple[float, float | None, Interval | None]

# Okabe and Ito's palette for colour-blind readers, without its pale yellow.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#777777")
_DASHES = ("-", "--", "-.", ":")
_LONGEST_LABEL = 40
_LEGEND_WIDTH = 58
_WIDE_RANGE = 20


def line_style(place: int, among: int) -> dict[str, Any]:
    """The style of one line `among` several. Dashes differ too, for printing in grey."""
    many = among > len(COLOURS)
    colour = mpl.colormaps["viridis"](0.9 * place / (among - 1)) if many else COLOURS[place]
    return {"color": colour, "linestyle": _DASHES[place % len(_DASHES)], "linewidth": 1.6}


def label(name: str, longest: int = _LONGEST_LABEL) -> str:
    """A name that is safe to draw, with its middle cut out if it is long."""
    name, half = printable(name), longest // 2
    return name if len(name) <= longest else f"{name[: half - 1]}…{name[-half:]}"


def labels(names: Sequence[str]) -> dict[str, str]:
    """Shorten each name for a picture, so that no two come out the same."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(label(name), []).append(name)
    cut: dict[str, str] = {}
    for short, group in alike.items():
        cut |= _where_they_differ(group) if len(group) > 1 else {group[0]: short}
    times = Counter(cut.values())
    return {
        name: cut[name] if times[cut[name]] == 1 else f"{cut[name]} [{place}]"
        for place, name in enumerate(names, 1)
    }


def _where_they_differ(names: Sequence[str]) -> dict[str, str]:
    """Cut from each name the terms, or else the words, that all of them start and end with."""
    for pattern in (r"[^+]+|\+", r"\w{1,12}|\W"):
        split = [re.findall(pattern, printable(name)) for name in names]
        start = _shared_length(split)
        end = _shared_length([pieces[start:][::-1] for pieces in split])
        before, after = "…" if start else "", "…" if end else ""
        cut = [label(f"{before}{''.join(each[start : len(each) - end])}{after}") for each in split]
        if len(set(cut)) == len(cut):
            break
    return dict(zip(names, cut, strict=True))


def _shared_length(sequences: Sequence[Sequence[str]]) -> int:
    """How many items all the sequences start with."""
    places = enumerate(zip(*sequences, strict=False))
    return next((at for at, items in places if len(set(items)) > 1), min(map(len, sequences)))


def legend(axes: Axes, lines: Sequence[Any], names: Sequence[str], **options: Any) -> None:
    # Matplotlib drops an entry whose label starts with an underscore, so labels are set afterwards.
    style: Any = {"frameon": False, "fontsize": 9, "title_fontsize": 9, "labelcolor": canvas.INK}
    box = axes.legend(lines, ["name"] * len(lines), **style, **options)
    for text, name in zip(box.get_texts(), names, strict=True):
        text.set_text(name)


def legend_below(
    axes: Axes,
    lines: Sequence[Any],
    names: Sequence[str],
    title: str | None = None,
    most_columns: int = 4,
) -> None:
    """Put a legend under the x axis, where it covers nothing. Add it after the axis's label."""
    if not lines:
        return
    below = ScaledTranslation(0, -_depth_of_axis(axes), axes.figure.dpi_scale_trans)
    legend(
        axes,
        lines,
        names,
        title=title,
        ncols=max(1, min(most_columns, _LEGEND_WIDTH // (max(map(len, names)) + 6))),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=axes.transAxes + below,
        columnspacing=1,
    )


def _depth_of_axis(axes: Axes) -> float:
    """How many inches the ticks and the label reach below the axes."""
    canvas.as_plain_text(axes)
    box = axes.xaxis.get_tightbbox()
    return (axes.bbox.y0 - box.y0) / axes.figure.dpi if box else 0


def extra_height(axes: Axes) -> float:
    """The inches that a legend, slanted ticks and a second axis need."""
    depth, box = _depth_of_axis(axes), axes.get_legend()
    inches = box.get_window_extent().height / axes.figure.dpi if box else 0
    return inches + max(0, depth - 0.45) + (0.4 if axes.child_axes else 0)


def is_wide(values: Sequence[float], factor: int = _WIDE_RANGE) -> bool:
    """Whether the values span so large a factor that they need a log scale."""
    return bool(values) and 0 < min(values) <= max(values) / factor


def log_scale(axes: Axes, which: Literal["x", "y"]) -> None:
    axis = axes.xaxis if which == "x" else axes.yaxis
    axes.set(**{f"{which}scale": "log"})
    axis.set_label_text(f"{axis.get_label_text()}, log scale")
    _log_ticks(axis)


def _log_ticks(axis: Axis) -> None:
    low, high = axis.get_view_interval()
    steps = (1,) if high > 300 * low else (1, 3) if high > 30 * low else (1, 2, 5)
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter("{x:,.10g}")
    axis.set_minor_formatter(NullFormatter())


def plain_ticks(axis: Axis, integer: bool = False, scale: int = 1) -> None:
    """Give an axis a few round ticks, whose labels are their values times `scale`."""
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=integer))
    axis.set_major_formatter(
        FuncFormatter(lambda value, _: f"{round(value * scale, 12) + 0:,.10g}")
    )


def name_columns(axes: Axes, names: Sequence[str], step: int = 1) -> None:
    """Name the places 0, 1, 2 and so on along the x axis, slanted if the names are long."""
    shown = list(labels(names).values())[::step]
    axes.set_xticks(range(0, len(names), step), shown, fontsize=9)
    if sum(map(len, shown)) > 24:
        for text in axes.get_xticklabels():
            text.set(rotation=35, ha="right", rotation_mode="anchor")


def minutes_axis(axes: Axes, side: Literal["top", "right"], pace: float, name: str) -> None:
    """Add a scale of minutes, opposite an axis whose every step takes `pace` seconds."""
    functions: Any = (lambda steps: steps * pace / 60, lambda minutes: minutes * 60 / pace)
    if side == "top":
        axis: Axis = axes.secondary_xaxis(side, functions=functions).xaxis
    else:
        axis = axes.secondary_yaxis(side, functions=functions).yaxis
    canvas.style_axis(axis)
    axis.set_label_text(name)
    axis.set_minor_formatter(NullFormatter())


def error_bar(value: float, interval: Interval | None) -> list[list[float]] | None:
    """An error bar's length on each side of a value, in the shape that Matplotlib takes."""
    return [[max(0, value - interval[0])], [max(0, interval[1] - value)]] if interval else None


def series(axes: Axes, points: Sequence[Point], style: dict[str, Any], marked: bool = True) -> Any:
    """Draw a line through the points that have a value, with error bars, and return it."""
    known = [(x, y, interval) for x, y, interval in points if y is not None]
    for x, y, interval in known:
        bar = {"capsize": 4} if marked else {"alpha": 0.3}
        axes.errorbar([x], [y], yerr=error_bar(y, interval), color=style["color"], **bar)
    across, up = [x for x, _, _ in known], [y for _, y, _ in known]
    return axes.plot(across, up, marker="o" if marked else "", ms=4, **style)[0]
