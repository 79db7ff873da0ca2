"""The workers' errands, called in this process."""

import csv
import io
import shlex

import bs4
import pytest

import warlab
from support.lab import address
from support.running import write
from warlab.web import game_answers, limits, run_answers
from warlab.web.form import Form
from warlab.web.question import LabQuestion
from warlab.web.worker import FieldError, Visitor


@pytest.fixture
def run(lab):
    def run(errand, view, **fields):
        question = LabQuestion.read(address("", **fields).removeprefix("?"))
        piece = errand(Form(question, lab.catalogue, view), Visitor(lambda _piece: None))
        return piece | {"soup": bs4.BeautifulSoup(piece.get("html", ""), "html.parser")}

    return run


def test_the_command_that_is_shown_gives_the_figures_that_are_downloaded(run, cli):
    fields = {"game": "lucky+jokers", "kept": "jokers", "games": 200, "player": "<i>Ada</i>"}
    soup = run(run_answers.compare, "compare", **fields)["soup"]
    assert "<i>Ada</i> wins" in soup.text
    assert not soup("i")
    saved = run(run_answers.csv_file, "compare", **fields)["file"]
    _, *words = shlex.split(soup.select_one("#repeat code").text)
    ran = cli("", *words, "--format", "csv")
    assert ran.out == saved, ran.err
    assert [row["label"] for row in csv.DictReader(io.StringIO(saved))] == ["game A", "our game"]


def test_the_yaml_reads_back_as_the_same_game(run):
    spec = "peace+take=2:if-card=J@2"
    write("game.yaml", run(game_answers.yaml_file, "sheet", game=spec)["file"])
    assert warlab.play("game.yaml", seed=1).hands == warlab.play(spec, seed=1).hands


def test_the_sheet_marks_our_rules_and_counts_the_seats(run):
    piece = run(game_answers.sheet, "sheet", game="players=3+face-down=1@2", player=["", "Bo"])
    assert piece["seats"] == 3
    assert any("Bo lays one card" in mark.text for mark in piece["soup"]("mark"))


@pytest.mark.parametrize(
    ("spec", "field"),
    [("jokers+face-down=-1+ace-low", "rule.1"), ("face-down=1@3+jokers", "rule.0")],
)
def test_a_rule_that_cannot_be_played_is_pointed_at(run, spec, field):
    with pytest.raises(FieldError) as raised:
        run(game_answers.sheet, "sheet", game=spec)
    assert raised.value.field == field


def test_a_watched_game_is_the_one_that_its_command_plays(run, cli):
    piece = run(game_answers.watch, "watch", game="lucky+deck:ranks=9", seed=5, deal=3)
    _, *words = shlex.split(piece["soup"].select_one("#repeat code").text)
    played = cli("", *words, "--format", "json").json
    last = piece["game"]["records"][-1]
    assert (played["seed"], played["game"]) == (5, 3)
    assert (last["number"], list(last["held"])) == (played["rounds"], played["holdings"])


def test_a_game_is_cut_off_at_the_limit(run, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROUNDS", 5)
    assert len(run(game_answers.watch, "watch")["game"]["records"]) == 1 + 5
