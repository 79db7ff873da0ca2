"""From a rule that a variant names to hooks that can be asked."""

import inspect

import attrs

from warlab.catalogue.implementations import CATALOGUE_HOOKS, Function, find_hooks, named_arguments
from warlab.catalogue.rule_options import check_values
from warlab.catalogue.rules import HOW_TO_WRITE_A_HOOK, RuleUse
from warlab.errors import BadRuleError, rule_failure


@attrs.frozen
class Rule:
    """A rule ready to be asked."""

    label: str
    description: str
    source: str
    seat: int | None
    hooks: tuple[tuple[str, Function], ...]
    """Each hook's name and function. Several of a rule's parts may have the same hook."""


def build_rule(use: RuleUse) -> Rule:
    instance, label = use.instance(), str(use)
    holders, description = [instance], use.type.summary
    if not inspect.ismodule(instance):
        check_values(instance, label)
        try:
            if inspect.ismethod(parts := getattr(instance, "parts", None)):
                holders += parts()
            if inspect.ismethod(describe := getattr(instance, "describe", None)):
                description = str(describe())
        except Exception as error:
            raise rule_failure(f"The rule {use} could not be set up", error) from None
    hooks = tuple(
        (name, function)
        for holder in holders
        for name, function in find_hooks(holder, label).items()
        if name not in CATALOGUE_HOOKS
    )
    if not hooks:
        raise BadRuleError(f"{label} has no hook. {HOW_TO_WRITE_A_HOOK}")
    for name, function in hooks:
        named_arguments(name, function, label)
    return Rule(label, description, use.type.source, use.seat, hooks)
