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
from warlab.rulebook.askers.asker import Asker, say_nothing
from warlab.rulebook.askers.battles import BattleAsker
from warlab.rulebook.askers.gates import Keeper, TableShape
from warlab.rulebook.askers.round_end import RoundEndAsker, RoundEndEvent

_AFTER_ROUND = "warlab_after_round"


def make_askers(rules: Sequence[Rule]) -> list[Asker]:
    """Return every hook of every rule, in the order named."""
    answered = {name for rule in rules for name, _ in rule.hooks}
    table = TableShape("warlab_seats" not in answered, "warlab_face_up" in answered)
    askers: list[Asker] = []
    round_ends = defaultdict[int, list[RoundEndAsker]](list)
    for place, rule in enumerate(rules):
        event = [
            other
            for other, each in enumerate(rules)
            if other == place or each.use.is_about_same_event(rule.use)
        ]
        keeper = Keeper(rule, table) if rule.conditions else None
        for asker in _askers_of(rule, place, keeper, [rules[other] for other in event]):
            askers.append(asker)
            if isinstance(asker, RoundEndAsker):
                round_ends[event[0]].append(asker)
    for steps in round_ends.values():
        shared = RoundEndEvent(steps)
        for step in steps:
            step.event = shared
    _number_live_rules(askers)
    return askers


def _askers_of(
    rule: Rule, place: int, keeper: Keeper | None, event: Sequence[Rule]
) -> Iterator[Asker]:
    """Yield a rule's hooks, and an idle one wherever else its conditions are needed.

    `event` has all the uses of the rule that are about the same event, this one included.
    """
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
        # An engine must stop at each battle to fix those values, and after the round to drop them.
        battle = idle("warlab_takes_battle")
        battle.live = True
        yield battle
        if _AFTER_ROUND not in needed:
            yield idle(_AFTER_ROUND)


def _number_live_rules(askers: Sequence[Asker]) -> None:
    """Give each live rule its number. All its hooks share it, and its conditions have another.

    Conditions are numbered last, so that they never change the random stream of a rule.
    """
    numbers, of_rules = itertools.count(), dict[int, LiveRule]()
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
        raise InputError(
            f"A variant can have at most {MAX_RULES} rules, and a live rule can count as two. "
            "Remove some."
        )


def live_rules(askers: Sequence[Asker]) -> dict[LiveRule, str]:
    """Return the rules and the conditions that have a `game`, each with its label."""
    rules = {asker.live_rule: asker.rule for asker in askers if asker.live_rule}
    keepers = ((asker.gate.keeper, asker.rule) for asker in askers if asker.gate)
    return rules | {k.live_rule: f"a condition of {rule}" for k, rule in keepers if k.live_rule}
