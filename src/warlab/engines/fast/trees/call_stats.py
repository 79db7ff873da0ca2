"""Counting the questions that reach Python.

The counts decide whether a call is worth learning from, and give the note that tells the user which
line of a rule makes a run slow.
"""

from collections import Counter, defaultdict
from typing import Final

from warlab.engines.batch import Asked
from warlab.engines.fast import hook_numbers
from warlab.engines.fast.trees.paths import CallReason
from warlab.errors import listed
from warlab.game.hook import Stage
from warlab.hookspecs import HOOKS
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.purity.lines import line_of

# Learning a path costs several times what a bare call does. So after a tree's first paths only one
# call in so many is learnt from, and a tree whose situations never repeat wastes little.
_FREE_PATHS, _CALLS_PER_PATH = 20_000, 8
# With fewer calls than this for each round, Python is not what a run waits for.
_SLOW_SHARE: Final = 0.01
_STARTING_SHARE: Final = 0.002
TOO_VARIED: Final = 0
"""The number of the reason for an ordinary miss: a tree had no branch for the situation."""


class CallStats:
    """How often each question of one variant reached Python, and why."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._reasons = [
            CallReason(
                "seldom meets the same situation twice. Reading less of the game is far quicker"
            )
        ]
        self._misses: dict[int, int] = defaultdict(int)
        self.calls: dict[tuple[int, int], int] = defaultdict(int)
        """The calls in this batch of games, by question and by the number of their reason."""
        self._first_paths: Counter[int] = Counter()
        """The misses for each question in this batch, counted before sampling began."""

    def start_batch(self) -> None:
        self.calls.clear()
        self._first_paths.clear()

    def number_of(self, reason: CallReason) -> int:
        """Return the number by which a tree's node names a reason, giving it one if it is new."""
        if reason not in self._reasons:
            self._reasons.append(reason)
        return self._reasons.index(reason)

    def why_always_called(self, question: int) -> str | None:
        """Say why a question can never be learnt: one of its hooks uses state outside the game."""
        outside = self._book.outside
        if question >= hook_numbers.AFTER_ROUND:
            return outside.reasons.get(self._impls(question)[0])
        return outside.reason_for(*_hooks_of(question))

    def is_worth_learning(self, question: int) -> bool:
        """Count a miss, and say whether to learn from it. Later misses are only sampled."""
        misses = self._misses[question] = self._misses[question] + 1
        if misses > _FREE_PATHS:
            return misses % _CALLS_PER_PATH == 0
        self._first_paths[question] += 1
        return True

    def was_starting_up(self, rounds: int) -> bool:
        """Whether a batch of so many rounds was slowed by learning that is now done."""
        return self._first_paths.total() > _STARTING_SHARE * rounds

    def hint(self, rounds: int) -> str | None:
        """If calls of Python slowed a batch of so many rounds, name the main reason and the fix."""
        first = Counter({(question, TOO_VARIED): n for question, n in self._first_paths.items()})
        calls = Counter(self.calls) - first
        if calls.total() <= _SLOW_SHARE * rounds:
            return None
        # Comparisons go to Python only because of the hook that gave their values.
        question, number = max(calls, key=lambda key: (key[0] != hook_numbers.COMPARE, calls[key]))
        impls, reason = self._impls(question), self._reasons[number]
        if reason.names_the_rule:
            return f"{reason.what}, so its hook is called every time"
        code = getattr(impls[0].function, "__code__", None)
        line = reason.line or (line_of(code) if code and len(impls) == 1 else None)
        rules = listed(dict.fromkeys(impl.rule for impl in impls), "or")
        return f"{rules} ({line}) {reason.what}" if line else f"{rules} {reason.what}"

    def by_hook(self, walks: list[int]) -> dict[str, Asked]:
        """Total the counts by hook. `walks` has how often the kernel asked each question."""
        found: dict[str, Asked] = {}
        for question, asked in enumerate(walks):
            in_python = sum(n for (each, _), n in self.calls.items() if each == question)
            for name in _hooks_of(question) if asked else ():
                before = found.get(name, Asked(0, 0))
                found[name] = Asked(before.times + asked, before.in_python + in_python)
        return found

    def _impls(self, question: int) -> list[HookImpl]:
        """The rules' hooks that most likely made a question go to Python."""
        book = self._book
        if question >= hook_numbers.AFTER_ROUND:
            return [
                book.dispatcher.impls["warlab_after_round"][question - hook_numbers.AFTER_ROUND]
            ]
        suspects, hooks = book.play_only or book.impls, _hooks_of(question)
        return [impl for impl in suspects if impl.hook.name in hooks] or suspects


def _hooks_of(question: int) -> list[str]:
    """The names of the hooks that are called to answer a kernel's question."""
    if question < len(hook_numbers.PLAY_HOOKS):
        hook = HOOKS[hook_numbers.PLAY_HOOKS[question]]
        return [hook.name, *(name for name in hook.fed_by if HOOKS[name].stage is Stage.CARD)]
    if question >= hook_numbers.AFTER_ROUND:
        return ["warlab_after_round"]
    if question == hook_numbers.ROUND_RULES:
        return ["warlab_limits", "warlab_winnings"]
    return ["warlab_value"] if question == hook_numbers.VALUE else []
