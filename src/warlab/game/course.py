"""The course of a game: who led, from when, and how many cards each seat had on the way.

Cards are counted at the deal and after each round, score piles included, and a seat *leads* when it
alone has most. The engines track this only when a run asks for it. `Course` is the definition,
which the reference engine uses, and `engines/fast/state/course.py` does the same in the kernels.
"""

from collections.abc import Sequence
from typing import Final

from warlab.game.outcomes import DRAW

COURSE_ROWS: Final = ("lead_changes", "lead_for_good", "loser_peak", "most_cards", "fewest_cards")
"""What a tracked game reports. The last two are the most and the fewest cards that seat 1 had."""


class Course:
    """Follows one attempt at a game, from its deal. A redeal starts a new `Course`.

    `rounds` have been played before the deal, and `counts` are the cards dealt to each seat.
    """

    def __init__(self, rounds: int, counts: Sequence[int]) -> None:
        self._peaks, self._fewest = list(counts), counts[0]
        self._lead_changes = 0
        self._last_leader = _leader(counts)
        self._leading_since = rounds + 1

    def add_round(self, number: int, counts: Sequence[int]) -> None:
        """Take in how many cards each seat has after the round of this number."""
        self._peaks = list(map(max, self._peaks, counts))
        self._fewest = min(self._fewest, counts[0])
        leader = _leader(counts)
        if leader is None:
            self._leading_since = number + 1
        elif leader != self._last_leader:
            self._lead_changes += self._last_leader is not None
            self._last_leader, self._leading_since = leader, number

    def rows(self, end: int, rounds: int) -> tuple[int, ...]:
        """Return the value of each of `COURSE_ROWS`, given the game's `end` code and its `rounds`.

        `lead_for_good` and `loser_peak` are 0 unless somebody won.
        """
        lead_for_good = loser_peak = 0
        if end > DRAW:
            lead_for_good = min(self._leading_since, rounds) if end == self._last_leader else rounds
            loser_peak = max(peak for seat, peak in enumerate(self._peaks, 1) if seat != end)
        return self._lead_changes, lead_for_good, loser_peak, self._peaks[0], self._fewest


def _leader(counts: Sequence[int]) -> int | None:
    most = max(counts)
    return counts.index(most) + 1 if counts.count(most) == 1 else None
