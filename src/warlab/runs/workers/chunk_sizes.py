"""Choosing how many games go in each chunk. This affects speed and memory, and never a figure.

Small chunks show progress, stop quickly and share the work evenly. Large ones spend less on the
fixed cost of starting and tallying each variant.
"""

import math

from warlab.runs import target
from warlab.runs.record import Run

# These bound a chunk's memory: its games, the cards of its deals, its CSV rows, and the games
# of all the variants of a full sweep.
MOST_GAMES = 1 << 16
_MOST_CARDS = 1 << 22
_MOST_ROWS = 1 << 14
_MOST_IN_A_SWEEP = 1 << 23

# Starting a variant and tallying it has a fixed cost in each chunk. These keep its share small.
_SECONDS_PER_VARIANT = 0.03
_FEWEST_ROWS_PER_VARIANT = 256
_FEWEST_QUICK_GAMES = 2500

_FASTEST_GROWTH = 32
_CHUNKS_PER_WORKER = 4
_SECONDS_TO_KNOW_PACE = 1.0


class ChunkSizes:
    """Sizes one run's chunks: they start at one game, and grow until each takes about `seconds`.

    `cards` is the size of the largest deck. `keeps_rows` says whether single games are kept.
    """

    def __init__(self, run: Run, cards: int, keeps_rows: bool, seconds: float) -> None:
        variants = len(run.variants)
        self._run = run
        self._games_to_play = target.most_games(run) - run.played
        self._target_seconds = max(seconds, variants * _SECONDS_PER_VARIANT)
        self._largest = min(MOST_GAMES, _MOST_CARDS // cards)
        if run.settings.sweep:
            self._largest = min(self._largest, _MOST_IN_A_SWEEP // variants)
        if keeps_rows:
            self._largest = min(
                self._largest, max(_MOST_ROWS // variants, _FEWEST_ROWS_PER_VARIANT)
            )
        self._wanted = 1
        # With many variants, the first small chunks are mostly fixed costs. Giving one to each
        # worker would only add work.
        self._one_at_a_time = self._target_seconds > seconds
        self._timed_games, self._timed_seconds = 0, 0.0

    def next_size(self, handed_out: int, workers: int) -> int:
        """Return the size of the chunk that follows the first `handed_out` games."""
        size = min(self._wanted, self._limit(workers))
        # The last chunks shrink, down to an eighth, so that the workers finish together.
        share_of_rest = (target.most_games(self._run) - handed_out) // (2 * workers - 1)
        if share_of_rest < size:
            size = max(share_of_rest, math.ceil(size / 8), min(size, _FEWEST_QUICK_GAMES))
        return min(size, target.next_pause(self._run, handed_out) - handed_out)

    def most_pending(self, workers: int) -> int:
        """Return how many chunks may be handed out at once."""
        if self._one_at_a_time:
            return 1
        # Once the pace is known, each worker also has a chunk to go on with.
        return 2 * workers + 1 if self._timed_games else workers

    def record(self, games: int, seconds: float, workers: int, starting_up: bool = False) -> None:
        """Note how long a chunk took. One that was `starting_up` says nothing of the pace."""
        if seconds * _FASTEST_GROWTH < self._target_seconds:
            # Too brief to show the pace, and no reason to shrink.
            self._wanted = max(self._wanted, games * _FASTEST_GROWTH)
        else:
            self._wanted = math.ceil(games * self._target_seconds / seconds)
        full_size = min(self._wanted, self._limit(workers))
        self._one_at_a_time &= 4 * games < full_size
        # A chunk well below full size is mostly fixed costs, and would make the run look slow.
        if 2 * games >= full_size and not starting_up:
            self._timed_games += games
            self._timed_seconds += seconds

    def games_per_second(self, workers: int) -> float | None:
        """Return the pace of play alone, without any start-up, or None until it is known."""
        if self._timed_seconds < _SECONDS_TO_KNOW_PACE:
            return None
        return workers * self._timed_games / self._timed_seconds

    def _limit(self, workers: int) -> int:
        """Return the largest size that fits in memory and gives each worker several chunks."""
        share = math.ceil(self._games_to_play / workers)
        fair = max(math.ceil(share / _CHUNKS_PER_WORKER), min(share, _FEWEST_QUICK_GAMES))
        return min(self._largest, fair)
