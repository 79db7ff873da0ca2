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
from warlab.game.measures import ROWS, Rows
from warlab.game.streams import STREAM_VERSION
from warlab.rulebook import purity
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.rulebook.setup import Setup
from warlab.runs.counting import rows_of, tally_games
from warlab.runs.games_csv import KeptGames
from warlab.runs.planning import may_count
from warlab.runs.record import play_command, seeded_game
from warlab.runs.settings import Settings
from warlab.runs.splits import VALUE, card_weights, value_bands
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
    games: KeptGames
    """Empty unless the job keeps them."""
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
        self._best_examples: dict[tuple[int, str], tuple[int, int]] = {}

    @classmethod
    def rebuild(cls, job: Job, watchful: bool = True) -> "Worker":
        books = [Rulebook(task.rules, job.settings.cards, vet=False) for task in job.tasks]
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
        tallies, kept = [], KeptGames(any(map(may_count, self.books)))
        baseline = None
        for place, task in enumerate(self.job.tasks):
            games, deals = self._play(place, start, size, stop)
            if stop.is_set():
                return None
            rows = rows_of(games)
            tallies.append(
                self._tally(place, start, rows, baseline if task.paired else None, deals)
            )
            if place == 0:
                baseline = rows
            if self.job.keep_games:
                kept.games.append(games)
                kept.hands.append(self._labels(place, deals) if self.job.settings.csv_deals else [])
        deciders = [book.deciders for book in self.books]
        return Chunk(tallies, deciders, kept, time.perf_counter() - began)

    def hands(self, place: int, game: int) -> list[str]:
        """One game's deal. The reference engine finds it, so that no kernel is compiled for it."""
        book, every = self.books[place], self._deals[place]
        if every:
            return [book.setup.label(hand) for hand in every.hands(game - 1)]
        [deal] = ReferenceEngine(book).first_deals(self.job.settings.seed or 0, game, 1)
        return [book.setup.label(hand) for hand in book.setup.split(deal.tolist())]

    def _play(self, place: int, start: int, size: int, stop: Stop) -> tuple[Games, Array]:
        """The games, and their deals if those are needed."""
        settings, engine, every = self.job.settings, self._engines[place], self._deals[place]
        count, deals = size, None
        if every and start >= every.count:
            no_deals = np.zeros((0, sum(every.setup.sizes)), np.uint16)
            return Games(np.zeros((len(ROWS), 0), np.int64)), no_deals
        if every:
            count = min(size, every.count - start)
            deals = engine.list_deals(every, start, count)
        games = self._play_checked(place, start + 1, count, settings.max_rounds, stop, deals)
        if deals is None and (settings.by or settings.csv_deals):
            deals = engine.first_deals(settings.seed or 0, start + 1, count)
        return games, deals

    def _tally(
        self, place: int, start: int, rows: Rows, baseline: Rows | None, deals: Array
    ) -> Tally:
        if not len(rows["end"]):
            return Tally()
        book = self.books[place]
        dealt = {split: _groups(split, book.setup, deals) for split in self.job.settings.by}
        tally = tally_games(rows, start + 1, baseline, dealt)
        for name, game in tally.examples.items():
            if self._may_be_the_example(place, name, game, int(rows["rounds"][game - start - 1])):
                tally.hands[name] = self.hands(place, game)
        tally.streams = dict(getattr(book, "drawing_streams", {}))
        return tally

    def _may_be_the_example(self, place: int, name: str, game: int, rounds: int) -> bool:
        """False if this worker has seen an earlier game that is as good. That saves dealing it."""
        score = {"shortest": -rounds, "longest": rounds}.get(name, 0)
        best_score, best_game = self._best_examples.get((place, name), (score, game))
        if best_game < game and best_score >= score:
            return False
        self._best_examples[place, name] = score, game
        return True

    def _labels(self, place: int, deals: Array) -> list[list[str]]:
        """For each seat, its first hand in each game."""
        setup = self.books[place].setup
        labels = np.array([setup.label([card]) for card in range(len(setup.cards))], object)
        seats = np.split(labels[deals], np.cumsum(setup.sizes)[:-1], axis=1)
        return [[" ".join(hand) for hand in hands.tolist()] for hands in seats]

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
            game = seeded_game(settings, failure.number)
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


def _groups(split: str, setup: Setup, deals: Array) -> Array:
    """Each deal's group: how many of the rank seat 1 has, or the number of its band of values."""
    hands, weights = deals[:, : setup.sizes[0]], card_weights(split, setup)
    if split != VALUE:
        return np.count_nonzero(np.array(weights, bool)[hands], axis=1)
    totals = np.array(weights, float)[hands].sum(axis=1).round()
    return np.searchsorted(value_bands(setup)[1:-1], totals, side="right")


def _names(book: Rulebook) -> str:
    return listed(dict.fromkeys(asker.rule for asker in book.referee.live), "or")
