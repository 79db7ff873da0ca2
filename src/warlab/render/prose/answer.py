"""The answer to what was asked, in everyday words, for the top of a page."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from warlab.analysis.differences import is_clear_gap
from warlab.analysis.figures import Analysis, change_of
from warlab.analysis.results import Dealt, VariantResult, Within
from warlab.analysis.view_options import Deadline
from warlab.errors import listed
from warlab.game.cards import parse_rank, rank_plural
from warlab.game.measures import WINS, Measure
from warlab.plumbing.words import counted
from warlab.render import columns
from warlab.render.prose import numbers, sentences
from warlab.runs.record import VariantRecord
from warlab.runs.splits import VALUE
from warlab.runs.stats import ENOUGH_GAMES

_MOST_NAMED = 4
# With fewer games a share is not known to three points.
_ROUGH_BELOW = 1000


def answer(analysis: Analysis) -> list[str]:
    """Paragraphs, of which the first answers the most particular question."""
    view, results = analysis.view, analysis.results
    about_wins = analysis.measure == WINS or (analysis.run.settings.hands and not view.measure)
    paragraphs = [_in_time(analysis, deadline) for deadline in view.within]
    if about_wins:
        paragraphs.insert(0, _wins(analysis))
    elif not analysis.is_about_length:
        paragraphs.insert(0, _mean(analysis, analysis.measure))
    paragraphs += (_by_deal(analysis, split) for split in view.by)
    paragraphs.append(_length(analysis))
    if not about_wins:
        paragraphs.append(_changed_wins(analysis))
    paragraphs.append(" ".join(_unfinished(results)))
    if not analysis.run.complete:
        paragraphs.append(sentences.heading(analysis))
    elif not analysis.exact and analysis.run.played < _ROUGH_BELOW:
        paragraphs.append(
            f"This is rough: it rests on only {counted(analysis.run.played, 'game')}."
        )
    return [paragraph for paragraph in paragraphs if paragraph]


def limit_in_words(deadline: Deadline) -> str:
    if deadline.seconds is None:
        return deadline.label
    for unit, size in (("hour", 3600), ("minute", 60)):
        if deadline.seconds % size == 0:
            return counted(int(deadline.seconds // size), unit)
    return _seconds(deadline.seconds)


def at_slowest_pace(result: VariantResult, deadline: Deadline) -> Within:
    return next(within for within in result.within if within.limit == deadline.label)


def _seconds(seconds: float | Fraction) -> str:
    return "1 second" if seconds == 1 else f"{float(seconds):g} seconds"


def _step(analysis: Analysis) -> str:
    return "a card" if analysis.view.seconds_per_card else "a round"


def _percent(share: float) -> str:
    return numbers.percent(share, 0)


def _each(values: dict[str, float], write: Callable[[float], str], noun: str = "") -> str:
    """`3 with a and 5 with b` or, of many, `anywhere from 3 with a to 9 with z`."""
    names = list(values)
    if len(names) > _MOST_NAMED:
        names = [min(names, key=values.__getitem__), max(names, key=values.__getitem__)]
    if len(values) > 1 and len({write(value) for value in values.values()}) == 1:
        which = "either" if len(values) == 2 else "every"
        return f"{write(values[names[0]])}{noun} with {which} set of rules"
    first, *rest = names
    parts = [f"{write(values[first])}{noun} with {first}"]
    parts += (f"{write(values[name])} with {name}" for name in rest)
    return f"anywhere from {' to '.join(parts)}" if len(values) > _MOST_NAMED else listed(parts)


def _in_time(analysis: Analysis, deadline: Deadline) -> str:
    shares = {r.name: at_slowest_pace(r, deadline).over.share or 0 for r in analysis.results}
    limit = limit_in_words(deadline)
    text = f"The chance of finishing within {limit} is {_each(shares, _percent)}."
    if deadline.seconds:
        text += f" That allows {_seconds(analysis.view.pace[-1])} {_step(analysis)}."
    return text


def _means(analysis: Analysis, measure: Measure) -> dict[str, float]:
    means = {result.name: analysis.mean(result, measure)[0] for result in analysis.results}
    return {name: mean for name, mean in means.items() if mean is not None}


def _wins(analysis: Analysis) -> str:
    who = "The first hand" if analysis.run.settings.hands else "The first player"
    shares = _each(_means(analysis, WINS), _percent, " of games")
    parts = [f"{who} wins {shares}.", _doubt(analysis, WINS), _the_rest(analysis.results)]
    return " ".join(filter(None, parts))


def _the_rest(results: Sequence[VariantResult]) -> str:
    """What becomes of the games that the first player does not win."""
    told = results if len(results) <= _MOST_NAMED else ()
    others = {result.name: sentences.other_seats(result, digits=0) for result in told}
    parts = [f"With {name}, {wins}." for name, wins in others.items() if wins]
    return " ".join([*parts, _draws(results)]).strip()


def _draws(results: Sequence[VariantResult]) -> str:
    draws = {r.name: r.outcomes.draw / r.games for r in results if r.outcomes.draw}
    return f"Some games are drawn: {_named_shares(draws)}." if draws else ""


def _changed_wins(analysis: Analysis) -> str:
    """Unasked, only the clear changes are told."""
    if not (changed := [result for _, result in sentences.notable_wins(analysis)]):
        return ""
    told = [*changed[: _MOST_NAMED - 1], analysis.results[0]]
    shares = _each({r.name: r.win_shares[0].share or 0 for r in told}, _percent, " of games")
    text = f"The rules also change how games end: the first player wins {shares}."
    return f"{text} {_the_rest(told)}".strip()


def meanings(analysis: Analysis) -> dict[str, str]:
    """What each name in the answer stands for, if they are few."""
    run = analysis.run

    def meaning(variant: VariantRecord) -> str:
        # What --with adds may override what a variant says of itself.
        if variant.description and not run.added:
            return variant.description
        rules = (rule.in_words for rule in variant.rules)
        return " ".join(rules) or "The classic game."

    return {v.name: meaning(v) for v in run.variants} if len(run.variants) <= _MOST_NAMED else {}


def _mean(analysis: Analysis, measure: Measure) -> str:
    if not (means := _means(analysis, measure)):
        return f"This run has no figure for {columns.label(measure)}."
    values = _each(means, lambda mean: sentences.in_its_unit(mean, measure))
    parts = [f"In an average game, “{columns.label(measure)}” comes to {values}."]
    covered = [(r, sum(analysis.histogram(r, measure).values())) for r in analysis.results]
    if shares := {r.name: games / r.games for r, games in covered if 0 < games < r.finished}:
        parts.append(f"That counts only the games that have it: {_named_shares(shares)}.")
    parts.append(_doubt(analysis, measure))
    return " ".join(filter(None, parts))


def _length(analysis: Analysis) -> str:
    view, results = analysis.view, analysis.results
    steps = {r.name: getattr(r, view.timed_by).mean for r in results if r.finished}
    if not steps:
        return ""
    pace = view.pace[-1]

    def time(mean: float) -> str:
        seconds = mean * pace
        if seconds < 60:
            return _seconds(round(seconds) or seconds)
        return f"{seconds / 60:,.{1 if seconds < 1200 else 0}f} minutes"

    game = "game" if all(r.finished == r.games for r in results) else "game that ends"
    text = f"At {_seconds(pace)} {_step(analysis)}, an average {game} takes"
    text += f" {_each(steps, time)}."
    measure = view.timed_measure
    parts = [_longer_or_shorter(results, measure), text, _doubt(analysis, measure)]
    return " ".join(filter(None, parts))


def _longer_or_shorter(results: Sequence[VariantResult], measure: Measure) -> str:
    if len(results) != 2 or any(result.finished < result.games for result in results):
        return ""
    baseline, other = results
    change = change_of(other, measure)
    if not change or not change.detectable or not change.relative:
        return ""
    way = "longer" if change.relative > 0 else "shorter"
    size = _percent(abs(change.relative))
    return f"Games are {size} {way} with {other.name} than with {baseline.name}."


def _doubt(analysis: Analysis, measure: Measure) -> str:
    """Says so if the figures just given may differ by chance alone."""
    measured = _means(analysis, measure)
    if analysis.exact or len(measured) < 2:
        return ""
    if len(measured) > _MOST_NAMED:
        ranked = sorted(
            (r for r in analysis.results if r.name in measured), key=lambda r: measured[r.name]
        )
        ends = (analysis.record(result) for result in (ranked[0], ranked[-1]))
        return "" if is_clear_gap(analysis.run, measure, *ends) else "Any gap could be luck."
    baseline, *others = analysis.results
    unclear = [r for r in others if r.name in measured and not _is_clear(analysis, r, measure)]
    if not unclear:
        return ""
    if len(others) == 1:
        return "Any gap between the two could be luck."
    return f"For {sentences.names_of(unclear)}, any gap from {baseline.name} could be luck."


def _is_clear(analysis: Analysis, result: VariantResult, measure: Measure) -> bool:
    """Whether its mean is clearly not the baseline's."""
    change = change_of(result, measure)
    if change and change.diff is not None and not analysis.covers_some_deals(result, measure):
        return change.detectable
    return is_clear_gap(analysis.run, measure, analysis.record(result), analysis.run.variants[0])


def _by_deal(analysis: Analysis, split: str) -> str:
    told = (_wins_by_deal(analysis, result, split) for result in analysis.results[:_MOST_NAMED])
    return " ".join(filter(None, told))


def _wins_by_deal(analysis: Analysis, result: VariantResult, split: str) -> str:
    def held(dealt: Dealt) -> str:
        if split == VALUE:
            return f"a hand worth {dealt.count:,} to {dealt.up_to:,}"
        cards = rank_plural(parse_rank(split), analysis.record(result).numbered)
        return f"{dealt.count or 'none'} of the {cards}"

    enough = 1 if analysis.exact else ENOUGH_GAMES
    groups = [dealt for dealt in analysis.dealt(result, split) if dealt.games >= enough]
    if len(groups) < 2:
        return ""
    low, high = groups[0], groups[-1]
    return (
        f"With {result.name}, the first player wins {_percent(low.wins.share or 0)} of games when "
        f"dealt {held(low)}, and {_percent(high.wins.share or 0)} when dealt {held(high)}."
    )


def _unfinished(results: Sequence[VariantResult]) -> Iterator[str]:
    if cycles := {r.name: r.outcomes.cycle / r.games for r in results if r.outcomes.cycle}:
        yield f"Some games go round in circles and never end: {_named_shares(cycles)}."
    if cutoffs := {r.name: r.outcomes.cutoff / r.games for r in results if r.outcomes.cutoff}:
        yield f"Some games were still going when play was stopped: {_named_shares(cutoffs)}."


def _named_shares(shares: dict[str, float]) -> str:
    worst = sorted(shares, key=shares.__getitem__, reverse=True)
    parts = [f"{_percent(shares[name])} with {name}" for name in worst[:_MOST_NAMED]]
    if rest := worst[_MOST_NAMED:]:
        parts.append(f"some with {counted(len(rest), 'other')}")
    return listed(parts)
