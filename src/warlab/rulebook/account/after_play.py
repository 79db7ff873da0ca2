"""Finds the rules that could have acted, but never did in the games of a run.

Each worker keeps a `ObservedEffects` record, and these are merged as the run ends.
"""

import attrs

from warlab.game.answers import UnderHand
from warlab.rulebook.account.status import NoEffectCause, RuleStatus, hooks_of, rule_statuses
from warlab.rulebook.book import Rulebook


@attrs.frozen
class ObservedEffects:
    """What a variant's rules have been seen to do. Each is known by its place in the variant."""

    effective: frozenset[int] = frozenset()
    """The rules that have had an answer used, or have counted something."""
    winner_read_in: frozenset[tuple[int, str]] = frozenset()
    """The rules and hooks that read `game.winner` where it cannot be known."""
    conditions: frozenset[tuple[int, str, bool]] = frozenset()
    """Each rule's conditions, with what they have been found to be."""
    cancelled: frozenset[int] = frozenset()
    """The rules whose conditions have given both cards of a battle the win."""
    pots_sent: frozenset[tuple[int | None, type]] = frozenset()
    """Where the pots of a seat, or of every seat, have been sent."""

    @classmethod
    def of(cls, book: Rulebook) -> "ObservedEffects":
        """Collect what the rules of a rulebook have done so far in this process."""
        live = [(impl.place, impl.live_rule) for impl in book.impls if impl.live_rule]
        decided = [impl.place for impl in book.impls if impl.decided]
        all_conditions = [
            (impl.place, impl.condition_check.conditions)
            for impl in book.impls
            if impl.condition_check
        ]
        return cls(
            frozenset([*decided, *(place for place, rule in live if rule.counted)]),
            frozenset((place, hook) for place, rule in live for hook in rule.read_winner_in),
            frozenset(
                (place, *found)
                for place, conditions in all_conditions
                for found in conditions.found
            ),
            frozenset(impl.place for impl in book.impls if impl.cancelled),
            frozenset(book.dispatcher.pots_sent),
        )

    def __or__(self, other: "ObservedEffects") -> "ObservedEffects":
        pairs = zip(*(attrs.astuple(seen, recurse=False) for seen in (self, other)), strict=True)
        return ObservedEffects(*(own | more for own, more in pairs))

    def pots_of(self, seat: int | None) -> set[type]:
        """Where the pots of a seat have been sent, or with None those of any seat."""
        return {pile for whose, pile in self.pots_sent if seat is None or whose in (None, seat)}

    def never_under_hand(self, seat: int | None) -> bool:
        return bool(self.pots_of(seat)) and UnderHand not in self.pots_of(seat)


def statuses_after_play(book: Rulebook, seen: ObservedEffects) -> list[RuleStatus]:
    """Return the statuses of the rules that seemed able to act before play, and yet never did."""
    return [
        attrs.evolve(_why_idle_in_play(book, status, status.place, seen), observed=True)
        for status in rule_statuses(book)
        if status.acts
        and status.place is not None
        and status.place not in seen.effective
        and any(book.is_asked_in_play(impl.hook) for impl in hooks_of(book, status.place))
    ]


def _why_idle_in_play(
    book: Rulebook, status: RuleStatus, place: int, seen: ObservedEffects
) -> RuleStatus:
    idle = attrs.evolve(status, others=())
    if place in seen.cancelled:
        return attrs.evolve(idle, cause=NoEffectCause.BOTH_CARDS)
    # A condition is tested only where those before it hold.
    names = tuple(status.use.conditions)
    for count, name in enumerate(names, 1):
        if (place, name, False) in seen.conditions and (place, name, True) not in seen.conditions:
            return attrs.evolve(idle, cause=NoEffectCause.CONDITIONS, conditions=names[:count])
    effective = [book.uses[each] for each in seen.effective]
    if others := tuple(use for use in status.others if use in effective):
        return attrs.evolve(status, cause=NoEffectCause.OVERRIDDEN, others=others)
    return attrs.evolve(idle, cause=NoEffectCause.NO_ANSWER)
