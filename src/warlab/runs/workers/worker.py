"""Playing one chunk of a run: the same range of games in every variant."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
import numpy as np

from warlab.engines.all_deals import AllDeals
from warlab.engines.batch import Array, Games, Stop
from warlab.engines.reference.engine import ReferenceEngine
from warlab.errors import WarlabError
from warlab.game.measures import ROWS, Rows
from warlab.game.streams import STREAM_VERSION
from warlab.limits import RUN_TREE_BYTES, TREE_BYTES
from warlab.rulebook.advice import Seen
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import has_fingerprint
from warlab.runs.contrasting import SweepGames
from warlab.runs.counting import group_games, rows_of, tally_games
from warlab.runs.planning.plan import may_count
from warlab.runs.settings import Settings
from warlab.runs.storage.game_rows import KeptGames
from warlab.runs.tally import Tally
from warlab.runs.workers.guarded import GuardedEngine, StartAgainError, Task


@attrs.frozen
class Job:
    """All that a worker needs, as plain data. Plugin files travel inside the rules."""

    settings: Settings
    tasks: tuple[Task, ...]
    keep_games: bool
    stream: int = STREAM_VERSION
    in_order: bool = False
    """Whether its games must be played one after another, in the caller's process."""


@attrs.frozen
class Chunk:
    tallies: list[Tally]
    seen: list[Seen]
    hints: list[str]
    """What in a rule made the chunk slow, and the quicker way to write it."""
    games: KeptGames
    """Empty unless the job keeps them."""
    seconds: float
    starting_up: bool


class Worker:
    def __init__(self, job: Job, books: Sequence[Rulebook]) -> None:
        self.job, self.books = job, books
        learning = sum(not book.is_tabled for book in books)
        budget = min(TREE_BYTES, RUN_TREE_BYTES // max(learning, 1))
        self._engines = [
            GuardedEngine(task, book, job.settings, budget)
            for task, book in zip(job.tasks, books, strict=True)
        ]
        self._deals = [AllDeals(book) if job.settings.all_deals else None for book in books]
        self._best_examples: dict[tuple[int, str], tuple[int, int]] = {}
        self._given_up: StartAgainError | None = None

    @classmethod
    def rebuild(cls, job: Job) -> "Worker":
        books = [Rulebook(task.rules, job.settings.cards, vet=False) for task in job.tasks]
        expected = [task.fingerprint for task in job.tasks]
        if job.stream != STREAM_VERSION or not all(map(has_fingerprint, books, expected)):
            raise WarlabError(
                "A worker's rules differ from the ones here. Install the same versions of "
                "Python, warlab and its plugins everywhere."
            )
        for task, book in zip(job.tasks, books, strict=True):
            book.outside.reason = task.outside_reason or book.outside.reason
        return cls(job, books)

    def __reduce__(self) -> tuple[Any, ...]:
        return Worker.rebuild, (self.job,)

    def warm_up(self) -> None:
        """Load or compile every kernel that the job needs."""
        for place, task in enumerate(self.job.tasks):
            if task.engine == "fast":
                self._play(place, 0, 0, Stop())

    def try_out(self, games: int) -> list[bool]:
        """Refuse rules whose games do not repeat. Return whether each variant's games interact."""
        for engine in self._engines:
            engine.try_out(games)
        interact = [engine.games_interact() for engine in self._engines]
        in_order = any(interact) or any(book.outside.changes for book in self.books)
        self.job = attrs.evolve(self.job, in_order=in_order)
        return interact

    def play(self, start: int, size: int, stop: Stop) -> Chunk | None:
        """Play `size` games after the first `start`. Return None if stopped on the way."""
        began = time.perf_counter()
        tallies, kept = [], KeptGames(any(map(may_count, self.books)))
        baseline, hints, starting_up = None, [], False
        sweep = SweepGames(self.job.settings)
        for place, (games, deals) in enumerate(self._play_each(start, size, stop)):
            task = self.job.tasks[place]
            if stop.is_set():
                return None
            rows = rows_of(games)
            sweep.add(rows)
            starting_up |= games.starting_up
            if games.hint:
                hints.append(games.hint)
            tallies.append(
                self._tally(place, start, rows, baseline if task.paired else None, deals)
            )
            if place == 0:
                baseline = rows
            if self.job.keep_games:
                kept.games.append(games)
                kept.hands.append(self._labels(place, deals) if self.job.settings.csv_deals else [])
        tallies[0].contrasts = sweep.contrasts()
        seen, seconds = [*map(Seen.of, self.books)], time.perf_counter() - began
        return Chunk(tallies, seen, hints, kept, seconds, starting_up)

    def hands(self, place: int, game: int) -> list[str]:
        """One game's deal. The reference engine finds it, so that no kernel is compiled for it."""
        book, every = self.books[place], self._deals[place]
        if every:
            return [book.setup.label(hand) for hand in every.hands(game - 1)]
        [deal] = ReferenceEngine(book).first_deals(self.job.settings.seed or 0, game, 1)
        return [book.setup.label(hand) for hand in book.setup.split(deal.tolist())]

    def _play_each(self, start: int, size: int, stop: Stop) -> Iterator[tuple[Games, Array]]:
        places = range(len(self.books))
        if size < 2 or not self.job.in_order or sum(bool(b.outside.reason) for b in self.books) < 2:
            return (self._play(place, start, size, stop) for place in places)
        # These variants may share their state, so the size of a chunk must not change their turns.
        turns = [[self._play(p, n, 1, stop) for p in places] for n in range(start, start + size)]
        return map(_joined, zip(*turns, strict=True))

    def _play(self, place: int, start: int, size: int, stop: Stop) -> tuple[Games, Array]:
        """The games, and their deals if those are needed."""
        settings, guarded, every = self.job.settings, self._engines[place], self._deals[place]
        engine, count, deals = guarded.engine, size, None
        if every and start >= every.count:
            no_deals = np.zeros((0, sum(every.setup.sizes)), np.uint16)
            return Games(np.zeros((len(ROWS), 0), np.int64)), no_deals
        if every:
            count = min(size, every.count - start)
            deals = engine.list_deals(every, start, count)
        # A chunk that was already handed out must not change what the run starts again with.
        if self._given_up:
            raise self._given_up
        try:
            games = guarded.play(start + 1, count, stop, deals)
        except StartAgainError as error:
            self._given_up = error
            raise
        if deals is None and (settings.by_deal or settings.csv_deals):
            deals = engine.first_deals(settings.seed or 0, start + 1, count)
        return games, deals

    def _tally(
        self, place: int, start: int, rows: Rows, baseline: Rows | None, deals: Array
    ) -> Tally:
        if not len(rows["end"]):
            return Tally()
        book = self.books[place]
        tally = tally_games(rows, start + 1, baseline)
        tally.groups = group_games(self.job.settings.by, book.setup, rows, deals)
        for name, game in tally.examples.items():
            if self._may_be_the_example(place, name, game, int(rows["rounds"][game - start - 1])):
                tally.hands[name] = self.hands(place, game)
        tally.streams = book.drawing_streams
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


def _joined(singles: Sequence[tuple[Games, Array]]) -> tuple[Games, Array]:
    """Games that were played one at a time, as one batch."""
    games, deals = zip(*singles, strict=True)
    names = dict.fromkeys(name for game in games for name in game.counts)
    counts = {name: np.hstack([game.counts.get(name, 0) for game in games]) for name in names}
    course = {name: np.hstack([game.course[name] for game in games]) for name in games[0].course}
    whole = Games(np.hstack([game.table for game in games]), counts, course=course)
    return whole, None if deals[0] is None else np.vstack(deals)
