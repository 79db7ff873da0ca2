"""Merging the tallied groups of a `--by` into the bands that a report shows.

A *split* is one value of `--by`, such as `aces`. The run tallies a *group* of games for each value
that it takes (`runs/splits.py`). Where those are too many for a table, `Analysis` has neighbours
merged into *bands* here. docs/methods.md says how bands are chosen.
"""

import bisect
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from warlab.errors import InputError, listed, suggest
from warlab.game.cards import parse_rank, rank_label, rank_plural
from warlab.game.measures import COUNTS, MEASURES, Measure, spelt_alike
from warlab.plumbing.words import normal, shell_word
from warlab.runs import stats
from warlab.runs.record import Run, VariantRecord
from warlab.runs.splits import VALUE, is_measure, split_name
from warlab.runs.tally import Group

_MOST_GROUPS = 12
_MOST_BANDS = 10


def split_measure(split: str, counted: Sequence[Measure]) -> Measure | None:
    """The measure that a `--by` names, or None for a rank or `value`. Refuse an unknown name."""
    if not is_measure(split):
        return None
    found, word = spelt_alike(split, counted), split.removeprefix(COUNTS)
    if len(found) > 1:
        names = listed([repr(measure.label) for measure in found])
        raise InputError(f"--by cannot tell {names} apart. Have the rules count other names.")
    if not found and split_name(word) != split:
        raise InputError(f"--by: no rule counted {word!r}. The built-in one is --by {word}.")
    if not found:
        names_known = [
            "aces",
            VALUE,
            *(normal(m.name) for m in MEASURES),
            *(m.label for m in counted),
        ]
        raise InputError(
            f"--by takes a rank, `value` or a measure, and {word!r} is none of these. "
            f"{suggest(word, names_known)}"
        )
    return found[0]


def check_tallied(run: Run, split: str) -> None:
    """Refuse a `--by` that the run did not tally, since its single games are gone."""
    if split in run.settings.by:
        return
    if is_measure(split):
        missing = f"its games by {normal(split)}"
    else:
        missing = "hand values" if split == VALUE else rank_plural(parse_rank(split))
    word = shell_word(normal(split) if is_measure(split) else split)
    raise InputError(
        f"This run did not tally {missing}. Run the comparison again with --by {word}."
    )


class Split:
    """The bands of one `--by`. Those of a measure are the same for all of a run's variants."""

    def __init__(self, run: Run, name: str) -> None:
        self.measure = split_measure(name, run.counted)
        check_tallied(run, name)
        self._name = name
        games: Counter[int] = Counter()
        for variant in run.variants if self.measure else ():
            games.update({value: group.games for value, group in self._tallied(variant).items()})
        self._bands = _bands(games)

    def label(self, variant: VariantRecord) -> str:
        """What a `GroupResult` of this split has as its `rank`: a rank, `value` or a measure."""
        if self.measure:
            return self.measure.name
        return (
            VALUE if self._name == VALUE else rank_label(parse_rank(self._name), variant.numbered)
        )

    def groups(self, variant: VariantRecord) -> Iterator[tuple[int, int, Group]]:
        """Yield a variant's bands in rising order: the least value, the most, and the games."""
        tallied = sorted(self._tallied(variant).items())
        for band, items in itertools.groupby(tallied, lambda item: self._band(variant, item[0])):
            yield *band, sum((group for _, group in items), Group())

    def _tallied(self, variant: VariantRecord) -> dict[int, Group]:
        is_missing = self.measure and self.measure.name not in variant.tally.histograms
        return {} if is_missing else variant.tally.groups.get(self._name, {})

    def _band(self, variant: VariantRecord, key: int) -> tuple[int, int]:
        """The least and the most value of the band that a tallied group belongs to."""
        if self._name == VALUE:
            return variant.value_bands[key], variant.value_bands[key + 1] - 1
        if not self._bands:
            return key, key
        place = bisect.bisect_right(self._bands, key)
        return self._bands[place - 1], self._bands[place] - 1


def step_sizes() -> Iterator[int]:
    """Yield the widths that look tidy in a table or a chart: 1, 2, 5, 10, 20, 50 and so on."""
    return (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))


def _bands(games: stats.Histogram) -> list[int]:
    """Choose the bands for a measure: where each starts, and where one more would.

    A measure with few values needs no bands, and gets an empty list.
    """
    if len(games) <= _MOST_GROUPS:
        return []
    least, most = min(games), max(games)
    low, high = (stats.quantile(games, share) or 0 for share in (0.01, 0.99))
    width = next(step for step in step_sizes() if high // step - low // step < _MOST_BANDS)
    # Where nearly all games have one value, that is set apart from the others.
    edges = range((low // width + 1) * width, high + 1, width) or (low, low + 1)
    return [least, *(edge for edge in edges if least < edge <= most), most + 1]
