"""Draws and endless games neither hide an edge nor invent one."""

import shutil

import numpy as np
import pytest

import warlab
from support.running import ROOT
from warlab.analysis.differences import difference
from warlab.engines.batch import Games
from warlab.game.measures import END, ROWS
from warlab.game.outcomes import CYCLE
from warlab.render.prose.answer import answer
from warlab.runs.counting import rows_of, tally_games

HIDDEN = "pickup=high-first@1+pickup=low-first@2"
SHARE = "seat 1's share of the games that somebody won"


def run(*variants, **options):
    return warlab.compare(*variants, games=4000, seed=1, **options)


def said(result):
    return " ".join(str(result).split())


@pytest.mark.parametrize("measure", [None, "wins", "decided-wins"])
def test_endless_games_do_not_hide_an_edge(measure):
    result = run("classic", HIDDEN, measure=measure)
    first, second = result[1].outcomes.wins
    assert result[1].decided_wins.share == first / (first + second)
    assert not result[1].vs_baseline.wins.detectable
    assert f"raises {SHARE} by" in said(result)
    assert f"to {first / (first + second):.1%} from" in said(result)
    assert "makes no detectable" not in said(result)


def test_the_table_and_the_page_show_what_the_sentence_rests_on():
    result = run("classic", HIDDEN, measure="wins")
    assert "decided wins (points) vs first" in said(result)
    lead = answer(result._analysis).lead
    assert f"{result[1].decided_wins.share:.0%} with {HIDDEN}" in lead
    assert "luck" not in lead


def test_draws_do_not_invent_an_edge():
    result = run("classic", "round-limit=20")
    assert result[1].vs_baseline.wins.detectable
    assert "lowers" not in said(result)
    assert f"no detectable difference to {SHARE}" in said(result.view(measure="wins"))


def test_many_variants_are_ranked_by_it():
    text = said(run("classic", "round-limit=20", HIDDEN, measure="wins"))
    assert f"The highest in decided wins is {HIDDEN}" in text


def test_effects_on_wins_warn_of_draws():
    assert "need not favour anyone" in said(run("round-limit=2,50+jokers=0,2", measure="wins"))


def test_one_variant_gives_both_shares():
    result = run(HIDDEN, measure="wins")
    assert f"That is {result[0].decided_wins.share:.1%} of the games that somebody" in said(result)


def test_it_stays_out_of_sight_if_every_game_is_won():
    assert "decided" not in said(run("classic", "pickup=high-first/shuffled", measure="wins"))


def test_a_variant_that_nobody_wins_has_no_figure(cli):
    line = "compare classic face-down=0 --hand 5 --hand 5 --games 40 --measure decided-wins"
    assert cli(f"{line} --format json").json["variants"][1]["decided_wins"]["share"] is None
    for options in ("", "--format html", "--plot a.svg", "--precision 1"):
        assert cli(f"{line} {options}").code == 0


def test_an_old_saved_run_has_it(cli):
    shutil.copy(ROOT / "tests/data/run-format-1.json", "r.json")
    for variant in cli("report r.json --format json").json["variants"]:
        wins = variant["outcomes"]["wins"]
        assert variant["decided_wins"]["share"] == wins[0] / sum(wins)
        assert not variant["vs_baseline"] or variant["vs_baseline"]["decided_wins"]["ci95"]
    assert "began before" not in cli("report r.json --measure decided-wins").out


def test_its_precision_goes_by_the_decided_games():
    result = warlab.compare("round-limit=2", measure="decided-wins", precision=1, seed=1)[0]
    low, high = result.decided_wins.ci95
    assert 0.0085 < (high - low) / 2 <= 0.01


@pytest.mark.parametrize("agreeing", [0.0, 0.9])
def test_the_interval_covers_the_truth_95_times_in_100(agreeing):
    """The variant leaves 40% of seat 1's losses endless, so its true share is 0.5 / 0.8."""
    saved, rng = run("classic", "last-card-up")._analysis.run, np.random.default_rng(1)

    def rows(ends):
        table = np.ones((len(ROWS), len(ends)), np.int64)
        table[END] = ends
        return rows_of(Games(table))

    covered = 0
    for _ in range(600):
        base, fresh = rng.integers(1, 3, (2, 500))
        own = np.where(rng.random(500) < agreeing, base, fresh)
        own[(own == 2) & (rng.random(500) < 0.4)] = CYCLE
        saved.variants[0].tally = tally_games(rows(base), 1, None)
        saved.variants[1].tally = tally_games(rows(own), 1, rows(base))
        low, high = difference(saved, saved.variants[1]).decided_wins.ci95
        covered += low <= 0.125 <= high
    assert 0.93 <= covered / 600 <= 0.98
