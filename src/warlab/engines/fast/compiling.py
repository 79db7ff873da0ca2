"""How the kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba

from warlab.engines.fast.cache import KernelCache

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

# These processors decode a loop anew at every turn if one of its jumps crosses a 32-byte boundary
# (Intel's "jump conditional code" erratum). Speed then varies by a fifth with where the code lands.
if llvmlite.binding.get_host_cpu_name() in ("skylake", "skylake-avx512", "cascadelake"):
    llvmlite.binding.set_option("warlab", "--x86-branches-within-32B-boundaries")


def _once_for_each_type(compiled: Any) -> Any:
    """Numba would compile a function anew for each constant that it is called with."""
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda arguments, keywords: template_for(
        tuple(map(numba.types.unliteral, arguments)), keywords
    )
    return compiled


def helper(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast("F", _once_for_each_type(numba.njit(forceinline=False, **_INTERNAL)(function)))


def inlined(function: F) -> F:
    return cast("F", _once_for_each_type(numba.njit(forceinline=True, **_INTERNAL)(function)))


def merged(function: F) -> F:
    """For a long function with one caller: each level of calls is optimised again, slowly."""
    return cast("F", numba.njit(inline="always", **_INTERNAL)(function))


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep it on disk if there is anywhere to write."""
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast("F", compiled)
