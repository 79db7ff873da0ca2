"""Screening the candidates of a search: playing each only for as long as it takes to judge it.

A *candidate* is the variant that a mix makes of the starting game. Its trial is a sequential test:
it looks at the games after 128 of them, after 512, and so on, and stops as soon as it is clear
enough whether they meet the goal. Every candidate plays the same game numbers, so the result
depends on the seed alone, and not on which worker played it.
"""

import zlib
from collections import Counter
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor
from typing import cast

import attrs
import numpy as np

from warlab.catalogue.names import is_built_in
from warlab.catalogue.variant import Variant
from warlab.engines.batch import Games, Stop
from warlab.engines.choice import why_not_fast
from warlab.errors import BadRuleError, WarlabError
from warlab.game.measures import END, ROWS
from warlab.game.outcomes import DRAW
from warlab.rulebook.book import Rulebook
from warlab.rulebook.tables import TableCache
from warlab.runs.settings import Settings
from warlab.runs.workers import pools
from warlab.runs.workers.guarded import GuardedEngine, StartAgainError
from warlab.search.goal import Goal, GoalStatus, Sample

# Far beyond the games of any confirmation, which therefore has deals of its own.
FIRST_GAME = 10**12
# The games played in all at each look.
_LOOKS = (128, 512, 2048, 8192, 16_384, 32_768)
# Enough games to predict from. A quick trial plays no more.
_ENOUGH_TO_MEASURE = 2048
# Long games are costly, and this many rounds measure them well enough.
_ROUNDS_TO_MEASURE = 600_000
# Enough to offer a candidate on. A rare endless game could otherwise spoil its confirmation.
_ENOUGH_TO_OFFER = 8192
# Looking many times at many candidates needs wider intervals than 95%: about 3 standard errors.
_CAUTION = 1.5
# A candidate within about one standard error of the goal still has a fair chance of meeting it.
_FAIR_CHANCE = 0.5
_MOST_PROCESSES = 32


@attrs.frozen(kw_only=True)
class Trial:
    """What screening found out about one candidate."""

    sample: Sample
    status: GoalStatus
    is_provisional: bool
    """Whether the status MEETS only means that a quick trial gave it a fair chance."""
    is_lopsided: bool
    is_all_tables: bool
    """Whether tables hold all its rules' answers, which makes it quick to play."""
    digest: int
    """A checksum of its first games, which is equal for candidates that play alike."""


@attrs.frozen
class Screening:
    """A batch of candidates to try. It is the `Work` of a pool, with one chunk for each."""

    variants: Sequence[Variant]
    """Each one's `spec` is its `warlab play` arguments, for the message if a rule fails."""
    goal: Goal
    settings: Settings
    tables: TableCache
    """Shared by the whole search, since a mix mostly needs the tables of its single changes."""
    thorough: bool
    """A quick trial stops as soon as a candidate misses, and ends with a provisional status.

    A thorough one checks a plugin's rule, measures even a clear miss, and plays on while the
    status is too close to call.
    """

    def trials(self, jobs: int) -> Generator[Trial | WarlabError, None, None]:
        """Yield each variant's trial, or the error that prevented it, in order."""
        jobs = min(jobs, len(self.variants), _MOST_PROCESSES)
        uses = [use for variant in self.variants for use in variant.rules]
        # Making a rulebook is most of the work, and it is Python, so threads would not help.
        with pools.python_pool(self, jobs, uses) as pool:
            try:
                futures = [pool.submit(place, 1) for place in range(len(self.variants))]
                yield from (cast(Trial | WarlabError, future.result()) for future in futures)
            except BrokenExecutor:
                raise WarlabError("A worker process died. Try again with --jobs 1.") from None

    def warm_up(self) -> None:
        """Do nothing: each kernel is loaded when a candidate first needs it."""

    def play(self, place: int, _count: int, stop: Stop) -> Trial | WarlabError | None:
        """Give the candidate at this place its trial. Return None if the search was stopped."""
        try:
            return self._trial(self.variants[place], stop)
        except StartAgainError as error:
            return BadRuleError(f"A search cannot use state outside the game: {error.reason}.")
        except WarlabError as error:
            return error

    def _engine(self, variant: Variant, book: Rulebook) -> GuardedEngine:
        if reason := why_not_fast(book):
            raise BadRuleError(f"A search needs the fast engine, which cannot play it: {reason}.")
        if book.setup.seats != self.goal.seats:
            raise BadRuleError("It changes the number of seats, which only --from may do.")
        return GuardedEngine.fast(variant.name, variant.spec, book, self.settings)

    def _trial(self, variant: Variant, stop: Stop) -> Trial | None:
        # The last rule is the new one. Confirmation checks all the rules of what is offered.
        check_purity = self.thorough and not all(
            is_built_in(use.type.origin) for use in variant.rules[-1:]
        )
        book = Rulebook(variant.rules, check_purity=check_purity, table_cache=self.tables)
        engine = self._engine(variant, book)
        if check_purity:
            engine.try_out()
        histograms: dict[str, Counter[int]] = {
            name: Counter() for name in ("end", "rounds", self.goal.timed_by)
        }
        played = digest = 0
        for total in _LOOKS:
            games = engine.play(FIRST_GAME + played, total - played, stop)
            if stop.is_set():
                return None
            _add(games, histograms)
            if total <= _ENOUGH_TO_MEASURE:
                digest = zlib.crc32(games.table.tobytes(), digest)
            played, sample = total, self.goal.sample(histograms)
            status = self.goal.status(sample, _CAUTION)
            has_a_chance = self.goal.status(sample, _FAIR_CHANCE) is not GoalStatus.MISSES
            if played >= _ENOUGH_TO_OFFER and not has_a_chance:
                status = GoalStatus.MISSES
            if sample.endless or played >= self._games_needed(status, sample):
                break
        if status is GoalStatus.TOO_CLOSE and self.thorough:
            status = self.goal.status(sample)
        elif status is GoalStatus.TOO_CLOSE and has_a_chance:
            status = GoalStatus.MEETS
        return Trial(
            sample=sample,
            status=status,
            is_provisional=status is GoalStatus.MEETS and not self.thorough,
            is_lopsided=sample.is_lopsided,
            is_all_tables=book.is_all_tables,
            digest=digest,
        )

    def _games_needed(self, status: GoalStatus, sample: Sample) -> int:
        """Return how many games a trial plays before it stops with this status."""
        if not self.thorough:
            return 0 if status is GoalStatus.MISSES else _ENOUGH_TO_MEASURE
        if status is GoalStatus.MISSES and sample.rounds.total >= _ROUNDS_TO_MEASURE:
            return 0
        needed = {GoalStatus.MISSES: _ENOUGH_TO_MEASURE, GoalStatus.MEETS: _ENOUGH_TO_OFFER}
        return needed.get(status, _LOOKS[-1])


def _add(games: Games, histograms: dict[str, Counter[int]]) -> None:
    """Add games to the histograms: all of them to `end`, and the finished ones to the rest."""
    finished = games.table[END] >= DRAW
    for name, histogram in histograms.items():
        row = games.table[ROWS.index(name)]
        values, counts = np.unique(row if name == "end" else row[finished], return_counts=True)
        histogram.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
