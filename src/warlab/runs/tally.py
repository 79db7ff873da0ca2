"""Tallies: exact counts and sums of a variant's games, which are all that a run keeps of them.

A worker tallies each chunk of games (`counting.py`), and the run adds those tallies up in the
order of the games. Everything is a whole number, so the total is the same however the run was
split. A tally grows with the number of different values seen, and not with the number of games.
"""

import operator
from collections.abc import Collection
from typing import Final

import attrs

from warlab.game.measures import COUNTS, LENGTH, Measure
from warlab.game.outcomes import DRAW
from warlab.runs.stats import Moments, Sums, add_if_known

MOST_CARDS: Final = "most_cards"
FEWEST_CARDS: Final = "fewest_cards"
"""Seat 1's extremes in a game: the names of two tracked rows, and of the groups made from them."""


@attrs.frozen
class Pairs(Sums):
    """Sums that compare a variant with the baseline in one measure, deal by deal.

    They cover the deals on which both have the measure. `difference` is the variant's less the
    baseline's.
    """

    difference: Moments = attrs.Factory(Moments)
    baseline_total: int = 0
    differing: int | None = 0
    """The deals on which the two values differ. None if the run did not count them."""


@attrs.frozen
class Group(Sums):
    """Sums over the games that have a value in common, such as the aces that seat 1 was dealt."""

    games: int = 0
    first_seat_wins: int = 0
    rounds: Moments = attrs.Factory(Moments)
    """The lengths of those that finished."""
    undecided: int = 0
    """Those that nobody won. A resumed run may lack it for its first games, except in the groups
    of MOST_CARDS and FEWEST_CARDS."""


@attrs.frozen
class Contrasts:
    """Sums for the effects of a full sweep on one measure (see `sweeps.py`).

    They cover the game numbers in which every variant has the measure.
    """

    games: int
    totals: tuple[int, ...]
    """For each variant."""
    squares: tuple[int, ...]
    """For each of the sweep's contrasts."""
    differing: tuple[int, ...]
    """For each contrast, the game numbers in which it is not 0."""

    def __add__(self, other: "Contrasts") -> "Contrasts":
        mine, theirs = ((each.totals, each.squares, each.differing) for each in (self, other))
        sums = (tuple(map(operator.add, *pair)) for pair in zip(mine, theirs, strict=True))
        return Contrasts(self.games + other.games, *sums)


@attrs.define
class Tally:
    """All that is kept of one variant's games. A measure with no entry here was not tallied."""

    histograms: dict[str, dict[int, int]] = attrs.Factory(dict)
    """How many games had each value: by measure, and also for `end` and `period`."""
    examples: dict[str, int] = attrs.Factory(dict)
    """The number of the first shortest, longest, cycle and cutoff game."""
    hands: dict[str, list[str]] = attrs.Factory(dict)
    """The deals of those games."""
    pairs: dict[str, Pairs] = attrs.Factory(dict)
    """By measure. Empty unless the variant plays the baseline's deals."""
    winner_changed: int = 0
    """The deals that both it and the baseline finished, but with another result."""
    differing: int | None = None
    """The deals whose outcome or any built-in measure is not the baseline's."""
    groups: dict[str, dict[int, Group]] = attrs.Factory(dict)
    """The games in groups: for each `--by`, and by seat 1's most and fewest cards if tracked."""
    streams: dict[str, int] = attrs.Factory(dict)
    """The random stream of each rule that has drawn from one, by the rule's label."""
    contrasts: dict[str, Contrasts] = attrs.Factory(dict)
    """By measure. They are of the whole run, and the first variant's tally holds them."""

    def histogram(self, name: str) -> dict[int, int]:
        return self.histograms.get(name, {})

    def moments(self, measure: Measure) -> Moments:
        return Moments.of(self.histogram(measure.name))

    @property
    def games(self) -> int:
        return sum(self.histogram("end").values())

    def add(self, later: "Tally") -> None:
        """Add to this tally another, of the games that come next."""
        if not later.games:
            return
        if not self.games:
            self.histograms = {name: {} for name in later.histograms}
            self.pairs = dict.fromkeys(later.pairs, Pairs())
            self.differing = 0
        self._add_examples(later)
        self._add_pairs(later)
        self._add_histograms(later)
        self.differing = add_if_known(self.differing, later.differing)
        self.streams = dict(sorted((self.streams | later.streams).items()))
        self.winner_changed += later.winner_changed
        for split, groups in later.groups.items():
            own = self.groups.setdefault(split, {})
            for key, group in groups.items():
                own[key] = own.get(key, Group()) + group
        for name, more in later.contrasts.items():
            self.contrasts[name] = self.contrasts[name] + more if name in self.contrasts else more
        self.contrasts = dict(sorted(self.contrasts.items()))

    def _add_histograms(self, later: "Tally") -> None:
        names = _with_new_counts(self.histograms, later.histograms)
        mine, theirs = self._all_zero(), later._all_zero()
        self.histograms = {name: self.histograms.get(name, dict(mine)) for name in names}
        for name, histogram in self.histograms.items():
            for value, times in later.histograms.get(name, theirs).items():
                histogram[value] = histogram.get(value, 0) + times

    def _add_pairs(self, later: "Tally") -> None:
        mine, theirs = self._no_difference(), later._no_difference()
        self.pairs = {
            name: self.pairs.get(name, mine) + later.pairs.get(name, theirs)
            for name in _with_new_counts(self.pairs, later.pairs)
        }

    def _all_zero(self) -> dict[int, int]:
        """The histogram of a name that no rule counted in these games."""
        games = sum(times for end, times in self.histogram("end").items() if end >= DRAW)
        return {0: games} if games else {}

    def _no_difference(self) -> Pairs:
        """The pairs of a name that no rule counted in these games."""
        return Pairs(Moments(self.pairs.get(LENGTH.name, Pairs()).difference.count))

    def _add_examples(self, later: "Tally") -> None:
        """Keep the first example of each kind, unless a later game is shorter or longer."""
        mine, theirs = self.histogram(LENGTH.name), later.histogram(LENGTH.name)
        if mine and theirs and min(theirs) < min(mine):
            del self.examples["shortest"]
        if mine and theirs and max(theirs) > max(mine):
            del self.examples["longest"]
        for name in later.examples.keys() - self.examples.keys():
            self.examples[name] = later.examples[name]
            if name in later.hands:
                self.hands[name] = later.hands[name]
        self.examples = dict(sorted(self.examples.items()))
        self.hands = dict(sorted(self.hands.items()))


def _with_new_counts(names: Collection[str], later: Collection[str]) -> list[str]:
    """The names to go on tallying: these, and any that a rule first counted in later games.

    A built-in measure that the earlier games lack stays missing.
    """
    return sorted({*names, *(name for name in later if name.startswith(COUNTS))})
