"""Sets, whose order a rule must not go by, and other ordinary things to keep in `game.scratch`."""

import textwrap

import pytest

from support.agreeing import assert_engines_agree, rulebook
from support.running import plugin
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.rulebook.inspection.remarks import unsteady_sets

HELPERS = """
RED = {"hearts", "diamonds"}
GROUPS = {"red": RED, "black": {"spades", "clubs"}}
def has(group, cards): return [card for card in cards if card.suit in group]
def first(things): return next(iter(things))
def commonest(things): return max(set(things), key=things.count)
"""
CARDS = "cards = game.peek(1, 3)\nsuits = [card.suit for card in cards]\n"


def notes(body, helpers=""):
    before = helpers or HELPERS[: HELPERS.index("def first")]
    return unsteady_sets(rulebook(plugin("r.py", "after_round(game)", CARDS + body, before)))


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("max(set(suits), key=suits.count)", "set(suits)"),
        ("for suit in {card.suit for card in cards}: break", "{card.suit for card in cards}"),
        ("mine = set(cards)\nlist(mine)[0]", "mine"),
        ("a, b = RED", "RED"),
        ("(RED - {suits[0]}).pop()", "RED - {suits[0]}"),
        ("game.rng.choice([*GROUPS['red']])", "GROUPS['red']"),
        ("sorted(set(suits), key=suits.count)", "set(suits)"),
        ("seen = game.scratch.setdefault('seen', set())\nseen.add(suits[0])\ntuple(seen)", "seen"),
        ("game.scratch[1] = set(suits)\n[s for s in game.scratch[1]]", "game.scratch[1]"),
        ("Move(from_seat=1, to_seat=2, cards=set(cards))", "set(cards)"),
    ],
)
def test_going_by_the_order_of_a_set_gets_a_note(body, named):
    [note] = notes(body)
    assert f"the set `{named}` (r.py, line" in note
    assert f"sorted({named})" in note


@pytest.mark.parametrize(
    ("body", "named"), [("first(RED)", "things"), ("commonest(suits)", "set(things)")]
)
def test_a_set_is_followed_into_a_helper(body, named):
    [note] = notes(body, HELPERS)
    assert f"`{named}`" in note


@pytest.mark.parametrize(
    "body",
    [
        "suits[0] in RED or suits[0] in {'spades', 'clubs'}",
        "has(RED, cards)",
        "len(set(suits)) == 1 or set(suits) <= RED or RED.isdisjoint(suits)",
        "max(sorted(set(suits)), key=suits.count)",
        "mine = set(suits)\nmine = sorted(mine)\nmine[0], list(mine)",
        "any(suit in RED for suit in set(suits)), sum(len(suit) for suit in RED)",
        "[f'{name}' for name, group in GROUPS.items() if suits[0] in group]",
        "ranks = [card.rank for card in cards]\nmax(set(ranks), key=ranks.count)",
        "for seat in set(game.seats) - {game.winner}: pass",
        "game.scratch['seen'] = set(suits)\ngame.scratch['all'] = suits\nlist(game.scratch['all'])",
    ],
)
def test_any_other_use_of_a_set_gets_none(body):
    assert notes(body) == []


def test_so_does_the_hash_of_a_suit_but_not_of_a_rank():
    [note] = notes("hash(suits[0]) % 2")
    assert "uses `hash(suits[0])` (r.py, line" in note
    assert notes("hash(cards[0].rank)") == []


def test_the_note_is_in_the_results_and_in_check(cli):
    plugin("r.py", "after_round(game)", "game.count('n', len(list({'a', 'bb'})[0]))")
    for line in ("compare r.py --games 2 --engine reference", "check r.py --games 2"):
        ran = cli(line)
        assert ran.code == 0
        assert "sorted({'a', 'bb'})" in " ".join(ran.out.split())


def share_for_python(before, body):
    """On games after the first ones, which are the same on both engines."""
    book = rulebook(
        ["deck:ranks=4", plugin("r.py", "after_round(game)", body, textwrap.dedent(before))]
    )
    assert book.outside.reason is None
    assert_engines_agree(book, 10)
    engine, [asker], calls = FastEngine(book), book.unvetted, []
    engine.play(1, 1, 2000, 1000, Stop())
    function = asker.function
    asker.function = lambda game: calls.append(1) or function(game)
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
