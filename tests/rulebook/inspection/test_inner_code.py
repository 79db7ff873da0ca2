"""The fingerprint of a rule that is passed from Python covers all of its code."""

import json
from pathlib import Path

import pytest

import warlab
from warlab.rulebook import fingerprint
from warlab.runs.planning import plan

pytestmark = pytest.mark.filterwarnings("ignore::warlab.RuleWarning")

RULES = {
    "a lambda": "def warlab_face_down(game): return (lambda n: 3 + (n > {}))(game.depth)",
    "an inner function": """def warlab_face_down(game):
    def stake(): return 3 + (game.depth in ({}, 70))
    return stake()""",
    "a helper": "def warlab_face_down(game): return f(game)\ndef f(g): return 3 + (g.depth > {})",
    "a global": "def warlab_face_down(game): return (lambda: 3 + (game.depth > N))()\nN = {}",
}


def run(source, number, **options):
    namespace = {"hookimpl": warlab.hookimpl}
    exec(f"@hookimpl\n{source.format(number)}", namespace)
    rule = namespace["warlab_face_down"]
    return warlab.compare(rule, seed=1, jobs=1, engine="reference", **options)[0]


@pytest.mark.parametrize("kind", RULES)
def test_a_change_within_is_noticed_at_resume(kind):
    run(RULES[kind], 50, games=2, save="run.json")
    assert run(RULES[kind], 50, games=3, resume="run.json").games == 3
    with pytest.raises(warlab.InputError, match="have changed"):
        run(RULES[kind], 60, games=4, resume="run.json")


def test_a_run_with_the_earlier_fingerprint_still_resumes(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(plan, "fingerprint", lambda book: fingerprint._digest(book, False))
        run(RULES["a lambda"], 50, games=2, save="old.json")
    run(RULES["a lambda"], 50, games=2, save="new.json")
    old, new = (json.loads(Path(name).read_text())["variants"] for name in ("old.json", "new.json"))
    assert old[0]["fingerprint"] != new[0]["fingerprint"]
    assert run(RULES["a lambda"], 50, games=3, resume="old.json").games == 3
