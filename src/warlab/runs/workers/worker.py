"""Playing and tallying one chunk of a run: the same range of games in every variant.

`engine_choice` makes one `Worker`, which threads share. A process or a cluster's thread gets a
copy: by forking, or by rebuilding the rulebooks from the `Job`. A `place` here is a variant's index
in the run.
"""

import functools
import time
from collections.abc import Callable, Sequence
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
from warlab.rulebook.account.advice import ObservedEffects
from warlab.rulebook.book import Rulebook
from warlab.rulebook.fingerprint import fingerprint
from warlab.runs.contrasting import SweepGames
from warlab.runs.counting import group_games, rows_of, tally_games
from warlab.runs.planning.plan import may_count
from warlab.runs.settings import Settings
from warlab.runs.storage.game_rows import KeptGames
from warlab.runs.tally import Tally
from warlab.runs.workers.guarded import GuardedEngine, StartAgainError, VariantJob


@attrs.frozen
class Job:
    """All that a worker needs, as plain data. Plugin files travel inside the rules."""

    settings: Settings
    variants: tuple[VariantJob, ...]
    keep_games: bool
    stream: int = STREAM_VERSION

    @property
    def in_order(self) -> bool:
        """Whether to play in order in the caller's process, where a rule's log must be kept."""
        return any(variant.findings.changes for variant in self.variants)


@attrs.frozen
class Chunk:
    """The results of one range of games, with a tally for each variant."""

    tallies: list[Tally]
    seen: list[ObservedEffects]
    """What each variant's rules have been seen to do, for the warnings after play."""
    hints: list[str]
    """What in a rule made the chunk slow, and the quicker way to write it."""
    games: KeptGames
    """Empty unless the job keeps them."""
    seconds: float
    starting_up: bool
    """Whether answers were still being learnt, so that later chunks will be quicker."""


class Worker:
    """Plays the chunks of one job, with an engine for each variant."""

    def __init__(self, job: Job, books: Sequence[Rulebook]) -> None:
        self.job, self.books = job, books
        learning = sum(not book.is_all_tables for book in books)
        budget = min(TREE_BYTES, RUN_TREE_BYTES // max(learning, 1))
        self._engines = [
            GuardedEngine(variant, book, job.settings, budget)
            for variant, book in zip(job.variants, books, strict=True)
        ]
        self._deals = [AllDeals(book) if job.settings.all_deals else None for book in books]
        self._best_examples: dict[tuple[int, str], tuple[int, int]] = {}
        self._example_hands: dict[tuple[int, int], list[str]] = {}
        self._start_again: StartAgainError | None = None

    @classmethod
    def rebuild(cls, job: Job) -> "Worker":
        """Make a worker in another process, checking that it has the same rules."""
        books = [
            Rulebook(variant.rules, job.settings.cards, check_purity=False)
            for variant in job.variants
        ]
        pairs = list(zip(job.variants, books, strict=True))
        for variant, book in pairs:
            book.outside.adopt(variant.findings)
        if job.stream != STREAM_VERSION or any(fingerprint(b) != v.fingerprint for v, b in pairs):
            raise WarlabError(
                "A worker's rules differ from the ones here. Install the same versions of "
                "Python, warlab and its plugins everywhere."
            )
        return cls(job, books)

    def __reduce__(self) -> tuple[Any, ...]:
        return Worker.rebuild, (self.job,)

    def warm_up(self, jobs: int = 1, before_compiling: Callable[[], None] = lambda: None) -> None:
        """Load or compile every kernel that the job needs, in at most `jobs` processes."""
        fast = [
            place for place, variant in enumerate(self.job.variants) if variant.engine == "fast"
        ]
        if fast:
            from warlab.engines.fast.jit import warming

            calls = [functools.partial(self._play, place, 0, 0, Stop()) for place in fast]
            warming.warm_up(calls, jobs, before_compiling)

    def try_out(self, games: int) -> None:
        """Play some trial games of each variant, and refuse rules that a seed cannot repeat."""
        for engine in self._engines:
            engine.try_out(games)

    def play(self, start: int, size: int, stop: Stop) -> Chunk | None:
        """Play `size` games after the first `start`. Return None if stopped on the way."""
        began = time.perf_counter()
        tallies, kept = [], KeptGames(any(map(may_count, self.books)))
        baseline, hints, starting_up = None, [], False
        sweep = SweepGames(self.job.settings)
        for place, variant in enumerate(self.job.variants):
            games, deals = self._play(place, start, size, stop)
            if stop.is_set():
                return None
            rows = rows_of(games)
            sweep.add(rows)
            starting_up |= games.starting_up
            if games.hint:
                hints.append(games.hint)
            tallies.append(
                self._tally(place, start, rows, baseline if variant.paired else None, deals)
            )
            if place == 0:
                baseline = rows
            if self.job.keep_games:
                kept.games.append(games)
                kept.hands.append(self._labels(place, deals) if self.job.settings.csv_deals else [])
        tallies[0].contrasts = sweep.contrasts()
        seen, seconds = [*map(ObservedEffects.of, self.books)], time.perf_counter() - began
        return Chunk(tallies, seen, hints, kept, seconds, starting_up)

    def _hands_of(self, place: int, game: int) -> list[str]:
        """Find one game's deal, on the reference engine so that no kernel is compiled for it."""
        book, every = self.books[place], self._deals[place]
        if every:
            return [book.setup.label(hand) for hand in every.hands(game - 1)]
        # The variants of a sweep often have the same deals and the same example games.
        key = book.setup.deal_key, game
        if key not in self._example_hands:
            [deal] = ReferenceEngine(book).first_deals(self.job.settings.seed or 0, game, 1)
            self._example_hands[key] = [*map(book.setup.label, book.setup.split(deal.tolist()))]
        return self._example_hands[key]

    def _play(self, place: int, start: int, size: int, stop: Stop) -> tuple[Games, Array]:
        """Play one variant's part of a chunk. Return the games, and their deals if needed."""
        settings, guarded, every = self.job.settings, self._engines[place], self._deals[place]
        engine, count, deals = guarded.engine, size, None
        if every and start >= every.count:
            no_deals = np.zeros((0, sum(every.setup.sizes)), np.uint16)
            return Games(np.zeros((len(ROWS), 0), np.int64)), no_deals
        if every:
            count = min(size, every.count - start)
            deals = engine.list_deals(every, start, count)
        # A chunk that was already handed out must not change what the run starts again with.
        if self._start_again:
            raise self._start_again
        try:
            games = guarded.play(start + 1, count, stop, deals)
        except StartAgainError as error:
            self._start_again = error
            raise
        if deals is None and (settings.by_deal or settings.csv_deals):
            deals = engine.first_deals(settings.seed or 0, start + 1, count)
        return games, deals

    def _tally(
        self, place: int, start: int, rows: Rows, baseline: Rows | None, deals: Array
    ) -> Tally:
        """Tally one variant's games in a chunk, with their groups and their examples' deals."""
        if not len(rows["end"]):
            return Tally()
        book = self.books[place]
        tally = tally_games(rows, start + 1, baseline)
        tally.groups = group_games(self.job.settings.by, book.setup, rows, deals)
        for name, game in tally.examples.items():
            if self._may_be_the_example(place, name, game, int(rows["rounds"][game - start - 1])):
                tally.hands[name] = self._hands_of(place, game)
        tally.streams = book.drawing_streams
        return tally

    def _may_be_the_example(self, place: int, name: str, game: int, rounds: int) -> bool:
        """Whether a game could be the run's example. If not, its deal need not be found."""
        score = {"shortest": -rounds, "longest": rounds}.get(name, 0)
        best_score, best_game = self._best_examples.get((place, name), (score, game))
        if best_game < game and best_score >= score:
            return False
        self._best_examples[place, name] = score, game
        return True

    def _labels(self, place: int, deals: Array) -> list[list[str]]:
        """Each seat's first hand in each game, as text."""
        setup = self.books[place].setup
        labels = np.array([setup.label([card]) for card in range(len(setup.cards))], object)
        seats = np.split(labels[deals], np.cumsum(setup.sizes)[:-1], axis=1)
        return [[" ".join(hand) for hand in hands.tolist()] for hands in seats]
