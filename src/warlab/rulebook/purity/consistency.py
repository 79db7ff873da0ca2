"""Refusing a pure hook whose answers are not consistent, before it is put in a table.

A table of a hook that involves chance would freeze one random answer, and every figure would be
wrong. So the hook is asked each question several times, and watched for draws.
"""

import functools
import random
from collections.abc import Callable, Sequence
from typing import Any

from warlab.errors import ImpureRuleError
from warlab.game.hook import Stage
from warlab.game.question import Question
from warlab.rulebook.dispatch import HookImpl, short_repr
from warlab.rulebook.dispatch.dispatcher import Dispatcher
from warlab.rulebook.purity.generators import Generators
from warlab.rulebook.purity.reach import reach_of

_MOST_PASSES = 300
_QUESTIONS_PER_HOOK = 12_000
# An answer that holds a whole deck takes long to make and to compare.
_WHOLE_DECK_PASSES = 50
# An author who prints to debug should not be flooded.
_PRINTED_QUESTIONS = 100


def check_pure(impl: HookImpl, dispatcher: Dispatcher, questions: Sequence[Question]) -> None:
    """Ask a hook its questions many times, in different orders, and refuse it if it varies."""
    reach, own = reach_of([impl.function]), [each for each in questions if impl.applies(each)]
    most = _PRINTED_QUESTIONS if reach.prints else _QUESTIONS_PER_HOOK
    passes = min(_MOST_PASSES, max(2, most // max(1, len(own))))
    if impl.hook.stage is Stage.DECK:
        passes = min(passes, _WHOLE_DECK_PASSES)
    ask = asking(impl, dispatcher)
    if Generators([reach]).are_drawn_from(lambda: _ask_repeatedly(impl, ask, own, passes)):
        raise ImpureRuleError(
            f"The rule {impl.rule} draws from a random generator in {impl.hook.name}. {_fix(impl)}"
        )


def asking(impl: HookImpl, dispatcher: Dispatcher) -> Callable[[Question], object]:
    """Return a function that asks one hook. A wrapper is asked with the pure rules inside it."""
    return functools.partial(dispatcher.ask, impl.hook) if impl.wraps else impl.call


def _ask_repeatedly(
    impl: HookImpl, ask: Callable[[Question], object], questions: Sequence[Question], passes: int
) -> None:
    """Ask all the questions `passes` times, and raise an error if any answer changes."""
    first = [ask(question) for question in questions]
    impl.has_answered = impl.wraps or any(answer is not None for answer in first)
    order = list(range(len(questions)))
    shuffler = random.Random(0)
    for turn in range(passes - 1):
        if turn % 8 == 1:
            shuffler.shuffle(order)
        else:
            order.reverse()
        for place in order:
            answer = ask(questions[place])
            if answer is not first[place] and _differ(answer, first[place]):
                raise ImpureRuleError(
                    f"The rule {impl.rule} answered {impl.asked(questions[place])} with "
                    f"{short_repr(first[place])}, and then with {short_repr(answer)}. {_fix(impl)}"
                )


def _differ(one: Any, other: Any) -> bool:
    try:
        if one == other:
            return False
    except ValueError:
        pass
    # Two plain objects never compare equal. Such an answer is refused later, for what it is.
    return repr(one) != repr(other) and not (type(one) is type(other) and " at 0x" in repr(one))


def _fix(impl: HookImpl) -> str:
    if "game" not in impl.hook.arguments:
        return "This hook must always give the same answer: warlab shuffles and deals by itself."
    return (
        "A hook without `game` is asked before play, so one answer would stand for every game. "
        "Name the argument `game`, and use game.rng for chance and game.scratch for memory."
    )
