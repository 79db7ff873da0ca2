"""The manual's examples are run, and its references are compared with the code."""

import doctest
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys

import attrs
import pytest

import warlab
from support.manual import PAGES, blocks, file_name, page, section
from support.running import ROOT, Ran, write
from warlab import limits
from warlab.catalogue.variant import FIGURES
from warlab.catalogue.yaml.reading import KEYS
from warlab.cli import warlab as commands
from warlab.game.view import Random
from warlab.hookspecs import HOOKS
from warlab.render import columns

DOCS = "\n".join(path.read_text("utf-8") for path in PAGES if path.parent.name == "docs")


def is_shown(shown, out):
    """`...` stands for any text. A command shown with no output must print none."""
    return doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS)


def run(cli, line):
    program, *words = shlex.split(line)
    if program == "warlab":
        return cli("", *words)
    assert program == "pytest"
    done = subprocess.run([sys.executable, "-m", "pytest", *words], capture_output=True, text=True)
    return Ran(done.returncode, done.stdout, done.stderr)


def test_output_that_is_not_shown_is_noticed():
    assert (is_shown("", ""), is_shown("...\n", "a\nb\n")) == (True, True)
    assert (is_shown("", "a\n"), is_shown("a\n", "a\nb\n")) == (False, False)


SLOW_PAGES = ("families.md", "find.md", "cookbook.md", "README.md")


@pytest.mark.parametrize(
    "path",
    [pytest.param(path, marks=[pytest.mark.slow] * (path.name in SLOW_PAGES)) for path in PAGES],
    ids=lambda path: path.name,
)
def test_the_examples_of_a_page(cli, path):
    shutil.copytree(ROOT / "examples", "examples")
    scope = {}
    for kind, block in blocks(path.read_text("utf-8")):
        if name := file_name(block):
            write(name, block)
        elif kind == "python":
            exec(block, scope)
        elif kind == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                ran = run(cli, line)
                assert ran.code == (2 if shown.startswith("Error") else 0), ran.out + ran.err
                out = ran.err if ran.code else ran.out
                assert is_shown(shown, out), f"{line}\n{out}"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_links_of_a_page(path):
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / link if link else path
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs, f"{link}#{anchor}"


def contract(hook):
    text = f"### `{hook.name}({', '.join(hook.arguments)})`\n\n{inspect.getdoc(hook.spec)}\n"
    if hook.unasked:
        text += f"\nNot asked if {hook.unasked.partition(', so ')[0]}.\n"
    return text


def test_the_hook_reference_is_what_the_specs_say():
    """After changing a spec, run this with WARLAB_REWRITE=1."""
    before, stored, after = re.split(r"(?<=specs -->\n)(.*)(?=<!-- End)", page("hooks"), flags=re.S)
    written = "\n".join(["", *map(contract, HOOKS.values()), ""])
    if os.environ.get("WARLAB_REWRITE"):
        (ROOT / "docs" / "hooks.md").write_text(before + written + after, "utf-8")
    else:
        assert stored == written


def test_the_hook_tables_have_every_hook_that_they_concern():
    def named_under(name, heading):
        rows = re.findall(r"^\| (.*?) \|", section(page(name), heading), re.MULTILINE)
        return sorted(re.findall(r"warlab_\w+", " ".join(rows)))

    assert named_under("plugins", "Rules for one seat") == sorted(
        n for n, h in HOOKS.items() if h.own_seat
    )
    live = [name for name, hook in HOOKS.items() if "game" in hook.arguments]
    assert named_under("hooks", "What `game` shows when") == sorted(live)


def test_the_hook_reference_has_the_limits():
    for words in (
        f"over {limits.MAX_TABLE:,} answers",
        f"at most {limits.MAX_COUNT_NAMES} names, of up to {limits.MAX_NAME_LENGTH} characters",
        f"within ±{limits.MAX_COUNT_AMOUNT:,}",
        f"{limits.TREE_BYTES >> 20} MiB for a variant, and {limits.RUN_TREE_BYTES >> 20} MiB",
    ):
        assert words in page("hooks") + page("live-rules")


def test_every_option_and_column_is_documented():
    flags = {
        flag
        for c in commands.commands.values()
        for p in c.params
        for flag in p.opts
        if "--" in flag
    }
    assert [flag for flag in flags if not re.search(rf"`{flag}[ `]", DOCS)] == []
    assert [name for name in columns.NAMES if f"`{name}`" not in page("commands")] == []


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
    classes = (warlab.Game, Random, warlab.Comparison)
    members = [name for cls in classes for name in vars(cls) if name[0] != "_"]
    fields = [
        field.name
        for cls in (warlab.VariantResult, warlab.GameResult)
        for field in attrs.fields(cls)
        if field.name[0] != "_"
    ]
    names = (*warlab.__all__, *members, *fields)
    assert [name for name in names if not re.search(rf"`[@\w.]*\b{name}\b", DOCS)] == []
