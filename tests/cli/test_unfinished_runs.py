"""No command writes its output over an unfinished run."""

from pathlib import Path

import attrs

import warlab
from warlab.cli import warlab as commands
from warlab.runs.storage import saved

LINES = {
    "compare": "compare classic --games 2",
    "find": "find --within 15m",
    "play": "play classic --deals deals.txt",
    "report": "report whole.json",
    "reproduce": "reproduce",
    "show": "show classic",
}


def test_every_command_with_an_output_refuses_to_overwrite_an_unfinished_run(cli):
    warlab.compare("classic", games=2, seed=1, engine="reference", jobs=1).save("whole.json")
    saved.save(attrs.evolve(saved.load("whole.json"), complete=False), "run.json")
    Path("deals.txt").write_text("A K / 2 3\n")
    before = Path("run.json").read_bytes()

    for name, command in commands.commands.items():
        if any("--output" in parameter.opts for parameter in command.params):
            cli(f"{LINES[name]} --output run.json").refused("unfinished run")
    assert Path("run.json").read_bytes() == before
