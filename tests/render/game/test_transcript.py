"""`play` says what happened, and which rule did it."""

import re

import pytest

from support.running import plugin


@pytest.fixture
def play(cli):
    def shown(variant, *hands, more=""):
        words = [word for hand in hands for word in ("--hand", hand)]
        ran = cli(f"play {variant} --seed 1 {more}", *words)
        assert ran.code == 0, ran.err
        return " ".join(ran.out.split("cards held\n", 1)[1].split())

    return shown


class TestRunningShort:
    def test_of_two_short_seats_only_one_loses(self, play):
        out = play("classic", "7", "7 3 2")
        assert "Seat 1 has no cards left for the war, and loses." in out
        assert "Seat 2 has only 2 cards left for the war, but has the most, and so wins" in out

    def test_two_that_are_equally_short_do_not_lose_to_each_other(self, play):
        out = play("classic", "7 2", "7 3")
        assert ("loses" in out, out.count("and cannot go on.")) == (False, 2)
        assert "Nobody wins the war." in out

    @pytest.mark.parametrize(
        ("variant", "said"), [("draw-when-short@2", "is a draw"), ("replay@2", "starts over")]
    )
    def test_nobody_loses_in_a_war_that_is_broken_off(self, play, variant, said):
        out = play(variant, "7", "7 3 2", more="--max-rounds 1")
        assert "Seat 1 has no cards left for the war. Seat 2" in out
        assert f"{said}. [{variant}]" in out

    def test_a_seat_left_alone_in_the_war_lays_nothing(self, play):
        out = play("lay-fewer", "7", "7 3 2")
        assert "lays" not in out
        assert "Seat 2 is the only one left in the war, and wins it." in out

    def test_what_a_seat_lays_is_what_it_laid(self, play):
        assert play("short-war", "7 A", "7 3 2").count("lays 0 down and 1 up") == 2

    def test_score_piles_say_why_the_game_is_over(self, play):
        out = play("one-pass", "A 7 2", "K 7 3")
        assert "only 1 card left for the war. The cards have run out, and the largest pile" in out


class TestValues:
    def test_are_shown_where_they_are_not_the_rank(self, play):
        plugin("v.py", "value(card)", "return 20 if card.rank == 3 else None")
        assert play("v.py", "3", "K").startswith("1 3[20] K to seat 1")

    def test_are_those_of_the_seat(self, play):
        assert play("ace-low@2", "A", "A").startswith("1 A A[1] to seat 1")

    @pytest.mark.parametrize("variant", ["v.py", "v.py+face-up=2"])
    def test_of_a_live_rule_are_those_that_decided(self, cli, variant):
        plugin("v.py", "value(card, game)", "return 20 + game.rng.choice(range(50))")
        out = cli(f"play {variant} --seed 1 --max-rounds 10").out
        rows = re.findall(r"^ +\d+  (.*) to seat (\d)", out, re.MULTILINE)
        assert len(rows) > 5
        for cards, winner in rows:
            values = [int(value) for value in re.findall(r"\[(\d+)\]", cards)]
            half = len(values) // 2
            assert (sum(values[:half]) > sum(values[half:])) == (winner == "1")

    def test_a_battle_that_they_do_not_explain_names_its_rule(self, play):
        plugin("s.py", "strength(card)", "return 20 if card.rank == 3 else card.value")
        assert "Seat 2's 3 beats seat 1's K. [s]" in play("s.py", "K", "3")
        assert "Seat 1's 2 ties with seat 2's K. [automatic-war]" in play("automatic-war", "2", "K")
        assert "7 beats seat 2's K. [low-wins:if-card=7]" in play("low-wins:if-card=7", "7", "K")

    def test_a_battle_that_they_explain_has_no_note(self, play):
        assert "beats" not in play("upset:card=K:beats=2", "K", "2") + play("low-wins", "2", "K")


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("from_seat=1, to_seat=2", "Ada gives 5 to Bo."),
        ("from_seat=1, to_seat=2), Move(from_seat=1, to_seat=2", "Ada gives 5 4 to Bo."),
        ("from_seat=1, to_seat=None", "Ada puts 5 out of the game."),
        ("from_seat=1, to_seat=2, where='top'", "Ada puts 5 on top of Bo's hand."),
        ("from_seat=1, to_seat=1, where='under'", "Ada puts 5 under the hand."),
        ("from_seat=POT, to_seat=2", "Bo takes 7 from the pot that nobody won."),
        (
            "from_seat=POT, to_seat=None, count=2",
            "The pot that nobody won loses 7 7 from the game.",
        ),
        (
            "from_seat=1, to_seat=None), Move(from_seat=None, to_seat=1, where='top'",
            "Ada takes 5 from outside the game, on top of the hand.",
        ),
    ],
)
def test_each_kind_of_move_is_told(play, move, said):
    plugin("truce.py", "joins_war()", "return False")
    plugin("m.py", "after_round(game)", f"return [Move({move})]")
    out = play("truce.py+m.py", "7 5 4", "7 6", more="--max-rounds 1 --player Ada --player Bo")
    assert f"{said} [m]" in out


def test_a_pot_that_nobody_won_is_followed(play):
    out = play(plugin("truce.py", "joins_war()", "return False"), "7 5", "7 6")
    assert "No war is fought. [truce] Nobody wins the pot" in out
    assert "Seat 2 also takes the 2 cards that nobody won." in out


def test_a_stake_is_noted_only_when_a_condition_changes_it(play):
    hands = "7 2 A", "7 3 4 5 6 8"
    out = play("face-down=1:if-behind", *hands, more="--max-rounds 1")
    assert "Seat 1's stake is 1 card face down. [face-down=1:if-behind]" in out
    assert "stake" not in play("face-down=1", *hands, more="--max-rounds 1")


@pytest.mark.parametrize(
    ("variant", "said"),
    [
        ("first-to-wars=9+round-limit=1", "most cards wins. [round-limit=1]"),
        ("w.py", "Seat 2 wins the game. [w]"),
    ],
)
def test_an_early_end_names_its_rule(play, variant, said):
    plugin("w.py", "after_round(game)", "return Win(seat=2)")
    assert said in play(variant, "A 2", "K 3")


def test_a_round_that_a_rule_breaks_is_shown(cli):
    ran = cli("play --hand 7 --hand 7", plugin("r.py", "face_down(game)", "return 1 / 0"))
    assert (ran.code > 0, ran.out.split()[-4:]) == (True, ["1", "7", "7", "war"])


def test_named_players_have_no_seats(cli):
    out = cli("play steal=J+ace-low@2+slap --seed 1 --max-rounds 60 --player Ada --player Bo").out
    assert "seat" not in out.lower()
    cli("play classic --player A --player B --player C").refused("'C' has no seat")


def test_any_order_shuffles_each_hand(cli):
    line, hands = "play classic --any-order --seed 1 --format json", "2 3 4 5 / 6 7 8 9"
    deals = [cli(line, "--hand", hands, "--game", game).json["deal"] for game in range(1, 5)]
    assert {"".join(sorted(deal[0].split())) for deal in deals} == {"2345"}
    assert len({deal[1] for deal in deals}) > 1
    cli(line).refused("--hand")


class TestBorrowing:
    def test_is_told(self, play):
        out = play("face-down=1+borrow", "5 2", "5 A 3 4 7", more="--max-rounds 1")
        assert "left for the war. Seat 1 borrows 1 card from seat 2. [borrow]" in out

    def test_that_fails_is_a_loss(self, play):
        assert "cannot borrow enough, and loses. [borrow]" in play("borrow", "5 2", "5 A 3 4 7")


def test_a_war_over_a_lower_tie_says_why(play):
    out = play("players=3:war=any-tie+face-down=0", "5 A", "5 2", "9 3")
    assert "Two beaten cards tie, which counts as a tie for all." in out


def test_a_seat_that_wins_by_running_out_does_not_lose(play):
    out = play("first-out-wins", "5 2", "5 3 4 5 6")
    assert "loses" not in out
    assert "Seat 1 has no cards left, and wins the game. [first-out-wins]" in out


def test_a_swap_is_one_sentence(play):
    out = play("swap-hands", "A 2 3", "K 4 5", more="--max-rounds 1")
    assert ("Seats 1 and 2 swap hands. [swap-hands]" in out, "puts" in out) == (True, False)


class TestSeveralSeats:
    def test_a_surprise_among_the_losers_is_not_told(self, play):
        assert "beats" not in play("players=3+upset:card=2:beats=K", "2", "K", "A")

    def test_a_winners_surprises_share_a_sentence(self, play):
        out = play("players=3+upset:card=2:beats=faces", "K", "2", "Q")
        assert "Seat 2's 2 beats seat 1's K and seat 3's Q." in out

    def test_a_circle_of_defeats_is_told(self, play):
        out = play("players=3+upset:card=2:beats=A", "2", "K", "A")
        assert "Every card is beaten by another, so they all tie." in out


def test_a_wrapper_is_named_although_it_changed_only_one_strength(play):
    out = play("face-up:target=15+reverse=7", "8 7 8 7", "2 3 2 3", more="--max-rounds 2")
    assert "Seat 2's 2 3 beats seat 1's 8 7. [reverse=7]" in out
