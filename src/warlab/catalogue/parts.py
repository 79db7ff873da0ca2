"""Joining the terms of an argument, such as `peace+jokers=1`, into one variant.

`resolve` looks up what each term stands for: a whole variant, or one rule with its options. Those
are the parts that are joined here, from left to right.
"""

import itertools
from collections.abc import Container, Mapping

import attrs

from warlab.catalogue.building import build_rule
from warlab.catalogue.rules import RuleType, RuleUse, rule_type
from warlab.catalogue.terms import (
    Term,
    apply_term,
    check_default_is_replaced,
    removes_only_a_default,
)
from warlab.catalogue.variant import NO_RULES, Rules, Variant, with_rules
from warlab.errors import InputError
from warlab.plumbing.words import normal


@attrs.frozen
class RuleTerm:
    """A term that names one rule, with the value that any sweep gives it in this variant."""

    rule: RuleType
    term: Term
    sweep: Mapping[str, str]

    @property
    def spec(self) -> str:
        """The term as it would be typed. Like a `Variant`, it has a `spec` and a `name`."""
        return self.rule.term(self.term.name, self.term.values, self.term.seat)

    @property
    def name(self) -> str:
        return self.spec


Part = Variant | RuleTerm


def from_object(holder: object) -> Variant:
    """Make a variant of one rule that was passed from Python as a class, object or function."""
    if holder is None or isinstance(holder, int | float | dict):
        raise InputError(f"{holder!r} is not a variant. Options go by keyword, as in games=1000.")
    rule = rule_type(holder, None)
    build_rule(RuleUse(rule))
    values = attrs.asdict(holder, recurse=False) if attrs.has(type(holder)) else {}  # type: ignore[arg-type]
    name = rule.name + "".join(f":{normal(key)}={value}" for key, value in values.items())
    return Variant(name=name, rules=(RuleUse(rule),), description=rule.summary)


def free_name(name: str, taken: Container[str]) -> str:
    """Return the name, or if that is taken the first of `name (2)`, `name (3)` that is not."""
    copies = (f"{name} ({copy})" for copy in itertools.count(2))
    return next(each for each in itertools.chain([name], copies) if each not in taken)


def join(parts: tuple[Part, ...]) -> Variant:
    """Apply the parts in order, so that later ones add, update or remove rules."""
    if len(parts) == 1 and isinstance(parts[0], Variant):
        return parts[0]
    rules: Rules = ()
    sweep: dict[str, str] = {}
    turned_off = []
    for part in parts:
        # Two uses of one rule may each be swept.
        for option, value in part.sweep.items():
            sweep[free_name(option, sweep)] = value
        if isinstance(part, Variant):
            rules = with_rules(rules, part.rules)
        else:
            turned_off += [part.rule] if removes_only_a_default(rules, part.rule, part.term) else []
            rules = apply_term(rules, part.rule, part.term)
    for rule in turned_off:
        check_default_is_replaced(rules, rule)
    specs = [part.spec for part in parts]
    return Variant(
        name="+".join(part.name for part in parts) or NO_RULES,
        rules=rules,
        spec="+".join(map(str, specs)) if specs and all(specs) else None,
        sweep=sweep,
        parts={p.name: p.rules if isinstance(p, Variant) else (RuleUse(p.rule),) for p in parts},
    )
