"""What `warlab check` tells an author, besides whether the rule passes."""

import os
import signal

import pytest

from support.running import plugin, posix, running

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


@posix
@pytest.mark.slow
def test_ctrl_c_stops_the_check_of_a_live_rule():
    plugin("r.py", "after_round(game)", "for _ in range(300): game.hand(1)")
    with running("check r.py --games 20") as process:
        assert any("purity" in line for line in process.stdout)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(timeout=60) == 130
