"""What `TERM@SEAT` does to a game."""

import pytest

from support.agreeing import assert_engines_agree, assert_no_card_is_lost, reference_games, rulebook
from support.deals import hands_after, played
from support.running import plugin


@pytest.mark.parametrize(
    ("variant", "deal", "after"),
    [
        ("ace-low@2", "2 / A", "2 A / -"),
        ("ace-low@2", "A / K", "A K / -"),
        ("ace-low@2", "A / A", "A A / -"),
        ("ace-low@1+ace-low@2", "A / 2", "- / A 2"),
        ("ace-low@1+ace-low@2", "2 / A", "2 A / -"),
        ("ace-low@3+players=3", "2 / K / A", "- / 2 K A / -"),
        ("upset:card=2:beats=A@1", "2 / A", "2 A / -"),
        ("upset:card=2:beats=A@1", "A / 2", "A 2 / -"),
        ("face-down=1@1", "5 2 A / 5 3 4 6 K", "5 2 A 5 3 4 6 K / -"),
        ("face-down=1@1", "5 2 3 / 5 4 6 A", "2 3 5 5 4 6 A / -"),
        ("face-down=1@1", "5 A / 5 3 4 6 K", "- / 3 4 6 K 5 A 5"),
        (
            "face-down=0@2+face-down=1@3+players=3",
            "5 2 2 2 3 / 5 4 / 5 A 6 7",
            "- / - / 7 5 2 2 2 3 5 4 5 A 6",
        ),
        ("last-card-up@1", "5 A / 5 2 3 4 K", "5 A 5 2 3 4 K / -"),
        ("last-card-up@1", "5 2 3 4 K / 5 A", "2 3 4 K 5 5 A / -"),
        ("last-card-up@1", "5 2 / 5 A A A", "2 5 5 A A A / -"),
        ("strategy=thrifty@1", "2 9 5 / 3 A 4", "2 5 9 3 / A 4"),
        ("honorable@1", "8 / 9", "- / 9"),
        ("honorable@1", "9 / 8", "9 8 / -"),
        ("low-wins@1", "2 / A", "- / 2 A"),
        ("low-wins@1", "A / 2", "- / A 2"),
        ("catch-up@1", "5 / 5 2", "5 5 / 2"),
        ("catch-up@2", "5 / 5 2", "- / 2 5 5"),
        ("streak=1@2", "A / 2 3", "A 2 / 3"),
        ("streak=1@2", "2 3 / A", "- / 2 A 3"),
    ],
)
def test_a_built_in_rule(variant, deal, after):
    assert hands_after(variant, deal) == after


def test_an_ace_has_the_value_of_the_seat_that_lays_it_now():
    assert hands_after("ace-low@2", "2 / A 3 K", rounds=1) == "2 A / 3 K"
    assert hands_after("ace-low@2", "4 / A 3 K", rounds=3) == "4 3 A K / -"


def test_one_seat_sorts_its_winnings_and_the_other_reshuffles():
    def second_card(deal, seat):
        results = [played("pickup=high-first@1", deal, 2, seed) for seed in range(20)]
        return {result.holdings[seat - 1] for result in results}

    assert second_card("A / 2 9 9", seat=1) == {3}
    assert second_card("2 9 9 / A", seat=2) == {1, 3}


def test_a_streak_of_one_seat_is_broken_by_a_pot_of_the_other():
    assert played("streak=2@1", "A 2 K / 3 4 5 6", rounds=3).holdings == (4, 3)
    assert played("streak=2@1", "A 2 K Q / 3 4 5 6 7 8", rounds=4).holdings == (7, 3)


# Each rule is given to seat 1, and then to seat 2: the rest of the variant, a deal, and the hands
# after one round either way.
USERS_RULES = {
    "battle(card)": ("card", "classic", "5 / 5", "5 5 / -", "- / 5 5"),
    "value()": ("20", "classic", "5 / 5", "5 5 / -", "- / 5 5"),
    "strength()": ("0", "classic", "5 / 5", "- / 5 5", "5 5 / -"),
    "score()": ("99", "face-up=2", "2 5 / 3 4", "2 5 3 4 / -", "- / 2 5 3 4"),
    "claims_pot()": ("True", "face-down=0", "5 2 / 5 A", "5 2 5 A / -", "- / 5 2 5 A"),
    "leaves_game()": ("True", "classic", "2 / A", "- / A", "- / 2 A"),
    "face_down()": ("0", "face-down=1", "5 A 2 / 5 3 K", "2 5 A 5 3 K / -", "- / K 5 A 2 5 3"),
    "out_of_cards()": ("Stand()", "classic", "5 / 5", "5 5 / -", "- / 5 5"),
    "joins_war()": ("False", "classic", "5 2 / 5 3", "2 / 3 5 5", "2 5 5 / 3"),
    "open_cards()": ("1", "strategy=highest", "2 A / 3 K", "A / 3 2 K", "2 A 3 / K"),
    "choose(cards)": ("cards[0]", "strategy=highest", "2 A / 3 K", "A / 3 2 K", "2 A 3 / K"),
    "pickup_key(card)": ("card.value", "classic", "A / 2", "2 A / -", "A 2 / -"),
    "after_round(game)": (
        "Move(from_seat=2, to_seat=1)",
        *("classic", "A / 2 3 4", "A 2 3 / 4", "A 2 / 3 4"),
    ),
}


@pytest.mark.parametrize("signature", USERS_RULES)
def test_a_users_rule_is_asked_only_of_its_seat(signature):
    answer, rest, deal, *expected = USERS_RULES[signature]
    plugin("mine.py", signature, f"return {answer}")
    assert [hands_after(f"{rest}+mine.py@{seat}", deal) for seat in (1, 2)] == expected
    book = rulebook(f"players=3+pickup=seat-order+{rest}+mine.py@2")
    assert_engines_agree(book, games=5)
    assert_no_card_is_lost(book, games=2)


def test_winnings_are_asked_of_the_seat_that_takes_the_pot():
    plugin("mine.py", "winnings()", "return WonPile()")

    def after(seat):
        return {hands_after(f"mine.py@{seat}", "A / 2 9 9", 2, seed) for seed in range(20)}

    assert after(2) == {"2 A 9 / 9"}
    assert after(1) == {"2 A 9 / 9", "A / 9 2 9"}


@pytest.mark.parametrize(
    "term", ["ace-low", "face-down=1", "last-card-up", "pickup=high-first", "strategy=thrifty"]
)
def test_a_rule_for_each_seat_is_the_rule_for_all(term):
    each = reference_games(rulebook(f"{term}@1+{term}@2"))
    assert (each == reference_games(rulebook(term))).all()


@pytest.mark.parametrize(
    ("term", "hook"),
    [
        ("jokers", "warlab_extra_cards"),
        ("deck:ranks=5", "warlab_deck"),
        ("without=J", "warlab_remove_card"),
        ("head-start=A", "warlab_deal"),
        ("players=3", "warlab_seats"),
        ("face-up=2", "warlab_face_up"),
        ("round-limit=9", "warlab_limits"),
        ("end-at-first-out", "warlab_limits"),
    ],
)
def test_a_rule_about_the_whole_table_is_refused(cli, term, hook):
    for command in ("compare", "show"):
        cli(f"{command} {term}@1").refused(hook, "whole table", "Leave out @1")


def test_score_piles_for_one_seat_are_refused_by_name(cli):
    cli("compare one-pass@1").refused("one-pass@1", "every seat or to none")


def test_score_piles_are_for_all_seats_or_none(cli):
    cli("compare one-pass@1").refused("every seat or to none")


def test_a_seat_that_is_not_there_is_refused(cli):
    cli("compare ace-low@3").refused("seat 3", "2 seats")


def test_slap_is_refused_for_one_seat_and_not_offered_for_one(cli):
    for command in ("compare", "show"):
        cli(f"{command} slap@1").refused("whole table", "Leave out @1")
    assert not rulebook("slap").uses[0].type.takes_seat
