"""Check an installed warlab on Windows, as a user would use it. `.ci/wine` runs this under Wine.

It needs the web extra, and only the standard library besides. The figures that it expects are the
README's, which the test suite checks on Linux.
"""

import contextlib
import doctest
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

README = (Path(__file__).parents[1] / "README.md").read_text("utf-8")
WARLAB = shutil.which("warlab", path=Path(sys.executable).parent)


def run(line, code=0):
    done = subprocess.run([WARLAB, *line.split()], capture_output=True, text=True, timeout=900)
    assert done.returncode == code, f"warlab {line} gave {done.returncode}:\n{done.stderr}"
    assert "Traceback" not in done.stderr, done.stderr
    return done


def the_readmes_figures_with_yaml_and_a_plugin():
    for text, name in re.findall(r"```\w+\n(# (\S+)\n.*?)```", README, re.DOTALL):
        Path(name).write_text(text, "utf-8")
    examples = re.findall(r"\$ warlab (compare [^\n]*)\n(.*?)```", README, re.DOTALL)
    assert any(".py" in line for line, _ in examples)
    for line, shown in examples:
        out = run(f"{line} --jobs 2 --engine fast").stdout
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out


def a_live_rule_is_learnt():
    """One that the kernel cannot learn gives the same figures, only far more slowly."""
    run("compare revenge.py --games 100 --engine fast --jobs 1 --save live.json")
    [variant] = json.loads(Path("live.json").read_bytes())["variants"]
    assert (variant["engine"], variant["notes"]) == ("fast", []), variant["notes"]


def wildcards():
    assert "grandma" in run("compare *.yaml --games 10").stdout


def a_saved_run():
    line = "compare classic jokers --seed 1 --format json"
    half = run(f"{line} --games 5000 --save run.json").stdout
    assert run("report run.json --format json").stdout == half
    resumed = run("compare --resume run.json --games 10000 --format json").stdout
    assert resumed == run(f"{line} --games 10000").stdout


def a_csv_that_is_open_elsewhere():
    line = "compare classic --games 100 --games-csv games.csv"
    run(line)
    earlier = Path("games.csv").read_bytes()
    with Path("games.csv").open():
        assert "Close it" in run(line, code=2).stderr
    assert Path("games.csv").read_bytes() == earlier
    run(line)
    assert Path("games.csv").read_bytes() != earlier
    assert not list(Path().glob(".*")), "A temporary file or a lock was left behind."


@contextlib.contextmanager
def served():
    command = [WARLAB, "serve", "--no-browser", "--port", "0", "--plugin", "revenge.py"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as lab:
        try:
            yield lab.stdout.readline().split()[-1]
        finally:
            lab.terminate()
        # The workers share this pipe, so it closes only once they have ended too.
        errors = lab.communicate(timeout=120)[1]
        assert not errors, errors


def fetch(address):
    request = urllib.request.Request(address, headers={"X-Warlab": "1"})
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=900)


def the_lab():
    with served() as lab:

        def answer(path):
            message = json.loads(fetch(f"{lab}ask/{path}").readlines()[-1])
            assert "error" not in message, message
            return message

        assert b"lab.js" in fetch(lab).read()
        assert fetch(f"{lab}static/lab.js").headers.get_content_type() == "text/javascript"
        assert answer("sheet?game=revenge")["seats"] == 2
        assert "game" in answer("watch")
        question = "name=Zo%C3%AB&player=Zo%C3%AB"
        with ThreadPoolExecutor(10) as pupils:
            answers = list(pupils.map(answer, [f"compare?{question}"] * 10))
        assert all("Zoë" in each["html"] for each in answers)
        csv = answer(f"war.csv?{question}")["file"]
        assert csv.startswith("\N{BYTE ORDER MARK}")
        assert "Zoë" in csv
        port = lab.rstrip("/").rpartition(":")[2]
        assert "is in use" in run(f"serve --no-browser --port {port}", code=2).stderr


if __name__ == "__main__":
    os.chdir(tempfile.mkdtemp())
    for check in (
        the_readmes_figures_with_yaml_and_a_plugin,
        a_live_rule_is_learnt,
        wildcards,
        a_saved_run,
        a_csv_that_is_open_elsewhere,
        the_lab,
    ):
        print(f"-- {check.__name__.replace('_', ' ')}", flush=True)
        check()
    print("All passed.")
