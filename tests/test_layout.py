"""How the source is arranged."""

import ast

import warlab
from support.built_in import RULES
from support.running import ROOT
from warlab.engines.fast import hook_numbers

SOURCE = ROOT / "src" / "warlab"
LAYERS = """
    version limits errors plumbing game hookspecs catalogue rulebook engines runs analysis search
    render
    authoring comparison api testing cli __init__ __main__
"""


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)


def test_built_in_rules_use_the_public_api_alone():
    used = {pair for path in (ROOT / "plugins").glob("*.py") for pair in imports(path)}
    ours = {pair for pair in used if pair[0].startswith("warlab")}
    assert ours <= {("warlab", name) for name in warlab.__all__}
    assert len(ours) > 10


def test_no_engine_knows_a_rule_by_name():
    names = {rule.name for rule in RULES if "-" in rule.name} | {"underdog", "honorable", "jokers"}
    for path in (ROOT / "src/warlab/engines").rglob("*.py"):
        strings = [
            n.value for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.Constant)
        ]
        assert not names & {text for text in strings if isinstance(text, str)}, path


def test_imports_run_one_way():
    layers = LAYERS.split()
    for path in SOURCE.rglob("*.py"):
        own = layers.index(path.relative_to(SOURCE).parts[0].removesuffix(".py"))
        for module, name in imports(path):
            package, *inner = [*module.split("."), name]
            assert package not in ("warlab_plugins", "warlab_variants"), path
            if package == "warlab":
                layer = inner[0] if inner[0] in layers else "__init__"
                assert layers.index(layer) <= own, f"{path} imports {layer}"


def test_a_hook_that_no_kernel_asks_is_played_by_the_reference_engine(cli, monkeypatch):
    line = "compare honorable --games 20 --seed 1 --format json"
    [fast] = cli(line).json["variants"]
    monkeypatch.setattr(hook_numbers, "PLAY_HOOKS", hook_numbers.PLAY_HOOKS[:-1])
    [slow] = cli(line).json["variants"]
    assert (fast["engine"], slow["engine"]) == ("fast", "reference")
    assert "warlab_leaves_game" in slow["engine_reason"]
    assert slow["rounds"] == fast["rounds"]
