"""From an engine's array of games to a tally, with no Python work per game."""

from collections.abc import Mapping

import numpy as np

from warlab.engines.batch import Array
from warlab.game.measures import END, MEASURES, PERIOD, ROUNDS, ROWS
from warlab.game.outcomes import CUTOFF, CYCLE, DRAW
from warlab.runs.stats import Moments
from warlab.runs.tally import Group, Pairs, Tally


def count(results: Array, first: int, baseline: Array, dealt: Mapping[int, Array]) -> Tally:
    """Tally games numbered from `first`.

    `baseline` has the baseline's games on the same deals, or is None. `dealt` says, by rank,
    how many seat 1 got in each game.
    """
    tally, ends = Tally(), results[END]
    ends_seen = _histogram(ends - CUTOFF)
    tally.counts["end"] = {end + CUTOFF: times for end, times in ends_seen.items()}
    finished, numbers = results, None
    if min(tally.counts["end"]) < DRAW:
        numbers = np.flatnonzero(ends >= DRAW)
        finished = results.take(numbers, axis=1)
        tally.counts["period"] = _histogram(results[PERIOD][ends == CYCLE])
        for name, end in (("cycle", CYCLE), ("cutoff", CUTOFF)):
            if end in tally.counts["end"]:
                tally.examples[name] = first + int((ends == end).argmax())
    for measure in MEASURES:
        tally.counts[measure] = _histogram(finished[ROWS.index(measure)])
    tally.counts["first_out"].pop(0, None)
    # Leaving out what is empty keeps a tally the same however its games were split.
    tally.counts = {row: counts for row, counts in tally.counts.items() if counts}
    if finished.size:
        for name, at in (
            ("shortest", finished[ROUNDS].argmin()),
            ("longest", finished[ROUNDS].argmax()),
        ):
            tally.examples[name] = first + int(at if numbers is None else numbers[at])
    if baseline is not None:
        tally.pairs = _pairs(results, baseline)
    for rank, counts in dealt.items():
        tally.groups[rank] = {n: _group(results[:2, counts == n]) for n in _histogram(counts)}
    return tally


def _histogram(values: Array) -> dict[int, int]:
    largest = values.max(initial=0)
    if largest == 0:
        return {0: len(values)} if len(values) else {}
    if largest > 1 << 18:
        seen, times = np.unique(values, return_counts=True)
    else:
        counts = np.bincount(values)
        seen = np.flatnonzero(counts)
        times = counts[seen]
    return dict(zip(seen.tolist(), times.tolist(), strict=True))


def _moments(values: Array) -> Moments:
    if len(values) * int(np.abs(values).max(initial=0)) ** 2 >= 2**63:
        values = values.astype(object)
    return Moments(len(values), int(values.sum()), int(values.dot(values)))


def _pairs(results: Array, baseline: Array) -> Pairs:
    both = np.minimum(results[END], baseline[END]) >= DRAW
    if not both.all():
        results, baseline = results[:2, both], baseline[:2, both]
    return Pairs(
        _moments(results[ROUNDS] - baseline[ROUNDS]),
        int(baseline[ROUNDS].sum()),
        int(np.count_nonzero(results[END] != baseline[END])),
    )


def _group(results: Array) -> Group:
    wins = int(np.count_nonzero(results[END] == 1))
    return Group(results.shape[1], wins, _moments(results[ROUNDS][results[END] >= DRAW]))
