"""The manual's recipe for a new hook, followed in a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import warlab
from support.manual import ROOT

# Each step: a file, a text that it has, and what to put before that text.
SPEC = (
    "hookspecs.py",
    "# Collecting the pot\n",
    "@hook(Stage.PLAY, topic='truces', validate=validation.flag, normalise=normalising.flag,"
    " first_depth=1)\n"
    "def warlab_truce(depth: int, game: Game) -> bool | None:\n"
    "    'Return true to call off a war.'\n",
)
REFERENCE = (
    "engines/reference/rounds.py",
    "        numbers = [seat.number for seat in self._plays]\n",
    "        if self.referee.ask('warlab_truce', depth=state.depth):\n"
    "            self._plays = {}\n",
)
NUMBER = (
    ("engines/fast/hook_numbers.py", ")\nFACE_UP: Final", "    'warlab_truce',\n"),
    (
        "engines/fast/hook_numbers.py",
        "FACE_UP: Final",
        "TRUCE = PLAY_HOOKS.index('warlab_truce')\n",
    ),
)
KERNEL = (
    "engines/fast/kernel/wars.py",
    "    game.showing = fighters\n",
    "    if rules.asks[hook_numbers.TRUCE]:\n"
    "        if ask(rules, answers, game, hook_numbers.TRUCE, (game.depth - 1,)):\n"
    "            fighters = 0\n",
)

PRELUDE = """
from support.agreeing import assert_engines_agree, reference_games, rulebook
from support.deals import hook
from warlab.engines.choice import why_not_fast
"""
CLASSIC = """
from warlab.engines.fast import packing
from warlab.engines.fast.lanes import lane_layout
from warlab.rulebook.fingerprint import fingerprint
book = rulebook("classic")
packed = packing.pack(book, 0)
assert packed.rules["has_fast_path"] and lane_layout.fits(packed) and not why_not_fast(book)
print(fingerprint(book), reference_games(book, games=3).tolist())
"""


def run(code, *steps):
    shutil.rmtree("copy", ignore_errors=True)
    shutil.copytree(Path(warlab.__file__).parent, "copy/warlab")
    for name, text, addition in steps:
        path = Path("copy/warlab", name)
        source = path.read_text("utf-8")
        assert source.count(text) == 1
        path.write_text(source.replace(text, addition + text), "utf-8")
    places = {"PYTHONPATH": f"copy{os.pathsep}{ROOT / 'tests'}", "NUMBA_CACHE_DIR": "kernels"}
    words = [sys.executable, "-c", PRELUDE + code]
    return subprocess.check_output(words, env=os.environ | places, text=True)


@pytest.mark.slow
def test_a_hook_that_no_rule_answers_changes_no_game_fingerprint_or_kernel():
    assert run(CLASSIC, SPEC, REFERENCE, *NUMBER, KERNEL) == run(CLASSIC)


@pytest.mark.slow
def test_until_a_kernel_asks_it_a_rule_that_answers_plays_on_the_reference_engine():
    code = """
book = rulebook(hook("truce", lambda: True))
assert (reference_games(book) != reference_games(rulebook("classic"))).any()
print(why_not_fast(book))
"""
    assert run(code, SPEC, REFERENCE) == "no kernel asks warlab_truce yet\n"


@pytest.mark.slow
def test_then_both_engines_play_it_pure_or_live():
    code = """
for answer in (lambda depth: depth == 2, lambda game: game.holds(1) < 20):
    book = rulebook(hook("truce", answer))
    assert (assert_engines_agree(book) != reference_games(rulebook("classic"))).any()
print(why_not_fast(book))
"""
    assert run(code, SPEC, REFERENCE, *NUMBER, KERNEL) == "None\n"
