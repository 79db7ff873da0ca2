"""Each condition's edges, on deals that were worked out on paper."""

import numpy as np
import pytest

from support.agreeing import assert_engines_agree, reference_games, rulebook
from support.deals import hands_after, played
from support.running import plugin, write
from warlab.game.measures import END, ROUNDS
from warlab.game.outcomes import CYCLE


def seat_1_is_given(conditions, deal, rules="classic"):
    """Whether the conditions hold in the first battle, which seat 1's cards alone would not win."""
    variant = f"{rules}+wins-battle:{conditions}@1"
    assert played(rules, deal).hands != played(f"{rules}+wins-battle@1", deal).hands
    return played(variant, deal).hands == played(f"{rules}+wins-battle@1", deal).hands


@pytest.mark.parametrize(
    ("conditions", "deal", "holds"),
    [
        ("if-card=3", "3 / K", True),
        ("if-card=K", "3 / K", False),
        ("if-card=2/red", "3h / Ks", True),
        ("if-card=3s", "3h / Ks", False),
        ("if-card=black", "3 / K", False),
        ("if-against=faces", "3 / J", True),
        ("if-against=faces", "3 / A", False),
        ("if-against=3", "3 / K", False),
        ("if-card=3:if-against=Q", "3 / K", False),
        ("if-margin=1", "3 / 4", True),
        ("if-margin=1", "3 / 5", False),
        ("if-margin=0/2", "3 3 / 3 3", True),
        ("if-sum=7/11", "3 / 8", True),
        ("if-sum=7/11", "3 / 9", False),
        ("if-same=suit", "3h / 9h", True),
        ("if-same=suit", "3h / 9d", False),
        ("if-same=colour", "3h / 9d", True),
        ("if-same=color", "3c / 9d", False),
        ("if-same=colour", "3c / JK", False),
        ("if-same=suit", "3 / 9", False),
        # The card that is laid no longer counts.
        ("if-holds-under=3", "3 2 2 / 9", True),
        ("if-holds-under=2", "3 2 2 / 9", False),
        ("if-holds-over=1", "3 2 2 / 9", True),
        ("if-holds-over=2", "3 2 2 / 9", False),
        ("if-ahead", "3 2 / 9", True),
        ("if-ahead", "3 2 / 9 2", False),
        ("if-ahead=no", "3 2 / 9 2", True),
        ("if-behind", "3 / 9 2", True),
        ("if-behind", "3 2 / 9 2", False),
        ("if-behind=no", "3 2 / 9 2", True),
        ("if-war", "3 3 / 3 3", False),
        ("if-war=0", "3 3 / 3 3", True),
        ("if-round-over=0", "3 / 9", True),
        ("if-round-over=1", "3 / 9", False),
        ("if-round-under=2", "3 / 9", True),
        ("if-round-under=1", "3 / 9", False),
        ("if-streak=1", "3 / 9", False),
        ("if-chance=100%", "3 / 9", True),
        ("if-chance=0", "3 / 9", False),
    ],
)
def test_a_first_battle(conditions, deal, holds):
    assert seat_1_is_given(conditions, deal) == holds


@pytest.mark.parametrize(
    ("conditions", "deal", "holds"),
    [
        ("if-ahead", "3 2 / 9 / 8 2", False),
        ("if-ahead", "3 2 / 9 / 8", True),
        ("if-behind", "3 2 / 9 / 8 2 2", True),
        # It beats the jack, and still loses to the nine.
        ("if-against=faces", "3 / J / 9", False),
        ("if-against=faces", "3 / J / Q", True),
    ],
)
def test_a_first_battle_of_three(conditions, deal, holds):
    assert seat_1_is_given(conditions, deal, "players=3") == holds


def test_sums_go_by_value_and_cards_by_rank():
    assert seat_1_is_given("if-sum=10:if-card=A", "A / 9", "ace-low")


def rounds_in_which(conditions, deal, rounds, rules="classic"):
    """The rounds after which the conditions hold. Nothing is laid face down."""
    variant = f"pickup=seat-order+face-down=0+{rules}+{plugin('mark.py', *MARK)}:{conditions}"
    marks = played(variant, deal, rounds).counts.get("marks", 0)
    return [number for number in range(1, rounds + 1) if marks >> number & 1]


MARK = "after_round(game)", "game.count('marks', 1 << game.rounds)"
# Seat 1 takes rounds 1 to 4, seat 2 round 5, and seat 1 rounds 6 and 7.
RUN = "9 9 9 9 2 9 9 / 3 3 3 3 8 3 3 3"


@pytest.mark.parametrize(
    ("conditions", "rounds"),
    [
        ("if-streak=1", [1, 2, 3, 4, 5, 6, 7]),
        ("if-streak=2", [2, 3, 4, 7]),
        ("if-streak=3", [3, 4]),
        ("if-streak=5", []),
        ("if-streak=2@2", []),
        ("if-round-every=3", [3, 6]),
        ("if-round-under=6:if-round-over=3", [4, 5]),
        ("if-card=8", [5]),
        ("if-against=2", [5]),
        ("if-against=8", []),
        # Seat 1 has 8, 9, 10, 11, 10, 11 and 12 of the 15.
        ("if-holds-over=10", [4, 6, 7]),
        ("if-behind", [5]),
    ],
)
def test_after_a_round_the_seat_is_its_winner(conditions, rounds):
    assert rounds_in_which(conditions, RUN, 7) == rounds


def test_a_score_pile_counts_as_held():
    # Seat 1 has 8, 9 and 10 cards, of which its hand has 6, 5 and 4.
    assert rounds_in_which("if-holds-over=8", RUN, 3, "one-pass") == [2, 3]
    assert rounds_in_which("if-ahead", RUN, 3, "one-pass") == [1, 2, 3]


@pytest.mark.parametrize(
    ("conditions", "rounds"), [("if-war=no", [1]), ("if-war", [2, 3]), ("if-war=2", [3])]
)
def test_the_steps_of_a_war(conditions, rounds):
    assert rounds_in_which(conditions, "9 5 9 5 5 9 / 3 5 3 5 5 3 3", 3) == rounds


@pytest.mark.parametrize(
    ("conditions", "rounds"),
    [("if-holds-over=0", [1, 3, 4]), ("if-behind=no", [1, 3, 4]), ("if-war", [2])],
)
def test_a_round_that_nobody_won_has_no_seat(conditions, rounds):
    assert rounds_in_which(conditions, "9 5 9 9 9 / 3 5 3 3 3", 4, "ties=carry") == rounds


def test_a_pot_that_nobody_won_ends_a_streak():
    assert rounds_in_which("if-streak=2", "9 5 9 9 9 / 3 5 3 3 3", 4, "ties=carry") == [4]


def test_two_conditions_on_another_card_mean_the_same_one():
    deal = "9h 2 / 8s 2 / 3h 2"
    assert rounds_in_which("if-margin=1", deal, 1, "players=3") == [1]
    assert rounds_in_which("if-same=suit", deal, 1, "players=3") == [1]
    assert rounds_in_which("if-margin=1:if-same=suit", deal, 1, "players=3") == []


def test_within_a_round_a_streak_is_of_the_rounds_before():
    # After two pots seat 1's two wins, and that is a third pot, so its three does.
    assert hands_after("wins-battle:if-streak=2", "9 9 2 3 / 4 5 K Q J", 4) == (
        "9 4 9 5 2 K 3 Q / J"
    )


def test_each_seat_lays_by_its_own_holding():
    # Seat 1 holds 2 after the tie, so its king meets seat 2's queen.
    assert hands_after("face-down=1:if-holds-under=3", "5 2 K / 5 A A A Q 7") == (
        "5 2 K 5 A A A Q / 7"
    )


def test_in_a_stake_the_card_is_the_seats_own_tied_card():
    # The two ties with the king, which is the card that the hook is given.
    variant = "automatic-war+face-down=0:if-card=2"
    assert hands_after(variant, "2 A / K 3 3 3 Q 7") == "2 A K 3 3 3 Q / 7"


def test_an_earlier_rule_decides_where_the_condition_is_false():
    deal = "5 2 2 5 A 2 / 5 3 3 5 K 3"
    assert hands_after("face-down=2+face-down=0:if-war=2", deal) == "2 5 2 2 5 A 5 3 3 5 K / 3"


def test_conditions_that_hold_for_both_cards_leave_the_battle_alone():
    assert hands_after("wins-battle:if-card=red", "3h / 9d") == "- / 3h 9d"
    assert hands_after("wins-battle:if-card=red", "3h / 9s") == "3h 9s / -"


@pytest.mark.parametrize(
    ("variant", "deal", "winner"),
    [
        ("low-wins:if-card=7", "7 / 9", 1),
        ("low-wins:if-card=7", "7 / 3", 2),
        ("low-wins:if-card=7", "3 / 7", 1),
        ("low-wins:if-card=7", "3 / 8", 2),
        ("low-wins:if-card=7+players=2", "3 / 7", 1),
        # The seven turns round the other two seats' cards as well.
        ("low-wins:if-card=7+players=3", "4 / 3 / 7", 2),
        # For one seat, only that seat's card is measured anew: it counts as -9.
        ("low-wins:if-against=7@1", "9 / 7", 2),
        ("low-wins:if-against=7@1", "9 / 6", 1),
        ("low-wins:if-war+face-down=0", "5 3 / 5 9", 1),
    ],
)
def test_strengths_are_measured_alike(variant, deal, winner):
    assert played(variant, deal).winner == winner


def test_a_seat_that_is_out_is_not_behind():
    # Seat 3 goes out in round 1, in which seats 1 and 2 each hold at least two cards.
    variant = "players=3+low-wins:if-holds-under=1:if-round-over=1"
    assert hands_after(variant, "9 8 2 / 3 4 2 2 / 2", 2) == "2 9 3 2 8 4 / 2 2 / -"


def test_a_wrapper_takes_conditions():
    variant = "value:cards=3:plus=10:if-behind"
    assert played(variant, "3 / 9 2").hands[1] == "2"
    assert played(variant, "3 2 / 9").hands[0] == "2"


def test_a_rule_of_the_whole_table_keeps_its_conditions_when_nobody_wins():
    assert hands_after("ties=return:if-card=2", "2h 9 / 2s 8") == "9 2h / 8 2s"
    for seed in range(8):
        hands = hands_after("face-down=0+ties=return:if-chance=50%", "2h 9 / 2s 8", seed=seed)
        assert hands in ("9 2h / 8 2s", "2h 9 2s 8 / -")


# Chance


def winners(variant, deal):
    return [played(variant, deal, seed=seed).winner for seed in range(16)]


def test_chance_is_as_stated():
    # 300 draws at 30% give 90, with a standard deviation of 8.
    variant = "pickup=seat-order+" + plugin("n.py", "after_round(game)", "game.count('n')")
    result = played(f"{variant}:if-chance=30%", f"{'9 ' * 300}/ {'3 ' * 301}", 300)
    assert 66 <= result.counts["n"] <= 114


@pytest.mark.parametrize(
    ("variant", "deal", "possible"),
    [
        # If the cards were measured apart, a middle card would sometimes win.
        ("low-wins:if-chance=50%+players=4", "2 / 5 / 6 / 9", {1, 4}),
        ("low-wins:if-chance=50%", "2 / 9", {1, 2}),
        # Both aces are low, or neither is. A tie with no cards left is a draw.
        ("ace-low:if-chance=50%", "A / A", {None}),
        # Both have one card up, or both the difference of two.
        ("face-up=2:score=difference:if-chance=50%", "9 9 / 8 2", {None, 2}),
    ],
)
def test_a_battle_has_one_draw(variant, deal, possible):
    assert set(winners(variant, deal)) == possible


def test_a_step_has_one_draw_for_all_seats():
    variant = "face-down=0:if-chance=50%+face-down=3:if-card=K"
    hands = {hands_after(variant, "5 A 2 2 A / 5 3 3 3 3", seed=seed) for seed in range(8)}
    assert {hand.partition(" / ")[2] for hand in hands} == {"3 3 3", "-"}


@pytest.mark.parametrize(
    ("variant", "same"),
    [
        ("face-down=1:if-chance=0+slap", "slap"),
        ("low-wins:if-streak=99+strategy=random", "strategy=random"),
        ("slap:if-chance=1+strategy=random", "slap+strategy=random"),
        ("give:if-chance=0+low-wins:if-chance=.5+take:if-war=9", "low-wins:if-chance=.5"),
    ],
)
def test_conditions_shift_no_rules_draws(variant, same):
    one, other = (reference_games(rulebook(v), 5, max_rounds=60) for v in (variant, same))
    np.testing.assert_array_equal(one, other)


# What stays quick


@pytest.mark.parametrize(
    "variant",
    [
        "wins-battle:if-card=3:if-against=faces",
        "forces-war:if-sum=13@2",
        "low-wins:if-card=7",
        "low-wins:if-same=suit",
        "ace-low:if-card=red",
        "honorable:if-same=colour",
        "face-down=1:if-war=2",
    ],
)
def test_a_pure_rule_stays_a_table(variant):
    assert rulebook(variant, check_purity=False).is_all_tables


@pytest.mark.parametrize(
    "rule", ["wins-battle:if-sum=99", "face-down=1:if-round-over=9", "take:if-streak=9"]
)
def test_cycles_are_still_proven(rule):
    # A deck of one suit has no war, so the stake is never asked for, nor the round read.
    book = rulebook(f"deck:ranks=7:suits=1+pickup=winner-first+{rule}")
    assert CYCLE in reference_games(book, 20)[END]


def test_a_cycle_is_proven_once_a_round_has_passed_and_not_before():
    rules = "deck:ranks=7:suits=1+pickup=winner-first+"
    late = assert_engines_agree(rulebook(rules + "low-wins:if-round-over=9"))
    assert CYCLE in late[END]
    # These games go round in circles until round 200, where they end.
    ended = assert_engines_agree(rulebook(rules + "wins-game:if-round-over=199"))
    assert (ended[END].min() > 0, ended[ROUNDS].max()) == (True, 200)


IDENTITIES = {
    "take=1:if-card=J": "steal=J",
    "wins-battle:if-margin=0:if-behind": "catch-up",
    "wins-battle:if-card=3:if-against=faces": "threes-beat-faces",
    "forces-war:if-card=2": "automatic-war",
    "forces-war:if-sum=13": "thirteen.py",
    "give-back=best-down": "ransom.py",
    "value:cards=2/3/4/5/6/7:plus=1@1": "leg_up.py@1",
}
PLUGINS = {
    "thirteen.py": """
        @hookimpl
        def warlab_battle(card, other):
            return WAR if card.value + other.value == 13 else None
        """,
    "ransom.py": """
        @hookimpl
        def warlab_after_round(game):
            if game.winner is None:
                return None
            loser = 3 - game.winner
            down = [x.card for x in game.pot if x.seat == loser and not x.face_up]
            best = [max(down, key=lambda card: card.value)] if down else []
            return Move(from_seat=game.winner, to_seat=loser, cards=best)
        """,
    "leg_up.py": """
        @hookimpl
        def warlab_value(card):
            return card.rank + 1 if card.rank < 8 else None
        """,
}


@pytest.mark.parametrize(("declared", "written"), IDENTITIES.items())
def test_a_declared_rule_plays_the_games_of_the_rule_that_was_written(declared, written):
    for name, text in PLUGINS.items():
        write(name, f"\n        from warlab import *{text}")
    games = assert_engines_agree(rulebook(declared, check_purity=False), games=8, max_rounds=400)
    expected = reference_games(rulebook(written, check_purity=False), games=8, max_rounds=400)
    np.testing.assert_array_equal(games, expected)
    assert (games != reference_games(rulebook("classic"), games=8, max_rounds=400)).any()


# Warnings


def test_a_condition_that_held_gets_no_warning(cli):
    assert cli("compare low-wins:if-war take:if-streak=2 --games 5 --seed 1 --jobs 1").err == ""


def test_a_condition_that_cannot_see_a_live_hooks_values_gets_a_warning(cli):
    def warnings_of(variant):
        return cli(f"compare {variant} --games 3 --seed 1 --jobs 1").err

    moody = plugin("moody.py", "value(card, game)", "return card.rank + game.rng.randint(0, 1)")
    assert "do not see the values that moody gives" in warnings_of(f"{moody}+take:if-margin=1")
    assert warnings_of(f"ace-low:if-behind+take:if-margin=1 {moody}+forces-war:if-margin=1") == ""
