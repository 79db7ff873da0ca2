"""Where compiled kernels are kept, and what happens when that goes wrong."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import warlab
from support.running import write
from warlab.engines.fast import constants
from warlab.engines.fast.jit import cache
from warlab.engines.fast.jit.compiling import kernel

TESTS = os.pathsep.join(map(str, Path(__file__).parents[1:3]))


def double(number):
    return 2 * number


def triple(number):
    return 3 * number


def compiles(function, argument=7):
    """Whether a new process would have to compile it. Its answer must be right either way."""
    compiled = kernel(function)
    assert compiled(argument) == function(argument)
    return not compiled.stats.cache_hits


def entries():
    return sorted(Path("cache").rglob("*.nbc"))


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "cache")
    monkeypatch.setattr(numba.config, "CACHE_DIR", "cache")
    monkeypatch.setattr(cache, "_version_digest", cache._version_digest.__wrapped__)


def test_each_kernel_and_signature_is_compiled_once_into_its_own_file():
    kinds = [(double, 7), (double, 0.5), (triple, 7)]
    assert [compiles(*kind) for kind in kinds] == [True, True, True]
    assert [compiles(*kind) for kind in kinds] == [False, False, False]
    assert len(entries()) == 3


def test_kernels_of_one_name_from_one_factory_are_kept_apart():
    def times(factor):
        return lambda number: factor * number

    assert [compiles(times(factor)) for factor in (2, 3, 2, 3)] == [True, True, False, False]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:500] + bytes(100) + data[600:],
    ],
)
def test_a_damaged_entry_is_compiled_again_and_mended(damage):
    compiles(double)
    [entry] = entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [compiles(double), compiles(double)] == [True, False]


def test_a_cache_that_cannot_be_written_is_done_without():
    Path("cache").touch()
    assert [compiles(double), compiles(double)] == [True, True]


def test_a_changed_constant_or_source_file_is_compiled_in(monkeypatch):
    monkeypatch.setattr(cache, "_SOURCE", Path("engines/fast"))
    write("engines/fast/kernel/any.py", "one")
    assert [compiles(double), compiles(double)] == [True, False]
    write("engines/fast/kernel/any.py", "two")
    assert compiles(double)
    monkeypatch.setattr(constants, "GAMMA", 1)
    assert compiles(double)
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", not numba.config.BOUNDSCHECK)
    assert compiles(double)


@pytest.mark.parametrize("setting", ["OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT"])
def test_a_setting_that_changes_the_machine_code_has_kernels_of_its_own(monkeypatch, setting):
    usual = cache._version_digest()
    monkeypatch.setattr(numba.config, setting, int(not getattr(numba.config, setting)))
    assert cache._version_digest() != usual


@pytest.mark.slow
def test_a_run_without_optimising_leaves_nothing_for_a_later_run():
    program = f"from {__name__} import *; print(compiles(double))"

    def is_compiled(**settings):
        env = {**os.environ, "PYTHONPATH": TESTS, **settings}
        return subprocess.check_output([sys.executable, "-c", program], env=env).strip() == b"True"

    assert is_compiled(NUMBA_OPT="0")
    assert is_compiled()
    assert not is_compiled(NUMBA_NUM_THREADS="1")


def test_only_the_most_recently_used_versions_are_kept(monkeypatch):
    monkeypatch.setattr(cache, "KEPT_VERSIONS", 2)

    def use(version):
        for entry in entries():
            os.utime(entry.parent, (0, entry.parent.stat().st_mtime - 10))
        monkeypatch.setattr(cache, "_version_digest", lambda: version)
        compiles(double)

    for version in ("a", "b", "a", "c"):
        use(version)
    assert [entry.parent.name for entry in entries()] == ["a", "c"]


@pytest.mark.slow
def test_processes_that_compile_at_once_leave_a_sound_cache():
    numbers = ["np.int32(7)", "0.5", "0.5"]
    program = f"from {__name__} import *; compiles(double, {{}})"
    env = {**os.environ, "PYTHONPATH": TESTS}
    started = [
        subprocess.Popen([sys.executable, "-c", program.format(n)], env=env) for n in numbers
    ]
    assert [process.wait(200) for process in started] == [0, 0, 0]
    assert [compiles(double, np.int32(7)), compiles(double, 0.5)] == [False, False]
    assert len(entries()) == 2


@pytest.mark.slow
def test_kernels_from_different_processes_never_share_a_symbol():
    # If they did, a process that loaded both would run the first one's code for the second.
    program = """
        import sys
        import numpy as np
        from warlab.engines.fast.jit.compiling import kernel

        @kernel
        def last(records):
            return records[0].cells[-1]

        last(np.zeros(1, [("cells", "i8", int(sys.argv[1]))]))
        print(*(compiled.fndesc.mangled_name for compiled in last.overloads.values()))
    """
    command = [sys.executable, write("program.py", program)]
    assert subprocess.check_output([*command, "2"]) != subprocess.check_output([*command, "8"])


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache folder as Linux does")
def test_kernels_go_to_the_users_folder_and_the_hosts_functions_stay_where_they_were():
    shutil.copytree(
        Path(warlab.__file__).parent, "warlab", ignore=shutil.ignore_patterns("__pycache__")
    )
    write(
        "host.py",
        """
        import numba
        from warlab.engines.fast.jit.compiling import kernel

        kernel(lambda: 1)()
        numba.njit(cache=True)(lambda: 2)()
        """,
    )
    env = {**os.environ, "NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(Path("home").resolve())}
    subprocess.run([sys.executable, "host.py"], env=env, check=True)
    assert {path.parts[0] for path in Path().rglob("*.nb[ci]")} == {"__pycache__", "home"}
    assert len(list(Path("home/warlab/kernels").rglob("*.nbc"))) == 1
