"""A card in the pot, packed into one number: an *entry*.

From the lowest bit up it holds the card, its place in the pot, its position among its seat's cards
(from 1), its seat, whether it is face up, and the depth of the war. So sorting by seat, position
and place is sorting the low bits.

A *face* is an entry as it goes into a question, like a `Face` of the referee's. In place of the
depth it has a number that stands for its value, if a score or a live rule has settled that, and
otherwise 0. `trees.handlers` gives out those numbers.
"""

from typing import Final

from warlab.engines.fast.constants import MAX_CARDS
from warlab.engines.fast.jit.compiling import inlined

FIELD: Final = 2**12 - 1
# The bit at which each field starts.
PLACE, POSITION, SEAT, FACE_UP, DEPTH = 12, 24, 36, 39, 40


@inlined
def card_of(entry: int) -> int:
    """Return the card of an entry or a face.

    It is below MAX_CARDS, a power of two, for any number at all. So it is safe to index with.
    """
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
    """Make the face of an entry, with the number of its value, or 0 if that is not settled."""
    return entry & (1 << DEPTH) - 1 | value << DEPTH


@inlined
def value_of(face: int) -> int:
    """Return the number of a face's settled value, or 0."""
    return face >> DEPTH
