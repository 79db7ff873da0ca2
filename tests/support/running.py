"""Running warlab, and writing the files that it reads."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import attrs
import pytest

ROOT = Path(__file__).parents[2]
WARLAB = [sys.executable, "-m", "warlab"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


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


@contextlib.contextmanager
def running(line, program=WARLAB, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    with subprocess.Popen(
        [*program, *line.split()], text=True, start_new_session=True, **options
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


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
