"""Exact counts of a variant's games. Their size depends on the lengths seen, not on how many."""

import attrs

from warlab.runs.stats import Moments


@attrs.frozen
class Pairs:
    """The deals that both a variant and the baseline finished."""

    difference: Moments = attrs.Factory(Moments)
    """In rounds."""
    baseline_rounds: int = 0
    winner_changed: int = 0

    def __add__(self, other: "Pairs") -> "Pairs":
        return Pairs(
            self.difference + other.difference,
            self.baseline_rounds + other.baseline_rounds,
            self.winner_changed + other.winner_changed,
        )


@attrs.frozen
class Group:
    """The games in which seat 1 was dealt a certain number of some rank."""

    games: int = 0
    first_seat_wins: int = 0
    rounds: Moments = attrs.Factory(Moments)

    def __add__(self, other: "Group") -> "Group":
        wins = self.first_seat_wins + other.first_seat_wins
        return Group(self.games + other.games, wins, self.rounds + other.rounds)


@attrs.define
class Tally:
    counts: dict[str, dict[int, int]] = attrs.Factory(dict)
    """A histogram for each of `outcomes.ROWS`. Measures cover finished games only."""
    examples: dict[str, int] = attrs.Factory(dict)
    """The number of the first shortest, longest, cycle and cutoff game."""
    pairs: Pairs = attrs.Factory(Pairs)
    groups: dict[int, dict[int, Group]] = attrs.Factory(dict)
    """By rank, then by how many of it seat 1 was dealt."""

    def histogram(self, row: str) -> dict[int, int]:
        return self.counts.get(row, {})

    @property
    def games(self) -> int:
        return sum(self.histogram("end").values())

    def add(self, later: "Tally") -> None:
        """Take in the games that follow this tally's."""
        mine, theirs = self.histogram("rounds"), later.histogram("rounds")
        if mine and theirs and min(theirs) < min(mine):
            del self.examples["shortest"]
        if mine and theirs and max(theirs) > max(mine):
            del self.examples["longest"]
        self.examples = later.examples | self.examples
        for row, counts in later.counts.items():
            histogram = self.counts.setdefault(row, {})
            for value, times in counts.items():
                histogram[value] = histogram.get(value, 0) + times
        self.pairs += later.pairs
        for rank, groups in later.groups.items():
            own = self.groups.setdefault(rank, {})
            for dealt, group in groups.items():
                own[dealt] = own.get(dealt, Group()) + group
