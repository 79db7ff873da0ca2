import itertools
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import warlab
from support.agreeing import rulebook
from warlab.engines.batch import Games, Stop
from warlab.engines.fast.engine import FastEngine
from warlab.engines.reference.dealing import deal
from warlab.game import streams
from warlab.game.measures import END, ROUNDS, ROWS
from warlab.render.prose import numbers
from warlab.runs import stats
from warlab.runs.counting import rows_of, tally_games
from warlab.runs.tally import Tally


def count(table, baseline=None):
    paired = None if baseline is None else rows_of(Games(baseline))
    return tally_games(rows_of(Games(table)), 1, paired)


@pytest.mark.parametrize(
    ("alpha", "freedom", "expected"),
    [(0.05, 1, 12.706), (0.05, 2, 4.303), (0.05, 9, 2.262), (0.01, 30, 2.750), (0.05, 1000, 1.962)],
)
def test_critical_values_match_the_printed_tables(alpha, freedom, expected):
    assert stats.critical_value(alpha, freedom) == pytest.approx(expected, abs=0.001)


def test_wilson_intervals():
    assert stats.wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert stats.wilson(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)


def test_a_percentile_is_a_length_that_occurred():
    lengths = {1: 5, 2: 4, 10: 1}
    assert [stats.quantile(lengths, Fraction(n, 100)) for n in (50, 51, 90, 91)] == [1, 2, 2, 10]


def test_95_per_cent_intervals_cover_the_truth_about_95_per_cent_of_the_time():
    # Gambler's ruin: 5 x 5 rounds with ten cards, whichever card wins, and 4 x 4 with eight.
    ten, eight = (f"deck:ranks={n}:suits=1+pickup=shuffled" for n in (10, 8))
    runs, covered = 400, Counter()
    engines = [FastEngine(rulebook(variant)) for variant in (ten, f"{ten}+low-wins", eight)]
    for seed in range(runs):
        first, mirrored, smaller = (e.play(seed, 1, 500, 10**6, Stop()).table for e in engines)
        tally, other = count(first), count(smaller)
        lengths = [stats.Moments.of(each.histogram("rounds")) for each in (tally, other)]
        for name, truth, (low, high) in [
            ("mean", 25, lengths[0].interval()),
            ("paired", 0, count(mirrored, first).pairs["rounds"].difference.interval()),
            ("unpaired", 9, stats.welch(*lengths)),
            ("share", 0.5, stats.wilson(tally.histogram("end")[1], 500)),
        ]:
            covered[name] += low <= truth <= high
    assert len(covered) == 4
    assert all(0.915 <= times / runs <= 0.98 for times in covered.values()), covered


def test_a_comparison_reports_the_intervals_of_its_games():
    variants = "classic", "last-card-up", "jokers"
    base, up, jokers = warlab.compare(*variants, games=500, seed=3).variants
    played = [FastEngine(rulebook(v)).play(3, 1, 500, 10**6, Stop()).table for v in variants]
    first, second, third = (games[ROUNDS] for games in played)

    def half(interval):
        return (interval[1] - interval[0]) / 2

    def error(values):
        return values.std(ddof=1) / 500**0.5

    assert half(base.rounds.ci95) == pytest.approx(1.9647 * error(first), rel=1e-4)
    assert half(up.vs_baseline.rounds.ci95) == pytest.approx(
        1.9647 * error(second - first), rel=1e-4
    )
    assert half(up.vs_baseline.rounds.ci_adjusted) == pytest.approx(
        2.2482 * error(second - first), rel=1e-4
    )
    assert half(jokers.vs_baseline.rounds.ci95) == pytest.approx(
        1.9624 * np.hypot(error(first), error(third)), rel=1e-3
    )
    assert up.vs_baseline.winner_changed == (played[0][END] != played[1][END]).mean()
    assert (second >= first).all()


def test_counts_and_sums_stay_exact_at_a_trillion_games():
    games = np.zeros((len(ROWS), 4), np.int64)
    games[END], games[ROUNDS] = 1, [10**12, 10**12 - 1, 3, 7]
    baseline = games.copy()
    baseline[ROUNDS] = 1
    total = count(games, baseline)
    for _ in range(38):
        copy = Tally()
        copy.add(total)
        total.add(copy)
    lengths = stats.Moments.of(total.histogram("rounds"))
    assert total.games == lengths.count == 2**40 > 10**12
    assert lengths.squares == 2**38 * (10**24 + (10**12 - 1) ** 2 + 9 + 49)
    assert total.pairs["rounds"].difference.squares == 2**38 * (
        (10**12 - 1) ** 2 + (10**12 - 2) ** 2 + 4 + 36
    )


def test_games_far_into_a_run_are_the_same_on_both_engines():
    played = FastEngine(rulebook("classic")).play(1, 10**12, 1, 10**6, Stop()).table
    assert played[ROUNDS, 0] == warlab.play("classic", seed=1, game=10**12).rounds


def test_the_generator_is_splitmix64():
    outputs = [streams.mix(1234567 + step * streams.GAMMA) for step in (1, 2, 3)]
    assert outputs == [6457827717110365317, 3203168211198807973, 9817491932198370423]
    start = streams.mix(99 + streams.GAMMA)
    one_by_one = [streams.mix(start + step * streams.GAMMA) >> 16 for step in range(1, 201)]
    assert list(itertools.islice(streams.draws(99, 0, 0), 200)) == one_by_one


@pytest.mark.parametrize("deck", [4, 100])
def test_every_order_is_equally_likely(deck):
    stream = streams.draws(1, 0, 0)
    seen = Counter(
        tuple(streams.take_at_random([0, 1, 2, 3], 4, stream, deck)) for _ in range(24_000)
    )
    assert len(seen) == 24
    assert sum((times - 1000) ** 2 / 1000 for times in seen.values()) < 49.7  # Chi-squared at 0.1%


def test_every_deal_is_equally_likely():
    setup = rulebook("deck:ranks=4:suits=1+players=3").setup
    deals = (deal(setup, streams.game_key(1, game), 0) for game in range(6000))
    seen = Counter(tuple(seat.hand[0] for seat in seats) for seats in deals)
    assert len(seen) == 24
    assert sum((times - 250) ** 2 / 250 for times in seen.values()) < 49.7


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0.0%"), (1e-5, "0.0010%"), (0.5, "50.0%"), (0.99999, "99.9990%"), (1, "100.0%")],
)
def test_a_rare_event_is_never_rounded_away(share, text):
    assert numbers.percent(share) == text
