"""The effects of a full sweep: which option matters most, and which two act together.

A *full sweep* plays every combination of some options' values, as in a factorial experiment.
`Analysis.effects` calls this for the leading measure.

Each effect is a *contrast*: a sum of the variants' figures with weights that add up to 0
(`runs/sweeps.py`). A sampled run tallies each contrast for each game number, and those sums give
its interval. docs/methods.md has the definitions.
"""

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import attrs

from warlab.game.measures import Measure, spelt_alike, tally_name
from warlab.runs.record import Run
from warlab.runs.stats import ALPHA, ENOUGH_GAMES, Interval, Moments
from warlab.runs.sweeps import Contrast, FullSweep
from warlab.runs.tally import Contrasts


@attrs.frozen(kw_only=True)
class MainEffect:
    """What changing one option does, averaged over all settings of the others."""

    option: str
    means: dict[str, float]
    """The measure's mean for each of the option's values, in the order of the sweep."""
    values: tuple[str, str]
    """The two values whose means are furthest apart, in the order of the sweep."""
    diff: float
    """The mean at the second, less that at the first."""
    ci_adjusted: Interval | None
    detectable: bool


@attrs.frozen(kw_only=True)
class Interaction:
    """How one option's effect depends on another, where it does so most."""

    options: tuple[str, str]
    values: tuple[tuple[str, str], tuple[str, str]]
    """For each option, the value that it is changed from, and the one that it is changed to."""
    diff: float
    """What the two changes do together, less the sum of what each does alone."""
    ci_adjusted: Interval | None
    detectable: bool


@attrs.frozen(kw_only=True)
class Effects:
    """What every option of a full sweep does to one measure."""

    measure: str
    games: int | None
    """How many game numbers have the measure in every variant. None if every deal was played."""
    comparisons: int
    """How many intervals hold together at 95%, shown or not."""
    main: tuple[MainEffect, ...] = ()
    """One for each option. Both these and the interactions go from largest to smallest."""
    interactions: tuple[Interaction, ...] = ()


class _Estimate(NamedTuple):
    """The size of one contrast, with its interval."""

    contrast: Contrast
    diff: float
    ci_adjusted: Interval | None
    detectable: bool


def effects(run: Run, measure: Measure) -> Effects | None:
    """Work out the effects on a measure. None unless the run is a full sweep that tallied them."""
    sweep, exact = run.settings.sweep, run.settings.all_deals
    name = tally_name(measure.name)
    if sweep is None or not (exact or name in sweep.measures):
        return None
    if exact and not run.complete:
        # The first deals in order are no fair sample of them all.
        return None
    if not exact and len(spelt_alike(name, run.counted)) > 1:
        return None
    found = Effects(measure=measure.name, games=0, comparisons=sum(1 for _ in sweep.contrasts()))
    moments = [variant.tally.moments(measure) for variant in run.variants]
    tallied = run.variants[0].tally.contrasts.get(name)
    if not all(each.count for each in moments):
        return found
    if exact:
        means = [Fraction(each.total, each.count) for each in moments]
        return _completed(attrs.evolve(found, games=None), sweep, means, _exact(sweep, means))
    if tallied is None or not tallied.games:
        return found
    means = [Fraction(total, tallied.games) for total in tallied.totals]
    estimates = _sampled(run, sweep, tallied)
    return _completed(attrs.evolve(found, games=tallied.games), sweep, means, estimates)


def _sums(sweep: FullSweep, numbers: Sequence[Any]) -> list[Any]:
    """Work out each contrast from one exact number for each variant."""
    import numpy as np

    return [total for [total] in sweep.sums(np.array(numbers, object))]


def _exact(sweep: FullSweep, means: Sequence[Fraction]) -> Iterator[_Estimate]:
    """Each contrast of a run through every deal, from the variants' exact means."""
    for contrast, total in zip(sweep.contrasts(), _sums(sweep, means), strict=True):
        yield _Estimate(contrast, float(total / sweep.repeats(contrast.options)), None, bool(total))


def _sampled(run: Run, sweep: FullSweep, tallied: Contrasts) -> Iterator[_Estimate]:
    """Each contrast of a sampled run, with an interval that allows for all of them."""
    totals, alpha = _sums(sweep, tallied.totals), ALPHA / len(tallied.squares)
    # Fingerprints cancel out where a contrast sets each game against one with the same rules.
    unlike = _sums(sweep, [int(variant.fingerprint, 16) for variant in run.variants])
    for place, contrast in enumerate(sweep.contrasts()):
        repeats, differing = sweep.repeats(contrast.options), tallied.differing[place]
        # As for any difference, a few games that differ say nothing of the unseen ones.
        is_sound = differing >= ENOUGH_GAMES or not (differing or unlike[place])
        moments = Moments(tallied.games, totals[place], tallied.squares[place])
        ends = moments.interval(alpha) if is_sound else None
        interval = ends and (ends[0] / repeats, ends[1] / repeats)
        clear = bool(interval and not interval[0] <= 0 <= interval[1])
        yield _Estimate(contrast, totals[place] / (tallied.games * repeats), interval, clear)


def _completed(
    found: Effects, sweep: FullSweep, means: Sequence[Fraction], estimates: Iterator[_Estimate]
) -> Effects:
    """Add to `found` the largest contrast of each option, and of each pair of options."""
    main, interactions = [], []
    for options, group in itertools.groupby(estimates, lambda each: each.contrast.options):
        if len(options) == 1:
            widest = max(group, key=lambda each: abs(each.diff))
            main.append(_main_effect(sweep, means, widest))
        else:
            clearest = max(group, key=lambda each: (each.detectable, abs(each.diff)))
            interactions.append(_interaction(sweep, clearest))
    return attrs.evolve(
        found,
        main=tuple(sorted(main, key=lambda each: -abs(each.diff))),
        interactions=tuple(sorted(interactions, key=lambda each: -abs(each.diff))),
    )


def _main_effect(sweep: FullSweep, means: Sequence[Fraction], estimate: _Estimate) -> MainEffect:
    [option], [values] = estimate.contrast.options, _changed_values(sweep, estimate.contrast)
    totals = dict.fromkeys(sweep.values[option], Fraction(0))
    for combination, place in zip(itertools.product(*sweep.values), sweep.places, strict=True):
        totals[combination[option]] += means[place]
    return MainEffect(
        option=sweep.options[option],
        means={value: float(total / sweep.repeats([option])) for value, total in totals.items()},
        values=values,
        diff=estimate.diff,
        ci_adjusted=estimate.ci_adjusted,
        detectable=estimate.detectable,
    )


def _interaction(sweep: FullSweep, estimate: _Estimate) -> Interaction:
    one, other = estimate.contrast.options
    first, second = _changed_values(sweep, estimate.contrast)
    return Interaction(
        options=(sweep.options[one], sweep.options[other]),
        values=(first, second),
        diff=estimate.diff,
        ci_adjusted=estimate.ci_adjusted,
        detectable=estimate.detectable,
    )


def _changed_values(sweep: FullSweep, contrast: Contrast) -> Iterator[tuple[str, str]]:
    """For each option of a contrast, the value that it changes from, and the one it changes to."""
    for option, (start, end) in zip(*contrast, strict=True):
        yield sweep.values[option][start], sweep.values[option][end]
