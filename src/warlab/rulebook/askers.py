"""Calling one rule's implementation of one hook, and blaming it precisely when it goes wrong."""

import inspect
import itertools
import reprlib
from collections.abc import Generator, Sequence
from typing import Any

from warlab.catalogue.building import Rule
from warlab.catalogue.implementations import Function, marks_of, named_arguments
from warlab.errors import BadAnswerError, InputError, WarlabError, rule_failure
from warlab.game.answers import WAR
from warlab.game.cards import Card
from warlab.game.faults import Question
from warlab.game.hook import Hook, Stage
from warlab.game.view import LiveRule
from warlab.hookspecs import HOOKS
from warlab.plumbing import stalls

_MOST_ITEMS = 100_000
_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxstring = 80


def show(value: object) -> str:
    return _SHORT.repr(value)


class Asker:
    """What pluggy calls in place of a rule's own function."""

    def __init__(self, rule: Rule, place: int, hook: Hook, function: Function) -> None:
        self.rule, self.seat = rule.label, rule.seat
        self.place = place
        """The rule's place in its variant."""
        self.hook, self.function, self.marks = hook, function, marks_of(function)
        self.wraps = bool(self.marks.get("wrapper"))
        self.parameters = tuple(inspect.signature(function).parameters)
        parameters = named_arguments(hook.name, function, rule.label)
        self.named = tuple(parameter.name for parameter in parameters)
        self._in_order = _positional(parameters, self.parameters)
        self._by_name = self.named[len(self._in_order) :]
        self._sole = self._in_order[0] if len(self._in_order) == len(self.named) == 1 else None
        self.live = "game" in self.named or hook.stage is Stage.AFTER
        self.live_rule: LiveRule | None = None
        self.has_opinion = self.wraps
        self.decided = False
        """Whether one of its answers was used."""

    def __str__(self) -> str:
        return f"{self.hook.name} of the rule {self.rule}"

    def applies(self, question: Question) -> bool:
        if self.seat is None or self.hook.own_seat is None:
            return True
        return bool(question[self.hook.own_seat] == self.seat)

    def answer(self, question: Question) -> Any:
        """The rule's opinion, checked."""
        if not self.applies(question):
            return None
        # Where one question is put for each seat, these answers are shared among them.
        earlier = None if "seat" in self.named else question.get("shared")
        if earlier is None:
            answer = self.call(question)
        elif self in earlier:
            answer = earlier[self]
        else:
            answer = earlier[self] = self.call(question)
        if answer is not None:
            self.check(question, answer)
            self.decided, question["answered_by"] = True, self
        return answer

    def wrap(self, question: Question) -> Generator[None, Any, Any]:
        """Run a wrapper around the other rules. If it returns None, their answer stands."""
        if not self.applies(question):
            return (yield)
        steps = self._start(question)
        if self._resume(steps, None, question) is not steps:
            return (yield)
        inner = yield
        answer = self._resume(steps, inner, question)
        if answer is steps:
            raise BadAnswerError(
                f"The rule {self.rule} yields twice in {self.hook.name}. Keep one."
            )
        if answer is None:
            return inner
        if self.hook.every_answer_counts and not isinstance(answer, list):
            raise self.refusal(question, answer, "Return a list of answers, as `yield` gives.")
        for each in answer if self.hook.every_answer_counts else [answer]:
            self.check(question, each)
        self.decided |= isinstance(answer, list) or not _is_same(answer, inner)
        return answer

    def call(self, question: Question) -> Any:
        """Just what the rule says, with a generator's items as a list."""
        answer = self._start(question)
        if answer is None or not hasattr(answer, "__next__"):
            return answer
        try:
            return list(itertools.islice(answer, _MOST_ITEMS))
        except (Exception, SystemExit) as error:
            raise self.failure(error, question) from None

    @stalls.watched
    def _start(self, question: Question) -> Any:
        if self.live_rule:
            self.live_rule.asked, question["game"] = self.hook, self.live_rule.game
        try:
            if self._sole:
                return self.function(question[self._sole])
            arguments = [question[name] for name in self._in_order]
            if not self._by_name:
                return self.function(*arguments)
            return self.function(*arguments, **{name: question[name] for name in self._by_name})
        except (Exception, SystemExit) as error:
            raise self.failure(error, question) from None

    @stalls.watched
    def _resume(self, steps: Generator[Any, Any, Any], sent: object, question: Question) -> Any:
        """What a wrapper returns, or `steps` itself if it yields."""
        try:
            steps.send(sent)
        except StopIteration as done:
            return done.value
        except (Exception, SystemExit) as error:
            raise self.failure(error, question) from None
        return steps

    def check_seat(self) -> None:
        if self.seat is not None and self.hook.own_seat is None:
            raise InputError(
                f"{self.rule} answers {self.hook.name}, which is about the whole table and cannot "
                f"hold for one seat alone. Leave out @{self.seat}."
            )

    def check(self, question: Question, answer: object) -> None:
        self.check_seat()
        if fix := self.hook.fault(answer, question):
            raise self.refusal(question, answer, fix)

    def asked(self, question: Question, also: Sequence[str] = ()) -> str:
        names = [name for name in self.hook.arguments if name in (*self.named, *also)]
        shown = [name if name == "game" else f"{name}={show(question[name])}" for name in names]
        return f"{self.hook.name}({', '.join(shown)})"

    def failure(self, error: BaseException, question: Question) -> WarlabError:
        if isinstance(error, InputError):
            return InputError(f"{self.rule}: {error}")
        return rule_failure(f"The rule {self.rule} failed in {self.asked(question)}", error)

    def refusal(self, question: Question, answer: object, fix: str) -> InputError:
        asked = self.asked(question, also=self.hook.always_read)
        return BadAnswerError(f"The rule {self.rule} answered {asked} with {show(answer)}. {fix}")


class BattleAsker(Asker):
    """Asks both ways round, and makes one answer of the two."""

    def applies(self, question: Question) -> bool:
        return self.seat in (None, question["seat"], question["other_seat"])

    def answer(self, question: Question) -> Any:
        mirrored = {
            "card": question["other"],
            "other": question["card"],
            "seat": question["other_seat"],
            "other_seat": question["seat"],
            "depth": question["depth"],
        }
        one_way = self.call(question) if self.seat in (None, question["seat"]) else None
        other_way = self.call(mirrored) if self.seat in (None, mirrored["seat"]) else None
        if one_way is None and other_way is None:
            return None
        verdicts = set()
        for asked, answer in ((question, one_way), (mirrored, other_way)):
            if answer is not None:
                self.check(asked, answer)
                verdicts.add(self.hook.plain(answer, question))
        if len(verdicts) > 1:
            raise self._contradiction(question, one_way, other_way)
        self.decided = True
        return (question["card"], question["other"], WAR)[verdicts.pop()]

    def _contradiction(self, question: Question, one_way: object, other_way: object) -> InputError:
        fix = (
            f"Asked the other way round, it answered {show(other_way)}: a different winner each "
            "way. Return a card only where it wins, and None otherwise."
        )
        if self.live:
            fix += " To use chance once a battle, answer only when seat < other_seat."
        return self.refusal(question, one_way, fix)


def _is_same(answer: object, other: object) -> bool:
    return answer is other or (not isinstance(answer, Card) and answer == other)


def _positional(named: Sequence[inspect.Parameter], every: Sequence[str]) -> tuple[str, ...]:
    """The arguments that can go by position, which is quicker and suits every signature."""
    names = []
    for parameter, in_its_place in zip(named, every, strict=False):
        if parameter.name != in_its_place or parameter.kind is parameter.KEYWORD_ONLY:
            break
        names.append(parameter.name)
    return tuple(names)


def make_askers(rules: Sequence[Rule]) -> list[Asker]:
    """In the order named. The live hooks of one rule share its `game`."""
    askers: list[Asker] = []
    live_rules: dict[int, LiveRule] = {}
    for place, rule in enumerate(rules):
        for name, function in rule.hooks:
            kind = BattleAsker if name == "warlab_battle" else Asker
            askers.append(asker := kind(rule, place, HOOKS[name], function))
            if asker.live:
                asker.live_rule = live_rules.setdefault(place, LiveRule(len(live_rules)))
    return askers
