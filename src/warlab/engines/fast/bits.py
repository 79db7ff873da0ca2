"""Sets of cards as bits, and the random streams of `warlab.streams` in machine words."""

from collections.abc import Callable
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from llvmlite import ir
from numba import uint64
from numba.extending import intrinsic

from warlab import streams
from warlab.engines.fast.compiling import Word, inlined

ZERO = np.uint64(0)
ONE = np.uint64(1)
GAMMA = np.uint64(streams.GAMMA)
_FIRST = np.uint64(streams.FIRST_MULTIPLIER)
_SECOND = np.uint64(streams.SECOND_MULTIPLIER)
_FRACTION = np.uint64(streams.FRACTION_BITS)
_SPARE = np.uint64(64 - streams.FRACTION_BITS)


def _instruction(emit: Callable[..., Any], operands: int = 1) -> Any:
    signature = uint64(*[uint64] * operands)

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    if operands == 1:
        return intrinsic(lambda _context, _word: (signature, generate))
    return intrinsic(lambda _context, _word, _mask: (signature, generate))


def _emit_deposit(builder: Any, word: Any, mask: Any) -> Any:
    kind = ir.FunctionType(word.type, [word.type, word.type])
    return builder.call(
        builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), kind), [word, mask]
    )


count_bits = _instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = _instruction(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
_deposit = _instruction(_emit_deposit, operands=2)


def _select(_context: Any, condition: Any, if_true: Any, _if_false: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    word = uint64 if if_true == uint64 else numba.int64
    return word(numba.boolean, word, word), generate


# `a if condition else b` with no branch, which would be mispredicted or stop vectorisation.
select: Any = intrinsic(_select)


def _keep_apart(_context: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        builder.function.attributes.add("noinline")
        return context.get_dummy_value()

    return numba.void(), generate


# Stops the calling function being inlined, where its loop would be left too few registers.
keep_apart: Any = intrinsic(_keep_apart)

BLOCK = 16


def _count_below(_context: Any, array: Any, _start: Any, _limit: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        numbers, start, limit = arguments
        vector = ir.VectorType(limit.type, BLOCK)
        first = builder.gep(context.make_array(array)(context, builder, numbers).data, [start])
        block = builder.load(builder.bitcast(first, vector.as_pointer()), align=8)
        limits = builder.insert_element(vector(None), limit, ir.IntType(32)(0))
        limits = builder.shuffle_vector(limits, limits, ir.VectorType(ir.IntType(32), BLOCK)(None))
        smaller = builder.bitcast(builder.icmp_signed("<", block, limits), ir.IntType(BLOCK))
        return builder.ctpop(builder.zext(smaller, limit.type))

    return numba.int64(array, numba.int64, numba.int64), generate


# How many of the BLOCK numbers from `start` in an int64 array are below a limit.
count_below: Any = intrinsic(_count_below)


def _has_quick_deposit() -> bool:
    features = numba.config.CPU_FEATURES
    if features is None:
        features = llvmlite.binding.get_host_cpu_features().flatten()
    # These have the instruction, but in microcode that is slower than doing without.
    slow = llvmlite.binding.get_host_cpu_name() in ("bdver4", "znver1", "znver2")
    return "+bmi2" in features.split(",") and not slow


_BYTES = np.uint64(0x0101010101010101)
_BYTE_TOPS = np.uint64(0x8080808080808080)
_NTH_IN_BYTE = np.array(
    [([bit for bit in range(8) if byte >> bit & 1] + [0] * 8)[:8] for byte in range(256)], np.uint8
).ravel()


def _nth_bit_by_counting(cards: Word, place: Word) -> Word:
    counts = cards - (cards >> ONE & _BYTES * uint64(0x55))
    counts = (counts & _BYTES * uint64(0x33)) + (counts >> uint64(2) & _BYTES * uint64(0x33))
    running = (counts + (counts >> uint64(4)) & _BYTES * uint64(0x0F)) * _BYTES
    # The bytes whose running count is at most `place` lie wholly before the bit.
    before = ((place * _BYTES | _BYTE_TOPS) - running & _BYTE_TOPS) >> uint64(7)
    shift = before * _BYTES >> uint64(53) & uint64(56)
    rest = place - (running << uint64(8) >> shift & uint64(255)) & uint64(7)
    return ONE << shift + _NTH_IN_BYTE[(cards >> shift & uint64(255)) * uint64(8) + rest]


# Finding a set's bit at a place takes two steps, of which the first can be vectorised.
selector: Callable[[Word], Word]
selected: Callable[[Word, Word], Word]
if _has_quick_deposit():
    selector = inlined(lambda place: ONE << (place & uint64(63)))
    selected = inlined(lambda cards, choice: _deposit(choice, cards))
else:
    selector = inlined(lambda place: place)
    selected = inlined(_nth_bit_by_counting)


@inlined
def nth_bit(cards: Word, place: Word) -> Word:
    """The set bit that has `place` set bits below it."""
    return selected(cards, selector(place))


@inlined
def mix(state: Word) -> Word:
    state = (state ^ state >> uint64(30)) * _FIRST
    state = (state ^ state >> uint64(27)) * _SECOND
    return state ^ state >> uint64(31)


@inlined
def below(state: Word, bound: Word) -> Word:
    """The number below `bound` that a stream draws on reaching `state`."""
    return (mix(state) >> _SPARE) * uint64(bound) >> _FRACTION


@inlined
def game_key(run: Word, game: int) -> Word:
    return mix(run + uint64(game) * GAMMA)


@inlined
def stream_start(game: Word, attempt: int, purpose: int) -> Word:
    return mix(game + uint64(attempt * streams.PURPOSES + purpose + 1) * GAMMA)
