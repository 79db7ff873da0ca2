"""Reports each answer that the rules give during one real game, so that `play` can explain it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from warlab.game.hook import Hook
from warlab.game.question import Question
from warlab.hookspecs import HOOKS
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.dispatch.dispatcher import Dispatcher
from warlab.rulebook.purity.outside import RememberedHooks
from warlab.rulebook.questions import can_be_listed
from warlab.rulebook.referee import RememberingReferee

Listener = Callable[[Hook, Question, Any], None]
"""A callback that is given each hook that is asked, its question and its normalised answer."""


class _ListeningDispatcher(Dispatcher):
    """Calls the rules as usual, and tells a listener each answer."""

    def __init__(self, impls: Sequence[HookImpl], listen: Listener) -> None:
        super().__init__(impls)
        self._listen = listen

    def ask(self, hook: Hook, question: Question) -> Any:
        answer = super().ask(hook, question)
        self._listen(hook, question, answer)
        return answer


@contextlib.contextmanager
def listening_to(book: Rulebook, listen: Listener) -> Iterator[None]:
    """Within this block, tell `listen` of each question in which a rule has a say."""
    classic = {
        name
        for name, hook in HOOKS.items()
        if can_be_listed(hook) and not any(book.dispatcher.impls[n] for n in (name, *hook.fed_by))
    }
    if not book.dispatcher.varies("warlab_value"):
        # The deck's own cards have these values, and a rule may tell its cards apart.
        classic.add("warlab_value")
    usual, remembered = book.referee, RememberedHooks(classic, book.outside)
    # Whatever was asked beforehand must leave no trace in the game.
    book.outside.restore()
    book.referee = RememberingReferee(
        _ListeningDispatcher(book.impls, listen), usual.decks, remembered
    )
    try:
        yield
    finally:
        book.referee = usual
