"""Arrays and records as kernels see them.

Numba's own arrays allow for negative indices and any strides, which takes dozens of instructions
at each use and much of the time to compile. A view is an address and a length. It has `len`, whole
indices from 0, and `slice_from` in place of slices. NUMBA_BOUNDSCHECK checks each index and start.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, int64, types
from numba.core import cgutils, errors
from numba.core.typing import templates

from warlab.engines.fast.jit.records import ArrayView

_INT64 = ir.IntType(64)


class _Array(types.Type):  # type: ignore[misc]
    """The Numba type of a view of an array.

    Its length is known at run time, and the shape of each of its rows at compile time.
    """

    def __init__(self, item: Any, row: tuple[int, ...]) -> None:
        self.item, self.row = item, row
        super().__init__(f"view of {item}{row}")

    def after(self, indices: int) -> Any:
        """The type of what this many indices pick."""
        return self.item if indices > len(self.row) else _Array(self.item, self.row[indices:])


class _Record(types.Type):  # type: ignore[misc]
    """The Numba type of a view of a record: its address, with fields that are views too."""

    def __init__(self, record: Any) -> None:
        self.record = record
        super().__init__("view of a record")

    @property
    def key(self) -> Any:
        return self.record

    def field(self, name: str) -> Any:
        kind = self.record.typeof(name)
        return _Array(kind.dtype, kind.shape[1:]) if isinstance(kind, types.Array) else kind


@extending.register_model(_Array)
class _ArrayModel(extending.models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Array) -> None:
        super().__init__(manager, kind, [("start", types.CPointer(kind.item)), ("length", int64)])


extending.register_model(_Record)(extending.models.OpaqueModel)


def _array_at(builder: Any, start: Any, length: Any) -> Any:
    blank = ir.LiteralStructType([start.type, _INT64])(None)
    return builder.insert_value(builder.insert_value(blank, start, 0), length, 1)


# Records


@templates.infer_getattr
class _FieldTypes(templates.AttributeTemplate):  # type: ignore[misc]
    key = _Record

    def generic_resolve(self, record: _Record, name: str) -> Any:
        return record.field(name)


def _field_at(context: Any, builder: Any, kind: _Record, record: Any, name: str) -> Any:
    field = kind.field(name)
    item = context.get_data_type(field.item if isinstance(field, _Array) else field)
    address = builder.gep(record, [_INT64(kind.record.offset(name))], inbounds=True)
    return builder.bitcast(address, item.as_pointer())


@extending.lower_getattr_generic(_Record)
def _get_field(context: Any, builder: Any, kind: _Record, record: Any, name: str) -> Any:
    field, address = kind.field(name), _field_at(context, builder, kind, record, name)
    if isinstance(field, _Array):
        return _array_at(builder, address, _INT64(kind.record.typeof(name).shape[0]))
    return context.unpack_value(builder, field, address)


@extending.lower_setattr_generic(_Record)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (kind, field), (record, value) = signature.args, arguments
    context.pack_value(builder, field, value, _field_at(context, builder, kind, record, name))


# Arrays


def _as_indices(index: Any) -> Any:
    several = isinstance(index, types.BaseTuple)
    if not all(isinstance(each, types.Integer) for each in (index if several else [index])):
        raise errors.TypingError(f"a view takes whole numbers as indices, not {index}")
    return types.UniTuple(int64, len(index)) if several else int64


@extending.type_callable(operator.getitem)
def _type_of_item(_context: Any) -> Any:
    def typer(array: Any, index: Any) -> Any:
        if not isinstance(array, _Array):
            return None
        return array.after(getattr(index, "count", 1))(array, _as_indices(index))

    return typer


@extending.type_callable(operator.setitem)
def _type_of_store(_context: Any) -> Any:
    def typer(array: Any, index: Any, _value: Any) -> Any:
        if not isinstance(array, _Array):
            return None
        return types.none(array, _as_indices(index), array.item)

    return typer


@extending.type_callable(len)
def _type_of_length(_context: Any) -> Any:
    return lambda array: int64 if isinstance(array, _Array) else None


def _item_at(context: Any, builder: Any, kind: _Array, array: Any, index: Any) -> Any:
    indices = [index] if index.type == _INT64 else cgutils.unpack_tuple(builder, index)
    address = builder.extract_value(array, 0)
    for axis, place in enumerate(indices):
        if context.enable_boundscheck:
            length = _INT64(kind.row[axis - 1]) if axis else builder.extract_value(array, 1)
            cgutils.do_boundscheck(context, builder, place, length, axis)
        if rest := kind.row[axis:]:
            place = builder.mul(place, _INT64(math.prod(rest)))
        address = builder.gep(address, [place], inbounds=True)
    return address


@extending.lower_builtin(operator.getitem, _Array, types.Any)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, found = signature.args[0], signature.return_type
    address = _item_at(context, builder, kind, *arguments)
    if isinstance(found, _Array):
        return _array_at(builder, address, _INT64(kind.row[-1 - len(found.row)]))
    return context.unpack_value(builder, found, address)


@extending.lower_builtin(operator.setitem, _Array, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, (array, index, value) = signature.args[0], arguments
    context.pack_value(builder, kind.item, value, _item_at(context, builder, kind, array, index))
    return context.get_dummy_value()


@extending.lower_builtin(len, _Array)
def _length(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


def _view(_context: Any, whole: Any) -> Any:
    """Make a view of a NumPy record, or of a one-dimensional array."""

    def of_record(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], context.get_value_type(signature.return_type))

    def of_array(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array = context.make_array(whole)(context, builder, arguments[0])
        return _array_at(builder, array.data, array.nitems)

    if isinstance(whole, types.Record):
        return _Record(whole)(whole), of_record
    return _Array(whole.dtype, ())(whole), of_array


def _slice_from(_context: Any, array: Any, _start: Any) -> Any:
    """Make the view `array[start:]`."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        (first, length), start = cgutils.unpack_tuple(builder, arguments[0], 2), arguments[1]
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, start, builder.add(length, _INT64(1)))
        return _array_at(builder, builder.gep(first, [start]), builder.sub(length, start))

    return array(array, int64), generate


view = extending.intrinsic(_view)
slice_from: Callable[[ArrayView, int], ArrayView] = extending.intrinsic(_slice_from)
