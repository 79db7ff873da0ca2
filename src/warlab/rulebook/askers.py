"""Calling one rule's implementation of one hook, and blaming it precisely when it goes wrong."""

import inspect
import math
import numbers
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from warlab.catalogue.building import Rule
from warlab.catalogue.hooks import ARGUMENTS, CATALOGUE_HOOKS, Hook, Manager, named_arguments
from warlab.errors import BadAnswerError, InputError, WarlabError, rule_failure
from warlab.game.view import Game

Question = tuple[Any, ...]

QUESTION_NAMES = {
    hook: tuple(name for name in arguments if name != "game")
    for hook, arguments in ARGUMENTS.items()
    if hook not in CATALOGUE_HOOKS
}

_ADAPTER = """
def ask({names}):
    try:
        return function({passed})
    except (Exception, SystemExit) as error:
        raise asker.failure(error, ({names})) from None
"""

# A battle is asked about both ways round. This gives the two answers, or None if both are None.
_BOTH_WAYS = """
def both_ways({names}):
    try:
        answer = function({passed})
        card, other = other, card
        seat, other_seat = other_seat, seat
        mirrored = function({passed})
    except (Exception, SystemExit) as error:
        raise asker.failure(error, ({names})) from None
    return None if answer is None and mirrored is None else (answer, mirrored)
"""

_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxstring = 80


@attrs.define(eq=False)
class Asker:
    rule: str
    place: int
    """The rule's place in its variant."""
    hook: str
    function: Hook
    named: tuple[str, ...] = attrs.field(init=False)
    live: bool = attrs.field(init=False)
    ask: Callable[..., Any] = attrs.field(init=False)
    """Takes all of the hook's arguments but `game`, and passes on those that the rule names."""
    both_ways: Callable[..., Any] = attrs.field(init=False)
    game: Game | None = None
    has_opinion: bool = False
    decided: bool = False
    """Whether one of its answers was used."""

    def __attrs_post_init__(self) -> None:
        parameters = named_arguments(self.hook, self.function, self.rule)
        self.named = tuple(parameter.name for parameter in parameters)
        self.live = "game" in self.named or self.hook == "warlab_after_round"
        # Generated, because a general dispatcher would cost more than most live hooks do.
        source = (_ADAPTER + _BOTH_WAYS).format(
            names="".join(f"{name}, " for name in QUESTION_NAMES[self.hook]),
            passed=", ".join(_passing(parameters, self.function)),
        )
        scope: dict[str, Any] = {"function": self.function, "asker": self}
        exec(compile(source, "<warlab adapter>", "exec"), scope)
        self.ask, self.both_ways = scope["ask"], scope["both_ways"]

    def settled(self, *question: object) -> Any:
        return self.exhausted(self.ask(*question), question)

    def exhausted(self, answer: Any, question: Question) -> Any:
        """An answer, as a list if the hook is a generator."""
        if not isinstance(answer, Iterator):
            return answer
        try:
            return [item for item, _ in zip(answer, range(100_000), strict=False)]
        except Exception as error:
            raise self.failure(error, question) from None

    def asked(self, question: Question, also: Sequence[str] = ()) -> str:
        pairs = zip(QUESTION_NAMES[self.hook], question, strict=True)
        shown = [f"{name}={show(value)}" for name, value in pairs if name in (*self.named, *also)]
        return f"{self.hook}({', '.join(shown + ['game'] * ('game' in self.named))})"

    def failure(self, error: BaseException, question: Question) -> WarlabError:
        if isinstance(error, InputError):
            return InputError(f"{self.rule}: {error}")
        return rule_failure(f"The rule {self.rule} failed in {self.asked(question)}", error)

    def refusal(
        self, question: Question, answer: object, fix: str, also: Sequence[str] = ()
    ) -> InputError:
        asked = self.asked(question, also)
        return BadAnswerError(f"The rule {self.rule} answered {asked} with {show(answer)}. {fix}")


def _passing(named: Sequence[inspect.Parameter], function: Hook) -> Iterator[str]:
    """By position, which is quicker, as far as the signature allows."""
    every = inspect.signature(function).parameters.values()
    for parameter, in_its_place in zip(named, every, strict=False):
        value = "asker.game" if parameter.name == "game" else parameter.name
        by_position = parameter == in_its_place and parameter.kind is not parameter.KEYWORD_ONLY
        yield value if by_position else f"{parameter.name}={value}"


def show(value: object) -> str:
    return _SHORT.repr(value)


Askers = Mapping[str, Sequence[Asker]]
"""Each hook's askers, the rule named last first."""


def make_askers(rules: Sequence[Rule]) -> Askers:
    manager = Manager(rule.hooks for rule in rules)
    return {
        hook: [
            Asker(rules[place].label, place, hook, function)
            for place, function in manager.implementations(hook)
        ]
        for hook in QUESTION_NAMES
    }


def decide(
    askers: Sequence[Asker], question: Question, fault: Callable[[Any], str | None], default: Any
) -> Any:
    """The first opinion. `fault` says what is wrong with an answer, if anything is."""
    for asker in askers:
        if (answer := asker.settled(*question)) is not None:
            return _accept(asker, question, answer, fault)
    return default


def gather(
    askers: Sequence[Asker], question: Question, fault: Callable[[Any], str | None]
) -> list[Any]:
    """Every opinion, in the order that the rules were named."""
    answers = [(asker, asker.settled(*question)) for asker in reversed(askers)]
    return [_accept(a, question, answer, fault) for a, answer in answers if answer is not None]


def _accept(
    asker: Asker, question: Question, answer: Any, fault: Callable[[Any], str | None]
) -> Any:
    if fix := fault(answer):
        raise asker.refusal(question, answer, fix, also=["cards_left"])
    asker.decided = True
    return answer


def is_whole(number: Any, lowest: float, highest: float = math.inf) -> bool:
    if type(number) is not int and (
        isinstance(number, bool) or not isinstance(number, numbers.Integral)
    ):
        return False
    return lowest <= int(number) <= highest
