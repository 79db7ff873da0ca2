"""Asking, seeing and keeping."""

import csv
import io
import json
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import warlab
from support.running import ROOT, plugin, write

SAVED = ROOT / "tests" / "data" / "run-format-1.json"


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


class TestAsking:
    def test_a_sweep_is_sorted_and_names_its_extremes(self, cli):
        out = cli("compare face-down=1..4 --games 3000 --seed 1 --sort").out
        assert re.findall(r"^face-down=(\d)", out, re.MULTILINE) == ["4", "3", "2", "1"]
        assert "The shortest is face-down=4" in out
        assert "The longest is face-down=1" in out
        assert "adjusted for 3 comparisons" in out

    @pytest.mark.slow
    def test_chance_differences_are_not_announced(self):
        # Ties apart, each of these only renames the ranks, so all have the same mean length.
        def renamed(shift):
            def warlab_value(card):
                return (card.rank + shift) % 13

            return warlab.hookimpl(warlab_value)

        runs = [warlab.compare(*map(renamed, range(8)), games=200, seed=seed) for seed in range(12)]
        assert (
            sum(any(r.vs_baseline.rounds.detectable for r in run.variants[1:]) for run in runs) <= 2
        )
        assert sum("The shortest is" in str(run) for run in runs) == 0

    @pytest.mark.parametrize(("precision", "rounds"), [(4, 4), ("2%", 4.67)])
    @pytest.mark.slow
    def test_precision_plays_just_enough_whatever_the_jobs(self, precision, rounds):
        one, two = (warlab.compare("classic", precision=precision, seed=1, jobs=n) for n in (1, 2))
        low, high = one[0].rounds.ci95
        assert 0.85 * rounds < (high - low) / 2 <= rounds * 1.02
        assert one.to_dict() == two.to_dict()

    def test_games_caps_a_precision_run(self, cli):
        out = cli("compare classic --precision 0.01 --games 1500").out
        assert out.startswith("1,500 games")
        assert "Not every mean is known" in out

    def test_precision_does_not_wait_for_a_variant_that_never_ends(self):
        assert warlab.compare("replay+deck:ranks=1", precision=1, max_rounds=2)[0].games == 10_000

    def test_the_tail_and_the_aces_match_the_single_games(self, cli):
        line = "compare pickup=play-order --games 1000 --seed 1 --games-csv games.csv --format json"
        [result] = cli(f"{line} --within 20m --within 500 --seconds-per-round 4").json["variants"]
        games = rows(Path("games.csv").read_text())
        lengths = sorted(int(game["rounds"]) for game in games if game["outcome"] == "win")
        assert [int(game["game"]) for game in games] == list(range(1, 1001))
        assert [(w["rounds"], w["over"]["share"]) for w in result["within"]] == [
            (limit, sum(length <= limit for length in lengths) / 1000) for limit in (300, 500)
        ]
        assert result["rounds"]["p99"] == lengths[-(-99 * len(lengths) // 100) - 1]

    @pytest.mark.slow
    def test_by_counts_what_seat_1_was_dealt(self, cli):
        by = warlab.compare("classic", games=30, seed=1, by="aces")[0].by
        expected = {}
        for game in range(1, 31):
            out = cli(f"play classic --seed 1 --game {game}").out
            counts = expected.setdefault(re.search("seat 1: .*", out)[0].count("A"), [0, 0])
            counts[0] += 1
            counts[1] += "Seat 1 wins" in out
        assert {dealt.count: [dealt.games, dealt.wins.count] for dealt in by} == expected

    def test_by_works_on_every_deal(self):
        by = warlab.compare("bataille+deck:ranks=2", all_deals=True, by="A")[0].by
        assert [dealt.games for dealt in by] == [1, 16, 36, 16, 1]

    def test_columns_can_be_picked_but_cutoffs_cannot_be_hidden(self, cli):
        out = cli("compare classic --games 99 --max-rounds 200 --columns cards_laid,p90").out
        assert out.splitlines()[2].split() == ["variant", "cards", "laid", "p90", "cutoffs"]

    def test_every_column_together_still_fits(self, cli):
        out = cli("compare players=2,8 --games 99 --columns all --within 1h30m --histogram").out
        assert max(map(len, out.splitlines())) <= 100


class TestSeeing:
    @pytest.mark.parametrize(
        ("name", "start"), [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.PDF", b"%PDF")]
    )
    @pytest.mark.slow
    def test_plots(self, cli, name, start):
        for line in ("compare face-down=1,2+jokers=0,2 --games 99 --by aces", "play three-player"):
            assert cli(f"{line} --plot {name}").code == 0
            assert Path(name).read_bytes().startswith(start)
            Path(name).unlink()

    def test_a_plot_has_its_panels_and_units(self, cli):
        cli("compare face-down=1..3 --games 99 --plot a.svg")
        text = "".join(ElementTree.parse("a.svg").getroot().itertext())
        for words in ("length (rounds)", "log scale", "rounds more than", "The sweep"):
            assert words in text

    @pytest.mark.parametrize(
        ("name", "words"),
        [
            ("a.md", "| classic"),
            ("a.csv", "variant,games"),
            ("a.json", '"format": 1'),
            ("a.html", "<svg"),
            ("a.txt", "------"),
        ],
    )
    def test_the_output_takes_its_format_from_its_name(self, cli, name, words):
        assert cli(f"compare classic --games 9 --output {name}").out == ""
        assert words in Path(name).read_text("utf-8")
        assert os.listdir() == [name]  # noqa: PTH208

    def test_records_and_the_notebook_table(self):
        run = warlab.compare("classic", "jokers", games=50, seed=1)
        first, second = run.to_records()
        assert list(first) == list(second)
        assert (second["variant"], second["rounds_mean"]) == ("jokers", run[1].rounds.mean)
        assert "<table>" in run._repr_html_()

    def test_a_name_stays_text_everywhere(self, cli):
        name = "=1+1|<b>*x*</b>$a$ \x1b[31m"
        write("v.yaml", json.dumps({"name": name, "description": "<script>\x1b[2J</script>"}))
        line = "compare v.yaml classic --games 40"
        assert rows(cli(f"{line} --format csv --games-csv g.csv").out)[0]["variant"].startswith(
            "'=1"
        )
        assert rows(Path("g.csv").read_text())[0]["variant"].startswith("'=1")
        assert r"=1+1\|&lt;b&gt;\*x\*&lt;/b&gt;\$a\$" in cli(f"{line} --format markdown").out
        page = cli(f"{line} --format html --plot a.svg").out
        assert "$a$" in "".join(ElementTree.parse("a.svg").getroot().itertext())
        for markup in (page, warlab.compare("v.yaml", games=1)._repr_html_()):
            assert not re.search("<b>|<script|\x1b", markup)
        for command in (f"{line} --histogram", "show v.yaml", "play v.yaml"):
            assert "\x1b" not in cli(command).out
        assert cli(f"{line} --format json").json["variants"][0]["name"] == name


class TestKeeping:
    @pytest.mark.parametrize(
        "view",
        ["", "--format json --within 9m", "--histogram --sort", "--format html", "--format csv"],
    )
    def test_a_report_needs_neither_the_games_nor_the_files(self, cli, view):
        plugin("mine.py", "face_down()", "return 1")
        write("v.yaml", "rules: [mine]")
        first = cli(
            f"compare classic v.yaml --plugin mine.py --games 300 --by aces --save r.json {view}"
        )
        for path in ("mine.py", "v.yaml"):
            Path(path).unlink()
        assert cli(f"report r.json --by aces {view}").out == first.out

    def test_by_needs_a_rank_that_was_tallied(self, cli):
        cli("report --by kings", SAVED).refused("did not tally kings", "--by K")

    def test_a_run_of_format_1_opens_whole(self, cli):
        """Never rewrite these two files: every later version must give at least this."""

        def holds(new, old):
            if isinstance(old, dict):
                return all(holds(new[key], value) for key, value in old.items())
            if isinstance(old, list):
                return all(holds(*pair) for pair in zip(new, old, strict=True))
            return new == (pytest.approx(old) if isinstance(old, float) else old)

        expected = json.loads(SAVED.with_suffix(".report.json").read_text())
        assert holds(cli("report --by aces --format json", SAVED).json, expected)

    @pytest.mark.parametrize(
        ("damage", "words"),
        [
            (lambda text: text[: len(text) // 2], "damaged"),
            (lambda text: "", "damaged"),
            (lambda text: "[]", "not a saved run"),
            (lambda text: text.replace('"format":1', '"format":99'), "newer warlab"),
            (lambda text: text.replace('"played":200', '"played":300'), "checksum"),
            (lambda text: text.replace('"name":"classic"', '"name":7'), "malformed"),
            (lambda text: text.replace('"tally"', '"other"'), "missing"),
        ],
    )
    def test_a_damaged_file_gets_a_clear_message(self, cli, damage, words):
        cli("report", write("r.json", damage(SAVED.read_text()))).refused("r.json", words)

    def test_an_output_never_replaces_an_input(self, cli):
        shutil.copy(SAVED, "r.json")
        cli("report r.json --output r.json").refused("already used")
        cli("compare classic --save", write("mine.py", "work")).refused("looks like a rule")
        cli("compare --save v.yaml", write("v.yaml", "rules: []")).refused("already used")
