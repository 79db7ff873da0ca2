"""Settings for the processor that runs the kernels, where LLVM's own choices are slow.

They change only how fast a kernel runs, and never a game. `compiling` applies them.
"""

from typing import Any

import llvmlite.binding
import numba

_NAME = llvmlite.binding.get_host_cpu_name()
_SKYLAKE_SERVERS = "skylake-avx512", "cascadelake"

# These processors decode a loop anew at every turn if one of its jumps crosses a 32-byte boundary
# (Intel's "jump conditional code" erratum). Speed then varies by a fifth with where the code lands.
if _NAME in ("skylake", *_SKYLAKE_SERVERS):
    llvmlite.binding.set_option("warlab", "--x86-branches-within-32B-boundaries")

WIDEST_VECTORS = '"prefer-vector-width"="512"'
# The servers also lower the clock for all that follows one 512-bit instruction, or a few
# 256-bit multiplications. That would cost the general kernels a fifth of their speed.
_NARROW_VECTORS = '"prefer-vector-width"="128"', '"min-legal-vector-width"="256"'


def tune(function: Any) -> None:
    """Give an LLVM function this processor's attributes."""
    if _NAME in _SKYLAKE_SERVERS and WIDEST_VECTORS not in function.attributes:
        # llvmlite's own `add` knows no attribute that has a value.
        function.attributes.update(_NARROW_VECTORS)


def has_quick_deposit() -> bool:
    """Whether the processor has x86's PDEP instruction, and runs it quickly."""
    features = numba.config.CPU_FEATURES
    if features is None:
        features = llvmlite.binding.get_host_cpu_features().flatten()
    # These have the instruction, but in microcode that is slower than doing without.
    return "+bmi2" in features.split(",") and _NAME not in ("bdver4", "znver1", "znver2")
