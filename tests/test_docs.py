"""The manual's examples are run, and its references are compared with the code."""

import doctest
import inspect
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from conftest import ROOT, write

import warlab
from warlab import limits
from warlab.catalogue.hooks import ARGUMENTS
from warlab.catalogue.names import Catalogue, is_built_in
from warlab.catalogue.rules import RuleType
from warlab.catalogue.variant import FIGURES
from warlab.catalogue.yaml_file import KEYS
from warlab.cli import warlab as commands
from warlab.render import columns
from warlab.testing import play

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_examples_of_a_page(cli, path):
    """A block that opens with `# name.py` is a file. `console` blocks give their output."""
    shutil.copytree(ROOT / "examples", "examples")
    scope = {}
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", path.read_text("utf-8"), re.DOTALL):
        if name := re.match(r"# (\S+\.(py|yaml))\n", block):
            write(name[1], block)
        elif kind == "python":
            exec(block, scope)
        elif kind == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                program, *words = shlex.split(line)
                if program == "pytest":
                    subprocess.run([sys.executable, "-m", "pytest", *words], check=True)
                    continue
                ran = cli("", *words)
                assert (program, ran.code) == ("warlab", 2 * shown.startswith("Error")), ran.err
                out = ran.err if ran.code else ran.out
                checker = doctest.OutputChecker()
                assert checker.check_output(shown or out, out, doctest.ELLIPSIS), f"{line}\n{out}"
    for link in re.findall(r"\]\((?!http)([^)#]+)", path.read_text("utf-8")):
        assert (path.parent / link).exists(), link


@pytest.mark.parametrize("hook", ARGUMENTS)
def test_every_hook_has_documentation_and_a_test(hook):
    assert len(inspect.getdoc(getattr(warlab.hookspecs, hook))) > 40
    named = ", ".join(
        name
        for name in ARGUMENTS[hook]
        if name != "game" or (len(ARGUMENTS[hook]) == 1 and hook == "warlab_after_round")
    )
    assert f"`{hook}({named})`" in page("hooks")
    assert f"def test_{hook}(" in Path(__file__).with_name("test_hooks.py").read_text()


def test_the_rule_reference_has_every_rule_as_the_code_states_it():
    text = page("rules")
    for entry in Catalogue().entries:
        if is_built_in(entry.origin):
            [row] = re.findall(rf"^\| `{entry.name}(?:[\[=:][^`]*)?` \|.*", text, re.MULTILINE)[:1]
            if isinstance(entry, RuleType):
                assert " ".join(entry.doc.split()) in row
                assert all(o.main or o.name in row for o in entry.options.values())
                assert all((o.default or "") in row.split("|")[1] for o in entry.options.values())


def test_the_edge_cases_in_the_rule_reference_come_out_as_stated():
    cases = re.findall(
        r"^\|.*\| `(\S+)` \| `(.*)` \| (.*) \|$", page("rules").split("## Edge")[1], re.MULTILINE
    )
    assert len(cases) >= 20
    for variant, hands, stated in cases:
        result = play(variant, *hands.split(" / "))
        outcome = f"seat {result.winner} wins" if result.winner else result.outcome
        if result.period:
            assert stated == f"cycle of period {result.period}"
        else:
            assert stated == f"{outcome} in round {result.rounds}", (variant, hands)


def test_every_option_and_column_is_documented():
    flags = {
        flag
        for c in commands.commands.values()
        for p in c.params
        for flag in p.opts
        if "--" in flag
    }
    for word in (*flags, *columns.NAMES):
        assert re.search(rf"`{re.escape(word)}[ `]", page("commands")), word


def test_the_yaml_reference_has_every_key_and_limit():
    numbers = [limits.MAX_CARDS, limits.MAX_DISTINCT_CARDS, limits.MAX_RULES, limits.MAX_VARIANTS]
    numbers += [
        limits.MAX_NESTING,
        limits.MAX_YAML_VALUES,
        limits.MAX_EXTENDS,
        limits.MAX_FILE_BYTES // 1024,
    ]
    for words in (*(f"`{key}`" for key in (*KEYS, *FIGURES)), *(f"| {n:,} " for n in numbers)):
        assert words in page("yaml")


def test_every_public_name_is_documented():
    members = [
        name for cls in (warlab.Game, warlab.Comparison) for name in vars(cls) if name[0] != "_"
    ]
    fields = [
        field.name
        for cls in (warlab.VariantResult, warlab.GameResult)
        for field in attrs.fields(cls)
    ]
    for name in (*warlab.__all__, *members, *fields):
        assert re.search(rf"`[@\w.]*\b{name}\b", page("python") + page("hooks")), name
