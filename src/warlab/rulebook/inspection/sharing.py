"""What a variant's hooks could change outside the game, and which of them would notice."""

import itertools
from collections.abc import Sequence

import attrs

from warlab.rulebook.askers import Asker
from warlab.rulebook.inspection.places import Found
from warlab.rulebook.inspection.reach import Reach, reach_of


@attrs.frozen(eq=False)
class Hooks:
    """A pure hook, or all of a rule's hooks that show only in play what they do."""

    first: Asker
    reach: Reach

    @classmethod
    def of(cls, *askers: Asker) -> "Hooks":
        return cls(askers[0], reach_of([asker.function for asker in askers]))

    @property
    def rule_class(self) -> type:
        return type(getattr(self.first.function, "__self__", None))


class Sharing:
    def __init__(self, unvetted: Sequence[Asker], pure: Sequence[Asker]) -> None:
        by_rule = itertools.groupby(unvetted, lambda asker: asker.place)
        self.unvetted = [Hooks.of(*askers) for _, askers in by_rule]
        self.pure = [Hooks.of(asker) for asker in pure]
        reaches = [hooks.reach for hooks in (*self.pure, *self.unvetted)]
        self.assigned = {name: line for each in reaches for name, line in each.assigned.items()}
        """The names that any of the code gives a value to, each with a line that does."""

    def changeable(self, hooks: Hooks) -> list[Found]:
        """What they can reach, and code that can be watched could change."""
        bindings = [each for each in hooks.reach.bindings if each.variable in self.assigned]
        return [*bindings, *hooks.reach.containers]

    def common(self, hooks: Hooks, others: Sequence[Hooks]) -> list[Found]:
        """What is changeable, and within reach of one of the others too."""
        own = self.changeable(hooks)
        others = [each for each in others if own and each is not hooks]
        theirs = {place.identity for each in others for place in self.changeable(each)}
        return [place for place in own if place.identity in theirs]

    def are_linked(self, one: Hooks, other: Hooks) -> bool:
        if one.reach.opaque or other.reach.opaque:
            # There is no telling what such code changes, of all that both can reach.
            return not _holders(one.reach).isdisjoint(_holders(other.reach))
        return bool(self.common(one, [other]))

    def exposed(self) -> list[Asker]:
        """The pure hooks that can reach something that another hook could change, or read."""
        return [
            hooks.first
            for hooks in self.pure
            if self.common(hooks, self.pure)
            or any(self.are_linked(hooks, other) for other in self.unvetted)
        ]

    def links_rules(self) -> bool:
        """Whether a live rule could change something that another rule reads."""
        return any(
            self.are_linked(hooks, other)
            for hooks in self.unvetted
            for other in (*self.unvetted, *self.pure)
            if other.first.place != hooks.first.place
        )


def _holders(reach: Reach) -> set[int]:
    return {id(found.holder) for found in (*reach.places, *reach.opaque)}
