"""What `warlab check` tells an author, besides whether the rule passes."""

import pytest

from support.running import plugin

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


class TestSpeed:
    @pytest.mark.parametrize(
        ("signature", "body", "standing"),
        [
            ("extra_cards()", "return [Card(2)]", "is asked only before play"),
            ("value(card)", "return -card.rank", "is a table"),
            ("face_down(depth)", "return depth", "is a table"),
            ("after_round(game)", "game.winner", "is no table, and none of its questions"),
            ("after_round(game)", "game.rng.random()", "is no table, and 100% of its questions"),
            ("after_round(game)", "print(end='')", "is called every time, because"),
        ],
    )
    def test_each_hook_has_a_line(self, cli, signature, body, standing):
        words = checked(cli, f"{SMALL}+{plugin('r.py', signature, body)} --games 20")
        assert f"speed warlab_{signature.partition('(')[0]} {standing}" in words

    def test_a_slow_hook_is_named_with_its_line_and_a_cure(self, cli):
        plugin("r.py", "after_round(game)", "game.winner\ngame.rng.random()")
        words = checked(cli, f"{SMALL}+r.py --games 20")
        assert "(r.py, line 6) calls game.rng.random(). game.rng.chance(p)" in words

    def test_what_cannot_be_remembered_is_named_with_its_line(self, cli):
        plugin("r.py", "after_round(game)", "game.winner\nprint(end='')")
        assert "r uses `print` (r.py, line 6)" in checked(cli, f"{SMALL}+r.py --games 2")
