"""Sets, whose order a rule must not go by, and other ordinary things to keep in `game.scratch`."""

import textwrap

import pytest

import warlab
from support.agreeing import assert_engines_agree, rulebook
from support.running import plugin
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.rulebook.purity.reach import reach_of
from warlab.rulebook.purity.sets import suspect_uses

HELPERS = """
RED = {"hearts", "diamonds"}
def has(group, cards): return [card for card in cards if card.suit in group]
GROUPS = {"red": RED, "black": {"spades", "clubs"}}
def first(things): return next(iter(things))
def commonest(things): return max(set(things), key=things.count)
"""
CARDS = "cards = game.peek(1, 3)\nsuits = [card.suit for card in cards]\n"


def suspects(body, helpers=""):
    before = helpers or HELPERS[: HELPERS.index("def has")]
    book = rulebook(plugin("r.py", "after_round(game)", CARDS + body, before))
    return [use.text for use in suspect_uses(reach_of([book.impls[0].function]), True)]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("max(set(suits), key=suits.count)", "set(suits)"),
        ("for suit in {card.suit for card in cards}: break", "{card.suit for card in cards}"),
        ("mine = set(cards)\nlist(mine)[0]", "mine"),
        ("a, b = RED", "RED"),
        ("(RED - {suits[0]}).pop()", "RED - {suits[0]}"),
        ("groups = {1: RED}\nlist(groups[1])", "RED"),
        ("hash(suits[0]) % 2", "hash(suits[0])"),
        ("sorted(set(suits), key=suits.count)", "set(suits)"),
        ("seen = game.scratch.setdefault('seen', set())\nseen.add(suits[0])\ntuple(seen)", "seen"),
        ("game.scratch[1] = set(suits)\n[s for s in game.scratch[1]]", "game.scratch[1]"),
        ("Move(from_seat=1, to_seat=2, cards=set(cards))", "set(cards)"),
    ],
)
def test_going_by_the_order_of_a_set_is_suspect(body, named):
    assert named in suspects(body)


@pytest.mark.parametrize(
    "body",
    [
        "suits[0] in RED or suits[0] in {'spades', 'clubs'}",
        "len(set(suits)) == 1 or set(suits) <= RED or RED.isdisjoint(suits)",
        "max(sorted(set(suits)), key=suits.count)",
        "any(suit in RED for suit in set(suits)), sum(len(suit) for suit in RED)",
        "game.scratch.setdefault('seen', set()).add(suits[0])\nlen(game.scratch['seen'])",
    ],
)
def test_a_plainly_harmless_use_of_a_set_needs_no_trial(body):
    assert suspects(body) == []


FEW = "--games 2 --engine reference"


@pytest.mark.parametrize(
    ("signature", "body", "before", "named"),
    [
        ("value(card)", "return 20 * (card.suit == next(iter(ALL)))", "ALL = set(Suit)", "`ALL`"),
        (
            "battle(card, other)",
            "return WAR if next(iter({card.suit, other.suit})) == 'clubs' else None",
            "",
            "sorted({card.suit, other.suit})",
        ),
        ("face_down()", "return len(A)", "WORDS = list({'a', 'bb'})\nA = WORDS[0]", "'bb'}`"),
        pytest.param(
            "after_round(game)",
            CARDS + "game.count('n', suits != [] and commonest(suits) == 'clubs')",
            HELPERS,
            "`set(things)`",
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "face_down(card)", "return hash(card.suit) % 4", "", "game.rng", marks=pytest.mark.slow
        ),
    ],
)
def test_a_rule_that_goes_by_the_order_is_refused(cli, signature, body, before, named):
    plugin("r.py", signature, body, before)
    cli(f"compare r.py {FEW}").refused(named, "(r.py, line", "sorted")
    assert "FAILED  purity" in cli("check r.py --games 2").out


@pytest.mark.slow
def test_so_is_one_that_is_passed_from_python():
    words = {"a", "bb", "ccc"}

    @warlab.hookimpl
    def warlab_face_down():
        return len(next(iter(words)))

    with pytest.raises(warlab.InputError, match=r"sorted\(words\)"):
        warlab.compare(warlab_face_down, games=2, engine="reference")


def test_a_suspect_use_that_changes_no_game_is_played(cli):
    body = CARDS + "game.count('n', len(has(RED, cards)) + max(set(game.seats), key=game.holds))"
    ran = cli(f"compare {plugin('r.py', 'after_round(game)', body, HELPERS)} {FEW}")
    assert ran.code == 0
    assert "sorted" not in ran.out + ran.err


def share_for_python(before, body):
    """On games after the first ones, which are the same on both engines."""
    book = rulebook(
        ["deck:ranks=4", plugin("r.py", "after_round(game)", body, textwrap.dedent(before))]
    )
    assert book.outside.reason is None
    assert_engines_agree(book, 10)
    engine, [impl], calls = FastEngine(book), book.play_only, []
    engine.play(1, 1, 2000, 1000, Stop())
    function = impl.function
    impl.function = lambda game: calls.append(1) or function(game)
    rounds = engine.play(1, 2001, 50, 1000, Stop()).table[1].sum()
    return len(calls) / rounds


RECORD = """
    mode = game.scratch.get("mode") or Mode()
    game.count("n", mode.side is Side.LEFT)
    game.scratch["mode"] = {change}(mode, side=Side(1 + bool(game.depth)))
"""


@pytest.mark.parametrize(
    ("decorator", "change"),
    [
        ("dataclasses.dataclass(frozen=True)", "dataclasses.replace"),
        ("dataclasses.dataclass(frozen=True, slots=True)", "dataclasses.replace"),
        ("attrs.frozen", "attrs.evolve"),
    ],
)
def test_a_frozen_record_of_enums_is_remembered(decorator, change):
    before = f"""
        import attrs, dataclasses, enum
        Side = enum.Enum("Side", "LEFT RIGHT")
        @{decorator}
        class Mode:
            side: Side = Side.LEFT
    """
    assert share_for_python(before, RECORD.format(change=change)) < 0.01


SEEN = """
    seen = game.scratch.setdefault({key}, set())
    seen.add(game.face_up(1).{field})
    if len(seen) == 3:
        game.count("n", {use})
        seen.clear()
"""


@pytest.mark.parametrize(("key", "field"), [("'seen'", "rank"), ("game.winner", "suit")])
def test_a_small_set_is_remembered(key, field):
    assert share_for_python("", SEEN.format(key=key, field=field, use="ACE in seen")) < 0.15


@pytest.mark.parametrize(
    "use",
    [
        "list(seen)[0]",
        "[*game.scratch.values()][0].pop()",
        "next(itertools.chain(*game.scratch.values()))",
    ],
)
def test_a_set_whose_order_is_used_is_left_to_python(use):
    body = SEEN.format(key=0, field="rank * 8", use=use)
    assert share_for_python("import itertools", body) > 0.9
