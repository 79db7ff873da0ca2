"""docs/rules.md says what the code does."""

import re

import pytest

from support.built_in import RULES, VARIANTS
from support.manual import page, section
from warlab.catalogue.resolve import Resolver
from warlab.testing import play


def rows(text, heading):
    """The cells of each row, in every table that has this heading."""
    tables = re.findall(rf"^\| {re.escape(heading)} \|\n.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    return [line[2:-2].split(" | ") for table in tables for line in table.splitlines()]


def usage(rule):
    """As in `head-start=CARDS[:only=false]`."""
    text = rule.name
    for option in sorted(rule.options.values(), key=lambda option: not option.main):
        key = "=" if option.main else f":{option.name}="
        text += key + option.name.upper() if option.required else f"[{key}{option.default}]"
    return f"`{text}`"


def test_the_rule_reference_has_every_rule_as_the_code_states_it():
    stated = rows(page("rules"), "Rule | Effect")
    assert sorted(head for head, _ in stated) == sorted(map(usage, RULES))
    effects = dict(stated)
    for rule in RULES:
        assert effects[usage(rule)] == " ".join(rule.doc.split())


def test_the_rule_reference_has_every_named_variant():
    stated = {name.strip("`"): rules for name, rules in rows(page("rules"), "Variant | Rules")}
    assert sorted(stated) == sorted(VARIANTS)
    assert stated.pop("classic") == "None"
    for name, rules in stated.items():
        assert Resolver().one(rules.strip("`")).rules == Resolver().one(name).rules


EDGE_CASES = rows(section(page("rules"), "Edge cases"), "Case | Variant | Hands | Result")


def test_the_rule_reference_has_edge_cases():
    assert len(EDGE_CASES) >= 30


@pytest.mark.parametrize(("_case", "variant", "hands", "stated"), EDGE_CASES)
def test_an_edge_case_comes_out_as_stated(_case, variant, hands, stated):
    result = play(variant.strip("`"), *hands.strip("`").split(" / "))
    outcome = f"seat {result.winner} wins" if result.winner else result.outcome
    if result.period:
        assert stated == f"cycle of period {result.period}"
    else:
        assert stated == f"{outcome} in round {result.rounds}"
