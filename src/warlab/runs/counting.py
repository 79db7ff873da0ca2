"""Reducing one variant's games in a chunk to a `Tally`, as a worker does once it has played them.

The games come as *rows*: by name, an array with a value for each game. A measure *covers* only the
games that have a value for it, as an endless game has no length. No loop here is over games: NumPy
does that, since the fast engine plays a game in about the time of a few lines of Python.
"""

from collections.abc import Sequence

import numpy as np

from warlab.engines.batch import Array, Games
from warlab.game.measures import (
    COUNTS,
    MEASURES,
    ROWS,
    Rows,
    built_in_measures,
    count_measure,
    count_measures,
    finished,
    is_decided,
    spelt_alike,
)
from warlab.game.outcomes import CUTOFF, CYCLE
from warlab.rulebook.setup import Setup
from warlab.runs.splits import VALUE, card_weights, is_measure, value_bands
from warlab.runs.stats import Moments
from warlab.runs.tally import FEWEST_CARDS, MOST_CARDS, Group, Pairs, Tally

_MOST_BINS = 1 << 18
# Up to this many, a pass for each value is quicker than one pass that bins them all.
_FEW_VALUES = 6
_COVERS = {measure.covers for measure in MEASURES}


def rows_of(games: Games) -> Rows:
    """Return a batch's rows by name, with those that derive from them worked out once."""
    rows = dict(zip(ROWS, games.table, strict=True)) | dict(games.course)
    rows |= {measure.name: measure.values(rows) for measure in MEASURES if measure.derive}
    for name, totals in games.counts.items():
        # Unlike a built-in measure, a rule's count can be so large that even its sum overflows.
        rows[COUNTS + name] = _widened(totals.astype(np.int64))
    return rows


def tally_games(rows: Rows, first: int, baseline: Rows | None) -> Tally:
    """Tally games numbered from `first`.

    `baseline` has the baseline's games, if they are on the same deals.
    """
    tally, ends = Tally(), rows["end"]
    built_in = built_in_measures(with_course=MOST_CARDS in rows)
    tally.histograms["end"] = {end + CUTOFF: n for end, n in _histogram(ends - CUTOFF).items()}
    tally.histograms["period"] = _histogram(rows["period"][ends == CYCLE])
    covered = {covers: _chosen(covers(rows)) for covers in _COVERS}
    for measure in (*built_in, *count_measures(rows)):
        tally.histograms[measure.name] = _histogram(measure.values(rows)[covered[measure.covers]])
    tally.examples = {name: first + int(index) for name, index in _examples(rows).items()}
    if baseline is not None:
        shared = {covers: _chosen(covers(rows) & covers(baseline)) for covers in _COVERS}
        for measure in (*built_in, *count_measures({*rows, *baseline})):
            own, base = (measure.values(each)[shared[measure.covers]] for each in (rows, baseline))
            tally.pairs[measure.name] = _pairs(own, base)
        both, other_end = finished(rows) & finished(baseline), ends != baseline["end"]
        other_row = np.logical_or.reduce([rows[name] != baseline[name] for name in ROWS])
        # An endless game's rows say only where play stopped.
        tally.differing = int(np.count_nonzero(other_end | (both & other_row)))
        tally.winner_changed = int(np.count_nonzero(both & other_end))
    return tally


def values_of(name: str, rows: Rows) -> tuple[Array, Array]:
    """Each game's value of the measure with this `tally_name`, and a mask of those with one."""
    measures = spelt_alike(name, count_measures(rows)) or [count_measure(name)]
    # Two counts that are spelt alike are refused later. Their sum is the same in any chunk.
    first, *others = (measure.values(rows) for measure in measures)
    return sum(others, first), measures[0].covers(rows)


def group_games(
    splits: Sequence[str], setup: Setup, rows: Rows, deals: Array
) -> dict[str, dict[int, Group]]:
    """Tally the games in groups: for each split, and for comebacks if their course was tracked.

    `deals` is needed only for a split that is not by a measure.
    """
    groups = {
        name: _groups(rows, rows[name], slice(None))
        for name in (MOST_CARDS, FEWEST_CARDS)
        if name in rows
    }
    for split in splits:
        if is_measure(split):
            values, covered = values_of(split, rows)
            groups[split] = _groups(rows, values, _chosen(covered))
        else:
            groups[split] = _groups(rows, _dealt(split, setup, deals), slice(None))
    return groups


def _dealt(split: str, setup: Setup, deals: Array) -> Array:
    """Each deal's group: how many of the rank seat 1 has, or the number of its band of values."""
    hands, weights = deals[:, : setup.sizes[0]], card_weights(split, setup)
    if split != VALUE:
        return np.count_nonzero(np.array(weights, bool)[hands], axis=1)
    totals = np.array(weights, float)[hands].sum(axis=1).round()
    return np.searchsorted(value_bands(setup)[1:-1], totals, side="right")


def _chosen(mask: Array) -> Array:
    """Turn a mask of games into an index. For all of them it is a slice, which copies nothing."""
    return slice(None) if mask.all() else mask.nonzero()[0]


def _histogram(values: Array) -> dict[int, int]:
    """Count how often each value occurs, in the quickest way for their range."""
    if not len(values):
        return {}
    least, most = int(values.min()), int(values.max())
    if least == most:
        return {least: len(values)}
    if most - least < _FEW_VALUES:
        counts = {n: int(np.count_nonzero(values == n)) for n in range(least, most + 1)}
        return {value: times for value, times in counts.items() if times}
    if least < 0 or most > _MOST_BINS or values.dtype == object:
        seen, times = np.unique(values, return_counts=True)
    else:
        bins = np.bincount(values)
        seen = bins.nonzero()[0]
        times = bins[seen]
    return dict(zip(seen.tolist(), times.tolist(), strict=True))


def _examples(rows: Rows) -> dict[str, int]:
    """The index of the first cycle, cutoff, shortest and longest game, where there is one."""
    found = {}
    for name, end in (("cycle", CYCLE), ("cutoff", CUTOFF)):
        if (ended_so := rows["end"] == end).any():
            found[name] = ended_so.argmax()
    if len(indexes := finished(rows).nonzero()[0]):
        lengths = rows["rounds"][_chosen(finished(rows))]
        found |= {"shortest": indexes[lengths.argmin()], "longest": indexes[lengths.argmax()]}
    return found


def largest_size(values: Array) -> int:
    """Return the largest absolute value, or 0 if there are no values."""
    return max(int(values.max(initial=0)), -int(values.min(initial=0)))


def _widened(values: Array) -> Array:
    """Convert to Python's integers, if the sum of the squares could overflow NumPy's."""
    return values.astype(object) if len(values) * largest_size(values) ** 2 >= 2**63 else values


def _moments(values: Array) -> Moments:
    values = _widened(values)
    return Moments(len(values), int(values.sum()), int(values.dot(values)))


def _pairs(own: Array, base: Array) -> Pairs:
    """Sum the differences between a variant's values and the baseline's, deal by deal."""
    differing = int(np.count_nonzero(own != base))
    return Pairs(
        _moments(own - base) if differing else Moments(len(own)), int(base.sum()), differing
    )


def _groups(rows: Rows, keys: Array, chosen: Array) -> dict[int, Group]:
    """Group the `chosen` games by their keys."""
    games = _histogram(keys[chosen])
    places = np.searchsorted(list(games), keys[chosen])

    def sums(values: Array) -> list[int]:
        totals = np.zeros(len(games), values.dtype)
        np.add.at(totals, places, values[chosen])
        return list(totals.tolist())

    ended = finished(rows).astype(np.int64)
    rounds = _widened(rows["rounds"] * ended)
    lengths = map(Moments, sums(ended), sums(rounds), sums(rounds * rounds))
    undecided = sums((~is_decided(rows["end"])).astype(np.int64))
    groups = map(Group, games.values(), sums(rows["wins"]), lengths, undecided)
    return dict(zip(games, groups, strict=True))
