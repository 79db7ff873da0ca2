"""A picture of a sweep's effects: a bar for each option, and for each pair that acts together."""

from matplotlib.axes import Axes

from warlab.analysis.effects import Effects, Interaction, MainEffect
from warlab.analysis.figures import Analysis
from warlab.render.plots import drawing
from warlab.render.prose import effect_words

_MOST_INTERACTIONS = 5
_LONGEST_LINE = 26


def _drawn(effects: Effects) -> list[MainEffect | Interaction]:
    return [*effects.main, *effect_words.clear_interactions(effects)[:_MOST_INTERACTIONS]]


def height(effects: Effects) -> float:
    """The height that the axes need for these effects, in inches."""
    return 0.3 + 0.36 * len(_drawn(effects))


def draw(effects: Effects, analysis: Analysis, axes: Axes) -> None:
    drawn, bars = _drawn(effects), {}
    pairs = len(effect_words.clear_interactions(effects))
    together = "extra from two together"
    if pairs > _MOST_INTERACTIONS:
        together += f" ({_MOST_INTERACTIONS} of {pairs} pairs)"
    for row, effect in enumerate(drawn):
        is_main = isinstance(effect, MainEffect)
        bars["one option" if is_main else together] = axes.barh(
            row,
            effect.diff,
            0.65,
            xerr=drawing.error_bar(effect.diff, effect.ci_adjusted),
            color=drawing.COLOURS[5 if is_main else 4],
            error_kw={"capsize": 3, "ecolor": "#333333", "linewidth": 1},
        )
    axes.set_yticks(range(len(drawn)), map(_label, drawn), fontsize=9)
    axes.set_ylim(len(drawn) - 0.5, -0.5)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.grid(False, axis="y")
    axes.use_sticky_edges = False
    drawing.plain_ticks(axes.xaxis, scale=analysis.measure.scale)
    axes.set_xlabel(
        drawing.label(f"change in {effect_words.subject(analysis)} ({analysis.measure.unit})")
    )
    if len(bars) > 1:
        drawing.legend_below(axes, list(bars.values()), list(bars))


def _label(effect: MainEffect | Interaction) -> str:
    if isinstance(effect, MainEffect):
        lines = [effect.option, effect_words.step(effect.values)]
    else:
        lines = [effect.options[0], f"with {effect.options[1]}"]
    return "\n".join(drawing.label(line, _LONGEST_LINE) for line in lines)
