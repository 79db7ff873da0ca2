"""Puts a hook's questions to its rules before play, to find which of them decide what.

The status of each rule, and the rule sheet, are worked out from these surveys. Only pure hooks are
asked. A live one is assumed to be able to answer any question, and also to pass it on.
"""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from typing import Any

import attrs

from warlab.errors import WarlabError
from warlab.game.answers import TIE, ScorePile, UnderHand
from warlab.game.cards import Card
from warlab.game.hook import Hook, Stage
from warlab.game.question import Parts, Question
from warlab.hookspecs import HOOKS
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.dispatch.dispatcher import Dispatcher
from warlab.rulebook.questions import SEATS, can_be_listed, space
from warlab.rulebook.referee import Referee

_MOST_QUESTIONS = 12_000
_MOST_SAMPLED = 3000


@attrs.frozen
class Survey:
    """Which rules answer one hook's questions, as far as that is known before play."""

    deciders: list[HookImpl]
    """Those whose answers may be used, in calling order."""
    wrappers: list[HookImpl]
    left: list[Question]
    """The questions that may come to the default. With none, the last decider replaces it."""
    answers: Mapping[HookImpl, list[Any]] = attrs.Factory(dict)
    """The answers that are used, of each decider that could be asked."""
    overruled_by: Mapping[HookImpl, list[HookImpl]] = attrs.Factory(dict)
    """For a rule with an opinion, the rules that may answer those questions before it can."""
    redundant: Collection[HookImpl] = ()
    """The rules that answer only some questions, and there say just what the default would."""

    @property
    def sole_decider(self) -> HookImpl | None:
        """The rule that answers every question, if one does."""
        alone = len(self.deciders) == 1 and not self.left and not self.wrappers
        return self.deciders[0] if alone else None


def is_unknown(book: Rulebook, impl: HookImpl) -> bool:
    """Whether only play shows what a rule answers."""
    # A condition on a card's strength goes by the battle, which is not in the question.
    sees_battle = impl.condition_check is not None and impl.hook.name == "warlab_strength"
    return impl.live or sees_battle or impl in book.outside.sharing_data


def values_are_fixed(book: Rulebook) -> bool:
    """Whether each card battles with its value in the deck, and not a score or a changing one."""
    return not book.has_several_up and not book.dispatcher.varies("warlab_value")


def can_tie(book: Rulebook) -> bool:
    """Whether any battle could end in a tie. Where that is not known before play, it could."""
    battles = book.tables.get("warlab_battle")
    return (
        battles is None
        or TIE in battles.cells
        or bool(book.dispatcher.impls["warlab_takes_battle"])
    )


def has_wars(book: Rulebook) -> bool:
    """Whether any seat ever lays cards for a war."""
    if not can_tie(book) or not book.dispatcher.impls["warlab_joins_war"]:
        return can_tie(book)
    joins = survey(book, HOOKS["warlab_joins_war"])
    is_sure = not joins.left and not joins.wrappers and len(joins.answers) == len(joins.deciders)
    return not is_sure or any(map(any, joins.answers.values()))


def is_scoring(book: Rulebook) -> bool:
    """Whether pots are sure to go to score piles, also where a live rule sets the limits."""
    if book.round_rules:
        return book.round_rules.scoring
    last_word = next(iter(book.dispatcher.impls["warlab_winnings"]), None)
    if last_word is None or last_word.wraps or is_unknown(book, last_word):
        return False
    return isinstance(last_word.call(Question(seat=1)), ScorePile)


def is_asked(book: Rulebook, hook: Hook) -> bool:
    """Whether a game can come to a hook at all. It rules out more than `Rulebook.is_asked` does."""
    if hook.name == "warlab_lower_tie" and book.setup.seats == 2:
        return False
    return book.is_asked(hook) and (ScorePile in hook.pots or not is_scoring(book))


def survey(book: Rulebook, hook: Hook, without: Container[int] = ()) -> Survey:
    """Put a hook's questions to its rules, leaving out the rules at the places in `without`."""
    own = [
        a
        for a in book.dispatcher.impls[hook.name]
        if not a.is_placeholder and a.place not in without
    ]
    impls, wrappers = [a for a in own if not a.wraps], [a for a in own if a.wraps]
    if hook.every_answer_counts or hook.stage is Stage.AFTER:
        return Survey(
            [a for a in impls if a.decided or a.has_answered or a.live], wrappers, [Question()]
        )
    if hook.stage in (Stage.SEATING, Stage.DECK):
        # The deal has asked these already.
        deciders = [impl for impl in impls if impl.decided]
        overruled = {a: deciders for a in impls if a.has_answered and not a.decided}
        return Survey(deciders, wrappers, [] if deciders else [Question()], overruled_by=overruled)
    with _leaving_no_trace(book):
        return attrs.evolve(_ask_all(book, hook, impls), wrappers=wrappers)


def _ask_all(book: Rulebook, hook: Hook, impls: Sequence[HookImpl]) -> Survey:
    """Survey a hook whose first answer counts. `impls` are in calling order, without wrappers.

    A rule that can be asked now either answers a question or passes. Any other is `unsure`: it may
    answer each question that reaches it, and may also pass it on.
    """
    known = [impl for impl in impls if not is_unknown(book, impl)]
    questions, is_complete = _questions(book, hook, in_full=bool(known))
    # The purity check has shown if a hook ever has an opinion, unless play brings other values.
    is_checked = can_be_listed(hook) and (values_are_fixed(book) or not _has_values(hook))
    unsure = {
        impl
        for impl in impls
        if (impl not in known or not is_complete)
        and (impl.has_answered or impl.live or not is_checked or impl in book.outside.sharing_data)
    }
    # Conditions that hold for every question of a sample may still fail in play.
    may_pass = {
        impl for impl in unsure if impl.condition_check and not is_complete and _has_values(hook)
    }

    left, answers, overruled_by = [], defaultdict(list), defaultdict[HookImpl, set[HookImpl]](set)
    reached, matters, passes = set[HookImpl](), set[HookImpl](), set[HookImpl]()
    for question in questions:
        asked = [impl for impl in impls if impl.applies(question)]
        said = {impl: _answer(impl, question) for impl in asked if impl in known}
        passes.update(impl for impl, answer in said.items() if answer is None)
        speakers = [a for a in asked if said.get(a) is not None or a in unsure]
        is_answered = False
        for order, impl in enumerate(speakers):
            overruled_by[impl].update(speakers[:order])
            if is_answered:
                continue
            reached.add(impl)
            if (answer := said.get(impl)) is None:
                continue
            answers[impl].append(answer)
            is_answered = impl not in may_pass
            if impl not in matters and (speakers[order + 1 :] or _differs(hook, question, answer)):
                matters.add(impl)
        if not is_answered:
            left.append(question)
        # Pairs of cards are many, and the rest could show nothing new about a rule on its own.
        if len(hook.laid_by) == 2 and len(impls) == 1 and left and matters:
            break

    partial = [a for a in answers if a.condition_check or a in passes] if is_complete else []
    return Survey(
        [impl for impl in impls if impl in reached],
        [],
        left,
        answers,
        {impl: [a for a in impls if a in ahead] for impl, ahead in overruled_by.items()},
        [impl for impl in partial if impl not in matters],
    )


@contextlib.contextmanager
def _leaving_no_trace(book: Rulebook) -> Iterator[None]:
    """Restore `decided` after this block, so that a made-up question does not count as play."""
    decided = [impl.decided for impl in book.impls]
    try:
        yield
    finally:
        for impl, was in zip(book.impls, decided, strict=True):
            impl.decided = was


def _answer(impl: HookImpl, question: Question) -> Any:
    """Return a rule's answer, or None if it fails: no real game may ever ask this question."""
    with contextlib.suppress(WarlabError):
        return impl.answer(question)
    return None


@functools.cache
def _classic_game() -> Dispatcher:
    return Dispatcher([])


def _differs(hook: Hook, question: Question, answer: Any) -> bool:
    """Whether an answer is not the default's."""
    if hook.stage is Stage.ROUND or hook.pots == (UnderHand,):
        # Merely to answer these changes where pots go.
        return True
    return bool(hook.normalise(answer, question) != _classic_game().ask(hook, question))


def _has_values(hook: Hook) -> bool:
    """Whether a hook is asked about cards that have been given their values."""
    return bool(hook.laid_by) and "warlab_value" in hook.fed_by


def _questions(book: Rulebook, hook: Hook, in_full: bool) -> tuple[Iterator[Question], bool]:
    """Return a hook's questions, and whether they are all that games can ask.

    Unless they are wanted `in_full`, they differ only in their seats and one card. No live rule is
    asked while they are made.
    """
    pure = [impl for impl in book.impls if not impl.live]
    referee = Referee(book.dispatcher if pure == book.impls else Dispatcher(pure), book.setup.decks)
    if can_be_listed(hook):
        read = book.dispatcher.parts_read[hook.name]
        read = read if in_full else read & set(SEATS)
        read |= {"card"} if hook.stage is Stage.CARD or not in_full else set()
        every = space(hook, read, book.setup, book.stakes)
        is_complete = every.size <= _MOST_QUESTIONS
        parts = iter(every) if is_complete else every.sample(_MOST_SAMPLED)
    else:
        parts = _about_several_cards(book, referee.ask("warlab_face_up", depth=0))
        is_complete = False
    is_scored = book.has_several_up and "warlab_score" in hook.fed_by
    is_complete &= not is_scored and not any(
        is_unknown(book, impl) for feed in hook.fed_by for impl in book.dispatcher.impls[feed]
    )
    questions = (referee.question(hook.name, each) for each in parts if each is not None)
    if hook.name == "warlab_claims_pot" and list(book.stakes) == [1]:
        # No card is ever laid face down.
        return (question for question in questions if question.face_up), is_complete
    if hook.name == "warlab_value":
        # This hook is asked about cards that have no value but their rank.
        return (
            attrs.evolve(q, card=Card(q.card.rank, q.card.suit)) for q in questions
        ), is_complete
    return questions, is_complete


def _about_several_cards(book: Rulebook, face_up: int) -> Iterator[Parts]:
    """Yield sample questions for a hook that takes several cards, since not all can be listed."""
    deck, seats = len(book.setup.cards), range(1, book.setup.seats + 1)
    for first in range(deck):
        cards = tuple((first + 5 * n) % deck for n in range(max(2, min(face_up, deck))))
        plays = [(seat, [(card + seat) % deck for card in cards[:face_up]]) for seat in seats]
        for seat in seats:
            up = bool(first % 2)
            yield {"cards": cards, "plays": plays, "seat": seat, "face_up": up, "depth": first % 3}
