"""Tracking the course of a game: lead changes, the lasting lead, and the most and fewest cards."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warlab
from support.agreeing import rulebook
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.engines.reference.engine import ReferenceEngine
from warlab.game.course import COURSE_ROWS, Course
from warlab.game.measures import END

ROUNDS = 80


def from_history(game, start):
    """The definitions, applied to a whole history. `start` is the round of the last deal."""
    history = game.history[start:]
    leaders = [held.index(max(held)) + 1 if held.count(max(held)) == 1 else 0 for held in history]
    changes = sum(one != other for one, other in itertools.pairwise(filter(None, leaders)))
    for_good = peak = 0
    if game.winner:
        behind = [number for number, seat in enumerate(leaders, start) if seat != game.winner]
        for_good = min(max(behind, default=start) + 1, game.rounds)
        peak = max(n for held in history for seat, n in enumerate(held, 1) if seat != game.winner)
    own = [held[0] for held in history]
    return changes, for_good, peak, max(own), min(own)


def expected_course(variant, seed, number):
    def play(rounds):
        return warlab.play(variant, seed=seed, game=number, max_rounds=rounds)

    game, start = play(ROUNDS), 0
    if game.replays:
        start = next(n for n in itertools.count(1) if play(n).replays == game.replays)
    return from_history(game, start)


def courses(engine, seed, games):
    course = engine.play(seed, 1, games, ROUNDS, Stop()).course
    return list(zip(*(course[name].tolist() for name in COURSE_ROWS), strict=True))


def assert_both_engines_track(variant, seed, games, checked=3):
    book = rulebook(variant, check_purity=False)
    tracked = courses(ReferenceEngine(book, tracked=True), seed, games)
    assert tracked[:checked] == [expected_course(variant, seed, n + 1) for n in range(checked)]
    for vectorised in (False, True):
        assert courses(FastEngine(book, vectorised, tracked=True), seed, games) == tracked


@pytest.mark.parametrize(
    ("counts", "end", "expected"),
    [
        ("22 31 40", 1, (0, 1, 2, 4, 2)),
        ("22 13 22 31 40", 1, (1, 3, 3, 4, 1)),
        ("22 31 22 31 40", 1, (0, 3, 2, 4, 2)),
        ("13 22 31 40", 1, (1, 2, 3, 4, 1)),
        ("22 31 31 31", 2, (0, 3, 3, 3, 2)),
        ("222 411 141 114 006", 3, (2, 3, 4, 4, 0)),
        ("22 31 13 22", 0, (1, 0, 0, 3, 1)),
    ],
)
def test_the_course_of_a_game_by_hand(counts, end, expected):
    dealt, *rounds = ([*map(int, held)] for held in counts.split())
    course = Course(0, dealt)
    for number, held in enumerate(rounds, 1):
        course.add_round(number, held)
    assert course.rows(end, len(rounds)) == expected


@pytest.mark.filterwarnings("ignore::warlab.RuleWarning")
@settings(max_examples=20)
@given(
    st.integers(2, 5),
    st.sampled_from(["reshuffle", "one-pass", "pickup=winner-first", "pickup=shuffled"]),
    st.sampled_from(["immediate-loss", "last-card-up", "replay=same", "draw-when-short"]),
    st.sampled_from(["classic", "steal=K", "honorable", "first-to-wars=2", "ties=carry", "slap=Q"]),
    st.integers(0, 2**32),
)
def test_both_engines_agree_with_the_history_of_each_game(seats, pickup, short, more, seed):
    assert_both_engines_track(f"deck:ranks=4+players={seats}+{pickup}+{short}+{more}", seed, 10, 2)


@pytest.mark.parametrize(
    "rules",
    [
        "classic", "replay", "last-card-up", "short-war", "draw-when-short", "honorable",
        "underdog=K", "round-limit=9", "first-to-wars=2", "hand-sizes=9/7", "hand-sizes=7/9+replay",
    ],
)  # fmt: skip
def test_the_vector_kernel_tracks_games_too(rules):
    variant = f"deck:ranks=4+face-down=1+{rules}"
    assert FastEngine(rulebook(variant), tracked=True).vectorised
    assert_both_engines_track(variant, 5, 200)


@pytest.mark.parametrize("variant", ["classic", "pickup=winner-first", "players=3+steal=J"])
def test_tracking_changes_no_game(variant):
    book = rulebook(variant)
    plain, tracked = (FastEngine(book, tracked=t).play(1, 1, 100, 3000, Stop()) for t in (0, 1))
    np.testing.assert_array_equal(plain.table, tracked.table)
    assert not plain.course


def test_classic_agrees_with_an_independent_simulator():
    """Its figures are from a million games."""
    games = FastEngine(rulebook("classic"), tracked=True).play(1, 1, 100_000, 10**6, Stop())
    course, ends = games.course, games.table[END]
    assert course["lead_changes"].mean() == pytest.approx(6.61, abs=0.1)
    assert course["lead_for_good"][ends > 0].mean() == pytest.approx(148.0, abs=2)
    assert course["loser_peak"][ends > 0].mean() == pytest.approx(34.20, abs=0.1)
    for cards, share in ((35, 0.70), (40, 0.81), (45, 0.91)):
        assert (ends[course["most_cards"] >= cards] == 1).mean() == pytest.approx(share, abs=0.01)
    assert (ends[course["fewest_cards"] <= 10] == 1).mean() == pytest.approx(0.15, abs=0.01)
