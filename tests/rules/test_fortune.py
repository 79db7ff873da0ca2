"""`streak`, `steal`, `catch-up` and `slap`, on hand-made deals."""

import math

import pytest

import warlab
from support.deals import hands_after, played
from support.running import plugin
from warlab.testing import play


@pytest.mark.parametrize(
    ("variant", "deal", "rounds", "after"),
    [
        ("streak=2", "A K 9 / 2 3 4 5", 2, "9 A 2 K 3 4 / 5"),
        ("streak=2+players=3", "A K / 2 3 4 5 / 6 7 8 9", 2, "A 2 6 K 3 7 4 8 / 5 / 9"),
        ("streak=1+players=3", "A / 2 / 3 4 5", 1, "A 2 3 4 / - / 5"),
        ("steal=J", "J 2 / 3 A K", 1, "2 J 3 A / K"),
        ("steal=J", "J 2 / Q A K", 1, "2 / A K J Q"),
        ("steal=J:count=3", "J / 3 A K", 1, "J 3 A K / -"),
        ("steal=J:count=2+players=3", "2 3 4 5 / J / 6 7", 1, "5 / 2 J 6 3 4 7 / -"),
        # Only the last face-up card steals.
        ("steal=J+face-down=0", "J 9 / J 3 4 5", 1, "J 9 J 3 / 4 5"),
        ("steal=J+face-down=0", "5 J / 5 3 4 6", 1, "5 J 5 3 4 / 6"),
        ("steal=J+face-down=1", "5 J A / 5 2 3 4 6", 1, "5 J A 5 2 3 / 4 6"),
        ("steal=J+face-up=2", "2 J / 3 4 A K", 1, "2 J 3 4 A / K"),
        ("steal=J+face-up=2", "J 2 / 3 4 A K", 1, "J 2 3 4 / A K"),
        ("steal=J+underdog+face-down=1", "5 6 J / 5 2 A 3 4", 1, "5 6 J 5 2 A 3 / 4"),
        ("catch-up", "5 2 / 5 3 4", 1, "2 5 5 / 3 4"),
        ("catch-up", "5 3 4 / 5", 1, "3 4 / 5 5"),
        ("catch-up", "4 2 / 5 3 4", 1, "2 / 3 4 4 5"),
        ("catch-up+face-down=0", "5 2 / 5 3", 1, "- / 5 2 5 3"),
        ("catch-up+addition-war", "9 2 3 / 6 5 3 4", 1, "3 9 2 6 5 / 3 4"),
        ("catch-up+players=3", "9 2 2 / 9 2 / 3", 1, "2 2 / 2 9 9 3 / -"),
        ("catch-up+players=3+face-down=0", "9 2 / 9 3 / 9 A A", 1, "- / 9 2 9 3 9 / A A"),
        ("slap:chance=1", "2 / 5", 1, "2 5 / -"),
        ("slap:chance=0", "A / 5", 1, "- / A 5"),
        ("slap:chance=1", "5 2 / 5 A", 1, "2 5 5 / A"),
        ("slap=K:chance=1", "2 / K", 1, "2 K / -"),
        ("slap=K:chance=1", "2 / 5", 1, "- / 2 5"),
        ("slap:chance=1+face-down=1", "9 2 5 / 9 3 A", 1, "9 2 5 9 3 A / -"),
        ("slap:chance=1+face-down=1", "9 5 2 / 9 5 A", 1, "- / 9 5 2 9 5 A"),
        ("slap:chance=1+honorable", "5 2 / 6 3", 1, "2 5 / 3"),
        ("slap:chance=1+underdog+face-down=1", "9 2 5 / 9 6 A", 1, "- / 9 2 5 9 6 A"),
        ("slap:chance=1+face-up=2", "2 3 / 5 A", 1, "2 3 5 A / -"),
    ],
)
def test_the_hands_after(variant, deal, rounds, after):
    assert hands_after(variant, deal, rounds) == after


@pytest.mark.parametrize(
    ("variant", "deal", "rounds", "holdings"),
    [
        ("streak", "A A A A A / 2 2 2 2 2 3 4", 4, (9, 3)),
        ("streak", "A A A A A / 2 2 2 2 2 3 4", 5, (11, 1)),
        # The count starts again: after a prize, another seat's pot, or a pot that nobody wins.
        ("streak=2", "A K Q J / 2 3 4 5 6 7 8", 3, (8, 3)),
        ("streak=2", "A K Q J / 2 3 4 5 6 7 8", 4, (10, 1)),
        ("streak=2", "A 2 K / 3 4 5 6", 3, (4, 3)),
        ("streak=2+players=4", "A 2 K / 3 9 / 4 9 / 5 6 7 8 8", 3, (10, 0, 0, 2)),
        # A war is one pot.
        ("streak=2+face-down=0", "5 A / 5 2 3 4", 1, (4, 2)),
        # With no hand, the card comes from the won pile.
        ("steal=J", "2 J / 3 4", 2, (3, 1)),
        # Won piles count, and the cards just laid do not.
        ("catch-up", "A 5 / 2 5 3", 2, (2, 3)),
        ("catch-up+face-down=1@1", "5 2 9 K K K / 5 3 3 3 9 K", 1, (3, 9)),
    ],
)
def test_the_holdings_after(variant, deal, rounds, holdings):
    assert played(variant, deal, rounds).holdings == holdings


def test_taking_the_last_card_wins_in_that_round():
    result = played("streak=1", "A / 2 3", rounds=9)
    assert (result.winner, result.rounds) == (1, 1)


@pytest.mark.parametrize(
    ("variant", "deal", "shares"),
    [
        ("slap-war", "5 / A", (0.5, 0.5)),
        ("slap:chance=0.7", "5 / A", (0.7, 0.3)),
        ("slap+players=3", "5 / A / K", (1 / 3, 1 / 3, 1 / 3)),
        ("slap:chance=0.6+players=3", "5 / A / K", (0.6, 0.2, 0.2)),
        ("slap:chance=1+players=3+face-down=0", "2 / 9 5 / 9 K", (0, 0.5, 0.5)),
    ],
)
def test_who_slaps_first(variant, deal, shares):
    games = 4000
    result = warlab.compare(variant, hands=deal.split(" / "), games=games, seed=1, jobs=1)[0]
    for wins, share in zip(result.outcomes.wins, shares, strict=True):
        assert abs(wins / games - share) <= 4 * math.sqrt(share * (1 - share) / games)


def test_play_shows_moves_and_slaps(cli):
    assert "Seat 2 gives A K to seat 1." in cli("play steal=J:count=2 --hand", "J / 3 A K").out
    assert "Seat 1 takes the battle, whatever the" in cli("play slap:chance=1 --hand", "2 / 5").out


def test_a_users_own_streak_keeps_its_name():
    mine = plugin("streak.py", "battle(card)", "return card if card.rank == 2 else None")
    assert play("streak", "2", "A", plugins=mine).winner == 1
    assert play("warlab.streak", "2", "A", plugins=mine).winner == 2
