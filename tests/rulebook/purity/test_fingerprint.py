"""The fingerprint of a rule that is passed from Python covers all of its code."""

import pytest

import warlab

pytestmark = pytest.mark.filterwarnings("ignore::warlab.RuleWarning")

ABOVE = "def warlab_face_down(game): return 3 + (game.depth >"
RULES = {
    "a lambda": "def warlab_face_down(game): return (lambda n: 3 + (n > {}))(game.depth)",
    "an inner function": """def warlab_face_down(game):
    def stake(): return 3 + (game.depth in ({}, 70))
    return stake()""",
    "a helper": "def warlab_face_down(game): return f(game)\ndef f(g): return 3 + (g.depth > {})",
    "a global": "def warlab_face_down(game): return (lambda: 3 + (game.depth > N))()\nN = {}",
    "a dictionary": f"{ABOVE} N['a'][0])\nN = dict(a=[{{}}])",
    "a range": f"{ABOVE} len(N))\nN = range({{}})",
    "an enum": f"{ABOVE} N.A.value)\nimport enum\nN = enum.Enum('N', dict(A={{}}))",
    "a partial": f"{ABOVE} N())\nimport functools\nN = functools.partial(abs, {{}})",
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


def test_a_log_that_has_grown_is_no_change():
    log = []

    @warlab.hookimpl
    def warlab_after_round(game):
        log.append(game.depth)

    warlab.compare(warlab_after_round, games=2, seed=1, save="run.json")
    assert warlab.compare(warlab_after_round, games=3, resume="run.json")[0].games == 3
