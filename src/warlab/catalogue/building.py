"""From a rule that a variant names to hooks that can be asked."""

import inspect
from collections.abc import Mapping

import attrs

from warlab.catalogue.hooks import CATALOGUE_HOOKS, Hook, find_hooks, named_arguments
from warlab.catalogue.options import check_values
from warlab.catalogue.rules import HOW_TO_WRITE_A_HOOK, RuleUse
from warlab.errors import BadRuleError, rule_failure


@attrs.frozen
class Rule:
    """A rule ready to be asked."""

    label: str
    description: str
    source: str
    hooks: Mapping[str, Hook]


def play_hooks(holder: object, owner: str) -> dict[str, Hook]:
    found = find_hooks(holder, owner)
    return {name: hook for name, hook in found.items() if name not in CATALOGUE_HOOKS}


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
    hooks: dict[str, Hook] = {}
    for holder in holders:
        hooks |= play_hooks(holder, label)
    if not hooks:
        raise BadRuleError(f"{label} has no hook. {HOW_TO_WRITE_A_HOOK}")
    for name, hook in hooks.items():
        named_arguments(name, hook, label)
    return Rule(label, description, use.type.source, hooks)
