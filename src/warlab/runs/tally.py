"""Exact counts of a variant's games. Their size depends on the values seen, not on how many."""

import attrs

from warlab.game.measures import LENGTH, Measure
from warlab.runs.stats import Moments, Sums


@attrs.frozen
class Pairs(Sums):
    """One measure, over the deals on which both a variant and the baseline have it."""

    difference: Moments = attrs.Factory(Moments)
    baseline_total: int = 0


@attrs.frozen
class Group(Sums):
    """The games in which seat 1 was dealt a certain number of some rank."""

    games: int = 0
    first_seat_wins: int = 0
    rounds: Moments = attrs.Factory(Moments)


@attrs.define
class Tally:
    """A measure that is not here was not tallied, as in a run that an earlier warlab saved."""

    histograms: dict[str, dict[int, int]] = attrs.Factory(dict)
    """By measure, and also for `end` and `period`."""
    examples: dict[str, int] = attrs.Factory(dict)
    """The number of the first shortest, longest, cycle and cutoff game."""
    pairs: dict[str, Pairs] = attrs.Factory(dict)
    """By measure."""
    winner_changed: int = 0
    """Among the deals that the baseline finished too."""
    groups: dict[int, dict[int, Group]] = attrs.Factory(dict)
    """By rank, then by how many of it seat 1 was dealt."""

    def histogram(self, name: str) -> dict[int, int]:
        return self.histograms.get(name, {})

    def moments(self, measure: Measure) -> Moments:
        return Moments.of(self.histogram(measure.name))

    @property
    def games(self) -> int:
        return sum(self.histogram("end").values())

    def add(self, later: "Tally") -> None:
        """Take in the games that follow this tally's."""
        if not later.games:
            return
        if not self.games:
            self.histograms = {name: {} for name in later.histograms}
            self.pairs = dict.fromkeys(later.pairs, Pairs())
        self._add_examples(later)
        for name, histogram in self.histograms.items():
            for value, times in later.histogram(name).items():
                histogram[value] = histogram.get(value, 0) + times
        self.pairs = {name: self.pairs[name] + later.pairs[name] for name in self.pairs}
        self.winner_changed += later.winner_changed
        for split, groups in later.groups.items():
            own = self.groups.setdefault(split, {})
            for dealt, group in groups.items():
                own[dealt] = own.get(dealt, Group()) + group

    def _add_examples(self, later: "Tally") -> None:
        mine, theirs = self.histogram(LENGTH.name), later.histogram(LENGTH.name)
        if mine and theirs and min(theirs) < min(mine):
            del self.examples["shortest"]
        if mine and theirs and max(theirs) > max(mine):
            del self.examples["longest"]
        self.examples = dict(sorted((later.examples | self.examples).items()))
