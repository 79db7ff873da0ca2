"""One variant's pluggy manager: its rules' hooks, and then the classic game's."""

import types
from collections.abc import Callable, Generator, Sequence
from typing import Any

import pluggy

from warlab.game.hook import Hook, Stage
from warlab.game.question import Question
from warlab.hookspecs import HOOKS, hookimpl
from warlab.rulebook import classic
from warlab.rulebook.askers import Asker

_hookspec = pluggy.HookspecMarker("warlab")

# pluggy passes each adapter the whole question, and the adapter picks out what its rule names.
_SPECS: Any = types.SimpleNamespace(
    **{
        name: _hookspec(firstresult=not hook.every_answer_counts)(lambda question: None)
        for name, hook in HOOKS.items()
    }
)


class _Adapter:
    """The plugin that pluggy sees for one of a rule's hooks."""

    def __init__(self, asker: Asker) -> None:
        def answer(question: Question) -> Any:
            return asker.answer(question)

        def wrap(question: Question) -> Generator[None, Any, Any]:
            return (yield from asker.wrap(question))

        marks = {mark: asker.marks[mark] for mark in ("wrapper", "tryfirst", "trylast")}
        self.asker = asker
        setattr(self, asker.hook.name, hookimpl(**marks)(wrap if asker.wraps else answer))


class Calls:
    def __init__(self, askers: Sequence[Asker]) -> None:
        manager = pluggy.PluginManager("warlab")
        manager.add_hookspecs(_SPECS)
        for asker in askers:
            manager.register(_Adapter(asker))
        manager.register(classic)
        self._callers: dict[str, Callable[..., Any]] = vars(manager.hook)
        self.askers = {name: self._in_calling_order(hook) for name, hook in HOOKS.items()}
        self.parts_read = {name: self._parts_read(hook) for name, hook in HOOKS.items()}
        """The parts of each hook's question that its answer may depend on."""
        self.pots_sent: set[tuple[int | None, type]] = set()
        """Where the pots of a seat, or of every seat, have been sent so far."""
        self.strength_sees_battle = any(asker.gate for asker in self.askers["warlab_strength"])

    def ask(self, hook: Hook, question: Question) -> Any:
        """The deciding answer in its plain form, or a list where every answer counts."""
        answer = hook.plain(self._callers[hook.name](question=question), question)
        if hook.name == "warlab_winnings":
            seat = question.seat if self.goes_by_seat(hook.name) else None
            self.pots_sent.add((seat, type(answer)))
        return answer

    def goes_by_seat(self, name: str) -> bool:
        """Whether a hook's answer may depend on its `seat`."""
        return "seat" in self.parts_read[name]

    def varies(self, name: str) -> bool:
        """Whether a live rule answers this hook, or one that feeds it."""
        return any(
            asker.live for each in (name, *HOOKS[name].fed_by) for asker in self.askers[each]
        )

    def _parts_read(self, hook: Hook) -> frozenset[str]:
        askers, seats = self.askers[hook.name], set(hook.laid_by.values())
        read = {*hook.always_read, *(name for asker in askers for name in asker.reads)}
        if hook.own_seat and any(asker.seat for asker in askers):
            read.add(hook.own_seat)
        feeds = [HOOKS[name] for name in hook.fed_by if HOOKS[name].stage is Stage.CARD]
        # Two cards come from two seats, so the one says something of the other.
        if read & seats or any("seat" in self._parts_read(feed) for feed in feeds):
            read |= seats
        if hook.name == "warlab_winnings" and any(a.seat for a in self.askers["warlab_pickup_key"]):
            read.add("seat")
        return frozenset(read)

    def _in_calling_order(self, hook: Hook) -> list[Asker]:
        caller: Any = self._callers[hook.name]
        plugins = [implementation.plugin for implementation in caller.get_hookimpls()]
        askers = [plugin.asker for plugin in plugins if isinstance(plugin, _Adapter)]
        if hook.stage is not Stage.AFTER:
            return askers[::-1]
        return sorted(askers, key=lambda a: (not a.marks["tryfirst"], a.marks["trylast"], a.place))
