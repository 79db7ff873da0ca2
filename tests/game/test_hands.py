"""Cards and hands, as people type them."""

import pytest

import warlab
from support.agreeing import assert_engines_agree, rulebook
from support.deals import hook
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
        ("P1: [2, 1, 3]", "2 1 3"),
        ("Player 1's deck: 9, 2, 6", "9 2 6"),
        ("Player 1:\n9\n2\n6\n", "9 2 6"),
        ("hand = [4, 3]", "4 3"),
        ("Zoë: A K", "A K"),
        ("{'T', '9'}", "10 9"),
    ],
)
def test_a_hand_as_its_source_prints_it(typed, meant):
    assert labels([typed]) == [meant]


@pytest.mark.parametrize(
    "typed",
    [
        "5 9 9 9 / 5 2",
        "5,9,9,9|5,2",
        "([5, 9, 9, 9], [5, 2])",
        "{{5, 9, 9, 9}, {5, 2}}",
        "P1: [5, 9, 9, 9] P2: [5, 2]",
        "Player 2: 5 2; Player 1: 5 9 9 9",
        "seat 1: 5 9 9 9\nseat 2: 5 2",
        "{'p0': [5, 9, 9, 9], 'p1': [5, 2]}",
        "Ada: 5 9 9 9 / Bob: 5 2",
    ],
)
def test_one_text_may_hold_every_hand(cli, typed):
    assert cli("play classic --format json --hand", typed).json["deal"] == ["5 9 9 9", "5 2"]
    assert warlab.play("classic", hands=typed).deal == ("5 9 9 9", "5 2")


@pytest.mark.parametrize("typed", ["X", "JKh", "AhK", "ace of cups", "-1", "2.5", "A:K"])
def test_what_is_no_card_is_refused(cli, typed):
    cli("play classic --hand 2 --hand", typed).refused("is not a card")


def test_hands_that_say_whose_they_are_go_to_those_seats():
    assert labels(["Player 2: 4 3 3", "P1: [2, 1, 3]"]) == ["2 1 3", "4 3 3"]


def test_a_set_from_python_has_no_order_and_is_refused():
    with pytest.raises(warlab.InputError, match="Give a list"):
        testing.play("classic", {"T", "9"}, "2")


@pytest.mark.parametrize(
    "line",
    ["play classic --hand 2 --hand 10000", "show without=20000h", "show upset:card=10001:beats=2"],
)
def test_a_rank_that_is_too_high_names_the_highest_and_the_way_out(cli, line):
    cli(line).refused("the highest is 9999", "Number the cards from 1")


def test_a_rule_that_makes_too_high_a_rank_is_sent_to_values():
    with pytest.raises(ValueError, match="warlab_value"):
        Card(10_001)


@pytest.mark.parametrize("engine", ["reference", "fast"])
@pytest.mark.parametrize("pick", [max, min, sorted, lambda cards: cards[0] >= 7])
def test_a_hook_that_orders_cards_is_told_of_key(pick, engine):
    rule = hook("choose", lambda cards: pick(cards))
    with pytest.raises(warlab.RuleError, match=r"max\(cards, key="):
        warlab.compare(["strategy=lowest", rule], games=2, jobs=1, engine=engine)


@pytest.mark.parametrize(
    ("hands", "note"),
    [
        (["1 5", "K Q"], "The ace is A"),
        (["Player 2: 4 3", "K Q"], "marked 2 is played by seat 1"),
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


RUSSIAN = "\u0412 \u0414\u2660 \u043a \u0422"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Jack of ♥, 10 of ♠\ufe0f", "Jh 10s"),
        ("J ♥ 10 ♠ 5 ♦K", "Jh 10s 5 Kd"),
        ("R♦ V♣ D♥ v d r ♠D", "Kd Jc Qh J Q K Qs"),
        ("R♦V♣3♠", "Kd Jc 3s"),
        (RUSSIAN, "J Qs K A"),
        ("D5 5D DQ T", "5d 5d Qd 10"),
    ],
)
def test_french_and_russian_ranks_and_suit_symbols_are_read(typed, meant):
    [cards] = read_hands([typed]).cards
    assert " ".join(map(card_label, cards)) == meant


def test_a_french_deal_is_played(cli):
    game = cli("play bataille --format json --hand", "R♦ V♣", "--hand", "D♥ 3♠")
    assert (game.json["winner"], game.json["rounds"], game.err) == (1, 2, "")


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("2 9 3 / 3 4 5 6", "Each hand starts with the number of cards that follow"),
        ("A D / 5 4", "D alone is played as a queen"),
        (f"{RUSSIAN} / T 9", "The Latin letter T is played as a ten"),
        ("R V / 1 9 8", "The 1 plays low"),
        ("2 9 3 / 4 5 6", None),
        ("1 5D / 4 D3", "The 1 before 5D"),
    ],
)
def test_a_count_or_a_letter_with_two_meanings_gets_a_note(typed, note):
    notes = read_hands([typed]).notes
    assert [text.startswith(note) for text in notes] == ([True] if note else [])


@pytest.mark.parametrize("letter", ["D", "r"])
def test_a_letter_that_may_be_an_initial_names_no_set_of_cards(cli, letter):
    cli(f"show without={letter}").refused()
