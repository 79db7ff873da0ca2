"""Sets of cards, and the options that take them."""

import pytest

import warlab
from support.agreeing import rulebook
from support.deals import played
from warlab import Card, CardSet, Duration
from warlab.catalogue.resolve import Resolver
from warlab.game.cards import highest, lowest, standard_deck

DECK = [*standard_deck(), Card(warlab.JOKER)]


@pytest.mark.parametrize(
    ("typed", "tidy", "count", "singular", "plural"),
    [
        ("Face cards", "faces", 12, "a face card", "the face cards"),
        ("RED/jokers", "red/JK", 27, "a red card or a joker", "the red cards and the jokers"),
        ("black", "black", 26, "a black card", "the black cards"),
        ("♥ / club", "hearts/clubs", 26, "a heart or a club", "the hearts and the clubs"),
        (
            "6/8/aces",
            "6/8/A",
            12,
            "a six, an eight or an ace",
            "the sixes, the eights and the aces",
        ),
        ("5s", "5s", 1, "the five of spades", "the five of spades"),
        ("11", "11", 4, "an 11", "the 11s"),
    ],
)
def test_what_a_set_has_and_how_it_is_said(typed, tidy, count, singular, plural):
    cards = CardSet.read(typed)
    assert (str(cards), cards.singular, cards.plural) == (tidy, singular, plural)
    assert sum(card in cards for card in DECK) == count
    assert CardSet.read(tidy) == cards
    assert None not in cards


@pytest.mark.parametrize(
    ("variant", "deal", "winner"),
    [
        ("upset:card=2:beats=faces", "2 / Q", 1),
        ("upset:card=2:beats=faces", "2 / A", 2),
        ("upset:card=2:beats=5s", "2h / 5h", 1),
        ("upset:card=2:beats=5 of spades", "2h / 5h", 2),
        ("upset:card=2:beats=5 of spades", "2h / 5s", 1),
        ("upset:card=spades:beats=red", "2s / Ah", 1),
        ("upset:card=red:beats=faces", "Jh / Ks", 1),
        ("upset:card=red:beats=faces", "Jh / Kd", 2),
    ],
)
def test_an_upset_of_sets(variant, deal, winner):
    assert played(variant, deal).winner == winner


def test_sets_in_the_deck_and_the_deal():
    setup = rulebook("without=faces/red/5s+head-start=clubs").setup
    assert len(setup.cards) == 19
    assert setup.label(setup.promised[0]) == "2c 3c 4c 5c 6c 7c 8c 9c 10c Ac"


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("without=fases", "Did you mean faces"),
        ("without=s", "faces, red, black or a suit"),
        ("deck:ranks=20+without=faces", "plain numbers"),
        ("deck:suits=1+head-start=A/red", "the deck has no red"),
    ],
)
def test_what_is_refused(variant, words):
    with pytest.raises(warlab.InputError, match=words):
        rulebook(variant)


@pytest.mark.parametrize(
    ("typed", "tidy", "words"),
    [
        ("20 Minutes", "20m", "20 minutes"),
        ("1h30", "1h30m", "1 hour and 30 minutes"),
        ("0.5s", "0.5s", "0.5 seconds"),
    ],
)
def test_a_duration(typed, tidy, words):
    assert Duration.read(typed).in_words == words
    assert Resolver().one(f"timer={typed}:seconds-per-round=0.5").rules[0].options["time"] == tidy


def test_the_highest_and_the_lowest_go_by_value_and_then_by_place():
    cards = [Card(9, "clubs"), Card(14, value=1), Card(9, "spades"), Card(1)]
    assert (highest(cards), lowest(iter(cards))) == (cards[0], cards[1])
    with pytest.raises(ValueError, match="no card to pick"):
        highest([])
