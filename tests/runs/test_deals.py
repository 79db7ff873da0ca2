"""Deals as data, and rules that are added to every variant."""

import csv
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

import warlab
from support.running import plugin
from warlab.game.hands import read_hands

HANDS = ["A 2 3 9 9", "K K Q 4 5 9"]
TYPED = ["--hand", HANDS[0], "--hand", HANDS[1]]


def rows_of(path):
    with Path(path).open() as file:
        return list(csv.DictReader(file))


class TestOnePosition:
    @pytest.mark.parametrize("options", [{}, {"engine": "reference", "jobs": 2}])
    def test_its_games_are_those_that_play_shows(self, options):
        variants = "classic", "last-card-up"
        run = warlab.compare(*variants, hands=HANDS, games=60, seed=4, **options)
        games = [
            [warlab.play(v, hands=HANDS, seed=4, game=n + 1) for n in range(60)] for v in variants
        ]
        assert run[1].outcomes.wins[0] == sum(game.winner == 1 for game in games[1])
        assert run[1].vs_baseline.paired
        gaps = [b.rounds - a.rounds for a, b in zip(*games, strict=True)]
        assert run[1].vs_baseline.rounds.diff == pytest.approx(sum(gaps) / 60)

    def test_its_commands_show_its_games(self, cli):
        [result] = cli("compare classic --games 200 --format json", *TYPED).json["variants"]
        example = result["examples"]["longest"]
        game = cli("", *shlex.split(example["command"])[1:], "--format", "json").json
        assert (game["rounds"], example["hands"]) == (result["rounds"]["max"], HANDS)

    def test_it_is_saved_and_resumed(self, cli):
        cli("compare classic last-card-up --games 50 --seed 1 --save r.json", *TYPED)
        whole = cli("compare classic last-card-up --games 90 --seed 1", *TYPED).out
        assert cli("compare --resume r.json --games 90").out == whole
        assert cli("compare --resume r.json --hand", " / ".join(HANDS).lower()).out == whole
        cli("compare --resume r.json --hand A --hand K").refused("--hand differs")

    def test_doubts_are_noted(self, cli):
        out = cli("compare bataille --games 9 --hand", "1 5", "--hand", "K Q").out
        assert "The ace is A" in out
        assert "every game is the same" in out

    @pytest.mark.parametrize(
        ("options", "words"), [("--hand 2", "players=3"), ("--all-deals", "one deal")]
    )
    def test_it_must_fit(self, cli, options, words):
        cli(f"compare classic {options}", *TYPED).refused(words)


@pytest.mark.parametrize("variant", ["classic", "players=3+jokers", "four-aces", "deck:ranks=2"])
def test_bands_of_value_hold_the_deals_of_the_csv(variant):
    options = {"games": 500, "seed": 1, "by": "value", "games_csv": "g.csv", "csv_deals": True}
    bands = warlab.compare(variant, **options, save="r.json")[0].by
    games, wins = Counter(), Counter()
    for row in rows_of("g.csv"):
        [cards] = read_hands([row["hand_1"]]).cards
        total = sum(15 if card.rank == warlab.JOKER else card.rank for card in cards)
        [band] = [band for band in bands if band.count <= total <= band.up_to]
        games[band] += 1
        wins[band] += row["winner"] == "1"
    assert {band: (band.games, band.wins.count) for band in bands} == {
        band: (games[band], wins[band]) for band in games
    }
    assert len(bands) == {"four-aces": 1, "deck:ranks=2": 5}.get(variant, 10)
    assert warlab.load("r.json").view(by="value")[0].by == bands


def test_examples_and_the_csv_have_the_deal_that_play_shows():
    variants = "pickup=play-order", "players=3"
    run = warlab.compare(*variants, games=300, seed=2, games_csv="g.csv", csv_deals=True)
    rows = {(row["variant"], int(row["game"])): row for row in rows_of("g.csv")}
    assert len(run[0].examples) == 3
    for result in run:
        for example in result.examples.values():
            assert example.hands == warlab.play(result.name, seed=2, game=example.game).deal
            assert example.command.endswith(f"--seed 2 --game {example.game}")
            row = rows[result.name, example.game]
            assert tuple(filter(None, (row[f"hand_{n}"] for n in (1, 2, 3)))) == example.hands


def test_variants_with_fewer_deals_have_fewer_rows():
    variants = "deck:ranks=3..4:suits=1+pickup=winner-first"
    warlab.compare(variants, all_deals=True, games_csv="g.csv", csv_deals=True)
    assert len({(row["hand_1"], row["hand_2"]) for row in rows_of("g.csv")}) == 6 + 24


def test_deals_need_a_file_to_go_in(cli):
    cli("compare classic --csv-deals").refused("--games-csv")


class TestWith:
    LINE = "compare classic jokers --with players=3 --with mine.py --seed 1"

    @pytest.fixture(autouse=True)
    def _mine(self):
        plugin("mine.py", "face_down()", "return 1")

    def test_it_ends_every_variant_and_keeps_the_names(self, cli):
        added = warlab.compare(
            "classic", "jokers", with_=["players=3", "mine.py"], games=99, seed=1
        )
        spelt = warlab.compare("players=3+mine.py", "jokers+players=3+mine.py", games=99, seed=1)
        assert [(r.name, r.rounds) for r in added] == [
            ("classic", spelt[0].rounds),
            ("jokers", spelt[1].rounds),
        ]
        assert "played with players=3 and mine.py" in str(added)

    def test_printed_commands_include_it(self, cli):
        run = cli(f"{self.LINE} --games 99 --format json").json
        command = run["variants"][1]["examples"]["longest"]["command"]
        game = cli(f"{command.removeprefix('warlab')} --format json").json
        assert game["rounds"] == run["variants"][1]["rounds"]["max"]
        page = cli(f"{self.LINE} --games 99 --format html").out
        repeat = re.search("warlab (compare .*)</code>", page)[1]
        assert cli(repeat.replace("--output report.html", "--format json")).json == run

    @pytest.mark.parametrize(
        "again",
        [
            "--plugin mine.py",
            "--with players=3 --with mine.py",
            "classic jokers --with players=3 --with mine.py",
        ],
    )
    def test_it_is_resumed(self, cli, again):
        cli(f"{self.LINE} --games 50 --save r.json")
        resumed = cli(f"compare --resume r.json --games 90 {again}").out
        assert resumed == cli(f"{self.LINE} --games 90").out != ""

    @pytest.mark.parametrize("again", ["--with jokers", "classic jokers"])
    def test_resuming_refuses_another(self, cli, again):
        cli(f"{self.LINE} --games 50 --save r.json")
        cli(f"compare --resume r.json {again}").refused("--with players=3 --with mine.py")
