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
from warlab.rulebook.askers import Asker, show
from warlab.rulebook.calls import Calls
from warlab.rulebook.inspection.generators import Generators
from warlab.rulebook.inspection.reach import reach_of

_MOST_PASSES = 300
_QUESTIONS_PER_HOOK = 12_000
# An answer that holds a whole deck takes long to make and to compare.
_WHOLE_DECK_PASSES = 50
# An author who prints to debug should not be flooded.
_PRINTED_QUESTIONS = 100


def check_pure(asker: Asker, calls: Calls, questions: Sequence[Question]) -> None:
    """Ask a hook its questions many times, in different orders, and refuse it if it varies."""
    reach, own = reach_of([asker.function]), [each for each in questions if asker.applies(each)]
    most = _PRINTED_QUESTIONS if reach.prints else _QUESTIONS_PER_HOOK
    passes = min(_MOST_PASSES, max(2, most // max(1, len(own))))
    if asker.hook.stage is Stage.DECK:
        passes = min(passes, _WHOLE_DECK_PASSES)
    ask = asking(asker, calls)
    if Generators([reach]).are_drawn_from(lambda: _ask_repeatedly(asker, ask, own, passes)):
        raise ImpureRuleError(
            f"The rule {asker.rule} draws from a random generator in {asker.hook.name}. "
            f"{_fix(asker)}"
        )


def asking(asker: Asker, calls: Calls) -> Callable[[Question], object]:
    """Return a function that asks one hook. A wrapper is asked with the pure rules inside it."""
    return functools.partial(calls.ask, asker.hook) if asker.wraps else asker.call


def _ask_repeatedly(
    asker: Asker, ask: Callable[[Question], object], questions: Sequence[Question], passes: int
) -> None:
    first = [ask(question) for question in questions]
    asker.has_opinion = asker.wraps or any(answer is not None for answer in first)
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
                    f"The rule {asker.rule} answered {asker.asked(questions[place])} with "
                    f"{show(first[place])}, and then with {show(answer)}. {_fix(asker)}"
                )


def _differ(one: Any, other: Any) -> bool:
    try:
        if one == other:
            return False
    except ValueError:
        pass
    # Two plain objects never compare equal. Such an answer is refused later, for what it is.
    return repr(one) != repr(other) and not (type(one) is type(other) and " at 0x" in repr(one))


def _fix(asker: Asker) -> str:
    if "game" not in asker.hook.arguments:
        return "This hook must always give the same answer: warlab shuffles and deals by itself."
    return (
        "A hook without `game` is asked before play, so one answer would stand for every game. "
        "Name the argument `game`, and use game.rng for chance and game.scratch for memory."
    )
