"""Each variant's difference from the baseline, in every measure, with its intervals.

`Analysis` calls `difference` for each variant after the first. Variants that play the same deals
are *paired*: the difference is taken deal by deal, which cancels much of the luck of the deal. Any
others are compared as independent samples. docs/methods.md names each method.
"""

import math
from fractions import Fraction

from warlab.analysis.results import Difference, MeasureChange, exact_ratio
from warlab.game.measures import DECIDED_WINS, LENGTH, MEASURES, Measure, count_measures
from warlab.runs import stats, target
from warlab.runs.record import Run, VariantRecord
from warlab.runs.stats import ENOUGH_GAMES, Interval, Moments
from warlab.runs.tally import Pairs

# Made-up games that keep the interval of a rare event from shrinking to nothing.
_ONE_DEAL_EACH_WAY = Moments.of({1: 1, -1: 1})
_ONE_WIN_AND_ONE_LOSS = Moments.of({1: 1, 0: 1})


def difference(run: Run, variant: VariantRecord) -> Difference:
    """Compare a variant with the run's baseline, deal by deal if they play the same deals."""
    tally, baseline = variant.tally, run.variants[0]
    pairs = tally.pairs.get(LENGTH.name, Pairs()).difference.count
    winners_compare = variant.paired and pairs and not shifted_rules(variant, baseline)
    change = _paired_change if variant.paired else _unpaired_change

    def both_have(measure: Measure) -> bool:
        if measure.needs_course and not run.settings.tracks_course:
            return False
        if not tally.games or measure == DECIDED_WINS:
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
    """The rules that two variants share, but that draw from another random stream in each."""
    own, other = variant.tally.streams, baseline.tally.streams
    return [label for label, stream in own.items() if other.get(label, stream) != stream]


def games_compared(run: Run, variant: VariantRecord, measure: Measure) -> int:
    """How many games a variant's difference in this measure rests on."""
    if variant.paired and measure != DECIDED_WINS:
        return variant.tally.pairs.get(measure.name, Pairs()).difference.count
    return min(sum(v.tally.histogram(measure.name).values()) for v in (variant, run.variants[0]))


def _alphas(run: Run) -> tuple[float, float]:
    """The error rate of a plain interval, and of one adjusted by Bonferroni's rule."""
    return stats.ALPHA, stats.ALPHA / (len(run.variants) - 1)


def _paired_change(run: Run, variant: VariantRecord, measure: Measure) -> MeasureChange:
    """The mean of a measure's deal-by-deal differences, with no interval if few deals differ."""
    if measure == DECIDED_WINS:
        return _paired_decided_change(run, variant)
    pairs = variant.tally.pairs.get(measure.name, Pairs())
    moments, games, differing = pairs.difference, pairs.difference.count, pairs.differing
    if variant.same_game and differing == 0:
        sample = moments
    elif measure.is_share:
        sample = moments + _ONE_DEAL_EACH_WAY if games else moments
    else:
        # A few differences say nothing of how large the unseen ones are.
        sample = Moments() if _few_differ(pairs) else moments
    intervals = [sample.interval(alpha) for alpha in _alphas(run)]
    base = pairs.baseline_total / games if games else None
    return _change(run, games, moments.exact_mean, base, intervals, differing)


def _few_differ(pairs: Pairs) -> bool:
    return pairs.differing is not None and pairs.differing < ENOUGH_GAMES


def _paired_decided_change(run: Run, variant: VariantRecord) -> MeasureChange:
    """The gap between two shares of decided games, each over all that its own variant decided.

    Keeping only the deals that both decided could hide an edge, since a rule may leave undecided
    the very deals that one seat would have lost. Those shared deals give only the covariance of
    the two shares, and the interval comes from the delta method.
    """
    own, other = (each.tally.moments(DECIDED_WINS) for each in (variant, run.variants[0]))
    games, pairs = min(own.count, other.count), variant.tally.pairs.get(DECIDED_WINS.name)
    differing = pairs.differing if pairs else None
    if not games:
        return _change(run, 0, None, None, [None, None], differing)
    diff = Fraction(own.total, own.count) - Fraction(other.total, other.count)
    is_same = variant.same_game and variant.tally.differing == 0
    error = 0 if is_same else _error_of_decided_gap(own, other, pairs)
    intervals: list[Interval | None] = [
        stats.around(float(diff), error * stats.critical_value(alpha, games + 1))
        for alpha in _alphas(run)
    ]
    return _change(run, games, diff, other.mean, intervals, differing)


def _error_of_decided_gap(own: Moments, other: Moments, pairs: Pairs | None) -> float:
    """The standard error of the gap between two shares of decided games.

    One made-up deal won by each side is added first, as it is for `wins`.
    """
    own, other = own + _ONE_WIN_AND_ONE_LOSS, other + _ONE_WIN_AND_ONE_LOSS
    if pairs is None:
        # A saved run may lack the pairs. This bound holds however the two shares are correlated.
        return (own.standard_error or 0) + (other.standard_error or 0)
    gaps, other_wins = pairs.difference + _ONE_DEAL_EACH_WAY, pairs.baseline_total + 1
    own_wins = other_wins + gaps.total
    both_win = (own_wins + other_wins - gaps.squares) / 2
    p, q = own.total / own.count, other.total / other.count
    products = both_win - q * own_wins - p * other_wins + p * q * gaps.count
    covariance = products / (own.count * other.count)
    return math.sqrt(p * (1 - p) / own.count + q * (1 - q) / other.count - 2 * covariance)


def _unpaired_change(run: Run, variant: VariantRecord, measure: Measure) -> MeasureChange:
    """The gap between two means, with Welch's interval unless the measure is too rare for one."""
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
    """Make the record of a difference. `intervals` are the plain one and the adjusted one."""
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
    """Whether two variants' means differ, allowing for every pair that could have been picked."""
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
    """The standard error of a mean's gap from the baseline's. Infinite unless the pairs give it."""
    pairs = variant.tally.pairs.get(measure.name, Pairs())
    if variant is run.variants[0] or (variant.same_game and variant.tally.differing == 0):
        return 0
    if not _few_differ(pairs) and pairs.difference.count == variant.tally.games:
        return pairs.difference.standard_error or 0
    return math.inf
