"""Machine instructions and hints to LLVM that Numba has no name for.

Each is a Numba intrinsic: a function that is given the types of its arguments, and returns a
signature and a way to emit the code. Kernels import the public names at the end of the file. All
but `deposit` work on any processor.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import int16, int64, uint64
from numba.extending import intrinsic

from warlab.engines.fast.jit.processors import WIDEST_VECTORS
from warlab.engines.fast.jit.records import ArrayView, Word

BLOCK = 16
"""How many numbers a vectorised loop handles at a time. Its arrays need that much room to spare."""

_Emit = Callable[..., Any]
_INT32 = ir.IntType(32)


def _plainly(emit: _Emit) -> _Emit:
    """Adapt an emitter that needs only the builder and the arguments."""
    return lambda _context, builder, _signature, arguments: emit(builder, *arguments)


def _emit_deposit(builder: Any, word: Any, mask: Any) -> Any:
    kind = ir.FunctionType(word.type, [word.type, word.type])
    function = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", (), kind)
    return builder.call(function, [word, mask])


def _emit_select(builder: Any, *arguments: Any) -> Any:
    chosen = builder.select(*arguments)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


def _count_bits(_context: Any, _word: Any) -> Any:
    return uint64(uint64), _plainly(lambda builder, word: builder.ctpop(word))


def _lowest_bit(_context: Any, _word: Any) -> Any:
    """Return the number of a word's lowest set bit, or 64 if it has none."""
    return uint64(uint64), _plainly(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))


def _deposit(_context: Any, _word: Any, _mask: Any) -> Any:
    """Spread a word's low bits over the set bits of a mask. See `processors`."""
    return uint64(uint64, uint64), _plainly(_emit_deposit)


def _select(_context: Any, _condition: Any, if_true: Any, _if_false: Any) -> Any:
    """Return `if_true if condition else if_false`, with no branch to mispredict or stop vectors.

    The result has the type of `if_true` where that is uint64 or int16, and is otherwise int64.
    """
    word = if_true if if_true in (uint64, int16) else int64
    return word(numba.boolean, word, word), _plainly(_emit_select)


def _never_inline(_context: Any) -> Any:
    """Stop the calling function being inlined, where its loops would have too few registers."""

    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        builder.function.attributes.add("noinline")
        return context.get_dummy_value()

    return numba.void(), generate


def _use_widest_vectors(_context: Any) -> Any:
    """Let the calling function use the widest vectors that the processor has.

    On Intel processors LLVM would otherwise use only half of each.
    """

    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        builder.function.attributes.update([WIDEST_VECTORS])
        return context.get_dummy_value()

    return numba.void(), generate


def _keep_scalar(_context: Any) -> Any:
    """Stop the calling loop being vectorised or unrolled, which costs more than a few turns do."""

    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return context.get_dummy_value()

    return numba.void(), generate


def _block_at(builder: Any, numbers: Any, start: Any) -> Any:
    first = builder.gep(builder.extract_value(numbers, 0), [start])
    return builder.bitcast(first, ir.VectorType(first.type.pointee, BLOCK).as_pointer())


def _load_block(builder: Any, numbers: Any, start: Any) -> Any:
    return builder.load(_block_at(builder, numbers, start), align=1)


def _copy_block(_context: Any, array: Any, _start: Any, _target: Any, _place: Any) -> Any:
    """Copy BLOCK numbers from `start` in one array to `place` in another of its type."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        numbers, start, target, place = arguments
        block = _load_block(builder, numbers, start)
        builder.store(block, _block_at(builder, target, place), align=1)
        return context.get_dummy_value()

    return numba.void(array, int64, array, int64), generate


def _repeated(builder: Any, number: Any) -> Any:
    vector = builder.insert_element(ir.VectorType(number.type, BLOCK)(None), number, _INT32(0))
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT32, BLOCK)(None))


def _which_below(_context: Any, array: Any, _start: Any, _limit: Any) -> Any:
    """Which of the BLOCK numbers from `start` in a signed array are below a limit, as bits."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        numbers, start, limit = arguments
        block = _load_block(builder, numbers, start)
        narrow = builder.trunc(limit, block.type.element)
        smaller = builder.icmp_signed("<", block, _repeated(builder, narrow))
        return builder.zext(builder.bitcast(smaller, ir.IntType(BLOCK)), limit.type)

    return uint64(array, int64, int64), generate


def _bits_of(_context: Any, array: Any, _start: Any, _count: Any) -> Any:
    """The set of up to BLOCK numbers, each below 64, from `start` in a uint16 array."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        numbers, start, count = arguments
        words = ir.VectorType(count.type, BLOCK)
        block = builder.zext(_load_block(builder, numbers, start), words)
        wanted = builder.icmp_signed("<", words([*range(BLOCK)]), _repeated(builder, count))
        bits = builder.select(wanted, builder.shl(words([1] * BLOCK), block), words(None))
        kind = ir.FunctionType(count.type, [words])
        union = builder.module.declare_intrinsic(f"llvm.vector.reduce.or.v{BLOCK}i64", (), kind)
        return builder.call(union, [bits])

    return uint64(array, int64, int64), generate


def _call_address(_context: Any, _address: Any, _argument: Any) -> Any:
    """Call a C function of one integer. A kernel that is handed the address can be cached."""

    def emit(builder: Any, address: Any, argument: Any) -> Any:
        kind = ir.FunctionType(argument.type, [argument.type])
        return builder.call(builder.inttoptr(address, kind.as_pointer()), [argument])

    return int64(int64, int64), _plainly(emit)


call_address: Callable[[int, int], int] = intrinsic(_call_address)
copy_block: Callable[[ArrayView, int, ArrayView, int], None] = intrinsic(_copy_block)
count_bits: Callable[[Word], Word] = intrinsic(_count_bits)
lowest_bit: Callable[[Word], Word] = intrinsic(_lowest_bit)
deposit: Callable[[Word, Word], Word] = intrinsic(_deposit)
select: Callable[[int, int, int], int] = intrinsic(_select)
never_inline: Callable[[], None] = intrinsic(_never_inline)
keep_scalar: Callable[[], None] = intrinsic(_keep_scalar)
use_widest_vectors: Callable[[], None] = intrinsic(_use_widest_vectors)
which_below: Callable[[ArrayView, int, int], Word] = intrinsic(_which_below)
bits_of: Callable[[ArrayView, int, int], Word] = intrinsic(_bits_of)
