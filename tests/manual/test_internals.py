"""The pages about warlab's own code name things that exist, and show a real tree."""

import re

import pytest

from support.agreeing import rulebook
from support.manual import blocks, file_name, page
from support.running import ROOT, write
from warlab.engines.batch import Stop
from warlab.engines.fast.engine import FastEngine
from warlab.engines.fast.hook_numbers import FACE_DOWN
from warlab.engines.fast.state.layout import ROOTS, TREES
from warlab.engines.fast.trees.forest import Forest

SOURCE = ROOT / "src" / "warlab"
PAGES = ("internals", "extending")


def quoted(text):
    return re.findall(r"`([^`\n]+)`", text)


def missing_paths(text):
    words = " ".join(quoted(text)).split()
    paths = [word for word in words if "/" in word or word.endswith(".py")]
    return [path for path in paths if not ((SOURCE / path).exists() or (ROOT / path).exists())]


def test_a_missing_path_is_noticed():
    text = "`api.py`, `gone.py`, `runs/`, `runs/gone/` and `pytest tests/gone.py`"
    assert missing_paths(text) == ["gone.py", "runs/gone/", "tests/gone.py"]


@pytest.mark.parametrize("name", PAGES)
def test_every_path_exists(name):
    assert missing_paths(page(name)) == []


@pytest.mark.parametrize("name", PAGES)
def test_every_name_is_in_the_code(name):
    files = [*SOURCE.rglob("*.py"), ROOT / "pyproject.toml", ROOT / "tests/rulebook/test_hooks.py"]
    known = {word for path in files for word in re.findall(r"\w+", path.read_text("utf-8"))}
    assert {word for word in quoted(page(name)) if word.isidentifier()} - known == set()


def test_the_example_grows_the_tree_that_is_shown(monkeypatch):
    text = page("internals")
    [rule] = filter(file_name, (block for _, block in blocks(text)))
    write(file_name(rule), rule)
    engine, add, misses = FastEngine(rulebook(file_name(rule))), Forest.add, []
    walks = engine._learner.memory.games[0]["walks"]

    def noting(forest, root, path, answer):
        if root == ROOTS + FACE_DOWN * TREES:
            # A kernel counts the depth from 0, and has an answer for each seat.
            depth, *holds = [value for _, value in path]
            row = walks[FACE_DOWN], depth + 1, *(holds or ["not read"]), answer[0]
            misses.append(" | ".join(map(str, row)))
        add(forest, root, path, answer)

    monkeypatch.setattr(Forest, "add", noting)
    engine.play(1, 1, 1000, 100_000, Stop())
    assert misses[:5] == re.findall(r"^\| (.*) \| A miss", text, re.MULTILINE)
    assert f"walked {walks[FACE_DOWN]:,} times, and only {len(misses)} of" in text
