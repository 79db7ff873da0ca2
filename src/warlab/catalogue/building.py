"""From a rule that a variant names to hooks that can be asked."""

import inspect

import attrs

from warlab.catalogue.conditions import Conditions, goes_by_any_seat
from warlab.catalogue.implementations import CATALOGUE_HOOKS, Function, find_hooks, named_arguments
from warlab.catalogue.names import is_built_in
from warlab.catalogue.rule_options import check_values
from warlab.catalogue.rules import HOW_TO_WRITE_A_HOOK, RuleUse, why_no_conditions
from warlab.catalogue.wording import Say, Wording
from warlab.errors import BadRuleError, InputError, rule_failure
from warlab.game.hook import Stage
from warlab.hookspecs import HOOKS


@attrs.frozen
class Rule:
    """A rule ready to be asked."""

    name: str
    label: str
    wording: Wording
    source: str
    seat: int | None
    whole_table: bool
    """Whether it is about the whole table, even in hooks that have a seat."""
    hooks: tuple[tuple[str, Function], ...]
    """Each hook's name and function. Several of a rule's parts may have the same hook."""

    @property
    def conditions(self) -> Conditions:
        return self.wording.conditions

    @property
    def description(self) -> str:
        """What it does and when, whichever seat it is for."""
        return self.wording.in_words(None)

    def in_words(self, say: Say = str) -> str:
        """What it does, when and for whom. `say` rewords only what warlab wrote."""
        sentence = self.wording.sentence or f"Play with {self.label}."
        return attrs.evolve(self.wording, sentence=sentence).in_words(self.seat, say)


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
    if use.seat and use.type.whole_table:
        raise InputError(
            f"{use} is about the whole table, and cannot hold for one seat alone. Leave out "
            f"@{use.seat}."
        )
    if use.conditions and (reason := why_no_conditions(name for name, _ in hooks)):
        raise InputError(f"{use.type.name} {reason}")
    wording = Wording(
        sentence=description or (f"Play with {use.type.name}." if use.conditions else ""),
        conditions=use.conditions,
        by_any_seat=use.type.whole_table
        or any(goes_by_any_seat(HOOKS[name], use.seat) for name, _ in hooks),
        after_round=all(HOOKS[name].stage is Stage.AFTER for name, _ in hooks),
        is_ours=is_built_in(use.type.origin),
    )
    return Rule(
        use.type.name, label, wording, use.type.source, use.seat, use.type.whole_table, hooks
    )
