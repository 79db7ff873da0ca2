"""Labels, players and the pace."""

from pathlib import Path

import pytest

import warlab
from support.running import write

QUICK = "--games 5 --seed 1 --jobs 1 --with deck:ranks=3"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--label a", "3 variants and 1 label"),
        ("--label a --label b --label a", "'a' is given twice"),
        ("--label a --label b --label=", "--label is empty"),
        ("--player A --player B --player C --player D", "'D' has no seat"),
        ("--player A --player A", "'A' is given twice"),
        ("--player 3", "players=3"),
    ],
)
def test_names_that_do_not_fit_are_refused_before_play_and_in_a_report(cli, options, words):
    line = f"compare face-down=1,2 players=3 {QUICK} --save r.json"
    cli(f"{line} {options}").refused(words)
    assert not Path("r.json").exists()
    cli(line)
    cli(f"report r.json {options}").refused(words)


def test_the_command_line_python_and_a_file_name_alike(cli):
    flags = "--label Old --label New --player Ada --player Bo"
    typed = cli(f"compare classic jokers {QUICK} {flags}").out
    assert ("Ada" in typed, "New" in typed) == (True, True)
    write("e.yaml", "variants: [classic, jokers]\nlabels: [Old, New]\nplayers: [Ada, Bo]\n")
    assert cli(f"compare e.yaml {QUICK}").out.split("\n\n")[:2] == typed.split("\n\n")[:2]
    run = warlab.compare(
        "classic",
        "jokers",
        games=5,
        seed=1,
        with_="deck:ranks=3",
        labels=["Old", "New"],
        players=["Ada", "Bo"],
    )
    assert (f"{run}\n", run["New"].name) == (typed, "jokers")


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("bell", None),
        ("bell:beat=4 --seconds-per-round 4", None),
        ("bell:beat=4 --seconds-per-round 3..4", None),
        ("bell:beat=4", "--seconds-per-round 4"),
        ("bell --seconds-per-round 6", "beat=6"),
        ("bell --seconds-per-card 2", "in place of --seconds-per-card"),
    ],
)
def test_any_rule_whose_pace_is_not_the_runs_gets_a_warning(cli, line, fix):
    write(
        "bell.py",
        """
        from warlab import Limit, hookimpl, option, rule

        @rule
        class Bell:
            beat: float = option(default=2, from_goal="pace")

            @hookimpl
            def warlab_limits(self):
                return Limit(rounds=int(60 / self.beat))
        """,
    )
    ran = cli(f"compare {line} --plugin bell.py {QUICK}")
    assert ran.code == 0, ran.err
    assert fix in ran.err if fix else "Warning" not in ran.err
