"""`play --deals`: many typed deals, and a row for each."""

import csv
import random
from pathlib import Path

import numpy as np
import pytest

import warlab
from support.running import plugin, write
from warlab.game import deal_lists as reading
from warlab.game.cards import standard_deck
from warlab.runs import deal_lists

FILE = """
# From my simulator
R♦ V♣ / D♥ 3♠

5 9 9 9 / 5 2  # a war that seat 2 cannot finish
[2, 4, 3], [6, 5]
Player #2: 2 Jack of ♥ Player #1: A K
"""
FIGURES = ("outcome", "winner", "rounds", "wars", "battles", "cards_laid", "period", "counts")


def winners(cli, path="deals.txt"):
    rows = cli(f"play bataille --deals {path} --format json").json["deals"]
    return [(row["line"], row["winner"], row["rounds"]) for row in rows]


def test_each_line_that_holds_a_deal_gets_a_row(cli):
    write("deals.txt", FILE)
    assert winners(cli) == [(2, 1, 2), (4, 1, 1), (5, 2, 3), (6, 1, 2)]


def test_the_table_the_csv_and_python_agree(cli):
    write("deals.txt", FILE)
    results = warlab.play("bataille", deals=Path("deals.txt"), seed=1, players=["Ada"])
    out = cli("play bataille --deals deals.txt --seed 1 --player Ada").out
    assert out == f"{results}\n"
    assert "In all: 3 wins for Ada and 1 win for seat 2." in out
    assert cli("play bataille --deals deals.txt --output rows.csv").out == ""
    rows = csv.DictReader(Path("rows.csv").read_text("utf-8-sig").splitlines())
    assert [int(row["rounds"]) for row in rows] == [result.rounds for result in results]


@pytest.mark.parametrize(
    "text", ["A K\t2 3", "A K;2 3;", "A K,2 3", '"A,K","2,3"', '"A K / 2 3",,', "A K | 2 3\r\n,,"]
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_spreadsheets_row_is_a_deal(cli, text, encoding):
    Path("deals.txt").write_bytes(text.encode(encoding))
    assert winners(cli) == [(1, 1, 2)]


@pytest.mark.parametrize("variant", ["classic+tally=x:if-war", "bataille", "replay+ace-low@2"])
@pytest.mark.parametrize("threshold", [0, 10**9], ids=["fast", "reference"])
def test_a_row_is_the_game_that_its_hands_play_alone(monkeypatch, variant, threshold):
    monkeypatch.setattr(deal_lists, "MOST_ROUNDS", threshold)
    generator, deck = random.Random(1), [*standard_deck()[-12:], *standard_deck()[-2:]]
    deals = []
    for size in generator.choices([7, 7, 7, 5], k=30):
        cards = generator.sample(deck, len(deck))
        deals.append([cards[:size], cards[size:]])
    results = warlab.play(variant, deals=deals, seed=3, max_rounds=200)
    assert len(results) == len(deals)
    for row in results[::2]:
        alone = warlab.play(
            variant, hands=deals[row.line - 1], seed=3, game=row.game, max_rounds=200
        )
        assert [getattr(row, name) for name in FIGURES] == [getattr(alone, n) for n in FIGURES]


def test_what_a_rule_remembers_of_one_deal_does_not_reach_the_next():
    body = "seen.append(1)\nreturn Win(seat=2) if len(seen) == 3 else None"
    rule = plugin("r.py", "after_round(game)", body, "seen = []")
    results = warlab.play(rule, deals=["A K / 2 3"] * 3 + ["A / 2"] * 3)
    assert [row.winner for row in results] == [1] * 6


def test_a_rule_that_no_seed_could_repeat_is_refused(cli):
    body = "return 20 if card.suit == next(iter(SUITS)) else None"
    rule = plugin("r.py", "value(card)", body, "SUITS = set(Suit)")
    write("deals.txt", "2s 3h / 4d 5c\n")
    cli(f"play {rule} --deals deals.txt").refused("no seed could repeat")
    cli(f"play {rule} --hand", "2s 3h / 4d 5c").refused("no seed could repeat")


def test_the_deals_may_be_a_numpy_array():
    [row] = warlab.play("bataille", deals=np.array([[[5, 3], [6, 4]]]))
    assert (row.winner, row.rounds) == (2, 2)


def test_it_says_when_the_results_depend_on_the_seed():
    deals = ["A 2 K 3 / 4 Q 5 J"]
    assert "another seed" in repr(warlab.play("classic", deals=deals, seed=1))
    assert "another seed" not in repr(warlab.play("bataille", deals=deals, seed=1))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("A K / 2 X", "'X' is not a card"),
        ("A K 2 3", "This is one hand"),
        ("A, K, 2", "This is one hand"),
        ("A / K / 2", "3 hands came with it"),
        ("1,A K 3,2 5 9", "This line has 3 columns"),
        ("A K /", "A hand is empty"),
    ],
)
def test_a_bad_line_is_refused_with_its_number(cli, line, said):
    write("deals.txt", f"# one\nA / 2\n{line}\n")
    cli("play classic --deals deals.txt").refused("deals.txt, line 3: ", said)


def test_a_row_of_headings_is_refused_with_the_fix(cli):
    write("deals.csv", "Mia,Leo\nA K,2 3\n")
    cli("play classic --deals deals.csv").refused("line 1: ", "put # in front of it")


def test_a_rule_that_fails_names_the_line(cli):
    write("deals.txt", "A / 2\n\n7 / 7\n")
    ran = cli("play --deals deals.txt", plugin("r.py", "face_down(game)", "return 1 / 0"))
    assert (ran.code > 0, "deals.txt, line 3: The rule r failed" in ran.err) == (True, True)


def test_a_doubtful_hand_gets_one_warning(cli):
    write("deals.txt", "A / 2\n" + "2 9 3 / 3 4 5 6\n" * 3)
    assert cli("play classic --deals deals.txt").err.count("Warning: deals.txt, line 2: Each") == 1


def test_a_rule_is_called_idle_only_if_it_is_so_in_every_deal(cli):
    line = "play low-wins:if-card=2 --deals deals.txt"
    write("deals.txt", "5 / 6\n")
    assert "Warning" in cli(line).err
    write("deals.txt", "5 / 6\n2 / A\n")
    assert cli(line).err == ""


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--deals none.txt", "Cannot read none.txt"),
        ("--deals empty.txt", "has no deals"),
        ("--deals deals.txt --hand A", "--hand is for one game"),
        ("--deals deals.txt --output deals.txt", "already used"),
        ("--deals deals.txt --output rows.html", "no HTML page"),
        ("--format csv", "is for the rows of --deals"),
    ],
)
def test_what_cannot_be_done_is_refused(cli, words, said):
    write("deals.txt", FILE)
    write("empty.txt", "# nothing yet\n")
    cli(f"play classic {words}").refused(said)


def test_the_limits_are_enforced(cli, monkeypatch):
    write("deals.txt", FILE)
    monkeypatch.setattr(reading, "MAX_DEALS", 3)
    cli("play classic --deals deals.txt").refused("line 6: The limit is 3 deals")
    monkeypatch.setattr(reading, "MAX_BYTES", 10)
    cli("play classic --deals deals.txt").refused("the limit for this kind of file")


@pytest.mark.parametrize("more", ["", "--deals deals.txt"])
def test_play_refuses_a_rule_that_draws_from_another_generator(cli, more):
    write("deals.txt", "5 2 3 4 A / 5 2 3 4 K")
    plugin("dice.py", "face_down(game)", "return random.randint(1, 3)", before="import random")
    ran = cli(f"play dice.py --seed 1 {more}")
    assert ran.code == 2
    assert "use game.rng" in ran.err
