"""Variants on the command line and in YAML."""

from pathlib import Path

import pytest
from conftest import plugin, write

from warlab.catalogue.resolve import Resolver

CLEAN = """\
name: café
description: One card down.
extends: last-card-up
rules:
  - jokers
  - face-down: 1
  - upset: {card: 2, beats: [K, A]}
"""
RULES = ["last-card-up", "jokers", "face-down=1", "upset:card=2:beats=K/A"]


def rules_of(argument):
    return [str(use) for use in Resolver().one(argument).rules]


@pytest.mark.parametrize(
    ("argument", "rules"),
    [
        ("classic", []),
        ("Face_Down = 01", ["face-down=1"]),
        ("deck:suits=1+drunkard+upset=no", ["deck:ranks=9:suits=1", "face-down=0"]),
        ("replay+jokers+replay=same", ["jokers", "replay=same"]),
        ("jokers=4+jokers=yes", ["jokers=4"]),
        (
            "fours-beat-aces+upset:card=two:beats=ace",
            ["upset:card=4:beats=A", "upset:card=2:beats=A"],
        ),
        ("head-start=a/10H:only=yes", ["head-start:cards=A/10h:only=true"]),
    ],
)
def test_terms(argument, rules):
    assert rules_of(argument) == rules


def test_sweeps_give_every_combination():
    names = [v.name for v in Resolver().many(["pickup=shuffled,high-first+jokers=0..1,4"])]
    assert names == [
        f"pickup={p}+jokers={j}" for p in ("shuffled", "high-first") for j in (0, 1, 4)
    ]


@pytest.mark.parametrize(
    ("argument", "words"),
    [
        ("last-card-upp", "Did you mean last-card-up?"),
        ("zzz", "warlab list"),
        ("missing.yaml", "Cannot read missing.yaml"),
        ("missing.py", "Cannot read missing.py"),
        ("jokers+", "empty term"),
        ("face-down=-1", "at least 0"),
        ("face-down=lots", "a whole number or pips"),
        ("face-down:1", "face-down=VALUE"),
        ("pickup=winer-first", "Did you mean winner-first?"),
        ("pickup", "needs its option order"),
        ("deck=8", "deck:ranks=..."),
        ("deck:rank=8", "Did you mean ranks?"),
        ("deck:ranks=8:ranks=9", "twice"),
        ("deck:copies=999", "2 to 2,048 cards"),
        ("ace-low=1", "has no options"),
        ("peace=1", "is a variant"),
        ("upset:card=2:beats=2", "cannot beat itself"),
        ("deck:ranks=20+fours-beat-aces", "names a face card"),
        ("deck:ranks=8+head-start=2", "has no 2"),
        ("face-down=5..1", "1..5"),
        ("face-down=0..99999999", "at most 500"),
        ("round-limit=1,000", "Write 1000"),
    ],
)
def test_a_bad_argument_is_explained(cli, argument, words):
    cli("compare", argument).refused(words)


def test_a_numbered_deck_takes_numbers_above_ten(cli):
    assert cli("show deck:ranks=20+upset:card=2:beats=14").code == 0


def test_play_refuses_a_sweep(cli):
    cli("play face-down=0..2").refused("3 variants", "face-down=0")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", " \t\n").encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        CLEAN.replace(": ", ":\t").encode(),
        f"---\n{CLEAN}...\n".encode(),
        CLEAN.replace("face-down", "Face_Down").replace("rules", "RULES").encode(),
        CLEAN.replace(": 1", ': "1"').replace(": 2", ": '2'").encode(),
        CLEAN.replace(": 1", ": \u201c1\u201d").encode(),
        CLEAN.replace("- jokers", "jokers: yes").replace("- ", "").encode(),
        CLEAN.replace("face-down: 1", "face-down=1").replace("[K, A]", "K/A").encode(),
    ],
)
def test_a_file_as_people_save_it_means_the_same(data):
    Path("v.yaml").write_bytes(data)
    variant = Resolver().one("v.yaml")
    assert (variant.name, variant.description) == ("café", "One card down.")
    assert [str(use) for use in variant.rules] == RULES


def test_values_are_read_by_their_options_type():
    assert rules_of(write("v.yaml", "rules: {face-down: 010, jokers: 0}")) == [
        "face-down=10",
        "jokers=0",
    ]
    assert Resolver().one(write("w.yaml", "name: 2024-13-01")).name == "2024-13-01"


def test_extends_is_relative_to_its_file_and_no_removes_a_rule():
    write("a/base.yaml", CLEAN)
    path = write("a/b/v.yaml", "extends: ../base.yaml\nrules: {jokers: no, upset: off}")
    assert rules_of(path) == ["last-card-up", "face-down=1"]


def test_a_file_may_hold_a_whole_experiment(cli):
    write("all.yaml", "- name: base\n  rules: [jokers]\n- extends: base+face-down=1\n- peace\n")
    results = cli("compare all.yaml --games 20 --seed 1 --format json").json["variants"]
    assert [result["name"] for result in results] == ["base", "all-2", "peace"]
    assert "play jokers+face-down=1 --seed 1" in results[1]["examples"]["longest"]["command"]
    cli("play all.yaml").refused("3 variants")
    cli("play", write("v.yaml", "extends: all.yaml")).refused("v.yaml, line 1", "3 variants")


def test_yaml_uses_a_plugins_rule_once_it_is_loaded(cli):
    plugin("mine.py", "face_down()", "return 1")
    write("v.yaml", "rules: [mine]")
    cli("show v.yaml").refused("v.yaml, line 1", "--plugin")
    assert cli("show v.yaml --plugin mine.py --format yaml").out.startswith(
        "# Needs --plugin mine.py"
    )


def test_show_writes_a_file_that_reads_back_the_same(cli):
    write(
        "v.yaml",
        CLEAN.replace("café", "'no: #1'")
        + "published: {source: a, games: 9, figures: {mean-rounds: 1.50}}",
    )
    write("again.yaml", cli("show v.yaml --format yaml").out)
    resolver = Resolver()
    first, again = resolver.one("v.yaml"), resolver.one("again.yaml")
    assert (again.name, again.description, again.rules) == (
        first.name,
        first.description,
        first.rules,
    )
    assert again.published == first.published


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "empty"),
        ("# nothing\n---\n", 1, "empty"),
        ("name: a\nrulez: []", 2, "Did you mean rules?"),
        ("name: a\njokers: yes", 2, "under `rules:`"),
        ("rules:\n  - jokers\n  - jokrs", 3, "Did you mean jokers?"),
        ("rules:\n  - peace", 2, "extends: peace"),
        ("rules: []\nname: a\nRules: []", 3, "duplicate of the one on line 1"),
        ("rules:\n  face-down: 1\n  face_down: 2", 3, "duplicate"),
        ("name: [a]", 1, "single value"),
        ("rules:\n  - face-down: [1, 2]", 2, "one value, not a list"),
        ("rules:\n  - face-down: 3:1", 2, "whole number"),
        ("rules:\n  - face-down: -1", 2, "at least 0"),
        ("rules:\n  - deck:\n      ranks: 8\n      suites: 2", 4, "Did you mean suits?"),
        ("rules:\n  - upset: {card: 2}", 2, "needs its option beats"),
        ("rules:\n  - upset:\n    card: 2\n    beats: A", 3, "Indent it further"),
        ("rules:\n\t- jokers", 2, "tab"),
        ("name: a\nrules: [jokers", 2, "not valid YAML"),
        ("name: a\nextends: v.yaml", 2, "loop: v.yaml -> v.yaml"),
        ("extends: gone.yaml", 1, "Cannot read gone.yaml"),
        ("extends: face-down=0..2", 1, "3 variants"),
        ("- name: a\n- name: A", 2, "two variants"),
        ("format: 2", 1, "Upgrade"),
        ("name: !!python/object/apply:os.getcwd []", 1, "cannot run Python"),
        ("name: a\x07", 1, "control character"),
        ("published: {source: a, games: 10, figures: {cycles: 3}}", 1, "games: all"),
        ("rules: " + "[" * 600, 1, "nested more than 20"),
        ("rules: &a [*a]", 1, "aliases"),
        (
            "a: &a [1,1,1,1,1,1,1,1,1]\n"
            + "".join(
                f"{b}: &{b} [{f'*{a},' * 9}]\n" for a, b in zip("abcdefg", "bcdefgh", strict=True)
            ),
            5,
            "aliases",
        ),
    ],
)
def test_a_wrong_file_gets_its_name_line_and_cause(cli, text, line, words):
    Path("v.yaml").write_text(text)
    cli("compare v.yaml").refused(f"v.yaml, line {line}:", words)


def test_a_huge_file_is_refused_unread(cli):
    cli("compare", write("v.yaml", "#" * 300_000)).refused("256 KiB")
