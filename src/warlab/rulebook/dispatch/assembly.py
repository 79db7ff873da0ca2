"""Making the hooks of a variant's rules ready to call, and numbering its live rules.

`Rulebook` calls `make_impls` once, with the rules that the catalogue has built.

A rule sometimes needs to be reached at a hook that it does not implement: to count a streak for a
condition as a round ends, or to take over from an earlier use that has that hook. It gets a
*placeholder* impl there, which has the rule's conditions and never answers.
"""

import itertools
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from warlab.catalogue.building import Rule
from warlab.catalogue.implementations import is_unconditional
from warlab.errors import InputError
from warlab.game.view import LiveRule
from warlab.hookspecs import HOOKS
from warlab.limits import MAX_RULES
from warlab.rulebook.dispatch.battles import BattleImpl
from warlab.rulebook.dispatch.conditions import PlayShape, RuleConditions
from warlab.rulebook.dispatch.hook_impl import HookImpl, placeholder_hook
from warlab.rulebook.dispatch.round_end import RoundEndEvent, RoundEndImpl

_AFTER_ROUND = "warlab_after_round"


def make_impls(rules: Sequence[Rule]) -> list[HookImpl]:
    """Return every hook of every rule, in the order named."""
    answered = {name for rule in rules for name, _ in rule.hooks}
    shape = PlayShape("warlab_seats" not in answered, "warlab_face_up" in answered)
    impls: list[HookImpl] = []
    round_ends = defaultdict[int, list[RoundEndImpl]](list)
    for place, rule in enumerate(rules):
        event = [
            other
            for other, each in enumerate(rules)
            if other == place or each.use.is_about_same_event(rule.use)
        ]
        conditions = RuleConditions(rule, shape) if rule.conditions else None
        for impl in _impls_of(rule, place, conditions, [rules[other] for other in event]):
            impls.append(impl)
            if isinstance(impl, RoundEndImpl):
                round_ends[event[0]].append(impl)
    for steps in round_ends.values():
        shared = RoundEndEvent(steps)
        for step in steps:
            step.event = shared
    _number_live_rules(impls)
    return impls


def _impls_of(
    rule: Rule, place: int, conditions: RuleConditions | None, event: Sequence[Rule]
) -> Iterator[HookImpl]:
    """Yield a rule's hooks, and a placeholder wherever else its conditions are needed.

    `event` has all the uses of the rule that are about the same event, this one included.
    """
    kinds: dict[str, type[HookImpl]] = {"warlab_battle": BattleImpl}
    if conditions or len(event) > 1:
        kinds[_AFTER_ROUND] = RoundEndImpl

    def placeholder(name: str) -> HookImpl:
        return kinds.get(name, HookImpl)(rule, place, HOOKS[name], placeholder_hook, conditions)

    impls = []
    for name, function in rule.hooks:
        if is_unconditional(function):
            kind = BattleImpl if name == "warlab_battle" else HookImpl
            impls.append(kind(rule, place, HOOKS[name], function))
        else:
            impls.append(kinds.get(name, HookImpl)(rule, place, HOOKS[name], function, conditions))
    # A later use also takes over in the hooks that only an earlier use has.
    needed = {name for each in event[: event.index(rule)] for name, _ in each.conditional_hooks}
    needed |= {_AFTER_ROUND} if conditions and conditions.needs_round_end else set()
    needed -= {name for name, _ in rule.conditional_hooks}
    impls += [placeholder(name) for name in HOOKS if name in needed]
    yield from impls

    if any(impl.gives_conditional_values for impl in impls):
        # An engine must stop at each battle to fix those values, and after the round to drop them.
        battle = placeholder("warlab_takes_battle")
        battle.live = True
        yield battle
        if _AFTER_ROUND not in needed:
            yield placeholder(_AFTER_ROUND)


def _number_live_rules(impls: Sequence[HookImpl]) -> None:
    """Give each live rule its number. All its hooks share it, and its conditions have another.

    Conditions are numbered last, so that they never change the random stream of a rule.
    """
    numbers, of_rules = itertools.count(), dict[int, LiveRule]()
    for impl in impls:
        if impl.sees_game and not impl.is_placeholder:
            if impl.place not in of_rules:
                of_rules[impl.place] = LiveRule(next(numbers))
            impl.live_rule = of_rules[impl.place]
    drawing = Counter[object]()
    for conditions in dict.fromkeys(
        a.condition_check.conditions for a in impls if a.condition_check and a.condition_check.live
    ):
        drawing[conditions.owner] += conditions.draws
        # The stream goes by name, so that the same luck is met whatever other rules are added.
        digest = zlib.crc32(repr((conditions.owner, drawing[conditions.owner])).encode())
        conditions.live_rule = LiveRule(next(numbers), stream=MAX_RULES + digest // 4)
    if max(next(numbers), sum(a.hook.name == _AFTER_ROUND for a in impls)) > MAX_RULES:
        raise InputError(
            f"A variant can have at most {MAX_RULES} rules, and a live rule can count as two. "
            "Remove some."
        )


def live_rules(impls: Sequence[HookImpl]) -> dict[LiveRule, str]:
    """Return the rules and the conditions that have a `game`, each with its label."""
    rules = {impl.live_rule: impl.rule for impl in impls if impl.live_rule}
    all_conditions = (
        (impl.condition_check.conditions, impl.rule) for impl in impls if impl.condition_check
    )
    return rules | {
        k.live_rule: f"a condition of {rule}" for k, rule in all_conditions if k.live_rule
    }
