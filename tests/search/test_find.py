"""`warlab find`: its goals, its answers, and what a rule declares to it."""

import csv
import html
import io
import json
import re
import shlex
import types
from pathlib import Path

import pytest

import warlab
from support.finding import BUILT_IN, all_but, find, names
from support.running import plugin, write
from warlab.catalogue.names import Catalogue
from warlab.catalogue.variant import Variant
from warlab.runs.workers import pools
from warlab.search import screening
from warlab.search.changes import changes_worth_trying
from warlab.search.goal import GoalStatus
from warlab.search.goal_reading import read_goal
from warlab.search.search_options import SearchOptions


def goal(seats=2, **options):
    return read_goal(SearchOptions(**options), seats)


def terms(*plugins, start=None):
    warned = []
    changes = changes_worth_trying(
        Catalogue(plugins), start or Variant(name="classic"), BUILT_IN, warned.append, {}
    )
    return [change.term for change in changes], warned


def decided_wins(result):
    return result.outcomes.wins[0] / sum(result.outcomes.wins)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "rounds", "wins", "rules"),
    [
        ({"seconds_per_round": 4}, 225, 0.5, 1),
        ({"wins": "60%", "from_": "last-card-up"}, 450, 0.6, 2),
    ],
)
def test_answers_meet_their_goal_on_other_seeds(options, rounds, wins, rules):
    found = warlab.find(within="15m", share="95%", seed=1, **options)
    assert found.met
    assert not found.start.meets_goal
    assert len(found) >= 3
    assert {len(each.changes) for each in found} == {rules}
    added = [label for each in found for label in each.figures.rules[-rules:]]
    kinds = [label.replace(":", "=").replace("@", "=").split("=")[0] for label in added]
    assert len(set(kinds)) == len(kinds)
    for seed in (101, 102):
        pace = options.get("seconds_per_round")
        answers = (each.name for each in found)
        for result in warlab.compare(*answers, seed=seed, within=rounds, seconds_per_round=pace):
            assert result.finished == result.games
            assert result.within[0].over.share >= 0.95
            assert abs(decided_wins(result) - wins) <= 0.02


def test_the_command_of_an_answer_gives_its_figures(cli):
    write("my game.yaml", "name: ours\nextends: last-card-up\n")
    line = find("--within 5m --seconds-per-card 2 --format json", "deck", "first-to-wars")
    document = cli(line, "--from", "my game.yaml").json
    assert document["baseline"] == document["start"]["name"] == "my game.yaml"
    assert len(document["variants"]) == 2
    for answer in document["variants"]:
        again = cli("", *shlex.split(answer["command"])[1:], "--format", "json").json
        assert again.keys() <= document.keys()
        for key in ("games", "outcomes", "rounds", "within"):
            assert again["variants"][1][key] == answer[key]
        gap = again["variants"][1]["vs_baseline"]["rounds"]
        assert gap["ci95"] == answer["vs_baseline"]["rounds"]["ci95"]
        assert answer["name"] in shlex.split(answer["command"])
        assert answer["within"][0]["cards_laid"] == 150
        assert answer["within"][0]["over"]["ci95"][0] >= 0.9


def test_a_search_depends_on_its_seed_and_not_on_its_jobs(cli):
    line = find("--within 150 --wins 55..65 --format json", "head-start", "first-to-wars")
    alone = cli(f"{line} --jobs 1")
    assert all(name.count("+") == 1 for name in names(alone.json))
    assert cli(f"{line} --jobs 3").out == alone.out
    assert cli(f"{line} --seed 2").out != alone.out


def test_screening_and_confirmation_share_no_deal(cli, monkeypatch):
    firsts, play = [], screening.GuardedEngine.play

    def noting(self, first, count, *more):
        firsts.append(first)
        return play(self, first, count, *more)

    monkeypatch.setattr(screening.GuardedEngine, "play", noting)
    assert cli(find("--within 100 --jobs 1", "round-limit")).code == 0
    assert screening.FIRST_GAME in firsts
    assert 1 in firsts
    assert all(first <= 20_000 or first >= screening.FIRST_GAME for first in firsts)


def test_a_start_that_meets_the_goal_is_the_answer(cli):
    ran = cli("find --within 1h --seed 1 --games 20k")
    assert ran.code == 0
    assert "classic already meets the goal." in ran.out
    assert "Trying" not in ran.err
    [only] = warlab.find(within="1h", seed=1, games=20_000)
    assert (only.name, only.changes, only.meets_goal) == ("classic", (), True)


def test_if_nothing_meets_the_goal_the_nearest_are_shown(cli):
    line = find("--within 10", "round-limit", "jokers")
    ran = cli(line)
    assert ran.code == 1
    assert "Nothing that was tried meets the goal" in ran.out
    assert "Falls short: too many games run late." in ran.out
    document = json.loads(cli(f"{line} --format json").out)
    assert names(document) == ["round-limit=25"]
    assert not document["met"]
    assert not document["variants"][0]["meets_goal"]


def test_a_rule_that_adds_nothing_is_dropped(cli):
    line = find("--within 100 --format json", "round-limit", "jokers", "reshuffle")
    assert names(cli(line).json) == ["round-limit=100"]


def test_endless_games_are_never_offered(cli):
    # Small decks cycle when the pot goes under the hand in a fixed order, yet most games are quick.
    start = "deck:ranks=4:suits=2+pickup=seat-order+face-down=1"
    [alone] = warlab.compare(start, games=2000, seed=1, within=500)
    assert alone.outcomes.cycle
    assert alone.within[0].over.share > 0.2
    line = find(f"--from {start} --within 500 --share 10% --wins any", "reshuffle", "jokers")
    document = cli(f"{line} --format json").json
    assert not document["start"]["meets_goal"]
    assert f"{start}+reshuffle" in names(document)
    for variant in document["variants"]:
        assert variant["outcomes"]["cycle"] == variant["outcomes"]["cutoff"] == 0


def test_a_mean_is_a_goal(cli):
    [answer] = cli(find("--mean 50..100 --format json", "first-to-wars")).json["variants"]
    assert answer["name"] == "first-to-wars=3"
    assert 50 < answer["rounds"]["ci95"][0] < answer["rounds"]["ci95"][1] < 100


@pytest.mark.parametrize(
    ("wins", "status"),
    [(6000, GoalStatus.MEETS), (5850, GoalStatus.TOO_CLOSE), (5750, GoalStatus.TOO_CLOSE),
     (5650, GoalStatus.MISSES), (6150, GoalStatus.TOO_CLOSE), (6350, GoalStatus.MISSES)],
)  # fmt: skip
def test_a_goal_is_met_only_beyond_sampling_error(wins, status):
    wanted = goal(wins="60%")
    games = {"end": {1: wins, 2: 10_000 - wins, 0: 5000}, "rounds": {50: 15_000}}
    assert wanted.status(wanted.sample(games)) is status


def test_one_endless_game_misses_any_goal():
    wanted = goal(wins="fair")
    games = {"end": {1: 50_000, 2: 50_000, -1: 1}, "rounds": {50: 100_000}}
    assert wanted.status(wanted.sample(games)) is GoalStatus.MISSES


def test_goals_are_read_as_people_type_them():
    for typed in ("60%", "60", " 60 % ", 0.6, 60, "58..62", "58%-62%", "58 to 62%", (0.58, 0.62)):
        assert goal(wins=typed).wins == (0.58, 0.62)
    for typed in ("50..100", "50-100 rounds", (50, 100)):
        assert goal(mean=typed).mean == (50, 100)
    assert goal(mean="..1,000").mean == (0, 1000)
    assert goal(within="15m").wins == (0.48, 0.52)
    assert goal(seats=4, within="15m").wins == (0.23, 0.27)
    assert goal(within="15m", wins="any").wins is None
    assert float(goal(within="15m").share) == 0.9
    assert goal(within="15m", seconds_per_round="2..4").max_length == 225
    assert goal(within="200", seconds_per_card=3).timed_by == "rounds"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "Give find a goal"),
        ("--share 95%", "Add one: --within"),
        ("--within 15m --within 20m", "one --within"),
        ("--within soon", "--within takes"),
        ("--within 1s", "not one round fits"),
        ("--within 15m --share 100%", "at most 99.9%"),
        ("--within 15m --share 0", "above 0"),
        ("--within 15m --share 1", "1% or 100%"),
        ("--wins 160%", "up to 100"),
        ("--wins often", "--wins takes"),
        ("--wins 65..55", "backwards"),
        ("--wins 60..60.5", "too narrow"),
        ("--mean 80", "takes a range"),
        ("--mean 5m..10m", "For a time, use --within"),
        ("--mean 100..50", "no room"),
        ("--mean 300..400 --within 100", "pull against each other"),
        ("--wins 60 --max-rules 0", "--max-rules must be from 1"),
        ("--wins 60 --games 10", "--games must be from 10,000"),
        ("--wins 60 --exclude jokres", "Did you mean jokers?"),
        ("--wins 60 --exclude bicycle", "is a variant"),
        ("--wins 60 --exclude face-down=1", "name alone"),
        ("--wins 60 --from face-down=1..3", "one is needed"),
        ("--wins 60 --output nowhere/a.json", "folder does not exist"),
        ("--within 5m --seconds-per-round 1 --seconds-per-card 1", "not both"),
    ],
)
def test_a_bad_goal_is_refused_before_play(cli, flags, words):
    ran = cli(f"find {flags}")
    ran.refused(words)
    assert "Trying" not in ran.err


def test_a_plain_plugin_is_tried_for_everyone_and_for_each_seat(cli):
    path = plugin("quick.py", "face_down()", "return 9")
    assert terms(path) == (["quick", "quick@1", "quick@2"], [])
    ran = cli(find(f"--within 200 --plugin {path}"))
    assert ran.code == 0
    assert "1. Play with quick." in ran.out
    assert "warlab compare classic quick --plugin quick.py --within 200" in ran.out
    assert "Warning" not in ran.err


DECLARING = """
    from typing import Literal
    from warlab import *

    class _Stake:
        @hookimpl
        def warlab_face_down(self):
            return 1

    @rule(try_for="everyone")
    class Mixed(_Stake):
        cards: int = option(default=1, main=True, worth_trying=range(1, 3))
        rank: Rank = option(default=2, worth_trying=[2, KING])
        other: int = 7

    @rule(try_for="one-seat")
    class Choosy(_Stake):
        way: Literal["up", "down"]

    @rule(try_for="nobody")
    class Hidden(_Stake):
        pass

    @rule
    class Needy(_Stake):
        cards: int

    @rule
    class Wrong(_Stake):
        cards: int = option(default=1, worth_trying=["many"])
"""


def test_a_rule_declares_what_is_worth_trying():
    tried, warned = terms(write("declaring.py", DECLARING))
    assert tried == [
        *["mixed=1", "mixed:cards=1:rank=K", "mixed=2", "mixed:cards=2:rank=K"],
        *["choosy=up@1", "choosy=up@2", "choosy=down@1", "choosy=down@2"],
    ]
    needy, wrong = warned
    assert "needy is left out: its option cards has no default" in needy
    assert "wrong is left out: cards must be a whole number" in wrong


def test_a_bad_declaration_is_refused():
    with pytest.raises(TypeError, match="list of values"):
        warlab.option(worth_trying=3)
    with pytest.raises(TypeError, match="try_for is one of"):
        warlab.rule(try_for="seat")


@pytest.mark.parametrize(
    ("signature", "body", "before", "words"),
    [
        ("face_down()", "return 1 / 0", "", "ZeroDivisionError"),
        ("face_down()", "return 'many'", "", "many"),
        ("face_down()", "raise InputError('not today')", "", "not today"),
        ("face_down()", "return next(turns)", "turns = iter(range(10**9))", "game.scratch"),
        ("after_round(game)", "assert game.rounds < 600", "", "play broken --plugin broken.py"),
        ("after_round(game)", "seen.append(1)", "seen = []", "state outside the game"),
        ("seats()", "return 3", "", "number of seats"),
    ],
)
def test_a_failing_plugin_does_not_sink_the_search(cli, signature, body, before, words):
    path = plugin("broken.py", signature, body, before)
    ran = cli(find(f"--within 100 --plugin {path} --format json", "round-limit"))
    assert names(ran.json) == ["round-limit=100"]
    assert ran.err.count("is left out") == 1
    assert words in ran.err


def test_a_plugin_that_fails_only_in_confirmation_is_dropped(cli, monkeypatch):
    monkeypatch.setattr(screening, "_LOOKS", (128,))
    path = write(
        "rare.py",
        """
        from warlab import hookimpl, rule

        @rule(try_for="everyone")
        class Rare:
            @hookimpl
            def warlab_face_down(self):
                return 7

            @hookimpl
            def warlab_after_round(self, game):
                assert game.rounds < 600
        """,
    )
    line = find(f"--within 250 --share 80% --wins any --plugin {path} --format json", "round-limit")
    ran = cli(line)
    assert names(ran.json) == ["round-limit=200"]
    assert ran.err.index("Checking the best") < ran.err.index("rare is left out")


def test_every_format_has_the_answer_and_keeps_text_as_text(cli):
    write(
        "odd.py",
        '''
        """=<b>Nine</b> *cards* go down."""
        from warlab import hookimpl

        @hookimpl
        def warlab_face_down():
            return 9
        ''',
    )
    found = warlab.find(within=200, seed=1, games="20k", plugins="odd.py", exclude=BUILT_IN)
    assert "1. =<b>Nine</b> *cards* go down." in str(found)
    assert r"&lt;b&gt;Nine&lt;/b&gt; \*cards\*" in found.render("markdown")
    [row] = csv.DictReader(io.StringIO(found.render("csv")))
    assert (row["variant"], row["meets_goal"], row["changes"][:2]) == ("odd", "True", "'=")
    assert float(row["decided_wins"]) == decided_wins(found[0].figures)
    assert found.to_dict() == json.loads(found.render("json"))
    assert cli(find("--within 200 --plugin odd.py --output page.html")).out == ""
    page = Path("page.html").read_text("utf-8")
    assert page == found.render("html") + "\n"
    assert "&lt;b&gt;Nine" in page
    assert "<b>" not in page


def test_a_search_can_start_from_a_python_object():
    @warlab.hookimpl
    def warlab_face_down():
        return 5

    others = all_but("first-to-wars")
    found = warlab.find(from_=warlab_face_down, within=100, seed=1, games="20k", exclude=others)
    assert found.met
    assert found[0].command is None
    assert len(found[0].figures.rules) == 2


@pytest.mark.slow
def test_spawned_workers_find_the_same(cli, monkeypatch):
    path = plugin("quick.py", "face_down()", "return 9")
    line = find(f"--within 200 --wins 75..85 --plugin {path} --format json", "head-start")
    alone = cli(f"{line} --jobs 1 --max-rules 2")
    assert "mixes of 2" in alone.err
    monkeypatch.setattr(pools, "sys", types.SimpleNamespace(platform="darwin"))
    assert cli(f"{line} --jobs 2").out == alone.out


def test_a_page_has_its_title_and_repeats_without_the_starting_games_file(cli):
    start = write("ours.yaml", "rules: [jokers]")
    found = warlab.find(
        mean=(None, 100),
        from_=start,
        title="Tea <time>",
        games="10k",
        seed=3,
        exclude=all_but("round-limit"),
    )
    page = found.render("html")
    assert "<h1>Tea &lt;time&gt;</h1>" in page
    Path(start).unlink()
    _, *words = shlex.split(html.unescape(re.search('"command">(.*?)<', page)[1]))
    assert cli("", *words).code == 0
    figures = (
        re.findall('class="figures".*', each) for each in (page, Path(words[-1]).read_text())
    )
    assert next(figures) == next(figures) != []
