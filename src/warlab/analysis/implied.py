"""Filling in the tallies that a run does not hold, but that follow from those it does.

`Analysis` does this first, so the rest of this package can treat them like any other tally.
"""

from collections import Counter

import attrs

from warlab.game.measures import DECIDED_WINS, LENGTH, is_decided
from warlab.runs.record import Run, VariantRecord
from warlab.runs.stats import Moments
from warlab.runs.tally import Pairs


def with_implied_tallies(run: Run) -> Run:
    """A copy of the run that has decided wins, and zeros for what a rule never came to count."""
    variants = list(map(_with_decided_wins, run.variants))
    for measure in run.counted:
        counting = [v for v in run.variants if measure.name in v.tally.histograms]
        # Which rule counted the name is not kept, but it is one that all of these have.
        if rules := set.intersection(*(set(variant.counters) for variant in counting)):
            variants = [
                _with_zero_count(v, measure.name) if rules <= {*v.counters} else v for v in variants
            ]
    return attrs.evolve(run, variants=variants)


def _with_decided_wins(variant: VariantRecord) -> VariantRecord:
    """Derive decided wins from how the games ended, which every saved run has."""
    wins: Counter[int] = Counter()
    for end, games in variant.tally.histogram("end").items():
        if is_decided(end):
            wins[int(end == 1)] += games
    histograms = {DECIDED_WINS.name: dict(wins)} | variant.tally.histograms
    return attrs.evolve(variant, tally=attrs.evolve(variant.tally, histograms=histograms))


def _with_zero_count(variant: VariantRecord, name: str) -> VariantRecord:
    """Record 0 in every game for a name that the variant's rule could have counted, but did not."""
    tally = variant.tally
    finished = sum(tally.histogram(LENGTH.name).values())
    histograms = {name: {0: finished} if finished else {}} | tally.histograms
    pairs = tally.pairs
    if LENGTH.name in pairs:
        pairs = {name: Pairs(Moments(pairs[LENGTH.name].difference.count))} | pairs
    return attrs.evolve(variant, tally=attrs.evolve(tally, histograms=histograms, pairs=pairs))
