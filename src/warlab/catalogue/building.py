"""Instantiating a rule that a variant names, and finding its hooks.

This is the last step of the catalogue: a `RuleUse`, which is only text, becomes a `Rule` with
functions that the rulebook can call.
"""

import inspect

import attrs

from warlab.catalogue.conditions import CONDITIONS, Conditions, can_be_tested, goes_by_any_seat
from warlab.catalogue.implementations import (
    CATALOGUE_HOOKS,
    Function,
    find_hooks,
    is_unconditional,
    named_arguments,
)
from warlab.catalogue.names import is_built_in
from warlab.catalogue.rule_options import check_values
from warlab.catalogue.rules import HOW_TO_WRITE_A_HOOK, RuleUse, why_no_conditions
from warlab.catalogue.wording import Say, Wording
from warlab.errors import BadRuleError, InputError, refusal_of, rule_failure
from warlab.hookspecs import HOOKS


@attrs.frozen
class Rule:
    """One rule of a variant with its options filled in, and its hooks ready to be called."""

    use: RuleUse
    name: str
    label: str
    """The use as it is typed, such as `take=2@1`, which names it in messages."""
    wording: Wording
    source: str
    seat: int | None
    whole_table: bool
    """Whether it is about the whole table, even in hooks that have a seat."""
    hooks: tuple[tuple[str, Function], ...]
    """Each hook's name and function. Several of a rule's parts may have the same hook."""

    @property
    def conditional_hooks(self) -> list[tuple[str, Function]]:
        """The hooks that conditions apply to."""
        return [(name, each) for name, each in self.hooks if not is_unconditional(each)]

    @property
    def conditions(self) -> Conditions:
        return self.wording.conditions

    @property
    def description(self) -> str:
        """The rule's sentence with its conditions, but without its seat."""
        return self.wording.in_words(None)

    def in_words(self, say: Say = str) -> str:
        """Say what the rule does, when and for whom. `say` rewords only what warlab wrote."""
        sentence = self.wording.sentence or f"Play with {self.label}."
        return attrs.evolve(self.wording, sentence=sentence).in_words(self.seat, say)


def not_for_one_seat(rule: str, seat: int, hook: str = "") -> InputError:
    """Make the error for giving one seat a rule, or a `hook` of it, that is about all of them."""
    subject = f"{rule} answers {hook}, which" if hook else rule
    error = InputError(
        f"{subject} is about the whole table, and cannot hold for one seat alone. Leave out "
        f"@{seat}."
    )
    error.reason = "This rule is about the whole table, so it cannot be for one seat alone."
    return error


def build_rule(use: RuleUse) -> Rule:
    """Make the rule's object with its options, find its hooks, and refuse what cannot work."""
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
        raise not_for_one_seat(label, use.seat)
    if use.conditions and (reason := why_no_conditions(name for name, _ in hooks)):
        raise InputError(f"{use.type.name} {reason}")
    conditional = [HOOKS[name] for name, function in hooks if not is_unconditional(function)]
    for name, text in use.conditions.items():
        if not any(can_be_tested(CONDITIONS[name], text, hook) for hook in conditional):
            raise refusal_of(
                use,
                "this rule is settled as a round starts, when there are no cards on the table and "
                "no war. Use a condition on the cards held, on the round or on chance."
                if conditional
                else "all its hooks are unconditional, so it takes no conditions.",
            )
    wording = Wording(
        sentence=description or (f"Play with {use.type.name}." if use.conditions else ""),
        conditions=use.conditions,
        by_any_seat=use.type.whole_table
        or any(goes_by_any_seat(hook, use.seat) for hook in conditional),
        hooks=tuple(conditional),
        is_ours=is_built_in(use.type.origin),
    )
    return Rule(
        use, use.type.name, label, wording, use.type.source, use.seat, use.type.whole_table, hooks
    )
