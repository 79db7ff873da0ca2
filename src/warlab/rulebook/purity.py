"""Refusing a hook that involves chance without naming `game`.

Putting such a hook in a table would freeze one random answer, and every figure would be wrong.
"""

import contextlib
import inspect
import itertools
import random
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from warlab.errors import ImpureRuleError
from warlab.rulebook.askers import Asker, Question, show
from warlab.rules.hooks import ARGUMENTS

_MOST_PASSES = 300
_QUESTIONS_PER_HOOK = 12_000
_WHOLE_DECK_PASSES = 50
_WHOLE_DECK_HOOKS = ("warlab_deck", "warlab_extra_cards", "warlab_deal")


def _ask_repeatedly(asker: Asker, questions: Sequence[Question]) -> None:
    passes = min(_MOST_PASSES, max(2, _QUESTIONS_PER_HOOK // max(1, len(questions))))
    ask = asker.ask if questions and questions[0] else asker.settled
    first = list(itertools.starmap(ask, questions))
    asker.has_opinion = any(answer is not None for answer in first)
    if asker.hook in _WHOLE_DECK_HOOKS:
        passes = _WHOLE_DECK_PASSES
    order = list(range(len(questions)))
    shuffler = random.Random(0)
    for turn in range(passes - 1):
        if turn % 8 == 1:
            shuffler.shuffle(order)
        else:
            order.reverse()
        for place in order:
            answer = ask(*questions[place])
            if answer is not first[place] and _differ(answer, first[place]):
                raise ImpureRuleError(
                    f"The rule {asker.rule} answered {asker.asked(questions[place])} with "
                    f"{show(first[place])}, and then with {show(answer)}. {_fix(asker)}"
                )


def check_pure(asker: Asker, questions: Sequence[Question]) -> None:
    """Ask every question again and again, in different orders, watching for chance."""
    if draws([asker], lambda: _ask_repeatedly(asker, questions)):
        raise ImpureRuleError(
            f"The rule {asker.rule} draws from a random generator in {asker.hook}. {_fix(asker)}"
        )


def draws(askers: Sequence[Asker], action: Callable[[], object]) -> bool:
    """Run an action, and say whether it moved a generator that these hooks can reach."""
    # Another thread may be the one that draws, so then it must happen every time.
    for _ in range(1 if threading.active_count() == 1 else 3):
        before = generator_states(askers)
        action()
        if generator_states(askers) == before:
            return False
    return True


def generator_states(askers: Sequence[Asker]) -> list[object]:
    states: list[object] = [random.getstate()]
    numpy = sys.modules.get("numpy.random")
    if numpy:
        states.append(_numpy_state(numpy.get_state()))
    for value in itertools.chain.from_iterable(map(_reachable, askers)):
        if isinstance(value, random.Random) and not isinstance(value, random.SystemRandom):
            states.append(value.getstate())
        elif numpy and isinstance(value, numpy.Generator):
            states.append(repr(value.bit_generator.state))
        elif numpy and isinstance(value, numpy.RandomState):
            states.append(_numpy_state(value.get_state()))
    return states


def _numpy_state(state: Any) -> object:
    return (state[1].tobytes(), *state[2:]) if isinstance(state, tuple) else repr(state)


def _reachable(asker: Asker) -> Iterator[object]:
    """A hook's globals, defaults and closure, and the attributes of its rule."""
    function = inspect.unwrap(getattr(asker.function, "__func__", asker.function))
    values = [*getattr(function, "__globals__", {}).values()]
    values += getattr(function, "__defaults__", None) or ()
    for cell in getattr(function, "__closure__", None) or ():
        with contextlib.suppress(ValueError):
            values.append(cell.cell_contents)
    if (rule := getattr(asker.function, "__self__", None)) is not None:
        slots = [getattr(rule, slot, None) for slot in getattr(rule, "__slots__", ())]
        values += [*slots, *getattr(rule, "__dict__", {}).values(), *vars(type(rule)).values()]
    # In `roll = Random().randint`, the generator is behind a bound method.
    return (v.__self__ if inspect.ismethod(v) or inspect.isbuiltin(v) else v for v in values)


def _differ(one: Any, other: Any) -> bool:
    # Two plain objects never compare equal. Such an answer is refused later, for what it is.
    with contextlib.suppress(ValueError):
        if one == other:
            return False
    return repr(one) != repr(other) and not (type(one) is type(other) and " at 0x" in repr(one))


def _fix(asker: Asker) -> str:
    if "game" not in ARGUMENTS[asker.hook]:
        return "This hook must always give the same answer: warlab shuffles and deals by itself."
    return (
        "A hook without `game` is asked before play, so one answer would stand for every game. "
        "Name the argument `game`, and use game.rng for chance and game.scratch for memory."
    )
