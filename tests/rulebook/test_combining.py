"""What rules do together, and under conditions, on deals that were worked out on paper."""

import numpy as np
import pytest

import warlab
from support.agreeing import assert_engines_agree, reference_games, rulebook
from support.deals import hands_after, hook, played
from support.running import plugin, write
from warlab.game.measures import END, ROUNDS, ROWS


def assert_same_games(variant, other):
    games = assert_engines_agree(rulebook(variant, check_purity=False), games=6, max_rounds=150)
    np.testing.assert_array_equal(
        games, reference_games(rulebook(other, check_purity=False), 6, 1, 150)
    )


# The exception goes last


@pytest.mark.parametrize(
    ("variant", "deal", "hands"),
    [
        ("take=2+take=1:if-card=J", "J / 2 3 4 5 6", "J 2 3 / 4 5 6"),
        ("take=2+take=1:if-card=J", "Q / 2 3 4 5 6", "Q 2 3 4 / 5 6"),
        ("take=2+take=1@1", "Q / 2 3 4 5 6", "Q 2 3 / 4 5 6"),
        ("take=2+take=1@1", "2 3 4 5 6 / Q", "5 6 / 2 Q 3 4"),
        ("face-down=0+take:if-card=J+take:if-war", "5 J / 5 2 3 4 6", "5 J 5 2 3 / 4 6"),
        ("face-down=0+swap-hands:if-card=3+swap-hands:if-war", "5 3 / 5 2 9", "9 / 5 3 5 2"),
        ("ties=discard+ties=carry:if-card=6", "6 9 / 6 3 4", "6 6 9 3 / 4"),
        ("ties=discard+ties=carry:if-card=6", "7 9 / 7 3 4", "9 3 / 4"),
        ("discard=all+discard=best-down:if-round-over=0", "9 / 3 4", "9 3 / 4"),
        ("give-back=all+give-back=best-down:if-round-over=0", "9 / 3 4", "9 3 / 4"),
        # Different events, so both act.
        ("steal=J+steal=Q:if-behind", "J / 2 3 4 5 6", "J 2 3 / 4 5 6"),
        # The first use's cards would put the winner ahead, but both are tested before it acts.
        ("take=3:if-behind+take=1:if-ahead", "9 / 2 3 4 5 6", "9 2 3 4 5 / 6"),
        # The later use acts in its own place, after the swap that stands between the two.
        ("take=2+swap-hands+take=1:if-card=9", "9 / 2 3 4", "3 4 9 / 2"),
    ],
)
def test_of_two_uses_about_one_event_only_the_later_acts(variant, deal, hands):
    assert hands_after(variant, deal, rounds=1 + variant.startswith("ties")) == hands


def test_a_count_is_kept_once_for_each_name():
    variant = "tally=x:if-card=red+tally=x:if-card=hearts+tally=y:if-card=hearts"
    assert played(variant, "9h / 2s").counts == {"x": 1, "y": 1}


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("timer=1m", "timer=2m"),
        ("round-limit=10", "round-limit=20"),
        ("first-to-wars=1", "first-to-wars=2"),
        ("first-to-cards=30", "first-to-cards=35"),
        ("streak=2", "streak=3"),
    ],
)
def test_a_later_limit_replaces_an_earlier_one(first, later):
    assert_same_games(f"{first}+{later}:if-round-over=0", later)


def test_values_go_on_adding_up():
    assert played("value:cards=3:plus=4+value:cards=3:plus=4:if-round-over=0", "3 / 10").winner == 1


GRAB = """
    from warlab import *

    @rule
    class Grab:
        rank: Rank = option(main=True)
        cards: int = option(default=1, setting=True)

        @hookimpl
        def warlab_after_round(self, game):
            if game.winner and game.face_up(game.winner).rank >= self.rank:
                return Move(from_seat=3 - game.winner, to_seat=game.winner, count=self.cards)
    """


def test_a_plugin_says_which_of_its_options_are_settings():
    def taken(variant):
        write("grab.py", GRAB)
        game = warlab.play(variant, hands=["K", "2 3 4 5 6 7 8"], max_rounds=1, plugins="grab.py")
        return game.holdings[0] - 2

    assert taken("grab=J+grab=Q:if-behind") == 2
    assert taken("grab=J:cards=3+grab=J:if-behind") == 1


# A card has one value


@pytest.mark.parametrize(
    "looker",
    [
        "give-back=best-down",
        "discard=worst-down",
        "take:if-sum=7",
        "strategy=lowest",
        "ties=carry+pickup=high-first",
        "deck:ranks=3:copies=2+give-back=all+pickup=seat-order",
    ],
)
def test_a_conditional_value_is_the_value_for_every_rule(looker):
    assert_same_games(f"ace-low:if-round-over=0+{looker}", f"ace-low+{looker}")


@pytest.mark.parametrize(
    ("variant", "deal", "hands"),
    [
        # Seat 1 is behind as it plays the ace, and no longer once it has won.
        ("value=20:cards=2:if-behind+take:if-sum=29", "2 / 9 3", "2 9 3 / -"),
        # The ace went face down in the war, so it is the worst card that seat 2 laid.
        ("face-down=2+ace-low:if-war+give-back=worst-down",
         "5 2 3 K / 5 4 A 6", "5 2 3 K 5 4 6 / A"),
        # An ace in the first battle stays high, although the round goes on to a war.
        ("face-down=0+ace-low:if-war+pickup=high-first", "A 9 / A 3 4", "A A 9 3 / 4"),
        # A carried ace keeps the value that it had in its own round.
        ("ties=carry+ace-low:if-round-under=2+pickup=low-first+players=3",
         "A 9 / 2 3 4 / 2 4 5", "A 2 2 3 4 9 / 4 / 5"),
    ],
)  # fmt: skip
def test_a_value_is_fixed_when_its_battle_is_fought(variant, deal, hands):
    assert hands_after(variant, deal, rounds=1 + variant.startswith("ties")) == hands


def test_a_conditional_value_may_be_for_one_seat():
    assert played("ace-low:if-behind@2", "9 3 / A").winner == 1
    assert played("ace-low:if-behind@2", "A / 9 3").holdings == (2, 1)


def test_a_rules_conditions_see_the_values_without_it():
    # The two counts 5 by the other rule, and the ace 14 without this one.
    assert played("value=5:cards=2+ace-low:if-sum=19", "A / 2").winner == 2
    assert played("value=5:cards=2:if-round-over=0+ace-low:if-sum=19", "A / 2").winner == 2
    assert played("value=5:cards=2+value=20:cards=2:if-sum=14", "2 / 9").winner == 1


def test_a_live_value_draws_as_it_does_beside_an_unconditional_one():
    moody = plugin("moody.py", "value(card, game)", "return card.rank + game.rng.randint(0, 1)")
    assert_same_games(f"{moody}+ace-low:if-round-over=0", f"{moody}+ace-low")


# Conditions mean what they say


@pytest.mark.parametrize(
    ("conditions", "wars_fought"),
    [("if-war=no", 0), ("unless-war", 0), ("if-war", 1), ("if-war=2", 2)],
)
def test_a_rule_about_ties_goes_by_the_tied_battle(conditions, wars_fought):
    kept = hands_after(f"face-down=0+ties=discard:{conditions}", "6 7 8 9 / 6 7 8 2")
    assert kept.partition(" / ")[0] == " ".join("789"[wars_fought:])
    assert played(f"face-down=0+ties=discard:{conditions}+take=9", "6 7 8 9 / 6 7 8 2").wars == 1


@pytest.mark.parametrize(
    ("rule", "deal", "hands"),
    [
        ("wins-battle:if-card=2", "2 3 / K Q", "2 3 K Q / -"),
        ("wins-battle:if-against=Q", "2 3 / K Q", "2 3 K Q / -"),
        ("wins-battle:unless-card=Q", "2 3 / K Q", "2 3 K Q / -"),
        ("take:if-card=J", "J 9 / 2 3 4 5", "J 9 2 3 4 / 5"),
        ("take:if-against=2", "J 9 / 2 3 4 5", "J 9 2 3 4 / 5"),
        ("take:unless-card=J", "J 9 / 2 3 4 5", "J 9 2 3 / 4 5"),
        ("low-wins:if-card=2", "2 3 / K Q", "2 3 K Q / -"),
        ("steal=J", "J 9 / 2 3 4 5", "J 9 2 3 / 4 5"),
        # A card of an earlier battle is no part of the play.
        ("face-down=0+take:if-card=J", "J 2 9 8 / 10 3 4 5 6", "J 2 9 8 10 3 4 5 / 6"),
    ],
)
def test_any_card_of_a_play_counts(rule, deal, hands):
    assert hands_after(f"addition-war+{rule}", deal) == hands


def test_cards_that_a_rule_calls_for_are_scored_by_it():
    # Each holds three as the battle starts, and one once the cards are laid.
    assert played("face-up=2:score=difference:if-holds-over=2", "9 9 2 / 2 5 2").holdings == (1, 5)
    # No card was up as the battle started, so one card is turned and the target plays no part.
    assert played("face-up=2:target=3:if-card=A", "A / 3").winner == 1


def test_chance_decides_a_limit_once_for_the_whole_game():
    variant = "deck:ranks=4+replay+timer=20s:if-chance=50%"
    games = assert_engines_agree(rulebook(variant), games=80, max_rounds=400)
    is_timed = games[ROUNDS] == 10
    assert 20 < is_timed.sum() < 50
    assert (games[ROUNDS] > 30).sum() > 10
    assert games[ROWS.index("replays")].any()


def test_chance_decides_a_choice_once():
    variant = "strategy=highest:if-chance=50%@1"
    wins = [played(variant, "2 A / 9 9", seed=seed).holdings[0] == 3 for seed in range(100)]
    # With a draw for looking and another for choosing, it would be a quarter.
    assert 38 < sum(wins) < 62


def test_a_condition_says_when_the_order_turns_and_it_stays_turned():
    variant = "face-down=0+reverse=7:if-war"
    assert hands_after(variant, "5 7 2 / 5 3 9 4", rounds=2) == "5 7 5 3 2 9 / 4"
    assert hands_after(variant, "7 2 / 3 9 4", rounds=2) == "7 3 / 4 2 9"


def test_every_round_counts_towards_a_streak_that_has_a_condition():
    assert hands_after("streak=2:if-card=J", "9 J / 2 3 4 5", rounds=2) == "9 2 J 3 4 / 5"
    assert hands_after("streak=2:if-card=J", "J 2 9 J / 2 3 4 5 6 7", rounds=4).endswith("7 2 3")


def test_the_won_pile_is_the_score_pile_under_one_pass():
    assert played("one-pass+take=won-pile", "2 9 4 / 5 3 4", rounds=2).holdings == (5, 1)


def test_a_timer_runs_on_through_a_new_deal():
    games = assert_engines_agree(rulebook("deck:ranks=3+replay+timer=20s"), games=40)
    assert games[ROUNDS].max() == 10
    assert games[ROWS.index("replays")].any()
    assert (games[END] >= 0).all()


@pytest.mark.parametrize(
    "term",
    [
        "round-limit=9:if-card=A",
        "timer=1m:if-war",
        "timer=1m:unless-war=no",
        "first-to-wars:unless-same=suit",
    ],
)
def test_a_limit_cannot_go_by_the_cards_on_the_table(term, cli):
    cli("show", term).refused("as a round starts", "condition on the cards held")


@pytest.mark.parametrize("condition", ["if-war=no", "unless-war"])
def test_there_is_no_war_when_a_limit_is_checked(condition):
    games = assert_engines_agree(rulebook(f"round-limit=20:{condition}"), games=40)
    assert (games == assert_engines_agree(rulebook("round-limit=20"), games=40)).all()


@pytest.mark.parametrize(
    ("variant", "instead"),
    [
        ("reshuffle=no", "pickup=ORDER"),
        ("jokers+immediate-loss=off", "last-card-up"),
        ("off.yaml", "line 2"),
    ],
)
def test_turning_off_what_the_classic_game_does_anyway_is_refused(variant, instead, cli):
    write("off.yaml", "rules:\n  - reshuffle: no\n  - jokers")
    cli("show", variant).refused("would change nothing", instead)


@pytest.mark.parametrize(
    "variant",
    [
        "reshuffle+reshuffle=no",
        "reshuffle=no+pickup=shuffled",
        "one-pass+immediate-loss=no",
        "jokers=no",
    ],
)
def test_any_other_removal_keeps_its_meaning(variant, cli):
    assert cli("show", variant).code == 0


# Unless, and more than


@pytest.mark.parametrize(
    ("conditions", "deal", "holds"),
    [
        ("unless-card=faces", "3 / 9", True),
        ("unless-card=3", "3 / 9", False),
        ("unless-same=suit", "3h / 9d", True),
        ("unless-same=suit", "3h / 9h", False),
        ("unless-same=colour", "3h / JK", True),
        ("unless-behind", "3 2 / 9", True),
        ("unless-chance=100%", "3 / 9", False),
        ("if-card=red:unless-card=hearts", "3d / 9h", True),
        ("if-card=red:unless-card=hearts", "3h / 9h", False),
        ("if-margin-over=5", "3 / 9", True),
        ("if-margin-over=6", "3 / 9", False),
        ("if-margin-over=5.5", "3 / 9", True),
        ("if-margin-under=7", "3 / 9", True),
        ("if-margin-under=6", "3 / 9", False),
        ("if-sum-over=11", "3 / 9", True),
        ("if-sum-over=12", "3 / 9", False),
        ("if-sum-under=13", "3 / 9", True),
        ("unless-sum-under=12", "3 / 9", True),
    ],
)
def test_a_first_battle(conditions, deal, holds):
    assert (played(f"wins-battle:{conditions}@1", deal).holdings[1] == 0) == holds


def test_with_several_seats_none_may_match():
    assert played("players=3+take:unless-same=suit", "9h / 3d 2c / 4h 2s").holdings == (3, 1, 1)
    assert played("players=3+take:unless-same=suit", "9h / 3d 2c / 4c 2s").holdings == (5, 0, 0)
    assert played("players=3+low-wins:unless-card=7", "9 / 3 / 7").winner == 1
    assert played("players=3+low-wins:unless-card=7", "9 / 3 / 8").winner == 2


def test_with_no_card_turned_up_neither_if_nor_unless_holds():
    for name in ("if-card", "unless-card"):
        assert played(f"strategy=highest:{name}=K@1", "2 A / 9 9").holdings == (1, 3)


def test_cards_are_turned_until_the_suits_match():
    write("match.yaml", "rules:\n  - face-down: 0\n  - forces-war: {unless-same: suit}")
    assert hands_after("match.yaml", "2h 3s 9d / As Kh 4d") == "2h 3s 9d As Kh 4d / -"


# Several cards where there was one rank


@pytest.mark.parametrize(
    ("rule", "one", "other"),
    [
        ("steal={}", "J", "Qh"),
        ("automatic-war={}", "2", "3"),
        ("underdog={}", "6", "7"),
        ("slap={}", "5", "faces"),
        ("reverse={}", "7", "8"),
    ],
)
def test_a_rule_of_one_rank_takes_several_cards(rule, one, other):
    both, *each = (
        reference_games(rulebook(rule.format(cards), check_purity=False), games=4, max_rounds=150)
        for cards in (f"{one}/{other}", one, other)
    )
    assert all((both != games).any() for games in each)


def test_each_of_several_cards_steals_and_5s_is_still_the_fives():
    for deal in ("J / 2 3 4", "Q / 2 3 4"):
        assert played("steal=J/Q", deal).holdings == (3, 1)
    assert played("steal=5s", "5h / 2c 3c 4c").holdings == (3, 1)


# A battle's wrapper is asked from both sides


def wrapper(function):
    return hook("battle", function, wrapper=True)


def test_a_wrapper_that_looks_at_one_card_treats_both_seats_alike():
    def twos_win(card, other):
        answer = yield
        return card if card.rank == 2 != other.rank else answer

    def lucky_twos(card, other, game):
        is_lucky = game.rng.chance(0.5)
        answer = yield
        return card if is_lucky and card.rank == 2 != other.rank else answer

    assert [played(wrapper(twos_win), deal).winner for deal in ("2 / A", "A / 2")] == [1, 2]
    for seed in range(6):
        one, other = (played(wrapper(lucky_twos), d, seed=seed).winner for d in ("2 / A", "A / 2"))
        assert one + other == 3
    assert_engines_agree(rulebook(wrapper(lucky_twos)), games=4, max_rounds=100)


def low_sometimes(card, other, game):
    answer = yield
    return min(card, other, key=lambda each: each.rank) if game.rng.chance(0.3) else answer


def coin_sometimes(card, other, game):
    answer = yield
    return game.rng.choice([card, other]) if game.rng.chance(0.3) else answer


def every_third(card, other, game):
    answer = yield
    game.scratch["battles"] = (game.scratch.get("battles", 0) + 1) % 3
    return answer if game.scratch["battles"] else min(card, other, key=lambda each: each.rank)


@pytest.mark.parametrize("function", [low_sometimes, coin_sometimes, every_third])
def test_a_wrapper_that_looks_at_both_cards_plays_as_if_asked_once(function):
    # For seat 1 it is asked just once, with that seat's card.
    [use] = rulebook(wrapper(function)).uses
    once = type(rulebook("classic"))([type(use)(use.type, seat=1)])
    games = assert_engines_agree(rulebook(wrapper(function)), games=6, max_rounds=100)
    np.testing.assert_array_equal(games, reference_games(once, 6, max_rounds=100))


# A switch is named alone


def test_a_switch_is_named_alone_and_no_other_option_is(cli):
    assert cli("show head-start=A:only").out.count("nothing else")
    cli("show head-start:cards").refused("head-start:OPTION=VALUE")
    cli("show take:war").refused("Did you mean if-war?")
