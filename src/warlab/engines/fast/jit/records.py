"""The types of a kernel's memory, declared once for both NumPy and mypy.

A kernel keeps its state in NumPy records. Each kind of record is declared as a class with
annotated fields, which is never instantiated: mypy checks the kernels against the class, and
`record_type` turns it into the NumPy type. For example:

    class Scores:
        rounds: int                                  # int64
        over: bool
        key: Word                                    # uint64
        points: Annotated[ArrayView, "u2", 8, 4]     # uint16, 8 rows of 4
"""

import typing
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Protocol

import numpy as np

Word = Annotated[int, "u8"]
"""An unsigned 64-bit number, whose arithmetic wraps round. Numba makes a float of its sum with a
signed one, so convert one of the two first, with `uint64` or `signed`."""

Field = tuple[str, str, tuple[int, ...]]
"""A name, NumPy's code for the type of an item, and a shape."""


class ArrayView(Protocol):
    """An array of whole numbers inside a kernel, as `views` implements it.

    It has no slices and no negative indices. With fewer indices than axes, it gives a row.
    """

    def __len__(self) -> int: ...
    def __getitem__(self, index: int | tuple[int, ...], /) -> Any: ...
    def __setitem__(self, index: int | tuple[int, ...], value: int, /) -> None: ...


def word(number: int) -> Word:
    """Make a constant that kernels see as unsigned."""
    return typing.cast("Word", np.uint64(number))


def declared_fields(declaration: type, **sizes: int) -> Iterator[Field]:
    """List a class's fields in order, with `sizes` for each length that is given by name.

    A bare `ArrayView` is left out: it is declared for mypy, and laid out by the caller.
    """
    for name, kind in typing.get_type_hints(declaration, include_extras=True).items():
        if kind in (int, bool):
            yield name, "i8" if kind is int else "?", ()
        elif kind is not ArrayView:
            item, *shape = kind.__metadata__
            yield name, item, tuple(sizes.get(length, length) for length in shape)


def record_type(fields: Sequence[Field], overlays: Mapping[str, Field]) -> np.dtype[Any]:
    """Lay out fields as C would.

    An overlay is a second name for a run of fields, as one array. It is given as the name of the
    first of them, with the array's item type and shape.
    """
    layout: Any = dict(np.dtype(list(fields), align=True).fields or {})
    for name, (first, item, shape) in overlays.items():
        layout[name] = np.dtype((item, shape)), layout[first][1]
    kind: np.dtype[Any] = np.dtype(layout, align=True, metadata={"overlays": list(overlays)})
    return kind
