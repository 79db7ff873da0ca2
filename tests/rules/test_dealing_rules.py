"""`without`, `players:deal=all` and `end-at-first-out`."""

import pytest

import warlab
from support.agreeing import reference_games, rulebook
from support.deals import played


def dealt(variant):
    return [hand.split() for hand in warlab.play(variant, seed=1, max_rounds=1).deal]


def cards(variant):
    return {card for hand in dealt(variant) for card in hand}


@pytest.mark.parametrize(
    ("variant", "gone"),
    [
        ("without=J/Q/K", {rank + suit for rank in "JQK" for suit in "shdc"}),
        ("without=As/2", {"As", "2s", "2h", "2d", "2c"}),
        ("without=As+without=Kh", {"As", "Kh"}),
        ("without=JK+jokers", set()),
    ],
)
def test_without_takes_out_ranks_and_single_cards(variant, gone):
    assert cards(variant) == cards("classic") - gone


@pytest.mark.parametrize(
    ("variant", "sizes"),
    [
        ("without=As", [26, 25]),
        ("deck:copies=2+without=As", [51, 51]),
        ("deck:ranks=5+players=3", [6, 6, 6]),
        ("deck:ranks=5+players=3:deal=all", [7, 7, 6]),
        ("players=3:deal=all+deck:ranks=5", [7, 7, 6]),
        ("players=4:deal=all", [13, 13, 13, 13]),
        ("players=8:deal=all", [7, 7, 7, 7, 6, 6, 6, 6]),
        ("players=2:deal=all+jokers=1", [27, 26]),
        ("players=3:deal=all+head-start=A", [18, 17, 17]),
        ("players=3:deal=all+head-start=As:only=true", [1, 26, 25]),
    ],
)
def test_the_hand_sizes(variant, sizes):
    assert [len(hand) for hand in dealt(variant)] == sizes


def test_a_deck_cannot_be_emptied(cli):
    cli("compare deck:ranks=2+without=K/A").refused("cards")


def test_taking_out_a_card_that_the_deck_lacks_gets_a_warning():
    with pytest.warns(warlab.RuleWarning, match="without=2 .*no effect"):
        warlab.play("deck:ranks=5+without=2", seed=1)


@pytest.mark.parametrize(
    ("deal", "winner", "rounds"),
    [
        ("2 / A 3 / K 4", 2, 1),
        ("2 / A / K 4 5 6 7", 3, 1),
        ("2 / A 3 / K 4 5 6 7", None, 1),
        ("2 2 / A A / K K K", 2, 2),
        ("9 / 9 2 2 2 2 / 3 4 4 4 4 4 4 4 4", 3, 1),
        ("2 / 3 / A / 4 5", 3, 1),
    ],
)
def test_most_cards_wins_when_the_first_seat_goes_out(deal, winner, rounds):
    result = played(f"players={deal.count('/') + 1}+end-at-first-out", deal, rounds=50)
    assert (result.winner, result.rounds, result.first_out) == (winner, rounds, rounds)
    assert result.outcome == ("win" if winner else "draw")


def test_two_seats_end_at_the_first_out_anyway():
    games = reference_games(rulebook("end-at-first-out"))
    assert (games == reference_games(rulebook("classic"))).all()


@pytest.mark.parametrize(
    ("variant", "sizes"),
    [
        ("hand-sizes=32/20", (32, 20)),
        ("hand-sizes=10/5", (10, 5)),
        ("hand-sizes=7+players=3", (7, 7, 7)),
        ("hand-sizes=32/rest+jokers", (32, 22)),
        ("hand-sizes=21/rest+players=3", (21, 15, 15)),
        ("hand-sizes=20/10/rest+players=4", (20, 10, 11, 11)),
        ("hand-sizes=10+players=3:deal=all", (10, 10, 10)),
        ("hand-sizes=4/20+four-aces", (4, 20)),
        ("head-start=red+hand-sizes=30/rest", (30, 22)),
    ],
)
def test_hand_sizes(variant, sizes):
    assert rulebook(variant).setup.sizes == sizes


@pytest.mark.parametrize(
    "variant", ["hand-sizes=5/40+head-start=A", "head-start=A+hand-sizes=5/40"]
)
def test_hand_sizes_keeps_a_head_start(variant):
    setup = rulebook(variant).setup
    assert (setup.sizes, setup.label(setup.promised[0])) == ((5, 40), "As Ah Ad Ac")


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("hand-sizes=32/21", "takes 53 cards, and the deck has 52"),
        ("hand-sizes=52/rest", "takes 53 cards"),
        ("hand-sizes=20/20+players=3", "there are 3 seats"),
        ("hand-sizes=20/20/rest", "there are 2 seats"),
        ("hand-sizes=rest/20", "only at the end"),
        ("hand-sizes=0/20", "at least 1"),
        ("hand-sizes=3/20+head-start=A", "gives seat 1 four cards, so it cannot be dealt 3"),
        ("hand-sizes=9/20+four-aces", "gives seat 1 only four cards"),
    ],
)
def test_hand_sizes_that_cannot_be_dealt(variant, words):
    with pytest.raises(warlab.InputError, match=words):
        rulebook(variant)
