"""Handing out chunks and taking them back in order, so that a run is always games 1 to n.

A chunk that finishes early waits for those before it. So a run can be stopped or saved after any
chunk, and resumed from `played` alone.
"""

import contextlib
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from typing import NamedTuple

from warlab.errors import WarlabError
from warlab.plumbing import files
from warlab.plumbing.caller import Caller
from warlab.rulebook.account.advice import ObservedEffects
from warlab.runs import target
from warlab.runs.progress import Progress
from warlab.runs.record import Run
from warlab.runs.storage import saved
from warlab.runs.storage.game_rows import GameRows
from warlab.runs.workers.chunk_sizes import ChunkSizes
from warlab.runs.workers.guarded import StartAgainError
from warlab.runs.workers.pools import Pool
from warlab.runs.workers.worker import Chunk, Worker

CHECKPOINT_SECONDS = 2.0
_MOST_TIME_SAVING = 0.05
_POLL_SECONDS = 0.05


class _Pending(NamedTuple):
    games: int
    future: Future[Chunk | None]


class Driver:
    """The main loop of a run: it keeps a pool busy, adds up its chunks, and saves checkpoints."""

    def __init__(
        self,
        run: Run,
        worker: Worker,
        caller: Caller,
        checkpoint: files.PathLike | None,
        rows: Sequence[GameRows],
    ) -> None:
        self.run, self.worker, self.caller = run, worker, caller
        self.progress = Progress(caller)
        self.checkpoint, self.rows = checkpoint, rows
        self.seen = [ObservedEffects() for _ in run.variants]
        self._next_save = time.monotonic() + CHECKPOINT_SECONDS / 2
        self._save_failed = False

    def drive(self, pool: Pool[Chunk]) -> None:
        """Play until the run is complete, or the caller cancels it."""
        self.run.complete = target.is_reached(self.run)
        try:
            self._wait_for_start(pool)
            self._play(pool)
        except WarlabError as error:
            if self.checkpoint is None or not self.run.played or not self._try_to_save():
                raise
            raise type(error)(f"{error}\n{saved.resume_hint(self.run, self.checkpoint)}") from None

    def _wait_for_start(self, pool: Pool[Chunk]) -> None:
        """Wait until one worker is ready, by asking for a chunk of no games."""
        began = time.monotonic()
        with _reporting_lost_workers():
            empty = pool.submit(0, 0)
            while not self.caller.cancelled() and _result_if_ready(empty) is None:
                pool.workers()
                self.progress.waiting(time.monotonic() - began)

    def _play(self, pool: Pool[Chunk]) -> None:
        run = self.run
        cards = max(len(book.setup.cards) for book in self.worker.books)
        sizes = ChunkSizes(run, cards, bool(self.rows), pool.chunk_seconds)
        pending: deque[_Pending] = deque()
        handed_out, total = run.played, target.most_games(run)
        self.progress.begin(run)
        while not run.complete and not self.caller.cancelled():
            workers = pool.workers()
            with _reporting_lost_workers():
                while len(pending) < sizes.most_pending(workers) and handed_out < total:
                    games = sizes.next_size(handed_out, workers)
                    pending.append(_Pending(games, pool.submit(handed_out, games)))
                    handed_out += games
                chunk = _result_if_ready(pending[0].future)
            if chunk is not None:
                games = pending.popleft().games
                self._take(chunk, games)
                sizes.record(games, chunk.seconds, workers, chunk.starting_up)
            self.progress.update(run, sizes.games_per_second(workers))
            if self._checkpoint_is_due():
                self._try_to_save()

    def _take(self, chunk: Chunk, games: int) -> None:
        """Add the next chunk to the run."""
        run = self.run
        for rows in self.rows:
            rows.add(run.played + 1, chunk.games)
        for variant, tally in zip(run.variants, chunk.tallies, strict=True):
            variant.tally.add(tally)
        self.seen = [known | seen for known, seen in zip(self.seen, chunk.seen, strict=True)]
        self.progress.hints = chunk.hints
        run.played += games
        run.complete = target.is_reached(run)

    def _checkpoint_is_due(self) -> bool:
        if self.checkpoint is None or time.monotonic() < self._next_save:
            return False
        # A stream would get one copy after another.
        return not files.is_stream(self.checkpoint)

    def _try_to_save(self) -> bool:
        """Save a checkpoint, and return whether that worked. The run can go on if it did not."""
        assert self.checkpoint is not None
        began = time.monotonic()
        try:
            saved.save(self.run, self.checkpoint)
            self._save_failed = False
        except WarlabError as error:
            if not self._save_failed:
                self.caller.note(f"Warning: {error} Saving will be tried again.")
            self._save_failed = True
        now = time.monotonic()
        self._next_save = now + max(CHECKPOINT_SECONDS, (now - began) / _MOST_TIME_SAVING)
        return not self._save_failed


def _result_if_ready(future: Future[Chunk | None]) -> Chunk | None:
    wait([future], _POLL_SECONDS)
    return future.result() if future.done() else None


@contextlib.contextmanager
def _reporting_lost_workers() -> Iterator[None]:
    """Turn a dead worker, or an unexpected error in one, into a message for the user."""
    try:
        yield
    except (WarlabError, StartAgainError):
        raise
    except BrokenExecutor:
        raise WarlabError(
            "A worker process died. It may have run out of memory, been killed, or been crashed "
            "by a rule."
        ) from None
    except Exception as error:
        raise WarlabError(f"A worker failed: {type(error).__name__}: {error}") from error
