"""The rule search, and the fields, given a parent's own words."""

import bs4
import pytest

from support.lab import address, asked


@pytest.fixture
def matches(client):
    def search(words, **fields):
        text = client.get(address("/rules", words=words, **fields)).text
        return bs4.BeautifulSoup(text, "html.parser")

    return search


@pytest.mark.parametrize(
    ("words", "game"),
    [
        ("a 2 beats an ace", "upset:card=2:beats=A"),
        ("threes beat face cards", "upset:card=3:beats=faces"),
        ("one card down", "face-down=1"),
        ("4 cards face down", "face-down=4"),
        ("15 minutes", "timer=15m"),
        ("half an hour", "timer=30m"),
        ("two decks", "deck:copies=2"),
        ("Spades are trumps", "wins-battle:if-card=spades"),
        ("take out the kings", "without=K"),
        ("aces count 11", "value:to=11:cards=A"),
        ("four kids", "players=4"),
        ("help my little one", "head-start=A"),
        ("help the younger one", "head-start=A"),
        ("first one to 30 cards", "first-to-cards=30"),
        ("play to 10 wars", "first-to-wars=10"),
        ("court cards beat aces", "upset:card=faces:beats=A"),
        ("red kings steal a card", "steal=Kh/Kd"),
        ("queens and kings steal", "steal=Q/K"),
        ("a 2 beats a king or a queen", "upset:card=2:beats=K/Q"),
        ("take out the 2s, 3s and 4s", "without=2/3/4"),
        ("hearts and spades are trumps", "wins-battle:if-card=hearts/spades"),
        ("stop after 1,000 rounds", "round-limit=1000"),
        ("give Mia 30 cards", "hand-sizes=30/rest"),
        ("give Tom 35 cards", "hand-sizes=35/rest"),
        ("sevens and eights start a war", "automatic-war=7/8"),
        ("ace", "ace-low"),
        ("shufle", "reshuffle"),
        ("jok", "jokers"),
        ("french", "bataille"),
        ("birthday", "lucky"),
        ("a queen is charmed", "lucky:rank=Q:mood=wild"),
    ],
)
def test_the_best_match_is_the_rule_that_was_meant(matches, visit, words, game):
    page = visit(do=matches(words).button["value"])
    assert asked(page)["game"] == [game]


def test_a_word_is_not_found_inside_another(matches):
    assert not any("face" in button.text.lower() for button in matches("ace").select("li button"))


def test_a_handicap_finds_several_ways_to_give_one(matches):
    titles = {title.text for title in matches("handicap").select("li b")}
    assert {"Head start", "Hand sizes"} <= titles


@pytest.mark.parametrize("words", ["banana", "the", "2 bananas", "<qq>", "\0", "9" * 5000])
def test_no_match_offers_a_next_step(matches, words):
    soup = matches(words)
    assert not soup("li")
    assert soup.select_one(".next-step .browse")


def test_names_and_a_plugins_words_are_shown_as_text(matches):
    assert (
        matches("starts with all the aces", player="<i>Ada").b.text
        == "<i>Ada starts with all the aces"
    )
    assert matches("charmed").b.text == "A nine is <i>charmed</i>"


@pytest.mark.parametrize(
    ("start", "field", "typed", "game", "shown"),
    [
        ("timer=5m", "time", "15", "timer=15m", "15 minutes"),
        ("timer=5m", "time", "an hour and a half", "timer=1h30m", "1 hour and 30 minutes"),
        ("face-down", "cards", "Ten", "face-down=10", "10"),
        ("face-down", "cards", "2 cards", "face-down=2", "2"),
        ("face-down", "cards", "pips", "face-down=pips", "as many as the tied card"),
        ("round-limit=5", "rounds", "twenty-five", "round-limit=25", "25"),
        ("round-limit=5", "rounds", "1,000", "round-limit=1000", "1000"),
        ("reverse=7", "rank", "an ace", "reverse=A", "ace"),
        ("without=7", "cards", "2, 3", "without=2/3", "2, 3"),
        ("without=7", "cards", "2 to 4", "without=2/3/4", "2, 3, 4"),
        ("without=7", "cards", "K Q", "without=K/Q", "king, queen"),
        ("without=7", "cards", "A or K", "without=A/K", "ace, king"),
        ("without=7", "cards", "twos, and the ace of spades", "without=2/As", "2, ace of spades"),
        ("without=7", "cards", "jokers", "without=JK", "joker"),
        ("without=7", "cards", "the picture cards", "without=faces", "faces"),
        ("steal=7", "rank", "red 2s", "steal=2h/2d", "two of hearts, two of diamonds"),
        ("steal=7", "rank", "the red kings", "steal=Kh/Kd", "king of hearts, king of diamonds"),
        ("face-down", "cards", "None", "face-down=0", "0"),
        ("hand-sizes=9", "cards", "30 and the rest", "hand-sizes=30/rest", "30, the rest"),
        ("slap", "chance", "70%", "slap:chance=0.7", "0.7"),
        ("value=1:cards=7", "to", "2,5", "value:to=2.5:cards=7", "2.5"),
        ("take:if-chance=5%", "if-chance", "30", "take:if-chance=30%", "30%"),
        ("take:if-sum=5", "if-sum", "seven or eleven", "take:if-sum=7/11", "7, 11"),
        ("tally=x", "name", "Two and a ten", "tally=Two and a ten", "Two and a ten"),
    ],
)
def test_a_field_takes_what_people_type(visit, start, field, typed, game, shown):
    page = visit(game=start).submit(**{f"rule.0.{field}": typed})
    assert (page.mistakes, asked(page)["game"]) == ({}, [game])
    assert page.fields[f"rule.0.{field}"] == [shown]
    assert page.submit().address == page.address


@pytest.mark.parametrize(
    ("start", "field", "typed"),
    [
        ("timer=5m", "time", "15 rounds"),
        ("round-limit=5", "rounds", "15 minutes"),
        ("face-down", "cards", "2, 3"),
        ("without=7", "cards", "red faces"),
    ],
)
def test_a_field_does_not_guess_at_another_meaning(visit, start, field, typed):
    page = visit(game=start).submit(**{f"rule.0.{field}": typed})
    assert list(page.mistakes) == [f"rule.0.{field}"]


def test_the_time_and_the_pace_take_words_too(visit):
    page = visit(within="Half an hour", seconds_per_round="two and a half")
    assert asked(page) == {"within": ["30 minutes"], "seconds-per-round": ["2.5"]}
