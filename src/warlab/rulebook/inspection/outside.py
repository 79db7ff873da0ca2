"""Watching for a rule that uses state outside the game.

Such a rule must really be called each time, and no position of its games proves a cycle.
"""

import functools
import types
from collections.abc import Callable, Collection, Sequence
from typing import NoReturn

from warlab.hookspecs import HOOKS
from warlab.rulebook.askers import Asker
from warlab.rulebook.inspection.caches import CacheWatch
from warlab.rulebook.inspection.generators import Generators
from warlab.rulebook.inspection.places import Found, Snapshot
from warlab.rulebook.inspection.set_order import reveals_order
from warlab.rulebook.inspection.sharing import Sharing

_CODE = (str, type, types.ModuleType, types.FunctionType, types.BuiltinFunctionType)
_SMALL_CONTAINER = 100


class OutsideStateError(Exception):
    """A rule has changed state outside the game, so its variant must start again."""


class OutsideState:
    """All the data that a variant's hooks can reach in play, as it was before any game."""

    def __init__(self, unvetted: Sequence[Asker], pure: Sequence[Asker]) -> None:
        self.sharing = sharing = Sharing(unvetted, pure)
        self.exposed = sharing.exposed()
        self._reaches = reaches = {hooks.reach: hooks.first.rule for hooks in sharing.unvetted}
        self.objects = {key: each for reach in reaches for key, each in reach.objects.items()}
        """All that the unvetted hooks can reach, by id."""
        self.generators = Generators(reaches)
        self.changes = False
        """Whether its rules have been seen to change anything."""
        reasons = (_cannot_watch(rule, f) for r, rule in reaches.items() for f in r.unwatchable)
        self.reason: str | None = next(reasons, None)
        """Why the variant needs every call to happen, once that is known."""

        among_pure = {
            p: h.first.rule for h in sharing.pure for p in sharing.common(h, sharing.pure)
        }
        self._rule_of = among_pure | {p: rule for r, rule in reaches.items() for p in r.places}
        # A container that only pure hooks share may be a log, or save them work: see `try_pure`.
        self._pure_containers = [place for place in among_pure if not place.key]
        self._as_pure_began = Snapshot(self._pure_containers)
        self._all = Snapshot(p for p in self._rule_of if p.key or p not in among_pure)
        changeable = Snapshot(p for hooks in sharing.unvetted for p in sharing.changeable(hooks))
        self._within_reach = self._all if any(r.opaque for r in reaches) else changeable
        self.can_change = bool(self._within_reach)
        """Whether a call of these hooks needs `check_own_calls` at all."""
        self._caches = [
            (CacheWatch(found.holder, hooks.rule_class), found, hooks.first.rule)
            for hooks in sharing.unvetted
            for found in hooks.reach.caches
        ]

    @property
    def may_carry_over(self) -> bool:
        """Whether one game could leave something behind for the next."""
        opaque = (found.holder for reach in self._reaches for found in reach.opaque)
        return self.changes or not all(isinstance(each, _CODE) for each in opaque)

    @functools.cached_property
    def ignores_set_order(self) -> bool:
        """Whether two sets with the same members are the same to these hooks."""
        return not any(reveals_order(reach.codes) for reach in self._reaches)

    def is_as_it_was(self) -> bool:
        """Whether the pure hooks would still give the answers that they gave before play."""
        return self.reason is None and not self._within_reach.has_changed()

    def is_unchanged(self) -> bool:
        """The same, but also of caches, and of what only other variants could have changed."""
        self.reason = self.reason or self._misused_cache()
        return self.reason is None and not self._all.has_changed()

    def try_pure(self, ask: Callable[[], object]) -> None:
        """Ask a pure hook, which must leave nothing for another. It may add to a container."""
        sizes = {place: len(place.holder) for place in self._pure_containers}
        before = Snapshot(place for place, size in sizes.items() if size <= _SMALL_CONTAINER)
        ask()
        changed = before.changes() if before.has_changed() else []
        self._blame([place for place in changed if len(place.holder) <= sizes[place]])
        self.notice_changes()

    def notice_changes(self) -> None:
        """Before play, where there is nothing to start again."""
        if not self.changes and self._all.has_changed():
            self._blame(self._all.changes())

    def check(self) -> None:
        """Around a batch of games: another variant's rules may share the data."""
        self._start_again_if_changed(self._all)
        if self.reason is None and (reason := self._misused_cache()):
            self.give_up(reason)

    def check_own_calls(self) -> None:
        """After hooks were called."""
        self._start_again_if_changed(self._within_reach)

    def restore(self) -> None:
        """Put all back as it was before any game, as far as it can be seen."""
        self._all.restore()
        if self.changes:
            self._as_pure_began.restore()

    def give_up(self, reason: str) -> NoReturn:
        self.reason = reason
        raise OutsideStateError(reason)

    def _start_again_if_changed(self, watched: Snapshot) -> None:
        if not self.changes and watched.has_changed() and self._blame(watched.changes()):
            raise OutsideStateError(self.reason)

    def _blame(self, changed: Sequence[Found]) -> bool:
        """A change is undone, since the calls that made it will be made again."""
        for place in changed[:1]:
            line = self.sharing.assigned.get(place.variable, place.route.line)
            self.changes = True
            self.reason = (
                f"{self._rule_of[place]} changes `{place.route.name}`{_at(line)}, which is outside "
                "the game (what a rule remembers belongs in game.scratch)"
            )
            self.restore()
        return bool(changed)

    def _misused_cache(self) -> str | None:
        for watch, found, rule in self._caches:
            if (stranger := watch.stranger()) is not None:
                # What it holds may be of the engine that is now given up.
                found.holder.cache_clear()
                return (
                    f"{rule} keeps a {stranger.__class__.__name__} in the cache of "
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


def _at(line: str) -> str:
    return f" ({line})" if line else ""


def _cannot_watch(rule: str, found: Found) -> str:
    return (
        f"{rule} uses `{found.route.name}`{_at(found.route.line)}, which may reach outside the "
        "game (try the rule without it)"
    )
