"""The tables of a comparison, as grids of text that each format lays out in its own way.

A terminal shows all of `full_grids`. A page opens with `leading_grid`, and folds the full ones
away.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction

import attrs

from warlab.analysis.comebacks import comebacks_for_table
from warlab.analysis.effects import Interaction, MainEffect
from warlab.analysis.figures import Analysis
from warlab.analysis.results import Share, VariantResult
from warlab.analysis.verdicts import conclusion_measure
from warlab.analysis.view_options import Deadline
from warlab.game.measures import DECIDED_WINS, LENGTH
from warlab.render import column_names, columns
from warlab.render.formats.blocks import Grid
from warlab.render.prose import comeback_words, group_words, numbers
from warlab.render.prose.answer import at_slowest_pace
from warlab.render.prose.effect_words import clear_interactions, step
from warlab.render.prose.players import Players
from warlab.render.prose.topic import Topic, limit_in_words, needs_labels, topic_of
from warlab.runs import stats

_Cell = Callable[[VariantResult], str]
# A share with a wider interval than this is always shown with it.
_WIDEST_FOR_A_ROUND_FIGURE = 0.1
_UNWON = {"draw": "drawn", "cycle": "never end", "cutoff": "cut off"}
_EVERYDAY_HEADINGS = {
    "variant": "rules",
    "cycles": "never end",
    "cutoffs": "cut off",
    "min": "shortest",
    "max": "longest",
    "p90": "90% end by",
    "p99": "99% end by",
    "p99.9": "99.9% end by",
}


def full_grids(analysis: Analysis, everyday: bool = False) -> list[Grid]:
    """Every table, with intervals. `everyday` puts ordinary words in place of terse headings."""
    groups = (_group_grid(analysis, split) for split in analysis.view.by)
    grids = [main_grid(analysis), *groups, *_effect_grids(analysis)]
    if comeback_words.are_shown(analysis) and (comebacks := comeback_grid(analysis)).rows:
        grids.append(comebacks)
    return list(map(_with_everyday_headings, grids)) if everyday else grids


def _with_everyday_headings(grid: Grid) -> Grid:
    return attrs.evolve(grid, headings=[_EVERYDAY_HEADINGS.get(h, h) for h in grid.headings])


def main_grid(analysis: Analysis) -> Grid:
    """The table with a row for each variant."""
    shown = list(columns.columns(analysis, column_names.shown_names(analysis)))
    return Grid(
        ["variant", *(column.heading for column in shown)],
        [[r.label, *(column.text(r) for column in shown)] for r in columns.in_order(analysis)],
        frozenset(at for at, column in enumerate(shown, 1) if column.about_outcomes),
    )


def _group_grid(analysis: Analysis, split: str) -> Grid:
    """The table of one `--by`."""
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
        for group in analysis.groups(result, split)
    ]
    wins = f"{Players(analysis.view.players).name(1)} wins"
    return Grid(
        ["variant", group_words.heading(analysis, split), "games", wins, "mean rounds"], rows
    )


def comeback_grid(analysis: Analysis, everyday: bool = False) -> Grid:
    """The table of seat 1's wins from some counts of cards. `everyday` gives whole percentages."""

    def write(share: Share) -> str:
        is_rough = share.ci95 and share.ci95[1] - share.ci95[0] > _WIDEST_FOR_A_ROUND_FIGURE
        if everyday and not is_rough:
            return numbers.rough_percent(share.share or 0)
        return numbers.share(share)

    who = Players(analysis.view.players).name(1)
    has_undecided = any(result.decided < result.games for result in analysis.results)
    headings = ["variant", f"if {who}", "games", f"{who} goes on to win"]
    rows = [
        [
            result.label,
            comeback_words.count_in_words(each),
            numbers.whole(each.games),
            write(each.wins),
            *([write(each.undecided)] if has_undecided else []),
        ]
        for result in columns.in_order(analysis)
        for each in comebacks_for_table(result.comebacks or ())
    ]
    grid = Grid([*headings, "nobody wins"] if has_undecided else headings, rows, may_split=False)
    return unlabelled(analysis, _with_everyday_headings(grid)) if everyday else grid


def _effect_grids(analysis: Analysis) -> Iterator[Grid]:
    """The table of a sweep's main effects, and that of any pairs which clearly act together."""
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
    """The table that a page opens with, chosen to suit the comparison's topic."""
    if topic_of(analysis) is Topic.GROUPS:
        return unlabelled(analysis, _group_grid(analysis, analysis.view.by[0]))
    if topic_of(analysis) is Topic.EFFECTS:
        return next(_effect_grids(analysis))
    if topic_of(analysis) is Topic.COMEBACKS:
        return comeback_grid(analysis, everyday=True)
    if not has_everyday_columns(analysis):
        return unlabelled(analysis, main_grid(analysis))
    shown = list(_everyday_columns(analysis))
    rows = [[r.label, *(cell(r) for _, cell in shown)] for r in columns.in_order(analysis)]
    return unlabelled(analysis, Grid(["rules", *(heading for heading, _ in shown)], rows))


def has_everyday_columns(analysis: Analysis) -> bool:
    """Whether the leading table is the one in minutes and round percentages."""
    has_own_table = topic_of(analysis) in (Topic.GROUPS, Topic.EFFECTS, Topic.COMEBACKS)
    return not (has_own_table or analysis.view.columns or analysis.exact)


def unlabelled(analysis: Analysis, grid: Grid) -> Grid:
    """Drop a table's column of labels, if there is only one variant and it was given no label."""
    if needs_labels(analysis):
        return grid
    secondary = frozenset(at - 1 for at in grid.secondary)
    return Grid(grid.headings[1:], [row[1:] for row in grid.rows], secondary, 0, grid.may_split)


def _everyday_columns(analysis: Analysis) -> Iterator[tuple[str, _Cell]]:
    """The headings and cells of a page's leading table: in round figures, at the slowest pace."""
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

    if analysis.is_about_other_measure:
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
    if conclusion_measure(analysis) == DECIDED_WINS:
        heading = f"{Players(view.players).possessive(1)} share of won games"
        yield (
            heading,
            lambda r: numbers.rough_percent(r.decided_wins.share or 0) if r.decided else "",
        )
    for key, heading in _UNWON.items():
        if any(getattr(result.outcomes, key) for result in results):
            yield heading, unwon(key)


def _most_are_over(analysis: Analysis, result: VariantResult) -> int | None:
    """The length by which nine in ten of all games have ended, or None if so many never do."""
    if 10 * result.finished < 9 * result.games or not result.finished:
        return None
    lengths = analysis.histogram(result, analysis.view.timed_measure)
    return stats.quantile(lengths, Fraction(9 * result.games, 10 * result.finished))
