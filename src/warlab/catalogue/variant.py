"""A variant: an ordered list of rules with their options."""

from collections.abc import Iterable, Mapping

import attrs

from warlab.catalogue.rules import RuleType, RuleUse
from warlab.errors import InputError
from warlab.limits import MAX_RULES

Rules = tuple[RuleUse, ...]

# What a `published` block can give. The last five need every deal played.
FIGURES = (
    "mean-rounds",
    "median-rounds",
    "sd-rounds",
    "mean-wars",
    "mean-cards-laid",
    "median-cards-laid",
    "sd-cards-laid",
    "seat-1-wins",
    "cycles",
    "deals",
    "max-rounds",
    "max-cards-laid",
    "period",
)
EXACT_FIGURES = FIGURES[-5:]


@attrs.frozen(kw_only=True)
class Published:
    source: str
    games: int | str
    """The source's sample size, `all` if it played every deal, or `exact` for a proof."""
    figures: Mapping[str, str]
    """As printed, since the number of digits shows the rounding."""


@attrs.frozen(kw_only=True)
class Variant:
    name: str
    rules: Rules = ()
    description: str = ""
    published: Published | None = None
    spec: str | None = None
    """A command-line argument that gives this variant, if there is one."""
    sweep: Mapping[str, str] = attrs.Factory(dict)
    """The value that each swept option has here."""


def with_rule(rules: Rules, use: RuleUse) -> Rules:
    """Name a rule last. Naming it again keeps the options that are not given anew."""
    if not use.type.repeatable:
        for earlier in rules:
            if earlier.type is use.type:
                use = RuleUse(use.type, {**earlier.options, **use.options})
        rules = without_rule(rules, use.type)
    if len(rules) >= MAX_RULES:
        raise InputError(f"A variant can have at most {MAX_RULES} rules. Remove some.")
    options = {name: use.options[name] for name in use.type.options if name in use.options}
    return (*rules, RuleUse(use.type, options))


def with_rules(rules: Rules, more: Iterable[RuleUse]) -> Rules:
    for use in more:
        rules = with_rule(rules, use)
    return rules


def without_rule(rules: Rules, rule: RuleType) -> Rules:
    return tuple(use for use in rules if use.type is not rule)
