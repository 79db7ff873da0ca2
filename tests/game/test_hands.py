"""Cards and hands, as people type them."""

import pytest

import warlab
from support.agreeing import assert_engines_agree, rulebook
from warlab import Card, testing
from warlab.game.cards import card_label, parse_card, parse_rank
from warlab.game.hands import read_hands


def labels(hands):
    cards = read_hands(hands).cards
    return [" ".join(card_label(card) for card in hand) for hand in cards]


@pytest.mark.parametrize(
    ("word", "rank"),
    [("aces", 14), ("Kings", 13), ("tens", 10), ("sixes", 6), ("jokers", warlab.JOKER), ("0", 0)],
)
def test_a_rank_means_the_same_as_a_card(word, rank):
    assert (parse_rank(word), parse_card(word)) == (rank, Card(rank))


def test_a_head_start_of_aces_is_all_four():
    run = warlab.compare("head-start=A", "head-start=aces", games=30, seed=1, engine="reference")
    assert run[1].rounds == run[0].rounds
    assert len(rulebook("head-start=aces/kings").setup.promised[0]) == 8


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("[1, 2, 3,]", "1 2 3"),
        ("(4, 2)", "4 2"),
        ("['A', '7']", "A 7"),
        ('["10h", "JK"]', "10h JK"),
        ("[<As>, <2h>]", "As 2h"),
        ("3J6T2Q", "3 J 6 10 2 Q"),
        ("A10K", "A 10 K"),
        ("AhKd 10s9c", "Ah Kd 10s 9c"),
        ("H10 SA d5", "10h As 5d"),
        ("H10SA", "10h As"),
        ("♠A ♡7 K♦\ufe0fQ♣\ufe0f", "As 7h Kd Qc"),
        ("ace of spades, 10 of Hearts two", "As 10h 2"),
        ("0 0h", "0 0h"),
        ("5s JK 23 Ts", "5s JK 23 10s"),
        ([Card(0), 7, "K Q"], "0 7 K Q"),
        (range(2, 5), "2 3 4"),
    ],
)
def test_a_hand_as_its_source_prints_it(typed, meant):
    assert labels([typed]) == [meant]


@pytest.mark.parametrize("typed", ["5 9 9 9 / 5 2", "5,9,9,9|5,2", "([5, 9, 9, 9], [5, 2])"])
def test_one_text_may_hold_every_hand(cli, typed):
    assert cli("play classic --format json --hand", typed).json["deal"] == ["5 9 9 9", "5 2"]
    assert warlab.play("classic", hands=typed).deal == ("5 9 9 9", "5 2")


@pytest.mark.parametrize("typed", ["X", "JKh", "AhK", "ace of cups", "10000", "-1", "2.5", "{2}"])
def test_what_is_no_card_is_refused(cli, typed):
    cli("play classic --hand 2 --hand", typed).refused("is not a card")


@pytest.mark.parametrize(
    ("hands", "note"),
    [
        (["1 5", "K Q"], "The ace is A"),
        (["0H 5S", "KD QD"], "The ten is 10"),
        (["135", "2 4"], "1 3 5"),
        (["3J6 245 7", "2 4"], "2 4 5"),
        (["3 AD KC QC", "KH QS JC"], "The 3 before AD is played as a card"),
        (["1 AD", "KH"], "The 1 before AD"),
        (["4 aces", "K K"], "as in A A"),
        (["23456", "2"], "read as 5 cards"),
        (["3JK6", "2"], "a jack and a king"),
    ],
)
def test_a_doubtful_hand_gets_a_note(cli, hands, note):
    [text] = read_hands(hands).notes
    assert note in text
    ran = cli("play classic --max-rounds 5 --hand", hands[0], "--hand", hands[1])
    assert (ran.code, ran.err) == (0, f"Warning: {text}\n")
    with pytest.warns(warlab.RuleWarning, match=note) as caught:
        warlab.play("classic", hands=hands, max_rounds=5)
    assert caught[0].filename == __file__
    with pytest.warns(warlab.RuleWarning, match=note):
        testing.play("classic", *hands, rounds=5)


@pytest.mark.parametrize(
    "hands",
    [
        ["1 5", "13 12"],
        ["0 1 JK", "2 3"],
        ["A K 10", "2 JK 9h"],
        ["135 20", "7 9"],
        [[135], [1, "K"]],
        ["16", " ".join(map(str, range(1, 16)))],
    ],
)
def test_a_clear_hand_gets_none(hands):
    assert read_hands(hands).notes == []


def test_a_deck_is_dealt_round_the_table(cli):
    assert cli("play classic --format json --deck", "2 3 4 5 6").json["deal"] == ["2 4 6", "3 5"]
    assert cli("play players=3 --format json --deck AKQJ").json["deal"] == ["A J", "K", "Q"]
    cli("play players=3 --deck AK").refused("3 seats", "2 cards")
    cli("play classic --deck AK --hand 2 --hand 3").refused("--deck and --hand")


def test_three_hands_for_two_seats_name_the_rule_to_add(cli):
    cli("play classic --hand A --hand K --hand Q").refused("2 seats", "3 hands", "players=3")


def test_a_results_deal_plays_its_game_again():
    result = warlab.play("bataille", seed=3, game=7)
    assert [len(hand.split()) for hand in result.deal] == [26, 26]
    again = warlab.play("bataille", hands=result.deal)
    assert (again.rounds, again.hands) == (result.rounds, result.hands)


class FromZero:
    @warlab.hookimpl
    def warlab_deck(self):
        return [Card(rank, suit) for rank in range(4) for suit in warlab.Suit]


def test_the_rank_zero_is_the_lowest():
    assert testing.play("classic", "0", "1").winner == 2
    assert testing.play("upset:card=0:beats=12", "0", "12").winner == 1
    assert testing.play("classic", "0 12", "2 3", rounds=1).deal == ("0 12", "2 3")


@pytest.mark.parametrize("rules", ["classic", "face-down=pips+low-wins", "head-start=0+underdog=0"])
def test_both_engines_play_the_rank_zero(rules):
    assert_engines_agree(rulebook([FromZero, rules]), games=40, max_rounds=300)


def test_games_are_tallied_by_the_rank_zero():
    [result] = warlab.compare([FromZero, "head-start=0"], games=20, seed=1, by=0, jobs=1)
    assert [(row.rank, row.count, row.games) for row in result.by if row.games] == [("0", 4, 20)]
