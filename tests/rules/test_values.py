"""`value`, the scores, `reverse` and `ties`, on hand-made deals."""

import pytest

import warlab
from support.agreeing import assert_engines_agree, assert_no_card_is_lost, rulebook
from support.deals import hands_after, played


@pytest.mark.parametrize(
    ("variant", "deal", "winner"),
    [
        ("value=15:cards=2", "2 / A", 1),
        ("value=10:cards=faces", "K / J", None),
        ("value=0:cards=JK", "JK / 2", 2),
        ("value=7.5:cards=Qs", "Qs / 8h", 2),
        ("value=7.5:cards=Qs", "Qh / 8h", 1),
        ("value=1:cards=faces+value=20:cards=J", "J / A", 1),
        ("value=20:cards=J+value=1:cards=faces", "J / 2", 2),
        ("value:cards=red:times=-1", "Ah / 2s", 2),
        ("value:cards=red:times=-1", "2h / 9d", 1),
        # 3 * 2 + 1, and not (3 + 1) * 2.
        ("value:cards=3:times=2:plus=1", "3 / 7", None),
        ("value=4:cards=K:times=2", "K / 8", None),
        ("value:cards=A:plus=2+ace-low", "A / 3", None),
        ("value:cards=3:plus=1+value:cards=3:times=2", "3 / 8", None),
        ("value:cards=hearts:plus=1@2", "7h / 7h", 2),
        ("value:cards=hearts:plus=1@3+players=3", "7h / 7s / 7h", 3),
        ("fraction-war", "A 2 / 9 4", 1),
        ("fraction-war", "A 3 / 9 3", None),
        ("fraction-war", "2 / 9 10", 1),
        ("integer-war", "9h 10s / As 2d", 1),
        ("integer-war", "Ah 2h / 3d 4d", 1),
        ("integer-war", "5h 5s / As Ad", None),
        ("place-value-war", "A 9 / 8 8", 1),
        ("place-value-war", "2 7 / 7 2", None),
        ("place-value-war", "9 / A A", 2),
        ("face-up=3:score=digits", "0 0 9 / 8 9 0", 2),
        ("face-up=2:score=highest", "2 K / Q Q", 1),
        ("face-up=2:score=highest", "2 K / K Q", None),
        ("fraction-war+players=3", "A 2 / 2 3 / 7 5", 3),
    ],
)
def test_who_wins_with_the_only_cards(variant, deal, winner):
    result = played(variant, deal)
    assert (result.winner, result.outcome) == (winner, "win" if winner else "draw")


@pytest.mark.parametrize(
    ("variant", "deal", "rounds", "after"),
    [
        ("reverse=7", "7 2 / 3 K", 2, "7 3 2 K / -"),
        ("reverse=7", "7 2 / 8 K", 2, "- / 7 8 2 K"),
        ("reverse=7", "7 7 2 / 3 K 4", 3, "7 3 7 K / 2 4"),
        ("reverse=7", "7 2 / 3 JK", 2, "7 3 / 2 JK"),
        ("reverse=7+low-wins", "7 K / 9 2", 2, "7 9 K 2 / -"),
        ("reverse=7+upset:card=K:beats=2", "7 2 / 3 K", 2, "7 3 / 2 K"),
        # Only the last face-up card turns the order.
        ("reverse=7+face-down=0", "7 9 2 / 7 3 K", 2, "7 9 7 3 / 2 K"),
        ("reverse=7+players=3", "2 9 / 3 4 / 7 K", 2, "- / 9 4 K / 2 3 7"),
        ("ties=carry", "5 2 / 5 3", 1, "2 / 3"),
        ("ties=carry", "5 6 2 / 5 6 3", 3, "- / 5 6 5 6 2 3"),
        ("ties=return", "5s 2 / 5h 3", 1, "2 5s / 3 5h"),
        ("ties=return+face-up=2", "2 8 K / 7 3", 1, "K 2 8 / 7 3"),
        ("ties=discard", "5 2 / 5 3", 2, "- / 2 3"),
        ("ties=return+players=3:war=everyone", "9 2 / 9 3 / 4", 1, "2 9 / 3 9 / 4"),
        ("ties=discard+players=3", "9 2 / 9 3 / 4", 1, "2 / 3 / -"),
        ("ties=discard+players=3", "5 2 / 5 3 / 9", 1, "2 / 3 / 5 5 9"),
        ("ties=return:if-card=2+face-down=0", "2s 9 / 2h 3", 1, "9 2s / 3 2h"),
        ("ties=return:if-card=2+face-down=0", "5 9 / 5 3", 1, "5 9 5 3 / -"),
        ("ties=return:if-war+face-down=0", "5s 6s 9 / 5h 6h 3", 1, "9 5s 6s / 3 5h 6h"),
    ],
)
def test_the_hands_after(variant, deal, rounds, after):
    assert hands_after(variant, deal, rounds) == after


@pytest.mark.parametrize("pot", ["carry", "return", "discard"])
def test_a_tie_counts_as_a_war_that_nobody_has_won(pot):
    result = played(f"ties={pot}+first-to-wars=1", "5 A 2 / 5 3 4", rounds=2)
    assert (result.wars, result.outcome) == (1, "cutoff")


@pytest.mark.parametrize(
    ("variant", "deal", "outcome"),
    [
        ("ties=carry", "5 / 5", "draw"),
        ("ties=discard", "5 / 5 2", "win"),
        ("ties=return", "5 / 5", "cycle"),
        ("ties=return+one-pass", "5 / 5", "draw"),
    ],
)
def test_a_tie_with_a_last_card(variant, deal, outcome):
    assert played(variant, deal, rounds=10).outcome == outcome


@pytest.mark.parametrize(
    ("variant", "deal", "words"),
    [
        ("value:cards=2", "2 / 3", "say what the cards count as"),
        ("value=3", "2 / 3", "needs its option cards"),
        ("face-up:score=fraction", "0 5 / 2 3", "values of 1 or more, and 0 counts as 0"),
        ("face-up:score=digits", "2 3 / 2 Q", "values from 0 to 9, and Q counts as 12"),
        ("face-up:score=digits+value=2.5:cards=2", "2 3 / 4 5", "2 counts as 2.5"),
        ("ties=carry@1", "2 / 3", "whole table"),
        ("reverse=7@1", "2 / 3", "whole table"),
    ],
)
def test_what_is_refused(variant, deal, words):
    with pytest.raises(warlab.InputError, match=words):
        played(variant, deal)


@pytest.mark.parametrize(
    "variant",
    [
        "players=5+ties=return",
        "players=3+deck:ranks=4:copies=2+ties=return:if-war=2+face-up=2",
        "players=4+deck:ranks=4+ties=discard:if-card=K+replay",
        "players=3+jokers+reverse=Q+value:cards=red:times=-1@2",
    ],
)
def test_both_engines_agree_and_keep_their_cards(variant):
    assert_engines_agree(rulebook(variant), games=10, max_rounds=60)
    assert_no_card_is_lost(rulebook(variant), games=3, max_rounds=60)
