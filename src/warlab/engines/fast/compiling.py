"""How the kernels are compiled and cached."""

import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# A NumPy record, an array, or a number of a fixed width, as compiled code sees them.
Record = Any
Array = Any
Word = Any

# Numba's int() keeps an unsigned type, which then turns to float beside a signed one.
signed: Callable[[Any], int] = numba.int64

# Kernels allocate nothing, so they can do without Numba's costly reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_INTERNAL = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def helper(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast("F", numba.njit(forceinline=False, **_INTERNAL)(function))


def inlined(function: F) -> F:
    return cast("F", numba.njit(forceinline=True, **_INTERNAL)(function))


def merged(function: F) -> F:
    """For a long function with one caller: each level of calls is optimised again, slowly."""
    return cast("F", numba.njit(inline="always", **_INTERNAL)(function))


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep it on disk if there is anywhere to write."""
    # Numba's cache watches one file, so the cache's name carries a digest of all the others.
    function.__qualname__ = f"{function.__name__}_{_source_digest()}"
    options = {**_OPTIONS, "nogil": True, "no_cfunc_wrapper": True}
    try:
        return cast("F", numba.njit(cache=True, **options)(function))
    except RuntimeError:
        return cast("F", numba.njit(**options)(function))


@functools.cache
def _source_digest() -> str:
    here = Path(__file__).parent
    constants = ["game/streams.py", "game/outcomes.py", "limits.py"]
    constants += ["rulebook/referee.py", "rulebook/verdicts.py"]
    files = [*sorted(here.glob("*.py")), *(here.parents[1] / name for name in constants)]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
