"""A rulebook and a game as flat memory.

Kernels index without checks, so every size here is one that the rulebook has already enforced.
"""

import functools
from typing import Any, Final

import numpy as np

from warlab.engines.fast.constants import (
    AXES,
    MAX_CARDS,
    MAX_COUNT_NAMES,
    MAX_RULES,
    MAX_SEATS,
    ROW_NAMES,
    ROWS,
)
from warlab.engines.fast.hook_numbers import AFTER_ROUND, TABLES
from warlab.engines.fast.jit.compiling import Array, Record, inlined, signed
from warlab.engines.fast.jit.instructions import BLOCK
from warlab.engines.fast.state import course
from warlab.engines.fast.state.traits import READINGS

# A seat's cards creep along its pile as they are played and won, and are moved back to the start
# once SLACK places before them are empty. Between two checks they creep by at most SLACK and one
# deck, and they span at most another deck.
SLACK: Final = 256
_PILE: Final = 2 * SLACK + 2 * MAX_CARDS + 96

WON, UNDER, SCORE = range(3)

# A SHORTAGE answer has the action in its low bits, and above them how many cards go face down.
LOSE, TIE_GAME, REDEAL, REDEAL_SAME, STAND, LAY, LAY_MATCHED, BORROW = range(8)
ACTION_BITS: Final = 3
ACTION: Final = 2**ACTION_BITS - 1

# A TAKES_BATTLE answer is 0 for no opinion, a seat's number, or this.
ALL_TIE: Final = MAX_SEATS + 1

# A PLAY_SCORE answer is the place of the play's highest card, its score's number, and its points.
NO_POINTS: Final = -1

# A limit takes two cells, since it can be large.
HALF_BITS: Final = 31

# An AFTER_ROUND answer is a list of actions that ends in NO_MORE. END_GAME is followed by the end.
# A move is followed by its giver, its taker, its place and a count. One that names its cards then
# has a cell for each: its spot on the table (see `asking`), or its name with the bits inverted. A
# name is a card, or ANY_OF_KIND plus a kind.
NO_MORE, END_GAME, MOVE_FIRST, MOVE_NAMED, MOVE_IF_THERE = range(5)
NOWHERE, OUTSIDE, CARRIED = -1, -2, -3
WITH_WINNINGS, ON_TOP, UNDERNEATH = range(3)
ANY_OF_KIND: Final = MAX_CARDS

# An OPENING cell sums up a two-seat round that starts with these two cards. It is 0 for a tie.
# Otherwise each half has a card, the top one lowest, so that a pile takes both in one store. The
# bits between say how many cards each seat gains, and whether they are shuffled.
UNDER_CARD, FIRST_GAIN, SECOND_GAIN, GAIN_MASK, SHUFFLE = map(np.uint64, (16, 12, 28, 3, 1 << 15))
BOTH_CARDS: Final = np.uint64((MAX_CARDS - 1) * (1 + 2**16))

# `answers` starts with cells that stay 0: the list that an answer of 0 stands for. Then come the
# roots of the trees, TREES for each question, and from FIRST_TABLE on the tables and the nodes.
ROOTS, TREES = 2 * BLOCK, 16
FIRST_TABLE: Final = ROOTS + (AFTER_ROUND + MAX_RULES) * TREES

BOOK = np.dtype(
    [
        *(
            (name, "i8")
            for name in ("seats", "cards", "pool_size", "first_snapshot", "single_war_cards")
        ),
        # What holds for a round. A live rule's answer is written here as each round starts.
        *((name, "i8") for name in ("round_limit", "total_round_limit")),
        *((name, "i8") for name in ("wars_limit", "seats_out_limit")),
        *((name, "u1", MAX_SEATS) for name in ("winnings", "shuffles")),
        *((name, "?") for name in ("limits_rounds", "limits_wars", "round_rules_vary")),
        *((name, "?") for name in ("has_fast_path", "values_vary", "can_repeat", "tracked")),
        # Whether every battle goes to the strongest card, or to the play with the most points.
        *((name, "?") for name in ("by_strength", "by_points")),
        # Whether a question needs asking at all, and whether a table answers it.
        *((name, "u1", TABLES) for name in ("asks", "has_table")),
        ("card_axes", "u1", TABLES),
        ("offset", "u4", TABLES),
        ("stride", "u4", (TABLES, AXES)),
        *((name, "i8") for name in ("live_rules", "after_rounds", "python")),
        ("stream_of_rule", "i8", MAX_RULES),
        *((name, "i8", MAX_SEATS) for name in ("size", "wanted")),
        # 0 where it must be asked for.
        ("open_cards", "i8", MAX_SEATS),
        # The cards to deal at random and those promised: as sets for a small deck, and as lists.
        ("pool_set", "u8"),
        ("promised_set", "u8", MAX_SEATS),
        *((name, "u2", MAX_CARDS) for name in ("pool", "promised", "kind", "likeness", "strength")),
        # By seat and card. `value` keeps only the order of the values.
        ("value", "u2", (MAX_SEATS, MAX_CARDS)),
        # See `traits`. A card has room for four places, which is quicker to index than three.
        ("terms", "u2", (READINGS, MAX_SEATS, MAX_CARDS, 4)),
    ],
    align=True,
)


def record_type(fields: list[Any], **overlays: tuple[str, str, Any]) -> np.dtype[Any]:
    """An overlay is an array that lies over several fields: the first of them, a type, a shape."""
    layout: Any = dict(np.dtype(fields, align=True).fields or {})
    for name, (first, item, shape) in overlays.items():
        layout[name] = np.dtype((item, shape)), layout[first][1]
    kind: np.dtype[Any] = np.dtype(layout, align=True, metadata={"overlays": list(overlays)})
    return kind


@functools.cache
def game_type(seats: int) -> np.dtype[Any]:
    """Two seats get a type of their own, which compiles to a kernel with no loops over seats.

    `words` lies over all the 64-bit fields, so that a tree can name any of them by number.
    """
    room = 2 if seats == 2 else MAX_SEATS
    words = [
        # Holds 0, 1, 2 and so on, for a tree to use as constants.
        ("numbers", "i8", MAX_SEATS),
        ("arguments", "i8", AXES),
        *((name, "u8") for name in ("key", "pot_stream")),
        *((name, "i8") for name in ROW_NAMES),
        *((name, "i8") for name in ("attempt_start", "depth", "chance")),
        # Seats' numbers, from 1, or 0.
        *((name, "i8") for name in ("winner", "previous_winner")),
        # Sets of seats, as bits: still in the game, in this battle, and in this war.
        *((name, "i8") for name in ("playing", "showing", "fought")),
        # The pot's first `carried` cards are those of earlier rounds, until they are picked up.
        *((name, "i8") for name in ("pot_start", "pot_size", "carried")),
        # The tree and the node that had no branch, and whether Python has asked for a halt.
        *((name, "i8") for name in ("root", "missed", "halted")),
        *((name, "i8") for name in ("has_snapshot", "snapshot_round", "next_snapshot")),
        *((name, "i8") for name in ("snapshot_age", "snapshot_winner", "signature", "second_top")),
        ("snapshot_counts", "i8", (room, 5)),
        ("stream", "u8", room),
        # A seat's hand runs from head to mark in its pile, and its won pile from there to tail.
        *((name, "i8", room) for name in ("head", "mark", "tail")),
        *((name, "i8", room) for name in ("score", "discarded", "wars_won", "laid")),
        # What a seat is to lay in this step.
        *((name, "i8", room) for name in ("action", "face_down", "face_up")),
        # A seat's play: the face that stands for it, its last card, and where it is in the pot.
        *((name, "i8", room) for name in ("face", "turned", "play_start", "play_size")),
        # Its score, if that is a whole number that a cell can hold, and otherwise NO_POINTS.
        ("points", "i8", room),
        ("counts", "i8", MAX_COUNT_NAMES),
        ("rule_stream", "u8", MAX_RULES),
        *((name, "i8", MAX_RULES) for name in ("scratch", "snapshot_scratch")),
        # A round's cards may be here twice: see `moves`.
        ("pot", "i8", 2 * MAX_CARDS + 40),
    ]
    rest = [
        *((name, "i8", MAX_CARDS + 40) for name in ("taken", "order", "keys")),
        ("draws", "u8", MAX_CARDS + 56),
        # A tree may read past a pile's end, so what is left there must be some card too.
        ("pile", "u2", (room, _PILE)),
        *((name, "u2", (room, MAX_CARDS + BLOCK)) for name in ("score_pile", "discard_pile")),
        *((name, "i2", BLOCK) for name in ("war_cards", "war_keys")),
        *((name, "u2", MAX_CARDS + BLOCK) for name in ("pool", "chosen", "snapshot", "first_deal")),
        ("drawn", "u1", 256),
        ("course", "i8", (course.FIELDS, 1)),
        # How often each question has been put to its trees.
        ("walks", "i8", AFTER_ROUND + MAX_RULES),
    ]
    return record_type(
        words + rest,
        words=("numbers", "i8", np.dtype(words).itemsize // 8),
        totals=(ROW_NAMES[0], "i8", ROWS),
    )


@inlined
def look_up(rules: Record, answers: Array, table: int, place: tuple[int, ...]) -> int:
    """One answer. Seats count from 0, and so does every other axis."""
    cell = signed(rules.offset[table])
    for axis in range(len(place)):
        cell += place[axis] * signed(rules.stride[table, axis])
    return signed(answers[cell])
