"""How a variant differs from the baseline, in every measure. docs/methods.md has the methods."""

import math
from fractions import Fraction

from warlab.analysis.results import Difference, MeasureChange, exact_ratio
from warlab.game.measures import LENGTH, MEASURES, Measure, count_measures
from warlab.runs import stats, target
from warlab.runs.record import Run, VariantRecord
from warlab.runs.stats import ENOUGH_GAMES, Interval, Moments
from warlab.runs.tally import Pairs

# Made-up games that keep the interval of a rare event from shrinking to nothing.
_ONE_DEAL_EACH_WAY = Moments.of({1: 1, -1: 1})
_ONE_WIN_AND_ONE_LOSS = Moments.of({1: 1, 0: 1})


def difference(run: Run, variant: VariantRecord) -> Difference:
    tally, baseline = variant.tally, run.variants[0]
    pairs = tally.pairs.get(LENGTH.name, Pairs()).difference.count
    winners_compare = variant.paired and pairs and not shifted_rules(variant, baseline)
    change = _paired_change if variant.paired else _unpaired_change

    def both_have(measure: Measure) -> bool:
        if not tally.games:
            return True
        tallied = measure.name in tally.histograms and measure.name in baseline.tally.histograms
        return tallied and (measure.name in tally.pairs or not variant.paired)

    counted = filter(both_have, count_measures(tally.histograms))
    return Difference(
        paired=variant.paired,
        pairs=pairs if variant.paired else None,
        differing=tally.differing,
        winner_changed=tally.winner_changed / pairs if winners_compare else None,
        counts={measure.label: change(run, variant, measure) for measure in counted},
        **{measure.name: change(run, variant, measure) for measure in filter(both_have, MEASURES)},
    )


def shifted_rules(variant: VariantRecord, baseline: VariantRecord) -> list[str]:
    """The rules that both have, but that draw from another random stream in each."""
    own, other = variant.tally.streams, baseline.tally.streams
    return [label for label, stream in own.items() if other.get(label, stream) != stream]


def games_compared(run: Run, variant: VariantRecord, measure: Measure) -> int:
    if variant.paired:
        return variant.tally.pairs.get(measure.name, Pairs()).difference.count
    return min(sum(v.tally.histogram(measure.name).values()) for v in (variant, run.variants[0]))


def _alphas(run: Run) -> tuple[float, float]:
    return stats.ALPHA, stats.ALPHA / (len(run.variants) - 1)


def _paired_change(run: Run, variant: VariantRecord, measure: Measure) -> MeasureChange:
    pairs = variant.tally.pairs.get(measure.name, Pairs())
    moments, games = pairs.difference, pairs.difference.count
    # A run that was saved without this count still shows whether any deal differs.
    differing = None if variant.tally.differing is None and moments.squares else pairs.differing
    if variant.same_game and differing == 0:
        sample = moments
    elif measure.is_share:
        sample = moments + _ONE_DEAL_EACH_WAY if games else moments
    else:
        # A few differences say nothing of how large the unseen ones are.
        sample = moments if differing is None or differing >= ENOUGH_GAMES else Moments()
    intervals = [sample.interval(alpha) for alpha in _alphas(run)]
    base = pairs.baseline_total / games if games else None
    return _change(run, games, moments.exact_mean, base, intervals, differing)


def _unpaired_change(run: Run, variant: VariantRecord, measure: Measure) -> MeasureChange:
    tallies = variant.tally, run.variants[0].tally
    own, other = (tally.moments(measure) for tally in tallies)
    games, base = min(own.count, other.count), other.mean
    diff = Fraction(own.total, own.count) - Fraction(other.total, other.count) if games else None
    if measure.is_share and games:
        own, other = own + _ONE_WIN_AND_ONE_LOSS, other + _ONE_WIN_AND_ONE_LOSS
    elif sum(target.games_showing(tally, measure) for tally in tallies) < ENOUGH_GAMES:
        own = Moments()
    intervals = [stats.welch(own, other, alpha) for alpha in _alphas(run)]
    return _change(run, games, diff, base, intervals, None)


def _change(
    run: Run,
    games: int,
    diff: Fraction | None,
    base: float | None,
    intervals: list[Interval | None],
    differing: int | None,
) -> MeasureChange:
    exact = run.settings.all_deals
    plain, adjusted = (None, None) if exact else intervals
    clear = adjusted and games >= ENOUGH_GAMES and not adjusted[0] <= 0 <= adjusted[1]
    return MeasureChange(
        diff=None if diff is None else float(diff),
        fraction=exact_ratio(run, diff),
        ci95=plain,
        ci_adjusted=adjusted,
        relative=diff / abs(base) if diff is not None and base else None,
        detectable=bool(diff if exact else clear),
        differing=differing,
    )


def is_clear_gap(run: Run, measure: Measure, one: VariantRecord, other: VariantRecord) -> bool:
    """Whether two means differ, allowing for every pair that could have been picked."""
    a, b = one.tally.moments(measure), other.tally.moments(measure)
    gap = abs((a.mean or 0) - (b.mean or 0))
    if run.settings.all_deals:
        return gap > 0
    if sum(target.games_showing(v.tally, measure) for v in (one, other)) < ENOUGH_GAMES:
        return False
    # The sum of two standard errors bounds that of a difference, however the two correlate.
    error = (a.standard_error or 0) + (b.standard_error or 0)
    error = min(error, sum(_error_against_baseline(run, v, measure) for v in (one, other)))
    choices = len(run.variants) * (len(run.variants) - 1) / 2
    return gap > error * stats.critical_value(stats.ALPHA / choices, min(a.count, b.count) - 1)


def _error_against_baseline(run: Run, variant: VariantRecord, measure: Measure) -> float:
    """Of the gap between the two means. Infinite unless the pairs give it soundly."""
    pairs = variant.tally.pairs.get(measure.name, Pairs())
    if variant is run.variants[0] or (variant.same_game and variant.tally.differing == 0):
        return 0
    enough = variant.tally.differing is None or pairs.differing >= ENOUGH_GAMES
    if enough and pairs.difference.count == variant.tally.games:
        return pairs.difference.standard_error or 0
    return math.inf
