"""What the trees learn, what they leave to Python, and what they say about it."""

import signal
import threading

import pytest

import warlab
from support import made_up
from support.agreeing import assert_engines_agree, rulebook
from support.deals import hook
from warlab import Move, highest
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.game.measures import END
from warlab.game.outcomes import CYCLE

RED = warlab.CardSet.read("red")


def later_games(variant, games=100):
    """After as many others, to learn from."""
    engine = FastEngine(rulebook(variant))
    engine.play(1, 1, games, 1000, Stop())
    return engine.play(1, 1 + games, games, 1000, Stop())


def count_reds(game):
    game.count("red", sum(game.face_up(seat) in RED for seat in game.seats))


def count_by_highest(game):
    top = game.peek(1, 6)
    game.count("on top", bool(top) and highest(top) is top[0])


def return_the_pot(game):
    if game.winner == 1 and game.face_up(1) in RED:
        return Move(from_seat=1, to_seat=2, cards=[laid.card for laid in game.pot[:2]])
    return None


def count_the_rich(game):
    game.count("rich", sum(game.holds_at_least(seat, 12) for seat in game.seats))


def count_late_tenths(game):
    game.count("late", game.rounds_at_least(50) and game.rounds_divisible_by(10))


@pytest.mark.parametrize(
    ("others", "function"),
    [
        ("players=5", count_reds),
        ("players=5", count_the_rich),
        ("classic", count_by_highest),
        ("classic", return_the_pot),
        ("classic", count_late_tenths),
    ],
)
def test_a_hook_that_asks_little_of_many_things_is_soon_learnt(others, function):
    asked = later_games([others, hook("after_round", function)]).asked["warlab_after_round"]
    assert asked.in_python < asked.times / 100


def test_each_round_is_counted_as_a_question():
    games = later_games(
        hook("after_round", lambda game: game.count("n", len(game.hand(1)) * 0 + 1))
    )
    rounds = games.counts["n"].sum()
    assert games.asked == {"warlab_after_round": (rounds, rounds)}


def test_the_hint_names_the_cause_and_its_line():
    def slow(game):
        game.count("held", game.holds(1))
        game.count("won", len(game.won_pile(1)))

    line = slow.__code__.co_firstlineno + 2
    hint = later_games(hook("after_round", slow), games=5).hint
    assert f"(test_trees.py, line {line}) reads game.won_pile" in hint


@pytest.mark.parametrize("seats", ["classic", "players=3+ace-low@2"])
@pytest.mark.parametrize("name", ["after_round", "battle", "choose", "score", "pickup_key"])
@pytest.mark.parametrize(
    "steps", [("highest", "same"), ("lowest", "on top"), ("in a set", "kept card", "chosen")]
)
def test_the_engines_agree_on_comparisons_of_cards(seats, name, steps):
    needs = {"choose": "strategy=highest", "score": "face-up=2"}.get(name, "classic")
    rule = made_up.as_rule([made_up.Script(name, steps, salt=1, names_all=True)])
    book = rulebook(["deck:ranks=3:suits=2:copies=2", seats, needs, rule], check_purity=False)
    assert_engines_agree(book, games=12, max_rounds=30)


def test_a_cycle_is_proven_once_the_round_that_a_rule_waits_for_has_come():
    def ends(answer):
        rules = ["deck:ranks=5:suits=1+pickup=winner-first", hook("after_round", answer)]
        return set(assert_engines_agree(rulebook(rules), max_rounds=200)[END].tolist())

    assert CYCLE in ends(lambda game: game.count("late", game.rounds_at_least(40)))
    assert CYCLE not in ends(lambda game: game.count("late", game.rounds_at_least(300)))
    assert CYCLE not in ends(lambda game: game.count("late", game.rounds_divisible_by(300)))


def test_ctrl_c_reaches_a_caller_on_the_main_thread():
    threads, stop = set(), Stop()

    def after_round(game):
        threads.add(threading.current_thread())
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        stop.wait(10)

    engine = FastEngine(rulebook(hook("after_round", after_round)))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            engine.play(1, 1, 1, 1, stop)
    finally:
        signal.signal(signal.SIGINT, before)
    assert stop.is_set()
    assert threading.main_thread() not in threads
