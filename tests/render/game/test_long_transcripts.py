"""What `play` shows of a very long game, or a very wide round."""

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


@pytest.mark.parametrize("variant", ["face-up=3+players=5", "face-up=6", "strategy-war"])
def test_wide_rounds_keep_their_columns(cli, variant):
    table = cli(f"play {variant} --seed 1").out.split("\nround")[1]
    heading, *lines = f"round{table}".splitlines()
    assert {line.index(" to seat") + 1 for line in lines if " to seat" in line} == {
        heading.index("pot")
    }
    assert max(map(len, lines)) <= 100


def test_a_large_score_is_shown_in_full(cli):
    hands = "--hand", "A A A A A A A", "--hand", "K K K K K K K"
    assert f"= {14**7}" in cli("play face-up=7:score=product", *hands).out
