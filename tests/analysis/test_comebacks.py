"""The course of a game: lead changes, the lead for good, the loser's peak, and comebacks."""

import csv
import io
import itertools
import shutil
from xml.etree import ElementTree

import pytest

import warlab
from support.running import ROOT, write
from warlab.render.prose import comeback_words

COURSE = ("lead_changes", "lead_for_good", "loser_peak")


def said(text):
    return " ".join(str(text).split())


def course_of(game):
    """The three measures, worked out from a single game's history."""
    leaders = [
        held.index(max(held)) + 1 if held.count(max(held)) == 1 else None for held in game.history
    ]
    led = [seat for seat in leaders if seat]
    changes = sum(one != other for one, other in itertools.pairwise(led))
    if game.winner is None:
        return changes, None, None
    behind = [after for after, seat in enumerate(leaders) if seat != game.winner]
    others = (n for held in game.history for seat, n in enumerate(held, 1) if seat != game.winner)
    return changes, min(max(behind, default=0) + 1, game.rounds), max(others)


@pytest.fixture(scope="module")
def classic():
    return warlab.compare("classic", games=100_000, seed=1, comebacks=True, players=["Ada"])


def test_classic_agrees_with_an_independent_simulator(classic):
    """Its figures are from a million games, and are rounded."""
    for name, figure in zip(COURSE, (6.61, 148.0, 34.20), strict=True):
        summary = getattr(classic[0], name)
        assert summary.mean == pytest.approx(figure, abs=4 * summary.sd / 100_000**0.5 + 0.005)
    for cards, share in {35: 0.70, 40: 0.81, 45: 0.91, 10: 0.15}.items():
        assert classic[0].comebacks[cards].wins.share == pytest.approx(share, abs=0.01)


def test_the_report_has_round_steps_and_closes_with_a_sentence_to_quote(classic):
    text = said(classic)
    steps = [cards for cards in range(53) if f" to {cards} " in text.partition("goes on to win")[2]]
    assert steps == list(range(5, 51, 5))
    assert text.endswith(
        "Once Ada has 45 cards, Ada wins 91% of games. "
        "Once Ada is down to 10 cards, Ada wins 15% of games."
    )


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (40, "Once Ada has 40 cards, Ada wins 81% of games."),
        (26, "Once Ada is dealt 26 cards, Ada wins 50% of games."),
        (52, "Once Ada has 52 cards, Ada wins 100% of games."),
        (0, "Once Ada is down to 0 cards, Ada wins 0% of games."),
        (53, "A player has from 0 to 52 cards in this game."),
        (-1, "A player has from 0 to 52 cards in this game."),
    ],
)
def test_any_count_of_cards_gets_a_sentence(classic, cards, words):
    assert comeback_words.from_count(classic._analysis, classic[0], cards) == words


def test_a_count_that_few_games_reach_gets_no_figure():
    run = warlab.compare("round-limit=2", games=200, seed=1, comebacks=True)
    assert "gets to 50 cards in none of the 200 games" in comeback_words.from_count(
        run._analysis, run[0], 50
    )
    assert "gets to 50" not in str(run)


@pytest.mark.parametrize(
    "variant", ["deck:ranks=5+round-limit=12", "deck:ranks=4+players=3", "deck:ranks=6+one-pass"]
)
def test_every_figure_follows_from_the_histories_of_the_games(variant):
    run = warlab.compare(variant, games=60, seed=3, comebacks=True, keep_games=True)
    games = [warlab.play(variant, seed=3, game=number) for number in range(1, 61)]
    rows = [tuple(row[name] for name in COURSE) for row in run.game_records()]
    assert rows == list(map(course_of, games))
    for name, column in zip(COURSE, zip(*rows, strict=True), strict=True):
        values = [value for value in column if value is not None]
        assert getattr(run[0], name).mean == pytest.approx(sum(values) / len(values))
    dealt = games[0].history[0][0]
    assert len(run[0].comebacks) == sum(games[0].history[0]) + 1
    for cards, figure in enumerate(run[0].comebacks):
        reached = [
            game
            for game in games
            if any(held[0] >= cards if cards > dealt else held[0] <= cards for held in game.history)
        ]
        wins = sum(game.winner == 1 for game in reached)
        assert (figure.cards, figure.games, figure.wins.count) == (cards, len(reached), wins)
        assert figure.undecided.count == sum(game.winner is None for game in reached)


def test_games_that_nobody_wins_do_not_pass_for_losses():
    """Whoever cannot finish a war draws here, so a large lead often ends in a draw."""
    run = warlab.compare("codingame", games=500, seed=1, comebacks=True)
    figure = run[0].comebacks[50]
    assert figure.undecided.share > 0.5
    assert f"{figure.wins.share:.0%} of games (nobody wins {figure.undecided.share:.0%})" in said(
        run
    )
    assert "goes on to win nobody wins" in said(run)


@pytest.mark.parametrize(
    "options",
    [
        "--measure lead-changes",
        "--measure Loser_Peak --precision 20%",
        "--columns +lead-for-good",
        "--columns loser-peak-diff",
        "--sort=-lead-changes",
        "--by loser-peak",
        "--comebacks",
    ],
)
def test_naming_one_tracks_them_all_and_changes_no_game(cli, options):
    line = "compare classic last-card-up --games 300 --seed 1 --format json"
    plain, tracked = (
        next(variant for variant in cli(each).json["variants"] if variant["vs_baseline"])
        for each in (line, f"{line} {options}")
    )
    for name in (*COURSE, "comebacks"):
        assert plain[name] is None
        assert tracked[name]
    assert tracked["vs_baseline"]["loser_peak"]["diff"] is not None
    assert (plain["rounds"], plain["outcomes"]) == (tracked["rounds"], tracked["outcomes"])


def test_all_columns_and_the_csv_have_them_only_if_they_were_tracked(cli):
    for options in ("--columns all", "--format csv"):
        line = f"compare classic jokers --games 50 {options}"
        assert "loser" not in cli(line).out
        assert "loser" in cli(f"{line} --comebacks").out


def test_a_sweep_has_effects_on_them():
    run = warlab.compare("face-down=1,3+jokers=0,2", games=2000, seed=1, measure="lead-changes")
    largest = run.effects.main[0]
    assert (largest.option, largest.detectable, largest.diff < 0) == ("face-down", True, True)


def test_every_deal_gives_exact_chances():

    variant = "deck:ranks=4:suits=1+pickup=winner-first"
    run = warlab.compare(
        variant, "deck:ranks=3:suits=2+bataille", all_deals=True, comebacks=True, keep_games=True
    )
    own = [row for row in run.game_records() if row["variant"] == variant]
    behind = [row["winner"] == 1 for row in own if row["fewest_cards"] <= 1]
    figure = run[0].comebacks[1]
    assert (figure.games, figure.wins.count, figure.wins.ci95) == (len(behind), sum(behind), None)
    assert figure.wins.fraction is not None


def test_a_saved_run_keeps_them_and_goes_on_tracking(cli):
    line = "compare classic --seed 1 --comebacks"
    first = cli(f"{line} --games 100 --save r.json").out
    assert cli("report r.json").out == first
    assert cli("compare --resume r.json --games 250").out == cli(f"{line} --games 250").out
    assert "goes on to win" not in cli("report r.json --no-comebacks").out


@pytest.mark.parametrize(
    "options", ["--comebacks", "--measure loser-peak", "--columns lead-changes"]
)
def test_a_saved_run_that_did_not_track_them_says_how_to_get_them(cli, options):
    shutil.copy(ROOT / "tests/data/run-format-2.json", "r.json")
    for line in ("report r.json", "compare --resume r.json --games 150"):
        text = said(cli(f"{line} {options}").out)
        assert "To get them, start a new run with --comebacks." in text
        assert "goes on to win" not in text
    assert "start a new run" in cli(f"report r.json {options} --format html").out


def test_the_plot_and_the_page_draw_the_curve(cli):
    write("q.yaml", "{variants: [classic, jokers], comebacks: yes, players: [Ada], games: 500}")
    assert cli("compare q.yaml --plot a.svg --save r.json").code == 0
    assert "Ada goes on to win" in "".join(ElementTree.parse("a.svg").getroot().itertext())
    page = cli("report r.json --format html").out
    assert "<title>Can we stop now?" in page
    assert 'aria-label="What a lead is worth"' in page
    assert "--comebacks" in page


def test_the_file_of_games_has_them(cli):
    cli("compare round-limit=2 --games 40 --seed 1 --comebacks --games-csv g.csv")
    with open("g.csv", "rb") as file:  # noqa: PTH123
        rows = list(csv.DictReader(io.TextIOWrapper(file, "utf-8-sig")))
    assert {row["loser_peak"] == "" for row in rows} == {True, False}
    assert all((row["loser_peak"] == "") == (row["outcome"] == "draw") for row in rows)


def test_no_chance_is_quoted_where_nobody_won_a_game(cli):
    shown = cli("compare ties=return --max-rounds 50 --games 200 --seed 1 --jobs 1 --comebacks").out
    assert "nobody won a game" in " ".join(shown.split())
    assert "Once the first player" not in shown
