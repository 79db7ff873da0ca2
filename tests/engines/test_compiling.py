"""What kernels are written with: helpers, views of arrays and records, and sets of bits."""

import numba
import numpy as np
import pytest

from warlab.engines.fast.jit.compiling import helper, inlined, kernel
from warlab.engines.fast.jit.members import members
from warlab.engines.fast.jit.views import slice_from, view

TABLE = np.dtype([("flag", "?"), ("grid", "i2", (3, 4)), ("total", "i8")], align=True)


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "cache")


@inlined
def rest_of_row(table, row, start):
    return slice_from(table.grid[row], start)


@helper
def cell(table, row, start, place):
    return rest_of_row(table, row, start)[place]


@helper
def checked_cell(table, row, start, place):
    """A helper is translated once, so this one is kept for the test with bounds checks."""
    return slice_from(table.grid[row], start)[place]


def numbered():
    tables = np.zeros(1, TABLE)
    tables["grid"] = np.arange(-6, 6).reshape(3, 4)
    return tables


def test_a_view_reads_and_writes_what_numpy_holds():
    @kernel
    def change(tables, amounts):
        table, amount = view(tables[0]), view(amounts)
        table.flag = not table.flag
        table.total = cell(table, 0, 1, 1) * len(table.grid) * len(rest_of_row(table, 0, 2))
        table.grid[2, 1] += amount[1]

    tables, expected = numbered(), numbered()
    change(tables, np.array([10, 20], np.uint8))
    expected["flag"], expected["total"], expected["grid"][0, 2, 1] = True, -4 * 3 * 2, 23
    assert tables == expected


def test_bounds_checks_hold_for_views_inside_helpers(monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", 1)

    @kernel
    def checked(tables, row, start, place):
        return checked_cell(view(tables[0]), row, start, place)

    assert checked(numbered(), 2, 1, 2) == 5
    for outside in [(3, 0, 0), (-1, 0, 0), (1, 1, 3), (1, 0, -1), (1, -1, 0)]:
        with pytest.raises(IndexError):
            checked(numbered(), *outside)


def test_members_are_the_set_bits_from_the_lowest():
    @kernel
    def digits(bits):
        number = 0
        for member in members(bits):
            number = 100 * number + member + 1
        return number

    assert [digits(bits) for bits in (0, 1, 0b10110, 2**62 + 1)] == [0, 1, 2_03_05, 1_63]
