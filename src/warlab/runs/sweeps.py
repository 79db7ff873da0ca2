"""Recognising a full sweep, and listing the contrasts that show what each option does.

A full sweep has every combination of some options' values once, as `face-down=1,3+jokers=0,2` does.
Its variants therefore fill a cube with an axis for each option. The contrast of one option is the
difference between two slices of that cube. That of two options is a difference of such differences.
"""

import functools
import itertools
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import attrs

Array = Any


class Contrast(NamedTuple):
    """What it does to change one option, or how that depends on a second one being changed.

    Options and their values are given by their places in the sweep.
    """

    options: tuple[int, ...]
    changes: tuple[tuple[int, int], ...]
    """For each of those options, a value and a later one."""


@attrs.frozen(kw_only=True)
class FullSweep:
    """Variants that have each combination of some options' values once."""

    options: tuple[str, ...]
    values: tuple[tuple[str, ...], ...]
    places: tuple[int, ...]
    """The variant for each combination. The last option changes fastest."""
    measures: tuple[str, ...]
    """Those whose contrasts are tallied, as `tally_name` spells them."""

    def contrasts(self) -> Iterator[Contrast]:
        """List every two values of each option, and then the changes of each two options.

        For two options, each change starts from the option's first value.
        """
        sizes = list(map(len, self.values))
        for option, size in enumerate(sizes):
            for change in itertools.combinations(range(size), 2):
                yield Contrast((option,), (change,))
        for one, other in itertools.combinations(range(len(sizes)), 2):
            for a, b in itertools.product(range(1, sizes[one]), range(1, sizes[other])):
                yield Contrast((one, other), ((0, a), (0, b)))

    def repeats(self, options: Sequence[int]) -> int:
        """How many variants share each combination of these options."""
        return len(self.places) // math.prod(len(self.values[option]) for option in options)

    def sums(self, table: Array) -> Iterator[Array]:
        """Yield each contrast, summed over the other options. `table` has a row per variant."""
        cube = table[list(self.places)].reshape(*map(len, self.values), -1)
        partial_sums = {tuple(range(len(self.options))): cube}
        for options, changes in self.contrasts():
            ends = tuple(slice(start, end + 1, end - start) for start, end in changes)
            corners = _summed_but_for(options, partial_sums)[ends]
            yield functools.reduce(lambda part, _: part[1] - part[0], options, corners)


def _summed_but_for(axes: tuple[int, ...], known: dict[tuple[int, ...], Array]) -> Array:
    """Sum the cube over all but these axes.

    Each sum is made from one with an axis more, and kept in `known`, so most adding is shared.
    """
    if axes not in known:
        last_missing = max(set().union(*known) - set(axes))
        wider = tuple(sorted((*axes, last_missing)))
        known[axes] = _summed_but_for(wider, known).sum(axis=wider.index(last_missing))
    return known[axes]


def full_sweep(
    swept: Sequence[Mapping[str, str]],
    rules: Sequence[Sequence[tuple[str, str]]],
    measures: Sequence[str] = (),
) -> FullSweep | None:
    """The full sweep that some variants make, or None if they make none.

    For each variant, `swept` has its swept values, and `rules` its rules' names and labels.
    """
    options = tuple(swept[0])
    if len(options) < 2 or any(each.keys() != swept[0].keys() for each in swept):
        return None
    values = tuple(tuple(dict.fromkeys(each[option] for each in swept)) for option in options)
    places = {tuple(map(each.get, options)): place for place, each in enumerate(swept)}
    is_full = len(swept) == len(places) == math.prod(map(len, values))
    if not is_full or min(map(len, values)) < 2 or _differ_otherwise(options, rules):
        return None
    return FullSweep(
        options=options,
        values=values,
        places=tuple(places[combination] for combination in itertools.product(*values)),
        measures=tuple(dict.fromkeys(measures)),
    )


def _differ_otherwise(options: Sequence[str], rules: Sequence[Sequence[tuple[str, str]]]) -> bool:
    """Whether a rule that is not swept differs too, and would be taken for an option's effect."""
    swept = {re.split("[@:]", option)[0] for option in options}
    if not swept <= {name for own in rules for name, _ in own}:
        # A named variant is swept, and any rule may be its own.
        return False
    return len({tuple(label for name, label in own if name not in swept) for own in rules}) > 1
