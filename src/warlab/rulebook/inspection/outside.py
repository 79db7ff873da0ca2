"""Watching for a rule that uses state outside the game.

Such a rule must really be called each time, and no position of its games proves a cycle.
"""

import contextlib
import operator
from collections.abc import Sequence
from typing import Any, NoReturn

from warlab.rulebook.askers import Asker
from warlab.rulebook.inspection.reach import (
    UNBOUND,
    Found,
    Reach,
    UnwatchableError,
    bound,
    contents,
)


class OutsideStateError(Exception):
    """A rule has changed state outside the game, so its variant must start again."""


class _Container:
    def __init__(self, asker: Asker, found: Found) -> None:
        self.asker, self.name, self.holder = asker, found.name, found.holder
        self._kept = contents(found.holder)

    def has_changed(self) -> bool:
        if not self._kept:
            # The usual case, and checked after every call: a rule that has no attributes.
            return len(self.holder) > 0
        now = contents(self.holder)
        return len(now) != len(self._kept) or not all(map(operator.is_, now, self._kept))

    def restore(self) -> None:
        holder, kept = self.holder, self._kept
        holder.clear()
        if isinstance(holder, dict):
            for key, value in zip(kept, kept[len(kept) // 2 :], strict=False):
                holder[key] = value
        else:
            (holder.update if isinstance(holder, set) else holder.extend)(kept)


class _Binding:
    def __init__(self, asker: Asker, found: Found) -> None:
        self.asker, self.name = asker, found.name
        self._holder, self._key = found.holder, found.key
        self._kept = bound(found.holder, found.key)

    def has_changed(self) -> bool:
        return bound(self._holder, self._key) is not self._kept

    def restore(self) -> None:
        if self._kept is UNBOUND:
            delattr(self._holder, self._key)
        else:
            setattr(self._holder, self._key, self._kept)


class OutsideState:
    """All the data that these hooks can reach, as it was before any game."""

    def __init__(self, askers: Sequence[Asker]) -> None:
        self.reason: str | None = None
        """Why the variant needs every call to happen, once that is known."""
        self._containers: list[_Container] = []
        self._bindings: list[_Binding] = []
        reach = Reach()
        for asker in askers:
            try:
                reach.include(asker.function)
            except UnwatchableError as error:
                self.reason = (
                    f"{asker.rule} uses `{error}` in {asker.hook.name}, which may reach outside "
                    "the game"
                )
                break
            new_containers = reach.containers[len(self._containers) :]
            self._containers += [_Container(asker, found) for found in new_containers]
            new_bindings = reach.bindings[len(self._bindings) :]
            self._bindings += [_Binding(asker, found) for found in new_bindings]
        self.objects = reach.objects
        """All that the hooks can reach, by id."""
        self._all: list[Any] = [*self._bindings, *self._containers]
        self._within_reach = self._all if reach.rebinds else self._containers
        self.can_change = bool(self._within_reach)
        """Whether a call of these hooks needs `check_own_calls` at all."""

    def is_unchanged(self) -> bool:
        return self.reason is None and not any(each.has_changed() for each in self._all)

    def check(self) -> None:
        """Before play: another variant's rules, or this one's pure hooks, may share the data."""
        if self.reason is None:
            self._blame(next((each for each in self._all if each.has_changed()), None))

    def check_own_calls(self) -> None:
        """After hooks were called. A change is undone, since those calls will be made again."""
        for watched in self._within_reach:
            if watched.has_changed() and self.reason is None:
                self._undo_changes()
                self._blame(watched)

    def _undo_changes(self) -> None:
        for changed in [each for each in self._within_reach if each.has_changed()]:
            with contextlib.suppress(AttributeError, TypeError):
                changed.restore()

    def give_up(self, reason: str) -> NoReturn:
        self.reason = reason
        raise OutsideStateError(reason)

    def _blame(self, changed: Any) -> None:
        if changed is not None:
            self.give_up(
                f"{changed.asker.rule} changes `{changed.name}`, which is outside the game (what "
                "a rule remembers belongs in game.scratch)"
            )
