"""Checking that kernels can be compiled here, before a run relies on them.

If they cannot, the reference engine plays the same games. Importing this module does not load
Numba.
"""

import importlib
import operator
from typing import NamedTuple

from warlab.errors import in_one_line

# What this folder overrides or assigns to. If Numba renamed one, nothing would fail: kernels would
# be compiled or cached in another way, and one could then run the code of another.
_REPLACED = """
    core.bytecode:FunctionIdentity._unique_ids
    core.caching:NullCache.load_overload
    core.caching:NullCache.save_overload
    core.codegen:JITCodeLibrary.add_ir_module
    core.codegen:JITCodeLibrary.add_linking_library
    core.codegen:JITCodeLibrary.finalize
    core.compiler:Compiler.define_pipelines
    core.compiler:Flags.forceinline
    core.compiler:Flags.no_compile
    core.compiler:Flags.no_cpython_wrapper
"""
_CALLED = """
    core.codegen:JITCPUCodegen.magic_tuple
    core.codegen:JITCodeLibrary.add_llvm_module
    core.codegen:JITCodeLibrary.enable_object_caching
    core.codegen:JITCodeLibrary.has_dynamic_globals
    core.compiler:CompileResult._rebuild
    core.compiler:CompileResult._reduce
    core.compiler:compile_extra
    core.cpu:CPUContext.active_code_library
    core.cpu:CPUContext.call_internal
    core.cpu:CPUTargetOptions._nrt
    core.registry:cpu_target
    core.runtime:rtsys.initialize
    core.serialize:dumps
    core.targetconfig:ConfigStack.top
"""
INTERNALS = (*_REPLACED.split(), *_CALLED.split())


class Obstacle(NamedTuple):
    """Why no kernel can run, and what the user can do about it."""

    failure: str
    fix: str


def why_no_kernels() -> Obstacle | None:
    """Return what keeps any kernel from running here, or None if nothing does."""
    try:
        numba = importlib.import_module("numba")
    except Exception as error:
        # Not always an ImportError: a missing LLVM library gives an OSError.
        return Obstacle(f"Numba could not load ({in_one_line(error)})", "Reinstall Numba")
    if numba.config.DISABLE_JIT:
        return Obstacle("NUMBA_DISABLE_JIT is set", "Unset it")
    missing = [name.partition(":")[2] for name in INTERNALS if not _exists(name)]
    if not missing and not hasattr(numba.njit(lambda: None), "_cache"):
        missing = ["Dispatcher._cache"]
    if missing:
        return Obstacle(
            f"Numba {numba.__version__} has no {missing[0]}",
            "Install warlab again, to get a Numba that suits it",
        )
    return None


def _exists(name: str) -> bool:
    module, _, member = name.partition(":")
    try:
        operator.attrgetter(member)(importlib.import_module(f"numba.{module}"))
    except (ImportError, AttributeError):
        return False
    return True
