"""What each option of a full sweep does."""

import itertools
import json
from pathlib import Path

import attrs
import numpy as np
import pytest

import warlab
from support.running import plugin
from warlab.analysis.effects import effects
from warlab.game.measures import LENGTH
from warlab.runs.contrasting import SweepGames
from warlab.runs.stats import critical_value
from warlab.runs.storage import saved
from warlab.runs.workers import chunk_sizes

pytestmark = pytest.mark.filterwarnings("ignore::warlab.RuleWarning")

VALUES = {"deck:ranks": ("3", "4"), "face-down": ("0", "1", "3"), "jokers": ("0", "2")}
SWEEP = "deck:ranks=3,4+face-down=0,1,3+jokers=0,2"


def compare(variant=SWEEP, **options):
    return warlab.compare(variant, **{"games": 300, "seed": 1, "jobs": 1} | options)


def fit(table, *terms):
    """Least squares for each game, with a term for each (option, value) or product of them."""
    cells = [dict(zip(VALUES, each, strict=True)) for each in itertools.product(*VALUES.values())]
    design = [[1, *(all(cell[o] == v for o, v in term) for term in terms)] for cell in cells]
    return np.linalg.lstsq(np.array(design, float), table.T, rcond=None)[0][1:]


def assert_agrees(effect, by_game, comparisons):
    half = critical_value(0.05 / comparisons, len(by_game) - 1) * by_game.std(ddof=1)
    half /= len(by_game) ** 0.5
    assert effect.diff == pytest.approx(by_game.mean())
    assert effect.ci_adjusted == pytest.approx((by_game.mean() - half, by_game.mean() + half))
    assert effect.detectable == (abs(by_game.mean()) > half)


@pytest.mark.parametrize("measure", ["rounds", "wars", "wins"])
def test_effects_agree_with_a_least_squares_fit_of_the_games(measure):
    run = compare(measure=measure, keep_games=True, max_rounds=100)
    rows = run.game_records()
    values = [row["winner"] == 1 if measure == "wins" else row[measure] for row in rows]
    table = np.array(values, float).reshape(300, 12)
    if measure != "wins":
        ended = np.array([row["outcome"] != "cutoff" for row in rows]).reshape(300, 12)
        table = table[ended.all(axis=1)]
        assert 100 < len(table) < 300
    found = run.effects
    assert (found.measure, found.games, found.comparisons) == (measure, len(table), 10)
    for effect in found.main:
        start, end = effect.values
        others = [value for value in VALUES[effect.option] if value not in effect.values]
        by_game = fit(table, *([(effect.option, value)] for value in (end, *others)))[0]
        assert_agrees(effect, by_game, 10)
        assert effect.diff == pytest.approx(effect.means[end] - effect.means[start])
        assert abs(effect.diff) == pytest.approx(np.ptp(list(effect.means.values())))
    for effect in found.interactions:
        one, other = ([(o, value) for value in VALUES[o][1:]] for o in effect.options)
        terms = [*zip(one + other), *itertools.product(one, other)]
        term = tuple((o, end) for o, (_, end) in zip(effect.options, effect.values, strict=True))
        assert_agrees(effect, fit(table, *terms)[terms.index(term)], 10)
    for ranked in (found.main, found.interactions):
        sizes = [abs(effect.diff) for effect in ranked]
        assert (len(sizes), sizes) == (3, sorted(sizes, reverse=True))


def simulated(run, table):
    """The effects of a run whose games had these lengths."""
    games = SweepGames(
        attrs.evolve(run.settings, sweep=attrs.evolve(run.settings.sweep, measures=("rounds",)))
    )
    for lengths in table:
        games.add({"rounds": lengths, "end": np.ones_like(lengths)})
    run.variants[0].tally.contrasts = games.contrasts()
    return effects(run, LENGTH)


@pytest.mark.parametrize("same_deals", [False, True])
@pytest.mark.slow
def test_intervals_hold_together_at_the_stated_rate(same_deals):
    compare("deck:ranks=3,4+face-down=0,1+jokers=0,2", games=5, save="run.json")
    run, random = saved.load("run.json"), np.random.default_rng(1)
    a, b, _no_effect = np.indices((2, 2, 2)).reshape(3, 8, 1)
    truth = {"deck:ranks": 13, "face-down": 7, "jokers": 0, ("deck:ranks", "face-down"): 6}
    missed, false_alarms, trials = 0, 0, 600
    for _ in range(trials):
        luck = random.geometric(1 / 20, (8, 200)) + same_deals * random.geometric(1 / 200, 200)
        found = simulated(run, luck + 10 * a + 4 * b + 6 * a * b)
        intervals = {each.option: each.ci_adjusted for each in found.main}
        intervals |= {each.options: each.ci_adjusted for each in found.interactions}
        missed += any(
            not low <= truth.get(key, 0) <= high for key, (low, high) in intervals.items()
        )
        false_alarms += any(each.detectable for each in found.main if each.option == "jokers")
    assert 0.025 < missed / trials < 0.075
    assert 0 < false_alarms / trials < 0.02


def test_sums_stay_exact_for_the_longest_games():
    compare("deck:ranks=3,4+jokers=0,2", games=5, save="run.json")
    run = saved.load("run.json")
    simulated(run, np.array([[0], [0], [10**12], [10**12]]) + np.zeros(5000, int))
    assert run.variants[0].tally.contrasts["rounds"].squares == (5000 * 4 * 10**24, 0, 0)


def test_an_option_that_cannot_matter_has_no_effect_and_a_rare_one_no_interval():
    _, none = compare("deck:ranks=3,4+face-down=1,1e0").effects.main
    assert (none.diff, none.ci_adjusted, none.detectable) == (0, (0, 0), False)
    _, rare = compare("deck:ranks=3,4+round-limit=30,1000").effects.main
    assert (rare.diff > 0, rare.ci_adjusted, rare.detectable) == (True, None, False)


def test_every_deal_gives_effects_from_the_exact_means():
    run = compare(
        "deck:ranks=4,5:suits=1+pickup=winner-first,loser-first", all_deals=True, games=None
    )
    a, b, c, d = (result.rounds.mean for result in run)
    assert {each.option: each.diff for each in run.effects.main} == pytest.approx(
        {"deck:ranks": (c + d - a - b) / 2, "pickup": (b + d - a - c) / 2}
    )
    assert (run.effects.games, run.effects.main[0].ci_adjusted) == (None, None)


def test_a_part_of_the_deals_gives_no_effects():
    played = []
    run = compare(
        "deck:ranks=4,5:suits=1+pickup=winner-first,loser-first",
        all_deals=True,
        progress=lambda done, _: played.append(done),
        cancel=lambda: any(played),
    )
    assert (run.partial, run[0].games > 0, run.effects) == (True, True, None)


def test_a_rules_own_count_can_lead():
    plugin("long.py", "after_round(game)", "game.count('Long wars', game.depth > 1)")
    variant = "deck:ranks=3,4+face-down=0,1+long.py"
    run = compare(variant, measure="long-wars", games=60, engine="reference")
    a, b, c, d = (result.counts["Long wars"].mean for result in run)
    [ranks] = (each for each in run.effects.main if each.option == "deck:ranks")
    assert ranks.diff == pytest.approx((c + d - a - b) / 2)


def test_chunks_and_resuming_change_nothing(monkeypatch):
    compare(save="whole.json")
    monkeypatch.setattr(chunk_sizes, "MOST_GAMES", 70)
    compare(games=100, save="parts.json")
    resumed = warlab.compare(resume="parts.json", games=300, jobs=1)
    assert Path("parts.json").read_text() == Path("whole.json").read_text()
    assert resumed.effects == warlab.load("whole.json").effects
    assert resumed.view(measure="wins").effects.measure == "wins"
    assert resumed.view(measure="wars").effects is None


def test_a_variant_that_never_ends_leaves_nothing_to_cover():
    found = compare("deck:ranks=3,13+face-down=0,1", max_rounds=2).effects
    assert (found.games, found.main, found.interactions) == (0, (), ())


@pytest.mark.parametrize(
    "variants",
    [
        "face-down=0..2",
        "classic face-down=0,1+jokers=0,2",
        "face-down=0,1+jokers=0,2 face-down=2,3+jokers=0,2+ace-low",
        "face-down=0,1+jokers=0,2 face-down=2,3+jokers=1,2",
    ],
)
def test_any_other_run_has_none(cli, variants):
    assert cli(f"compare {variants} --games 3 --jobs 1 --format json").json["effects"] is None


def test_a_sweep_that_was_saved_without_contrasts_has_none_even_when_resumed(cli):
    compare(games=10, save="run.json")
    run = saved.load("run.json")
    run.settings, run.variants[0].tally.contrasts = attrs.evolve(run.settings, sweep=None), {}
    saved.save(run, "run.json")
    ran = cli("compare --resume run.json --games 20 --jobs 1 --format json")
    assert json.loads(ran.out)["effects"] is None
