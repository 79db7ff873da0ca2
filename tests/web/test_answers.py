"""The workers' tasks, called in this process."""

import csv
import io
import shlex

import pytest

import warlab
from support.lab import asked, jargon_in
from warlab.catalogue.resolve import Resolver
from warlab.errors import WarlabError
from warlab.render.rules.listing import list_catalogue
from warlab.search.goal_reading import read_wins
from warlab.web import game_answers, limits, run_answers, settings, wording
from warlab.web.editing.offers import Offers
from warlab.web.worker import FieldError


def test_the_command_that_is_shown_gives_the_figures_that_are_downloaded(run, cli):
    fields = {"game": "lucky+jokers", "kept": "jokers", "games": 200, "player": "<i>Ada</i>"}
    soup = run(run_answers.compare, "compare", **fields)["soup"]
    assert "<i>Ada</i> wins" in soup.text
    assert not soup("i")
    saved = run(run_answers.csv_file, "compare", **fields)["file"].removeprefix("\ufeff")
    _, *words = shlex.split(soup.select_one("#repeat code").text)
    ran = cli("", *words, "--format", "csv")
    assert ran.out == saved, ran.err
    assert [row["label"] for row in csv.DictReader(io.StringIO(saved))] == ["game A", "our game"]


def test_the_sheet_marks_our_rules_and_counts_the_seats(run):
    payload = run(game_answers.sheet, "sheet", game="players=3+face-down=1@2", player=["", "Bo"])
    assert payload["seats"] == 3
    assert any("Bo lays one card" in mark.text for mark in payload["soup"]("mark"))


@pytest.mark.parametrize(
    ("spec", "field"),
    [("jokers+face-down=-1+ace-low", "rule.1"), ("face-down=1@3+jokers", "rule.0")],
)
def test_a_rule_that_cannot_be_played_is_pointed_at(run, spec, field):
    with pytest.raises(FieldError) as raised:
        run(game_answers.sheet, "sheet", game=spec)
    assert raised.value.field == field


def test_a_kept_game_that_cannot_be_played_is_pointed_at(run):
    with pytest.raises(FieldError, match="60 cards") as raised:
        run(run_answers.compare, "compare", kept=["peace", "hand-sizes=30"], games=10)
    assert raised.value.field == "kept.1"


def test_a_watched_game_is_the_one_that_its_command_plays(run, cli):
    payload = run(game_answers.watch, "watch", game="lucky+deck:ranks=9", seed=5, deal=3)
    _, *words = shlex.split(payload["soup"].select_one("#repeat code").text)
    played = cli("", *words, "--format", "json").json
    last = payload["game"]["records"][-1]
    assert (played["seed"], played["game"]) == (5, 3)
    assert (last["number"], list(last["held"])) == (played["rounds"], played["holdings"])


def test_a_game_is_cut_off_at_the_limit(run, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROUNDS", 5)
    assert len(run(game_answers.watch, "watch")["game"]["records"]) == 1 + 5


@pytest.mark.parametrize(
    ("cards", "idle", "words"),
    [
        (
            {"rule__0": "steal", "rule__0__rank": "J", "rule__1": "steal", "rule__1__rank": "Q"},
            0,
            "rule 2",
        ),
        ({"game": "face-down=1:if-holds-under=10+face-down=2"}, 0, "move it down"),
        ({"game": "without=7+reverse=7"}, 1, "seven"),
        ({"rule__0": "ace-low", "rule__1": "ace-low"}, 0, "rule 2"),
    ],
)
def test_each_card_is_told_whether_its_rule_is_played(run, cards, idle, words):
    verdicts = run(game_answers.sheet, "sheet", **cards)["verdicts"]
    assert verdicts[1 - idle] == {"acts": True, "text": "Played."}
    assert not verdicts[idle]["acts"]
    assert words in verdicts[idle]["text"]


def test_the_page_to_print_has_no_terms(run):
    text = run(game_answers.sheet_file, "sheet", game="face-down=2+steal=Q")["file"]
    assert "two cards face down" in text
    assert "face-down=2" not in text


@pytest.mark.slow
@pytest.mark.parametrize("start", ["classic", "players=4"])
def test_no_new_card_opens_with_a_mistake(lab, visit, run, start):
    for offer in Offers.of(lab.catalogue, list_catalogue(Resolver(lab.catalogue))):
        if offer.rule:
            page = visit(game=start, within="200 rounds", do=offer.button)
            assert page.mistakes == {}, offer.title
            assert run(game_answers.sheet, "sheet", **asked(page))["verdicts"], offer.title


@pytest.mark.parametrize(
    ("typed", "seats", "goal"),
    [("bit-more", 2, "55..65%"), ("bit-more", 4, "27.5..32.5%"), ("60%", 4, "60%")],
)
def test_a_bit_more_often_goes_by_the_number_of_players(typed, seats, goal):
    assert settings.wins_goal(typed, seats) == goal


@pytest.mark.parametrize("seats", range(2, 9))
def test_every_choice_of_wins_is_a_goal_for_any_number_of_players(seats):
    fair, more, much_more, less, anything = (
        read_wins(settings.wins_goal(choice, seats), seats) for choice in settings.WINS_IN_WORDS
    )
    assert fair[0] < 1 / seats < fair[1]
    assert less[1] < 1 / seats < more[0] < much_more[0]
    assert anything is None


def test_the_share_of_decided_games_is_given_for_the_chosen_child_where_some_are_drawn(run):
    fields = {"games": 400, "player": ["Ada", "Bo"], "winner": 2}
    spec = "round-limit=4+ace-low@1"
    wins = warlab.compare(spec, games=400, seed=1, jobs=1)[0].outcomes.wins
    judged = run(run_answers.compare, "compare", game=spec, **fields)["soup"].select_one(".judged")
    assert judged.text == f"Of the games that somebody wins, Bo wins {wins[1] / sum(wins):.0%}."
    assert not run(run_answers.compare, "compare", **fields)["soup"].select(".judged")


@pytest.mark.slow
@pytest.mark.parametrize(
    "spec",
    [
        "face-down=1:if-holds-under=10@2+face-down=2",
        "wins-battle:if-card=black:if-against=black+take:if-ahead:if-behind",
        "deck:ranks=4+pickup=seat-order+face-up=3+timer=1m",
        "deck:ranks=2:suits=1+ties=return+forces-war:if-round-under=99999",
        "slap=4+slap:if-chance=1%+take:if-round-over=19000",
    ],
)
def test_no_answer_has_flags_or_terms_outside_its_command(run, spec):
    fields = {"game": spec, "kept": "slap", "games": 40, "within": "20 hours"}
    for task, view in ((run_answers.compare, "compare"), (game_answers.watch, "watch")):
        soup = run(task, view, **fields)["soup"]
        for command in soup.select("#repeat, style, svg metadata"):
            command.decompose()
        assert jargon_in(soup.get_text(" ")) == []
    verdicts = run(game_answers.sheet, "sheet", **fields)["verdicts"]
    assert jargon_in(" ".join(verdict["text"] for verdict in verdicts.values())) == []


@pytest.mark.parametrize(
    "spec",
    [
        "face-down=-1",
        "face-down=1@3",
        "hand-sizes=30/30",
        "players=3+hand-sizes=10/10",
        "hand-sizes=rest/3",
        "value:cards=7",
        "wins-battle",
        "head-start=JK",
        "head-start=A+hand-sizes=2/rest",
        "timer=1s",
        "deck:ranks=1:suits=1",
        "deck:ranks=20+steal=J",
        "without=red/black",
        "upset:card=2:beats=2",
        "players=3+pickup=high-first/shuffled",
        "round-limit=5:if-card=J",
        "first-to-cards=30@1",
        "jokers:if-war",
    ],
)
def test_a_rule_that_is_refused_is_refused_in_plain_words(run, visit, spec):
    words = " ".join(visit(game=spec).mistakes.values())
    if not words:
        with pytest.raises(WarlabError) as raised:
            run(game_answers.sheet, "sheet", game=spec)
        words = wording.error_for_page(raised.value)
    assert jargon_in(words) == [], words


def test_the_page_and_its_pickers_have_no_flags_or_terms(visit):
    soup = visit(game="bataille+take=won-pile:if-war=2@2+hand-sizes=20/rest", kept="jokers=4").soup
    shown = [field["value"] for field in soup.select(".rule input[type=text]")]
    assert jargon_in(" ".join([soup.get_text(" "), *shown])) == []


def test_flags_and_terms_are_noticed():
    text = "Try --games, a=1, if-war, x@2, 32/rest or `carry`. The engine is cutoff at 1/3."
    assert len(jargon_in(text)) == 8
