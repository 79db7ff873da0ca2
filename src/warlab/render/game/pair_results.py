"""The notes in a game's record that say why a surprising card won, or why unequal cards tied.

A battle compares every pair of seats, so eight seats give 28 results. Only those that explain the
outcome get a note: the ones that involve a *leader*, which is a seat that nobody beat. A card that
no leader beat also has its surprising defeat noted.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

import attrs

from warlab.errors import listed
from warlab.render.game.records import Note
from warlab.render.prose.players import Players

_MOST_NAMED = 3


@attrs.frozen
class PairResult:
    """How the cards of two seats compared. Unless it is a tie, `seat` beat `other_seat`."""

    seat: int
    other_seat: int
    is_tie: bool
    rule: str | None
    is_surprising: bool
    """Whether someone who knows only the classic game would expect another result."""
    is_routine: bool
    """Whether it follows from the values shown, and the order that holds all through the game."""


def pair_notes(
    pair_results: Collection[PairResult], players: Players, cards_of: Callable[[int], str]
) -> Iterator[Note]:
    """The notes for one battle. `cards_of` writes the cards that a seat has face up."""
    seats = {seat for each in pair_results for seat in (each.seat, each.other_seat)}
    defeats = [each for each in pair_results if not each.is_tie]
    leaders = seats - {each.other_seat for each in defeats} or seats
    beaten_by_leader = {each.other_seat for each in defeats if each.seat in leaders}

    groups: dict[tuple[int, bool, str | None, bool], list[int]] = defaultdict(list)
    tied: set[int] = set()
    for each in pair_results:
        if not each.is_surprising:
            continue
        if each.is_tie:
            matters = {each.seat, each.other_seat} <= leaders and each.other_seat not in tied
            tied.update([each.other_seat] * matters)
        else:
            matters = each.seat in leaders or each.other_seat not in beaten_by_leader
        if matters:
            groups[each.seat, each.is_tie, each.rule, each.is_routine].append(each.other_seat)

    for (seat, is_tie, rule, is_routine), others in groups.items():
        if len(others) > _MOST_NAMED and len(others) == len(seats) - 1:
            whom = "every other card"
        else:
            whom = listed(f"{players.possessive(other)} {cards_of(other)}" for other in others)
        does = "ties with" if is_tie else "beats"
        yield Note(f"{players.opening(seat)}'s {cards_of(seat)} {does} {whom}.", rule, is_routine)
    if seats and seats == {each.other_seat for each in defeats}:
        yield Note("Every card is beaten by another, so they all tie.")
