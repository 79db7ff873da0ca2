"""Making the hooks of a variant's rules ready to call, and numbering its live rules."""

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
<<<<<<< Updated upstream
from warlab.rulebook.askers.asker import Asker, say_nothing
from warlab.rulebook.askers.battles import BattleAsker
from warlab.rulebook.askers.gates import Keeper, TableShape
from warlab.rulebook.askers.round_end import RoundEndAsker, RoundEndEvent
=======
from warlab.rulebook.dispatch.battles import BattleImpl
from warlab.rulebook.dispatch.conditions import RuleConditions, TableShape
from warlab.rulebook.dispatch.hook_impl import HookImpl, say_nothing
from warlab.rulebook.dispatch.round_end import RoundEndEvent, RoundEndImpl
>>>>>>> Stashed changes

_AFTER_ROUND = "warlab_after_round"


<<<<<<< Updated upstream
def make_askers(rules: Sequence[Rule]) -> list[Asker]:
    """Return every hook of every rule, in the order named."""
    answered = {name for rule in rules for name, _ in rule.hooks}
    table = TableShape("warlab_seats" not in answered, "warlab_face_up" in answered)
    askers: list[Asker] = []
    round_ends = defaultdict[int, list[RoundEndAsker]](list)
=======
def make_impls(rules: Sequence[Rule]) -> list[HookImpl]:
    """Return every hook of every rule, in the order named."""
    answered = {name for rule in rules for name, _ in rule.hooks}
    table = TableShape("warlab_seats" not in answered, "warlab_face_up" in answered)
    impls: list[HookImpl] = []
    round_ends = defaultdict[int, list[RoundEndImpl]](list)
>>>>>>> Stashed changes
    for place, rule in enumerate(rules):
        event = [
            other
            for other, each in enumerate(rules)
            if other == place or each.use.is_about_same_event(rule.use)
        ]
<<<<<<< Updated upstream
        keeper = Keeper(rule, table) if rule.conditions else None
        for asker in _askers_of(rule, place, keeper, [rules[other] for other in event]):
            askers.append(asker)
            if isinstance(asker, RoundEndAsker):
                round_ends[event[0]].append(asker)
=======
        conditions = RuleConditions(rule, table) if rule.conditions else None
        for impl in _impls_of(rule, place, conditions, [rules[other] for other in event]):
            impls.append(impl)
            if isinstance(impl, RoundEndImpl):
                round_ends[event[0]].append(impl)
>>>>>>> Stashed changes
    for steps in round_ends.values():
        shared = RoundEndEvent(steps)
        for step in steps:
            step.event = shared
<<<<<<< Updated upstream
    _number_live_rules(askers)
    return askers


def _askers_of(
    rule: Rule, place: int, keeper: Keeper | None, event: Sequence[Rule]
) -> Iterator[Asker]:
=======
    _number_live_rules(impls)
    return impls


def _impls_of(
    rule: Rule, place: int, conditions: RuleConditions | None, event: Sequence[Rule]
) -> Iterator[HookImpl]:
>>>>>>> Stashed changes
    """Yield a rule's hooks, and an idle one wherever else its conditions are needed.

    `event` has all the uses of the rule that are about the same event, this one included.
    """
<<<<<<< Updated upstream
    kinds: dict[str, type[Asker]] = {"warlab_battle": BattleAsker}
    if keeper or len(event) > 1:
        kinds[_AFTER_ROUND] = RoundEndAsker

    def idle(name: str) -> Asker:
        return kinds.get(name, Asker)(rule, place, HOOKS[name], say_nothing, keeper)

    askers = []
    for name, function in rule.hooks:
        if is_unconditional(function):
            kind = BattleAsker if name == "warlab_battle" else Asker
            askers.append(kind(rule, place, HOOKS[name], function))
        else:
            askers.append(kinds.get(name, Asker)(rule, place, HOOKS[name], function, keeper))
    # An exception also holds in the hooks that only an earlier use has.
    needed = {name for each in event[: event.index(rule)] for name, _ in each.conditional_hooks}
    needed |= {_AFTER_ROUND} if keeper and keeper.needs_round_end else set()
    needed -= {name for name, _ in rule.conditional_hooks}
    askers += [idle(name) for name in HOOKS if name in needed]
    yield from askers

    if any(asker.gives_conditional_values for asker in askers):
=======
    kinds: dict[str, type[HookImpl]] = {"warlab_battle": BattleImpl}
    if conditions or len(event) > 1:
        kinds[_AFTER_ROUND] = RoundEndImpl

    def idle(name: str) -> HookImpl:
        return kinds.get(name, HookImpl)(rule, place, HOOKS[name], say_nothing, conditions)

    impls = []
    for name, function in rule.hooks:
        if is_unconditional(function):
            kind = BattleImpl if name == "warlab_battle" else HookImpl
            impls.append(kind(rule, place, HOOKS[name], function))
        else:
            impls.append(kinds.get(name, HookImpl)(rule, place, HOOKS[name], function, conditions))
    # An exception also holds in the hooks that only an earlier use has.
    needed = {name for each in event[: event.index(rule)] for name, _ in each.conditional_hooks}
    needed |= {_AFTER_ROUND} if conditions and conditions.needs_round_end else set()
    needed -= {name for name, _ in rule.conditional_hooks}
    impls += [idle(name) for name in HOOKS if name in needed]
    yield from impls

    if any(impl.gives_conditional_values for impl in impls):
>>>>>>> Stashed changes
        # An engine must stop at each battle to fix those values, and after the round to drop them.
        battle = idle("warlab_takes_battle")
        battle.live = True
        yield battle
        if _AFTER_ROUND not in needed:
            yield idle(_AFTER_ROUND)


<<<<<<< Updated upstream
def _number_live_rules(askers: Sequence[Asker]) -> None:
=======
def _number_live_rules(impls: Sequence[HookImpl]) -> None:
>>>>>>> Stashed changes
    """Give each live rule its number. All its hooks share it, and its conditions have another.

    Conditions are numbered last, so that they never change the random stream of a rule.
    """
    numbers, of_rules = itertools.count(), dict[int, LiveRule]()
<<<<<<< Updated upstream
    for asker in askers:
        if asker.sees_game and not asker.is_idle:
            if asker.place not in of_rules:
                of_rules[asker.place] = LiveRule(next(numbers))
            asker.live_rule = of_rules[asker.place]
    drawing = Counter[object]()
    for keeper in dict.fromkeys(a.gate.keeper for a in askers if a.gate and a.gate.live):
        drawing[keeper.owner] += keeper.draws
        # The stream goes by name, so that the same luck is met whatever other rules are added.
        digest = zlib.crc32(repr((keeper.owner, drawing[keeper.owner])).encode())
        keeper.live_rule = LiveRule(next(numbers), stream=MAX_RULES + digest // 4)
    if max(next(numbers), sum(a.hook.name == _AFTER_ROUND for a in askers)) > MAX_RULES:
=======
    for impl in impls:
        if impl.sees_game and not impl.is_idle:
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
>>>>>>> Stashed changes
        raise InputError(
            f"A variant can have at most {MAX_RULES} rules, and a live rule can count as two. "
            "Remove some."
        )


<<<<<<< Updated upstream
def live_rules(askers: Sequence[Asker]) -> dict[LiveRule, str]:
    """Return the rules and the conditions that have a `game`, each with its label."""
    rules = {asker.live_rule: asker.rule for asker in askers if asker.live_rule}
    keepers = ((asker.gate.keeper, asker.rule) for asker in askers if asker.gate)
    return rules | {k.live_rule: f"a condition of {rule}" for k, rule in keepers if k.live_rule}
=======
def live_rules(impls: Sequence[HookImpl]) -> dict[LiveRule, str]:
    """Return the rules and the conditions that have a `game`, each with its label."""
    rules = {impl.live_rule: impl.rule for impl in impls if impl.live_rule}
    all_conditions = (
        (impl.condition_check.conditions, impl.rule) for impl in impls if impl.condition_check
    )
    return rules | {
        k.live_rule: f"a condition of {rule}" for k, rule in all_conditions if k.live_rule
    }
>>>>>>> Stashed changes
