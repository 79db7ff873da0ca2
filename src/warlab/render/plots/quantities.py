"""What a picture can show of each variant: one value, with its interval."""

from collections.abc import Callable

import attrs

from warlab.analysis.figures import Analysis
from warlab.analysis.results import VariantResult
from warlab.analysis.view_options import Deadline
from warlab.game.measures import DECIDED_WINS, LENGTH, Measure
from warlab.render import columns
from warlab.render.plots import drawing
from warlab.render.prose.answer import at_slowest_pace
from warlab.render.prose.topic import limit_in_words
from warlab.runs.stats import Interval

Estimate = tuple[float | None, Interval | None]


@attrs.frozen
class Quantity:
    """Something to plot for each variant, such as a mean, with its name, title and axis label."""

    name: str
    title: str
    axis: Callable[[Analysis], str]
    of: Callable[[Analysis, VariantResult], Estimate]
    is_share: bool
    measure: Measure | None = None


def axis_name(analysis: Analysis, measure: Measure) -> str:
    """The label for an axis that shows a measure, with its unit."""
    if measure == LENGTH:
        return "length (rounds)"
    name = drawing.label(columns.label(analysis, measure))
    if measure.is_share:
        return f"{name} (share of {'won ' if measure == DECIDED_WINS else ''}games)"
    return f"{name} (a game)" if measure.unit in measure.label else f"{name} ({measure.unit})"


def pace_in_words(analysis: Analysis) -> str:
    """The slowest pace, which is the one that pictures go by, in few words."""
    step = "card" if analysis.view.seconds_per_card else "round"
    return f"at {analysis.view.pace[-1]:g} s a {step}"


def mean_of(analysis: Analysis, measure: Measure) -> Quantity:
    """The quantity that is each variant's mean in a measure."""
    name = "mean length" if measure == LENGTH else drawing.label(columns.label(analysis, measure))
    return Quantity(
        name,
        f"Each variant's share: {name}" if measure.is_share else f"Each variant's {name}",
        lambda analysis: axis_name(analysis, measure),
        lambda analysis, result: analysis.mean(result, measure),
        measure.is_share,
        measure,
    )


def over_within(deadline: Deadline) -> Quantity:
    """The quantity that is each variant's share of games over by a deadline."""

    def share(_analysis: Analysis, result: VariantResult) -> Estimate:
        over = at_slowest_pace(result, deadline).over
        return over.share, over.ci95

    def axis(analysis: Analysis) -> str:
        return (
            f"share of games, {pace_in_words(analysis)}" if deadline.seconds else "share of games"
        )

    name = f"over within {limit_in_words(deadline)}"
    return Quantity(name, f"Games {name}", axis, share, is_share=True)
