"""Times one variant in any installed warlab. Usage: python timing.py VARIANT GAMES"""

import sys
import time

import live_rules
import python_rules

import warlab


def named(name):
    """One of the benchmark's own rules, or else a variant argument."""
    return getattr(live_rules, name, None) or getattr(python_rules, name, name)


if __name__ == "__main__":
    variant, games = named(sys.argv[1]), int(sys.argv[2])
    # A first small run loads the kernel. What it learns is gone with it.
    warlab.compare(variant, games=1, seed=1, jobs=1)
    began = time.perf_counter()
    warlab.compare(variant, games=games, seed=1, jobs=1)
    print(time.perf_counter() - began)
