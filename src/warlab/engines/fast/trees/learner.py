"""What a kernel calls where a tree has no branch: it runs the hooks, and adds the path."""

import ctypes
from collections import Counter
from collections.abc import Callable
from typing import Final

import attrs

from warlab.engines.fast import hook_numbers
from warlab.engines.fast.hook_numbers import PLAY_HOOKS
from warlab.engines.fast.kernel import asking
from warlab.engines.fast.packing import Packed
from warlab.engines.fast.trees.answering import Answerer
from warlab.engines.fast.trees.memory import Memory
from warlab.engines.fast.trees.scratches import Scratches
from warlab.engines.fast.trees.sight import KernelSight
from warlab.engines.fast.trees.tree import Answer, Forest
from warlab.errors import listed
from warlab.hookspecs import HOOKS
from warlab.rulebook.book import Rulebook
from warlab.rulebook.referee import Referee

# Noting a path costs several times what a bare call does. After this many, a tree gets one more
# for every so many rounds played, so that one whose situations never repeat wastes little.
_FREE_PATHS, _ROUNDS_PER_PATH = 50_000, 20
# With fewer calls than this for each round, Python is not what a run waits for.
_SLOW_SHARE: Final = 0.02
_STARTING_SHARE: Final = 0.002
_TOO_VARIED: Final = (
    "meets more situations than can be remembered. Reading less of the game is far quicker"
)
_BEFORE_LAYING: Final = (
    hook_numbers.ROUND_RULES,
    hook_numbers.FACE_UP,
    hook_numbers.OPEN_CARDS,
    hook_numbers.CHOOSE,
)

_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


def tree_cells(book: Rulebook, budget: int) -> int:
    return 0 if book.is_tabled else Forest.cells_for(budget)


def _question_count(book: Rulebook) -> int:
    return hook_numbers.AFTER_ROUND + len(book.calls.askers["warlab_after_round"])


class Learner:
    """One variant's trees. They last one run, in one thread at a time."""

    def __init__(self, book: Rulebook, packed: Packed) -> None:
        self._book, self._outside = book, book.outside
        self.memory = memory = Memory(packed.books[0], packed.digits)
        self._words, self._recorder = memory.words, memory.recorder
        self._forest = Forest(packed.answers, packed.end_of_tables)
        # Cards of its own, since their class changes while their reads are noted.
        copies = {id(deck): tuple(map(attrs.evolve, deck)) for deck in book.setup.decks}
        decks = [copies[id(deck)] for deck in book.setup.decks]
        referee = Referee(book.calls, decks, self._recorder.with_value)
        self._scratches = Scratches(book, referee, memory, self._recorder, self._forest)
        self.sight = KernelSight(book, decks, memory, self._scratches)
        self._questions = Answerer(book, referee, memory, self.sight, self._forest).questions

        self._paths: Counter[int] = Counter()
        self._first_paths = 0
        self._reasons = [_TOO_VARIED]
        self._slow_calls = [0] * _question_count(book)
        self._last_call = [0] * _question_count(book)
        self._cells = self._forest.cells
        self._about_scratch: dict[int, Callable[[], Answer]] = {
            hook_numbers.KEEP_SCRATCH: self._scratches.keep,
            hook_numbers.SAME_SCRATCH: self._scratches.are_as_kept,
        }
        self.failure: BaseException | None = None
        """Why the kernel was halted, if by an exception."""
        self._callback = _Callback(self._on_call)
        packed.books[0]["python"] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def was_starting_up(self, rounds: int) -> bool:
        """Whether the last `rounds` went mostly on learning, which later ones will not need."""
        paths, self._first_paths = self._first_paths, 0
        return paths > _STARTING_SHARE * rounds

    def hint(self, rounds: int) -> str | None:
        """What took the time in the last `rounds`, if Python did, and the quicker way."""
        calls, self._slow_calls = self._slow_calls, [0] * len(self._slow_calls)
        if sum(calls) <= _SLOW_SHARE * rounds:
            return None
        question = calls.index(max(calls))
        node = self._last_call[question]
        reason = self._cells[node + asking.A] if self._cells[node] == asking.CALL else 0
        return f"{self._who_answers(question)} {self._reasons[reason]}"

    def _who_answers(self, question: int) -> str:
        askers = self._book.unvetted or self._book.askers
        if question >= hook_numbers.AFTER_ROUND:
            askers = [
                self._book.calls.askers["warlab_after_round"][question - hook_numbers.AFTER_ROUND]
            ]
        elif question < len(PLAY_HOOKS):
            names = PLAY_HOOKS[question], *HOOKS[PLAY_HOOKS[question]].fed_by
            askers = [asker for asker in askers if asker.hook.name in names] or askers
        return listed(dict.fromkeys(asker.rule for asker in askers), "or")

    def _on_call(self, question: int) -> int:
        """Kept flat, since a hook that cannot be remembered comes through here every time."""
        words, memory = self._words, self.memory
        try:
            node = words[memory.missed]
            always = self._cells[node] == asking.CALL
            if question in self._about_scratch:
                answer = self._about_scratch[question]()
            elif not always and self._may_learn(question):
                answer = self._learn(question)
            else:
                self._slow_calls[question] += 1
                self._last_call[question] = node
                answer = self._questions[question]()
                if self._scratches.opened:
                    self._scratches.close()
            if self._outside.can_change:
                self._outside.check_own_calls()
            number = self._forest.passed(answer) if answer else 0
        except BaseException as error:
            # It cannot pass through the kernel, which stays halted.
            self.failure = error
            return 0
        words[memory.halted] = False
        return number

    def _may_learn(self, question: int) -> bool:
        rounds = self._words[self.memory.earlier_rounds] + self._words[self.memory.rounds]
        allowed = _FREE_PATHS + rounds // _ROUNDS_PER_PATH
        return not self._forest.is_full and self._paths[question] < allowed

    def _learn(self, question: int) -> Answer:
        recorder, root = self._recorder, self._words[self.memory.root]
        self._paths[question] += 1
        if self._paths[question] <= _FREE_PATHS:
            self._first_paths += 1
        else:
            self._slow_calls[question] += 1
        self.sight.all_have_laid = self.sight.seats == 2 and question not in _BEFORE_LAYING
        recorder.start(pot_is_collected=question >= hook_numbers.AFTER_ROUND)
        try:
            answer = self._questions[question]()
            self._scratches.close()
        finally:
            recorder.finish()
            self.sight.all_have_laid = False
        if recorder.cut:
            after, why = recorder.cut
            if why not in self._reasons:
                self._reasons.append(why)
            self._forest.add_call(root, recorder.path, after, self._reasons.index(why))
        elif not recorder.is_lost:
            self._forest.add(root, [*recorder.path, *recorder.effects], answer)
        return answer
