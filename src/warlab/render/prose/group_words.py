"""The titles, headings and sentences for the groups of games that `--by` makes.

A `split` is one value of `--by`, such as `aces`. `analysis/groups.py` makes its groups.
"""

from collections.abc import Iterator

from warlab.analysis.figures import Analysis
from warlab.analysis.results import GroupResult, VariantResult
from warlab.errors import listed
from warlab.game.cards import parse_rank, rank_plural
from warlab.game.measures import LENGTH
from warlab.render import columns
from warlab.render.prose.numbers import plain, rough_percent
from warlab.render.prose.players import Players
from warlab.runs.splits import VALUE

_MOST_TOLD = 4


def _cards(analysis: Analysis, split: str) -> str:
    return rank_plural(parse_rank(split), analysis.run.variants[0].numbered)


def is_about_wins(analysis: Analysis, split: str) -> bool:
    """Whether a split's groups are compared by who wins, and not by length."""
    measure = analysis.split_measure(split)
    return (
        measure is None or measure == LENGTH or (analysis.measure.is_share and not measure.is_share)
    )


def question(analysis: Analysis, split: str) -> str:
    """The question that a split answers, as a title."""
    if (measure := analysis.split_measure(split)) is None:
        return f"Do {'high cards' if split == VALUE else _cards(analysis, split)} help?"
    if measure.unit in measure.label and not is_about_wins(analysis, split):
        return f"Do games with more {measure.label} last longer?"
    what = "who wins" if is_about_wins(analysis, split) else "a game's length"
    return f"Does {what} go with “{heading(analysis, split)}”?"


def heading(analysis: Analysis, split: str) -> str:
    """What a split goes by, as in `aces dealt to Ada`."""
    if measure := analysis.split_measure(split):
        return columns.label(analysis, measure)
    what = "value" if split == VALUE else _cards(analysis, split)
    return f"{what} dealt to {Players(analysis.view.players).name(1)}"


def cautions(analysis: Analysis) -> Iterator[str]:
    """Warn that groups by a measure show no cause. Groups by the deal do, since that is chance."""
    if names := [heading(analysis, s) for s in analysis.view.by if analysis.split_measure(s)]:
        yield f"Groups by {listed(names)} show what goes together, not what causes what."


def band(group: GroupResult) -> str:
    """The values that a group covers, as in `3` or `10 to 19`."""
    low, high = group.count, group.up_to
    return f"{low:,} to {high:,}" if high > low else f"{low:,}"


def in_words(analysis: Analysis, split: str) -> str:
    """Sum up a split, with a sentence for each of the first few variants."""
    told = (_ends(analysis, result, split) for result in analysis.results[:_MOST_TOLD])
    too_few = f"Too few groups by {heading(analysis, split)} have enough games to be compared."
    return " ".join(filter(None, told)) or too_few


def _ends(analysis: Analysis, result: VariantResult, split: str) -> str:
    """Set the lowest group against the highest, of those that have enough games."""
    groups = [
        each for each in analysis.groups(result, split) if each.games >= analysis.enough_games
    ]
    if len(groups) < 2:
        return ""
    (first, low), (last, high) = (_told(analysis, split, groups[at]) for at in (0, -1))
    where = f"With {result.label}" if len(analysis.results) > 1 else "In this game"
    doubt = " That gap could be luck." if _overlap(analysis, split, groups[0], groups[-1]) else ""
    if not is_about_wins(analysis, split):
        return f"{where}, the average length is {first} {low}, and {last} {high}.{doubt}"
    players = Players(analysis.view.players)
    who = players.name(1) if players.is_named(1) else "the first player"
    return f"{where}, {who} wins {first} of games {low}, and {last} {high}.{doubt}"


def _overlap(analysis: Analysis, split: str, *groups: GroupResult) -> bool:
    one, other = (g.wins.ci95 if is_about_wins(analysis, split) else g.ci95 for g in groups)
    return bool(one and other and one[0] <= other[1] and other[0] <= one[1])


def _told(analysis: Analysis, split: str, group: GroupResult) -> tuple[str, str]:
    """A group's figure, and the words that say which group it is."""
    if is_about_wins(analysis, split):
        figure = rough_percent(group.wins.share or 0)
    else:
        figure = "unknown" if group.mean_rounds is None else f"{plain(group.mean_rounds)} rounds"
    if analysis.split_measure(split):
        return figure, f"when “{heading(analysis, split)}” is {band(group)}"
    if split == VALUE:
        return figure, f"when dealt a hand worth {band(group)}"
    return figure, f"when dealt {group.count or 'none'} of the {_cards(analysis, split)}"
