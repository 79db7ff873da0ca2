"""Sets of up to 64 cards, as the bits of one word: bit n stands for card n of the sorted deck.

Picking a card at random is then finding a set's n-th bit, which the last part of this file does.
"""

from collections.abc import Callable

import numpy as np

from warlab.engines.fast.jit.compiling import inlined, signed, uint64
from warlab.engines.fast.jit.instructions import count_bits, deposit, which_below
from warlab.engines.fast.jit.processors import has_quick_deposit
from warlab.engines.fast.jit.records import ArrayView, Word, word

ZERO = word(0)
ONE = word(1)

_BYTES = word(0x0101010101010101)
_BYTE_TOPS = word(0x8080808080808080)
# Looking this up is quicker than a shift and an inversion.
_ALL_BUT = ~(ONE << np.arange(64, dtype=np.uint64))
_NTH_IN_BYTE = np.array(
    [([bit for bit in range(8) if byte >> bit & 1] + [0] * 8)[:8] for byte in range(256)], np.uint8
).ravel()


@inlined
def count_below(numbers: ArrayView, start: int, limit: int) -> int:
    """Count how many of the BLOCK numbers from `start` are below a limit."""
    return signed(count_bits(which_below(numbers, start, limit)))


def _nth_bit_by_counting(cards: Word, place: Word) -> Word:
    """Find the set bit with `place` others below it, on a processor with no quick `deposit`."""
    counts = cards - (cards >> ONE & _BYTES * uint64(0x55))
    counts = (counts & _BYTES * uint64(0x33)) + (counts >> uint64(2) & _BYTES * uint64(0x33))
    running = (counts + (counts >> uint64(4)) & _BYTES * uint64(0x0F)) * _BYTES
    # The bytes whose running count is at most `place` lie wholly before the bit.
    before = ((place * _BYTES | _BYTE_TOPS) - running & _BYTE_TOPS) >> uint64(7)
    shift = before * _BYTES >> uint64(53) & uint64(56)
    rest = place - (running << uint64(8) >> shift & uint64(255)) & uint64(7)
    return ONE << shift + uint64(_NTH_IN_BYTE[(cards >> shift & uint64(255)) * uint64(8) + rest])


# `selected(cards, selector(place))` is the set bit of `cards` that has `place` others below it. It
# takes two steps so that the first can be vectorised. `without_nth(cards, place)` clears that bit.
selector: Callable[[Word], Word]
selected: Callable[[Word, Word], Word]
without_nth: Callable[[Word, Word], Word]
if has_quick_deposit():
    selector = inlined(lambda place: ONE << (place & uint64(63)))
    selected = inlined(lambda cards, choice: deposit(choice, cards))
    without_nth = inlined(lambda cards, place: deposit(_ALL_BUT[place], cards))
else:
    selector = inlined(lambda place: place)
    selected = inlined(_nth_bit_by_counting)
    without_nth = inlined(lambda cards, place: cards ^ selected(cards, place))
