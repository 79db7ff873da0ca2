"""No sentence says more, or other, than the figures do."""

import re

import warlab
from support.running import plugin
from warlab.render.prose.answer import answer
from warlab.render.prose.rule_key import rule_key


def run(*variants, **options):
    return warlab.compare(*variants, games=3000, seed=1, **options)


def said(result):
    return " ".join(str(result).split())


def opening(result):
    """All that a page can say in everyday words."""
    told = answer(result._analysis)
    return " ".join([told.lead, *told.cautions, *told.more])


def rules_of(result):
    return rule_key(result._analysis)


def test_a_rule_with_no_description_is_not_called_classic():
    _, mine = rules_of(run("classic", plugin("mine.py", "face_down()", "return 1"))).variants
    assert [rule.words for rule in mine.rules] == ["Play with mine."]


def test_what_is_added_to_every_variant_is_in_its_description():
    key = rules_of(run("classic", "peace", with_="face-down=1"))
    assert [rule.term for rule in key.shared] == ["face-down=1"]
    assert not re.search("three face down|five cards", str(key))


def test_a_gap_in_the_games_that_only_one_variant_finishes_is_no_luck():
    result = run("codingame", "codingame+round-limit=5000")
    assert result[1].rounds.ci95[0] > 2 * result[0].rounds.ci95[1]
    assert "luck" not in opening(result)
    assert "same where both have it" in said(result)
    assert "more --games" not in said(result)


def test_a_measure_of_some_games_says_so_and_not_of_the_winners():
    result = run("classic", "round-limit=100", measure="first-out")
    both = result[1].first_out.games
    assert f"(over the {both} deals that both have it in), and changes the winner" in said(result)
    assert f"only the games that have it: {both / 3000:.0%} with round-limit=100" in opening(result)


def test_games_that_are_timed_by_cards_are_judged_by_cards():
    result = run("first-to-wars=4", "automatic-war")
    assert "shorter than first-to-wars=4" in said(result)
    by_cards = result.view(seconds_per_card=1)
    assert "longer than first-to-wars=4 by the cards laid" in said(by_cards)
    assert "longer with automatic-war" in opening(by_cards)


def test_draws_do_not_pass_for_a_handicap():
    result = run("classic", "round-limit=20")
    second = result[1].win_shares[1].share
    assert "lowers" not in said(result)
    assert f"With round-limit=20, seat 2 wins {second:.0%}." in opening(result)


def test_the_chances_of_a_position_are_given_for_every_seat():
    result = run("players=3", hands="K 9 7 / Q K J / A 2 3")
    _, second, third = (each.share for each in result[0].win_shares)
    assert f"The other seats win {second:.0%} and {third:.0%}" in opening(result)


def test_a_split_is_told_for_each_variant_that_has_groups():
    assert "With classic, the first player wins" in opening(run("head-start=A", "classic", by="A"))
