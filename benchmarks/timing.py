"""Times one variant in any installed warlab. Usage: python timing.py VARIANT GAMES CLOCK

CLOCK is the name of a function in `time`, such as perf_counter.
"""

import contextlib
import sys
import time

import live_rules
import python_rules

import warlab


def named(name):
    """Return the benchmark's own rule of this name, or else the name, as a variant argument."""
    return getattr(live_rules, name, None) or getattr(python_rules, name, name)


if __name__ == "__main__":
    variant, games, clock = named(sys.argv[1]), int(sys.argv[2]), getattr(time, sys.argv[3])
    # A first small run loads the kernel. What it learns is gone with it.
    with contextlib.suppress(warlab.InputError):  # If only the reference engine can play it.
        warlab.compare(variant, games=1, seed=1, jobs=1, engine="fast")
    began = clock()
    warlab.compare(variant, games=games, seed=1, jobs=1)
    print(clock() - began)
