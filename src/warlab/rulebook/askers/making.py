"""The askers of a variant, and the views of the game that they need."""

import itertools
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from warlab.catalogue.building import Rule
from warlab.errors import InputError
from warlab.game.question import Question
from warlab.game.view import LiveRule
from warlab.hookspecs import HOOKS, hookimpl
from warlab.limits import MAX_RULES
from warlab.rulebook.askers.asker import Asker
from warlab.rulebook.askers.battles import BattleAsker
from warlab.rulebook.askers.gates import Keeper


class _RoundKeeper(Asker):
    """A `warlab_after_round` that also keeps the memory of its rule's conditions."""

    def opinion(self, question: Question) -> Any:
        assert self.gate is not None
        self.gate.keeper.count_pot(self.hook)
        answer = None if self.is_idle else super().opinion(question)
        self.gate.keeper.forget_draw(self.hook)
        return answer


@hookimpl(tryfirst=True)
def _say_nothing() -> None:
    """For conditions that must see each round end, where their rule does not."""


def make_askers(rules: Sequence[Rule]) -> list[Asker]:
    """In the order named."""
    two_seats = all(name != "warlab_seats" for rule in rules for name, _ in rule.hooks)
    askers: list[Asker] = []
    for place, rule in enumerate(rules):
        askers += _askers_of(rule, place, Keeper(rule, two_seats) if rule.conditions else None)
    _give_views(askers)
    return askers


def _askers_of(rule: Rule, place: int, keeper: Keeper | None) -> Iterator[Asker]:
    kinds: dict[str, type[Asker]] = {"warlab_battle": BattleAsker}
    if keeper and keeper.needs_each_round:
        after = HOOKS["warlab_after_round"]
        if [name for name, _ in rule.hooks].count(after.name) == 1:
            kinds[after.name] = _RoundKeeper
        else:
            idle = _RoundKeeper(rule, place, after, _say_nothing, keeper)
            idle.is_idle = True
            yield idle
    for name, function in rule.hooks:
        yield kinds.get(name, Asker)(rule, place, HOOKS[name], function, keeper)


def _give_views(askers: Sequence[Asker]) -> None:
    """A rule's live hooks share one `game`, and its conditions have another.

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
        drawing[keeper.owner] += "if-chance" in keeper.values
        # The stream goes by name, so that the same luck is met whatever other rules are added.
        digest = zlib.crc32(repr((keeper.owner, drawing[keeper.owner])).encode())
        keeper.live_rule = LiveRule(next(numbers), stream=MAX_RULES + digest // 4)
    if next(numbers) > MAX_RULES:
        raise InputError(
            f"A variant can have at most {MAX_RULES} rules, and the conditions of a live rule "
            "count as one more. Remove some."
        )


def live_rules(askers: Sequence[Asker]) -> dict[LiveRule, str]:
    """The rules and the conditions that have a `game`, each with its label."""
    rules = {asker.live_rule: asker.rule for asker in askers if asker.live_rule}
    keepers = ((asker.gate.keeper, asker.rule) for asker in askers if asker.gate)
    return rules | {k.live_rule: f"a condition of {rule}" for k, rule in keepers if k.live_rule}
