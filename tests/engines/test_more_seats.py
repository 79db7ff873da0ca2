"""Three to eight seats, on hand-made deals and in the long run."""

import math

import pytest

import warlab
from warlab.testing import play

QUICK = "players=3+face-down=0+pickup=seat-order"


def test_a_tie_below_the_leader_is_no_war():
    result = play("three-player", "5", "5", "9")
    assert (result.winner, result.wars, result.holdings) == (3, 0, (0, 0, 3))


def test_a_three_way_tie():
    result = play("three-player+face-down=1", "5 2 9", "5 2 K", "5 2 3")
    assert (result.winner, result.wars, result.battles, result.holdings) == (2, 1, 2, (0, 9, 0))


def test_a_war_narrows_from_three_seats_to_two():
    result = play(QUICK, "5 K 3", "5 2 A", "5 K 4", rounds=1)
    assert result.hands == ("", "A", "5 K 3 5 2 5 K 4")


def test_only_the_leaders_fight_unless_everyone_must():
    hands = ("9 3", "9 4", "2 A")
    assert play(QUICK, *hands, rounds=1).hands == ("", "9 3 9 4 2", "A")
    assert play(f"{QUICK}+players:war=everyone", *hands).winner == 3


def test_one_seat_is_short_while_two_fight_on():
    result = play("players=3+face-down=1+pickup=play-order", "5s As", "5h 2h 9h", "5d 2d 8d")
    assert result.hands == ("", "5s 5h 5d As 2h 2d 9h 8d", "")
    assert result.cards_laid == 3


def test_a_short_seats_cards_join_the_pot_hand_first():
    result = play(
        "players=3+face-down=9+pickup=seat-order", "A 5 7", "2 5 3 3 3 3 3", "2 4 K", rounds=2
    )
    assert result.hands == ("", "3 3 3 3 3 5 7 A 2 2 5 4", "K")


def test_when_every_fighter_is_short_the_one_with_most_takes_the_pot():
    result = play("three-player", "9 2", "9 2 2", "3 A A A A A", rounds=1)
    assert (result.holdings, result.first_out) == ((0, 6, 5), 1)


def test_a_pot_that_nobody_wins_goes_ahead_of_the_next():
    result = play("players=4+pickup=high-first", "9 2", "9 3", "4 5", "4 A")
    assert result.hands == ("", "", "", "9 9 4 4 3 2 A 5")
    assert (result.rounds, result.first_out) == (2, 1)


def test_a_tie_that_no_seat_can_add_to_is_carried_too():
    result = play("players=4+last-card-up+pickup=seat-order", "9", "9", "4 5", "3 2")
    assert result.hands[2] == "9 9 4 3 5 2"


def test_with_no_seat_left_the_game_is_a_draw():
    assert play("three-player", "9", "9", "9").outcome == "draw"


def test_upsets_that_leave_no_leader_send_everyone_to_war():
    result = play(f"{QUICK}+upset:card=2:beats=A", "2 3", "A 4", "K 5")
    assert (result.winner, result.wars) == (3, 1)


def test_of_two_underdogs_the_better_card_wins_and_then_the_lower_seat():
    variant = "players=3+face-down=1+underdog"
    assert play(variant, "5 6 3", "5 2 A", "5 6 4").winner == 3
    assert play(variant, "5 6 4", "5 2 A", "5 6 4").winner == 1


def test_cards_that_do_not_divide_evenly_are_set_aside():
    assert sum(warlab.play("players=5", seed=1, max_rounds=1).holdings) == 50


def test_a_head_start_leaves_the_rest_to_be_shared(cli):
    shown = " ".join(cli("show four-aces+players=3").out.split())
    assert "4 cards for seat 1, 24 for seat 2 and 24 for seat 3" in shown


def test_two_players_is_the_classic_game():
    classic, two = warlab.compare("classic", "players=2", games=2000, seed=1).variants
    assert (two.rounds, two.outcomes) == (classic.rounds, classic.outcomes)
    assert two.vs_baseline.rounds.ci95 == (0, 0)


@pytest.mark.parametrize("seats", range(3, 9))
def test_every_seat_wins_equally_often(seats):
    wins = warlab.compare(f"players={seats}", games=12_000, seed=seats)[0].outcomes.wins
    expected = sum(wins) / seats
    assert max(abs(count - expected) for count in wins) < 4 * math.sqrt(expected * (1 - 1 / seats))


def test_reports_show_each_seat_and_the_first_one_out(cli):
    out = cli("compare players=2..4 --games 300").out
    assert "seat 4 wins" in out
    assert "first out" in out


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("players=1", "at least 2"),
        ("players=9", "at most 8"),
        ("players=5+deck:ranks=1", "5 seats but only 4 cards"),
        ("players=3+pickup=shuffled/high-first", "one for each seat"),
        ("pickup=shuffled/high-first/low-first", "one for each seat"),
    ],
)
def test_impossible_tables_are_refused(cli, variant, words):
    cli(f"compare {variant}").refused(words)


def test_play_takes_one_hand_for_each_seat(cli):
    cli("play three-player --hand A --hand K").refused("3 seats", "2 hands")
    assert cli("play three-player --hand A --hand K --hand JK --format json").json["winner"] == 3
