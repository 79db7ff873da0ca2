"""Vetting a rule neither disturbs another thread, nor is disturbed by one."""

import contextlib
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import warlab
from support.running import plugin


@contextlib.contextmanager
def a_busy_neighbour():
    """A thread that draws from the global generator, and notes each `sys.stdout` that it sees."""
    done, outputs = threading.Event(), set()

    def draw():
        while not done.wait(0.0002):
            random.random()
            outputs.add(id(sys.stdout))

    thread = threading.Thread(target=draw)
    thread.start()
    try:
        yield outputs
    finally:
        done.set()
        thread.join()


def test_three_threads_get_what_each_would_alone():
    never = "return 1 if game.depth < 99 else random.randint(0, 3)"
    variants = ["streak", "underdog", plugin("r.py", "face_down(game)", never, "import random")]

    def figures(variant):
        return warlab.compare(variant, games=5, seed=1, jobs=1)[0].rounds

    alone = [*map(figures, variants)]
    with a_busy_neighbour() as outputs, ThreadPoolExecutor(3) as pool:
        assert [*pool.map(figures, variants)] == alone
    assert outputs == {id(sys.stdout)}


@pytest.mark.parametrize("signature", ["face_down()", "face_down(game)"])
@pytest.mark.parametrize(
    ("before", "draw"),
    [
        ("import random", "random.random()"),
        ("from random import uniform", "uniform(0, 1)"),
        ("import numpy", "numpy.random.rand()"),
        ("def draw():\n import random\n return random.random()", "draw()"),
    ],
)
def test_a_rule_that_draws_is_still_refused(signature, before, draw):
    plugin("r.py", signature, f"return 2 if {draw} < 1e-12 else 3", before)
    with a_busy_neighbour(), pytest.raises(warlab.InputError, match="draws from a random"):
        warlab.compare("r.py", games=5, seed=1, jobs=1)
