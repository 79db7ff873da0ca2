"""Tallying the contrasts of a full sweep (see `sweeps.py`) for one chunk of games.

A contrast combines every variant's result in one game number, so it cannot be had from each
variant's own tally. A worker keeps the values until it has played the chunk in all variants.
"""

from collections.abc import Sequence

import numpy as np

from warlab.engines.batch import Array
from warlab.game.measures import Rows
from warlab.runs.counting import largest_size, values_of
from warlab.runs.settings import Settings
from warlab.runs.sweeps import FullSweep
from warlab.runs.tally import Contrasts

_BLOCK = 4096


class SweepGames:
    """Collects each variant's games in one chunk, to tally a full sweep's contrasts.

    It keeps nothing if the run is no full sweep, or plays every deal and so needs no margins.
    """

    def __init__(self, settings: Settings) -> None:
        self._sweep = None if settings.all_deals else settings.sweep
        measures = self._sweep.measures if self._sweep else ()
        self._values: dict[str, list[Array]] = {name: [] for name in measures}
        self._covered: dict[str, Array] = dict.fromkeys(measures, True)

    def add(self, rows: Rows) -> None:
        """Take the next variant's games."""
        for name, kept in self._values.items():
            values, covered = values_of(name, rows)
            # In the smallest type that holds them, as hundreds of variants may be kept.
            kept.append(values.astype(np.min_scalar_type(-1 - largest_size(values))))
            self._covered[name] = self._covered[name] & covered

    def contrasts(self) -> dict[str, Contrasts]:
        """The chunk's sums for each measure, once every variant has been added."""
        return {
            name: _contrasts(self._sweep, values, self._covered[name])
            for name, values in self._values.items()
            if self._sweep and self._covered[name].any()
        }


def _contrasts(sweep: FullSweep, values: Sequence[Array], covered: Array) -> Contrasts:
    """Sum the contrasts in blocks of games, so that NumPy's integers seldom risk overflow."""
    table = np.stack(values) if covered.all() else np.stack(values).compress(covered, axis=1)
    may_overflow = _BLOCK * (len(table) * largest_size(table)) ** 2 >= 2**63
    first, *rest = (
        _of_block(
            sweep, table[:, start : start + _BLOCK].astype(object if may_overflow else np.int64)
        )
        for start in range(0, table.shape[1], _BLOCK)
    )
    return sum(rest, first)


def _of_block(sweep: FullSweep, table: Array) -> Contrasts:
    squares, differing = [], []
    for sums in sweep.sums(table):
        squares.append(int(sums.dot(sums)))
        differing.append(int(np.count_nonzero(sums)))
    totals = table.sum(axis=1).tolist()
    return Contrasts(table.shape[1], tuple(totals), tuple(squares), tuple(differing))
