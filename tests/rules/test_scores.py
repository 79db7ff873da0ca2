"""Scores of several face-up cards: targets, digits, tuples, and how each is shown."""

import itertools
import pickle

import pytest

import warlab
from support.agreeing import assert_engines_agree, rulebook
from support.deals import played
from support.running import plugin
from warlab.game.scores import TupleScore

AS_LAID = "face-up:score=digits-as-laid"
PAIRS = """
values = sorted((card.value for card in cards), reverse=True)
return len(set(values)) < len(values), values
"""


@pytest.fixture
def shown(cli):
    def first_round(variant, deal):
        ran = cli(f"play {variant} --seed 1 --max-rounds 1 --hand", deal)
        assert ran.code == 0, ran.err
        return " ".join(ran.out.split("cards held\n", 1)[1].split())

    return first_round


@pytest.mark.parametrize(
    ("variant", "deal", "winner"),
    [
        ("face-up:target=10", "5 4 / K Q", 1),
        ("face-up:target=10", "5 3 / 5 6", 2),
        ("face-up:target=10+face-down=0", "5 4 2 2 / 5 6 5 5", 2),
        ("face-up=1:target=7", "8 / A", 1),
        ("face-up=3:target=21+players=3", "A A A / 7 7 6 / 2 2 2", 2),
        # A third and two thirds are equally far from a half, so the second battle decides.
        ("face-up:score=fraction:target=0.5+face-down=0", "2 6 2 4 / 4 6 2 9", 1),
        ("face-up:score=fraction:target=0.5+face-down=0", "2 6 2 9 / 4 6 2 4", 2),
        (AS_LAID, "2 9 / 3 2", 2),
        (AS_LAID, "9 / 2 2", 2),
        (f"{AS_LAID}:cards=3", "3 2 9 / 3 3 2", 2),
        (f"{AS_LAID}:target=50", "4 8 / 5 3", 1),
    ],
)
def test_who_wins(variant, deal, winner):
    assert played(variant, deal).winner == winner


def test_digits_as_laid_refuses_a_card_that_is_no_digit():
    with pytest.raises(warlab.InputError, match="from 0 to 9"):
        played(AS_LAID, "K 2 / 3 4")


@pytest.mark.parametrize(
    ("variant", "deal", "text"),
    [
        ("addition-war", "A 9 / 2 3", "A 9: 14 + 9 = 23"),
        ("addition-war", "A JK / 2 3", "A JK: 14 + joker 2 3"),
        ("addition-war+value=0:cards=JK", "A JK / 2 3", "14 + 0 = 14"),
        ("integer-war", "5s 7h / 2 3", "5 + (-7) = -2"),
        ("subtraction-war", "3 9 / 2 3", "9 - 3 = 6"),
        ("subtraction-war", "JK JK / 2 3", "joker - joker = 0"),
        ("multiplication-war", "3 9 / 2 3", "3 \N{MULTIPLICATION SIGN} 9 = 27"),
        ("fraction-war", "3 A / 2 6", "3 A[1] = 1/3 2 6: 2/6 = 1/3"),
        ("fraction-war", "7 / 2 6", "7: 7/7 = 1"),
        ("face-up:score=highest", "JK 2 / 2 6", "JK 2 = joker"),
        (AS_LAID, "2 9 / 3 2", "2 9 = 29"),
        ("face-up:target=10", "5 4 / 5 5", "5 + 4 = 9 (1 away) 5 5: 5 + 5 = 10 (exactly)"),
        ("face-up:score=fraction:target=0.5", "2 3 / 5 5", "2/3 (1/6 away)"),
    ],
)
def test_a_score_is_shown_with_its_working(shown, variant, deal, text):
    assert text in shown(variant, deal)


@pytest.mark.parametrize(
    ("score", "sentence"),
    [
        ("fraction", "counts as 1, which is more than every proper fraction"),
        ("difference", "A lone last card counts as 0"),
        ("product", "A lone last card counts by itself"),
        ("digits-as-laid", "A lone last card is a number of one digit"),
    ],
)
def test_the_sheet_says_what_a_lone_card_counts_as(cli, score, sentence):
    sheet = cli(f"show without=10/faces+ace-low+face-up:score={score}").out
    assert sentence in " ".join(sheet.split())


class TestAPluginsScore:
    def test_is_the_sum_with_its_working_if_it_gives_none(self, shown):
        assert "A 9: 14 + 9 = 23" in shown(plugin("two.py", "face_up()", "return 2"), "A 9 / 2 3")

    @pytest.mark.parametrize(
        ("body", "text"),
        [
            ("cards[0].value / 6", "2 JK = 1/3"),
            ("cards[0].value / 8", "2 JK = 0.25"),
            ("cards[1].value + 14", "2 JK = joker"),
            ("(True, [7, 2])", "2 JK: (1, (7, 2))"),
        ],
    )
    def test_is_shown_plainly_by_default(self, shown, body, text):
        plugin("s.py", "score(cards)", f"return {body}")
        assert text in shown("addition-war+s.py", "2 JK / 5 3")

    def test_is_shown_its_own_way_only_where_it_gave_the_score(self, shown):
        describe = "def describe_score(cards):\n    return f'a pair of {cards[0].rank}s'"
        plugin("p.py", "score(cards)", "return 99 if cards[0] == cards[1] else None", describe)
        assert "7 7: a pair of 7s A K: 14 + 13 = 27" in shown("addition-war+p.py", "7 7 / A K")

    def test_cannot_steer_the_terminal(self, shown):
        plugin("p.py", "score()", "return 1", "def describe_score(cards): return 'a\\x1b[2J b'")
        assert r"a\x1b[2J b" in shown("addition-war+p.py", "7 7 / A K")

    def test_that_cannot_be_shown_names_its_rule(self, cli):
        plugin("p.py", "score()", "return 1", "def describe_score(cards): return 1 / 0")
        ran = cli("play addition-war+p.py")
        assert (ran.code > 0, "The rule p failed in describe_score" in ran.err) == (True, True)


class TestATupleScore:
    @pytest.mark.parametrize(
        ("more", "deal", "winner"),
        [
            ("", "2 2 / A K", 1),
            ("", "A 3 / A 4", 2),
            ("+low-wins", "A 3 / A 4", 1),
            ("+face-down=0", "A 3 2 3 / 3 A 2 4", 2),
        ],
    )
    def test_is_compared_item_by_item(self, more, deal, winner):
        plugin("pairs.py", "score(cards)", PAIRS)
        assert played(f"addition-war+pairs.py{more}", deal).winner == winner

    @pytest.mark.parametrize("more", ["", "+low-wins+players=3", ":if-war+forces-war:if-margin=1"])
    def test_plays_alike_on_both_engines(self, more):
        plugin("pairs.py", "score(cards)", PAIRS)
        assert_engines_agree(rulebook(f"addition-war+pairs.py{more}"), games=6, max_rounds=100)

    @pytest.mark.parametrize("answer", ["()", "('pair', 2)", "(1, None)", "(1, float('nan'))"])
    def test_holds_only_numbers(self, answer):
        plugin("s.py", "score()", f"return {answer}")
        with pytest.raises(warlab.InputError, match="a tuple of numbers"):
            played("addition-war+s.py", "2 3 / 4 5")

    def test_orders_as_its_tuple_does_and_the_other_way_when_negated(self):
        tuples = list(itertools.product([-1, 0, 2.5], [(0, 1), (1, 0)], [0, 3]))
        for one, other in itertools.product(tuples, repeat=2):
            score, other_score = TupleScore(one), TupleScore(other)
            assert (score < other_score, score == other_score) == (one < other, one == other)
            assert (-score > -other_score) == (one < other)

    def test_meets_a_number_as_a_tuple_of_one(self):
        assert 7 < TupleScore((7, 1)) < 7.5
        assert {TupleScore((7, 0)), 7} == {7}
        assert pickle.loads(pickle.dumps(TupleScore((7, 1)))) == TupleScore((7, 1))


@pytest.mark.parametrize("variant", ["face-up:target=15", f"place-value-war+{AS_LAID}"])
def test_both_engines_play_the_new_scores(variant):
    assert_engines_agree(rulebook(variant), games=6, max_rounds=100)
