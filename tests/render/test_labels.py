"""What variants share is said once, and players have names."""

import csv
import io
import json
import re

import pytest

import warlab
from support.running import write
from warlab.render.prose.players import Players


def run(*variants, **options):
    return warlab.compare(*variants, **{"games": 40, "seed": 1, "jobs": 1} | options)


@pytest.mark.parametrize(
    ("variants", "shared", "labels"),
    [
        ("jokers+ace-low jokers+ace-low+replay", "jokers+ace-low", ["the base game", "replay"]),
        ("face-down=1,2+jokers", "jokers", ["face-down=1", "face-down=2"]),
        ("face-down=1 face-down=1+face-down=2", "face-down=1", ["the base game", "face-down=2"]),
        ("jokers+ace-low ace-low+jokers", None, ["jokers+ace-low", "ace-low+jokers"]),
        ("jokers+ace-low jokers replay", None, ["jokers+ace-low", "jokers", "replay"]),
        ("classic classic+jokers", None, ["classic", "classic+jokers"]),
        ("jokers+ace-low", None, ["jokers+ace-low"]),
    ],
)
@pytest.mark.filterwarnings("ignore::warlab.RuleWarning")
def test_a_label_is_what_differs(variants, shared, labels):
    result = run(*variants.split(), games=1, engine="reference")
    assert [variant.label for variant in result] == labels
    said = re.search(r"^Shared rules.*: (.*)\.$", str(result), re.MULTILINE)
    assert (said and said[1]) == shared


def test_a_name_that_only_looks_like_terms_is_kept():
    items = [{"name": f"C++ {n}", "rules": {"face-down": n}} for n in (1, 2)]
    result = run(write("v.yaml", json.dumps(items)), games=1)
    assert [variant.label for variant in result] == ["C++ 1", "C++ 2"]


def test_programs_keep_the_name_and_the_keys():
    plain = run("jokers+face-down=1,2")
    named = plain.view(labels=["=old", "new"], players=["Ada", "Bo"])
    assert [(v["name"], v["label"]) for v in named.to_dict()["variants"]] == [
        ("jokers+face-down=1", "=old"),
        ("jokers+face-down=2", "new"),
    ]
    assert named.to_records() == [
        row | {"label": label}
        for row, label in zip(plain.to_records(), ["=old", "new"], strict=True)
    ]
    assert next(csv.DictReader(io.StringIO(named.render("csv"))))["label"] == "'=old"


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{"measure": "wins", "by": "aces"}, {"hands": "K 9 7 / Q K J / A 2 3", "histogram": True}],
)
def test_people_read_neither_a_seat_nor_a_name(options):
    names = {"players": ["ada", "Bo", "Cy"], "labels": ["old", "new"]}
    result = run("players=3", "players=3+ace-low@1", games=200, **options, **names)
    for format in ("table", "markdown", "html"):
        text = re.sub(r"<code.*?</code>|warlab play .*", "", result.render(format))
        assert not re.search(r"[Ss]eat \d|first player|ace-low|Ada", text), format
        assert all(f"{name} wins" in text for name in names["players"])


def test_a_players_name_stays_text():
    result = run("classic", players=["<b>$x^$|", "\x1b[2J"], measure="wins")
    assert r"&lt;b&gt;\$x^\$\| wins" in result.render("markdown")
    for text in (result.render("html"), result._repr_html_()):
        assert not re.search("<b>|\x1b", text)
    assert "\x1b" not in str(result)


def test_a_seat_with_no_name_keeps_its_number():
    players = Players(["", "bo"])
    assert [players.opening(seat) for seat in (1, 2, 3)] == ["Seat 1", "bo", "Seat 3"]
    assert players.several([1, 2], opening=True) == "Seat 1 and bo"
    assert players.several([1, 3]) == "seats 1 and 3"


def test_a_lone_variants_long_name_stands_above_its_tables():
    text = str(run("jokers+face-down=1+pickup=shuffled", within="20m", players=["Ada", "Bo"]))
    assert "\nRules: jokers+face-down=1+pickup=shuffled.\n" in text
    assert not re.search("^(variant|jokers)", text, re.MULTILINE)
    assert "The chance of finishing within 20 minutes is" in text


def test_the_longest_game_is_not_taken_for_the_second_variants():
    assert "The longest game of classic took" in str(run("classic", "round-limit=9"))
