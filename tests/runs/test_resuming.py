"""`--resume` goes on only with a run whose saved games still come out the same."""

import json
import shutil
from pathlib import Path

import pytest

from support.running import ROOT, plugin
from warlab.game import streams

FEW = "--seed 1 --engine reference --save run.json --games"
GO_ON = "compare --resume run.json --engine reference"


def as_format_2():
    """Such a file's fingerprints were taken in another way."""
    document = json.loads(Path("run.json").read_text()) | {"format": 2}
    for number, variant in enumerate(document["variants"]):
        variant["fingerprint"] = f"{number:032x}"
        del variant["old_fingerprint"], variant["changes_state"]
    Path("run.json").write_text(json.dumps(document))


@pytest.mark.parametrize("variant", ["classic", "take:if-chance=20%"])
def test_a_run_that_warlab_now_plays_differently_is_refused(cli, monkeypatch, variant):
    cli(f"compare {variant} {FEW} 5")
    before = Path("run.json").read_text()
    game_key = streams.game_key
    monkeypatch.setattr(streams, "game_key", lambda run, game: game_key(run, game + 100))
    cli(f"{GO_ON} --games 8").refused(f"of {variant} took", "start a new run")
    assert Path("run.json").read_text() == before
    assert cli("report run.json").code == 0


def test_a_run_of_format_2_goes_on_to_the_figures_of_an_unbroken_one(cli):
    whole = cli(f"compare classic steal=J {FEW} 8 --format json").json["variants"]
    cli(f"compare classic steal=J {FEW} 4")
    as_format_2()
    assert cli(f"{GO_ON} --games 6").code == 0
    assert json.loads(Path("run.json").read_text())["format"] == 3
    assert cli(f"{GO_ON} --games 8 --format json").json["variants"] == whole


def test_a_stored_run_of_format_3_opens_and_resumes(cli):
    """Never rewrite this file. It fails if the fingerprint of unchanged rules changes."""
    shutil.copy(ROOT / "tests/data/run-format-3.json", "run.json")
    assert cli("report run.json").code == 0
    resumed = cli(f"{GO_ON} --games 6 --format json").json["variants"]
    variants = "classic jokers+round-limit=90 steal=J+face-down=1:if-behind"
    assert resumed == cli(f"compare {variants} {FEW} 6 --format json").json["variants"]


def test_replaying_stands_in_for_the_fingerprint_of_format_2(cli):
    cli(f"compare {plugin('r.py', 'face_down()', 'return 1')} {FEW} 5")
    as_format_2()
    plugin("r.py", "face_down()", "return 2")
    cli(f"{GO_ON} --games 8 --plugin r.py").refused("of r took", "Restore the rules")


def test_other_rules_cannot_be_named_for_a_run_of_format_2(cli):
    cli(f"compare round-limit=5000 {FEW} 5")
    as_format_2()
    cli(f"{GO_ON} round-limit=6000 --games 8").refused("have changed")
    assert cli(f"{GO_ON} round-limit=5000 --games 8").code == 0


@pytest.mark.parametrize("rule", ["classic", "tally=wins"])
def test_a_run_of_every_deal_is_replayed_on_its_own_deals(cli, rule):
    variant = f"deck:ranks=5:suits=1+pickup=winner-first+{rule}"
    cli(f"compare {variant} --all-deals --engine reference --save run.json")
    assert cli(GO_ON).code == 0
