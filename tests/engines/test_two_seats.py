"""Hand-made deals, each worked out from the rules before it was run."""

import re

import pytest

import warlab
from warlab import InputError
from warlab.testing import play

DRAW = None


@pytest.mark.parametrize(
    ("variant", "first", "second", "winner", "cards_laid", "holdings"),
    [
        # Nothing left after the tie
        ("classic", "A", "A", DRAW, 1, (0, 0)),
        ("last-card-up", "5", "5", DRAW, 1, (0, 0)),
        ("lay-fewer", "5", "5", DRAW, 1, (0, 0)),
        ("short-war", "5", "5", DRAW, 1, (0, 0)),
        ("classic", "7", "7 3 2", 2, 1, (0, 4)),
        ("lay-fewer", "7", "7 3 2", 2, 1, (0, 4)),
        ("short-war", "7 2 3 4 5", "7", 1, 1, (6, 0)),
        # One seat short
        ("immediate-loss", "5 A A", "5 2 2 2 2", 2, 3, (0, 8)),
        ("last-card-up", "5 2 A", "5 3 4 6 K", 1, 5, (8, 0)),
        ("last-card-up", "5", "5 A A A 4", 1, 5, (6, 0)),
        ("lay-fewer", "5 A", "5 3 4 6 K", 1, 5, (7, 0)),
        ("short-war", "5 A 3", "5 2 4 2 2", 2, 3, (0, 8)),
        ("draw-when-short", "5 A", "5 3 4 6 K", DRAW, 2, (1, 4)),
        # Both short
        ("classic", "5 9 9 9", "5 2", 1, 2, (6, 0)),
        ("classic", "5 2", "5 9 9 9", 2, 2, (0, 6)),
        ("immediate-loss", "5 2 3", "5 A K", DRAW, 3, (0, 0)),
        ("last-card-up", "5 2", "5 3 4 6", 2, 4, (0, 6)),
        ("last-card-up", "5 9", "5 3 9", DRAW, 3, (0, 0)),
        ("lay-fewer", "5 A", "5 3 K", 1, 3, (5, 0)),
        ("short-war", "5 3", "5 4 2 2", 2, 2, (0, 6)),
        ("draw-when-short", "5 A", "5 3 4", DRAW, 2, (1, 2)),
        # A last card that ties stays up under one rule, and loses under the other
        ("last-card-up", "5 9", "5 2 2 2 9 3 3 3 8", 1, 9, (11, 0)),
        ("lay-fewer", "5 9", "5 2 2 2 9 3 3 3 8", 2, 5, (0, 11)),
        # A war on the very last card is no shortage
        ("classic", "5 2 2 2 K", "5 A A A Q", 1, 5, (10, 0)),
        # A double war, and a tie of jokers
        ("classic", "5 2 2 2 9 3 3 3 4", "5 A A A 9 K K K 6", 2, 9, (0, 18)),
        ("jokers", "JK 2 2 2 A", "JK 3 3 3 K", 1, 5, (10, 0)),
    ],
)
def test_a_game_of_one_round(variant, first, second, winner, cards_laid, holdings):
    result = play(variant, first, second)
    assert (result.winner, result.cards_laid, result.holdings) == (winner, cards_laid, holdings)
    assert (result.outcome, result.rounds, result.wars) == ("win" if winner else "draw", 1, 1)


def test_a_double_war_is_one_war_of_three_battles():
    result = play("face-down=0", "5 9 4", "5 9 6")
    assert (result.rounds, result.wars, result.battles) == (1, 1, 3)


@pytest.mark.parametrize("hands", [("5 A", "5 3 4 6 K"), ("5 A", "5 3")])
def test_replay_deals_again_in_the_same_sizes(hands):
    result = play("replay", *hands, rounds=1)
    assert (result.outcome, result.replays) == ("cutoff", 1)
    assert result.holdings == tuple(len(hand.split()) for hand in hands)


def test_replay_adds_up_its_attempts():
    result = play("replay", "5 A", "5 3", seed=1)
    assert result.outcome == "win"
    assert result.rounds > result.replays >= 1


def test_replaying_the_same_deal_can_be_a_cycle():
    result = play("replay=same+round-limit=5", "A 5", "2 5")
    assert (result.outcome, result.period) == ("cycle", 2)


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("winner-first", "5h Qh Kh 5s As 3s"),
        ("loser-first", "5s As 3s 5h Qh Kh"),
        ("seat-order", "5s As 3s 5h Qh Kh"),
        ("play-order", "5s 5h As Qh 3s Kh"),
        ("last-pair-first", "Kh 3s Qh As 5h 5s"),
        ("high-first", "As Kh Qh 5s 5h 3s"),
        ("low-first", "3s 5s 5h Qh Kh As"),
        ("high-first/winner-first", "5h Qh Kh 5s As 3s"),
    ],
)
def test_pickup_order_when_seat_2_wins(order, expected):
    assert play(f"face-down=1+pickup={order}", "5s As 3s", "5h Qh Kh").hands == ("", expected)


@pytest.mark.parametrize(
    ("order", "expected"),
    [("loser-first", "2h Ks"), ("seat-order", "Ks 2h"), ("low-first/seat-order", "2h Ks")],
)
def test_pickup_order_when_seat_1_wins(order, expected):
    assert play(f"pickup={order}", "Ks", "2h").hands[0] == expected


def test_pairs_match_by_position_and_a_standing_card_counts_once():
    variant = "last-card-up+face-down=1+pickup=last-pair-first"
    assert play(variant, "5s 9s", "5h 2h 9h 3h Kh").hands[1] == "Kh 3h 9h 2h 9s 5h 5s"


def test_a_shuffled_pot_comes_in_every_order():
    seen = {play("pickup=shuffled+last-card-up", "5s", "5h 2h", seed=n).hands[0] for n in range(40)}
    assert len(seen) == 6


def test_a_known_cycle():
    result = play("pickup=winner-first", "1 3 5", "2 4")
    assert (result.outcome, result.winner, result.period) == ("cycle", None, 6)


def test_cards_that_no_rule_tells_apart_make_the_same_position():
    every = warlab.compare("bataille+deck:ranks=3", all_deals=True)[0]
    suited = every.examples["cycle"].hands
    bare = [re.sub("[shdc]", "", hand) for hand in suited]
    assert play("bataille", *suited).period == play("bataille", *bare).period == 19


def test_a_cutoff_is_no_result():
    result = play("classic", "A 2", "3 K", rounds=1)
    assert (result.outcome, result.winner, result.rounds) == ("cutoff", None, 1)


def test_a_game_that_ends_on_the_last_round_allowed_is_finished():
    assert play("classic", "A K", "3 2", rounds=2).winner == 1


@pytest.mark.parametrize(
    ("variant", "first", "second", "winner"),
    [
        ("classic", "JK", "A", 1),
        ("ace-low", "A", "2", 2),
        ("low-wins", "A", "2", 2),
        ("low-wins", "JK", "2", 1),
        ("ace-low+low-wins", "A", "2", 1),
        ("low-wins+ace-low", "A", "2", 1),
        ("low-wins+ace-low", "A", "JK", 2),
        ("suits-break-ties", "5h", "5s", 2),
        ("suits-break-ties", "5d", "5c", 1),
        ("suits-break-ties", "6c", "5s", 1),
        ("suits-break-ties", "JK", "JK", DRAW),
        ("threes-beat-faces", "Q", "3", 2),
        ("threes-beat-faces", "A", "3", 1),
        ("fours-beat-aces+threes-beat-faces", "4", "A", 1),
        ("upset:card=2:beats=A+upset:card=A:beats=2", "2", "A", 2),
        ("drunkard", "6", "A", 1),
        ("automatic-war+face-down=0", "2 K", "A 5", 1),
        ("automatic-war=7+face-down=0", "5 7 3", "5 A 4", 2),
        ("face-down=pips", "2 A A 3", "2 4 4 5", 2),
        ("face-down=pips", "J" + " 2" * 10 + " 9", "J" + " 3" * 10 + " 8", 1),
        ("face-down=pips+ace-low", "A" + " 2" * 11 + " 9", "A" + " 3" * 11 + " 8", 1),
        ("face-down=pips+automatic-war", "2 A A A 5", "3 4 4 4 6", 2),
        ("peace", "5 A A A A A 2", "5 3 3 3 3 3 4", 1),
        ("bicycle", "5 2 A", "5 A K", 1),
        ("underdog", "5 2 6 2 3", "5 A A A K", 1),
        ("underdog", "5 2 2 2 6", "5 A A A K", 2),
        ("underdog+face-down=1", "5 6 9 2 3", "5 A 9 A K", 2),
    ],
)
def test_who_takes_the_only_pot(variant, first, second, winner):
    result = play(variant, first, second)
    assert (result.winner, result.rounds) == (winner, 1)


def test_suits_must_be_typed_when_they_matter():
    with pytest.raises(InputError, match="every card needs a suit"):
        play("suits-break-ties", "5", "9h")


@pytest.mark.parametrize(
    ("variant", "first", "second", "kept"),
    [
        ("honorable", "9", "8", "9"),
        ("honorable", "9", "7", "9 7"),
        ("honorable+ace-low", "2", "A", "2"),
        ("honorable", "JK", 9999, "JK 9999"),
        ("honorable+face-down=0", "5 9", "5 8", "5 5 9"),
        ("honorable+underdog+face-down=1", "5 6 8", "5 2 9", "5 5 6 2 9"),
    ],
)
def test_a_narrowly_beaten_card_leaves(variant, first, second, kept):
    assert play(variant, first, second).hands[0] == kept


@pytest.mark.parametrize(
    ("variant", "first", "second", "winner", "rounds"),
    [
        ("one-pass", "A 2 K", "3 4 5", 1, 3),
        ("one-pass", "A 2", "3 4", DRAW, 2),
        ("one-pass", "2 5 A", "3 5 2 2 2 2", 2, 2),
        ("one-pass", "A", "3 K K", 1, 1),
        ("one-pass+round-limit=1", "A 2 2", "3 K K K K", 1, 1),
        ("round-limit=1", "A 2 2", "3 K K K K K", 2, 1),
        ("round-limit=2", "A 2 2", "3 K K", DRAW, 2),
        ("first-to-wars=1+face-down=0", "2 5 9", "3 5 8 A A A", 1, 2),
        ("first-to-wars=1+underdog+face-down=1", "5 6 2", "5 A K A", 1, 1),
        ("first-to-wars=2+face-down=0", "5 9 6 2 7 A", "5 8 6 3 7 K 4", 1, 3),
    ],
)
def test_games_that_end_early(variant, first, second, winner, rounds):
    result = play(variant, first, second)
    assert (result.winner, result.rounds) == (winner, rounds)


def test_the_last_way_of_collecting_replaces_the_others():
    assert play("one-pass+pickup=high-first", "A 2", "3 K", rounds=1).hands[0] == "2 A 3"
    assert play("pickup=high-first+one-pass", "A 2", "3 K", rounds=1).hands[0] == "2"
