"""The decorators that compile kernels, and the pipeline behind them.

Python calls only a `@kernel`. What a kernel calls is a `@helper`, or `@inlined`. Left to itself,
Numba would optimise and assemble each of those many functions alone, and then again inside every
caller. So the work is split in two.

First, each helper is only *translated*. It is a Numba intrinsic, whose typing step runs Numba's
front end on the function, for the types of the call, and stops at LLVM text. That happens once in a
process for each set of types. A call to it passes that text, and that of all the helpers which it
calls, up to the caller's `_Code`.

Then the kernel's `_Code`, which by now has the text of the whole program, is *finalised*: linked,
optimised and assembled, once. `cache` stores the result. Translation takes about three quarters of
the time, so a compile grows with the amount of kernel source, and hardly with how much is inlined.

Helpers are private to their kernel, so two kernels share no machine code, and each can be cached
and loaded alone. `obstacles` lists the internals of Numba that all this relies on.
"""

import contextlib
import gc
import inspect
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
import numpy as np
import numpy.typing as npt
from numba.core import codegen, compiler, event, registry, targetconfig
from numba.extending import intrinsic

from warlab.engines.fast.jit import processors
from warlab.engines.fast.jit.cache import KernelCache
from warlab.engines.fast.jit.records import Word

F = TypeVar("F", bound=Callable[..., Any])

# NumPy's own, as Python hands them to a kernel. Inside it they become the types of `records`.
Record = np.void
Array = npt.NDArray[Any]

# Numba's int() keeps an unsigned type, which then turns to float beside a signed one.
signed: Callable[[Any], int] = numba.int64
uint64: Callable[[Any], Word] = numba.uint64


class _Code(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A function's code, and that of all it calls. Only a kernel's is ever finalised."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.texts: list[str] = []
        """Its own LLVM modules."""
        self.helpers: dict[str, _Code] = {}
        """By symbol: all that it calls, directly or not."""
        self.from_numba: list[Any] = []
        """The libraries of such functions as `min`."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            processors.tune(function)
        self.texts.append(str(module))

    def add_linking_library(self, library: Any) -> None:
        self.from_numba.append(library)

    def finalize(self) -> None:
        codes = (self, *self.helpers.values())
        # Numba sets up its optimiser anew for each module that it is given, so it gets just one.
        program, *parts = [llvmlite.binding.parse_assembly(t) for code in codes for t in code.texts]
        for part in parts:
            program.link_in(part)
        self.add_llvm_module(program)
        for code in codes:
            for library in code.from_numba:
                super().add_linking_library(library)
        # LLVM may then drop a helper that it has inlined, and the arguments that one ignores.
        for symbol in self.helpers:
            self.get_function(symbol).linkage = "internal"
        super().finalize()


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    """Numba's usual pipeline, writing its code to a `_Code`."""

    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _Code(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().define_pipelines()


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """Stop the garbage collector, which would scan Numba's long-lived objects again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _part_of_a_kernel(function: F, inline: bool) -> F:
    """Wrap a function as an intrinsic that translates it, and leaves optimising to the kernel."""

    def translate(typing: Any, *types: Any) -> Any:
        # The kernel's own flags, since this runs while the kernel is compiled.
        flags = targetconfig.ConfigStack().top().copy()
        flags.no_compile = flags.no_cpython_wrapper = True
        flags.forceinline = inline
        target = registry.cpu_target.target_context
        with _collector_paused():
            made = compiler.compile_extra(
                typing, target, function, types, None, flags, {}, pipeline_class=_Compiler
            )

        def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            own = {made.fndesc.llvm_func_name: made.library}
            context.active_code_library.helpers |= own | made.library.helpers
            return context.call_internal(builder, made.fndesc, signature, arguments)

        return made.signature, call

    # Numba matches a call's arguments to these.
    parameters = [inspect.signature(translate).parameters["typing"]]
    parameters += inspect.signature(function).parameters.values()
    vars(translate)["__signature__"] = inspect.Signature(parameters)
    translate.__name__ = function.__name__
    return cast("F", intrinsic(translate))


def helper(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return _part_of_a_kernel(function, inline=False)


def inlined(function: F) -> F:
    """Compile a `helper` whose code is copied into each caller."""
    return _part_of_a_kernel(function, inline=True)


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep it on disk if there is anywhere to write."""
    # Kernels allocate nothing, so they can do without Numba's costly reference counting.
    compiled = numba.njit(
        nogil=True, no_cfunc_wrapper=True, error_model="numpy", _nrt=False, pipeline_class=_Compiler
    )(function)
    compiled._cache = KernelCache(function)
    return cast("F", compiled)


@contextlib.contextmanager
def on_first_compile(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` once, if a kernel is compiled in this block and not loaded from disk."""
    pending = [notify]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: Any) -> None:
            while pending:
                pending.pop()()

        def on_end(self, _event: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
