"""What `play` shows of a very long game."""

import re

import pytest

ENDLESS = "play deck:ranks=1+replay --seed 1 --max-rounds"


def rounds_shown(out):
    numbers = re.findall(r"^ *([\d,]+)  A", out, re.MULTILINE)
    return [int(number.replace(",", "")) for number in numbers]


def test_a_very_long_game_shows_its_start_and_end(cli):
    out = cli(f"{ENDLESS} 5001").out
    assert rounds_shown(out) == [*range(1, 51), *range(4952, 5002)]
    assert "Rounds 51 to 4,951 are left out. --all-rounds shows them." in out
    assert out.splitlines()[-1].startswith("Cutoff")


@pytest.mark.parametrize(("words", "rounds"), [("5000", 5000), ("5001 --all-rounds", 5001)])
def test_any_other_is_shown_whole(cli, words, rounds):
    out = cli(f"{ENDLESS} {words}").out
    assert rounds_shown(out) == list(range(1, rounds + 1))
    assert "left out" not in out
