"""Refusing a hook that involves chance without naming `game`.

Putting such a hook in a table would freeze one random answer, and every figure would be wrong.
"""

import contextlib
import functools
import inspect
import io
import itertools
import random
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any

from warlab.errors import ImpureRuleError
from warlab.game.faults import Question
from warlab.game.hook import Stage
from warlab.rulebook.askers import Asker, show
from warlab.rulebook.calls import Calls

_MOST_PASSES = 300
_QUESTIONS_PER_HOOK = 12_000
# An answer that holds a whole deck takes long to make and to compare.
_WHOLE_DECK_PASSES = 50


def _ask_repeatedly(
    asker: Asker, ask: Callable[[Question], object], questions: Sequence[Question]
) -> None:
    first = [ask(question) for question in questions]
    asker.has_opinion = asker.wraps or any(answer is not None for answer in first)
    passes = min(_MOST_PASSES, max(2, _QUESTIONS_PER_HOOK // max(1, len(questions))))
    if asker.hook.stage is Stage.DECK:
        passes = min(passes, _WHOLE_DECK_PASSES)
    order = list(range(len(questions)))
    shuffler = random.Random(0)
    # An author who prints to debug has seen every question once already.
    with contextlib.redirect_stdout(io.StringIO()):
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


def check_pure(asker: Asker, calls: Calls, questions: Sequence[Question]) -> None:
    """Ask every question again and again, in different orders, watching for chance."""
    # A wrapper has no answer of its own, so it is asked with the pure rules inside it.
    ask = functools.partial(calls.ask, asker.hook) if asker.wraps else asker.call
    own = [question for question in questions if asker.applies(question)]
    if draws([asker], lambda: _ask_repeatedly(asker, ask, own)):
        raise ImpureRuleError(
            f"The rule {asker.rule} draws from a random generator in {asker.hook.name}. "
            f"{_fix(asker)}"
        )


def draws(askers: Sequence[Asker], action: Callable[[], object]) -> bool:
    """Run an action, and say whether it moved a generator that these hooks can reach."""
    for _ in range(3):
        before = _generator_states(askers)
        action()
        after = _generator_states(askers)
        if after == before:
            return False
        # Another thread may have drawn, or a generator may only now have been imported.
        if threading.active_count() == 1 and len(after) == len(before):
            break
    return True


def _generator_states(askers: Sequence[Asker]) -> list[object]:
    states: list[object] = [random.getstate()]
    numpy = sys.modules.get("numpy.random")
    if numpy:
        states.append(_numpy_state(numpy.get_state()))
    for found in itertools.chain.from_iterable(map(values_in_reach, askers)):
        # In `roll = Random().randint`, the generator is behind a bound method.
        value = found.__self__ if inspect.ismethod(found) or inspect.isbuiltin(found) else found
        if isinstance(value, random.Random) and not isinstance(value, random.SystemRandom):
            states.append(value.getstate())
        elif numpy and isinstance(value, numpy.Generator):
            states.append(repr(value.bit_generator.state))
        elif numpy and isinstance(value, numpy.RandomState):
            states.append(_numpy_state(value.get_state()))
    return states


def _numpy_state(state: Any) -> object:
    return (state[1].tobytes(), *state[2:]) if isinstance(state, tuple) else repr(state)


def values_in_reach(asker: Asker, named_only: bool = False) -> list[object]:
    """A hook's globals, defaults and closure, and the attributes of its rule."""
    function = inspect.unwrap(getattr(asker.function, "__func__", asker.function))
    rule = getattr(asker.function, "__self__", None)
    slots = {slot: getattr(rule, slot, None) for slot in getattr(rule, "__slots__", ())}
    scopes = function.__globals__, vars(type(rule)), slots, getattr(rule, "__dict__", {})
    names = function.__code__.co_names
    values = [v for scope in scopes for n, v in [*scope.items()] if n in names or not named_only]
    values += function.__defaults__ or ()
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):
            values.append(cell.cell_contents)
    return values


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
