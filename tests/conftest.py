import json
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import attrs
import pytest
from hypothesis import HealthCheck, Phase, settings

from warlab.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    # Shrinking a variant takes minutes.
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
WARLAB = [sys.executable, "-m", "warlab"]


@attrs.frozen
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    def refused(self, *words, code=2):
        assert (self.code, self.out) == (code, ""), self.err
        assert "Traceback" not in self.err
        for word in words:
            assert word in self.err


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Run a command in this process. Its arguments are split at spaces; any others follow."""

    def run(line, *more):
        code = main([*line.split(), *map(str, more)])
        return Ran(code, *capsys.readouterr())

    return run


def spawn(line, *more, **options):
    """Run a command in a process of its own."""
    done = subprocess.run(
        [*WARLAB, *line.split(), *more], capture_output=True, text=True, timeout=200, **options
    )
    return Ran(done.returncode, done.stdout, done.stderr)


def wait_for(condition):
    deadline = time.monotonic() + 100
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
    return name


def plugin(name, signature, body, before=""):
    """Write a plugin file with one hook."""
    lines = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    head = f"from warlab import *\n{before}\n"
    return write(name, f"{head}@hookimpl\ndef warlab_{signature}:\n{lines}\n")
