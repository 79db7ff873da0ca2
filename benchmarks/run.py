"""warlab against two hand-written simulators of `classic`. Usage: python benchmarks/run.py

Each ratio comes from two runs made one straight after the other, and is shown as the median and
range of several such pairs. warlab is timed through `warlab.compare`, with set-up and tallying.
It needs a C compiler called `cc`, and a Unix system for the memory figure.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import baseline

import warlab
from warlab import ACE, hookimpl
from warlab.catalogue.resolve import Resolver
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.game.measures import ROWS
from warlab.rulebook.book import Rulebook
from warlab.runs.worker import make_engine

SECONDS = 1.0
MEAN_ROUNDS, SD_ROUNDS = 233.6, 187
WARLAB = [sys.executable, "-m", "warlab"]
HEADLINE = ["compare", "immediate-loss", "last-card-up"]
VARIANTS = """
    immediate-loss last-card-up replay replay=same lay-fewer short-war draw-when-short
    pickup=shuffled pickup=winner-first pickup=loser-first pickup=seat-order pickup=play-order
    pickup=last-pair-first pickup=high-first pickup=low-first pickup=high-first/shuffled one-pass
    jokers deck:ranks=8 deck:copies=2 head-start=A face-down=0 face-down=pips ace-low low-wins
    suits-break-ties automatic-war underdog honorable first-to-wars round-limit=100 peace
    threes-beat-faces fours-beat-aces drunkard tod-und-leben bataille bicycle codingame four-aces
"""


class PureUpset:
    @hookimpl
    def warlab_battle(self, card, other):
        return card if card.rank == 2 and other.rank == ACE else None


class LiveUpset:
    @hookimpl
    def warlab_battle(self, card, other, game):
        return card if card.rank == 2 and other.rank == ACE else None


class LiveCount:
    @hookimpl
    def warlab_after_round(self, game):
        return warlab.Draw() if game.rounds == 500 else None


def simulator(variant, measure="rounds", **options):
    """A function that plays for about SECONDS, and returns the measure's count a second."""

    def timed(games):
        began = time.perf_counter()
        warlab.compare(variant, games=games, seed=1, **{"jobs": 1, **options})
        return time.perf_counter() - began

    games = 100
    # The better of two: after a compile or a stall, too few games would time only the set-up.
    while (seconds := min(timed(games), timed(games))) < SECONDS / 3:
        games *= 4
    games = round(games * SECONDS * options.get("jobs", 1) / seconds)
    count = work_done(variant, games)[measure]
    return lambda: count / timed(games)


def work_done(variant, games):
    """A comparison's figures leave out the games that cycle, but those take time to play too."""
    book = Rulebook(Resolver().one(variant).rules)
    played = make_engine(book, "reference" if book.slow else "fast").play(
        1, 1, games, 10**6, Stop()
    )
    return dict(zip(ROWS, played.sum(axis=1).tolist(), strict=True))


def checked(run, games, measure):
    """The same for a baseline, which must give the right mean to count as one."""

    def speed():
        rounds, laid, seconds = run(games)
        if abs(rounds / games - MEAN_ROUNDS) > 4 * SD_ROUNDS / math.sqrt(games) + 0.3:
            sys.exit(f"A baseline's mean is {rounds / games:.1f} rounds: it does not play classic.")
        return (rounds if measure == "rounds" else laid) / seconds

    return speed


def c_baseline(folder):
    program = Path(folder) / "baseline"
    subprocess.run(["cc", "-O2", Path(__file__).with_name("baseline.c"), "-o", program], check=True)
    return lambda games: map(float, subprocess.check_output([program, str(games), "1"]).split())


def twice(speed):
    """Two copies at once, which shows how far the machine itself lets a second core help."""

    def both():
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(lambda _: speed(), range(2)))

    return both


def peak_memory(games):
    """Measured by a small go-between: a child's peak starts from its parent's size."""
    code = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    words = [sys.executable, "-c", code, *WARLAB, *HEADLINE, "--games", games]
    return int(subprocess.check_output(words))


def seconds_of(*arguments, env=None):
    began = time.perf_counter()
    subprocess.run([*WARLAB, *arguments], capture_output=True, check=True, env=env)
    return time.perf_counter() - began


def first_run(variant):
    with tempfile.TemporaryDirectory() as cache:
        return seconds_of("compare", variant, env={**os.environ, "NUMBA_CACHE_DIR": cache})


def kernel(vectorised, games=200_000):
    """Games of `classic` a second, in one kernel alone."""
    engine = FastEngine(Rulebook(Resolver().one("classic").rules), vectorised)
    engine.play(1, 1, 1, 10**6, Stop())

    def speed():
        began = time.perf_counter()
        engine.play(1, 1, games, 10**6, Stop())
        return games / (time.perf_counter() - began)

    return speed


def measures(run_c):
    """Each measure's name, unit, and a function that gives the two things to divide."""
    c_rounds, c_cards = (checked(run_c, 300_000, what) for what in ("rounds", "cards_laid"))
    python = checked(lambda games: baseline.run(games, 1), 4000, "rounds")
    upset = "upset:card=2:beats=A"

    def one():
        return 1

    yield "classic against C, per round", "x", lambda: (simulator("classic"), c_rounds)
    yield "C baseline, a round", "ns", lambda: (lambda: 1e9, c_rounds)
    yield "Python baseline, a round", "ns", lambda: (lambda: 1e9, python)
    yield (
        "kernel against the reference engine",
        "x",
        lambda: (simulator("classic"), simulator("classic", engine="reference")),
    )
    yield "vector kernel against the general one", "x", lambda: (kernel(True), kernel(False))
    yield "pure plugin against built-in", "x", lambda: (simulator(PureUpset), simulator(upset))
    yield (
        "two cores against one",
        "x",
        lambda: (simulator("classic", jobs=2), simulator("classic")),
    )
    yield "two cores against one, for the C baseline", "x", lambda: (twice(c_rounds), c_rounds)
    yield "live battle hook against Python", "x", lambda: (simulator(LiveUpset), python)
    yield "live after-round hook against Python", "x", lambda: (simulator(LiveCount), python)
    for words in (HEADLINE, ["--help"], ["list"]):
        yield f"warlab {' '.join(words)}", "s", lambda w=words: (lambda: seconds_of(*w), one)
    for name in ("classic", "bataille", "players=3"):
        yield (
            f"first run of {name}, with its compile",
            "s",
            lambda n=name: (lambda: first_run(n), one),
        )
    yield (
        "peak memory, 5e6 games against 5e5",
        "x",
        lambda: (lambda: peak_memory("5e6"), lambda: peak_memory("5e5")),
    )
    for name in VARIANTS.split():
        yield (
            f"{name} against C, per card",
            "x",
            lambda n=name: (simulator(n, "cards_laid"), c_cards),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("only", nargs="*", help="run only the measures whose names hold a word")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, unit, prepare in measures(c_baseline(folder)):
            if options.only and not any(word in name for word in options.only):
                continue
            top, bottom = prepare()
            ratios = [top() / bottom() for _ in range(options.repeats)]
            spread = f"({min(ratios):.2f} to {max(ratios):.2f})"
            print(f"{name:52}{statistics.median(ratios):8.2f} {unit:3}{spread}", flush=True)


if __name__ == "__main__":
    main()
