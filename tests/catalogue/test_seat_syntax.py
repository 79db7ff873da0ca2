"""How `TERM@SEAT` is read and written. What it does to a game is tested with the hooks."""

import pytest

from support.running import plugin, write
from warlab.catalogue.resolve import Resolver
from warlab.catalogue.yaml.writing import to_yaml

GREET = """
    from warlab import hookimpl, option, rule

    @rule
    class Greet:
        whom: str = option(default="all")

        @hookimpl
        def warlab_face_down(self):
            return 1
"""


def rules_of(argument, plugins=()):
    return [str(use) for use in Resolver(plugins).one(argument).rules]


@pytest.mark.parametrize(
    ("argument", "rules"),
    [
        ("ace-low@2", ["ace-low@2"]),
        ("Face_Down = 1 @ 2", ["face-down=1@2"]),
        ("face-down@2=1", ["face-down=1@2"]),
        ("upset:card=2:beats=aces@1", ["upset:card=2:beats=A@1"]),
        ("ace-low@1+ace-low@2", ["ace-low@1", "ace-low@2"]),
        ("face-down=2+face-down=1@1", ["face-down=2", "face-down=1@1"]),
        ("face-down=1@1+ace-low+face-down@1", ["ace-low", "face-down=1@1"]),
        ("ace-low@1+ace-low@2+ace-low=no@1", ["ace-low@2"]),
        ("ace-low@1+ace-low@2+ace-low=no", []),
        ("peace@2", ["low-wins@2", "face-down=5@2"]),
    ],
)
def test_a_term_takes_a_seat(argument, rules):
    assert rules_of(argument) == rules
    assert rules_of("+".join(rules) or "classic") == rules


@pytest.mark.parametrize(
    ("argument", "words"),
    [
        *(
            (argument, "a seat from 1 to 8")
            for argument in ("ace-low@0", "ace-low@9", "ace-low@", "peace@me", "face-down=1@one")
        ),
        ("ace-lo@1", "Did you mean ace-low?"),
        ("ace-low+ace-low=no@1", "cannot be removed for seat 1 alone"),
        ("pickup@1", "Write pickup=ORDER@1"),
        ("v.yaml@1", "v has ace-low@2"),
    ],
)
def test_a_bad_seat_is_explained(cli, argument, words):
    write("v.yaml", "rules: [ace-low@2]")
    cli("compare", argument).refused(words)


def test_values_and_seats_are_swept():
    variants = Resolver().many(["face-down=0..1@1+face-down=2,3@2", "ace-low@1..2", "peace@1,2"])
    assert [variant.name for variant in variants] == [
        *(f"face-down={one}@1+face-down={two}@2" for one in (0, 1) for two in (2, 3)),
        *("ace-low@1", "ace-low@2", "peace@1", "peace@2"),
    ]
    assert [variant.spec for variant in variants] == [variant.name for variant in variants]
    assert variants[1].sweep == {"face-down@1": "0", "face-down@2": "3"}
    assert variants[5].sweep == {"ace-low@seat": "2"}


def test_files_take_a_seat_and_their_paths_may_hold_an_at_sign():
    plugin("me@2/a+b.py", "face_down()", "return 1")
    write("ours@1.yaml", "- {name: team@1, rules: [ace-low]}\n- extends: team@1+bicycle@2")
    assert rules_of("me@2/a+b.py") == ["a+b"]
    resolver = Resolver()
    mine, *ours = resolver.many(["me@2/a+b.py@1", "ours@1.yaml@2"])
    assert (mine.name, mine.rules[0].seat, resolver.arguments(mine)) == (
        "(a+b)@1",
        1,
        "me@2/a+b.py@1",
    )
    assert [variant.spec for variant in ours] == ["ace-low@2", "ace-low@2+face-down=1@2"]
    assert rules_of("x@1", [plugin("x@1.py", "face_down()", "return 1")]) == ["x@1"]


def test_an_option_that_takes_text_keeps_its_at_sign():
    resolver = Resolver(write("greet.py", GREET))
    [use] = resolver.one("greet=me@home").rules
    assert (use.options, use.seat, resolver.warnings()) == ({"whom": "me@home"}, None, [])
    assert resolver.one("greet=a.yaml@home").rules[0].options == {"whom": "a.yaml@home"}
    [use] = resolver.one("greet=me@1").rules
    assert (use.options, use.seat) == ({"whom": "me@1"}, None)
    assert resolver.warnings()[0].endswith("write greet@1=me")
    variant = resolver.one("greet@1=me")
    [use] = variant.rules
    assert (use.options, use.seat) == ({"whom": "me"}, 1)
    assert (str(use), variant.spec) == ("greet@1=me", "greet@1=me")


def test_the_key_takes_the_seat_in_yaml_and_is_written_so():
    text = """
        rules:
          - face-down@1: 1
          - face-down: 2@2
          - ace-low@2
          - upset@1: {card: 2, beats: [K, A]}
          - pickup=high-first@1
    """
    resolver = Resolver()
    variant = resolver.one(write("v.yaml", text))
    assert resolver.spelt_out(variant.rules) == (
        "face-down=1@1+face-down=2@2+ace-low@2+upset:card=2:beats=K/A@1+pickup=high-first@1"
    )
    written = to_yaml(variant, resolver.catalogue)
    assert "- face-down@1: 1\n" in written
    assert resolver.one(write("again.yaml", written)).rules == variant.rules


def test_show_names_the_seat(cli):
    shown = cli("show last-card-up@1+jokers --format json").json
    assert [(rule["name"], rule["seat"]) for rule in shown["rules"]] == [
        ("last-card-up", 1),
        ("jokers", None),
    ]
    assert "last-card-up@1\n      For seat 1 only: A seat with" in cli("show last-card-up@1").out
