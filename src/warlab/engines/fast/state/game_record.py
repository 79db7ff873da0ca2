"""One game in progress, as the general kernel holds it: a single NumPy record.

It is the counterpart of the reference engine's `State`. A card is its place in the sorted deck, and
an index by seat counts from 0. An *attempt* is the part of a game from one deal on: a game has
several if a rule deals again.

One record serves for game after game, and only what must be is cleared. Arrays have spare room at
their ends, because kernels copy whole blocks and index without checks.
"""

import functools
import math
from typing import Annotated, Any, Final

import numpy as np

from warlab.engines.fast.constants import (
    AXES,
    MAX_CARDS,
    MAX_COUNT_NAMES,
    MAX_RULES,
    MAX_SEATS,
    ROW_NAMES,
    ROWS,
    Totals,
)
from warlab.engines.fast.hook_numbers import AFTER_ROUND
from warlab.engines.fast.jit.instructions import BLOCK
from warlab.engines.fast.jit.records import ArrayView, Word, declared_fields, record_type
from warlab.engines.fast.state.course import COURSE_FIELDS

# A seat's cards move along its pile as they are played and won, and are moved back to the start
# once SLACK places before them are empty. Between two checks they move by at most SLACK and one
# deck, and they span at most another deck.
SLACK: Final = 256
_PILE: Final = 2 * SLACK + 2 * MAX_CARDS + 96

_SEATS: Final = "seats"
_PerSeat = Annotated[ArrayView, "i8", _SEATS]


class _FirstWords:
    """The fields that come before `Totals`. `numbers` is first, so that word n holds n."""

    numbers: Annotated[ArrayView, "i8", MAX_SEATS]
    """Holds 0, 1, 2 and so on, for a tree to use as constants."""
    arguments: Annotated[ArrayView, "i8", AXES]
    """The parts of the question that is being asked."""
    key: Word
    """What all the game's random streams derive from."""
    pot_stream: Word


class _Words(Totals, _FirstWords):
    """The 64-bit fields. A node of a tree can name any of them by its index in `words`."""

    attempt_start: int
    """The rounds played before the last deal."""
    depth: int
    chance: int
    """Each `Chance` that has come into the games so far."""

    # Seats' numbers, from 1, or 0.
    winner: int
    previous_winner: int

    # Sets of seats, as bits.
    playing: int
    """Those still in the game."""
    showing: int
    """Those in this battle."""
    fought: int
    """Those that have fought any step of this war."""

    pot_start: int
    pot_size: int
    carried: int
    """So many of the pot's first cards are from earlier rounds that nobody won."""

    # A call to Python: the tree, its node that had no branch, and whether the kernel must stop.
    root: int
    missed: int
    halted: int

    # The position that `kernel.cycles` compares with.
    has_snapshot: int
    snapshot_round: int
    next_snapshot: int
    snapshot_age: int
    """The rounds of the attempt at the snapshot, if a limit makes those part of the position."""
    snapshot_winner: int
    signature: int
    second_top: int
    snapshot_counts: Annotated[ArrayView, "i8", _SEATS, 5]
    """By seat: cards held, cards in hand, wars won, and the sizes of score and discard piles."""

    stream: Annotated[ArrayView, "u8", _SEATS]
    # A seat's hand runs from head to mark in its pile, and its won pile from there to tail.
    head: _PerSeat
    mark: _PerSeat
    tail: _PerSeat
    score: _PerSeat
    """The size of its score pile."""
    discarded: _PerSeat
    wars_won: _PerSeat
    laid: _PerSeat
    """How many cards it has in this round's pot."""

    # What a seat is to do in this step of a war.
    action: _PerSeat
    face_down: _PerSeat
    face_up: _PerSeat

    # A seat's face-up cards: the face that stands for them, the last one, and where in the pot.
    face: _PerSeat
    turned: _PerSeat
    play_start: _PerSeat
    play_size: _PerSeat
    points: _PerSeat
    """The play's score, if that is a whole number that a cell can hold, and otherwise NO_POINTS."""

    counts: Annotated[ArrayView, "i8", MAX_COUNT_NAMES]
    """The totals of `game.count`."""
    rule_stream: Annotated[ArrayView, "u8", MAX_RULES]
    scratch: Annotated[ArrayView, "i8", MAX_RULES]
    """The number of each live rule's scratch. It is negative if only Python has the contents."""
    snapshot_scratch: Annotated[ArrayView, "i8", MAX_RULES]
    pot: Annotated[ArrayView, "i8", 2 * MAX_CARDS + 40]
    """Its cards as `entries`. A round's cards may be here twice: see `kernel.moves`."""


class GameRecord(_Words):
    """The state of one game, and the working space for playing it."""

    words: ArrayView
    """All the fields of `_Words`, as one array."""
    totals: ArrayView
    """The fields of `Totals`, as one array."""

    # Working space.
    taken: Annotated[ArrayView, "i8", MAX_CARDS + 40]
    order: Annotated[ArrayView, "i8", MAX_CARDS + 40]
    keys: Annotated[ArrayView, "i8", MAX_CARDS + 40]
    draws: Annotated[ArrayView, "u8", MAX_CARDS + 56]

    pile: Annotated[ArrayView, "u2", _SEATS, _PILE]
    """A tree may read past a pile's end, so what is left there must be some card too."""
    score_pile: Annotated[ArrayView, "u2", _SEATS, MAX_CARDS + BLOCK]
    discard_pile: Annotated[ArrayView, "u2", _SEATS, MAX_CARDS + BLOCK]

    # More working space.
    war_cards: Annotated[ArrayView, "i2", BLOCK]
    war_keys: Annotated[ArrayView, "i2", BLOCK]
    pool: Annotated[ArrayView, "u2", MAX_CARDS + BLOCK]
    chosen: Annotated[ArrayView, "u2", MAX_CARDS + BLOCK]

    snapshot: Annotated[ArrayView, "u2", MAX_CARDS + BLOCK]
    first_deal: Annotated[ArrayView, "u2", MAX_CARDS + BLOCK]
    drawn: Annotated[ArrayView, "u1", 256]
    """The rule that made each draw of this walk of a tree, so that a miss can undo them."""
    course: Annotated[ArrayView, "i8", COURSE_FIELDS, 1]
    walks: Annotated[ArrayView, "i8", AFTER_ROUND + MAX_RULES]
    """How often each question has been put to its trees."""


@functools.cache
def game_type(seats: int) -> np.dtype[Any]:
    """Return the NumPy type of a `GameRecord` for this many seats.

    Numba compiles a kernel once for each type. Two seats get a type of their own, and so a kernel
    with no loops over seats. All other numbers of seats share one.
    """
    room = 2 if seats == 2 else MAX_SEATS
    words = sum(math.prod(shape) for _, _, shape in declared_fields(_Words, seats=room))
    overlays = {"words": ("numbers", "i8", (words,)), "totals": (ROW_NAMES[0], "i8", (ROWS,))}
    return record_type([*declared_fields(GameRecord, seats=room)], overlays)
