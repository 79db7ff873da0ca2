"""From an engine's games to a tally, with no Python work per game."""

from collections.abc import Mapping

import numpy as np

from warlab.engines.batch import Array, Games
from warlab.game.measures import COUNTS, MEASURES, ROWS, Measure, Rows, count_measures, finished
from warlab.game.outcomes import CUTOFF, CYCLE
from warlab.runs.stats import Moments
from warlab.runs.tally import Group, Pairs, Tally

_MOST_BINS = 1 << 18


def rows_of(games: Games) -> Rows:
    counts = {COUNTS + name: totals.astype(np.int64) for name, totals in games.counts.items()}
    return dict(zip(ROWS, games.table, strict=True)) | counts


def tally_games(rows: Rows, first: int, baseline: Rows | None, dealt: Mapping[str, Array]) -> Tally:
    """Tally games numbered from `first`.

    `baseline` has the baseline's games, if they are on the same deals. `dealt` has each game's
    group, for each way of splitting them.
    """
    tally, ends = Tally(), rows["end"]
    tally.histograms["end"] = _histogram(ends)
    tally.histograms["period"] = _histogram(rows["period"][ends == CYCLE])
    for measure in (*MEASURES, *count_measures(rows)):
        values = _among(measure.values(rows), measure.covers(rows))
        tally.histograms[measure.name] = _histogram(values)
    tally.examples = {name: first + int(index) for name, index in _examples(rows).items()}
    if baseline is not None:
        measures = (*MEASURES, *count_measures({*rows, *baseline}))
        tally.pairs = {measure.name: _pairs(measure, rows, baseline) for measure in measures}
        both, other_end = finished(rows) & finished(baseline), ends != baseline["end"]
        other_row = np.logical_or.reduce([rows[name] != baseline[name] for name in ROWS])
        # An endless game's rows say only where play stopped.
        tally.differing = int(np.count_nonzero(other_end | (both & other_row)))
        tally.winner_changed = int(np.count_nonzero(both & other_end))
    for split, keys in dealt.items():
        tally.groups[split] = {key: _group(rows, keys == key) for key in _histogram(keys)}
    return tally


def _among(values: Array, chosen: Array) -> Array:
    return values if chosen.all() else values[chosen]


def _histogram(values: Array) -> dict[int, int]:
    if not len(values):
        return {}
    least, most = int(values.min()), int(values.max())
    if least == most:
        return {least: len(values)}
    if most - least > _MOST_BINS:
        seen, times = np.unique(values, return_counts=True)
    else:
        bins = np.bincount(values - least if least else values)
        filled = bins.nonzero()[0]
        seen, times = filled + least, bins[filled]
    return dict(zip(seen.tolist(), times.tolist(), strict=True))


def _examples(rows: Rows) -> dict[str, int]:
    found = {}
    for name, end in (("cycle", CYCLE), ("cutoff", CUTOFF)):
        if (ended_so := rows["end"] == end).any():
            found[name] = ended_so.argmax()
    if len(indexes := finished(rows).nonzero()[0]):
        lengths = _among(rows["rounds"], finished(rows))
        found |= {"shortest": indexes[lengths.argmin()], "longest": indexes[lengths.argmax()]}
    return found


def _widened(values: Array, power: int) -> Array:
    """As Python's integers, if a sum of this power of them could overflow NumPy's."""
    largest = max(int(values.max(initial=0)), -int(values.min(initial=0)))
    return values.astype(object) if len(values) * largest**power >= 2**63 else values


def _total(values: Array) -> int:
    return int(_widened(values, 1).sum())


def _moments(values: Array) -> Moments:
    values = _widened(values, 2)
    return Moments(len(values), int(values.sum()), int(values.dot(values)))


def _pairs(measure: Measure, rows: Rows, baseline: Rows) -> Pairs:
    both = measure.covers(rows) & measure.covers(baseline)
    own, base = _among(measure.values(rows), both), _among(measure.values(baseline), both)
    difference = own - base
    return Pairs(_moments(difference), _total(base), int(np.count_nonzero(difference)))


def _group(rows: Rows, chosen: Array) -> Group:
    return Group(
        games=int(np.count_nonzero(chosen)),
        first_seat_wins=int(np.count_nonzero(chosen & (rows["end"] == 1))),
        rounds=_moments(rows["rounds"][chosen & finished(rows)]),
    )
