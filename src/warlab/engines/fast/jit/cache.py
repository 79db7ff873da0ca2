"""Keeping compiled kernels in the user's cache folder.

Numba's own cache will not do. It writes into the package, unless it is moved for the whole
process. It watches one source file, stops at a damaged entry, and has an index in which two
processes can give two kernels the same entry. Here each entry is one file, replaced whole.
"""

import contextlib
import functools
import hashlib
import inspect
import itertools
import os
import pickle
import re
import secrets
import shutil
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core import bytecode, caching, compiler, serialize
from numba.core.runtime import rtsys

from warlab.engines.fast import constants, hook_numbers
from warlab.errors import WarlabError
from warlab.plumbing import files

KEPT_VERSIONS = 12
"""Several installations may share the cache, so it keeps this many of the most recently used."""

_SOURCE = Path(__file__).parents[1]
# Any other setting of Numba's may change the machine code, as NUMBA_OPT does.
_IRRELEVANT_SETTINGS = re.compile("CACHE|CUDA|THREAD|^_")


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Loads and saves one kernel's machine code, in a file for each signature and processor."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}".removeprefix("warlab.engines.")
        # Kernels that one factory makes differ only in the values that they close over.
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        source = Path(inspect.getfile(function)).read_bytes()
        self._identity = (source, function.__code__.co_firstlineno, serialize.dumps(enclosed))
        self._folder = _cache_root() / _version_digest()

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Compiled code needs only the runtime. Numba would also import all that it can compile.
        rtsys.initialize(context)
        try:
            # zlib's checksum catches any damage before the code can run.
            entry = zlib.decompress(self._path(signature, context.codegen()).read_bytes())
        except (OSError, zlib.error):
            _renumber_symbols()
            return None
        with contextlib.suppress(OSError):
            os.utime(self._folder)
        return compiler.CompileResult._rebuild(context, *pickle.loads(entry))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            # It holds addresses that mean nothing in another process.
            return
        entry = zlib.compress(serialize.dumps(compiled._reduce()))
        # With nowhere to write, the next run compiles again.
        with contextlib.suppress(OSError, WarlabError):
            self._folder.mkdir(parents=True, exist_ok=True)
            files.write(self._path(signature, compiled.codegen), entry)
            _remove_old_kernels()

    def _path(self, signature: Any, codegen: Any) -> Path:
        key = _digest(self._identity, str(signature), codegen.magic_tuple())
        return self._folder / f"{self._name}-{key}.nbc"


def _renumber_symbols() -> None:
    """Give what is compiled next names that no other process has used.

    Numba tells apart the forms of a function, such as those for two seats and for more, by
    counters that start again in each process. Two cached kernels could then share a name, and
    the second to be loaded would silently run the code of the first.
    """
    bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(60))


def _cache_root() -> Path:
    if numba.config.CACHE_DIR:
        return Path(numba.config.CACHE_DIR, "warlab-kernels").absolute()
    return platformdirs.user_cache_path("warlab", appauthor=False) / "kernels"


@functools.cache
def _version_digest() -> str:
    """Name the cache's folder after everything that could change a kernel's machine code."""
    # `trees` and the other modules at the top only prepare memory, and are compiled into nothing.
    paths = [path for path in sorted(_SOURCE.glob("*/**/*.py")) if path.parent.name != "trees"]
    sources = [path.read_bytes() for path in [*paths, Path(hook_numbers.__file__)]]
    values = {name: value for name, value in vars(constants).items() if name.isupper()}
    tools = [sys.implementation.cache_tag, numba.__version__, llvmlite.__version__]
    settings = {
        name: value
        for name, value in sorted(vars(numba.config).items())
        if name.isupper() and not _IRRELEVANT_SETTINGS.search(name)
    }
    return _digest(sources, values, tools, settings)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _remove_old_kernels() -> None:
    versions = sorted(_cache_root().iterdir(), key=os.path.getmtime, reverse=True)
    for folder in versions[KEPT_VERSIONS:]:
        shutil.rmtree(folder, ignore_errors=True)
