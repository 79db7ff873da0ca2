"""Tracking the course of a game in a kernel. `warlab.game.course` has the definitions.

`courses` is an array with a row for each field below, and a column for each game in progress:
one in the general kernel, and one for each lane in the vector kernel. The updates have no
branches, so that a loop over lanes can be vectorised.
"""

from typing import Final

from warlab.engines.fast.constants import DRAW, MAX_CARDS, MAX_SEATS
from warlab.engines.fast.jit.compiling import Array, inlined
from warlab.engines.fast.jit.instructions import keep_scalar, select
from warlab.engines.fast.jit.records import ArrayView

# LAST_LEADER is a seat's number, or 0 until one has led. PEAKS is the first of a row for each seat.
LEAD_CHANGES, LAST_LEADER, LEADING_SINCE, FEWEST, PEAKS = range(5)
COURSE_FIELDS: Final = PEAKS + MAX_SEATS


@inlined
def clear_course(courses: ArrayView, slot: int) -> None:
    for field in range(COURSE_FIELDS):
        keep_scalar()
        courses[field, slot] = 0
    courses[FEWEST, slot] = MAX_CARDS


@inlined
def note_count(courses: ArrayView, slot: int, seat: int, count: int) -> None:
    """Update a seat's most cards, and the first seat's fewest, with the count that it has now."""
    courses[PEAKS + seat, slot] = max(courses[PEAKS + seat, slot], count)
    courses[FEWEST, slot] = min(courses[FEWEST, slot], select(seat == 0, count, MAX_CARDS))


@inlined
def note_leader(courses: ArrayView, slot: int, leader: int, number: int) -> None:
    """Record who leads after the round of this number: a seat's number, from 1, or 0 for none."""
    last = courses[LAST_LEADER, slot]
    is_new = (leader != 0) & (leader != last)
    courses[LEAD_CHANGES, slot] += is_new & (last != 0)
    courses[LAST_LEADER, slot] = select(is_new, leader, last)
    since = select(is_new, number, courses[LEADING_SINCE, slot])
    courses[LEADING_SINCE, slot] = select(leader == 0, number + 1, since)


@inlined
def record_course(
    courses: ArrayView, slot: int, end: int, rounds: int, results: Array, index: int
) -> None:
    """Write a finished game's `COURSE_ROWS` to column `index` of `results`."""
    lead_for_good = loser_peak = 0
    if end > DRAW:
        lead_for_good = rounds
        if end == courses[LAST_LEADER, slot]:
            lead_for_good = min(courses[LEADING_SINCE, slot], rounds)
        for seat in range(MAX_SEATS):
            keep_scalar()
            loser_peak = max(loser_peak, select(seat + 1 == end, 0, courses[PEAKS + seat, slot]))
    results[0, index] = courses[LEAD_CHANGES, slot]
    results[1, index] = lead_for_good
    results[2, index] = loser_peak
    results[3, index] = courses[PEAKS, slot]
    results[4, index] = courses[FEWEST, slot]
