"""The paragraphs at the top of a page, which answer the user's question in everyday words.

`topic.py` works out what the question is. `sentences.py` has a terminal's terser conclusion.
"""

from collections.abc import Callable, Iterator

import attrs

from warlab.analysis import verdicts
from warlab.analysis.figures import Analysis, change_of
from warlab.analysis.results import VariantResult, Within
from warlab.analysis.view_options import Deadline
from warlab.errors import listed
from warlab.game.measures import DECIDED_WINS, Measure
from warlab.plumbing.words import counted
from warlab.render import columns
from warlab.render.prose import comeback_words, effect_words, group_words, numbers, sentences
from warlab.render.prose.numbers import rough_percent
from warlab.render.prose.players import Players
from warlab.render.prose.topic import Topic, limit_in_words, pace_in_full, topic_of

MOST_NAMED = 4
# With fewer games a share is not known to three points.
_ROUGH_BELOW = 1000


@attrs.frozen
class Answer:
    """A page's answer. Each text is a short paragraph."""

    lead: str
    """The answer to the question that the options ask."""
    cautions: list[str]
    """Warnings without which the lead could mislead, such as that some games never end."""
    more: list[str]
    """The answers to the other questions that the run has figures for."""


def answer(analysis: Analysis) -> Answer:
    """Answer every topic that the run has figures for, and lead with the one that was asked."""
    if sentences.is_unfair_sample(analysis):
        lead = "There is no answer yet, because not every deal has been played."
        return Answer(lead, [sentences.heading(analysis)], [])
    view, is_other_measure = analysis.view, analysis.is_about_other_measure
    told = {
        Topic.GROUPS: [group_words.in_words(analysis, split) for split in view.by],
        Topic.EFFECTS: [effect_words.in_words(analysis)],
        Topic.COMEBACKS: [comeback_words.in_words(analysis)],
        Topic.MEAN: [_mean(analysis, analysis.measure)] if is_other_measure else [],
        Topic.IN_TIME: [in_time(analysis, deadline) for deadline in view.within],
        Topic.LENGTH: [_length(analysis)],
        Topic.WINS: [_wins(analysis)],
    }
    first = told.pop(topic_of(analysis))
    lead, *more = filter(None, [*first, *(text for texts in told.values() for text in texts)])
    return Answer(lead, list(_cautions(analysis)), more)


def at_slowest_pace(result: VariantResult, deadline: Deadline) -> Within:
    """The share of a variant's games that are over by a deadline, at the slow end of the pace."""
    return next(within for within in result.within if within.limit == deadline.label)


def _quoted(analysis: Analysis, label: str) -> str:
    """Put quotes round a `--label`, which may be any phrase, such as “With a timer”."""
    return f"“{label}”" if analysis.view.labels else label


def _with(analysis: Analysis, label: str) -> str:
    """The words ` with LABEL`, or nothing if there is only one variant."""
    return f" with {_quoted(analysis, label)}" if len(analysis.results) > 1 else ""


def _each(
    analysis: Analysis, values: dict[str, float], write: Callable[[float], str], noun: str = ""
) -> str:
    """Give each variant's value, as in `3 with a and 5 with b`.

    Of many variants, give the ends: `anywhere from 3 with a to 9 with z`.
    """
    labels = list(values)
    if len(labels) > MOST_NAMED:
        labels = [min(labels, key=values.__getitem__), max(labels, key=values.__getitem__)]
    if len(values) > 1 and len({write(value) for value in values.values()}) == 1:
        which = "either" if len(values) == 2 else "every"
        return f"{write(values[labels[0]])}{noun} with {which} set of rules"
    first, *rest = labels
    parts = [f"{write(values[first])}{noun}{_with(analysis, first)}"]
    parts += (write(values[label]) + _with(analysis, label) for label in rest)
    return f"anywhere from {' to '.join(parts)}" if len(values) > MOST_NAMED else listed(parts)


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def in_time(analysis: Analysis, deadline: Deadline) -> str:
    """Say what chance each variant has of being over by a deadline."""
    shares = {r.label: at_slowest_pace(r, deadline).over.share or 0 for r in analysis.results}
    chances = _each(analysis, shares, rough_percent)
    text = f"The chance of finishing within {limit_in_words(deadline)} is {chances}."
    return f"{text} That allows {pace_in_full(analysis)}." if deadline.seconds else text


def _means(analysis: Analysis, measure: Measure) -> dict[str, float]:
    means = {result.label: analysis.mean(result, measure)[0] for result in analysis.results}
    return {label: mean for label, mean in means.items() if mean is not None}


def _wins(analysis: Analysis) -> str:
    """Say who wins, and also of the decided games if draws or endless games would mislead."""
    players, results = Players(analysis.view.players), analysis.results
    unnamed = "The first hand" if analysis.run.settings.hands else "The first player"
    who = players.name(1) if players.is_named(1) else unnamed
    shares = {result.label: result.win_shares[0].share or 0 for result in results}
    draws = {r.label: r.outcomes.draw / r.games for r in results if r.outcomes.draw}
    measure = verdicts.advantage_measure(analysis)
    wins = f"{who} wins {_each(analysis, shares, rough_percent, ' of games')}."
    rest = [
        *_other_seats(analysis),
        f"Some games are drawn: {_shares(analysis, draws)}." if draws else "",
    ]
    decided = _means(analysis, DECIDED_WINS)
    if decided and (measure == DECIDED_WINS or any(map(verdicts.undecided_games_matter, results))):
        who = players.name(1) if players.is_named(1) else unnamed.lower()
        chances = _each(analysis, decided, rough_percent)
        edge = f"Of {sentences.DECIDED_GAMES}, {who} wins {chances}."
        return _joined(wins, *rest, edge, _doubt(analysis, DECIDED_WINS))
    return _joined(wins, _doubt(analysis, measure), *rest)


def _other_seats(analysis: Analysis) -> Iterator[str]:
    results = analysis.results
    for result in results if len(results) <= MOST_NAMED else ():
        if wins := sentences.other_seats(analysis, result, digits=0, opening=len(results) == 1):
            yield (
                f"With {_quoted(analysis, result.label)}, {wins}."
                if len(results) > 1
                else f"{wins}."
            )


def _mean(analysis: Analysis, measure: Measure) -> str:
    """Give each variant's mean in a measure that is neither length nor wins."""
    name = columns.label(analysis, measure)
    if not (means := _means(analysis, measure)):
        return f"This run has no figure for {name}."
    values = _each(analysis, means, lambda mean: sentences.in_its_unit(mean, measure))
    covered = [(r, sum(analysis.histogram(r, measure).values())) for r in analysis.results]
    shares = {r.label: games / r.games for r, games in covered if 0 < games < r.finished}
    return _joined(
        f"In an average game, “{name}” comes to {values}.",
        f"That counts only the games that have it: {_shares(analysis, shares)}." if shares else "",
        _doubt(analysis, measure),
    )


def _length(analysis: Analysis) -> str:
    """Say how long an average game takes, at the slowest pace."""
    view, results = analysis.view, analysis.results
    steps = {r.label: getattr(r, view.timed_by).mean for r in results if r.finished}
    if not steps:
        return "No game came to an end."
    times = _each(analysis, steps, lambda mean: numbers.time(mean * view.pace[-1]))
    game = "game" if all(r.finished == r.games for r in results) else "game that ends"
    return _joined(
        _longer_or_shorter(analysis, view.timed_measure),
        f"At {pace_in_full(analysis)}, an average {game} takes {times}.",
        _doubt(analysis, view.timed_measure),
    )


def _longer_or_shorter(analysis: Analysis, measure: Measure) -> str:
    """Say how much longer the second of two variants is, if that is clear and all games end."""
    results = analysis.results
    if len(results) != 2 or any(result.finished < result.games for result in results):
        return ""
    baseline, other = results
    change = change_of(other, measure)
    if not change or not change.relative or not verdicts.means_differ(analysis, other, measure):
        return ""
    way = "longer" if change.relative > 0 else "shorter"
    size = rough_percent(abs(change.relative))
    one, first = (_with(analysis, result.label) for result in (other, baseline))
    return f"Games are {size} {way}{one} than{first}."


def _doubt(analysis: Analysis, measure: Measure) -> str:
    """A sentence if the means just given may differ by chance alone, and otherwise nothing."""
    measured = _means(analysis, measure)
    if analysis.exact or len(measured) < 2:
        return ""
    if len(measured) > MOST_NAMED:
        return (
            "" if verdicts.Ranking.of(analysis, measure).has_clear_gap else "Any gap could be luck."
        )
    baseline, *others = analysis.results
    unclear = [
        r for r in others if r.label in measured and not verdicts.means_differ(analysis, r, measure)
    ]
    if not unclear:
        return ""
    if len(others) == 1:
        return "Any gap between the two could be luck."
    return f"For {sentences.names_of(unclear)}, any gap from {baseline.label} could be luck."


def _cautions(analysis: Analysis) -> Iterator[str]:
    run, results = analysis.run, analysis.results
    yield from group_words.cautions(analysis)
    yield from effect_words.coverage(analysis)
    if cycles := {r.label: r.outcomes.cycle / r.games for r in results if r.outcomes.cycle}:
        yield f"Some games go round in circles and never end: {_shares(analysis, cycles)}."
    if cutoffs := {r.label: r.outcomes.cutoff / r.games for r in results if r.outcomes.cutoff}:
        yield f"Some games were still going when play was stopped: {_shares(analysis, cutoffs)}."
    if not run.complete:
        yield sentences.heading(analysis, seed=False)
    elif not analysis.exact and run.played < _ROUGH_BELOW:
        yield f"This is rough: it rests on only {counted(run.played, 'game')}."


def _shares(analysis: Analysis, shares: dict[str, float]) -> str:
    """List the largest few of these shares, each with its variant."""
    worst = sorted(shares, key=shares.__getitem__, reverse=True)
    parts = [rough_percent(shares[label]) + _with(analysis, label) for label in worst[:MOST_NAMED]]
    if rest := worst[MOST_NAMED:]:
        parts.append(f"some with {counted(len(rest), 'other')}")
    return listed(parts)
