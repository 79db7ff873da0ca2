"""The tables of a comparison."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from warlab.analysis.effects import Interaction, MainEffect
from warlab.analysis.figures import Analysis
from warlab.analysis.results import VariantResult
from warlab.analysis.view_options import Deadline
from warlab.game.measures import LENGTH, WINS
from warlab.render import column_names, columns
from warlab.render.formats.blocks import Grid
from warlab.render.prose import group_words, numbers
from warlab.render.prose.answer import at_slowest_pace
from warlab.render.prose.effect_words import clear_interactions, step
from warlab.render.prose.players import Players
from warlab.render.prose.question import Topic, limit_in_words, needs_labels, topic_of
from warlab.runs import stats

_Cell = Callable[[VariantResult], str]
_UNWON = {"draw": "drawn", "cycle": "never end", "cutoff": "cut off"}


def full_grids(analysis: Analysis) -> list[Grid]:
    """Every figure that is shown, with its interval."""
    groups = (_group_grid(analysis, split) for split in analysis.view.by)
    return [main_grid(analysis), *groups, *_effect_grids(analysis)]


def main_grid(analysis: Analysis) -> Grid:
    shown = list(columns.columns(analysis, column_names.shown_names(analysis)))
    return Grid(
        ["variant", *(column.heading for column in shown)],
        [[r.label, *(column.text(r) for column in shown)] for r in columns.in_order(analysis)],
        frozenset(at for at, column in enumerate(shown, 1) if column.about_outcomes),
    )


def _group_grid(analysis: Analysis, split: str) -> Grid:
    rows = [
        [
            result.label,
            group_words.band(group),
            numbers.whole(group.games),
            numbers.share(group.wins),
            numbers.estimate(group.mean_rounds, group.ci95, analysis.exact)
            + numbers.exactly(group.fraction),
        ]
        for result in columns.in_order(analysis)
        for group in analysis.dealt(result, split)
    ]
    wins = f"{Players(analysis.view.players).name(1)} wins"
    return Grid(
        ["variant", group_words.heading(analysis, split), "games", wins, "mean rounds"], rows
    )


def _effect_grids(analysis: Analysis) -> Iterator[Grid]:
    if not (effects := analysis.effects) or not effects.main:
        return
    measure = analysis.measure

    def size(effect: MainEffect | Interaction) -> str:
        if effect.detectable:
            interval = effect.ci_adjusted
            return numbers.estimate(effect.diff, interval, analysis.exact, "+", measure.scale)
        if analysis.exact:
            return "none"
        return "no detectable effect" if effect.ci_adjusted else "too few games differ"

    def means(effect: MainEffect) -> str:
        write = numbers.percent if measure.is_share else numbers.plain
        return " to ".join(write(effect.means[value]) for value in effect.values)

    name = "mean rounds" if measure == LENGTH else columns.label(analysis, measure)
    yield Grid(
        ["option", "change", name, f"effect ({measure.unit})"],
        [[each.option, step(each.values), means(each), size(each)] for each in effects.main],
        left=2,
    )
    rows = [
        [
            *(
                f"{option} {step(values)}"
                for option, values in zip(each.options, each.values, strict=True)
            ),
            size(each),
        ]
        for each in clear_interactions(effects)
    ]
    if rows:
        yield Grid(["change", "together with", f"extra effect ({measure.unit})"], rows, left=2)


def leading_grid(analysis: Analysis) -> Grid:
    """The one table that goes with a page's answer."""
    if topic_of(analysis) is Topic.GROUPS:
        return unlabelled(analysis, _group_grid(analysis, analysis.view.by[0]))
    if topic_of(analysis) is Topic.EFFECTS:
        return next(_effect_grids(analysis))
    if not has_everyday_columns(analysis):
        return unlabelled(analysis, main_grid(analysis))
    shown = list(_everyday_columns(analysis))
    rows = [[r.label, *(cell(r) for _, cell in shown)] for r in columns.in_order(analysis)]
    return unlabelled(analysis, Grid(["rules", *(heading for heading, _ in shown)], rows))


def has_everyday_columns(analysis: Analysis) -> bool:
    is_particular = analysis.view.columns or analysis.exact
    return not is_particular and topic_of(analysis) not in (Topic.GROUPS, Topic.EFFECTS)


def unlabelled(analysis: Analysis, grid: Grid) -> Grid:
    if needs_labels(analysis):
        return grid
    secondary = frozenset(at - 1 for at in grid.secondary)
    return Grid(grid.headings[1:], [row[1:] for row in grid.rows], secondary, left=0)


def _everyday_columns(analysis: Analysis) -> Iterator[tuple[str, _Cell]]:
    """In round figures, and at the slowest pace."""
    view, results, pace = analysis.view, analysis.results, analysis.view.pace[-1:]

    def in_time(deadline: Deadline) -> _Cell:
        return lambda r: numbers.rough_percent(at_slowest_pace(r, deadline).over.share or 0)

    def share(count: Callable[[VariantResult], int | None]) -> _Cell:
        return lambda r: (
            "" if (n := count(r)) is None else numbers.rough_percent(n / max(1, r.games))
        )

    def wins(seat: int) -> _Cell:
        return share(lambda r: dict(enumerate(r.outcomes.wins, 1)).get(seat))

    def unwon(key: str) -> _Cell:
        return share(lambda r: getattr(r.outcomes, key))

    if analysis.measure != WINS and not analysis.is_about_length:
        name = columns.label(analysis, analysis.measure)
        yield f"{name}, on average", lambda r: numbers.plain(analysis.mean(r, analysis.measure)[0])
    for deadline in view.within:
        yield f"over within {limit_in_words(deadline)}", in_time(deadline)
    yield "average minutes", lambda r: numbers.minutes(getattr(r, view.timed_by).mean, pace)
    if topic_of(analysis) is Topic.LENGTH:
        yield (
            "minutes for 9 in 10 games to end",
            lambda r: numbers.minutes(_most_are_over(analysis, r), pace),
        )
    for seat in range(1, max(len(result.win_shares) for result in results) + 1):
        yield f"{Players(view.players).name(seat)} wins", wins(seat)
    for key, heading in _UNWON.items():
        if any(getattr(result.outcomes, key) for result in results):
            yield heading, unwon(key)


def _most_are_over(analysis: Analysis, result: VariantResult) -> int | None:
    """Nine in ten of all games, those that never end among them."""
    if 10 * result.finished < 9 * result.games or not result.finished:
        return None
    lengths = analysis.histogram(result, analysis.view.timed_measure)
    return stats.quantile(lengths, Fraction(9 * result.games, 10 * result.finished))
