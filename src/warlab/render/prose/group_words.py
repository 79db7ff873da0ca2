"""The words for the groups of games that `--by` makes."""

from warlab.analysis.figures import Analysis
from warlab.analysis.results import Dealt, VariantResult
from warlab.game.cards import parse_rank, rank_plural
from warlab.render.prose.numbers import rough_percent
from warlab.render.prose.players import Players
from warlab.runs.splits import VALUE
from warlab.runs.stats import ENOUGH_GAMES

_MOST_TOLD = 4


def _cards(analysis: Analysis, split: str) -> str:
    return rank_plural(parse_rank(split), analysis.run.variants[0].numbered)


def question(analysis: Analysis, split: str) -> str:
    return f"Do {'high cards' if split == VALUE else _cards(analysis, split)} help?"


def heading(analysis: Analysis, split: str) -> str:
    what = "value" if split == VALUE else _cards(analysis, split)
    return f"{what} dealt to {Players(analysis.view.players).name(1)}"


def band(group: Dealt) -> str:
    low, high = group.count, group.up_to
    return f"{low:,} to {high:,}" if high > low else f"{low:,}"


def in_words(analysis: Analysis, split: str) -> str:
    told = (_ends(analysis, result, split) for result in analysis.results[:_MOST_TOLD])
    return " ".join(filter(None, told))


def _ends(analysis: Analysis, result: VariantResult, split: str) -> str:
    """The lowest group against the highest, of those that have enough games."""
    enough = 1 if analysis.exact else ENOUGH_GAMES
    groups = [group for group in analysis.dealt(result, split) if group.games >= enough]
    if len(groups) < 2:
        return ""
    text = _wins_by_deal(analysis, result, split, groups[0], groups[-1])
    return (
        f"With {result.label}, {text}." if len(analysis.results) > 1 else f"In this game, {text}."
    )


def _wins_by_deal(
    analysis: Analysis, result: VariantResult, split: str, low: Dealt, high: Dealt
) -> str:
    def held(group: Dealt) -> str:
        if split == VALUE:
            return f"a hand worth {band(group)}"
        cards = rank_plural(parse_rank(split), analysis.record(result).numbered)
        return f"{group.count or 'none'} of the {cards}"

    players = Players(analysis.view.players)
    who = players.name(1) if players.is_named(1) else "the first player"
    return (
        f"{who} wins {rough_percent(low.wins.share or 0)} of games when dealt {held(low)}, and "
        f"{rough_percent(high.wins.share or 0)} when dealt {held(high)}"
    )
