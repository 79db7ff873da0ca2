"""A variant, which is an ordered list of rules, and the ways to make one list from another.

The order matters: a later rule is asked first, and so overrides an earlier one.
"""

from collections.abc import Iterable, Mapping

import attrs

from warlab.catalogue.conditions import CONDITIONS, Conditions
from warlab.catalogue.rules import RuleType, RuleUse, spell, why_no_conditions
from warlab.errors import InputError
from warlab.limits import MAX_RULES

Rules = tuple[RuleUse, ...]

NO_RULES = "classic"
"""The name of the variant that has no rules."""

# What a `published` block can give. The exact figures need every deal played.
EXACT_FIGURES = ("cycles", "deals", "max-rounds", "max-cards-laid", "period")
FIGURES = (
    "mean-rounds",
    "median-rounds",
    "sd-rounds",
    "mean-wars",
    "mean-cards-laid",
    "median-cards-laid",
    "sd-cards-laid",
    "seat-1-wins",
    *EXACT_FIGURES,
)


@attrs.frozen(kw_only=True)
class Published:
    """Figures that a source gives for a variant, which `warlab reproduce` checks."""

    source: str
    games: int | str
    """The source's sample size, `all` if it played every deal, or `exact` for a proof."""
    figures: Mapping[str, str]
    """As printed, since the number of digits shows the rounding."""


@attrs.frozen(kw_only=True)
class Variant:
    """A named list of rules: one way to play War."""

    name: str
    rules: Rules = ()
    description: str = ""
    published: Published | None = None
    spec: str | None = None
    """A command-line argument that gives this variant, if there is one."""
    sweep: Mapping[str, str] = attrs.Factory(dict)
    """The value that each swept option has here."""
    parts: Mapping[str, Rules] = attrs.field(factory=dict, eq=False)
    """The rules behind each term of its name, if it was joined from terms."""


def with_rule(rules: Rules, use: RuleUse) -> Rules:
    """Add a rule at the end. If that use is there already, it moves and takes the new options."""
    if use.conditions and (reason := why_no_conditions(use.type.hook_names)):
        raise InputError(f"{use.type.name} {reason}")
    options, others, replaced = dict(use.options), [], use.replaces
    for earlier in rules:
        if not _is_same_use(earlier, use):
            others.append(earlier)
            continue
        options = {**earlier.options, **options}
        if not earlier.inherited:
            lost = any(options[name] != text for name, text in earlier.own_options.items())
            replaced = (*earlier.replaces, *[earlier] * lost, *replaced)
    if len(others) >= MAX_RULES:
        raise InputError(f"A variant can have at most {MAX_RULES} rules. Remove some.")
    in_order = {name: options[name] for name in (*use.type.options, *CONDITIONS) if name in options}
    return (*others, attrs.evolve(use, options=in_order, replaces=replaced))


def _is_same_use(one: RuleUse, other: RuleUse) -> bool:
    """Whether naming `other` updates `one`. Another seat or condition makes another use."""
    if one.type is not other.type or (one.type.repeatable and not one.is_about_same_event(other)):
        return False
    return one.seat == other.seat and _unordered(one.conditions) == _unordered(other.conditions)


def _unordered(conditions: Conditions) -> dict[str, set[str]]:
    return {name: set(text.split("/")) for name, text in conditions.items()}


def with_rules(rules: Rules, more: Iterable[RuleUse]) -> Rules:
    """Add all the rules of another variant at the end."""
    for use in more:
        rules = with_rule(rules, attrs.evolve(use, inherited=True))
    return rules


def without_rule(rules: Rules, rule: RuleType, seat: int | None) -> Rules:
    """Remove one seat's use of a rule or, with no seat, every use."""
    if seat and any(use.type is rule and use.seat is None for use in rules):
        raise InputError(
            f"{rule.name} applies to every seat here, so it cannot be removed for seat {seat} "
            f"alone. Remove it with {rule.name}=no, and name it with @ for each seat that keeps it."
        )
    return tuple(use for use in rules if use.type is not rule or seat not in (None, use.seat))


def for_seat(variant: Variant, seat: int) -> Variant:
    """Return the variant with each of its rules applied to one seat only."""
    for use in variant.rules:
        if use.seat not in (None, seat):
            raise InputError(
                f"{variant.name} has {use}, so it cannot be for seat {seat} alone. "
                f"Leave out the @{seat}, and give seats to its rules one by one."
            )
    return Variant(
        name=f"{_as_one_term(variant.name)}@{seat}",
        rules=with_rules((), (attrs.evolve(use, seat=seat) for use in variant.rules)),
        description=f"For seat {seat} only. {variant.description}".strip(),
    )


def under_conditions(variant: Variant, conditions: Conditions) -> Variant:
    """Return the variant with these conditions added to each of its rules."""
    if not variant.rules:
        raise InputError(
            f"{variant.name} has no rule to give a condition to. Name the rules that should hold "
            "then, as in face-down=3:if-war."
        )
    for use in variant.rules:
        for name, text in conditions.items():
            if name in use.type.options or use.options.get(name, text) != text:
                raise InputError(
                    f"{variant.name} has {use}, which has its own {name}. Give conditions to its "
                    "rules one by one."
                )
    uses = (attrs.evolve(use, options={**use.options, **conditions}) for use in variant.rules)
    name = spell(_as_one_term(variant.name), tuple(conditions.items()), None)
    return Variant(name=name, rules=with_rules((), uses))


def _as_one_term(name: str) -> str:
    return f"({name})" if "+" in name else name
