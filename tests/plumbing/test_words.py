"""Numbers, near misses and shell words."""

import shlex
import sys

import pytest

from warlab.errors import InputError, nearest
from warlab.plumbing.words import shell_word, whole_number


@pytest.mark.parametrize(
    "text", ["1000000", "1e6", "1,000,000", "1_000_000", "1 000 000", "1\u202f000k", "1000K", "1M"]
)
def test_a_million(text):
    assert whole_number(text) == 1_000_000


def test_a_unit_may_follow_a_fraction():
    assert (whole_number("2.5k"), whole_number("0.1 M")) == (2500, 100_000)


@pytest.mark.parametrize("text", ["1.000", "1.500k", "1,5k", "10 00", "20m", "1.0001k", "k", "1.5"])
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(InputError):
        whole_number(text)


def test_a_minute_is_not_a_million_rounds(cli):
    out = cli("compare round-limit=5 --games 0.1k --within 1M --engine reference").out
    assert "100 games" in out
    assert "over in 1m" in out


@pytest.mark.parametrize(
    ("word", "near"),
    [
        ("nmae", ["name"]),
        ("desc", ["description"]),
        ("pickup", ["pickup_key"]),
        ("round", ["after_round"]),
        ("games", []),
        ("before_round", []),
        ("after_war", []),
        ("rip", []),
    ],
)
def test_only_what_is_really_near_is_suggested(word, near):
    assert nearest(word, ["name", "description", "after_round", "pickup_key"]) == near


@pytest.mark.parametrize("word", [r"rules\mine.py", r"C:\my rules\a.py", "Tom's & (Jo's)", "A K"])
def test_a_word_is_quoted_so_that_every_shell_takes_it(word):
    assert shell_word(word) == f'"{word}"'
    assert shlex.split(shell_word(word)) == [word]


@pytest.mark.parametrize(
    ("word", "on_windows"),
    [(r"\\host\a.py", r'"\\host\a.py"'), ("rules\\", r'"rules\\"'), ("$a!.py", '"$a!.py"')],
)
def test_where_shells_differ_the_systems_own_is_served(monkeypatch, word, on_windows):
    monkeypatch.setattr(sys, "platform", "linux")
    assert shell_word(word) == f"'{word}'"
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_word(word) == on_windows
