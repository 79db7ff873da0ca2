"""Figures known from elsewhere: an independent simulator of the same rules, and publications."""

import itertools
import json
import math
from pathlib import Path

import pytest

import warlab
from support.agreeing import rulebook
from support.running import write
from warlab.engines.all_deals import AllDeals
from warlab.testing import play

GAMES = 100_000


def assert_near(summary, expected, games=GAMES):
    """Within four standard errors, where the expected figure is good to 0.1% and its rounding."""
    error = math.hypot(summary.sd / math.sqrt(games), expected / 2000)
    assert abs(summary.mean - expected) < 4 * error + 0.005


@pytest.mark.parametrize(
    ("variant", "rounds", "sd", "wars"),
    [
        ("classic", 233.6, 187, 13.81),
        ("last-card-up", 278.2, 228, 16.43),
        ("replay", 486.6, 443, 28.76),
        ("jokers", 271.4, 219, 15.03),
        ("lay-fewer", 267.5, 218, 15.80),
        ("face-down=1", 433.7, 353, 25.59),
        ("pickup=winner-first", 177.5, 136, 12.37),
    ],
)
def test_means_match_an_independent_simulator(variant, rounds, sd, wars):
    result = warlab.compare(variant, games=GAMES, seed=2)[0]
    assert_near(result.rounds, rounds)
    assert_near(result.wars, wars)
    assert result.rounds.sd == pytest.approx(sd, rel=0.02)


def test_the_headline_difference():
    _, up, short = warlab.compare("classic", "last-card-up", "draw-when-short", seed=2).variants
    assert up.vs_baseline.rounds.diff == pytest.approx(44.5, abs=1.7)
    assert up.vs_baseline.winner_changed == pytest.approx(0.051, abs=0.0033)
    assert short.outcomes.draw / GAMES == pytest.approx(0.520, abs=0.007)


def test_play_order_often_never_ends():
    result = warlab.compare("pickup=play-order", games=20_000, seed=2)[0]
    assert result.outcomes.cycle / result.games == pytest.approx(0.109, abs=0.01)
    assert_near(result.rounds, 531, result.finished)


@pytest.mark.slow
def test_the_published_record_agrees_with_the_founding_study_first(cli):
    figures = cli("reproduce --games 100000 --format json").json["figures"]
    assert [figure["published"] for figure in figures[:2]] == ["234.44686", "270.48799"]
    assert {figure["agrees"] for figure in figures} == {True, None}
    left = {figure["variant"] for figure in figures if figure["agrees"] is None}
    assert left == {"bataille+deck:ranks=4", "deck:ranks=11:suits=1+pickup=winner-first"}


@pytest.mark.parametrize(
    "block",
    [
        "{source: x, games: 100000, figures: {mean-rounds: 240}}",
        "{source: x, games: 100000, figures: {median-rounds: 190}}",
        "{source: x, games: exact, figures: {sd-rounds: 200}}",
        "{source: x, games: exact, figures: {seat-1-wins: 52%}}",
    ],
)
def test_a_wrong_published_figure_fails(cli, block):
    ran = cli("reproduce --games 50000", write("wrong.yaml", f"published: {block}"))
    assert ran.code == 1
    assert "0 of 1 published figures agree" in ran.out


def test_reproduce_says_when_games_never_finished(cli):
    block = "{source: x, games: 1000, figures: {mean-rounds: 531}}"
    path = write("v.yaml", f"extends: pickup=play-order\npublished: {block}")
    assert "of v games never finished" in cli("reproduce --games 2000", path).out


def experiment(figures, games="exact", **options):
    published = {"source": "x", "games": games, "figures": figures}
    variants = [{"name": "v", "extends": "one-pass", "published": published}]
    return write("e.yaml", json.dumps({"variants": variants, "engine": "reference", **options}))


@pytest.mark.parametrize(
    ("figures", "options"),
    [
        ({"seat-1-wins": "100%", "mean-rounds": 2}, {"hands": ["A K", "2 3"]}),
        ({"seat-1-wins": "0%"}, {"hands": ["A A", "2 3"], "with": "ace-low"}),
        ({"mean-rounds": 4}, {"with": "deck:ranks=8:suits=1"}),
        ({"seat-1-wins": "0%"}, {"hands": ["A K Q", "2 3 4"], "max-rounds": 1}),
        ({"deals": 4}, {"hands": ["A K", "2 3"], "any-order": "yes", "games": "all"}),
    ],
)
def test_reproduce_plays_the_game_that_an_experiment_sets_up(cli, figures, options):
    ran = cli("reproduce --games 40 --jobs 1", experiment(figures, **options))
    assert (ran.code, ran.err) == (0, "")
    assert f"{len(figures)} of {len(figures)} published figures agree" in ran.out


def test_reproduce_names_the_options_that_it_does_not_use(cli):
    path = experiment({"mean-rounds": 2}, hands=["A K", "2 3"], seed=7, within="5m", precision=1)
    ran = cli("reproduce --games 40 --jobs 1", path)
    assert "no use of precision or within in e.yaml" in ran.err
    assert "Samples have 40 games (--seed 7)" in ran.out
    assert "(--seed 8)" in cli("reproduce --games 40 --jobs 1 --seed 8", path).out


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a.csv", "v,x,mean-rounds,2,2.00"),
        ("a.md", "| mean rounds"),
        ("a.html", "1 of 1 published"),
    ],
)
def test_reproduce_writes_any_format(cli, name, words):
    path = experiment({"mean-rounds": 2}, hands=["A K", "2 3"])
    assert cli("reproduce --games 40 --jobs 1", path, "--output", name).out == ""
    assert words in Path(name).read_text("utf-8")


def test_the_four_rank_bataille_record_is_in_cards_laid_not_rounds():
    result = play("bataille", "1 3 2 2 1 2 1 4", "4 4 3 4 1 2 3 3")
    assert (result.winner, result.rounds, result.cards_laid) == (1, 145, 182)


class TestAllDeals:
    def test_gives_exact_counts_and_no_intervals(self, cli):
        run = cli("compare bataille+deck:ranks=3 --all-deals --format json").json
        [result] = run["variants"]
        assert (result["games"], result["outcomes"]["cycle"]) == (34_650, 720)
        assert (result["periods"], result["rounds"]["max"]) == ({"19": 720}, 37)
        assert (run["seed"], result["rounds"]["ci95"], result["win_shares"][0]["ci95"]) == (
            None,
        ) * 3

    def test_the_longest_deal_can_be_watched(self, cli):
        out = cli("compare bataille+deck:ranks=3 --all-deals").out
        assert "±" not in out
        assert "period 19" in out
        assert play("bataille", *out.split('"')[1:4:2]).rounds == 37

    @pytest.mark.parametrize("engine", ["fast", "reference"])
    def test_matches_playing_every_order_of_the_deck(self, engine):
        variant = "last-card-up+face-down=1+pickup=high-first"
        orders = set(itertools.permutations("KKKAAQ"))
        games = [play(variant, " ".join(o[:3]), " ".join(o[3:])) for o in sorted(orders)]

        class Deck:
            @warlab.hookimpl
            def warlab_deck(self):
                return [
                    warlab.Card(rank, suit)
                    for rank, suit in zip(
                        [13, 13, 13, 14, 14, 12], itertools.cycle(warlab.Suit), strict=False
                    )
                ]

        result = warlab.compare([variant, Deck], all_deals=True, engine=engine)[0]
        lengths = [game.rounds for game in games if game.outcome in ("win", "draw")]
        assert result.games == 60
        assert result.outcomes.wins[0] == sum(game.winner == 1 for game in games)
        assert result.rounds.mean == sum(lengths) / len(lengths)

    @pytest.mark.parametrize(
        ("rules", "count"),
        [
            ("deck:ranks=2", 70),
            ("deck:ranks=2:suits=3+suits-break-ties", 720),
            ("deck:ranks=2:suits=2+jokers", 90),
            ("deck:ranks=3:suits=2+head-start=A", 3 * 6),
            ("deck:ranks=2:suits=2+head-start=As:only=true", 3),
            ("deck:ranks=4:suits=1+players=3", 24),
            ("deck:ranks=3:suits=2+automatic-war=Q+automatic-war=K+upset:card=Q:beats=A", 90),
        ],
    )
    def test_lists_each_distinct_deal_once_from_any_starting_point(self, rules, count):
        book = rulebook(f"bataille+{rules}")
        every = AllDeals(book)
        rows = every.deals(0, every.count).tolist()
        assert every.count == count
        assert len({tuple(book.likeness[card] for card in row) for row in rows}) == count
        assert all(len(set(row)) == len(row) for row in rows)
        assert [every.deals(start, 1).tolist()[0] for start in range(count)] == rows

    def test_variants_may_have_different_numbers_of_deals(self):
        run = warlab.compare("deck:ranks=5..7:suits=1+pickup=winner-first", all_deals=True)
        assert [(r.games, r.outcomes.cycle) for r in run.variants] == [
            (120, 30),
            (720, 0),
            (5040, 2304),
        ]

    @pytest.mark.parametrize(
        ("variant", "words"),
        [
            ("deck:ranks=3", ["reshuffled", "34,650"]),
            ("deck:ranks=3+pickup=shuffled", ["pot is shuffled"]),
            ("bataille+deck:ranks=3+replay", ["fresh deal"]),
            ("bataille+deck:ranks=5", ["too many deals", "305,540,235,000"]),
            ("bataille", ["too many deals", "10^49"]),
            ("bataille+deck:ranks=50:copies=10", ["too many deals"]),
        ],
    )
    def test_refuses_chance_and_large_decks(self, cli, variant, words):
        cli(f"compare {variant} --all-deals").refused(*words)
