"""Grouping a variant's hooks by the code and data that they reach, and finding what they share.

`outside.py` needs this because one hook may change data that another reads, and then neither's
answers can be remembered.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence

import attrs

from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.purity.locations import Location
from warlab.rulebook.purity.reach import Reach, reach_of


@attrs.frozen(eq=False, slots=False)
class HookGroup:
    """Hooks of one rule that are analysed together, with all that they can reach.

    Most groups have one hook. The hooks of a rule that use `game.scratch` form one group, because
    one of them may leave an object there whose methods another calls.
    """

    impls: tuple[HookImpl, ...]
    reach: Reach

    @classmethod
    def of(cls, *impls: HookImpl) -> "HookGroup":
        return cls(impls, reach_of([impl.function for impl in impls]))

    @property
    def rule(self) -> str:
        return self.impls[0].rule

    @property
    def rule_class(self) -> type:
        return type(getattr(self.impls[0].function, "__self__", None))

    @functools.cached_property
    def holders(self) -> set[int]:
        """The ids of the namespaces, containers and opaque objects that it reaches."""
        return {id(found.holder) for found in (*self.reach.locations, *self.reach.opaque)}


class Sharing:
    """Which of a variant's hooks could change data that another of them reads."""

    def __init__(self, play_only: Sequence[HookImpl], pure: Sequence[HookImpl]) -> None:
        by_rule = itertools.groupby(play_only, lambda impl: impl.place)
        self.in_play = [group for _, impls in by_rule for group in _groups_of_rule(impls)]
        """The hooks that are asked only during play."""
        self.pure = [HookGroup.of(impl) for impl in pure]
        """The hooks that can be asked before play, to make tables."""
        self.groups = [*self.in_play, *self.pure]
        self.assigned = {
            name: line for group in self.groups for name, line in group.reach.assigned.items()
        }
        """The names that any of the code gives a value to, each with a line that does."""

    def changeable(self, group: HookGroup) -> list[Location]:
        """The locations within a group's reach that the code which was read could change."""
        bindings = [each for each in group.reach.bindings if each.variable in self.assigned]
        return [*bindings, *group.reach.containers]

    def common(self, group: HookGroup, others: Iterable[HookGroup]) -> list[Location]:
        """The group's changeable locations that one of the other groups can reach too."""
        own = self.changeable(group)
        others = [each for each in others if own and each is not group]
        theirs = {location.identity for each in others for location in self.changeable(each)}
        return [location for location in own if location.identity in theirs]

    def are_linked(self, one: HookGroup, other: HookGroup) -> bool:
        """Whether one group could change something that the other reads."""
        return are_linked_opaquely(one, other) or bool(self.common(one, [other]))

    def links_rules(self) -> bool:
        """Whether a hook that is asked in play could change something that another rule reads."""
        return any(
            self.are_linked(group, other)
            for group in self.in_play
            for other in self.groups
            if other.impls[0].place != group.impls[0].place
        )


def are_linked_opaquely(one: HookGroup, other: HookGroup) -> bool:
    """Whether two groups reach something in common, and one has code that could not be read.

    Such code, as `setattr` is, could read or change any name in what they both reach.
    """
    is_opaque = one.reach.opaque or other.reach.opaque
    return bool(is_opaque) and not one.holders.isdisjoint(other.holders)


def _groups_of_rule(impls: Iterable[HookImpl]) -> Iterator[HookGroup]:
    with_scratch = []
    for group in map(HookGroup.of, impls):
        if "scratch" in group.reach.attributes:
            with_scratch.append(group)
        else:
            yield group
    if len(with_scratch) > 1:
        yield HookGroup.of(*(group.impls[0] for group in with_scratch))
    else:
        yield from with_scratch
