"""Every example in `--help`, and in the tables of docs/commands.md, is run."""

import re
import shlex
import shutil

import pytest

from support.running import ROOT, plugin, write
from warlab.cli import warlab as commands

PAGE = (ROOT / "docs" / "commands.md").read_text("utf-8")
COMPARE = "compare classic last-card-up"


def table_cells(heading, column):
    for table in re.findall(rf"^\| {heading} \|.*\n\|[-|]+\n((?:\|.*\n)+)", PAGE, re.MULTILINE):
        for row in table.splitlines():
            yield from re.findall("`(.+?)`", row.split(" | ")[column])


def whole_commands():
    for command in (commands, *commands.commands.values()):
        yield from re.findall(r"^ +warlab (.*)", command.help, re.MULTILINE)


def option_examples():
    """In an option's help, an example stands in brackets, or is written as --flag=value."""
    for option in commands.commands["compare"].params:
        text = getattr(option, "help", None) or ""
        yield from re.findall(r"--[\w-]+=\S+", text)
        for example in re.findall(r"\((.+?)\)", text):
            yield example if example[:2] == "--" else f"{option.opts[0]} {shlex.quote(example)}"


OPTIONS = [
    *table_cells("Option", 2),
    *(f"--measure {name}" for name in table_cells("Measure", 0)),
    *(f"--columns {name} --within 9m" for name in table_cells("Columns", 0)),
    *option_examples(),
]


def test_the_examples_are_found():
    assert {"--sort=-wins", "--within 1h30", "--measure wins", "--by value"} <= set(OPTIONS)
    assert "compare face-down=0..5 --sort" in whole_commands()


@pytest.mark.parametrize("options", dict.fromkeys(OPTIONS))
def test_an_option(cli, options):
    shutil.copytree(ROOT / "examples", "examples")
    ran = cli(f"{COMPARE} --games 100", *shlex.split(options))
    assert ran.code == 0, ran.err


@pytest.mark.slow
@pytest.mark.parametrize("line", dict.fromkeys(whole_commands()))
def test_a_whole_command(cli, line, monkeypatch):
    # The real one opens a browser, and never returns.
    monkeypatch.setattr("warlab.web.server.serve", lambda *_, **__: None)
    cli(f"{COMPARE} --games 100 --save run.json")
    words = shlex.split(line)
    for word in words:
        if word.endswith(".py"):
            plugin(word, "face_down()", "return 1")
        elif word.endswith(".yaml"):
            write(word, "rules: [jokers]")
        elif word == "deals.txt":
            write(word, "A K / 2 3")
    ran = cli("", *words)
    assert ran.code == 0, ran.err
