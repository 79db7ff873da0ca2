"""Playing one chunk of a run: the same range of games in every variant."""

import time
from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np

from warlab.catalogue.variant import Rules
from warlab.engines.all_deals import AllDeals
from warlab.engines.batch import Array, Engine, GameFailedError, Games, Stop
from warlab.engines.reference.engine import ReferenceEngine
from warlab.errors import ImpureRuleError, WarlabError, listed
from warlab.game.streams import STREAM_VERSION
from warlab.rulebook import purity
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.runs.counting import rows_of, tally_games
from warlab.runs.record import play_command
from warlab.runs.settings import Settings
from warlab.runs.tally import Tally


@attrs.frozen(kw_only=True)
class Task:
    """One variant's part in a job."""

    rules: Rules
    engine: str
    paired: bool
    arguments: str | None
    fingerprint: str


@attrs.frozen
class Job:
    """All that a worker needs, as plain data. Plugin files travel inside the rules."""

    settings: Settings
    tasks: tuple[Task, ...]
    keep_games: bool
    stream: int = STREAM_VERSION


@attrs.frozen
class Chunk:
    tallies: list[Tally]
    deciders: list[frozenset[int]]
    games: list[Array]
    """Each variant's games, if the job keeps them."""
    seconds: float


def make_engine(book: Rulebook, name: str) -> Engine:
    if name == "reference":
        return ReferenceEngine(book)
    from warlab.engines.fast.engine import FastEngine

    return FastEngine(book)


class Worker:
    """`watchful` says that nothing else in this process draws from the global generators."""

    def __init__(self, job: Job, books: Sequence[Rulebook], watchful: bool = True) -> None:
        self.job, self.books, self._watchful = job, books, watchful
        self._engines = [make_engine(b, t.engine) for b, t in zip(books, job.tasks, strict=True)]
        self._deals = [AllDeals(book) if job.settings.all_deals else None for book in books]

    @classmethod
    def rebuild(cls, job: Job, watchful: bool = True) -> "Worker":
        books = [Rulebook(task.rules, vet=False) for task in job.tasks]
        expected = [job.stream, *(task.fingerprint for task in job.tasks)]
        if [STREAM_VERSION, *map(fingerprint, books)] != expected:
            raise WarlabError(
                "A worker's rules differ from the ones here. Install the same versions of "
                "Python, warlab and its plugins everywhere."
            )
        return cls(job, books, watchful)

    def __reduce__(self) -> tuple[Any, ...]:
        return Worker.rebuild, (self.job,)

    def warm_up(self) -> None:
        """Load or compile every kernel that the job needs."""
        for place, task in enumerate(self.job.tasks):
            if task.engine == "fast":
                self._play(place, 0, 0, Stop())

    def play(self, start: int, size: int, stop: Stop) -> Chunk | None:
        """Play `size` games after the first `start`. Return None if stopped on the way."""
        began = time.perf_counter()
        tallies, kept = [], []
        baseline = None
        for place, task in enumerate(self.job.tasks):
            every = self._deals[place]
            count = min(size, every.count - start) if every else size
            tally, table = Tally(), None
            if count > 0:
                games, dealt = self._play(place, start, count, stop)
                if stop.is_set():
                    return None
                rows, table = rows_of(games), games.table
                tally = tally_games(rows, start + 1, baseline if task.paired else None, dealt)
                baseline = rows if place == 0 else baseline
            tallies.append(tally)
            if self.job.keep_games:
                kept.append(table)
        deciders = [book.deciders for book in self.books]
        return Chunk(tallies, deciders, kept, time.perf_counter() - began)

    def hands(self, place: int, game: int) -> list[str]:
        """A game's deal, in a job that plays every deal."""
        every = self._deals[place]
        return [every.setup.label(hand) for hand in every.hands(game - 1)] if every else []

    def _play(
        self, place: int, start: int, games: int, stop: Stop
    ) -> tuple[Games, dict[int, Array]]:
        settings, engine, every = self.job.settings, self._engines[place], self._deals[place]
        seed, setup = settings.seed or 0, self.books[place].setup
        deals: Array = engine.list_deals(every, start, games) if every else None
        results = self._play_checked(place, start + 1, games, settings.max_rounds, stop, deals)
        if not settings.by:
            return results, {}
        deals = deals if every else engine.first_deals(seed, start + 1, games)
        hands = deals[:, : setup.sizes[0]]
        ranks = np.array([card.rank for card in setup.cards], np.uint16)[hands]
        return results, {rank: np.count_nonzero(ranks == rank, axis=1) for rank in settings.by}

    def _play_checked(
        self, place: int, first: int, games: int, max_rounds: int, stop: Stop, deals: Array = None
    ) -> Games:
        settings, live = self.job.settings, self.books[place].referee.live
        played = []

        def play() -> None:
            seed = settings.seed or 0
            played.append(self._engines[place].play(seed, first, games, max_rounds, stop, deals))

        try:
            if not (live and self._watchful):
                play()
            elif purity.draws(live, play):
                raise ImpureRuleError(
                    f"The rule {_names(self.books[place])} draws from a random generator that is "
                    "not the game's, so no seed could repeat the run. Use game.rng."
                )
        except GameFailedError as failure:
            game = f"--seed {settings.seed} --game {failure.number}"
            command = play_command(self.job.tasks[place].arguments, settings, game)
            command = command or f"warlab.play(..., seed={settings.seed}, game={failure.number})"
            raise type(failure.error)(f"{failure.error}\nTo watch that game: {command}") from None
        return played[-1]

    def check_repeatable(self, games: int = 8, max_rounds: int = 500) -> None:
        """Refuse a live rule that plays the same games differently the second time."""
        for place, book in enumerate(self.books):
            if book.referee.live:
                rounds = min(max_rounds, self.job.settings.max_rounds)
                once = self._play_checked(place, 1, games, rounds, Stop())
                # In another order, so that whatever a rule carries from game to game shows.
                again = [
                    self._play_checked(place, n, 1, rounds, Stop()) for n in range(games, 0, -1)
                ]
                if (once.table != np.hstack([game.table for game in reversed(again)])).any():
                    raise ImpureRuleError(
                        f"The rule {_names(book)} played the same games differently the second "
                        "time. Keep what it remembers in game.scratch, and use game.rng for chance."
                    )


def _names(book: Rulebook) -> str:
    return listed(dict.fromkeys(asker.rule for asker in book.referee.live), "or")
