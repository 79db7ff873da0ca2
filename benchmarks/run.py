"""Measure warlab's speed. docs/speed.md has the method and the figures.

Each row is measured several times, and shown as its median and range. A ratio divides two runs
made one straight after the other. The rows against C need a compiler called `cc`.
"""

import argparse
import statistics
import sys
import warnings
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from measuring import TIMING, Bench, on_two_cores, peak_memory
from timing import named

import warlab

HEADLINE = "compare immediate-loss last-card-up"
FIND = "find --within 20m --wins 60% --jobs 1 --seed 1"
COMMANDS = {
    "command: headline": HEADLINE,
    "command: --help": "--help",
    "command: list": "list",
    "search: two players": FIND,
    "search: three players": f"{FIND} --from players=3",
    "search: bedtime": "find --within 15m --share 95% --seconds-per-round 4 --seed 1",
    "sweep: 400 variants": "compare round-limit=1..400 --games 5000 --seed 1",
}
FIRST_TRIES = ["classic", "pickup=shuffled", "steal=J", "players=3", "players=3+steal=J"]
COLD_STARTS = {
    "cold: five variants in turn": [f"compare {name}" for name in FIRST_TRIES],
    "cold: three kernels in one run": ["compare classic pickup=shuffled players=3"],
    "cold: classic": ["compare classic"],
    "cold: 100 games of steal=J": ["compare steal=J --games 100"],
}
KINDS_OF_GAME = """
    classic one-pass pickup=shuffled pickup=seat-order pickup=high-first deck:copies=2
    face-down=1@1 addition-war strategy-war streak players=3:deal=all+end-at-first-out
"""
MORE_KINDS = """
    threes-beat-faces underdog bataille replay=same without=J/Q/K ace-low@2 pickup=high-first@1
    multiplication-war strategy=random steal=J catch-up slap-war players=3 players=5 players=8
"""
LIVE = "JackSteals ThreeInARow LeadChanges EveryTenth LuckyTies BehindWinsTies HoldsFirst"
# Each with the number of games to time.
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
# Each with the rule that is most like it.
SIMILAR = {
    "borrow": "last-card-up",
    "pickup=winner-pairs": "pickup=winner-first",
    "deck-each": "deck:copies=2",
    "first-out-wins": "first-to-cards=45",
    "players:count=3:war=any-tie": "players:count=3:war=everyone",
    "steal=J/Q": "steal=J",
    "take:unless-card=red": "take:if-card=black",
    "take:if-margin-over=8": "take:if-margin=8",
    "face-up:cards=2:target=15": "face-up=2",
    "place-value-war+face-up:score=digits-as-laid": "place-value-war",
    "borrow:if-round-over=20": "last-card-up:if-round-over=20",
}


class Row(NamedTuple):
    name: str
    unit: str
    prepare: Callable
    """Returns a function that measures once."""
    any_installation: bool = False
    """Whether that function takes the Python whose warlab it is to time."""


def ratio(name, prepare_top, prepare_bottom, unit="x"):
    def prepare():
        top, bottom = prepare_top(), prepare_bottom()
        return lambda: top() / bottom()

    return Row(name, unit, prepare)


def ready(function, *arguments):
    """Make the `prepare` of a measurement that needs no preparing."""
    return lambda: partial(function, *arguments)


def whole_programs(bench):
    """Yield the rows that start a process, and so can time another installation too."""
    for name, line in COMMANDS.items():
        yield Row(name, "s", ready(bench.command, line), True)
    for name, lines in COLD_STARTS.items():
        yield Row(name, "s", ready(bench.from_cold, lines), True)
    for name, games in IN_PYTHON.items():
        yield Row(f"python: {name}", "us", ready(bench.microseconds_a_game, name, games), True)
    for name in f"{KINDS_OF_GAME} {MORE_KINDS} {LIVE}".split():
        yield Row(f"game: {name}", "us", ready(bench.microseconds_a_game, name, 100_000), True)


def against_c(bench):
    c_rounds, c_cards = bench.c_baseline, partial(bench.c_baseline, "cards_laid")
    yield ratio("baseline: C, a round", ready(float, 1e9), c_rounds, "ns")
    yield ratio("baseline: Python, a round", ready(float, 1e9), bench.python_baseline, "ns")
    for name in KINDS_OF_GAME.split():
        yield ratio(f"kind: {name}", partial(bench.simulator, name, "cards_laid"), c_cards)
    for name in LIVE.split():
        yield ratio(f"live: {name}", partial(bench.simulator, named(name)), c_rounds)
    yield ratio("cores: C", lambda: on_two_cores(c_rounds()), c_rounds)


def against_itself(bench):
    def speed(variant, measure="rounds", **options):
        return partial(bench.simulator, named(variant), measure, **options)

    for declared, plugin in DECLARED.items():
        yield ratio(f"condition: {declared}", speed(declared), speed(plugin))
    for name, other in SIMILAR.items():
        yield ratio(f"similar: {name}", speed(name, "cards_laid"), speed(other, "cards_laid"))
    for name in ("classic", "pickup=shuffled", "players=3"):
        yield ratio(f"comebacks: {name}", speed(name, comebacks=True), speed(name))
    for name in ("classic", "streak"):
        yield ratio(f"cores: {name}", speed(name, jobs=2), speed(name))
    reference = speed("classic", engine="reference")
    yield ratio("engine: fast against reference", speed("classic"), reference)
    vector, general = partial(bench.kernel, True), partial(bench.kernel, False)
    yield ratio("engine: vector kernel against general", vector, general)
    built_in = speed("upset:card=2:beats=A")
    yield ratio("engine: pure plugin against built-in", speed("TwoBeatsAce"), built_in)


def memory():
    headline = [sys.executable, "-m", "warlab", *HEADLINE.split()]
    more, fewer = (ready(peak_memory, *headline, "--games", n) for n in ("5e6", "5e5"))
    yield ratio("memory: 5e6 games against 5e5", more, fewer)
    for games in ("1", "1000", "10000"):
        words = sys.executable, TIMING, "NeverRepeats", games, "perf_counter"
        yield Row(f"memory: {games} games of NeverRepeats", "MiB", ready(peak_memory, *words))


def summary(figures, unit):
    return f"{statistics.median(figures):8.2f} {unit:4}({min(figures):.2f} to {max(figures):.2f})"


def measured(row, repeats, beside):
    """Measure a row, in turns with another Python's warlab if it can, and return its figures."""
    measure = row.prepare()
    if not row.any_installation:
        return summary([measure() for _ in range(repeats)], row.unit)
    if not beside:
        return summary([measure(sys.executable) for _ in range(repeats)], row.unit)
    pairs = [(measure(sys.executable), measure(beside)) for _ in range(repeats)]
    ours, theirs = zip(*pairs, strict=True)
    speed_ups = [other / own for own, other in pairs]
    return (
        f"{summary(ours, row.unit)}, beside {statistics.median(theirs):.2f} {row.unit}:"
        f"{summary(speed_ups, 'x')}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("only", nargs="*", help="run the rows whose names hold any of these words")
    parser.add_argument("--list", action="store_true", help="name the rows, and measure nothing")
    parser.add_argument("--repeats", type=int, default=5, help="measurements of each row")
    parser.add_argument("--seconds", type=float, default=1, help="the length of a simulator's run")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument("--beside", metavar="PYTHON", help="also time this Python's warlab")
    options = parser.parse_args()
    # A run of one game, which only loads a kernel, may never use its rule.
    warnings.simplefilter("ignore", warlab.RuleWarning)
    bench = Bench(options.seconds, options.cpu)
    rows = [*whole_programs(bench), *against_c(bench), *against_itself(bench), *memory()]
    if unknown := [word for word in options.only if not any(word in row.name for row in rows)]:
        parser.error(f"no row's name holds {unknown[0]!r}. --list names them.")
    for row in rows:
        if not options.only or any(word in row.name for word in options.only):
            figures = "" if options.list else measured(row, options.repeats, options.beside)
            print(f"{row.name:54}{figures}".rstrip(), flush=True)


if __name__ == "__main__":
    main()
