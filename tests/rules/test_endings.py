"""`first-to-cards` and `timer`."""

import pytest

import warlab
from support.agreeing import rulebook
from support.deals import played


@pytest.mark.parametrize(
    ("variant", "deal", "winner", "rounds"),
    [
        ("first-to-cards=5", "A A A / 2 2 2", 1, 2),
        ("first-to-cards=5", "2 2 2 2 2 2 / A", 1, 1),
        ("first-to-cards=5", "2 2 2 2 2 / A A A A A", 2, 1),
        ("first-to-cards=3", "2 2 2 2 2 2 / A A A", 1, 1),
        ("first-to-cards=3", "A 2 / 3 4 4 4", None, 1),
        ("first-to-cards=5+take", "A A A / 2 2 2", 1, 1),
        ("first-to-cards=6+one-pass", "A A A A / 2 2 2 2", 1, 2),
        ("first-to-cards=5+players=3", "2 2 2 / 3 3 3 / A A A", 3, 1),
        ("first-to-cards=3+wins-game", "A 2 / 3 4 4 4 4", 2, 1),
        ("first-to-cards=99", "A A / 2 2", 1, 2),
        ("timer=4s", "A A 2 2 2 / 3 3 K K K", 1, 2),
        ("timer=9s", "A A 2 2 2 / 3 3 K K K", None, 4),
    ],
)
def test_who_wins_and_when(variant, deal, winner, rounds):
    result = played(variant, deal, rounds=9)
    assert (result.winner, result.rounds) == (winner, rounds)


@pytest.mark.parametrize(
    ("timer", "rounds"),
    [
        ("20m", 600),
        ("20 minutes:seconds-per-round=6", 200),
        ("20m:seconds-per-round=6.1", 196),
        ("1h30:seconds-per-round=7.5", 720),
        ("0.3s:seconds-per-round=0.1", 3),
    ],
)
def test_a_timer_is_a_limit_of_the_rounds_that_fit(timer, rounds):
    assert rulebook(f"timer={timer}").round_rules.total_round_limit == rounds


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("timer=20", "must be a time"),
        ("timer=1s", "no round of 2 seconds fits"),
        ("timer=1m:seconds-per-round=0", "must be above 0"),
        ("first-to-cards=30@1", "whole table"),
    ],
)
def test_what_is_refused(variant, words):
    with pytest.raises(warlab.InputError, match=words):
        rulebook(variant)
