"""Saving the lab's question as a file, and opening files."""

import csv
import io

import pytest

from support.lab import Page, address, asked, jargon_in
from support.running import write
from warlab.web import game_answers, run_answers

EVENING = {
    "game": ["timer:time=9m:seconds-per-round=4+steal=J@2"],
    "kept": ["jokers=4+players=3"],
    "kept-name": ["no: Grandma's #1"],
    "player": ["yes", "Zoë", "007"],
    "within": ["20 minutes"],
    "seconds-per-round": ["4"],
    "games": ["300"],
    "seed": ["7"],
}


@pytest.fixture
def upload(client):
    def send(data, **fields):
        return Page(client, client.post(address("/", file="ours.yaml", **fields), content=data))

    return send


@pytest.fixture
def save(run):
    return lambda **fields: run(game_answers.yaml_file, "sheet", **fields)["file"]


def notice(page):
    return page.soup.select_one("#notice p").text


@pytest.mark.parametrize(
    "question",
    [
        EVENING,
        {},
        {"game": ["jokers=4"], "kept": ["jokers=4"], "kept-name": ["game A"]},
        {"game": ["timer=9m"], "within": ["200 rounds"], "seconds-per-round": ["1..2"]},
        {"game": ["timer=9m"], "seconds-per-round": ["4"], "own-pace": ["yes"]},
    ],
)
def test_a_saved_question_comes_back_whole_in_any_lab(save, upload, question):
    elsewhere = {"game": "peace", "kept": "bicycle", "player": "Cy", "within": "5m", "seed": 3}
    page = upload(save(**question), **elsewhere)
    assert asked(page) == question
    assert notice(page) == "Opened ours.yaml."


def test_the_command_gives_the_labs_figures_for_a_saved_question(save, run, cli):
    write("game.yaml", save(**EVENING))
    ran = cli("compare game.yaml --format csv --jobs 1")
    downloaded = run(run_answers.csv_file, "compare", **EVENING)["file"].lstrip("\ufeff")
    ours, theirs = (list(csv.DictReader(io.StringIO(text))) for text in (downloaded, ran.out))
    assert [row["variant"] for row in theirs] == ["no: Grandma's #1", "our game"]
    figures = [key for key in theirs[0] if key.startswith(("rounds", "within", "over", "seat"))]
    assert len(figures) > 10
    assert [[row[k] for k in figures] for row in ours] == [[r[k] for k in figures] for r in theirs]


def test_one_variant_becomes_our_game(upload):
    page = upload("extends: bicycle\nrules: [jokers]".encode("utf-16"), player="Ada", kept="peace")
    assert asked(page) == {
        "game": ["face-down=1+jokers"],
        "name": ["ours"],
        "kept": ["peace"],
        "player": ["Ada"],
    }


@pytest.mark.parametrize("name", ["jokers+face-down=1", "jokers+face-down=2"])
def test_a_name_that_spells_rules_is_not_taken(upload, name):
    page = upload(f"name: {name}\nrules: [jokers, face-down: 1]")
    assert asked(page) == {"game": ["jokers+face-down=1"]}


def test_the_name_of_a_named_game_does_not_outlive_an_edit(upload):
    page = upload("name: bicycle\nrules: [face-down: 1]")
    assert asked(page.submit(rule__0__cards="2")) == {"game": ["face-down=2"]}


def test_two_games_with_the_same_rules_are_both_compared(upload):
    page = upload("- {name: Mum, rules: [jokers]}\n- {name: Dad, rules: [jokers]}")
    assert asked(page)["kept-name"] == ["Mum", "Dad"]


def test_an_experiment_brings_its_labels_and_additions_and_names_what_is_left(upload):
    page = upload(
        "variants: [classic, jokers=4]\nlabels: [A, B]\nwith: ace-low\nwithin: 300\nby: aces"
    )
    assert asked(page) == {
        "game": ["jokers=4+ace-low"],
        "kept": ["ace-low", "jokers=4+ace-low"],
        "kept-name": ["A", "B"],
        "within": ["300 rounds"],
    }
    assert "no place for the file's “by”" in notice(page)


def test_a_timer_keeps_the_pace_that_it_has_in_the_file(upload):
    page = upload("rules: [timer: {time: 9m, seconds-per-round: 5}]")
    assert asked(page)["game"] == ["timer:time=9m:seconds-per-round=5"]
    assert asked(page)["seconds-per-round"] == ["5"]
    page = upload("variants: ['timer=9m:seconds-per-round=5']\nseconds-per-round: 3")
    assert asked(page)["game"] == ["timer:time=9m:seconds-per-round=5"]
    assert not page.soup.find(id="rule.0.seconds-per-round").parent.has_attr("hidden")
    assert asked(page.submit(own_pace=""))["game"] == ["timer:time=9m:seconds-per-round=3"]


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        ("rules:\n  - jokres", 400, "line 2 of ours.yaml"),
        ("", 400, "ours.yaml"),
        ("variants: []", 400, "ours.yaml"),
        (b"\x89PNG\x00\xff", 400, "ours.yaml"),
        ("variants: [classic]\nwithin: soon", 400, "line 2 of ours.yaml"),
        ("variants: [face-down=0..6]", 400, "at most 6"),
        ("#" * 300_000, 413, "256"),
    ],
    ids=["misspelt", "empty", "no variants", "picture", "bad option", "seven", "large"],
)
def test_a_bad_file_costs_nothing(upload, data, status, words):
    page = upload(data, game="peace")
    assert (page.status, page.address) == (status, "/?game=peace")
    assert words in page.mistakes["file"]


@pytest.mark.parametrize(
    ("data", "details"),
    [
        ("variants: [classic]\nwithin: soon", "--within takes"),
        ("rules:\n- timer", "timer=TIME"),
        ("rules:\n- <b>", "called '<b>'"),
    ],
)
def test_flags_and_terms_about_a_file_are_folded_away(upload, data, details):
    page = upload(data)
    assert "line 2" in page.mistakes["file"]
    assert jargon_in(page.mistakes["file"]) == []
    assert details in page.soup.select_one("#file-details:not([open], [hidden])").text
    assert page.submit().soup.select_one("#file-details[hidden]")
