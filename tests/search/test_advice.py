"""`find` gives advice that a family would take."""

import json
import shlex
from concurrent.futures import CancelledError

import pytest

import warlab
from support.finding import all_but, find, names
from support.running import write
from warlab.search import screening

BEDTIME = "--within 20m --seconds-per-round 6"
STAKES = """
    from warlab import hookimpl, rule

    @rule(try_for="everyone", effort="{}")
    class Eight:
        @hookimpl
        def warlab_face_down(self):
            return 8

    @rule(try_for="everyone", effort="{}")
    class Nine:
        @hookimpl
        def warlab_face_down(self):
            return 9
"""
DEALS = """
    from warlab import Deal, hookimpl, rule

    @rule(try_for="everyone")
    class Lopsided:
        @hookimpl
        def warlab_deal(self):
            return Deal(sizes=[21, 10, 21])

    @rule(try_for="everyone", effort="much")
    class Even:
        @hookimpl
        def warlab_deal(self):
            return Deal(sizes=[22, 15, 15])
"""


def share_in_time(variant, pace):
    [result] = warlab.compare(variant, games=20_000, seed=1, within="20m", seconds_per_round=pace)
    return result.within[0].over.share


@pytest.mark.parametrize(
    ("efforts", "order"),
    [(("none", "some"), ["eight", "nine"]), (("much", "some"), ["nine", "eight"])],
)
def test_the_rule_that_is_easier_to_play_comes_first(cli, efforts, order):
    path = write("stakes.py", STAKES.format(*efforts))
    assert names(cli(find(f"--within 300 --plugin {path} --format json")).json) == order


def test_a_game_that_is_over_at_once_comes_last(cli):
    tiny = STAKES.format("none", "much").replace("return 8", "return 20")
    line = find(f"--within 300 --wins any --plugin {write('stakes.py', tiny)} --format json")
    assert names(cli(line).json) == ["nine", "eight"]


def test_a_goal_in_minutes_gets_a_timer_that_rings_on_time_at_a_slower_pace(cli):
    ran = cli(find(f"{BEDTIME} --format json", "timer", "round-limit"))
    timer, counting = ran.json["variants"]
    assert "timer for 20 minutes" in timer["changes"][0]
    [same] = warlab.compare("round-limit=200", games=20_000, seed=1)
    assert timer["rounds"]["mean"] == same.rounds.mean
    assert timer["in_time_if_slower"]["share"] == 1
    assert share_in_time("round-limit=200", 7.5) < 0.6
    assert counting["name"] == "round-limit=150"
    again = cli("", *shlex.split(timer["command"])[1:])
    assert (again.code, "Warning" in again.err + ran.err) == (0, False)


def test_the_timer_is_for_the_slow_end_of_a_pace(cli):
    [timer] = cli(find("--within 5m --format json", "timer")).json["variants"]
    assert timer["rounds"]["max"] == 150


def test_a_timer_is_mixed_with_a_handicap(cli):
    line = find(f"{BEDTIME} --wins 55..65 --format json", "timer", "round-limit", "hand-sizes")
    assert "timer" in names(cli(line).json)[0]


@pytest.mark.parametrize("goal", ["--within 200", "--within 20m --seconds-per-card 6"])
def test_there_is_no_timer_without_a_time_and_a_pace_for_rounds(cli, goal):
    document = json.loads(cli(find(f"{goal} --format json", "timer")).out)
    assert (document["tried"], document["met"]) == (0, False)


def test_each_answer_says_how_it_fares_if_play_is_slower(cli):
    [answer] = cli(find(f"{BEDTIME} --format json", "first-to-wars")).json["variants"]
    slower = share_in_time(answer["name"], 7.5)
    assert answer["in_time_if_slower"]["share"] == slower < answer["within"][0]["over"]["share"]
    out = cli(find(BEDTIME, "first-to-wars")).out
    assert f"If play is a quarter slower, {slower:.1%} are over in time." in out
    assert "slower" not in cli(find("--within 200", "first-to-wars")).out


def test_a_timer_in_the_starting_game_rings_on_time_too():
    found = warlab.find(within="5m", from_="timer=5m", games=20_000, seed=1)
    assert found.start.in_time_if_slower.share == 1


def test_a_lopsided_answer_is_offered_only_if_there_is_no_other_and_says_so(cli):
    line = find(f"--from players=3 --wins 36..50 --plugin {write('deals.py', DEALS)}")
    [even] = cli(f"{line} --format json").json["variants"]
    first, second, third = (each["share"] for each in even["decided_wins_by_seat"])
    assert (even["name"], even["lopsided"]) == ("players=3+even", False)
    assert (first, second) == (even["decided_wins"]["share"], pytest.approx(third, abs=0.02))

    line += " --exclude even --player Ada --player Bo"
    [lopsided] = cli(f"{line} --format json").json["variants"]
    assert (lopsided["meets_goal"], lopsided["lopsided"]) == (True, True)
    out = " ".join(cli(line).out.split())
    assert "This is lopsided: Bo wins much less often than seat 3." in out
    assert "keeps Bo and seat 3 within 5 points" in out


def test_players_are_named_wherever_people_read():
    found = warlab.find(
        wins="52..70",
        players=["ada <b>", "Bo"],
        games=20_000,
        seed=1,
        exclude=all_but("head-start"),
    )
    assert "ada <b>" in found[0].changes[0]
    assert "\n   ada <b> wins" in str(found)
    for format in ("table", "markdown", "html"):
        assert "seat" not in found.render(format).lower()
    assert "<b>" not in found.render("html")
    assert '--player "ada <b>" --player Bo' in found[0].command


def test_a_player_with_no_seat_is_refused(cli):
    cli("find --within 15m --player Ada --player Bo --player Cy").refused("Cy")


def test_a_program_hears_of_progress_and_can_cancel():
    heard = []
    with pytest.raises(CancelledError):
        warlab.find(
            within=100,
            seed=1,
            progress=lambda done, total: heard.append((done, total)),
            cancel=lambda: len(heard) == 3,
        )
    assert [done for done, _ in heard] == [1, 1, 2]


def test_the_goal_can_be_about_any_seat(cli):
    line = find("--from players=3 --seat 3 --wins 45..70 --format json", "underdog", "face-down")
    document = cli(line).json
    assert document["met"]
    for answer in document["variants"]:
        assert "@3" in answer["name"]
        assert not answer["lopsided"]
        assert 0.45 < answer["decided_wins_by_seat"][2]["share"] < 0.7
    cli("find --seat 3 --wins 60%").refused("--seat must be from 1 to 2")


def test_only_the_mixes_that_could_be_offered_get_a_long_trial(cli, monkeypatch):
    trials, trial = [], screening.Screening._trial

    def noting(self, variant, stop):
        trials.append((variant.name, made := trial(self, variant, stop)))
        return made

    monkeypatch.setattr(screening.Screening, "_trial", noting)
    line = find("--within 150 --wins 55..65 --jobs 1 --format json", "head-start", "round-limit")
    offered = set(names(cli(line).json))
    seeming = {name for name, made in trials if made.is_provisional}
    long = {name for name, made in trials if "+" in name and made.sample.games > 2048}
    assert offered <= long < seeming
