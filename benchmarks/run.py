"""warlab against two hand-written simulators of `classic`. Usage: python benchmarks/run.py

Each ratio comes from two runs made one straight after the other, and is shown as the median and
range of several such pairs. warlab is timed through `warlab.compare`, with set-up and tallying.
With --release, it is also set against another installed warlab.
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
from functools import partial
from pathlib import Path

import baseline
from timing import named

import warlab
from warlab.catalogue.resolve import Resolver
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.game.measures import ROWS
from warlab.rulebook.book import Rulebook

SECONDS = 1.0
# A command's default. In a shorter run, a live rule would spend most of its time being learnt.
FEWEST_GAMES = 100_000
MEAN_ROUNDS, SD_ROUNDS = 233.6, 187
WARLAB = [sys.executable, "-m", "warlab"]
HEADLINE = ["compare", "immediate-loss", "last-card-up"]
TIMING = Path(__file__).with_name("timing.py")
# One for each kind of game that tables play.
PURE = """
    classic threes-beat-faces underdog one-pass pickup=shuffled pickup=seat-order pickup=high-first
    bataille deck:copies=2 replay=same
"""
NEW = """
    without=J/Q/K ace-low@2 face-down=1@1 pickup=high-first@1 addition-war multiplication-war
    strategy-war strategy=random streak steal=J catch-up slap-war
    players=3:deal=all+end-at-first-out
"""
LIVE = "JackSteals ThreeInARow LeadChanges EveryTenth LuckyTies BehindWinsTies HoldsFirst"
# Each with the fewest games to time.
IN_PYTHON = {
    "RobsAPile": 20_000,
    "BuriesStakes": 10_000,
    "CountsSpoils": 5000,
    "SumsAHand": 1500,
    "SetsWin": 2000,
    "TurnsAbout": 1000,
    "KeepsItsOwnCount": 300,
    "players=5+slap": 5000,
    "strategy=thrifty:cards=5": 2000,
}
# Each with a plugin that plays the same games.
DECLARED = {
    "wins-battle:if-card=2:if-against=A": "TwoBeatsAce",
    "low-wins:if-war": "LowWinsWars",
    "face-down=1:if-holds-under=10": "Mercy",
    "take=1:if-card=J": "JackSteals",
    "wins-battle:if-margin=0:if-behind": "BehindWinsTies",
}
BEDTIME = ["find", "--within", "15m", "--share", "95%", "--seed", "1"]
COMMANDS = {
    "the headline command": HEADLINE,
    "--help": ["--help"],
    "find for bedtime": [*BEDTIME, "--seconds-per-round", "4"],
    "find for the younger player": [*BEDTIME, "--wins", "60%", "--from", "last-card-up"],
}


def simulator(variant, measure="rounds", **options):
    """A function that plays for at least SECONDS, and returns the measure's count a second."""

    def timed(games):
        began = time.perf_counter()
        warlab.compare(variant, games=games, seed=1, **{"jobs": 1, **options})
        return time.perf_counter() - began

    fewest = games = 100 if options.get("engine") == "reference" else FEWEST_GAMES
    # The better of two: after a compile or a stall, too few games would time only the set-up.
    while (seconds := min(timed(games), timed(games))) < SECONDS / 3:
        games *= 4
    games = max(fewest, round(games * SECONDS * options.get("jobs", 1) / seconds))
    count = work_done(variant, games)[measure]
    return lambda: count / timed(games)


def work_done(variant, games):
    """A comparison's figures leave out the games that cycle, but those take time to play too."""
    book = Rulebook(Resolver().one(variant).rules)
    played = FastEngine(book).play(1, 1, games, 10**6, Stop()).table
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


def peak_memory(*words):
    """In MiB. Measured by a small go-between: a child's peak starts from its parent's size."""
    code = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", code, *words])) / 1024


def seconds_of(*arguments, python=sys.executable, env=None):
    began = time.perf_counter()
    subprocess.run([python, "-m", "warlab", *arguments], capture_output=True, check=True, env=env)
    return time.perf_counter() - began


def first_run(variant, python=sys.executable):
    with tempfile.TemporaryDirectory() as cache:
        env = {**os.environ, "NUMBA_CACHE_DIR": cache}
        return seconds_of("compare", variant, "--games", "100", python=python, env=env)


def seconds_a_game(python, variant, games):
    """In a process of its own, so that any installed warlab can be timed."""
    words = [python, "-W", "ignore", TIMING, variant, str(games)]
    return float(subprocess.run(words, capture_output=True, check=True).stdout) / games


def kernel(vectorised, games=200_000):
    """Games of `classic` a second, in one kernel alone."""
    engine = FastEngine(Rulebook(Resolver().one("classic").rules), vectorised)
    engine.play(1, 1, 1, 10**6, Stop())

    def speed():
        began = time.perf_counter()
        engine.play(1, 1, games, 10**6, Stop())
        return games / (time.perf_counter() - began)

    return speed


def ratio(prepare_top, prepare_bottom):
    """Each prepares a function that measures once. So does the result."""

    def prepare():
        top, bottom = prepare_top(), prepare_bottom()
        return lambda: top() / bottom()

    return prepare


def ready(function, *arguments, **options):
    """For a measurement that needs no preparing."""
    return lambda: partial(function, *arguments, **options)


def against_c(run_c):
    """Each measure's name, its unit, and a function that prepares it."""
    c_rounds, c_cards = (partial(checked, run_c, 150_000, x) for x in ("rounds", "cards_laid"))
    python = partial(checked, lambda games: baseline.run(games, 1), 4000, "rounds")
    yield "C baseline, a round", "ns", ratio(ready(float, 1e9), c_rounds)
    yield "Python baseline, a round", "ns", ratio(ready(float, 1e9), python)
    yield "two cores against one, for C", "x", ratio(lambda: twice(c_rounds()), c_rounds)
    for name in (*PURE.split(), *NEW.split()):
        speed = partial(simulator, name, "cards_laid")
        yield f"{name} against C, per card", "x", ratio(speed, c_cards)
    for name in LIVE.split():
        speed = partial(simulator, named(name))
        yield f"{name} against C, per round", "x", ratio(speed, c_rounds)


def against_itself():
    classic, upset = partial(simulator, "classic"), partial(simulator, "upset:card=2:beats=A")
    vector, general = partial(kernel, True), partial(kernel, False)
    yield "fast engine against reference", "x", ratio(classic, partial(classic, engine="reference"))
    yield "vector kernel against general", "x", ratio(vector, general)
    yield (
        "pure plugin against built-in",
        "x",
        ratio(partial(simulator, named("TwoBeatsAce")), upset),
    )
    for declared, plugin in DECLARED.items():
        speeds = partial(simulator, declared), partial(simulator, named(plugin))
        yield f"{declared} against a plugin", "x", ratio(*speeds)
    yield "two cores against one", "x", ratio(partial(classic, jobs=2), classic)
    streak = partial(simulator, "streak")
    yield "two cores against one, for streak", "x", ratio(partial(streak, jobs=2), streak)
    for words in (HEADLINE, ["--help"], ["list"]):
        yield f"warlab {' '.join(words)}", "s", ready(seconds_of, *words)
    for name in ("classic", "bataille", "streak", "players=3"):
        yield f"first run of {name}, with its compile", "s", ready(first_run, name)
    more, fewer = (ready(peak_memory, *WARLAB, *HEADLINE, "--games", n) for n in ("5e6", "5e5"))
    yield "peak memory, 5e6 games against 5e5", "x", ratio(more, fewer)
    for games in ("1", "1000", "10000"):
        words = sys.executable, TIMING, "NeverRepeats", games
        yield f"peak memory, {games} games of NeverRepeats", "MiB", ready(peak_memory, *words)


def against_release(release):
    """Both play the same games: about a second's worth, and enough for a rule to be learnt."""

    def speed_up(variant, fewest):
        games = max(fewest, round(SECONDS / seconds_a_game(release, variant, fewest)))
        old, new = (ready(seconds_a_game, each, variant, games) for each in pythons)
        return ratio(old, new)()

    pythons = release, sys.executable
    for name in f"{PURE} {NEW} {LIVE} players=3 players=5 players=8".split():
        yield f"{name} against the release", "x", partial(speed_up, name, FEWEST_GAMES)
    for name, games in IN_PYTHON.items():
        yield f"{name} in Python against the release", "x", partial(speed_up, name, games)
    for name, words in COMMANDS.items():
        old, new = (ready(seconds_of, *words, python=each) for each in pythons)
        yield f"{name} against the release", "x", ratio(old, new)
    old, new = (ready(first_run, "classic", python=each) for each in pythons)
    yield "the first compile against the release", "x", ratio(old, new)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("only", nargs="*", help="run only the measures whose names hold a word")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--release", metavar="PYTHON", help="a Python that has warlab 0.2.0")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measures = [*against_c(c_baseline(folder)), *against_itself()]
        measures += against_release(options.release) if options.release else []
        for name, unit, prepare in measures:
            if options.only and not any(word in name for word in options.only):
                continue
            measure = prepare()
            figures = [measure() for _ in range(options.repeats)]
            spread = f"({min(figures):.2f} to {max(figures):.2f})"
            print(f"{name:58}{statistics.median(figures):8.2f} {unit:4}{spread}", flush=True)


if __name__ == "__main__":
    main()
