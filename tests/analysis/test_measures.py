"""Every measure has a mean, a paired difference and a column, and no figure misleads."""

import csv
import inspect
import json
import re
import shutil
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import warlab
from support.agreeing import rulebook
from support.running import ROOT, plugin, write
from warlab.analysis.differences import difference
from warlab.engines.batch import Games, Stop
from warlab.engines.fast.engine import FastEngine
from warlab.game.measures import built_in_measures
from warlab.runs.counting import rows_of, tally_games
from warlab.runs.storage import saved

DATA = ROOT / "tests" / "data"
FAVOURED = "pickup=high-first/shuffled"
MEASURES = built_in_measures(with_course=False)


def games_of(path, variant):
    with Path(path).open() as file:
        return [row for row in csv.DictReader(file) if row["variant"] == variant]


def prose(ran):
    assert ran.code == 0, ran.err
    return " ".join(str(ran.out).split())


class TestDifferences:
    def test_each_is_the_mean_over_the_single_games(self):
        names = "players=3+round-limit=300", "players=3+last-card-up+round-limit=60"
        run = warlab.compare(*names, games=400, seed=1, games_csv="g.csv")
        base, own = (games_of("g.csv", name) for name in names)

        def value(game, name):
            if name in ("wins", "decided_wins"):
                return int(game["winner"] == "1")
            if name == "sit_out":
                return int(game["rounds"]) - int(game["first_out"] or game["rounds"])
            return int(game[name]) if game[name] else None

        versus = run[1].vs_baseline
        for name in (measure.name for measure in MEASURES):
            pairs = [(value(a, name), value(b, name)) for a, b in zip(own, base, strict=True)]
            gaps = [a - b for a, b in pairs if None not in (a, b)]
            change = getattr(versus, name)
            if name == "decided_wins":
                assert change.diff == pytest.approx(
                    run[1].decided_wins.share - run[0].decided_wins.share
                )
                continue
            assert change.diff == pytest.approx(np.mean(gaps)), name
            assert change.differing == np.count_nonzero(gaps), name
        assert 0 < run[1].first_out.games < 400
        assert versus.differing == sum(
            a | {"variant": ""} != b | {"variant": ""} for a, b in zip(own, base, strict=True)
        )

    @pytest.mark.parametrize(("limit", "games"), [(1200, 1000), (700, 1000), (500, 500)])
    @pytest.mark.slow
    def test_intervals_of_a_rare_rule_cover_the_truth(self, limit, games):
        """About 2, 30 and 45 deals differ. The truth is the mean over all the samples."""
        samples, variants = 600, ("classic", f"round-limit={limit}")
        warlab.compare(*variants, games=1, save="r.json")
        run = saved.load("r.json")
        played = [
            FastEngine(rulebook(v)).play(1, 1, samples * games, 10**6, Stop()) for v in variants
        ]

        def versus(chosen):
            base, own = (rows_of(Games(each.table[:, chosen])) for each in played)
            run.variants[0].tally = tally_games(base, 1, None)
            run.variants[1].tally = tally_games(own, 1, base)
            return difference(run, run.variants[1])

        truth, missed, given = versus(slice(None)), Counter(), Counter()
        for sample in range(samples):
            seen = versus(slice(sample * games, (sample + 1) * games))
            for name in (measure.name for measure in MEASURES):
                if interval := getattr(seen, name).ci95:
                    assert interval[0] < interval[1]
                    given[name] += 1
                    missed[name] += not interval[0] <= getattr(truth, name).diff <= interval[1]
        assert max(missed.values()) <= 0.075 * samples, missed
        assert given["wins"] == samples
        if limit == 500:
            assert given["rounds"] > 0.9 * samples

    @pytest.mark.parametrize("baseline", ["classic", "jokers"])
    @pytest.mark.slow
    def test_the_interval_for_wins_covers_the_truth_95_times_in_100(self, baseline):
        """Both variants are fair, so seat 1 gains nothing."""
        warlab.compare(baseline, "last-card-up", games=1, save="r.json")
        run, covered = saved.load("r.json"), 0
        engines = [FastEngine(rulebook(variant.name)) for variant in run.variants]
        for seed in range(500):
            base, own = (rows_of(engine.play(seed, 1, 400, 10**6, Stop())) for engine in engines)
            run.variants[0].tally = tally_games(base, 1, None)
            run.variants[1].tally = tally_games(own, 1, base if baseline == "classic" else None)
            low, high = difference(run, run.variants[1]).wins.ci95
            covered += low <= 0 <= high
        assert 0.925 <= covered / 500 <= 0.98

    @pytest.mark.parametrize(("limit", "words"), [(1200, "only 4 deals"), (9000, "no deal played")])
    def test_few_differing_deals_get_a_note_and_no_claim(self, cli, limit, words):
        line = f"compare classic round-limit={limit} --games 1000 --seed 1"
        text = prose(cli(line))
        assert words in text
        assert re.search("too few for an interval|there is no interval", text)
        assert not re.search("no detectable|shorter", text)
        change = cli(f"{line} --format json").json["variants"][1]["vs_baseline"]["rounds"]
        assert (change["ci95"], change["ci_adjusted"], change["detectable"]) == (None, None, False)

    @pytest.mark.filterwarnings("ignore::warlab.RuleWarning")
    @pytest.mark.parametrize(
        ("body", "interval"),
        [("game.scratch[0] = 1", (0, 0)), ("if game.rounds > 9000: return 1", None)],
    )
    def test_only_a_rule_that_cannot_answer_is_known_to_change_nothing(self, body, interval):
        plugin("r.py", "face_down(game)", body)
        versus = warlab.compare("classic", "r.py", games=40, seed=1, jobs=1)[1].vs_baseline
        assert (versus.differing, versus.rounds.ci95) == (0, interval)


class TestShiftedStreams:
    def assert_no_claim(self, cli):
        text = prose(cli("report r.json"))
        assert "name the added rule last" in text
        assert "changes the winner" not in text
        versus = cli("report r.json --format json").json["variants"][1]["vs_baseline"]
        assert versus["winner_changed"] is None

    def test_a_saved_run_keeps_the_streams_as_it_goes_on(self, cli):
        cli("compare classic last-card-up --games 300 --seed 1 --save r.json")
        run = saved.load("r.json")
        run.variants[0].tally.streams, run.variants[1].tally.streams = {"dice": 0}, {"dice": 1}
        saved.save(run, "r.json")
        assert cli("compare --resume r.json --games 400").code == 0
        self.assert_no_claim(cli)

    def test_a_rule_named_first_shifts_the_dice(self, cli):
        plugin("dice.py", "face_down(game)", "return game.rng.randint(1, 4)")
        plugin("watcher.py", "after_round(game)", "return None")
        cli("compare dice.py watcher.py+dice.py --games 60 --seed 1 --save r.json")
        self.assert_no_claim(cli)
        assert "changed no winner" in prose(cli("compare dice.py dice.py+watcher.py --games 60"))


class TestLeading:
    def test_wins(self, cli):
        line = f"compare classic {FAVOURED} --games 20000 --seed 1"
        wins = cli(f"{line} --format json").json["variants"][1]["vs_baseline"]["wins"]
        assert wins["ci95"][0] < 0.128 < wins["ci95"][1]
        points = f"{100 * wins['diff']:.1f}"
        led = prose(cli(f"{line} --measure wins"))
        assert "(points) vs first" in led
        assert f"+{points} ±" in led
        for text in (led, prose(cli(line))):
            assert f"raises seat 1's wins by {points} points" in text

    @pytest.mark.parametrize("variants", ["classic", "classic jokers", "face-down=1..3"])
    @pytest.mark.parametrize("name", [measure.name for measure in MEASURES])
    def test_any_measure_can_lead(self, cli, name, variants):
        ran = cli(f"compare {variants} --games 300 --measure {name} --histogram --sort")
        assert ran.code == 0
        assert max(map(len, ran.out.splitlines())) <= 100

    def test_it_orders_the_rows_and_draws_the_plots(self, cli):
        line = (
            "compare first-to-wars automatic-war round-limit=150 --games 999 --measure cards-laid"
        )
        out = cli(f"{line} --sort --plot a.svg").out
        assert re.findall(r"^(\w+)-\S+  ", out, re.MULTILINE)[:3] == ["first", "automatic", "round"]
        assert "cards laid vs baseline" in out
        text = "".join(ElementTree.parse("a.svg").getroot().itertext())
        assert "cards more than" in text
        assert "rounds" not in text

    @pytest.mark.parametrize(
        "sort", ["--sort=-wins", "--sort -wins", "--sort=-diff --measure wins"]
    )
    def test_a_minus_reverses_the_order(self, cli, sort):
        variants = cli(f"compare classic {FAVOURED} {sort} --games 2000 --format json").json
        assert [each["name"] for each in variants["variants"]] == [FAVOURED, "classic"]

    @pytest.mark.parametrize("precision", [1, "1%"])
    def test_the_precision_of_wins_is_in_points(self, precision):
        run = warlab.compare("classic", measure="wins", precision=precision, seed=1, save="r.json")
        low, high = run[0].win_shares[0].ci95
        assert 0.0085 < (high - low) / 2 <= 0.01
        assert warlab.compare(resume="r.json", precision=precision)[0].games == run[0].games

    def test_an_unknown_measure_is_refused_before_play(self, cli):
        cli("compare classic --games 1e12 --measure wnis").refused("Did you mean wins")


class TestColumns:
    def test_any_percentile(self):
        run = warlab.compare("classic", games=200, seed=1, games_csv="g.csv", columns="p95,p2.5")
        lengths = sorted(int(game["rounds"]) for game in games_of("g.csv", "classic"))
        [record] = run.to_records()
        assert (record["rounds_p95"], record["rounds_p2_5"]) == (lengths[189], lengths[4])

    @pytest.mark.parametrize(
        ("hands", "wars"), [("5 6 A / 5 6 2", (1, 0)), ("5 6 7 A / 5 6 7 2", (0, 1))]
    )
    def test_double_and_triple_wars(self, hands, wars):
        result = warlab.compare("face-down=0", hands=hands, games=2)[0]
        assert (result.double_wars.mean, result.triple_wars.mean) == wars

    def test_the_first_seat_out_sits_out_the_rest(self):
        hands = ["2", "A A A", "K K K"]
        result = warlab.compare("players=3", hands=hands, games=5)[0]
        assert (result.rounds.mean, result.first_out.mean, result.sit_out.mean) == (3, 1, 2)

    def test_every_seat_is_shown_unless_seat_1_implies_the_other(self, cli):
        assert "seat 2 wins" in cli("compare codingame --games 200").out
        assert "seat 2 wins" not in cli("compare classic --games 200 --seed 1").out

    def test_a_mean_over_some_games_shows_their_share(self):
        run = warlab.compare("first-to-wars", games=1000, seed=1, columns="first-out")
        assert f"(in {run[0].first_out.games / 10:.1f}%)" in str(run)

    def test_a_note_is_only_about_what_is_shown(self, cli):
        line = "compare classic jokers automatic-war --games 400 --seed 1"
        notes = "Unpaired|Bonferroni|seconds-per-card"
        assert len(re.findall(notes, cli(line).out)) == 3
        assert not re.search(notes, cli(f"{line} --columns median").out)

    def test_each_swept_option_has_a_column(self):
        records = warlab.compare("classic", "face-down=1,2+pickup=shuffled,high-first", games=5)
        swept = [(each["face-down"], each["pickup"]) for each in records.to_records()]
        assert swept[:3] == [(None, None), (1, "shuffled"), (1, "high-first")]


class TestTime:
    @pytest.mark.parametrize(
        ("limit", "pace", "rounds"),
        [
            ("1h30", "2s", 2700),
            ("1 h 30 min", "2 seconds", 2700),
            ("1m30", 2, 45),
            ("1h30s", "2s..2s", 1815),
            ("500 rounds", None, 500),
            ("1k rounds", None, 1000),
        ],
    )
    def test_limits_and_paces_as_people_type_them(self, limit, pace, rounds):
        [within] = warlab.compare("classic", games=1, within=limit, seconds_per_round=pace)[
            0
        ].within
        assert within.rounds == rounds

    @pytest.mark.parametrize(
        "options", ["--within 1h90", "--within 1:30", "--seconds-per-round 2m"]
    )
    def test_a_doubtful_time_is_refused(self, cli, options):
        cli(f"compare classic {options}").refused(options.split()[0])

    def test_games_can_be_timed_by_cards(self):
        run = warlab.compare("automatic-war", games=300, games_csv="g.csv", seconds_per_round=3)
        assert "Try --seconds-per-card" in " ".join(str(run).split())
        run = run.view(within="4m", seconds_per_card=2)
        laid = [int(game["cards_laid"]) for game in games_of("g.csv", "automatic-war")]
        assert run[0].within[0].over.count == sum(cards <= 120 for cards in laid)
        assert run.to_records()[0]["minutes_low"] == pytest.approx(np.mean(laid) / 30)
        assert "seconds-per-card" not in str(run)


class TestSavedRuns:
    def test_what_a_file_lacks_is_missing_and_stays_so(self, cli):
        shutil.copy(DATA / "run-format-1.json", "r.json")
        for line in ("report r.json", "compare --resume r.json --games 300", "report r.json"):
            paired = cli(f"{line} --format json").json["variants"][1]
            versus = paired["vs_baseline"]
            lacking = [paired["sit_out"], versus["wins"], versus["differing"], versus["wars"]]
            assert lacking == [None] * 4
            assert versus["rounds"]["detectable"]
        assert paired["games"] == 300
        assert "began before warlab tallied sit out" in prose(
            cli("report r.json --measure sit-out")
        )

    def test_a_field_that_a_file_lacks_takes_its_default(self, cli):
        cli("compare classic jokers --games 9 --save r.json")
        document = json.loads(Path("r.json").read_text())
        del document["added"], document["variants"][1]["rules"][0]["seat"]
        write("less.json", json.dumps(document))
        assert cli("report less.json").out == cli("report r.json").out != ""

    def test_a_run_of_format_2_opens_whole_and_resumes(self, cli):
        """Never rewrite this file. Format 1 has its test beside the reports."""
        shutil.copy(DATA / "run-format-2.json", "r.json")
        line = (
            "classic last-card-up jokers --with face-down=2 --seed 7 --by aces,value --format json"
        )
        for again, games in (("report r.json", 100), ("compare --resume r.json --games 150", 150)):
            saved_run = cli(f"{again} --by aces,value --format json").json["variants"]
            fresh_run = cli(f"compare {line} --games {games}").json["variants"]
            for old, new in zip(saved_run, fresh_run, strict=True):
                for key in ("outcomes", "rounds", "sit_out", "examples", "by"):
                    assert old[key] == new[key]
            assert saved_run[1]["vs_baseline"]["wins"] == fresh_run[1]["vs_baseline"]["wins"]

    def test_two_files_of_one_name_resume(self, cli):
        plugin("v1/mine.py", "face_down()", "return 1")
        plugin("v2/mine.py", "face_down()", "return 2")
        whole = cli("compare v1/mine.py v2/mine.py --games 90 --seed 1 --format csv").out
        cli("compare v1/mine.py v2/mine.py --games 50 --seed 1 --save r.json")
        shutil.copytree("v1", "moved/v1")
        shutil.copytree("v2", "moved/v2")
        for again in (
            "v1/mine.py v2/mine.py",
            "--plugin v2/mine.py --plugin v1/mine.py",
            "--plugin moved/v2/mine.py --plugin moved/v1/mine.py",
        ):
            line = f"compare --resume r.json --save s.json --games 90 --format csv {again}"
            assert cli(line).out == whole

    def test_a_rule_keeps_its_seat(self, cli):
        cli("compare face-down=1@2 --games 9 --seed 1 --save r.json")
        assert saved.load("r.json").variants[0].rules[0].seat == 2
        resumed = cli("compare --resume r.json --games 50").out
        assert resumed == cli("compare face-down=1@2 --games 50 --seed 1").out != ""


def test_python_takes_the_options_of_the_command_line_and_no_others():
    released = "games seed max_rounds precision all_deals by plugins jobs engine client save resume"
    assert {*released.split(), "with_", "hands"} < set(inspect.signature(warlab.compare).parameters)
    with pytest.raises(TypeError, match="gmaes"):
        warlab.compare("classic", gmaes=1)
    with pytest.raises(TypeError, match="games"):
        warlab.compare("classic", games=1).view(games=2)
