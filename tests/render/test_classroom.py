"""How groups, effects and exact figures are shown."""

import re

import attrs
import pytest

import warlab
from warlab.analysis.results import Ratio
from warlab.render.prose.answer import answer
from warlab.render.prose.numbers import exactly


def run(*variants, **options):
    return warlab.compare(*variants, **{"games": 400, "seed": 1, "jobs": 1} | options)


def said(result):
    return " ".join(str(result).split())


def test_only_groups_by_a_measure_warn_about_causes():
    result = run("classic", by=["double-wars", "aces"])
    assert "Groups by double wars show what goes together, not what causes what." in said(result)
    assert "causes" not in said(result.view(by="aces"))
    assert re.search("^variant +double wars +games", str(result), re.MULTILINE)


def test_effects_are_a_table_and_a_sentence():
    result = run("jokers=0,2+round-limit=20,90")
    largest, _ = result.to_dict()["effects"]["main"]
    assert re.search(rf"^round-limit +20 to 90 .* \+{largest['diff']:.1f} ±", str(result), re.M)
    assert "For length, round-limit matters most: going from 20 to 90 adds" in said(result)
    assert run("jokers=0,2").to_dict()["effects"] is None


def test_no_option_is_said_to_matter_by_chance():
    text = said(run("deck:ranks=12,13+face-down=2,3", measure="wins"))
    assert "No option has a detectable effect" in text
    assert "together with" not in text
    assert "Too few games differ" in said(run("round-limit=9000,9001+first-to-wars=900,901"))


def test_a_gap_between_groups_may_be_luck():
    result = run("classic", by="double-wars")
    assert "could be luck" not in said(result)
    assert "That gap could be luck" in said(result.view(measure="wins"))


def test_effects_say_which_games_they_cover():
    result = run("jokers=0,2+face-down=1,3", max_rounds=400)
    games = result.to_dict()["effects"]["games"]
    assert f"only the {games} games of 400 that every variant finished" in said(result)


def test_an_exact_figure_has_its_fraction_if_that_is_short():
    result = run("deck:ranks=4:suits=1+pickup=winner-first", games=None, all_deals=True)
    assert "3.333 = 10/3" in str(result)
    assert "12 (50.00% = 1/2)" in str(result)
    assert (exactly(Ratio(1274, 1815)), exactly(Ratio(1000, 10001))) == (" = 1274/1815", "")
    assert exactly(Ratio(4, 1)) == ""


def test_the_mode_has_a_column():
    result = run("round-limit=7", columns="mode")
    assert str(result).splitlines()[4].split()[:2] == ["round-limit=7", "7"]
    assert result.to_records()[0]["rounds_mode"] == 7


def test_typed_hands_say_whether_their_order_counts():
    hands = {"hands": "K 9 7 / Q K J", "games": 5}
    assert "order was taken as typed" in said(run("classic", **hands))
    assert "as typed" not in said(run("classic", any_order=True, **hands))


def test_nothing_is_concluded_from_the_first_of_all_deals():
    whole = run("bataille", hands="K 9 7 / Q K J", any_order=True, all_deals=True, games=None)
    stopped = type(whole)(attrs.evolve(whole._analysis.run, complete=False), {})
    assert "From these hands" in said(whole)
    assert "From these hands" not in said(stopped)
    assert answer(stopped._analysis).lead.startswith("There is no answer yet")


@pytest.mark.filterwarnings("ignore::warlab.RuleWarning")
def test_an_exact_effect_of_nothing_is_none():
    result = run("deck:ranks=3,4:suits=1+bataille+face-down=0,1", all_deals=True, games=None)
    assert re.search("^face-down .* none$", str(result), re.MULTILINE)
