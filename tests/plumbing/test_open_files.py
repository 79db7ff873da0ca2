"""Output to a file that another program has open, which Windows refuses to replace."""

import errno
import os
from pathlib import Path

import pytest

import warlab
from warlab.runs.storage.games_csv import GamesCsv
from warlab.runs.workers.driver import Driver

LINE = "compare classic --games 3 --seed 1 --engine reference --jobs 1"


@pytest.fixture
def open_elsewhere(monkeypatch):
    """The names of the files that may be neither renamed nor replaced, as on Windows."""
    names, replace = set(), os.replace

    def replace_unless_open(source, target):
        if names & {Path(source).name, Path(target).name}:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_open)
    return names


def before_play(monkeypatch, action):
    drive = Driver.drive
    monkeypatch.setattr(Driver, "drive", lambda *given: (action(), drive(*given))[1])


def folder():
    return {path.name: path.read_text() for path in Path().iterdir()}


FLAGS = [("--games-csv", "a.csv"), ("--output", "a.csv"), ("--save", "a.json"), ("--plot", "a.svg")]


@pytest.mark.parametrize(("flag", "name"), FLAGS)
def test_it_is_refused_before_play(cli, monkeypatch, open_elsewhere, flag, name):
    Path(name).write_text("earlier")
    open_elsewhere.add(name)
    before_play(monkeypatch, lambda: pytest.fail("It played."))
    cli(f"{LINE} {flag} {name}").refused(name, "open in another program", "Close it")
    assert folder() == {name: "earlier"}


@pytest.mark.parametrize(("flag", "name"), FLAGS)
def test_one_that_is_opened_during_play_costs_no_figures(
    cli, monkeypatch, open_elsewhere, flag, name
):
    table = cli(LINE).out
    Path(name).write_text("earlier")
    before_play(monkeypatch, lambda: open_elsewhere.add(name))
    ran = cli(f"{LINE} {flag} {name}")
    assert (ran.code, ran.out) == (1, table)
    assert "Close it" in ran.err
    assert folder() == {name: "earlier"}


def test_python_gets_its_result_and_a_warning(monkeypatch, open_elsewhere):
    before_play(monkeypatch, lambda: open_elsewhere.add("a.csv"))
    with pytest.warns(RuntimeWarning, match="Close it"):
        run = warlab.compare("classic", games=3, engine="reference", jobs=1, games_csv="a.csv")
    assert run[0].games == 3


def test_a_disk_that_fills_with_games_costs_no_figures_either(cli, monkeypatch):
    def full(*_given):
        raise OSError(errno.ENOSPC, "No space left")

    table = cli(LINE).out
    Path("a.csv").write_text("earlier")
    monkeypatch.setattr(GamesCsv, "_write", full)
    ran = cli(f"{LINE} --games-csv a.csv")
    assert (ran.code, ran.out) == (1, table)
    assert "No space left" in ran.err
    assert folder() == {"a.csv": "earlier"}
