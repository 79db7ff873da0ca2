"""Putting a question to all of a variant's rules, through pluggy, and then to the classic game.

A question takes this path:

1. An engine gives the `Referee` the hook's arguments, with cards as indexes in the deck.
2. The referee makes a `Question` of them, with the cards as rules see them.
3. `Dispatcher` passes it to pluggy, which orders the rules: the last named is asked first.
4. Each rule's `HookImpl` applies its seat and conditions, calls it, and checks its answer.
5. If no rule answers, `classic.py` does.
"""

import functools
import types
from collections.abc import Callable, Generator, Sequence
from typing import Any

import pluggy

from warlab.catalogue.implementations import is_unconditional
from warlab.game.hook import Hook, Stage
from warlab.game.question import Question
from warlab.hookspecs import HOOKS, hookimpl
from warlab.rulebook import classic
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.dispatch.round_end import in_round_end_order

_hookspec = pluggy.HookspecMarker("warlab")


class _PluggyAdapter:
    """An object with one hook function, which is what pluggy can register as a plugin."""

    def __init__(self, name: str, function: Callable[..., Any], **marks: Any) -> None:
        setattr(self, name, hookimpl(**marks)(function))

    def __dir__(self) -> list[str]:
        # pluggy inspects every attribute, which would be most of the cost of a rulebook.
        return list(vars(self))


def _adapt(impl: HookImpl, others: Sequence[HookImpl]) -> _PluggyAdapter:
    """Adapt a rule's hook to pluggy, which passes it the whole question."""
    later = [each for each in others if each.place > impl.place and _overrides(each, impl)]
    later_uses = tuple({each.place: each for each in later}.values())

    def answer(question: Question) -> Any:
        return impl.answer(question, later_uses)

    def wrap(question: Question) -> Generator[None, Any, Any]:
        return (yield from impl.wrap(question, later_uses))

    marks = {mark: impl.marks[mark] for mark in ("wrapper", "tryfirst", "trylast")}
    return _PluggyAdapter(impl.hook.name, wrap if impl.wraps else answer, **marks)


def _overrides(later: HookImpl, earlier: HookImpl) -> bool:
    """Whether one impl keeps another from acting, wherever its own seat and conditions hold."""
    if is_unconditional(later.function) or is_unconditional(earlier.function):
        return False
    return later.use.is_about_same_event(earlier.use)


@functools.cache
def _default(hook: Hook) -> Callable[..., Any]:
    """Return a function that gives the classic game's answer to a question."""
    if hook.every_answer_counts:
        return lambda question: []
    function: Callable[..., Any] = getattr(classic, hook.name, lambda: None)
    takes_question = function.__code__.co_argcount > 0
    return function if takes_question else lambda question: function()


class Dispatcher:
    """Asks one variant's rules, or a selection of them. `impls` come in the order named."""

    def __init__(self, impls: Sequence[HookImpl]) -> None:
        self.as_named = impls
        self._callers = {name: _default(hook) for name, hook in HOOKS.items()}
        self.impls: dict[str, list[HookImpl]] = {name: [] for name in HOOKS}
        """For each hook, its implementations in the order that they are called."""
        for hook in dict.fromkeys(impl.hook for impl in impls):
            self._register(hook, [impl for impl in impls if impl.hook is hook])
        self.parts_read = {name: self._parts_read(hook) for name, hook in HOOKS.items()}
        """The parts of each hook's question that its answer may depend on."""
        self.pots_sent: set[tuple[int | None, type]] = set()
        """Where the pots of a seat, or of every seat, have been sent so far."""
        self.strength_sees_battle = any(
            impl.condition_check for impl in self.impls["warlab_strength"]
        )

    def _register(self, hook: Hook, impls: Sequence[HookImpl]) -> None:
        if hook.stage is Stage.AFTER:
            # Engines ask these one by one, since each rule sees the moves of those before it.
            self.impls[hook.name] = in_round_end_order(impls)
            return
        manager = pluggy.PluginManager("warlab")
        spec = _hookspec(firstresult=not hook.every_answer_counts)(lambda question: None)
        specs: Any = types.SimpleNamespace(**{hook.name: spec})
        manager.add_hookspecs(specs)
        plugins = {_adapt(impl, impls): impl for impl in impls}
        for plugin in plugins:
            manager.register(plugin)
        if not hook.every_answer_counts:
            default = _default(hook)
            manager.register(
                _PluggyAdapter(hook.name, lambda question: default(question), trylast=True)
            )
        caller = self._callers[hook.name] = getattr(manager.hook, hook.name)
        called = [each.plugin for each in reversed(caller.get_hookimpls())]
        self.impls[hook.name] = [plugins[each] for each in called if each in plugins]

    def ask(self, hook: Hook, question: Question) -> Any:
        """Return the deciding answer, normalised, or a list where every answer counts."""
        answer = hook.normalise(self._callers[hook.name](question=question), question)
        if hook.name == "warlab_winnings":
            seat = question.seat if self.goes_by_seat(hook.name) else None
            self.pots_sent.add((seat, type(answer)))
        return answer

    def goes_by_seat(self, name: str) -> bool:
        """Whether a hook's answer may depend on its `seat`."""
        return "seat" in self.parts_read[name]

    def varies(self, name: str) -> bool:
        """Whether the same question can get different answers, from this hook or one it uses."""
        hooks = name, *HOOKS[name].fed_by
        return any(a.live or a.always_called for each in hooks for a in self.impls[each])

    def _parts_read(self, hook: Hook) -> frozenset[str]:
        impls, seats = self.impls[hook.name], set(hook.laid_by.values())
        read = {*hook.always_read, *(name for impl in impls for name in impl.reads)}
        if hook.own_seat and any(impl.seat for impl in impls):
            read.add(hook.own_seat)
        feeds = [HOOKS[name] for name in hook.fed_by if HOOKS[name].stage is Stage.CARD]
        # Two cards come from two seats, so the one says something of the other.
        if read & seats or any("seat" in self._parts_read(feed) for feed in feeds):
            read |= seats
        if hook.name == "warlab_winnings" and any(a.seat for a in self.impls["warlab_pickup_key"]):
            read.add("seat")
        return frozenset(read)
