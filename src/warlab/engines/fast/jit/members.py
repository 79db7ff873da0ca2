"""Looping over a set of bits in a kernel.

`for number in members(0b10110)` gives 1, 2 and 4. Kernels hold each set of seats in this way.
"""

from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import extending, int64, types
from numba.core import cgutils, imputils


class _Cursor(types.SimpleIteratorType):  # type: ignore[misc]
    """The iterator over `_Members`: the address of the bits that are still to come."""


class _Members(types.SimpleIterableType):  # type: ignore[misc]
    """The type of what `members` returns: the bits themselves, as something to loop over."""

    bitwidth = 64


_CURSOR = _Cursor("cursor over bits", int64)
_MEMBERS = _Members("set of bits", _CURSOR)
extending.register_model(_Cursor)(extending.models.OpaqueModel)
extending.register_model(_Members)(extending.models.IntegerModel)


@extending.lower_builtin("getiter", _Members)
def _start(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.bitcast(cgutils.alloca_once_value(builder, arguments[0]), cgutils.voidptr_t)


@extending.lower_builtin("iternext", _Cursor)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(_context: Any, builder: Any, _signature: Any, arguments: Any, result: Any) -> None:
    cursor = builder.bitcast(arguments[0], ir.IntType(64).as_pointer())
    bits = builder.load(cursor)
    result.set_valid(cgutils.is_true(builder, bits))
    result.yield_(builder.cttz(bits, cgutils.false_bit))
    builder.store(builder.and_(bits, builder.sub(bits, bits.type(1))), cursor)


def _members(_context: Any, _bits: Any) -> Any:
    return _MEMBERS(int64), lambda _context, _builder, _signature, arguments: arguments[0]


members: Callable[[int], Iterable[int]] = extending.intrinsic(_members)
