"""What becomes of a file that output is sent to."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.running import WARLAB
from warlab.plumbing import files
from warlab.runs.workers import driver

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX devices and modes")
LINE = "compare classic --games 3 --seed 1 --engine reference --jobs 1"


@pytest.mark.parametrize(("mode", "kept"), [("a", "earlier\n"), ("w", "")])
@pytest.mark.slow
def test_standard_output_is_added_to_when_it_is_a_file(cli, mode, kept):
    table = cli(f"{LINE} --games-csv g.csv").out
    Path("all.txt").write_text("earlier\n")
    for more in ("", "--output /dev/stdout --format table"):
        with Path("all.txt").open(mode) as file:
            words = f"{LINE} --games-csv /dev/stdout {more}".split()
            subprocess.run([*WARLAB, *words], stdout=file, check=True)
    runs = 2 if kept else 1
    assert Path("all.txt").read_text() == kept + runs * (Path("g.csv").read_text() + table)


def test_any_open_descriptor_is_added_to_and_gets_a_saved_run_once(cli, monkeypatch):
    monkeypatch.setattr(driver, "CHECKPOINT_SECONDS", 0)
    Path("runs.jsonl").write_text("{}\n")
    with Path("runs.jsonl").open("a") as file:
        assert cli(f"{LINE} --save /dev/fd/{file.fileno()}").code == 0
    earlier, run = map(json.loads, Path("runs.jsonl").read_text().splitlines())
    assert (earlier, run["played"]) == ({}, 3)


@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_replaced_file_keeps_its_permissions_and_its_links(mode):
    Path("real.txt").write_text("old")
    Path("real.txt").chmod(mode)
    Path("link.txt").symlink_to("real.txt")
    files.write("link.txt", "new")
    assert (Path("real.txt").read_text(), Path("real.txt").stat().st_mode & 0o777) == ("new", mode)


def test_a_file_that_root_replaces_keeps_its_owner():
    if os.geteuid() != 0:
        pytest.skip("only root can give a file away")
    Path("a.txt").touch()
    os.chown("a.txt", 1234, 5678)
    files.write("a.txt", "new")
    assert (Path("a.txt").stat().st_uid, Path("a.txt").stat().st_gid) == (1234, 5678)


def test_long_names_that_start_alike_have_locks_of_their_own():
    with files.locked(["x" * 240 + "a", "x" * 240 + "b"]):
        assert len(list(Path().iterdir())) == 2
    assert not list(Path().iterdir())


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_is_written_to_anyway(cli, monkeypatch, number):
    def no_locks(*_given):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("fcntl.flock", no_locks)
    Path("out").mkdir()
    ran = cli(f"{LINE} --output out/a.json")
    assert ran.code == 0, ran.err
    assert json.loads(Path("out/a.json").read_text())["variants"][0]["games"] == 3
    assert [path.name for path in Path("out").iterdir()] == ["a.json"]
