"""Games grouped by a measure, exact fractions, and the mode."""

import statistics

import pytest

import warlab
from support.running import plugin
from warlab.analysis import groups
from warlab.runs.workers import chunk_sizes

pytestmark = pytest.mark.filterwarnings("ignore:.*no effect:warlab.RuleWarning")

SMALL = "deck:ranks=4:suits=1+pickup=winner-first"


def compare(*variants, **options):
    return warlab.compare(*variants, **{"games": 400, "seed": 1, "jobs": 1} | options)


def assert_groups_match_the_games(run, column):
    for result in run:
        rows = [row for row in run.game_records() if row["variant"] == result.name]
        ended = [row for row in rows if row["outcome"] in ("win", "draw")]
        assert sum(group.games for group in result.by) == len(ended)
        for group in result.by:
            own = [row for row in ended if group.count <= row[column] <= group.up_to]
            assert (group.rank, group.games) == (column, len(own))
            assert group.wins.count == sum(row["winner"] == 1 for row in own)
            assert group.mean_rounds == pytest.approx(statistics.mean(r["rounds"] for r in own))


def test_each_value_of_a_narrow_measure_is_a_group_of_finished_games():
    run = compare("classic", "jokers", by="Double Wars", keep_games=True, max_rounds=500)
    assert run[0].outcomes.cutoff
    assert [(group.count, group.up_to) for group in run[0].by[:3]] == [(0, 0), (1, 1), (2, 2)]
    assert_groups_match_the_games(run, "double_wars")


def test_a_wide_measure_gets_the_same_round_bands_in_every_variant():
    run = compare("classic", "face-down=1", by="rounds", keep_games=True)
    bands = sorted({(group.count, group.up_to) for result in run for group in result.by})
    assert 4 <= len(bands) <= 10
    assert [end + 1 for _, end in bands[:-1]] == [start for start, _ in bands[1:]]
    assert all(start % 100 == 0 for start, _ in bands[1:])
    assert_groups_match_the_games(run, "rounds")


def test_a_value_that_nearly_all_games_have_is_a_band_of_its_own():
    assert groups._bands({0: 10_000} | dict.fromkeys(range(5, 30), 1)) == [0, 1, 30]


def test_a_count_that_shows_late_or_is_named_like_a_rank(monkeypatch):
    monkeypatch.setattr(chunk_sizes, "MOST_GAMES", 7)
    plugin("late.py", "after_round(game)", "if game.rounds == 20:\n    game.count('Aces', -2)")
    options = {"games": 100, "with_": "deck:ranks=4", "engine": "reference", "keep_games": True}
    run = compare("late.py", by="counts:aces", **options)
    assert [group.count for group in run[0].by] == [-2, 0]
    assert_groups_match_the_games(run, "counts:Aces")
    assert compare("late.py", "classic", by="counts:aces", **options)[1].by == ()


def test_a_name_that_nothing_counts_is_refused_or_else_costs_no_figure(cli):
    cli("compare classic --by double-war").refused("--by", "double-wars?")
    plugin("idle.py", "after_round(game)", "game.count('long', game.rounds == 9)")
    ran = cli("compare idle.py+deck:ranks=3 --games 9 --by lung --engine reference --format json")
    assert (ran.json["variants"][0]["by"], "So --by is left out" in ran.err) == ([], True)


def test_a_saved_run_shows_only_what_it_tallied(cli):
    shown = cli("compare classic --games 50 --by wars --by aces --save r.json --format json").json
    assert cli("report r.json --by aces,wars --format json").json == shown
    cli("report r.json --by double-wars").refused("did not tally", "--by double-wars")


def test_every_deal_gives_fractions_in_lowest_terms():
    run = warlab.compare(SMALL, f"{SMALL}+round-limit=2", all_deals=True, by="rounds", jobs=1)
    assert str(run[0].rounds.fraction) == "10/3"
    assert str(run[0].win_shares[0].fraction) == "1/2"
    assert str(run[0].by[0].fraction) == "2"
    change = run.to_dict()["variants"][1]["vs_baseline"]["rounds"]
    assert change["fraction"] == {"numerator": -4, "denominator": 3}


def test_a_sample_or_a_part_of_the_deals_gives_no_fraction():
    assert compare(SMALL)[0].rounds.fraction is None
    played = []
    part = warlab.compare(
        SMALL,
        all_deals=True,
        jobs=1,
        progress=lambda done, _: played.append(done),
        cancel=lambda: any(played),
    )
    assert (0 < part[0].games < 24, part[0].rounds.fraction) == (True, None)


def test_the_mode_is_the_least_of_the_commonest_lengths():
    run = compare("classic", games=60, keep_games=True)
    commonest = statistics.multimode(row["rounds"] for row in run.game_records())
    assert len(commonest) > 1
    assert run[0].rounds.mode == min(commonest)
