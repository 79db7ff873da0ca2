"""The measurements that the rows of `run.py` are made of."""

import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import baseline

import warlab
from warlab.catalogue.resolve import Resolver
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.game.measures import ROWS
from warlab.rulebook.book import Rulebook

TIMING = Path(__file__).with_name("timing.py")
# A command's default. In a shorter run, a live rule would spend most of its time being learnt.
FEWEST_GAMES = 100_000
MEAN_ROUNDS, SD_ROUNDS = 233.6, 187
"""Of `classic`."""


def cpu_time():
    """Return the CPU seconds of this process, and of the children that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


@dataclass(frozen=True)
class Bench:
    """Takes measurements. A method that returns a function prepares; the function measures once."""

    seconds: float
    """About how long one run of a simulator lasts."""
    cpu: bool
    """Whether to count CPU time, and not the time on the clock."""

    def timed(self, function, *arguments, **options):
        clock = cpu_time if self.cpu else time.perf_counter
        began = clock()
        function(*arguments, **options)
        return clock() - began

    def simulator(self, variant, measure="rounds", **options):
        """Prepare to measure how much of a measure `warlab.compare` plays in a second."""
        options = {"jobs": 1, "engine": "fast", "seed": 1, **options}

        def timed(games):
            return self.timed(warlab.compare, variant, games=games, **options)

        timed(1)
        fewest = 100 if options["engine"] == "reference" else FEWEST_GAMES
        fewest = math.ceil(fewest * min(1, self.seconds))
        games = max(fewest, round(fewest * self.seconds / timed(fewest)))
        count = _work_done(variant, games)[measure]
        return lambda: count / timed(games)

    def c_baseline(self, measure="rounds"):
        def play(games):
            return map(float, subprocess.check_output([_c_program(), str(games), "1"]).split())

        _c_program()
        return self._baseline(play, round(400_000 * self.seconds), measure)

    def python_baseline(self):
        return self._baseline(lambda games: baseline.run(games, 1), 4000, "rounds")

    def _baseline(self, play, games, measure):
        """As `simulator`, for a hand-written one. It must give the right mean to count."""

        def speed():
            totals = []
            seconds = self.timed(lambda: totals.extend(play(games)))
            rounds, laid = totals
            if abs(rounds / games - MEAN_ROUNDS) > 4 * SD_ROUNDS / math.sqrt(games) + 0.3:
                sys.exit(f"A baseline's mean is {rounds / games:.1f} rounds: it is not classic.")
            return (rounds if measure == "rounds" else laid) / seconds

        return speed

    def kernel(self, vectorised, games=200_000):
        """Prepare to measure the games of `classic` that one kernel alone plays in a second."""
        engine = FastEngine(Rulebook(Resolver().one("classic").rules), vectorised)
        engine.play(1, 1, 1, 10**6, Stop())
        return lambda: games / self.timed(engine.play, 1, 1, games, 10**6, Stop())

    def command(self, line, python, cache=None):
        """Return the seconds that a command takes from start to exit, in any installed warlab."""
        env = {**os.environ, "NUMBA_CACHE_DIR": cache} if cache else None
        words = [python, "-m", "warlab", *line.split()]
        return self.timed(subprocess.run, words, capture_output=True, check=True, env=env)

    def from_cold(self, lines, python):
        """Return the total seconds of some commands that start with no compiled kernel."""
        with tempfile.TemporaryDirectory() as cache:
            return sum(self.command(line, python, cache) for line in lines)

    def microseconds_a_game(self, variant, games, python):
        """Time a variant in a process of its own, so that any installed warlab can be timed."""
        clock = "process_time" if self.cpu else "perf_counter"
        words = [python, "-W", "ignore", TIMING, variant, str(games), clock]
        return 1e6 * float(subprocess.run(words, capture_output=True, check=True).stdout) / games


def _work_done(variant, games):
    """Total each measure over all the games, since a comparison leaves out those that cycle."""
    book = Rulebook(Resolver().one(variant).rules)
    played = FastEngine(book).play(1, 1, games, 10**6, Stop()).table
    return dict(zip(ROWS, played.sum(axis=1).tolist(), strict=True))


@cache
def _scratch_folder():
    return tempfile.TemporaryDirectory()


@cache
def _c_program():
    program = Path(_scratch_folder().name, "baseline")
    subprocess.run(["cc", "-O2", Path(__file__).with_name("baseline.c"), "-o", program], check=True)
    return program


def on_two_cores(speed):
    """Run two copies at once, which shows how far the machine itself lets a second core help."""

    def both():
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(lambda _: speed(), range(2)))

    return both


def peak_memory(*words):
    """Return a command's peak memory, in MiB."""
    # A child's peak starts from its parent's size, so a small process starts the command.
    code = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", code, *words])) / 1024
