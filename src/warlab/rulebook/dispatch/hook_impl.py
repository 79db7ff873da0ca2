"""One rule's implementation of one hook, as the dispatcher calls it.

This is where a rule's seat and conditions are applied, its arguments are picked out of the
question, and its answer is checked. Any failure is reported with the rule and the question.
"""

import contextlib
import inspect
import itertools
import reprlib
from collections.abc import Generator, Sequence
from typing import Any

from warlab.catalogue.building import Rule, not_for_one_seat
from warlab.catalogue.implementations import Function, marks_of, named_arguments
from warlab.errors import BadAnswerError, InputError, WarlabError, refusal_of, rule_failure
from warlab.game.cards import Card
from warlab.game.hook import Hook, Stage
from warlab.game.question import Question
from warlab.game.view import Game, LiveRule
from warlab.hookspecs import hookimpl
from warlab.plumbing import stalls
from warlab.rulebook.dispatch.conditions import ConditionCheck, RuleConditions

LaterUses = Sequence["HookImpl"]
"""The impls that can take over from one: the same hook of later uses about the same event."""

_MOST_ITEMS = 100_000
_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxstring = 80


def short_repr(value: object) -> str:
    return _SHORT.repr(value)


@hookimpl
def placeholder_hook() -> None:
    """Stand in for a hook that a rule does not have, but at which its conditions must be tested."""


class HookImpl:
    """One hook of one rule in a variant. pluggy calls this in place of the rule's own function.

    `call` runs the function and nothing more. `unchecked_answer` first applies the seat, the
    conditions and later uses. `answer` also validates the result, and is what the dispatcher calls.
    For a wrapper it calls `wrap` instead.
    """

    def __init__(
        self,
        rule: Rule,
        place: int,
        hook: Hook,
        function: Function,
        conditions: RuleConditions | None = None,
    ) -> None:
        self.rule, self.seat, self.use = rule.label, rule.seat, rule.use
        self.place = place
        """The rule's index in its variant."""
        self.hook, self.function, self.marks = hook, function, marks_of(function)
        self.wraps = bool(self.marks.get("wrapper"))
        self.is_placeholder = function is placeholder_hook
        """Whether it is no hook of the rule's, and is only there for the conditions."""
        parameters = named_arguments(hook.name, function, rule.label)
        self.named = tuple(parameter.name for parameter in parameters)
        """The hook's arguments that the function takes."""
        self._in_order = _positional(parameters, tuple(inspect.signature(function).parameters))
        self._by_name = self.named[len(self._in_order) :]
        self.condition_check = ConditionCheck(conditions, hook, rule.seat) if conditions else None
        self.reads = {*self.named, *(self.condition_check.reads if self.condition_check else ())}
        """The parts of a question that it or its conditions depend on."""
        self.sees_game = "game" in self.named or hook.stage is Stage.AFTER
        self.live = self.sees_game or bool(self.condition_check and self.condition_check.live)
        """Whether it or its conditions must be asked during play."""
        self.always_called = False
        """Whether it uses state outside the game, so that none of its answers may be remembered."""
        self.live_rule: LiveRule | None = None
        self._is_ours = rule.wording.is_ours
        self.has_answered = self.wraps
        """Whether it has been seen to answer any question, even if the answer was not used."""
        self.decided = False
        """Whether one of its answers was used."""
        self.cancelled = False
        """Whether its conditions have given both cards of a battle the win."""

    def __str__(self) -> str:
        return f"{self.hook.name} of the rule {self.rule}"

    @property
    def gives_conditional_values(self) -> bool:
        """Whether it gives cards values that depend on the game through its conditions alone."""
        return self.hook.name == "warlab_value" and self.live and not self.sees_game

    # Whether the rule acts

    def applies(self, question: Question) -> bool:
        """Whether a question is for the rule's seat."""
        if self.seat is None or self.hook.own_seat is None:
            return True
        return bool(getattr(question, self.hook.own_seat) == self.seat)

    def conditions_hold(self, question: Question) -> bool:
        if question.acting is not None and self.gives_conditional_values:
            return self.place in question.acting
        return self.condition_check is None or self.condition_check.holds(question)

    def takes_over(self, question: Question) -> bool:
        """Whether it keeps the earlier uses of its rule from acting on a question."""
        return self.applies(question) and self.conditions_hold(question)

    def _may_act(self, question: Question, later_uses: LaterUses) -> bool:
        if later_uses and any(later.takes_over(question) for later in later_uses):
            return False
        return self.conditions_hold(question)

    # Plain hooks

    def answer(self, question: Question, later_uses: LaterUses = ()) -> Any:
        """Return the rule's checked answer, or None if it has no opinion."""
        answer = self.unchecked_answer(question, later_uses)
        if answer is not None:
            self.check(question, answer)
            self.decided, question.answered_by = True, self
        return answer

    def unchecked_answer(self, question: Question, later_uses: LaterUses = ()) -> Any:
        """Return what the rule says, unchecked, if it may act on this question."""
        if not self.applies(question):
            return None
        if self.condition_check is None and not later_uses:
            return self._call_once(question)
        if self.sees_game:
            return self._call_once(question) if self._may_act(question, later_uses) else None
        # A pure rule is asked first. Most of the time it says nothing, and nothing need be read.
        answer = self._call_once(question)
        return answer if answer is not None and self._may_act(question, later_uses) else None

    def _call_once(self, question: Question) -> Any:
        """Call the rule, but only once for a question that is put for each seat in turn."""
        if question.shared is None or "seat" in self.named:
            return self.call(question)
        if self not in question.shared:
            question.shared[self] = self.call(question)
        return question.shared[self]

    def call(self, question: Question) -> Any:
        """Return just what the function says, with a generator's items as a list."""
        answer = self._start(question)
        if answer is None or not hasattr(answer, "__next__"):
            return answer
        try:
            return list(itertools.islice(answer, _MOST_ITEMS))
        except (Exception, SystemExit) as error:
            raise self.failure(error, question) from None

    @stalls.watched
    def _start(self, question: Question, game: Game | None = None) -> Any:
        if self.live_rule:
            self.live_rule.asked, game = self.hook, game or self.live_rule.game
        arguments = [game if name == "game" else getattr(question, name) for name in self.named]
        try:
            if not self._by_name:
                return self.function(*arguments)
            count = len(self._in_order)
            keywords = dict(zip(self._by_name, arguments[count:], strict=True))
            return self.function(*arguments[:count], **keywords)
        except (Exception, SystemExit) as error:
            raise self.failure(error, question) from None

    # Wrappers

    def wrap(self, question: Question, later_uses: LaterUses = ()) -> Generator[None, Any, Any]:
        """Run a wrapper around the other rules, and return the answer that then stands."""
        if not self.applies(question):
            return (yield)
        # As in `unchecked_answer`, a pure wrapper is asked before its conditions are tested.
        if self.sees_game and not self._may_act(question, later_uses):
            return (yield)
        inner, change = yield from self._around(question)
        if change is None or not (self.sees_game or self._may_act(question, later_uses)):
            return inner
        return self._accept(question, change)

    def _accept(self, question: Question, change: object) -> object:
        self.decided, (question.battle or question).changed_by = True, self
        return change

    def _around(
        self, question: Question, game: Game | None = None
    ) -> Generator[None, Any, tuple[Any, Any]]:
        """Run a wrapper. Return the other rules' answer, and the wrapper's own if that differs."""
        steps = self._start(question, game)
        if self._resume(steps, None, question) is not steps:
            return (yield), None
        try:
            inner = yield
        except BaseException:
            # The wrapper is not shown the error, so that it cannot hide a broken rule.
            with contextlib.suppress(Exception):
                steps.close()
            raise
        # A copy, since the wrapper may change a list, and its conditions may then not hold.
        answer = self._finish(steps, [*inner] if type(inner) is list else inner, question)
        return inner, None if _is_same(answer, inner) else answer

    def _finish(self, steps: Generator[Any, Any, Any], inner: object, question: Question) -> Any:
        """Give a wrapper the other rules' answer, and return its checked reply."""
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

    @stalls.watched
    def _resume(self, steps: Generator[Any, Any, Any], sent: object, question: Question) -> Any:
        """Run a wrapper to its next stop. Return its result, or `steps` itself if it yields."""
        try:
            steps.send(sent)
        except StopIteration as done:
            return done.value
        except (Exception, SystemExit) as error:
            raise self.failure(error, question) from None
        return steps

    # Checks and errors

    def check_seat(self) -> None:
        """Refuse a rule that is given to one seat, if this hook is about the whole table."""
        if self.seat is not None and self.hook.own_seat is None and not self.is_placeholder:
            raise not_for_one_seat(self.rule, self.seat, self.hook.name)

    def check(self, question: Question, answer: object) -> None:
        """Raise an error if the hook's contract does not allow this answer."""
        self.check_seat()
        if fix := self.hook.validate(answer, question):
            raise self.refusal(question, answer, fix)

    def asked(self, question: Question, also: Sequence[str] = ()) -> str:
        """Spell a question as a call, with the arguments that the rule takes and `also` these."""
        names = [name for name in self.hook.arguments if name in (*self.named, *also)]
        shown = [
            name if name == "game" else f"{name}={short_repr(getattr(question, name))}"
            for name in names
        ]
        return f"{self.hook.name}({', '.join(shown)})"

    def failure(self, error: BaseException, question: Question) -> WarlabError:
        """Make the error for an exception that the rule's function raised."""
        if isinstance(error, InputError):
            return refusal_of(self.rule, str(error))
        return rule_failure(f"The rule {self.rule} failed in {self.asked(question)}", error)

    def refusal(self, question: Question, answer: object, fix: str) -> InputError:
        """Make the error for an answer that is not valid."""
        asked = self.asked(question, also=self.hook.always_read)
        return BadAnswerError(
            f"The rule {self.rule} answered {asked} with {short_repr(answer)}. {fix}"
        )


def _is_same(answer: object, other: object) -> bool:
    # Equal cards may be those of different seats.
    return answer is other or (not isinstance(answer, Card) and answer == other)


def _positional(named: Sequence[inspect.Parameter], every: Sequence[str]) -> tuple[str, ...]:
    """Return the arguments that can go by position, which is quicker and suits every signature."""
    names = []
    for parameter, in_its_place in zip(named, every, strict=False):
        if parameter.name != in_its_place or parameter.kind is parameter.KEYWORD_ONLY:
            break
        names.append(parameter.name)
    return tuple(names)
