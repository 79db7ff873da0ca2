"""A card in the pot, as one number.

From the lowest bit up it holds the card, its place in the pot, its position, its seat, whether it
is face up, and its depth. So sorting by seat, position and place is sorting the low bits.

A face is a card in a question. In place of the depth it has the number of its settled value, or 0.
"""

from typing import Final

from warlab.engines.fast.constants import MAX_CARDS
from warlab.engines.fast.jit.compiling import inlined

FIELD: Final = 2**12 - 1
PLACE, POSITION, SEAT, FACE_UP, DEPTH = 12, 24, 36, 39, 40


@inlined
def card_of(entry: int) -> int:
    """Of any number at all it is below MAX_CARDS, which is a power of two."""
    return entry & MAX_CARDS - 1


@inlined
def position_of(entry: int) -> int:
    return entry >> POSITION & FIELD


@inlined
def seat_of(entry: int) -> int:
    return entry >> SEAT & 7


@inlined
def face_up_of(entry: int) -> int:
    return entry >> FACE_UP & 1


@inlined
def depth_of(entry: int) -> int:
    return entry >> DEPTH


@inlined
def face_of(entry: int, value: int) -> int:
    return entry & (1 << DEPTH) - 1 | value << DEPTH


@inlined
def value_of(face: int) -> int:
    return face >> DEPTH
