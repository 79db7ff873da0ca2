"""The fast engine as a run sees it: it picks a compiled kernel, and hands it memory.

A variant whose answers are all in tables is played by the vector kernel where that fits, and
otherwise by the general kernel. Any other variant needs the general kernel and a `Learner`, which
the kernel calls whenever its trees lack an answer.
"""

from typing import TYPE_CHECKING

import attrs
import numpy as np

from warlab.engines.all_deals import AllDeals, fill_deals
from warlab.engines.batch import Array, GameFailedError, Games, Stop, off_main_thread
from warlab.engines.fast.jit.compiling import kernel
from warlab.engines.fast.jit.records import Word, word
from warlab.engines.fast.lanes import lane_kernel, lane_layout
from warlab.engines.fast.packing import pack
from warlab.engines.fast.state.game_record import game_type
from warlab.engines.reference.engine import ReferenceEngine
from warlab.engines.typed_deals import typed_deals
from warlab.errors import WarlabError, listed
from warlab.game import streams
from warlab.game.course import COURSE_ROWS
from warlab.game.measures import ROUNDS, ROWS
from warlab.limits import MAX_COUNT_NAMES, TREE_BYTES
from warlab.rulebook.book import Rulebook
from warlab.rulebook.purity.outside import OutsideStateError

# The general kernel and the trees are slow to import, and many runs need neither.
if TYPE_CHECKING:
    from warlab.engines.fast.trees.learner import Learner

_fill_deals = kernel(fill_deals)
_NO_DEALS = np.zeros((0, 0), np.uint16)


class FastEngine:
    """Plays one variant's games in compiled code. `batch.Engine` documents its methods.

    `budget` is the trees' memory, in bytes. If `tracked`, it also reports the course of each game
    (see `game.course`). With `vectorised` false it never uses the vector kernel.

    Threads may share an engine whose answers are all in tables, since each batch gets its own
    memory. One with trees is for one thread at a time.
    """

    def __init__(
        self,
        book: Rulebook,
        vectorised: bool = True,
        budget: int = TREE_BYTES,
        tracked: bool = False,
    ) -> None:
        self._book, self._setup, self._tracked = book, book.setup, tracked
        self._learner: Learner | None = None
        if book.is_all_tables:
            packed = pack(book, 0, tracked)
        else:
            from warlab.engines.fast.trees import forest, learner

            packed = pack(book, forest.Forest.cells_for(budget), tracked)
            self._learner = learner.Learner(book, packed)
        self._packed, self._game_type = packed, game_type(book.setup.seats)
        self.vectorised = vectorised and lane_layout.fits(packed)
        self._lanes = lane_layout.new_record(packed) if self.vectorised else None

    def play(
        self, seed: int, first: int, count: int, max_rounds: int, stop: Stop, deals: Array = None
    ) -> Games:
        if self._setup.hands and deals is None:
            deals = self.first_deals(seed, first, count)
        courses = np.empty((len(COURSE_ROWS), count if self._tracked else 0), np.int64)
        course = dict(zip(COURSE_ROWS, courses, strict=True)) if self._tracked else {}
        if self._learner:
            played = self._play_and_learn(
                self._learner, seed, first, count, max_rounds, stop, deals, courses
            )
            return attrs.evolve(played, course=course)
        results = np.empty((len(ROWS), count), np.int64)
        if self._lanes is not None and deals is None:
            rules, answers = self._packed.rules_records, self._packed.answers
            memory, key = lane_layout.working_copy(self._lanes), self._run_key(seed)
            lane_kernel.play_games(
                rules, answers, memory, key, first, max_rounds, stop.cell, results, courses
            )
        else:
            memory = np.zeros(1, self._game_type)
            self._play_general(memory, seed, first, max_rounds, stop, deals, results, courses)
        return Games(results, course=course)

    def first_deals(self, seed: int, first: int, count: int) -> Array:
        if self._setup.hands:
            run = streams.run_key(seed, self._setup.deal_key)
            return typed_deals(self._setup, run, first, count)
        from warlab.engines.fast.kernel import games

        hands = np.empty((count, sum(self._setup.sizes)), np.uint16)
        memory = np.zeros(1, self._game_type)
        games.deal_games(self._packed.rules_records, memory, self._run_key(seed), first, hands)
        return hands

    def list_deals(self, every: AllDeals, start: int, count: int) -> Array:
        return every.deals(start, count, _fill_deals)

    def _run_key(self, seed: int) -> Word:
        return word(streams.run_key(seed, self._setup.deal_key))

    def _play_general(
        self,
        memory: Array,
        seed: int,
        first: int,
        max_rounds: int,
        stop: Stop,
        deals: Array,
        results: Array,
        courses: Array,
    ) -> int:
        """Run the general kernel. Return how many games it finished."""
        from warlab.engines.fast.kernel import games

        rules, answers, key = self._packed.rules_records, self._packed.answers, self._run_key(seed)
        deals = _NO_DEALS if deals is None else deals
        return games.play_games(
            rules, answers, memory, key, first, deals, max_rounds, stop.cell, results, courses
        )

    def _play_and_learn(
        self,
        learner: "Learner",
        seed: int,
        first: int,
        count: int,
        max_rounds: int,
        stop: Stop,
        deals: Array,
        courses: Array,
    ) -> Games:
        """Run the general kernel for a variant that asks Python during play."""
        book, game = self._book, learner.memory.games[0]
        book.outside.check()
        learner.referee.show(learner.reader)
        game["halted"] = game["chance"] = game["counts"] = game["walks"] = 0
        learner.failure = None
        learner.stats.start_batch()
        # Each name that a rule may give to `game.count` has a row, after the built-in ones.
        counting = MAX_COUNT_NAMES if book.dispatcher.impls["warlab_after_round"] else 0
        results = np.zeros((len(ROWS) + counting, count), np.int64)
        memory = learner.memory.games
        played = off_main_thread(
            lambda: self._play_general(
                memory, seed, first, max_rounds, stop, deals, results, courses
            ),
            stop,
        )
        if game["halted"] and not stop.is_set():
            deal = None if deals is None else deals[played : played + 1]
            self._explain_halt(learner.failure, seed, first + played, max_rounds, stop, deal)
        counts = {name: results[len(ROWS) + row] for name, row in book.count_names.items()}
        rounds = int(results[ROUNDS].sum())
        return Games(
            results[: len(ROWS)],
            counts,
            streams.Chance(int(game["chance"])),
            learner.stats.hint(rounds),
            learner.stats.was_starting_up(rounds),
            learner.stats.by_hook(game["walks"].tolist()),
        )

    def _explain_halt(
        self,
        failure: BaseException | None,
        seed: int,
        number: int,
        max_rounds: int,
        stop: Stop,
        deal: Array,
    ) -> None:
        """Raise the error that halted the kernel in a game.

        The reference engine plays that game again, because it words errors best. If it finds
        nothing wrong, then a tree's answer must have been wrong. That means that a hook depends on
        state outside the game, so the run starts again and calls that hook every time.
        """
        if isinstance(failure, OutsideStateError | KeyboardInterrupt):
            raise failure
        self._book.outside.check_own_calls()
        ReferenceEngine(self._book).play(seed, number, 1, max_rounds, stop, deal)
        if stop.is_set():
            return
        if isinstance(failure, WarlabError) and self._book.outside.reason:
            # A hook with state outside the game need not fail a second time.
            raise GameFailedError(number, failure)
        rules = listed(
            dict.fromkeys(a.rule for a in self._book.play_only or self._book.impls), "or"
        )
        self._book.outside.give_up(
            f"the answers of {rules} do not follow from what is read of the game"
        )
