"""Variants on the command line and in YAML."""

from pathlib import Path

import pytest

import warlab
from support.running import plugin, spawn, write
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
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        f"\ufeff{CLEAN}".encode("utf-32-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.replace("é", "e\u0301").encode(),
        CLEAN.replace("jokers", "jokers\u200b").encode(),
        CLEAN.replace("  -", "\u00a0\u00a0-").encode(),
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
        ("name: 'a\u2028b\u2028c\u2028d'\nrules: [jokers", 2, "not valid YAML"),
        ("name: 'a\x85b'\nrulez: []", 2, "Did you mean rules?"),
        ('rules: []\nname: "\\U0011FFFF"', 2, "out of range"),
        ('name: "\\UFFFFFFFF"', 1, "out of range"),
        ('extends: "\\ud800.yaml"', 1, "Cannot read"),
        ("rules: []\ngames: 5", 2, "Choose from: name"),
        ("<<: 1", 1, "what << merges"),
        ("rules:\n  - face-down 1", 2, "Write face-down=1"),
        ("rules:\n  - deck:ranks=8,suits=2", 2, "Write deck:ranks=8:suits=2"),
        ("rules:\n  - ace-low@9", 2, "a seat from 1 to 8"),
        ("rules:\n  - mine.py@1", 2, "is a file, not a rule"),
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
    Path("v.yaml").write_text(text, "utf-8")
    cli("compare v.yaml").refused(f"v.yaml, line {line}:", words)


def test_a_huge_file_is_refused_unread(cli):
    cli("compare", write("v.yaml", "#" * 300_000)).refused("256 KiB")


def test_utf_16_with_no_byte_order_mark_is_refused_with_the_fix(cli):
    Path("v.yaml").write_bytes(CLEAN.encode("utf-16-le"))
    cli("show v.yaml").refused("v.yaml", "Save it as UTF-8")


def test_a_file_in_no_known_encoding_gets_one_line():
    Path("v.yaml").write_bytes(b"name: \x81\x8d")
    Path("empty.yaml").touch()
    for name in ("v.yaml", "empty.yaml"):
        assert len(spawn(f"show {name}").err.splitlines()) == 1


@pytest.mark.parametrize("elsewhere", ["rules: [jokers]", "rules:\t[jokers]\t"])
def test_a_block_keeps_its_lines_that_start_with_a_hash(elsewhere):
    write("v.yaml", f"description: |\n  Our game.\n  # 1 at home\n  The end.\n{elsewhere}\n")
    assert Resolver().one("v.yaml").description == "Our game. # 1 at home The end."


SAY = """
    from typing import Literal
    from warlab import Card, hookimpl, option, rule

    @rule
    class Say:
        what: TYPE = option()

        @hookimpl
        def warlab_face_down(self):
            return 1
"""


def values_of(kind, argument):
    resolver = Resolver(write("say.py", SAY.replace("TYPE", kind)))
    return [[use.instance().what for use in v.rules] for v in resolver.many([argument])]


def test_odd_spaces_are_tidied_unless_they_are_escaped():
    write("v.yaml", "rules:\n  say: 'a\tb\u00a0c\u200bd'")
    assert values_of("str", "v.yaml") == [["a b cd"]]
    write("v.yaml", r'rules: {say: "a\tb\u00a0c\u200bd"}')
    assert values_of("str", "v.yaml") == [["a\tb\u00a0c\u200bd"]]


def test_merge_keys():
    text = """
        - &ours
          name: ours
          rules: &rules {face-down: 1, deck: &small {ranks: 8, suits: 2}}
        - <<: *ours
          name: same
        - name: more
          rules:
            <<: [*rules, {face-down: 5, jokers: 1}]
            deck: {<<: *small, suits: 3}
    """
    ours, same, more = Resolver().many([write("v.yaml", text)])
    assert (same.name, same.rules) == ("same", ours.rules)
    assert list(map(str, more.rules)) == ["face-down=1", "jokers=1", "deck:ranks=8:suits=3"]


@pytest.mark.parametrize(
    ("kind", "argument", "values"),
    [
        ("bool", "say=true,false", [[True], [False]]),
        ("bool", "say=on,off", [[True], [False]]),
        ("bool", "say=yes,no", [[True], []]),
        ("Literal['on', 'off']", "say=on,off,no", [["on"], ["off"], []]),
        ("int", "say=1+say=false", [[]]),
        ("int", "say=2k", [[2000]]),
        ("int | str", "say=2k,2", [["2k"], [2]]),
        ("Card | str", "say=h10,0,10h", [["h10"], ["0"], [warlab.Card(10, "hearts")]]),
        ("Card | None", "say=h10", [[warlab.Card(10, "hearts")]]),
    ],
)
def test_a_value_goes_to_the_option_that_can_have_it(kind, argument, values):
    assert values_of(kind, argument) == values


def test_a_number_with_a_comma_is_a_sweep_with_a_warning(cli):
    ran = cli("compare round-limit=2,500 --games 10 --engine reference --format json")
    assert [each["name"] for each in ran.json["variants"]] == ["round-limit=2", "round-limit=500"]
    assert "write 2500" in ran.err
    cli("play round-limit=2,500").refused("2 variants", "write 2500")
    with pytest.warns(warlab.RuleWarning, match="write 12500"):
        warlab.compare("round-limit=12,500", games=2, engine="reference", jobs=1)


@pytest.mark.parametrize("values", ["100,200,300", "2,50", "5..6,100"])
def test_a_plain_sweep_gets_no_warning(values):
    resolver = Resolver()
    resolver.many([f"round-limit={values}"])
    assert resolver.warnings() == []


@pytest.mark.parametrize("command", ["compare", "compare classic", "play", "show"])
@pytest.mark.parametrize(
    ("words", "spelling"),
    [
        (["face-down", "1"], "face-down=1"),
        (["face-down 1"], "face-down=1"),
        (["face-down", "=", "1"], "face-down=1"),
        (["face-down=", "1"], "face-down=1"),
        (["face-down", "=1"], "face-down=1"),
        (["pickup", "shuffled"], "pickup=shuffled"),
        (["jokers", "+", "ace-low"], "jokers+ace-low"),
        (["jokers,ace-low"], "jokers+ace-low"),
        (["ace-low", "@1"], "ace-low@1"),
        (["deck:ranks=8,suits=2"], "deck:ranks=8:suits=2"),
        (["deck", "ranks=8", "suits=2"], "deck:ranks=8:suits=2"),
    ],
)
def test_spaces_and_commas_get_the_right_spelling(cli, command, words, spelling):
    cli(command, *words).refused(f"Write {spelling}\n")


def test_a_slip_beside_a_good_variant_is_not_taken_for_its_value(cli):
    cli("compare jokers ace-lo").refused("Did you mean ace-low?")
    cli("play classic --hand A K --hand 2").refused("'K' is a word too many", "in quotes")


def test_added_terms_change_the_rules_and_not_the_names():
    resolver = Resolver()
    mine = plugin("mine.py", "face_down()", "return 1")
    variants = resolver.many(["classic", "jokers=1,2"], added=["players=3+jokers=no", mine])
    assert [variant.name for variant in variants] == ["classic", "jokers=1", "jokers=2"]
    assert variants[2].sweep == {"jokers": "2"}
    assert {tuple(map(str, variant.rules)) for variant in variants} == {("players=3", "mine")}
    assert resolver.arguments(variants[1]).startswith("jokers=1+players=3+jokers=no+mine.py")


def test_added_terms_take_no_sweep():
    with pytest.raises(warlab.InputError, match="stands for 2 variants"):
        Resolver().many(["classic"], added=["players=3,4"])


def test_check_gives_the_right_spelling(cli):
    cli("check face-down 1").refused("Write face-down=1")
    cli("check classic jokers").refused("one variant")


@pytest.mark.parametrize(
    ("guess", "name"), [("one-card-down", "bicycle"), ("lowest-card-wins", "low-wins")]
)
def test_a_guessed_name_is_matched_by_its_words(cli, guess, name):
    cli("show", guess).refused("Its words fit", name)
