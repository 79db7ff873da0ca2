"""How the source is arranged."""

import ast
import graphlib
import re
import tomllib

import pytest

import warlab
from support.built_in import BUILT_IN
from support.running import ROOT
from warlab.engines.fast import hook_numbers

SOURCE = ROOT / "src" / "warlab"
LAYERS = """
    version limits errors plumbing game hookspecs catalogue rulebook engines runs analysis search
    render
    authoring one_game comparison api testing web cli __init__ __main__
"""
# Ordinary words that are also the names of rules.
SAME_WORDS = {
    "engines": {"value", "discard"},  # A card's value, and a discard pile.
    "search": {"players", "classic"},  # The option of names, and the game to start from.
    "web": {"players", "deck"},  # That option, and a thing to count in a search for a rule.
}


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


def rule_names_in(source):
    """Those of built-in rules and variants, in strings that are not docstrings."""
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    strings = [
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
    ]
    terms = {re.split("[=:@]", term)[0] for text in strings for term in text.split("+")}
    return terms & {entry.name for entry in BUILT_IN}


def test_a_rules_name_is_noticed():
    source = '"""steal"""\nif name in ("streak", "slap=3+peace", "low-wins"): pass'
    assert rule_names_in(source) == {"streak", "slap", "peace", "low-wins"}


@pytest.mark.parametrize("folder", SAME_WORDS)
def test_no_engine_knows_a_rule_by_name(folder):
    for path in (SOURCE / folder).rglob("*.py"):
        assert rule_names_in(path.read_text("utf-8")) <= SAME_WORDS[folder], path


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


def test_no_modules_import_each_other_in_a_circle():
    def name_of(path):
        return ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)

    modules = {name_of(path): path for path in SOURCE.rglob("*.py") if path.stem != "__init__"}
    needs = {
        name: {each for module, member in imports(path) for each in (module, f"{module}.{member}")}
        & (modules.keys() - {name})
        for name, path in modules.items()
    }
    assert len(list(graphlib.TopologicalSorter(needs).static_order())) == len(modules)


def test_each_folder_is_small_says_what_it_holds_and_is_installed():
    installed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    for folder in {path.parent for path in SOURCE.rglob("*.py")}:
        assert len(list(folder.glob("[!_]*.py"))) <= 16, folder
        assert ast.get_docstring(ast.parse((folder / "__init__.py").read_text("utf-8"))), folder
        assert ".".join(folder.relative_to(SOURCE.parent).parts) in installed["packages"]


def test_one_folder_touches_the_compilers_internals():
    folders = {
        path.parent.name
        for path in SOURCE.rglob("*.py")
        for module, _ in imports(path)
        if module.startswith(("llvmlite", "numba."))
    }
    assert folders == {"jit"}


def test_a_hook_that_no_kernel_asks_is_played_by_the_reference_engine(cli, monkeypatch):
    line = "compare honorable --games 20 --seed 1 --format json"
    [fast] = cli(line).json["variants"]
    monkeypatch.setattr(hook_numbers, "PLAY_HOOKS", hook_numbers.PLAY_HOOKS[:-1])
    [slow] = cli(line).json["variants"]
    assert (fast["engine"], slow["engine"]) == ("fast", "reference")
    assert "warlab_leaves_game" in slow["engine_reason"]
    assert slow["rounds"] == fast["rounds"]
