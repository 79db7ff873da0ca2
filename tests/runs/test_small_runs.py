"""A run that the reference engine would finish first does not wait for the compiler."""

import pytest

import warlab
from support.running import plugin
from warlab.engines.choice import SMALL_RUN
from warlab.engines.fast.jit import warming
from warlab.runs.workers import small_runs


@pytest.fixture
def compiles(monkeypatch):
    """As if no kernel were in the cache. It lists each time that one would have been compiled."""
    started = []

    def warm_up(_calls, _jobs, before_compiling):
        before_compiling()
        started.append(True)

    monkeypatch.setattr(warming, "warm_up", warm_up)
    monkeypatch.setattr(small_runs, "MOST_ROUNDS", 20_000)
    return started


def test_a_small_run_plays_the_same_games_with_no_compile(compiles):
    small = warlab.compare("classic", "steal=J", games=10, seed=1)
    assert not compiles
    assert [(each.engine, each.engine_reason) for each in small] == [("reference", SMALL_RUN)] * 2
    fast = warlab.compare("classic", "steal=J", games=10, seed=1, engine="fast")
    assert compiles
    assert str(small) == str(fast).replace(" --engine fast", "")


@pytest.mark.parametrize(
    ("variants", "games"),
    [(["classic"], 5000), (["classic"], 200), (["face-down=0..3"], 30), (["endless.py"], 1)],
)
def test_a_run_of_many_rounds_compiles(compiles, variants, games):
    body = "game.rounds\nreturn Move(from_seat=game.winner, to_seat=3 - game.winner)"
    plugin(
        "endless.py", "after_round(game)", body, "@hookimpl\ndef warlab_strength(seat): return seat"
    )
    result = warlab.compare(*variants, games=games, seed=1, max_rounds=15_000)
    assert (compiles, result[0].engine) == ([True], "fast")


def test_check_always_compiles_so_that_it_has_two_engines_to_compare(compiles, cli):
    assert "ok      engines agree" in cli("check jokers --games 2").out
    assert compiles
