"""Borrowing, picking up in pairs, a deck each, a war on any tie, and winning by going out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warlab
from support.agreeing import assert_engines_agree, assert_no_card_is_lost, reference_games, rulebook
from support.deals import hands_after, hook, played

ANY_TIE = "players=3:war=any-tie+face-down=0"


@pytest.mark.parametrize(
    ("rules", "deal", "hands"),
    [
        # Seat 1 lays its own 2, and then the borrowed A.
        ("face-down=1", "5 2 / 5 A 3 4 7", "5 2 A 5 3 4 / 7"),
        ("face-down=1", "5 / 5 2 3 4 9 7", "- / 7 5 2 3 5 4 9"),
        ("face-down=1", "5 2 / 5 A 3 4", "5 2 A 5 3 4 / -"),
        # The lender would be short, so seat 1 loses as usual.
        ("face-down=1", "5 2 / 5 A 3", "- / A 3 5 2 5"),
        # Both are short, and the one with more takes the pot.
        ("face-down=3", "5 2 3 / 5 A", "2 3 5 5 A / -"),
        # Seat 3 holds most, but is not in the war.
        ("face-down=0+players=3", "5 / 5 A 3 / 2 K K K", "5 A 5 3 2 / - / K K K"),
        # Seat 2 lends as the lowest of equals.
        ("face-down=0+players=3", "5 / 5 A 3 / 5 4 6", "5 A 5 3 5 4 / - / 6"),
        # After lending to seat 1, seat 3 holds less than seat 4.
        ("face-down=0+players=4", "5 / 5 / 5 2 3 / 5 A 4", "- / 5 2 5 A 5 3 5 4 / - / -"),
    ],
)
def test_borrow(rules, deal, hands):
    assert hands_after(f"borrow+{rules}", deal) == hands


def test_a_borrower_lays_its_won_pile_before_the_borrowed_cards():
    # Seat 1 lays the 9 and the 2 that it won face down, and turns up the ace.
    for seed in range(5):
        game = played("borrow+face-down=2", "9 5 / 2 5 A 3 4 K", rounds=2, seed=seed)
        assert game.winner == 1


def test_a_plugin_can_borrow_for_a_few_cards_only():
    one = hook("out_of_cards", lambda cards_left: warlab.Borrow() if cards_left else None)
    assert played(["face-down=1", one], "5 2 / 5 A 3 4").winner == 1
    assert played(["face-down=1", one], "5 / 5 2 A 3 4").winner == 2


@pytest.mark.parametrize(
    ("order", "deal", "hand"),
    [
        ("loser-pairs", "5 2 9 / 5 3 4 7", "5 5 3 2 4 9"),
        ("winner-pairs", "5 2 9 / 5 3 4 7", "5 5 2 3 9 4"),
        ("winner-pairs", "5 3 4 7 / 5 2 9", "5 5 2 3 9 4"),
        ("winner-pairs+players=3", "2 / 9 / 3", "9 2 3"),
        ("loser-pairs+players=3", "2 / 9 / 3", "2 3 9"),
    ],
)
def test_picking_up_in_pairs(order, deal, hand):
    assert hand in played(f"face-down=1+pickup={order}", deal).hands


@pytest.mark.parametrize("seats", [2, 3, 8])
@pytest.mark.parametrize("more", ["jokers+without=2+deck-each", "deck-each+jokers+without=2"])
def test_each_seat_gets_the_deck_that_the_other_rules_define(seats, more):
    one_deck = " ".join(warlab.play("jokers+without=2", seed=1, max_rounds=1).deal).split()
    deal = warlab.play(f"{more}+players={seats}:deal=all", seed=1, max_rounds=1).deal
    assert [sorted(hand.split()) for hand in deal] == [sorted(one_deck)] * seats
    assert len(set(deal)) == seats


@pytest.mark.parametrize("other", ["head-start=A", "hand-sizes=20"])
def test_a_deck_each_leaves_no_cards_for_another_rule_to_deal(other):
    for variant in (f"deck-each+{other}", f"{other}+deck-each"):
        with pytest.raises(warlab.InputError, match="other rule"):
            rulebook(variant)


@pytest.mark.parametrize(
    ("rules", "deal", "winner", "wars"),
    [
        (ANY_TIE, "5 A / 5 2 / 9 3", 1, 1),
        (ANY_TIE, "5 2 / 5 3 / 9 A", 3, 1),
        (ANY_TIE, "5 2 A / 5 2 3 / 9 K 4", 1, 1),
        (ANY_TIE, "4 / 5 / 9", 3, 0),
        (f"{ANY_TIE}+suits-break-ties", "5h / 5s / 9c", 3, 0),
        (f"{ANY_TIE}+face-up=2", "2 5 A A / 3 4 2 3 / 9 9 2 4", 1, 1),
        # The stake goes by the tied twos, and not by the nine.
        ("players=3:war=any-tie+face-down=pips", "2 3 3 A / 2 3 3 4 / 9 3 3 5", 1, 1),
    ],
)
def test_any_tie_starts_a_war_that_every_seat_fights(rules, deal, winner, wars):
    game = played(rules, deal)
    assert (game.winner, game.wars) == (winner, wars)


def test_by_default_only_the_tied_seats_fight_after_a_lower_tie():
    rules = ["players=3+face-down=0", hook("lower_tie", lambda: True)]
    assert hands_after(rules, "5 3 / 5 2 / 9 A") == "5 3 5 2 9 / - / A"


def test_any_tie_changes_nothing_between_two_seats():
    games = reference_games(rulebook("players=2:war=any-tie"))
    assert (games == reference_games(rulebook("classic"))).all()


@pytest.mark.parametrize(
    ("rules", "deal", "winner"),
    [
        ("classic", "2 / 9 3", 1),
        ("classic", "5 2 3 4 6 / 5 A", 2),
        ("classic", "5 2 / 5 3", None),
        ("players=3", "2 / 3 / 9", None),
        ("players=3", "2 4 / 3 / 9", 2),
        ("take", "9 / 2 3", 2),
    ],
)
def test_the_first_seat_out_wins(rules, deal, winner):
    game = played(f"first-out-wins+{rules}", deal)
    assert (game.outcome, game.winner) == ("win" if winner else "draw", winner)


def test_a_seat_that_went_out_before_the_rule_applied_does_not_win():
    game = played("players=3+first-out-wins:if-round-over=1", "2 / 3 4 / 9 K", rounds=2)
    assert game.winner == 2


def test_going_out_cannot_win_a_single_pass():
    with pytest.raises(warlab.WarlabError, match="score pile"):
        played("first-out-wins+one-pass", "2 / 9")


@settings(max_examples=25)
@given(
    st.integers(2, 5),
    st.sampled_from(["tied", "any-tie"]),
    st.sampled_from(["reshuffle", "pickup=winner-pairs", "pickup=loser-pairs", "pickup=shuffled"]),
    st.sampled_from(["borrow", "last-card-up+borrow@1", "borrow+short-war@2", "borrow:if-war=2"]),
    st.lists(
        st.sampled_from(
            [
                "deck-each", "first-out-wins", "face-down=1", "face-down=0@1", "face-up=2",
                "strategy=lowest", "underdog=K", "automatic-war=K", "ties=carry:if-card=A",
            ]
        ),
        max_size=3,
    ),
    st.integers(0, 2**32),
)  # fmt: skip
def test_the_engines_agree_on_these_rules_together(seats, war, pickup, short, more, seed):
    terms = [f"deck:ranks=5+players={seats}:war={war}", pickup, short, *more]
    book = rulebook("+".join(terms), check_purity=False)
    assert_engines_agree(book, games=15, seed=seed, max_rounds=80)
    assert_no_card_is_lost(book, games=2, seed=seed, max_rounds=60)


def test_a_shortage_that_draws_or_deals_again_is_no_win_for_the_first_out():
    assert played("first-out-wins+draw-when-short", "5 / 5 2 2 2 2").outcome == "draw"
    assert played("first-out-wins+replay", "5 / 5 2 2 2 2").replays == 1
    for pot in ("carry", "discard"):
        assert played(f"first-out-wins+ties={pot}", "5 / 5 2 2").winner == 1
