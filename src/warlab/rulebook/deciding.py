"""Which rule gives an answer: in any game, by a survey, or in one game, by listening."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from warlab.errors import WarlabError
from warlab.game.hook import Hook, Stage
from warlab.game.question import Parts, Question
from warlab.hookspecs import HOOKS
from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook
from warlab.rulebook.calls import Calls
from warlab.rulebook.inspection.outside import StillSteady
from warlab.rulebook.questions import can_be_listed, space
from warlab.rulebook.referee import Referee, RememberingReferee

Listener = Callable[[Hook, Question, Any], None]
"""Is told each question, and its plain answer."""

_MOST_QUESTIONS = 3000


@attrs.frozen
class Survey:
    """Who answers one hook's questions."""

    deciders: list[Asker]
    """In calling order. A live rule is among them if any question comes to it."""
    wrappers: list[Asker]
    left: list[Question]
    """The questions that may come to the default. With none, the last decider replaces it."""
    answers: list[Any]
    """What the pure deciders said."""

    @property
    def sole_decider(self) -> Asker | None:
        """The rule that answers every question, if one does."""
        alone = len(self.deciders) == 1 and not self.left and not self.wrappers
        return self.deciders[0] if alone else None


def is_unknown(book: Rulebook, asker: Asker) -> bool:
    """Whether only play shows what it answers."""
    # A condition on a card's strength goes by the battle, which is not in the question.
    sees_battle = asker.gate is not None and asker.hook.name == "warlab_strength"
    return asker.live or sees_battle or asker in book.outside.exposed


def survey(book: Rulebook, hook: Hook) -> Survey:
    own = [asker for asker in book.calls.askers[hook.name] if not asker.is_idle]
    askers, wrappers = [a for a in own if not a.wraps], [a for a in own if a.wraps]
    if hook.every_answer_counts or hook.stage in (Stage.SEATING, Stage.DECK, Stage.AFTER):
        # Either no answer replaces another, or the deal has asked these already.
        deciders = [asker for asker in askers if asker.decided or asker.live]
        replaced = deciders and not hook.every_answer_counts and hook.stage is not Stage.AFTER
        return Survey(deciders, wrappers, [] if replaced else [Question()], [])
    known = [asker for asker in askers if not is_unknown(book, asker)]
    questions, is_sample = _questions(book, hook, in_full=bool(known))
    # A sample may miss the few questions that such a rule answers.
    may_answer = {
        asker
        for asker in askers
        if asker not in known or (is_sample and (asker.has_opinion or not can_be_listed(hook)))
    }
    reached, left, answers = set(), [], []
    for question in questions:
        for asker in [each for each in askers if each.applies(question)]:
            answer = _answer(asker, question) if asker in known else None
            if answer is not None or asker in may_answer:
                reached.add(asker)
            if answer is not None:
                answers.append(answer)
                break
        else:
            left.append(question)
    return Survey([asker for asker in askers if asker in reached], wrappers, left, answers)


def _answer(asker: Asker, question: Question) -> Any:
    """A made-up question may be one that no game asks, so a failure is left for play to find."""
    with contextlib.suppress(WarlabError):
        return asker.answer(question)
    return None


def _questions(book: Rulebook, hook: Hook, in_full: bool) -> tuple[list[Question], bool]:
    """A hook's questions, and whether they are only a sample. No live rule is asked for them.

    Unless they are wanted `in_full`, they differ only in their seats and one card.
    """
    pure = [asker for asker in book.askers if not asker.live]
    referee = Referee(book.calls if pure == book.askers else Calls(pure), book.setup.decks)
    if can_be_listed(hook):
        read = {hook.own_seat or "", *hook.laid_by.values(), "card"}
        read |= book.calls.parts_read[hook.name] if in_full else set()
        every = space(hook, read, book.setup, book.stakes)
        is_sample = every.size > _MOST_QUESTIONS
        parts = every.sample(_MOST_QUESTIONS) if is_sample else iter(every)
    else:
        parts, is_sample = _about_several_cards(book, referee.ask("warlab_face_up", depth=0)), True
    return [referee.question(hook.name, each) for each in parts if each is not None], is_sample


def _about_several_cards(book: Rulebook, face_up: int) -> Iterator[Parts]:
    """Each card of the deck, with those that follow it, for each seat."""
    deck, seats = len(book.setup.cards), range(1, book.setup.seats + 1)
    for first in range(deck):
        cards = tuple((first + 5 * n) % deck for n in range(max(2, min(face_up, deck))))
        plays = [(seat, [(card + seat) % deck for card in cards[:face_up]]) for seat in seats]
        for seat in seats:
            up = bool(first % 2)
            yield {"cards": cards, "plays": plays, "seat": seat, "face_up": up, "depth": first % 3}


class _OverheardCalls(Calls):
    def __init__(self, askers: Sequence[Asker], listen: Listener) -> None:
        super().__init__(askers)
        self._listen = listen

    def ask(self, hook: Hook, question: Question) -> Any:
        answer = super().ask(hook, question)
        self._listen(hook, question, answer)
        return answer


@contextlib.contextmanager
def overheard(book: Rulebook, listen: Listener) -> Iterator[None]:
    """A game started and played within tells `listen` of each question that a rule has a say in."""
    classic = {
        name
        for name, hook in HOOKS.items()
        if can_be_listed(hook) and not any(book.calls.askers[n] for n in (name, *hook.fed_by))
    }
    if not book.calls.varies("warlab_value"):
        # The deck's own cards have these values, and a rule may tell its cards apart.
        classic.add("warlab_value")
    usual, steady = book.referee, StillSteady(classic, book.outside)
    # Whatever was asked beforehand must leave no trace in the game.
    book.outside.restore()
    book.referee = RememberingReferee(_OverheardCalls(book.askers, listen), usual.decks, steady)
    try:
        yield
    finally:
        book.referee = usual
