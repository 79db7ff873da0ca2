"""The rules that do one thing, on hand-made deals."""

import pytest

import warlab
from support.deals import hands_after, played
from warlab import limits

A_WAR = "5 A 2 3 K / 5 3 Q 4 J"


@pytest.mark.parametrize(
    ("variant", "deal", "after"),
    [
        ("wins-battle@2", "A 2 / 3 4", "2 / 4 A 3"),
        ("wins-battle@1", "5 2 / 5 4", "2 5 5 / 4"),
        ("wins-battle@1+upset:card=2:beats=A", "A / 2", "- / A 2"),
        ("wins-battle@3+players=3", "A / A / 2", "- / - / A A 2"),
        ("wins-battle:if-card=2+players=3+face-down=0", "2 3 / A 9 / 2 4", "- / 9 / 2 3 A 2 4"),
        ("forces-war:if-war=no+face-down=0", "A 2 / 3 4", "- / A 2 3 4"),
        # The 2 ties with both, but the ace still beats the king.
        ("forces-war:if-card=2+players=3+face-down=0", "2 9 / A 3 / K 7", "2 9 A 3 K / - / 7"),
        ("take", "A 2 / 3 K Q", "2 A 3 K / Q"),
        ("take=3", "A / 3 K Q", "A 3 K Q / -"),
        ("take@2", "A 2 / 3 K Q", "2 A 3 / K Q"),
        ("take+players=3", "2 4 / A / 3 5 6", "- / 2 A 3 4 5 / 6"),
        ("take+ties=carry", "5 2 / 5 3", "2 / 3"),
        ("take=won-pile", "A 2 / 3 K Q", "2 A 3 / K Q"),
        ("give", "A 2 / 3 K", "A 3 / K 2"),
        ("give", "A 2 / 3", "2 A 3 / -"),
        ("give+players=3", "2 / 3 5 / A 9", "- / 5 9 / 2 3 A"),
        ("give=2+players=3", "A / 2 5 / 3 6", "- / 5 A 2 / 6 3"),
        ("give-back=face-up", "A 2 / 3", "2 A / 3"),
        ("give-back=face-up+face-up=2", "A K / 3 2", "A K 3 / 2"),
        ("give-back=face-up", A_WAR, "5 A 2 3 K 5 3 Q 4 / J"),
        ("give-back=best-down", A_WAR, "5 A 2 3 K 5 3 4 J / Q"),
        ("give-back=worst-down", A_WAR, "5 A 2 3 K 5 Q 4 J / 3"),
        ("give-back=all", A_WAR, A_WAR),
        ("give-back=best-down", "K / J", "K J / -"),
        ("give-back=best-down+bicycle", "5 2 6 2 K / 5 Q 6 3 J", "5 2 6 2 K 5 6 3 J / Q"),
        ("give-back=best-down+ace-low+face-down=2", "5 2 2 K / 5 A 3 J", "5 2 2 K 5 A J / 3"),
        # Seat 2 was short, and is out.
        ("give-back=best-down", "5 A 2 2 K / 5 Q", "A 2 2 K 5 5 Q / -"),
        ("give-back=face-up+honorable", "6 / 5 2", "6 / 2"),
        ("give-back=best-down+players=3+bicycle", "9 2 K / 9 7 Q / 3 8", "9 2 K 9 Q 3 / 7 / 8"),
        ("give-back=face-up+players=3+bicycle", "9 2 K / 9 7 Q / 3 8", "9 2 K 9 7 / Q / 8 3"),
        ("discard=face-up", "A 2 / 3 4", "2 / 4"),
        ("discard=best-down", A_WAR, "5 2 3 K 5 3 4 J / -"),
        ("discard=worst-down", "5 A 2 6 K / 5 3 Q 4 J", "5 A 6 K 5 Q 4 J / -"),
        ("discard=best-down", "K / J", "K J / -"),
        ("discard=all", "A / 3 4", "- / 4"),
        ("discard=face-up+players=3", "2 5 / A 6 / 3 7", "5 / 6 / 7"),
        ("give-back=face-up+discard=face-up", "A 2 / 3 4", "2 / 4 3"),
        ("swap-hands", "A 2 / 3 K Q", "K Q / 2 A 3"),
        ("swap-hands", "A 2 / 3", "2 A 3 / -"),
        ("swap-hands+players=3", "2 9 / A / 3 7", "9 / 7 / 2 A 3"),
        ("swap-hands+players=3", "2 9 / A / 3", "2 A 3 / 9 / -"),
    ],
)
def test_the_hands_after_a_round(variant, deal, after):
    assert hands_after(variant, deal) == after


@pytest.mark.parametrize(
    ("variant", "deal", "rounds", "holdings"),
    [
        ("take=won-pile:if-card=J", "2 J / 3 4 5", 2, (4, 1)),
        ("take=won-pile:if-card=J+players=3", "2 2 J / 9 3 4 5 / 3 9 4", 3, (9, 1, 0)),
        # Seat 1 keeps the two that it won, and gets three for none.
        ("swap-hands", "A / 3 4 5 6", 1, (5, 0)),
        ("swap-hands", "A 2 2 2 / 3 4", 1, (3, 3)),
    ],
)
def test_won_piles(variant, deal, rounds, holdings):
    assert played(variant, deal, rounds).holdings == holdings


@pytest.mark.parametrize(
    ("variant", "deal", "winner", "rounds"),
    [
        ("wins-game", "3 2 / 2 A A", 1, 1),
        ("wins-game@2", "3 2 2 / 2 A A", 2, 2),
        ("wins-game+ties=carry", "5 2 A / 5 3 2", 2, 2),
        ("wins-game:if-card=7+players=3", "7 2 2 / 8 3 2 / 2 7 2", 3, 2),
        ("discard=all", "A / 3", None, 1),
    ],
)
def test_who_wins_and_when(variant, deal, winner, rounds):
    result = played(variant, deal, rounds=5)
    assert (result.winner, result.rounds) == (winner, rounds)


@pytest.mark.parametrize(
    ("variant", "counts"),
    [
        ("tally=pots", {"pots": 3}),
        ("tally=pots@1", {"pots": 1}),
        ("tally=pots@1+tally=late@2", {"pots": 1, "late": 2}),
        ("tally=pots+tally=pots", {"pots": 3}),
    ],
)
def test_a_tally_counts_the_rounds_that_somebody_wins(variant, counts):
    assert played(f"ties=carry+{variant}", "A 5 2 2 9 / 3 5 4 4 9", rounds=4).counts == counts


def test_a_tally_takes_any_name_that_a_count_can_have():
    longest = "x" * limits.MAX_NAME_LENGTH
    assert played(f"tally={longest}", "A / 2").counts == {longest: 1}
    with pytest.raises(warlab.InputError, match="a name has 1 to"):
        played(f"tally={longest}x", "A / 2")
    with pytest.raises(warlab.InputError, match="text with no @"):
        played("tally@1=a@b", "A / 2")
