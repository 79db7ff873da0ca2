"""Where a `Move` can take cards from, and where it can put them."""

import pytest

import warlab
from support import made_up
from support.agreeing import assert_engines_agree, assert_no_card_is_lost, rulebook
from support.deals import hands_after, hook, played
from warlab import POT, Card, Move
from warlab.catalogue.resolve import Resolver
from warlab.game.measures import PERIOD
from warlab.rulebook.book import Rulebook


def moving(*moves):
    return hook("after_round", lambda: moves)


def no_wars():
    return hook("joins_war", lambda: False)


def beaten_kings_leave():
    return hook("leaves_game", lambda card: card.rank == warlab.KING)


@pytest.mark.parametrize(
    ("move", "hands"),
    [
        (Move(from_seat=1, to_seat=2, count=2, where="top"), "9 A 2 / 7 8 3"),
        (Move(from_seat=1, to_seat=2, count=2, where="under"), "9 A 2 / 3 7 8"),
        (Move(from_seat=1, to_seat=1, where="under"), "8 9 A 2 7 / 3"),
        (Move(from_seat=1, to_seat=1, cards=[Card(2), Card(9)], where="top"), "2 9 7 8 A / 3"),
        (Move(from_seat=1, to_seat=2, count="all"), "- / 3 7 8 9 A 2"),
        (Move(from_seat=1, to_seat=2, cards=[Card(5), Card(8)], missing_ok=True), "7 9 A 2 / 3 8"),
        (Move(from_seat=POT, to_seat=2), "7 8 9 A 2 / 3"),
        (Move(from_seat=None, to_seat=2), "7 8 9 A 2 / 3"),
    ],
)
def test_one_move(move, hands):
    assert hands_after(moving(move), "A 7 8 9 / 2 3") == hands


def test_under_a_hand_is_before_the_won_pile():
    rule = moving(Move(from_seat=2, to_seat=1, where="under"))
    seen = hook("after_round", lambda game: game.count(f"{game.hand(1)} {game.won_pile(1)}"))
    assert played([rule, seen], "A 7 / 2 3 4").counts == {"(<7>, <3>) (<A>, <2>)": 1}


def test_what_is_left_of_a_pot_that_nobody_won_goes_to_the_next_winner():
    rule = moving(Move(from_seat=POT, to_seat=2))
    assert hands_after([no_wars(), rule], "5h A 7 / 5s 2") == "A 7 / 2 5h"
    assert hands_after([no_wars(), rule], "5h A 7 / 5s 2", rounds=2) == "7 5s A 2 / 5h"


def test_later_rules_still_see_the_round_as_it_was_laid():
    rule = moving(Move(from_seat=POT, to_seat=None))
    seen = hook("after_round", lambda game: game.count(f"{len(game.pot)} {len(game.carried)}"))
    assert played([no_wars(), rule, seen], "5 A / 5 2").counts == {"2 1": 1}


def test_a_count_from_outside_is_of_the_takers_own_discards():
    def back_to(seat):
        return [beaten_kings_leave(), moving(Move(from_seat=None, to_seat=seat, count="all"))]

    assert hands_after(back_to(1), "A 7 / K 3") == "7 A / 3"
    assert hands_after(back_to(2), "A 7 / K 3") == "7 A / 3 K"


def test_named_cards_come_from_any_discard_pile():
    rule = moving(Move(from_seat=None, to_seat=1, cards=[Card(warlab.KING)]))
    assert hands_after([beaten_kings_leave(), rule], "A 7 / K 3") == "7 A K / 3"


@pytest.mark.parametrize(
    ("move", "fix"),
    [
        (Move(from_seat=POT, to_seat=1, cards=[Card(2)]), "game.carried has not got"),
        (Move(from_seat=None, to_seat=1, cards=[Card(2)]), "No discard pile has"),
        (Move(from_seat=None, to_seat=None), "two different seats"),
        (Move(from_seat=1, to_seat=POT), "Seats are numbered"),
        (Move(from_seat=warlab.WAR, to_seat=1), "may also be POT"),
        (Move(from_seat=1, to_seat=2, where="bottom"), '"top" or "under"'),
        (Move(from_seat=1, to_seat=None, where="top"), "name a seat"),
        (Move(from_seat=1, to_seat=2, count="some"), '"all"'),
    ],
)
def test_a_move_that_makes_no_sense_is_refused(move, fix):
    with pytest.raises(warlab.InputError, match=fix):
        played(moving(move), "A 7 / 2 3")


@pytest.mark.parametrize("salt", range(4))
@pytest.mark.parametrize(
    "others", ["classic", "pickup=high-first", "players=3+pickup=seat-order", "one-pass"]
)
def test_the_engines_agree_on_any_moves(others, salt):
    steps = [
        ("at least", "holds"),
        ("face in a set", "size", "every"),
        ("discards", "carried"),
        ("pot cards", "reached"),
    ][salt]
    mover = made_up.Script("after_round", steps, salt, names_all=False)
    ties = made_up.Script("joins_war", ("depth", "holds"), salt, names_all=False)
    looker = made_up.Script("after_round", ("pot", "pot size", "face up"), salt, names_all=False)
    rules = [made_up.as_rule([mover, ties]), made_up.as_rule([looker])]
    few = hook("leaves_game", lambda card: card.rank == 3)
    book = rulebook(["deck:ranks=4", others, few, no_wars() if salt % 2 else "classic", *rules])
    assert_engines_agree(book, games=25, max_rounds=60)
    assert_no_card_is_lost(book, max_rounds=60)


def test_a_position_includes_the_discard_piles():
    """The hands are the same after each round, but the discard pile turns over."""

    def turn_over(game):
        yield Move(from_seat=1, to_seat=2, cards=[game.face_up(2)])
        if game.size(1, "hand") > 2:
            yield Move(from_seat=1, to_seat=None, count=3)
        yield Move(from_seat=None, to_seat=1, where="top")
        yield Move(from_seat=1, to_seat=None)

    rules = ["pickup=seat-order", hook("after_round", turn_over)]
    assert played(rules, "A 3 4 5 / 2", rounds=None).period == 3
    hands = [[Card(warlab.ACE), Card(3), Card(4), Card(5)], [Card(2)]]
    book = Rulebook(Resolver().one(rules).rules, hands)
    assert assert_engines_agree(book, games=1)[PERIOD].tolist() == [3]
