"""Which pictures a comparison gets, and how they are laid out."""

import textwrap
from collections.abc import Callable, Iterator
from functools import partial

import attrs
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from warlab.analysis.figures import Analysis
from warlab.analysis.verdicts import conclusion_measure, notable_wins
from warlab.game.measures import DECIDED_WINS, WINS, Measure
from warlab.plumbing.words import printable
from warlab.render import column_names
from warlab.render.plots import canvas, curve_plots, drawing, effect_plots, row_plots, sweep_plots
from warlab.render.plots.quantities import Quantity, mean_of, over_within
from warlab.render.prose import comeback_words, group_words, sentences
from warlab.render.prose.topic import Topic, needs_labels, topic_of

# In inches. A height is that of the axes alone.
_WIDTH, _HEIGHT, _MARGINS = 4.9, 2.7, 1.1
_MOST_ROWS_BESIDE_A_SWEEP = 16
_MOST_CURVES_TO_LEAD = 6


@attrs.frozen
class Panel:
    """One picture, not yet drawn. A figure has several side by side, and a page stacks them."""

    title: str
    draw: Callable[[Analysis, Axes], None]
    height: float = _HEIGHT

    def onto(self, analysis: Analysis, figure: Figure, place: object = 111) -> float:
        """Draw it at a place in a figure, and return the inches of height that it needs there."""
        axes = canvas.new_axes(figure, textwrap.fill(printable(self.title), 40), place)
        self.draw(analysis, axes)
        return self.height + _MARGINS + drawing.extra_height(axes)


def panels(analysis: Analysis, always_wins: bool = False) -> list[Panel]:
    """Choose a comparison's pictures, with what was asked about first.

    `always_wins` adds the picture of who wins even where no variant changes that notably.
    """
    others = _measure_panels(analysis, always_wins)
    return [comeback_panel(analysis), *others] if comeback_words.are_shown(analysis) else others


def _measure_panels(analysis: Analysis, always_wins: bool) -> list[Panel]:
    """The pictures of the leading measure, of `--within` and of `--by`."""
    measure, results = analysis.measure, analysis.results
    sweeps, effects = sweep_plots.sweeps(analysis), _effect_panels(analysis)
    in_sweeps = sum(len(sweep.results) for sweep in sweeps)
    # A row for each variant of a large sweep would only repeat it, at great length.
    has_rows = len(results) <= _MOST_ROWS_BESIDE_A_SWEEP or in_sweeps < len(results) / 2
    height = row_plots.height(analysis)

    def swept(quantity: Quantity) -> Iterator[Panel]:
        for sweep in sweeps:
            draw = partial(sweep_plots.draw, sweep, quantity)
            yield Panel(f"The sweep: {quantity.name}", draw, max(_HEIGHT, sweep.height))

    groups = [_group_panel(analysis, split) for split in analysis.view.by]
    if column_names.is_large_sweep(analysis) and not analysis.view.within:
        # Nobody can read a heat map of so many options, or tell their curves apart.
        lines = () if sweeps[0].is_heat_map else swept(mean_of(analysis, measure))
        return [*effects, *lines, *groups]
    wins = [Panel("Who wins", row_plots.wins, height)] if has_rows else []
    chosen = [*effects, *wins] if measure.is_share else effects.copy()
    for quantity in map(over_within, analysis.view.within):
        chosen += swept(quantity)
        if has_rows and in_sweeps < len(results):
            chosen.append(Panel(quantity.title, partial(row_plots.values, quantity), height))
    leading = mean_of(analysis, conclusion_measure(analysis))
    chosen += swept(mean_of(analysis, _swept_measure(analysis)))
    is_other_measure = analysis.is_about_other_measure
    if (
        (is_other_measure or leading.measure == DECIDED_WINS)
        and has_rows
        and in_sweeps < len(results)
    ):
        chosen.append(Panel(leading.title, partial(row_plots.values, leading), height))
    if is_other_measure:
        chosen.append(Panel(f"The spread of {leading.name}", curve_plots.distributions))
    if analysis.is_about_length:
        chosen.append(Panel("How long a game lasts", curve_plots.distributions))
    if analysis.is_about_length or analysis.view.within:
        chosen.append(Panel("Games still running", curve_plots.running))
    if has_rows and len(results) > 1:
        chosen.append(Panel(f"Difference in {leading.name}", row_plots.differences, height))
    if not measure.is_share and (always_wins or _wins_matter(analysis)):
        chosen += wins or swept(mean_of(analysis, WINS))
    return [*chosen, *groups]


def leading_panel(analysis: Analysis) -> Panel:
    """The picture that a page opens with, chosen to suit the comparison's topic."""
    topic = topic_of(analysis)
    if topic is Topic.GROUPS:
        return _group_panel(analysis, analysis.view.by[0])
    if topic is Topic.EFFECTS:
        return _effect_panels(analysis)[0]
    if topic is Topic.COMEBACKS:
        return comeback_panel(analysis)
    has_curves = len(analysis.results) <= _MOST_CURVES_TO_LEAD and not sweep_plots.sweeps(analysis)
    if topic in (Topic.LENGTH, Topic.IN_TIME) and has_curves:
        return Panel("How soon games are over", curve_plots.over_by, 2.2)
    if topic is Topic.WINS and len(analysis.results) <= _MOST_ROWS_BESIDE_A_SWEEP:
        return wins_panel(analysis)
    return _measure_panels(analysis, always_wins=False)[0]


def comeback_panel(analysis: Analysis) -> Panel:
    return Panel("What a lead is worth", curve_plots.comebacks)


def wins_panel(analysis: Analysis) -> Panel:
    draw = partial(row_plots.wins, labelled=needs_labels(analysis))
    return Panel("Who wins", draw, row_plots.height(analysis))


def _effect_panels(analysis: Analysis) -> list[Panel]:
    if not (effects := analysis.effects) or not effects.main:
        return []
    draw = partial(effect_plots.draw, effects)
    return [Panel("Which option matters most", draw, effect_plots.height(effects))]


def _group_panel(analysis: Analysis, split: str) -> Panel:
    return Panel(group_words.question(analysis, split), partial(curve_plots.by_group, split))


def _swept_measure(analysis: Analysis) -> Measure:
    """The measure to draw a sweep in: `--measure` or, failing that, the first of `--columns`."""
    asked = [name for name in column_names.asked_for(analysis) if isinstance(name, Measure)]
    return asked[0] if asked and analysis.view.measure is None else analysis.measure


def _wins_matter(analysis: Analysis) -> bool:
    asked = WINS in column_names.asked_for(analysis) or analysis.run.settings.hands
    return bool(asked or notable_wins(analysis))


def comparison_figure(analysis: Analysis) -> Figure:
    """Draw all of a comparison's pictures in one figure, for `--plot`."""
    # Tall panels go last, so that they stretch no others.
    chosen = sorted(panels(analysis), key=lambda panel: panel.height > 1.5 * _HEIGHT)
    across = 2 if len(chosen) == 4 else min(3, len(chosen))
    rows = [chosen[start : start + across] for start in range(0, len(chosen), across)]
    figure = canvas.new_figure(_WIDTH * across, (_HEIGHT + _MARGINS) * len(rows))
    heights = [max(panel.height for panel in row) for row in rows]
    grid = figure.add_gridspec(len(rows), across, height_ratios=heights)
    needed = [
        max(panel.onto(analysis, figure, grid[y, x]) for x, panel in enumerate(row))
        for y, row in enumerate(rows)
    ]
    figure.set_figheight(sum(needed) + _add_headings(analysis, figure, 56 * across))
    return figure


def _add_headings(analysis: Analysis, figure: Figure, width: int) -> float:
    """Put the title above, and what was played below. Return the inches that they take."""
    played = sentences.heading(analysis).replace(
        "± is a 95% interval", "Whiskers are 95% intervals"
    )
    above = textwrap.wrap(printable(analysis.view.title or ""), width * 2 // 3)
    below = textwrap.wrap(played, width)
    if above:
        figure.suptitle("\n".join(above), fontsize=14, color=canvas.INK, x=0.005, ha="left")
    figure.supxlabel("\n".join(below), fontsize=9, color="#555555", x=0.005, ha="left")
    return 0.3 * len(above) + 0.2 * len(below)


def as_element(analysis: Analysis, panel: Panel, width: float = _WIDTH * 0.95) -> str:
    """Draw one panel as an SVG element, so that a page can stack them on a narrow screen."""
    figure = canvas.new_figure(width, _HEIGHT + _MARGINS)
    figure.set_figheight(panel.onto(analysis, figure))
    svg = canvas.to_bytes(figure, "svg").decode()
    return svg[svg.index("<svg") :]
