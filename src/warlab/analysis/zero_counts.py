"""A name that a variant's rule could have counted, and never did, is 0 there and not missing."""

import attrs

from warlab.game.measures import LENGTH
from warlab.runs.record import Run, VariantRecord
from warlab.runs.stats import Moments
from warlab.runs.tally import Pairs


def with_zero_counts(run: Run) -> Run:
    variants = run.variants
    for measure in run.counted:
        counting = [v for v in run.variants if measure.name in v.tally.histograms]
        # Which rule counted the name is not kept, but it is one that all of these have.
        if rules := set.intersection(*(set(variant.counters) for variant in counting)):
            variants = [_filled(v, measure.name) if rules <= {*v.counters} else v for v in variants]
    return attrs.evolve(run, variants=variants)


def _filled(variant: VariantRecord, name: str) -> VariantRecord:
    tally = variant.tally
    finished = sum(tally.histogram(LENGTH.name).values())
    histograms = {name: {0: finished} if finished else {}} | tally.histograms
    pairs = tally.pairs
    if LENGTH.name in pairs:
        pairs = {name: Pairs(Moments(pairs[LENGTH.name].difference.count))} | pairs
    return attrs.evolve(variant, tally=attrs.evolve(tally, histograms=histograms, pairs=pairs))
