"""Calling one rule's implementation of one hook, and blaming it precisely when it goes wrong."""

import contextlib
import inspect
import itertools
import reprlib
from collections.abc import Generator, Sequence
from typing import Any

from warlab.catalogue.building import Rule
from warlab.catalogue.implementations import Function, marks_of, named_arguments
from warlab.errors import BadAnswerError, InputError, WarlabError, refusal_of, rule_failure
from warlab.game.cards import Card
from warlab.game.hook import Hook, Stage
from warlab.game.question import Question
from warlab.game.view import LiveRule
from warlab.plumbing import stalls
from warlab.rulebook.askers.gates import Gate, Keeper

_MOST_ITEMS = 100_000
_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxstring = 80


def show(value: object) -> str:
    return _SHORT.repr(value)


class Asker:
    """What pluggy calls in place of a rule's own function."""

    is_idle = False
    """Whether it has no hook of its rule's, and is only there for the conditions."""

    def __init__(
        self, rule: Rule, place: int, hook: Hook, function: Function, keeper: Keeper | None = None
    ) -> None:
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
        self.gate = Gate(keeper, hook, rule.seat) if keeper else None
        self.reads = {*self.named, *(self.gate.reads if self.gate else ())}
        """The parts of a question that it or its conditions depend on."""
        self.sees_game = "game" in self.named or hook.stage is Stage.AFTER
        self.live = self.sees_game or bool(self.gate and self.gate.live)
        """Whether it or its conditions must be asked during play."""
        self._is_per_seat = hook.name in ("warlab_face_down", "warlab_winnings")
        self.live_rule: LiveRule | None = None
        self._is_ours = rule.wording.is_ours
        self.has_opinion = self.wraps
        self.decided = False
        """Whether one of its answers was used."""
        self.cancelled = False
        """Whether its conditions have given both cards of a battle the win."""

    def __str__(self) -> str:
        return f"{self.hook.name} of the rule {self.rule}"

    def applies(self, question: Question) -> bool:
        if self.seat is None or self.hook.own_seat is None:
            return True
        return bool(getattr(question, self.hook.own_seat) == self.seat)

    def answer(self, question: Question) -> Any:
        """The rule's opinion, checked."""
        answer = self.opinion(question)
        if answer is not None:
            self.check(question, answer)
            self.decided, question.answered_by = True, self
        return answer

    def opinion(self, question: Question) -> Any:
        """What the rule says, if the question is for its seat and its conditions hold."""
        if self.seat is None and self.gate is None and question.shared is None:
            # The usual case, which may come millions of times.
            return self.call(question)
        if not self.applies(question):
            return None
        if self.gate is None:
            return self._call_once(question)
        if self.sees_game:
            return self._call_once(question) if self.gate.is_open(question) else None
        # A pure rule is asked first. Most of the time it says nothing, and nothing need be read.
        answer = self._call_once(question)
        return answer if answer is not None and self.gate.is_open(question) else None

    def _call_once(self, question: Question) -> Any:
        """Where one question is put for each seat, a rule that names no seat is asked once."""
        earlier = None if "seat" in self.named or not self._is_per_seat else question.shared
        if earlier is None:
            return self.call(question)
        if self not in earlier:
            earlier[self] = self.call(question)
        return earlier[self]

    def _sides(self, question: Question) -> list[Question]:
        """The ways to put a question that are for the rule's seat."""
        return [question] if self.applies(question) else []

    def wrap(self, question: Question) -> Generator[None, Any, Any]:
        """Run a wrapper around the other rules. If it returns None, their answer stands."""
        sides, gate = self._sides(question), self.gate
        # As in `opinion`, a pure wrapper goes first, unless its conditions must pick its side.
        if gate and (self.sees_game or len(sides) > 1):
            sides, gate = [*itertools.islice(filter(gate.is_open, sides), 1)], None
        if not sides:
            return (yield)
        asked = sides[0]
        steps = self._start(asked)
        if self._resume(steps, None, asked) is not steps:
            return (yield)
        try:
            inner = yield
        except BaseException:
            # The wrapper is not shown the error, so that it cannot hide a broken rule.
            with contextlib.suppress(Exception):
                steps.close()
            raise
        # A copy, since the wrapper may change a list, and its conditions may then not hold.
        answer = self._finish(steps, [*inner] if gate and type(inner) is list else inner, asked)
        if answer is None:
            return inner
        if _is_same(answer, inner):
            return answer
        if gate and not gate.is_open(asked):
            return inner
        self.decided, question.changed_by = True, self
        return answer

    def _finish(self, steps: Generator[Any, Any, Any], inner: object, question: Question) -> Any:
        """What a wrapper makes of the other rules' answer, checked."""
        answer = self._resume(steps, inner, question)
        if answer is steps:
            raise BadAnswerError(
                f"The rule {self.rule} yields twice in {self.hook.name}. Keep one."
            )
        if answer is None:
            return None
        self.check_seat()
        if self.hook.every_answer_counts and not isinstance(answer, list):
            raise self.refusal(question, answer, "Return a list of answers, as `yield` gives.")
        for each in answer if self.hook.every_answer_counts else [answer]:
            self.check(question, each)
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
            self.live_rule.asked = self.hook
        try:
            if self._sole:
                return self.function(self._argument(question, self._sole))
            arguments = [self._argument(question, name) for name in self._in_order]
            if not self._by_name:
                return self.function(*arguments)
            return self.function(
                *arguments, **{name: self._argument(question, name) for name in self._by_name}
            )
        except (Exception, SystemExit) as error:
            raise self.failure(error, question) from None

    def _argument(self, question: Question, name: str) -> Any:
        return self.live_rule.game if name == "game" and self.live_rule else getattr(question, name)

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
        shown = [
            name if name == "game" else f"{name}={show(getattr(question, name))}" for name in names
        ]
        return f"{self.hook.name}({', '.join(shown)})"

    def failure(self, error: BaseException, question: Question) -> WarlabError:
        if isinstance(error, InputError):
            return refusal_of(self.rule, str(error))
        return rule_failure(f"The rule {self.rule} failed in {self.asked(question)}", error)

    def refusal(self, question: Question, answer: object, fix: str) -> InputError:
        asked = self.asked(question, also=self.hook.always_read)
        return BadAnswerError(f"The rule {self.rule} answered {asked} with {show(answer)}. {fix}")


def _is_same(answer: object, other: object) -> bool:
    if isinstance(answer, list):
        # It may be the very list that the wrapper was given, and has changed.
        return False
    return answer is other or (not isinstance(answer, Card) and answer == other)


def _positional(named: Sequence[inspect.Parameter], every: Sequence[str]) -> tuple[str, ...]:
    """The arguments that can go by position, which is quicker and suits every signature."""
    names = []
    for parameter, in_its_place in zip(named, every, strict=False):
        if parameter.name != in_its_place or parameter.kind is parameter.KEYWORD_ONLY:
            break
        names.append(parameter.name)
    return tuple(names)
