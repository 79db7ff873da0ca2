"""Watching for a rule that uses state outside the game.

Such a rule must really be called each time, and no position of its games proves a cycle.
"""

import functools
import itertools
import types
from collections.abc import Collection, Sequence
from typing import NoReturn

import attrs

from warlab.hookspecs import HOOKS
from warlab.rulebook.askers import Asker
from warlab.rulebook.inspection.caches import CacheWatch
from warlab.rulebook.inspection.generators import Generators
from warlab.rulebook.inspection.places import Found, Snapshot
from warlab.rulebook.inspection.reach import Reach, reach_of
from warlab.rulebook.inspection.set_order import reveals_order

_CODE = (str, type, types.ModuleType, types.FunctionType, types.BuiltinFunctionType)


class OutsideStateError(Exception):
    """A rule has changed state outside the game, so its variant must start again."""


@attrs.frozen(eq=False)
class _Hooks:
    """A pure hook, or all of a rule's hooks that show only in play what they do."""

    askers: Sequence[Asker]
    reach: Reach

    @classmethod
    def of(cls, *askers: Asker) -> "_Hooks":
        return cls(askers, reach_of([asker.function for asker in askers]))

    @property
    def rule(self) -> str:
        return self.askers[0].rule


class OutsideState:
    """All the data that a variant's hooks can reach in play, as it was before any game."""

    def __init__(self, unvetted: Sequence[Asker], pure: Sequence[Asker]) -> None:
        self.reason: str | None = None
        """Why the variant needs every call to happen, once that is known."""
        self.changes = False
        """Whether its rules have been seen to change anything."""
        by_rule = itertools.groupby(unvetted, lambda asker: asker.place)
        self._unvetted = [_Hooks.of(*askers) for _, askers in by_rule]
        tabled = [_Hooks.of(asker) for asker in pure]
        reaches = [hooks.reach for hooks in (*tabled, *self._unvetted)]
        self._assigned = {name: line for each in reaches for name, line in each.assigned.items()}
        self.objects = {key: x for h in self._unvetted for key, x in h.reach.objects.items()}
        """All that the unvetted hooks can reach, by id."""
        self.generators = Generators(hooks.reach for hooks in self._unvetted)

        self._rule_of = {p: h.rule for h in self._unvetted for p in self._changeable(h.reach)}
        self.exposed: list[Asker] = []
        """The pure hooks that can reach something that another hook could change."""
        for hooks in tabled:
            shared = self._shared_with_pure(hooks, tabled)
            self._rule_of |= dict.fromkeys(shared, hooks.rule)
            if shared or any(self._is_shared(hooks.reach, each.reach) for each in self._unvetted):
                self.exposed += hooks.askers
        self._within_reach = Snapshot(self._rule_of)
        self._rule_of |= {p: h.rule for h in self._unvetted for p in _every_place(h.reach)}
        self._all = Snapshot(self._rule_of)
        self.can_change = bool(self._within_reach)
        """Whether a call of these hooks needs `check_own_calls` at all."""

        self._caches = [
            (h, c, CacheWatch(c.holder)) for h in self._unvetted for c in h.reach.caches
        ]
        self._is_opaque = any(hooks.reach.opaque for hooks in self._unvetted)
        for hooks in self._unvetted:
            for found in hooks.reach.unwatchable[:1]:
                self.reason = self.reason or _cannot_watch(hooks.rule, found)

    def _changeable(self, reach: Reach) -> list[Found]:
        return [*(b for b in reach.bindings if self._is_assigned(b)), *reach.containers]

    def _is_assigned(self, binding: Found) -> bool:
        return binding.variable in self._assigned

    def _is_shared(self, pure: Reach, unvetted: Reach) -> bool:
        if unvetted.opaque or pure.opaque:
            # There is no telling what such code changes, of all that both can reach.
            one, other = (
                {id(p.holder) for p in [*_every_place(r), *r.opaque]} for r in (pure, unvetted)
            )
            return not one.isdisjoint(other)
        theirs = {place.identity for place in self._changeable(unvetted)}
        return any(place.identity in theirs for place in self._changeable(pure))

    def _shared_with_pure(self, hooks: _Hooks, tabled: Sequence[_Hooks]) -> list[Found]:
        """A container that pure hooks share is left alone: it is a log, or saves them work."""
        own = [binding for binding in hooks.reach.bindings if self._is_assigned(binding)]
        others = [each.reach for each in tabled if own and each is not hooks]
        theirs = {binding.identity for reach in others for binding in reach.bindings}
        return [binding for binding in own if binding.identity in theirs]

    @property
    def may_carry_over(self) -> bool:
        """Whether one game could leave something behind for the next."""
        opaque = (found.holder for hooks in self._unvetted for found in hooks.reach.opaque)
        return self.changes or not all(isinstance(each, _CODE) for each in opaque)

    @functools.cached_property
    def ignores_set_order(self) -> bool:
        """Whether two sets with the same members are surely the same to these hooks."""
        return not any(reveals_order(hooks.reach.codes) for hooks in self._unvetted)

    def is_as_it_was(self) -> bool:
        """Whether the pure hooks would still give the answers that they gave before play."""
        return self.reason is None and not self._within_reach.has_changed()

    def is_unchanged(self) -> bool:
        """The same, but also of what only other variants, and caches, could have changed."""
        if self.reason is None:
            self.reason = self._misused_cache()
        return self.reason is None and not self._all.has_changed()

    def check(self) -> None:
        """Around a batch of games: another variant's rules may share the data."""
        if self.notice(self._all):
            raise OutsideStateError(self.reason)
        if self.reason is None and (reason := self._misused_cache()):
            self.give_up(reason)

    def check_own_calls(self) -> None:
        """After hooks were called."""
        if self.notice(self._all if self._is_opaque else self._within_reach):
            raise OutsideStateError(self.reason)

    def notice(self, watched: Snapshot | None = None) -> bool:
        """Whether this is the first change. It is undone, since those calls will be made again."""
        watched = self._all if watched is None else watched
        if self.changes or not watched.has_changed():
            return False
        for place in watched.changes()[:1]:
            name = place.route.name
            line = self._assigned.get(place.variable, place.route.line)
            self.reason = (
                f"{self._rule_of[place]} changes `{name}`{_at(line)}, which is outside the game "
                "(what a rule remembers belongs in game.scratch)"
            )
            self.changes = True
        self.restore()
        return self.changes

    def restore(self) -> None:
        """Put all back as it was before any game, as far as it can be seen."""
        self._all.restore()

    def give_up(self, reason: str) -> NoReturn:
        self.reason = reason
        raise OutsideStateError(reason)

    def _misused_cache(self) -> str | None:
        for hooks, found, watch in self._caches:
            if (stranger := watch.stranger()) is not None:
                # What it holds may be of the engine that is now given up.
                found.holder.cache_clear()
                return (
                    f"{hooks.rule} keeps a {stranger.__class__.__name__} in the cache of "
                    f"`{found.route.name}`{_at(found.route.line)}, where only numbers, text and "
                    "tuples of those can be watched (use those, or no cache)"
                )
        return None


class StillSteady:
    """The hooks whose answers may be remembered, for as long as what they read stays the same."""

    def __init__(self, steady: Collection[str], outside: OutsideState) -> None:
        self._steady, self._outside = steady, outside
        exposed = {asker.hook.name for asker in outside.exposed}
        self._exposed = {name for name in steady if exposed & {name, *HOOKS[name].fed_by}}

    def __contains__(self, name: object) -> bool:
        return self._outside.is_as_it_was() if name in self._exposed else name in self._steady


def _every_place(reach: Reach) -> list[Found]:
    return [*reach.bindings, *reach.containers, *reach.namespaces]


def _at(line: str) -> str:
    return f" ({line})" if line else ""


def _cannot_watch(rule: str, found: Found) -> str:
    return (
        f"{rule} uses `{found.route.name}`{_at(found.route.line)}, which may reach outside the "
        "game (try the rule without it)"
    )
