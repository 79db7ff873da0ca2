"""The kernels that a run lacks are compiled side by side."""

import functools
import os
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

from warlab.engines.fast.jit import warming
from warlab.engines.fast.jit.compiling import kernel


def first_cell(records):
    return records[0].cells[0]


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "cache")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, Path(__file__).parents[:3])))
    monkeypatch.setattr(numba.config, "CACHE_DIR", "cache")


def warm_up(jobs, before=lambda: None, sizes=(2, 8, 2)):
    """Return how many of some kernels were compiled here, and how many were loaded."""
    compiled = kernel(first_cell)
    records = [np.zeros(1, [("cells", "i8", size)]) for size in sizes]
    warming.warm_up([functools.partial(compiled, each) for each in records], jobs, before)
    loaded = sum(compiled.stats.cache_hits.values())
    return len(compiled.overloads) - loaded, loaded


def test_a_child_compiles_the_second_kernel_and_the_caller_is_told_once():
    told = []
    assert warm_up(2, lambda: told.append(1)) == (1, 1)
    assert warm_up(2, lambda: told.append(2)) == (0, 2)
    assert told == [1]


def test_two_jobs_take_even_shares():
    assert warm_up(2, sizes=(1, 2, 3, 4)) == (2, 2)


def test_one_job_starts_no_process(monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert warm_up(1) == (2, 0)


def test_the_run_goes_on_if_no_child_can_start(monkeypatch):
    monkeypatch.setattr(sys, "executable", "missing")
    assert warm_up(2) == (2, 0)


def test_the_caller_can_prevent_the_compile():
    with pytest.raises(ZeroDivisionError):
        warm_up(2, lambda: 1 / 0)
    assert not list(Path("cache").rglob("*.nbc"))
