"""Handing out chunks and taking them back in order, so that a run is always games 1 to n."""

import contextlib
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait

from warlab.errors import WarlabError
from warlab.plumbing import files
from warlab.runs import goal, saved
from warlab.runs.games_csv import GamesCsv
from warlab.runs.pools import Pool
from warlab.runs.progress import Progress
from warlab.runs.record import Run
from warlab.runs.worker import Chunk, Worker

CHECKPOINT_SECONDS = 2.0
_POLL_SECONDS = 0.05
# These bound a chunk's memory: its games, the cards of its deals, and its CSV rows.
_MOST_GAMES, _MOST_CARDS, _MOST_ROWS = 1 << 16, 1 << 22, 1 << 14


class Driver:
    def __init__(
        self,
        run: Run,
        worker: Worker,
        progress: Progress,
        checkpoint: files.PathLike | None,
        rows: GamesCsv | None,
    ) -> None:
        self.run, self.worker, self.progress = run, worker, progress
        self.checkpoint, self.rows = checkpoint, rows
        self.deciders: list[set[int]] = [set() for _ in run.variants]
        self._interrupted = False
        self._next_save, self._save_failed = time.monotonic() + CHECKPOINT_SECONDS / 2, False

    def drive(self, pool: Pool) -> None:
        """Play until the run is complete, or Ctrl-C leaves it partial."""
        self.progress.begin(self.run)
        try:
            with self._deferring_interrupts():
                self._play(pool)
        except WarlabError as error:
            if self.checkpoint is None or not self.run.played or not self._try_to_save():
                raise
            raise type(error)(f"{error}\n{saved.resume_hint(self.run, self.checkpoint)}") from None
        finally:
            self.progress.end()
            self._find_hands()

    def _play(self, pool: Pool) -> None:
        run = self.run
        pending: deque[tuple[int, Future[Chunk | None]]] = deque()
        handed_out, size = run.played, 1
        cards = max(len(book.setup.cards) for book in self.worker.books)
        rows = _MOST_ROWS // len(run.variants) if self.rows else _MOST_GAMES
        largest, games = min(_MOST_CARDS // cards, rows), goal.most_games(run) - run.played
        run.complete = goal.is_reached(run)
        while not run.complete and not self._interrupted:
            workers = pool.workers()
            with _reporting_lost_workers():
                while len(pending) < 2 * workers + 1 and handed_out < goal.most_games(run):
                    fair = min(size, largest, -(-games // (4 * workers)))
                    # The last chunks shrink, so that the workers finish together.
                    share = (goal.most_games(run) - handed_out) // (2 * workers - 1)
                    fair = min(fair, max(share, fair // 8, 1))
                    count = min(fair, goal.next_pause(run, handed_out) - handed_out)
                    pending.append((count, pool.submit(handed_out, count)))
                    handed_out += count
                done, _ = wait([pending[0][1]], _POLL_SECONDS)
                chunk = pending[0][1].result() if done or pending[0][1].cancelled() else None
            if chunk:
                count, _ = pending.popleft()
                self._take(chunk, count)
                growth = pool.chunk_seconds / max(chunk.seconds, 1e-6)
                size = max(1, int(count * growth)) if growth < 32 else max(size, 32 * count)
            self.progress.update(run)
            if self.checkpoint is not None and time.monotonic() > self._next_save:
                self._try_to_save()

    def _take(self, chunk: Chunk, count: int) -> None:
        run = self.run
        if self.rows:
            self.rows.add(run.played + 1, chunk.games)
        for variant, tally in zip(run.variants, chunk.tallies, strict=True):
            variant.tally.add(tally)
        for known, deciders in zip(self.deciders, chunk.deciders, strict=True):
            known |= deciders
        run.played += count
        run.complete = goal.is_reached(run)

    def _find_hands(self) -> None:
        for place, variant in enumerate(self.run.variants):
            if variant.deals:
                examples = variant.tally.examples.items()
                variant.hands = {name: self.worker.hands(place, game) for name, game in examples}

    def _try_to_save(self) -> bool:
        """A failed checkpoint is no reason to stop: the games are still here in memory."""
        assert self.checkpoint is not None
        began = time.monotonic()
        self._find_hands()
        try:
            saved.save(self.run, self.checkpoint)
            self._save_failed = False
        except WarlabError as error:
            if not self._save_failed:
                self.progress.note(f"Warning: {error} Saving will be tried again.")
            self._save_failed = True
        now = time.monotonic()
        self._next_save = now + max(CHECKPOINT_SECONDS, 20 * (now - began))
        return not self._save_failed

    @contextlib.contextmanager
    def _deferring_interrupts(self) -> Iterator[None]:
        """Ctrl-C must not land in the middle of adding a chunk."""
        previous = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or previous is None:
            yield
            return

        def interrupt(_signal: int, _frame: object) -> None:
            self._interrupted = True

        signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)


@contextlib.contextmanager
def _reporting_lost_workers() -> Iterator[None]:
    try:
        yield
    except WarlabError:
        raise
    except BrokenExecutor:
        raise WarlabError(
            "A worker process died. It may have run out of memory, been killed, or been crashed "
            "by a rule."
        ) from None
    except (Exception, CancelledError) as error:
        raise WarlabError(f"A worker failed: {type(error).__name__}: {error}") from error
