"""Choosing which mixes of changes to screen next, and which of the screened ones to offer.

Nothing here plays a game. Each function works from the trials so far.
"""

import itertools
import math
from collections import Counter
from collections.abc import Container, Iterable, Mapping

from warlab.search.changes import Change
from warlab.search.goal import Goal, GoalStatus, Profile
from warlab.search.predicting import Predictor
from warlab.search.screening import Trial

Mix = tuple[Change, ...]
"""Changes to different rules, in order. The starting game has none."""
Trials = Mapping[Mix, Trial]

MOST_ANSWERS = 5
FEW_ANSWERS = 3
_MOST_PARENTS = 150
_TOO_SOON = 1 / 4
"""Games that need less than this share of the deadline are too short."""

# Penalties and margins, in the units of `Goal.distance`.
_ENDLESS = 1.5
_NO_BETTER = 1.0
_SAME_RULES_AGAIN = 0.25
_CLEARLY_NEARER = 0.15
_ALREADY_OFFERED = 0.4
_SLOW_TO_PLAY = 0.2
_LOPSIDED = 1.5
_HARD_TO_PLAY = 0.3


def promising(goal: Goal, trials: Trials, size: int, tried: Container[Mix]) -> list[Mix]:
    """Return untried mixes of this size, likeliest first.

    Each is made of two *halves* that missed the goal: a mix that is one smaller, and a single
    change. Its score is the predicted distance from the goal, plus penalties that favour mixes
    which are easy to play and differ from the answers so far.
    """
    missed = [mix for mix, trial in trials.items() if trial.status is GoalStatus.MISSES]
    singles = [mix for mix in missed if len(mix) == 1]
    parents = sorted(
        (mix for mix in missed if len(mix) == size - 1), key=lambda mix: _gap(goal, trials[mix])
    )
    halves: dict[Mix, tuple[Trial, Trial]] = {}
    for parent, single in itertools.product(parents[:_MOST_PARENTS], singles):
        mix = tuple(sorted(parent + single))
        if mix not in halves and len(_rules(mix)) == size and _needs_every_change(mix, trials):
            halves[mix] = trials[parent], trials[single]

    predictor = Predictor(trials[()].sample.profile)
    for mix, (one, other) in halves.items():
        if mix in trials:
            predictor.learn(
                _rules(mix), one.sample.profile, other.sample.profile, trials[mix].sample
            )
    answers = good_answers(goal, trials)
    in_answers = {rule for mix in answers for rule in _rules(mix)}
    # With enough answers, a mix that repeats one's rule could at best take its place.
    long_enough = [mix for mix in answers if not _is_over_too_soon(goal, trials[mix])]
    barred = {rule for mix in long_enough for rule in _rules(mix) if len(answers) >= FEW_ANSWERS}
    scores: dict[Mix, float] = {}
    for mix, (one, other) in halves.items():
        if mix not in tried and barred.isdisjoint(_rules(mix)):
            prediction = predictor.predict(_rules(mix), one.sample.profile, other.sample.profile)
            scores[mix] = _score(goal, prediction, trials[()], one, other)
            scores[mix] += _HARD_TO_PLAY * sum(change.difficulty for change in mix)
            scores[mix] += _ALREADY_OFFERED * len(_rules(mix) & in_answers)
    # A prediction is rough, so other rules get a turn before more values of the same ones.
    turns: Counter[frozenset[str]] = Counter()
    for mix in sorted(scores, key=scores.__getitem__):
        scores[mix] += _SAME_RULES_AGAIN * turns[_rules(mix)]
        turns[_rules(mix)] += 1
    return sorted(scores, key=scores.__getitem__)


def _score(goal: Goal, prediction: Profile, start: Trial, one: Trial, other: Trial) -> float:
    """Score the mix of two screened halves. The lower the score, the sooner it is tried."""
    score = goal.distance(prediction)
    if score + _CLEARLY_NEARER > min(_gap(goal, one), _gap(goal, other)):
        score += _NO_BETTER
    # Where the start has endless games, one change that ends them is likely to be enough.
    endless = [trial.sample.endless for trial in (one, other)]
    stays_endless = all(endless) if start.sample.endless else any(endless)
    if stays_endless:
        score += _ENDLESS
    if not start.is_lopsided and (one.is_lopsided or other.is_lopsided):
        score += _LOPSIDED
    return score + _SLOW_TO_PLAY * sum(not trial.is_all_tables for trial in (one, other))


def _gap(goal: Goal, trial: Trial) -> float:
    """Return a trial's distance from the goal, with a penalty for endless games."""
    distance = goal.distance(trial.sample.profile)
    return distance + _ENDLESS if trial.sample.endless else distance


def _rules(mix: Mix) -> frozenset[str]:
    return frozenset(change.rule for change in mix)


def _parts(mix: Mix, trials: Trials) -> list[Mix]:
    """Return the screened mixes that are part of this one, the starting game among them."""
    parts = (part for size in range(len(mix)) for part in itertools.combinations(mix, size))
    return [part for part in parts if part in trials]


def _needs_every_change(mix: Mix, trials: Trials) -> bool:
    """Return whether every screened part of a mix misses the goal, so that no change is idle."""
    return all(trials[part].status is GoalStatus.MISSES for part in _parts(mix, trials) if part)


def best(goal: Goal, trials: Trials) -> list[Mix]:
    """Return the mixes that meet the goal: easiest to play first, then nearest to the start."""
    meeting = [mix for mix, trial in trials.items() if mix and trial.status is GoalStatus.MEETS]

    def order(mix: Mix) -> tuple[bool, tuple[float, bool], float]:
        trial = trials[mix]
        return _is_over_too_soon(goal, trial), difficulty(mix), _drawbacks(goal, trials[()], trial)

    return sorted(_even_if_any(meeting, trials), key=order)


def _is_over_too_soon(goal: Goal, trial: Trial) -> bool:
    """Return whether games are far shorter than allowed: two minutes, say, out of twenty."""
    return not goal.mean and trial.sample.profile.long_game < (goal.max_length or 0) * _TOO_SOON


def good_answers(goal: Goal, trials: Trials) -> list[Mix]:
    """Return the answers that count towards ending the search: not lopsided, no rule shared."""
    return without_shared_rules(mix for mix in best(goal, trials) if not trials[mix].is_lopsided)


def _even_if_any(mixes: list[Mix], trials: Trials) -> list[Mix]:
    """Drop the lopsided mixes, unless that leaves none."""
    return [mix for mix in mixes if not trials[mix].is_lopsided] or mixes


def difficulty(mix: Mix) -> tuple[float, bool]:
    """Return a sort key for how hard a mix is to play. A timer set by the goal wins a tie."""
    return sum(change.difficulty for change in mix), not is_set_by_goal(mix)


def is_set_by_goal(mix: Mix) -> bool:
    """Return whether a mix has a rule whose option the goal sets, as a deadline sets a timer."""
    return any(change.is_set_by_goal for change in mix)


def _drawbacks(goal: Goal, start: Trial, trial: Trial) -> float:
    """Score a trial for a changed length, for draws, and for wins off the middle of the range."""
    sample = trial.sample
    length = abs(math.log(sample.profile.mean_rounds / start.sample.profile.mean_rounds))
    off_centre = abs(sample.profile.wins - sum(goal.wins) / 2) if goal.wins else 0
    return length + 5 * sample.draws / sample.games + 10 * off_centre


def nearest(goal: Goal, trials: Trials) -> list[Mix]:
    """Return the mixes to show if none meets the goal, nearest first.

    Their games all end, and each of their changes brings them nearer.
    """

    def gains(mix: Mix) -> bool:
        others = [trials[part] for part in _parts(mix, trials) if not trials[part].sample.endless]
        margin = _CLEARLY_NEARER if len(mix) > 1 else 0
        return all(_gap(goal, trials[mix]) + margin < _gap(goal, other) for other in others)

    ending = (m for m, trial in trials.items() if trial.sample.decided and not trial.sample.endless)
    near = _even_if_any([mix for mix in ending if mix and gains(mix)], trials)
    return sorted(near, key=lambda mix: _gap(goal, trials[mix]) + _CLEARLY_NEARER * len(mix))


def without_shared_rules(ranked: Iterable[Mix]) -> list[Mix]:
    """Pick up to `MOST_ANSWERS` mixes in order, skipping any that repeats an earlier rule."""
    chosen: list[Mix] = []
    for mix in ranked:
        if not any(_rules(mix) & _rules(other) for other in chosen):
            chosen.append(mix)
    return chosen[:MOST_ANSWERS]


def varied(ranked: list[Mix]) -> list[Mix]:
    """Pick mixes that share no rule. If those are too few, add some that do share one."""
    chosen = without_shared_rules(ranked)
    for mix in ranked:
        if len(chosen) < FEW_ANSWERS and not any(_rules(other) <= _rules(mix) for other in chosen):
            chosen.append(mix)
    return sorted(chosen, key=ranked.index)
