"""What rules count, from the engine's totals to every output."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

import warlab
from support.running import plugin
from warlab.engines.batch import Games
from warlab.game.measures import ROWS
from warlab.runs.counting import rows_of, tally_games
from warlab.runs.stats import Moments
from warlab.runs.storage import saved
from warlab.runs.storage.game_rows import KeptGames
from warlab.runs.storage.games_csv import GamesCsv
from warlab.runs.tally import Pairs

pytestmark = pytest.mark.filterwarnings("ignore::warlab.RuleWarning")

ODD = "=1+1|<b>*x*</b>\x1b[31m"


def totals(rounds):
    """Few games have any `late`, and `wars` has a built-in measure's name."""
    return {"swing": 100 - rounds, "late": 3 * (rounds >= 550), "wars": 1}


@pytest.fixture(autouse=True)
def _a_rule_that_counts_the_totals():
    body = f"""
        game.count("swing", -1)
        if game.rounds == 1:
            game.count("swing", 100)
            game.count("wars")
            game.count({ODD!r}, game.winner == 1)
        if game.rounds == 550:
            game.count("late", 3)
    """
    plugin("tally.py", "after_round(game)", body)


def compare(**options):
    variants = "tally.py", "pickup=play-order+tally.py", "last-card-up"
    return warlab.compare(
        *variants, **{"games": 150, "seed": 1, "jobs": 1, "max_rounds": 600} | options
    )


def test_means_differences_and_rows_agree_with_the_totals():
    run = compare(games_csv="g.csv")
    rows = list(csv.DictReader(io.StringIO(Path("g.csv").read_text())))
    base, own, other = rows[0::3], rows[1::3], rows[2::3]
    assert len(rows) == 450
    for name in ("swing", "late", "wars"):
        column = f"counts:{name}"
        for row in (*base, *own):
            assert int(row[column]) == totals(int(row["rounds"]))[name]
        finished = [at for at, row in enumerate(own) if row["outcome"] == "win"]
        values = [int(own[at][column]) for at in finished]
        both = [at for at in finished if base[at]["outcome"] == "win"]
        gaps = [int(own[at][column]) - int(base[at][column]) for at in both]
        summary = run[1].counts[name]
        assert (summary.games, summary.min) == (len(values), min(values))
        assert summary.mean == pytest.approx(np.mean(values))
        assert run[1].vs_baseline.counts[name].diff == pytest.approx(np.mean(gaps))
        assert {row[column] for row in other} == {""}
    assert len(finished) < 150
    assert (run[2].counts, run[2].vs_baseline.counts) == ({}, {})
    assert run.to_records()[2]["counts:swing_mean"] is None
    plain = run.to_dict()["variants"][1]
    assert plain["counts"]["swing"].keys() == plain["rounds"].keys()
    assert plain["vs_baseline"]["counts"]["swing"].keys() == plain["vs_baseline"]["rounds"].keys()


def test_nothing_depends_on_which_chunk_first_shows_a_name():
    whole = compare(save="whole.json", games_csv="one.csv")
    compare(jobs=2, games_csv="two.csv")
    assert Path("two.csv").read_bytes() == Path("one.csv").read_bytes()
    compare(games=1, save="r.json")
    assert "counts:late" not in saved.load("r.json").variants[0].tally.histograms
    assert whole[0].counts["late"].max == 3
    for games in (2, 70, 150):
        resumed = warlab.compare(resume="r.json", games=games, plugins="tally.py", jobs=1)
    assert json.dumps(resumed.to_dict()) == json.dumps(whole.to_dict())
    assert str(warlab.load("r.json")) == str(whole)
    assert Path("r.json").read_bytes() == Path("whole.json").read_bytes()


def test_a_late_name_loses_no_row():
    def written(mode):
        with Path(mode).open(mode) as file:
            rows = GamesCsv(file, mode, ["v"], warn=pytest.fail)
            for game, counts in enumerate([{}, {"b": [2]}, {"a": [-1]}, {}], 1):
                totals = {name: np.array(each) for name, each in counts.items()}
                games = Games(np.ones((len(ROWS), 1), np.int64), totals)
                rows.add(game, KeptGames(True, [games], [[]]))
        return list(csv.DictReader(io.StringIO(Path(mode).read_text())))

    in_file = [(row["counts:a"], row["counts:b"]) for row in written("xb")]
    assert in_file == [("0", "0"), ("0", "2"), ("-1", "0"), ("0", "0")]
    assert [json.loads(row["counts"]) for row in written("ab")] == [{}, {"b": 2}, {"a": -1}, {}]


def test_huge_totals_stay_exact():
    def games(*totals):
        return rows_of(Games(np.ones((len(ROWS), 2), np.int64), {"x": np.array(totals)}))

    tally = tally_games(games(2**62, 2**62), 1, games(-(2**62), -(2**62)))
    assert tally.histograms["counts:x"] == {2**62: 2}
    assert tally.pairs["counts:x"] == Pairs(Moments(2, 2**64, 2**127), -(2**63), 2)


def test_a_count_can_lead():
    run = compare(measure="Swing", sort=True, histogram=True)
    assert "swing vs baseline" in str(run)
    assert [record["variant"] for record in run.to_records()][1:] == ["tally", "last-card-up"]
    run.plot("a.svg")
    assert "The spread of swing" in Path("a.svg").read_text()
    precise = warlab.compare("tally.py", measure="late", precision=0.04, seed=1, max_rounds=600)
    low, high = precise[0].counts["late"].ci95
    assert precise[0].games > 1000
    assert (high - low) / 2 <= 0.04


def test_a_name_stays_text_and_takes_no_built_in_column():
    run = compare(measure=ODD)
    assert "counts:wars" in str(run)
    assert run.view(measure="wars").to_dict()["measure"] == "wars"
    assert run.view(measure="counts:wars").to_dict()["measure"] == "counts:wars"
    assert r"=1+1\|&lt;b&gt;\*x\*" in run.render("markdown")
    for text in (run.render("markdown"), run.render("html"), run._repr_html_()):
        assert "<b>" not in text
    for format in ("table", "markdown", "csv", "html"):
        assert "\x1b" not in run.view(histogram=True).render(format)
    assert not any(key[0] == "=" for key in run.render("csv").splitlines()[0].split(","))
    assert ODD in run.to_dict()["variants"][0]["counts"]


def test_a_misspelt_name_does_not_cost_the_figures(cli):
    ran = cli("compare tally.py --games 20 --jobs 1 --measure swign --save r.json")
    assert (ran.code, ran.out[:8]) == (0, "20 games")
    assert "Did you mean swing?" in ran.err
    cli("report r.json --measure swign").refused("Did you mean swing?")


def test_a_rule_that_finds_nothing_to_count_gives_zero():
    plugin("ties.py", "after_round(game)", "if game.depth: game.count('ties')")
    no_ties = "deck:suits=1", "deck:suits=1+ace-low"
    run = warlab.compare("classic", *no_ties, with_="ties.py", games=60, seed=1, jobs=1)
    assert (run[1].counts["ties"].mean, run[1].counts["ties"].games) == (0, 60)
    assert run[1].vs_baseline.counts["ties"].diff == -run[0].counts["ties"].mean < 0
    run = warlab.compare(*no_ties, "classic", with_="ties.py", games=60, seed=1, jobs=1)
    assert run[1].vs_baseline.counts["ties"].diff == 0


def test_a_variant_without_the_rule_is_pointed_to_with():
    assert "No rule of last-card-up counts swing. --with" in str(compare(measure="swing"))
    assert "No rule of" not in str(compare())
