"""What every built-in rule and named variant must live up to."""

import os
from pathlib import Path

import pytest

from support.agreeing import assert_engines_agree, assert_no_card_is_lost, reference_games, rulebook
from support.built_in import RULES, VARIANTS
from support.running import ROOT
from warlab.catalogue.resolve import Resolver

WITH_OPTIONS = {
    "pickup": "pickup=high-first/shuffled",
    "head-start": "head-start=A/Ks",
    "players": "players=4:war=everyone",
    "upset": "upset:card=2:beats=K/A",
    "round-limit": "round-limit=30",
    "deck": "deck:ranks=5:suits=3:copies=2",
    "face-down": "face-down=pips",
    "without": "without=J/Qh",
    "strategy": "strategy=thrifty",
    "steal": "steal=Q:count=2",
    "hand-sizes": "hand-sizes=8/rest",
    "timer": "timer=1m",
    "first-to-cards": "first-to-cards=30",
    "value": "value:cards=red:plus=1",
    "reverse": "reverse=Q",
    "ties": "ties=return",
    "wins-battle": "wins-battle:if-card=Q",
    "forces-war": "forces-war:if-card=Q",
    "give": "give:if-card=Q",
    "give-back": "give-back=best-down",
    "discard": "discard=worst-down",
    "tally": "tally=pots",
}
REFUSED_TOGETHER = (
    {"first-out-wins", "one-pass"},
    {"deck-each", "head-start"},
    {"deck-each", "hand-sizes"},
)
CHANGE_NOTHING = ("immediate-loss", "reshuffle", "tally")


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
class TestEveryRule:
    @pytest.fixture
    def term(self, rule):
        return WITH_OPTIONS.get(rule.name, rule.name)

    def test_states_its_behaviour_and_source(self, rule, term, cli):
        shown = " ".join(cli(f"show {term}").out.split())
        assert rule.summary.endswith(".")
        assert f"Source: {rule.source}" in shown
        assert len(rule.source) > 10
        assert all(option.help for option in rule.options.values())

    def test_plays_alike_on_every_kernel_and_keeps_its_cards(self, term):
        book = rulebook(term)
        assert book.outside.reason is None
        assert_engines_agree(book, games=70, max_rounds=600)
        assert_no_card_is_lost(book)

    def test_changes_the_game_unless_it_is_a_default_or_only_counts(self, rule, term):
        rest = "players=3" if rule.name == "end-at-first-out" else "classic"
        same = (reference_games(rulebook([rest, term])) == reference_games(rulebook(rest))).all()
        assert same == (rule.name in CHANGE_NOTHING)

    def test_reads_back_from_yaml(self, term, cli):
        Path("again.yaml").write_text(cli(f"show {term} --format yaml").out)
        resolver = Resolver()
        assert resolver.one("again.yaml").rules == resolver.one(term).rules

    def test_is_offered_for_one_seat_only_if_it_can_be_played_so(self, rule, term):
        # A score pile is for each seat by itself, but every seat must have one.
        if rule.takes_seat and rule.name != "one-pass":
            assert rulebook(f"{term}@1").uses[0].seat == 1

    def test_can_be_removed(self, rule, term):
        assert Resolver().one(f"{term}+{rule.name}=no").rules == ()

    @pytest.mark.slow
    def test_combines_with_every_other(self, rule, term):
        for other in RULES:
            if {rule.name, other.name} in REFUSED_TOGETHER:
                continue
            combined = f"deck:ranks=9+{WITH_OPTIONS.get(other.name, other.name)}+{term}"
            if "players" in combined:
                combined = combined.replace("/shuffled", "")
            assert_engines_agree(rulebook(combined, check_purity=False), games=2, max_rounds=40)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_named_variant_plays_its_stored_transcript(cli, name):
    """After a deliberate change, run with WARLAB_REWRITE=1, and raise the stream version."""
    stored = ROOT / "tests" / "transcripts" / f"{name}.txt"
    played = cli(f"play {name} --seed 5 --max-rounds 40").out
    if os.environ.get("WARLAB_REWRITE"):
        stored.write_text(played)
    assert played == stored.read_text()
