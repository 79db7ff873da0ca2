"""What `warlab check` tells an author, besides whether the rule passes."""

import threading

import pytest

from support.running import plugin
from warlab.engines.fast.engine import FastEngine

SMALL = "deck:ranks=4"


def checked(cli, line):
    ran = cli(f"check {line}")
    assert ran.code == 0, ran.out
    return " ".join(ran.out.split())


class TestSeats:
    def test_a_rule_that_reads_alike_for_both_but_favours_one_gets_a_remark(self, cli):
        body = "if game.winner and game.pot[-1].seat != game.winner: return Win(seat=game.winner)"
        words = checked(cli, f"{SMALL}+{plugin('r.py', 'after_round(game)', body)} --games 40")
        assert "remark seats seat 1 won" in words
        assert "seat 1's cards before seat 2's" in words

    @pytest.mark.parametrize("variant", ["classic", "r.py@1", "head-start=A/K"])
    def test_a_fair_variant_or_one_that_means_to_be_unfair_gets_none(self, cli, variant):
        plugin("r.py", "value(card)", "return card.rank + 2")
        assert "remark" not in checked(cli, f"{SMALL}+{variant} --games 40")


def test_no_kernel_runs_on_the_main_thread_where_it_would_swallow_ctrl_c(cli, monkeypatch):
    threads, play = set(), FastEngine.play

    def noting(*arguments):
        threads.add(threading.current_thread())
        return play(*arguments)

    monkeypatch.setattr(FastEngine, "play", noting)
    checked(cli, f"{SMALL}+streak --games 3")
    assert threads
    assert threading.main_thread() not in threads
