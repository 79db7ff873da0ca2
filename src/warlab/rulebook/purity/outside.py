"""Deciding which hooks use state outside the game, and so must be called every time.

Tables and trees remember a hook's answers. That is sound only while the hook depends on nothing
but its arguments, `game` and constants. A hook loses that standing in one of two ways:

- Before play, the walk of its code (`reach.py`) meets something that cannot be watched, such as
  `print`, a logger or a NumPy array.
- During play, data that it can reach is seen to change. Answers that were remembered until then
  may be wrong, so the change is undone and `OutsideStateError` makes the run start again.

The invariant is that data which a remembered hook can reach has its first value whenever that
hook's answer is used. So such data is compared with a snapshot whenever an engine has called a
hook. All other data is compared once for each batch of games, only to learn that the games must be
played in order.
"""

import contextlib
import functools
import types
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, NoReturn

from warlab.errors import EnginesDifferError, listed
from warlab.hookspecs import HOOKS
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.purity import allowed
from warlab.rulebook.purity.caches import CacheWatch
from warlab.rulebook.purity.generators import Generators
from warlab.rulebook.purity.locations import Location, Snapshot, bound
from warlab.rulebook.purity.sets import may_reveal_order
from warlab.rulebook.purity.sharing import HookGroup, Sharing, are_linked_opaquely

_CODE = (str, type, types.ModuleType, types.FunctionType, types.BuiltinFunctionType)
_SMALL_CONTAINER = 100
_MOST_NAMED_CHANGES = 3


class OutsideStateError(Exception):
    """A remembered hook has turned out to use state outside the game, so play must start again."""


class OutsideFindings(NamedTuple):
    """What is known of a variant's outside state, as plain data to send between processes."""

    reasons: Mapping[int, str]
    """Why a group of hooks is called every time, by its index in `Sharing.groups`."""
    changes: bool


class OutsideState:
    """The data that a variant's hooks can reach in play, and the hooks that cannot be remembered.

    `play_only` are the hooks that are asked only during play, and `pure` those that make tables.
    """

    def __init__(self, play_only: Sequence[HookImpl], pure: Sequence[HookImpl]) -> None:
        self.sharing = sharing = Sharing(play_only, pure)
        reaches = [group.reach for group in sharing.in_play]
        self.objects = {key: each for reach in reaches for key, each in reach.objects.items()}
        """All that the hooks asked in play can reach, by id."""
        self.generators = Generators(reaches)
        self.changes = False
        """Whether its rules have been seen to change anything."""
        self._reasons = dict(self._unwatchable_groups())
        self.on_new_reasons: Callable[[], None] = lambda: None
        """Called when more hooks are found that cannot be remembered."""

        self._watched = {group: group.reach.locations for group in sharing.in_play}
        for group in sharing.pure:
            if (locations := self._shared_locations(group)) is not None:
                self._watched[group] = locations
        self.sharing_data = [group.impls[0] for group in sharing.pure if group in self._watched]
        """The pure hooks that share data with another hook. Their tables hold until it changes."""
        self._all = Snapshot(
            location for locations in self._watched.values() for location in locations
        )
        # A container that only pure hooks share may be a log or a memo: see `try_pure`.
        self._pure_containers = [
            location
            for group in sharing.pure
            for location in sharing.common(group, sharing.pure)
            if not location.key
        ]
        self._as_pure_began = Snapshot(self._pure_containers)
        self._caches = [
            (CacheWatch(found.holder, group.rule_class), found, group)
            for group in sharing.in_play
            for found in group.reach.caches
        ]
        self._watch_remembered_hooks()

    # Which hooks are called every time

    @property
    def reason(self) -> str | None:
        """Why some hook is called every time, naming its line. None if none is."""
        return next(iter(self._reasons.values()), None)

    @property
    def reasons(self) -> dict[HookImpl, str]:
        """Each hook that is called every time, with the reason."""
        return {impl: why for group, why in self._reasons.items() for impl in group.impls}

    def reason_for(self, *hook_names: str) -> str | None:
        """Why a rule that answers one of these hooks is called every time, if one is."""
        whys = (why for impl, why in self.reasons.items() if impl.hook.name in hook_names)
        return next(whys, None)

    @property
    def findings(self) -> OutsideFindings:
        index = self.sharing.groups.index
        return OutsideFindings(
            {index(group): why for group, why in self._reasons.items()}, self.changes
        )

    def adopt(self, findings: OutsideFindings) -> None:
        """Take in what another process has found out about the same variant."""
        self._reasons |= {self.sharing.groups[n]: why for n, why in findings.reasons.items()}
        self.changes |= findings.changes
        self._watch_remembered_hooks()
        self.on_new_reasons()

    @property
    def may_carry_over(self) -> bool:
        """Whether one game could leave something behind for the next, so that order matters."""
        opaque = (found.holder for group in self.sharing.in_play for found in group.reach.opaque)
        return self.changes or not all(isinstance(each, _CODE) for each in opaque)

    @functools.cached_property
    def ignores_set_order(self) -> bool:
        """Whether two sets with the same members are the same to the hooks that use scratch."""
        reaches = (group.reach for group in self.sharing.in_play)
        return not any(may_reveal_order(r) for r in reaches if "scratch" in r.attributes)

    def _unwatchable_groups(self) -> Iterator[tuple[HookGroup, str]]:
        """The groups that are known before play to need every call, each with the reason."""
        in_play = self.sharing.in_play
        opaque = {id(found.holder) for group in in_play for found in group.reach.opaque}
        for group in self.sharing.groups:
            # A pure hook is tried on every question, so only what it shares is in doubt.
            doubtful = (
                found
                for found in group.reach.unwatchable
                if group in in_play or id(found.holder) in opaque
            )
            if found := next(doubtful, None):
                yield group, f"{group.rule} uses {found.route}, which may reach outside the game"

    def _shared_locations(self, pure: HookGroup) -> list[Location] | None:
        """The locations to watch on behalf of a pure hook. None if it shares nothing."""
        sharing = self.sharing
        if any(are_linked_opaquely(pure, other) for other in sharing.in_play):
            return pure.reach.locations
        with_live, with_pure = (sharing.common(pure, g) for g in (sharing.in_play, sharing.pure))
        if not (with_live or with_pure):
            return None
        return [*with_live, *(location for location in with_pure if location.key)]

    def _watch_remembered_hooks(self) -> None:
        """Choose the locations to compare after each call: only those that code could change."""
        sharing, locations = self.sharing, list[Location]()
        in_play = {found.identity for group in sharing.in_play for found in group.reach.locations}
        for group, watched in self._watched.items():
            if group in self._reasons:
                continue
            if group not in sharing.in_play:
                # A pure hook's own look-up table may be large, so that waits for the batch's end.
                tables = {p for p in group.reach.containers if p.identity not in in_play}
                locations += (location for location in watched if location not in tables)
            elif any(not group.holders.isdisjoint(other.holders) for other in self._reasons):
                locations += watched
            else:
                locations += sharing.changeable(group)
        self._within_reach = self._all.part(locations)
        remembered = (
            p for g, each in self._watched.items() if g not in self._reasons for p in each
        )
        self._between_batches = self._all.part(remembered) if self.changes else self._all
        self.can_change = bool(self._within_reach)
        """Whether a call of a hook needs `check_own_calls` at all."""

    # Watching for changes

    def is_as_it_was(self) -> bool:
        """Whether the data that remembered hooks read is unchanged, so that their answers hold."""
        return not self._within_reach.has_changed()

    def is_unchanged(self) -> bool:
        """Whether nothing that any hook reaches has changed, so that a repeat proves a cycle."""
        self._notice_misused_cache()
        return self.reason is None and not self._all.has_changed()

    def try_pure(self, ask: Callable[[], object]) -> None:
        """Ask a pure hook before play, and notice if it changes data that another hook reads.

        It may add to a container that only pure hooks share, as a log or a memo does.
        """
        sizes = {location: len(location.holder) for location in self._pure_containers}
        before = Snapshot(location for location, size in sizes.items() if size <= _SMALL_CONTAINER)
        ask()
        self._blame(
            [location for location in before.changes() if len(location.holder) <= sizes[location]]
        )
        self.notice_changes()

    def notice_changes(self) -> None:
        """Look for changes before play. Unlike `check` it raises nothing, as no game is lost."""
        self._blame(self._between_batches.changes())

    def check(self) -> None:
        """Raise `OutsideStateError` if watched data has changed. Call it around each batch.

        It is needed before a batch too, since another variant may share the data.
        """
        if reason := self._blame(self._between_batches.changes()) or self._notice_misused_cache():
            raise OutsideStateError(reason)

    def check_own_calls(self) -> None:
        """Raise `OutsideStateError` if recent calls changed data that a remembered hook reads."""
        if self._within_reach.has_changed():
            raise OutsideStateError(self._blame(self._within_reach.changes()))

    def give_up(self, reason: str) -> NoReturn:
        """Stop remembering answers, since some have proved wrong, and make the run start again.

        If none were being remembered, the rule is refused instead.
        """
        suspects = self.sharing.in_play or self.sharing.pure
        if all(group in self._reasons for group in suspects):
            raise EnginesDifferError(
                f"The two engines play a game differently, because {reason}. Keep what a rule "
                "remembers in game.scratch, and use game.rng for chance."
            )
        self._call_every_time(suspects, reason)
        raise OutsideStateError(reason)

    def describe_changes(self) -> str | None:
        """Say which data differs from before play: "mine changes `seen` (mine.py, line 7)"."""
        changed = self._all.changes()[:_MOST_NAMED_CHANGES]
        return listed(dict.fromkeys(map(self._describe, changed))) if changed else self.reason

    def _describe(self, location: Location) -> str:
        groups = self._groups_reaching([location])
        culprit = next((g for g in groups if location.variable in g.reach.assigned), groups[0])
        line = self.sharing.assigned.get(location.variable, location.route.line)
        return f"{culprit.rule} changes {location.route.at(line)}"

    def _groups_reaching(self, locations: Iterable[Location]) -> list[HookGroup]:
        identities = {location.identity for location in locations}
        return [
            group
            for group in self._watched
            if any(location.identity in identities for location in group.reach.locations)
        ]

    def _blame(self, changed: Sequence[Location]) -> str | None:
        """Stop remembering the hooks that reach changed locations, and return the reason.

        The change is undone, since the calls that made it will be made again.
        """
        if not changed:
            return None
        reason = f"{self._describe(changed[0])}, which is outside the game"
        groups = self._groups_reaching(changed)
        groups += [
            other
            for other in self._watched
            if other.reach.opaque and any(are_linked_opaquely(other, group) for group in groups)
        ]
        self.changes = True
        self._call_every_time(groups, reason)
        self.restore()
        return reason

    def _notice_misused_cache(self) -> str | None:
        for watch, found, group in self._caches:
            if group not in self._reasons and (unsafe := watch.unsafe_value()) is not None:
                # It may hold the cards of an engine that is now given up.
                found.holder.cache_clear()
                reason = (
                    f"{group.rule} keeps a {unsafe.__class__.__name__} in the cache of "
                    f"{found.route}, where only numbers, text and tuples of those can be watched"
                )
                users = (g for _, other, g in self._caches if other.holder is found.holder)
                self._call_every_time(users, reason)
                return reason
        return None

    def _call_every_time(self, groups: Iterable[HookGroup], reason: str) -> None:
        self._reasons |= dict.fromkeys(groups, reason)
        self._watch_remembered_hooks()
        self.on_new_reasons()

    # Undoing changes

    def restore(self) -> None:
        """Put every watched location back as it was before any game."""
        self._all.restore()
        if self.changes:
            self._as_pure_began.restore()

    @contextlib.contextmanager
    def set_aside(self) -> Iterator[Callable[[], None]]:
        """Undo, as this block ends, whatever its trial games did to a rule's data, such as a log.

        It yields a function that puts the data back as it was before any game. That leaves out a
        name that now holds something like an open file, which the rule must not open again.
        """
        locations = [*self._all.locations, *self._as_pure_began.locations]
        now = Snapshot(locations)
        at_first = self._all.part(
            location for location in self._all.locations if not _is_resource(location)
        )
        try:
            yield at_first.restore
        finally:
            now.restore()


def _is_resource(location: Location) -> bool:
    """Whether a name holds an object written in C, such as an open file."""
    kind = type(bound(location.holder, location.key)) if location.key else object
    return kind not in allowed.PLAIN_BASES and allowed.is_compiled(kind)


class RememberedHooks:
    """The names of the hooks whose answers the reference engine may take from its memory.

    A single game cannot start again. So a pure hook that shares data with another hook is in this
    set only for as long as that data is unchanged.
    """

    def __init__(self, names: Collection[str], outside: OutsideState) -> None:
        self._outside = outside
        self._names = {name for name in names if not _is_fed_by(name, outside.reasons)}
        self._sharing = {name for name in self._names if _is_fed_by(name, outside.sharing_data)}

    def __contains__(self, name: object) -> bool:
        return self._outside.is_as_it_was() if name in self._sharing else name in self._names


def _is_fed_by(name: str, impls: Iterable[HookImpl]) -> bool:
    """Whether any of these impls answers the named hook, or a hook that it depends on."""
    return any(impl.hook.name in (name, *HOOKS[name].fed_by) for impl in impls)
