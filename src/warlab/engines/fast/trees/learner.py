"""The Python function that a kernel calls when its trees have no answer to a question.

It runs the hooks, and usually records their reads and adds them to the tree as a new path. It only
answers, and learns nothing, if a hook uses state outside the game, the walk ended in a CALL node,
the trees are full, or `call_stats` is sampling and skips this miss.

No exception can pass through a kernel. So the kernel sets `halted` before each call, and only an
answer clears it. `FastEngine` then raises the error.
"""

import ctypes
from collections.abc import Callable
from typing import Final

import attrs

from warlab.engines.fast import hook_numbers
from warlab.engines.fast.kernel import asking
from warlab.engines.fast.packing import Packed
from warlab.engines.fast.trees.call_stats import TOO_VARIED, CallStats
from warlab.engines.fast.trees.forest import Forest, Reply
from warlab.engines.fast.trees.game_memory import GameMemory
from warlab.engines.fast.trees.handlers import QuestionHandlers
from warlab.engines.fast.trees.paths import CallReason
from warlab.engines.fast.trees.scratch_store import ScratchStore
from warlab.engines.fast.trees.state_reader import KernelStateReader
from warlab.rulebook.book import Rulebook
from warlab.rulebook.referee import NO_LIMIT, Referee

# The questions that can come while a seat has no card face up.
_BEFORE_LAYING: Final = (
    hook_numbers.ROUND_RULES,
    hook_numbers.FACE_UP,
    hook_numbers.OPEN_CARDS,
    hook_numbers.CHOOSE,
)

_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


class Learner:
    """Answers one variant's kernel and grows its trees. Only one thread may use it at a time."""

    def __init__(self, book: Rulebook, packed: Packed) -> None:
        self._outside = book.outside
        self.memory = memory = GameMemory(packed.rules, book.setup)
        self._words, self._recorder = memory.words, memory.recorder
        self._forest = Forest(packed.answers, packed.end_of_tables)
        # Cards of its own, since their class changes while their reads are noted.
        copies = {id(deck): tuple(map(attrs.evolve, deck)) for deck in book.setup.decks}
        decks = [copies[id(deck)] for deck in book.setup.decks]
        self.referee = referee = Referee(book.dispatcher, decks, self._recorder.with_value)
        self._scratches = ScratchStore(book, referee, memory, self._recorder, self._forest)
        self.reader = KernelStateReader(book, decks, memory, self._scratches)
        self._questions = QuestionHandlers(
            book, referee, memory, self.reader, self._forest
        ).questions

        self.stats = CallStats(book)
        self._always_called = {
            question: self.stats.number_of(CallReason(reason, names_the_rule=True))
            for question in self._questions
            if (reason := self.stats.why_always_called(question))
        }
        """The questions that go to a hook with state outside the game, each with the reason."""
        if book.outside.reason:
            # Such state is no part of a position, so no position proves a cycle.
            packed.rules["first_snapshot"] = NO_LIMIT
        self._cells = self._forest.cells
        self._about_scratch: dict[int, Callable[[], Reply]] = {
            hook_numbers.SNAPSHOT_SCRATCH: self._scratches.take_snapshot,
            hook_numbers.SAME_SCRATCH: self._scratches.matches_snapshot,
        }
        self.failure: BaseException | None = None
        """Why the kernel was halted, if by an exception."""
        self._callback = _Callback(self._on_call)
        packed.rules["python"] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def _on_call(self, question: int) -> int:
        """Answer a question from the kernel, given by its number. On failure, leave it halted.

        This is one long function because a hook that cannot be remembered comes here every time.
        """
        words, memory, stats = self._words, self.memory, self.stats
        try:
            if question in self._about_scratch:
                answer = self._about_scratch[question]()
            elif question in self._always_called:
                stats.calls[question, self._always_called[question]] += 1
                answer = self._questions[question]()
                if self._scratches.opened:
                    self._scratches.close(after_outside_state=True)
            else:
                node, cells = words[memory.missed], self._cells
                always = cells[node] == asking.CALL
                stats.calls[question, cells[node + asking.A] if always else TOO_VARIED] += 1
                if always or self._forest.is_full or not stats.is_worth_learning(question):
                    answer = self._questions[question]()
                    if self._scratches.opened:
                        self._scratches.close()
                else:
                    answer = self._learn(question)
            if self._outside.can_change:
                self._outside.check_own_calls()
            number = self._forest.as_number(answer) if answer else 0
        except BaseException as error:
            # It cannot pass through the kernel, which stays halted.
            self.failure = error
            return 0
        words[memory.halted] = False
        return number

    def _learn(self, question: int) -> Reply:
        """Answer a question while recording, and add the path to its tree."""
        recorder, root = self._recorder, self._words[self.memory.root]
        self.reader.all_have_laid = self.reader.seats == 2 and question not in _BEFORE_LAYING
        recorder.start(pot_is_collected=question >= hook_numbers.AFTER_ROUND)
        try:
            answer = self._questions[question]()
            self._scratches.close()
        finally:
            recorder.finish()
            self.reader.all_have_laid = False
        if recorder.cut:
            after, reason = recorder.cut
            self._forest.add_call(root, recorder.path, after, self.stats.number_of(reason))
        elif not recorder.is_discarded:
            self._forest.add(root, [*recorder.path, *recorder.effects], answer)
        return answer
