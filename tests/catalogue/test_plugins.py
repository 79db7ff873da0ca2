"""The ways in for a rule, and every mistake that its author can make."""

import os
import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import warlab
from support.running import plugin, spawn, write

UPSET = "return card if card.rank == 2 and other.rank == ACE else None"
CLASS = "from warlab import *\n@rule\nclass Mine:\n    @hookimpl\n    "
SEVERAL = """
    import attrs
    from warlab import hookimpl

    @attrs.frozen
    class FewDown:
        cards: int = 1

        @hookimpl
        def warlab_face_down(self):
            return self.cards

    class NoneDown:
        @hookimpl
        def warlab_face_down(self):
            return 0
"""


def same_games(cli, *words):
    ran = cli("compare --games 500 --seed 1 --format json", *words)
    first, second = ran.json["variants"]
    return first["rounds"] == second["rounds"] and second["engine"] == "fast"


class TestWaysIn:
    def test_a_file_as_a_variant_alone_or_inside_a_plus(self, cli):
        path = plugin("my+rules/two:ace.py", "battle(card, other)", UPSET)
        assert same_games(cli, "upset:card=2:beats=A", path)
        assert same_games(cli, "jokers+upset:card=2:beats=A+ace-low", f"jokers+{path}+ace-low")

    def test_a_plugin_file_or_folder(self, cli):
        write("rules/several.py", SEVERAL)
        assert same_games(cli, "face-down=2", "few-down=2", "--plugin", "rules")
        assert same_games(cli, "face-down=0", "several.none-down", "--plugin", "rules/several.py")

    def test_a_file_of_several_rules_is_refused_with_their_names(self, cli):
        ran = cli("compare", write("several.py", SEVERAL))
        ran.refused("few-down and none-down", "--plugin several.py")

    def test_an_object_from_python(self):
        @attrs.frozen
        class Down:
            cards: int

            @warlab.hookimpl
            def warlab_face_down(self):
                return self.cards

        run = warlab.compare("face-down=1", Down(1), games=500, seed=1)
        assert (run[1].name, run[1].rounds) == ("down:cards=1", run[0].rounds)

    @pytest.mark.parametrize(
        "signature", ["other, card", "card, *, other", "card, /, other=None, limit=3"]
    )
    def test_arguments_may_be_written_any_way(self, cli, signature):
        assert same_games(
            cli, "upset:card=2:beats=A", plugin("r.py", f"battle({signature})", UPSET)
        )

    def test_the_longest_game_of_a_plugin_can_be_watched(self, cli):
        write("several.py", SEVERAL)
        [result] = cli("compare few-down=2 --plugin several.py --games 50 --format json").json[
            "variants"
        ]
        words = result["examples"]["longest"]["command"].removeprefix("warlab ")
        assert cli(f"{words} --format json").json["rounds"] == result["rounds"]["max"]

    def test_no_python_runs_unless_it_is_named(self, cli):
        write("trap.py", "open('sprung', 'w')")
        cli("compare", write("a.yaml", "extends: trap.py")).refused("never loads code")
        cli("compare", write("b.yaml", "rules: [trap.py]")).refused("--plugin")
        cli("compare trap").refused("trap.py")
        assert not Path("sprung").exists()


@pytest.mark.parametrize(
    ("signature", "body", "words"),
    [
        ("batle(card)", "pass", ["no hook called warlab_batle", "mean warlab_battle?"]),
        ("battle(card, othr)", "pass", ["no argument called othr", "mean other"]),
        ("battle(card, dept=0)", "pass", ["mean depth"]),
        ("battle(**cards)", "pass", ["Name the arguments"]),
        ("deck(game)", "pass", ["no argument called game"]),
        ("face_down(depth)", "return -1", ["rule r ", "warlab_face_down(depth=1)", "with -1"]),
        ("face_down()", "return 1.5", ["with 1.5", "whole number"]),
        ("face_down()", "return True", ["with True"]),
        ("face_down()", "return object()", ["whole number"]),
        ("battle(card)", "return Card(JOKER)", ["with <JK>", "two cards in the battle"]),
        ("battle(card, other)", "return card.rank > other.rank", ["with False"]),
        ("battle(card)", "return card", ["card=<2s>", "a different winner each way"]),
        ("pickup_key(face_up)", "return 1 if face_up else None", ["whole pot or none"]),
        ("pickup_key(seat)", "return 1 if seat == 1 else SHUFFLED", ["whole pot or none"]),
        ("pickup_key(seat)", "return 1 if seat == 1 else 'a'", ["cannot be sorted"]),
        ("pickup_key(card)", "return card", ["Return a number"]),
        ("out_of_cards()", "return Lose", ["with the brackets"]),
        ("out_of_cards()", "return Lay(face_down=0)", ["cards_left=0", "no cards cannot lay"]),
        (
            "out_of_cards(cards_left)",
            "return Lay(face_down=cards_left) if cards_left else None",
            ["from 0 to 0"],
        ),
        ("value(card)", "return float('nan')", ["Return a number"]),
        ("strength(card)", "return str(card)", ["Return a number"]),
        ("leaves_game(card)", "return card", ["True, False or None"]),
        ("extra_cards()", "return ['JK']", ["list of cards"]),
        ("seats()", "return 9", ["2 to 8 seats"]),
        ("deal()", "return Deal(promised={1: [Card(JOKER)]})", ["too few of <JK>"]),
        ("deal()", "return Deal(sizes=[50, 50])", ["52 in all"]),
        ("limits()", "return Limit(rounds=0)", ["1 or more"]),
        ("winnings()", "return 'under'", ["UnderHand()"]),
        (
            "after_round(game)",
            "return Move(from_seat=0, to_seat=1)",
            ["from 1 to 2", "warlab play r.py"],
        ),
    ],
)
def test_a_faulty_hook_is_refused(cli, signature, body, words):
    plugin("r.py", signature, body)
    cli("compare r.py --games 10").refused(*words)
    assert cli("check r.py --games 10").code == 1


@pytest.mark.parametrize(
    ("before", "answer"),
    [
        ("import random", "random.randint(0, 3)"),
        ("import random", "2 if random.random() < 1e-12 else 3"),
        ("import numpy as np", "2 if np.random.random() < 1e-12 else 3"),
        ("import random; die = random.Random(1)", "2 if die.random() < 1e-12 else 3"),
        ("import numpy as np; die = np.random.default_rng()", "2 if die.random() < 1e-12 else 3"),
        ("import secrets", "2 if secrets.randbelow(6) else 3"),
        ("import itertools; asked = itertools.count()", "2 if next(asked) < 200 else 3"),
    ],
)
def test_chance_without_game_is_refused(cli, before, answer):
    one, two = (
        plugin(name, "face_down()", f"return {answer}", before) for name in ("a.py", "b.py")
    )
    cli("compare", one).refused("Name the argument `game`")
    assert "FAILED  purity" in cli("check", two).out


@pytest.mark.parametrize(
    ("before", "answer", "fix"),
    [
        ("import random", "random.randint(0, 3)", "game.rng"),
        ("import itertools; asked = itertools.count()", "next(asked) % 7", "game.scratch"),
    ],
)
def test_a_live_hook_must_repeat_by_seed(cli, before, answer, fix):
    plugin("r.py", "face_down(game)", f"return {answer}", before)
    cli("compare r.py --games 10").refused(fix)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def warlab_battle(card): pass", ["not marked", "@hookimpl"]),
        ("class Mine:\n    def warlab_battle(self): pass", ["not marked", "@hookimpl"]),
        (f"{CLASS}def warlab_face_down(depth): return 1", ["needs self: (self, depth)"]),
        (f"{CLASS}def warlab_face_down(): return 1", ["needs self"]),
        (
            f"{CLASS}def warlab_face_down(self): return 1\n    n: Rank = 'K'",
            ["text 'K'", "write 13"],
        ),
        (
            CLASS.replace("@rule", "") + "def warlab_battle(self): pass\n    n: int = option()",
            ["needs @rule"],
        ),
        ("answer = 42", ["has no hook", "warlab new"]),
        (
            "import warlab\n@warlab.hookimpl(wrapper=True)\ndef warlab_battle(): pass",
            ["must yield"],
        ),
        (
            "import warlab\n@warlab.hookimpl(hookwrapper=True)\ndef warlab_battle(): yield",
            ["wrapper=True"],
        ),
    ],
)
def test_a_file_without_a_proper_hook_is_refused(cli, source, words):
    cli("compare", write("r.py", source)).refused(*words)


@pytest.mark.parametrize("source", ["import no_such_module", "def broken(:", "raise SystemExit(0)"])
def test_a_file_that_does_not_import_shows_its_own_lines(cli, source):
    ran = cli("compare", write("r.py", source))
    ran.refused("r.py", source, code=1)
    assert re.findall(r'File "(.*?)"', ran.err) == ["r.py"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (f"{CLASS}def warlab_battle(self, game): self.count = 1", "game.scratch"),
        (f"{CLASS}def warlab_battle(self): pass\n    a: int = 1\n    b = option()", "needs a type"),
        ("import warlab\nwarlab.rule('name')", "goes on a class"),
        ("import warlab\nwarlab.compare('r.py')", "__main__"),
    ],
)
def test_a_slip_in_a_rule_is_named_without_library_frames(cli, source, words):
    ran = cli("compare", write("r.py", source))
    ran.refused(words, code=1)
    assert set(re.findall(r'File "(.*?)"', ran.err)) == {"r.py"}


@pytest.mark.parametrize("signature", ["face_down(depth)", "face_down(depth, game)"])
def test_what_a_rule_prints_goes_to_stderr(cli, signature):
    plugin("r.py", signature, "print('asked', depth)\nreturn 1")
    for line in ("compare r.py --games 5 --jobs 1", "play r.py --seed 1"):
        ran = cli(f"{line} --format json")
        assert ran.json
        assert 0 < ran.err.count("asked") < 1000


def test_a_hook_that_raises_shows_its_authors_frames_only(cli):
    plugin("r.py", "face_down(depth)", "return helper(depth)", "def helper(n): return 5 // (5 - n)")
    ran = cli("compare r.py")
    ran.refused("warlab_face_down(depth=5)", "ZeroDivisionError", "in helper", code=1)
    assert re.findall(r'File "(.*?)"', ran.err) == ["r.py", "r.py"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_live_hook_that_raises_gives_the_command_that_shows_the_game(cli, jobs):
    plugin("r.py", "after_round(game)", "assert game.rounds < 900")
    ran = cli(f"compare r.py --seed 1 --jobs {jobs}")
    ran.refused("AssertionError", code=1)
    watched = cli(ran.err.split("warlab ")[-1])
    assert watched.code == 1
    assert "\n  900  " in watched.out


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("replay+last-card-up", ["replay has no effect", "last-card-up"]),
        ("pickup=shuffled+reshuffle", ["pickup=shuffled has no effect", "reshuffle"]),
        ("last-card-up+one-pass", ["shortage rules are not asked"]),
        ("deck:ranks=8+upset:card=2:beats=A", ["the deck does not have a two"]),
        ("pure.py", ["pure never answers"]),
        ("live.py", ["live never answered"]),
        ("face-down=1+always.py", ["face-down=1 decided nothing", "always"]),
        ("classic --plugin pure.py", ["No variant uses --plugin pure.py"]),
    ],
)
def test_a_rule_with_no_effect_runs_with_a_warning(cli, variant, words):
    plugin("pure.py", "battle(card)", "pass")
    plugin("live.py", "battle(game)", "pass")
    plugin("always.py", "face_down(game)", "return 2")
    ran = cli(f"compare {variant} --games 20")
    assert ran.code == 0
    assert ran.err.count("Warning") == 1
    assert all(word in ran.err for word in words), ran.err


def test_python_callers_get_a_warning_too():
    with pytest.warns(warlab.RuleWarning, match="replay has no effect"):
        warlab.compare("replay+last-card-up", games=1)


def test_check_says_whether_a_rule_changed_any_game(cli):
    assert "changed no game" in cli("check underdog+face-down=0 --games 30").out
    ran = cli("check --games 30", plugin("r.py", "battle(card, other)", UPSET))
    assert (ran.code, "warning" in ran.out) == (0, False)
    assert "r changed" in ran.out


def test_check_catches_engines_that_disagree(cli):
    # Steady through the purity test and the table, and different once games are played.
    plugin(
        "r.py",
        "face_down()",
        "return 3 + (next(asked) > 300)",
        "import itertools; asked = itertools.count()",
    )
    assert "FAILED  engines agree" in cli("check r.py --games 30").out


class TestInstalled:
    def install(self, package, source):
        module = package.replace("-", "_")
        write(f"site/{module}.py", source)
        write(f"site/{module}-1.dist-info/METADATA", f"Name: {package}\nVersion: 1\n")
        write(f"site/{module}-1.dist-info/entry_points.txt", f"[warlab]\n{package} = {module}\n")

    def run(self, line):
        return spawn(line, env={**os.environ, "PYTHONPATH": "site"})

    def test_a_broken_plugin_leaves_the_rest_working(self):
        self.install("broken-one", "1 / 0")
        assert self.run("play classic").err == ""
        listing = self.run("list")
        assert (listing.code, "last-card-up" in listing.out) == (0, True)
        assert "pip uninstall broken-one" in listing.err
        self.run("play broken-one").refused("ZeroDivisionError", "pip uninstall broken-one")

    def test_clashing_names_are_picked_by_package(self):
        self.install("one", SEVERAL.replace("NoneDown", "Replay"))
        self.install("two", SEVERAL)
        assert "one.few-down or two.few-down" in self.run("list").err
        self.run("play few-down").refused("one.few-down or two.few-down")
        assert self.run("show two.few-down=2").code == 0
        assert "start over" in self.run("show warlab.replay").out
        assert "start over" not in self.run("show replay").out

    def test_a_generated_package_installs_and_passes_its_tests(self, cli):
        assert cli("new lucky-two --package").code == 0
        pip = "-m pip install -q --no-build-isolation --no-index --target site ./lucky-two"
        for words in (pip, "-m pytest -q lucky-two"):
            subprocess.run([sys.executable, *words.split()], check=True, capture_output=True)
        assert re.search(r"lucky-two +A two beats an ace", self.run("list").out)


@pytest.mark.parametrize(("flags", "path"), [("", "mine.py"), ("--yaml", "mine.yaml")])
def test_new_writes_a_working_file_and_never_overwrites(cli, flags, path):
    assert path in cli(f"new mine {flags}").out
    assert cli(f"check {path} --games 30").code == 0
    Path(path).write_text("my work")
    cli(f"new mine {flags}").refused("already exists")
    assert Path(path).read_text() == "my work"


@pytest.mark.parametrize("name", ["2fast", "a*b", "random", "no/such/folder"])
def test_new_refuses_a_name_it_cannot_use(cli, name):
    cli("new", name).refused("Error")


@pytest.mark.parametrize("line", ["import helper", "from helper import N", "from . import helper"])
def test_importing_a_file_beside_the_plugin_is_explained(cli, line):
    write("rules/helper.py", "N = 1")
    plugin("rules/mine.py", "face_down()", "return 1", before=line)
    cli("show rules/mine.py").refused("cannot import the files beside it", "--package", code=1)


def test_a_package_that_is_missing_is_not_taken_for_a_file_beside_the_plugin(cli):
    plugin("mine.py", "face_down()", "return 1", before="import not_installed")
    assert "beside" not in cli("show mine.py").err


def test_a_plugin_may_have_an_enum_of_text(cli):
    before = "import enum\nclass Mood(enum.StrEnum):\n    CALM = 'calm'"
    assert cli("show", plugin("mine.py", "face_down()", "return 1", before=before)).code == 0
