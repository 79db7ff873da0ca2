"""`face-up` and `strategy`, on hand-made deals."""

import math

import pytest

from support.agreeing import assert_engines_agree, reference_games, rulebook
from support.deals import hands_after, hook, played


@pytest.mark.parametrize(
    ("variant", "deal", "winner"),
    [
        ("addition-war", "A 2 / 9 8", 2),
        ("subtraction-war", "2 9 / A K", 1),
        ("multiplication-war", "A 2 / 5 6", 2),
        ("face-up=3:score=difference", "5 2 9 / 8 A 9", 1),
        ("face-up=3+players=3", "2 3 4 / A / 5 5 5", 3),
        # As a round starts, a seat turns up what it holds.
        ("addition-war", "A / 7 6", 1),
        ("addition-war", "A / 7 8", 2),
        ("subtraction-war", "A / 3 2", 2),
        ("multiplication-war", "A / 3 4", 1),
        # A war needs three cards down and two up.
        ("addition-war", "5 5 2 2 2 A K / 6 4 3 3 3 Q J", 1),
        ("addition-war", "5 5 2 2 2 A / 6 4 3 3 3 2 2", 2),
        # A short seat turns up its last card alone, or keeps the whole play that it has up.
        ("addition-war+last-card-up", "5 5 2 2 2 A / 6 4 3 3 3 2 2", 1),
        ("addition-war+last-card-up", "5 5 2 2 9 9 / 6 4 3 3 3 5 6", 2),
        ("addition-war+last-card-up", "5 5 / 6 4 A A A 4 5", 1),
        # Other rules see the highest card, with the score as its value.
        ("addition-war+low-wins", "2 9 / 5 7", 1),
        ("addition-war+ace-low", "A K / 7 8", 2),
        ("addition-war+suits-break-ties", "9c 2s / 6s 5h", 2),
        ("addition-war+suits-break-ties", "9c 3c / 9s 2s", 1),
        ("addition-war+upset:card=3:beats=A", "3 2 / K A", 1),
        ("addition-war+upset:card=2:beats=A", "3 2 / K A", 2),
        ("addition-war+jokers", "JK 2 / A A", 1),
        ("multiplication-war+jokers", "JK 2 / A A", 1),
        ("addition-war+jokers+low-wins", "JK A / 2 2", 1),
        ("addition-war+face-down=pips", "3 3 9 9 9 A A / 4 2 9 9 9 2 2", 1),
        ("subtraction-war+jokers", "JK JK / 3 2", 2),
    ],
)
def test_who_wins_with_several_cards_up(variant, deal, winner):
    assert played(variant, deal).winner == winner


@pytest.mark.parametrize(
    ("variant", "deal", "after"),
    [
        ("addition-war+honorable", "9 2 / 7 5", "- / 2 7 5"),
        ("addition-war+short-war", "5 5 2 9 / 6 4 3 8 A A A", "5 5 2 9 6 4 3 8 / A A A"),
        (
            "addition-war+players=3+face-down=0",
            "9 5 2 2 / 7 7 3 2 / 6 6 A A",
            "- / 9 5 2 2 7 7 3 2 6 6 / A A",
        ),
        ("strategy=highest", "2 9 5 A / 3 4 8 K", "2 5 A 9 8 / 3 4 K"),
        ("strategy=lowest", "2 9 5 A / 3 4 8 K", "9 5 A / 4 8 K 2 3"),
        ("strategy=highest", "2s 9h 9s / 3s 4s 5s", "2s 9s 9h 5s / 3s 4s"),
        ("strategy=lowest", "9s 2h 2s / 3s 4s 5s", "9s 2s / 4s 5s 2h 3s"),
        ("strategy-war+face-down=1", "9 2 5 K 3 / 9 4 6 7 8", "5 3 9 2 K 9 4 8 / 6 7"),
        ("strategy=highest:cards=2", "2 5 A / 3 6 4", "2 A / 3 4 5 6"),
        ("strategy=highest", "2 9 / 8", "2 9 8 / -"),
        ("strategy=highest+ace-low", "A 5 2 / 3 3 4", "A 2 5 4 / 3 3"),
        ("strategy=highest+low-wins", "2 9 / 3 8", "2 / 3 9 8"),
        ("strategy=highest+face-up=2", "2 9 5 K / 8 7 6 Q", "2 5 9 K 8 Q / 7 6"),
        ("strategy=highest+players=3", "2 9 / 3 4 5 A / 6 7 K", "2 / 3 4 A / 6 7 9 5 K"),
    ],
)
def test_the_hands_after_a_round(variant, deal, after):
    assert hands_after(variant, deal) == after


def test_every_face_up_card_is_laid_in_one_battle():
    result = played("addition-war", "5 5 2 2 2 A K / 6 4 3 3 3 Q J")
    assert (result.wars, result.battles, result.cards_laid) == (1, 2, 7)


def test_one_card_has_no_difference_and_ties_with_a_pair():
    assert played("subtraction-war", "A / 5 5 9").wars == 1


@pytest.mark.parametrize("variant", ["face-up=1", "strategy=highest:cards=1"])
def test_one_card_is_the_classic_game(variant):
    assert (reference_games(rulebook(variant)) == reference_games(rulebook("classic"))).all()


def test_a_small_hand_gets_its_won_pile_shuffled_under_it():
    """Seat 1 wins A and 6, and has 2 3 in hand. Only one of the two is then open, against a 7."""
    results = [played("strategy=highest", "A 2 3 / 4 5 6 7 8", 2, seed) for seed in range(20)]
    assert {result.hands[0] for result in results} == {"2 3 6 A 7", "2 3 A"}


def test_a_random_choice_is_any_of_the_open_cards():
    found = {hands_after("strategy=random", "3 4 5 6 / 2", seed=seed) for seed in range(30)}
    assert found == {"4 5 6 3 2 / -", "3 5 6 4 2 / -", "3 4 6 5 2 / -"}


def test_play_shows_each_play_and_its_score(cli):
    out = cli("play addition-war+face-down=1 --hand", "5 5 2 A K / 6 4 3 Q J").out
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert "1 5 5: 5 + 5 = 10 6 4: 6 + 4 = 10 war" in rows
    assert "(2) A K: 14 + 13 = 27 (3) Q J: 12 + 11 = 23 to seat 1 10 0" in rows


def test_play_shows_each_choice(cli):
    deal = "9 2 5 K 3 / 9 4 6 7 8"
    out = cli("play strategy=thrifty@1+face-down=1 --max-rounds 1 --hand", deal).out
    for choice in ("9 from 9 2 5", "2 from 2 5 K", "K from 5 K 3"):
        assert f"Seat 1 chooses {choice}." in out
    assert "Seat 2 chooses" not in out


@pytest.mark.parametrize("table", ["players=2", "players=3", "last-card-up", "low-wins"])
def test_scores_of_every_kind_compare_alike_on_both_engines(table):
    """A kernel compares small whole scores by itself, and asks Python about any others."""
    scores = (-1, 0, 7, 7.0, 7.5, 2**31 - 1, 2**31, 2**60, 2**60 + 1, math.inf)

    face_up = hook("face_up", lambda depth: 1 if depth == 1 else 2)
    score = hook("score", lambda cards: scores[sum(card.rank for card in cards) % len(scores)])
    assert_engines_agree(rulebook([table, face_up, score]))
