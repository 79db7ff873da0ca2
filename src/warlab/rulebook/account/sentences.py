"""Fits each rule's sentence to the variant that it is in.

A rule describes itself as if it were alone. In company that can be untrue: another rule may have
replaced a part of it, or each seat may turn up several cards where the sentence speaks of one.
What to change is found by asking the rule's hooks, so it holds for a plugin's rules too.
"""

import contextlib
import inspect
import itertools
import re
from collections.abc import Iterator

import attrs

from warlab.catalogue.building import Rule, build_rule
from warlab.catalogue.conditions import CONDITIONS, About
from warlab.errors import WarlabError, listed
from warlab.game.answers import UnderHand
from warlab.game.cards import JOKER, Card
from warlab.game.hook import Stage
from warlab.game.question import Question
from warlab.plumbing.words import counted
from warlab.rulebook.account.status import rule_statuses, wins_for_either_seat
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl

_MOST_CARDS_TRIED = 60
_SEE_BOTH_PLAYS = ("warlab_battle", "warlab_strength", "warlab_leaves_game")


def described(book: Rulebook, place: int) -> Rule:
    """Return the rule at this place, with a sentence that is true of this variant."""
    rule, status = book.rules[place], rule_statuses(book)[place]
    if not status.acts:
        return rule
    impls = [a for a in book.impls if a.place == place and a.hook in status.acting_in]
    sentence = rule.wording.sentence or f"Play with {rule.name}."
    if status.overridden_option:
        sentence = build_rule(status.use_as_played).wording.sentence
    elif status.replaced_in:
        parts = [part_in_words(book, impl) for impl in impls]
        others = [f"“{build_rule(use).in_words().rstrip('.')}”" for use in status.others]
        sentence = (
            f"{sentence} But a part of this gives way to the rule {listed(others)}."
            if None in parts
            else " ".join(filter(None, parts))
        )
    if rule.seat and rule.wording.is_ours and any(_negates(book, impl) for impl in impls):
        # Turning the order round for one seat alone does not make its low cards win.
        sentence = "A seat counts its own cards as below zero, so that its nine is minus nine."
    if book.has_several_up and rule.wording.is_ours:
        sentence = re.sub(r"\b(lower|higher) card\b", r"\1 score", sentence)
        sentence = sentence.replace("equal cards", "equal scores")
    notes = [*_about_jokers(book, impls), *_about_several_cards(book, rule, impls)]
    about_a_seat = any(CONDITIONS[name].about is About.SEAT for name in rule.conditions)
    if about_a_seat and any(impl.hook.stage is Stage.ROUND for impl in impls):
        notes.append("This can end the game only in a round that starts that way.")
    if rule.conditions and any(wins_for_either_seat(book, impl) for impl in impls):
        notes.append("If that fits both seats, it counts for neither.")
    if not notes and not status.replaced_in and not rule.wording.sentence:
        return rule
    return with_sentence(rule, " ".join([sentence, *dict.fromkeys(notes)]))


def with_sentence(rule: Rule, sentence: str) -> Rule:
    return attrs.evolve(rule, wording=attrs.evolve(rule.wording, sentence=sentence))


def part_in_words(book: Rulebook, impl: HookImpl) -> str | None:
    """Describe just one of a rule's hooks from its answers, or return None if they do not say."""
    name = impl.hook.name
    if name == "warlab_deal":
        # The sheet counts the hands itself.
        return ""
    if name == "warlab_seats":
        return f"The game is for {counted(book.setup.seats, 'seat')}."
    if impl.wraps or {*impl.named} - {"seat"}:
        return None
    answer, *others = (impl.call(Question(seat=s)) for s in range(1, book.setup.seats + 1))
    if answer is None or any(other != answer for other in others):
        return None
    if name == "warlab_lower_tie" and answer:
        return "A tie counts whichever place it is for."
    if name == "warlab_face_up":
        return f"Each seat turns up {counted(answer, 'card')} in every battle."
    if name == "warlab_open_cards":
        return f"A seat looks at the top {counted(answer, 'card')} of the hand each time."
    if name == "warlab_face_down":
        return f"A seat lays {counted(answer, 'card')} face down in a war."
    return "A seat puts won cards under the hand." if answer == UnderHand() else None


def names_in_code(impl: HookImpl, helpers: bool = False) -> set[str]:
    """Return the globals and attributes that a hook's code names.

    With `helpers`, that includes those named by the functions of its module that it calls.
    """
    function = inspect.unwrap(impl.function)
    module = getattr(function, "__globals__", {})
    names: set[str] = set()
    codes = [function.__code__] if hasattr(function, "__code__") else []
    for code in codes:
        new = set(code.co_names) - names
        names |= new
        codes += filter(inspect.iscode, code.co_consts)
        called = filter(inspect.isfunction, map(module.get, new if helpers else ()))
        codes += [each.__code__ for each in called if each.__globals__ is module]
    return names


def _can_be_tried(book: Rulebook, impl: HookImpl) -> bool:
    """Whether a hook can be called here with made-up arguments, and with no effect on play."""
    return not (impl.sees_game or impl.wraps or impl in book.outside.sharing_data)


def _negates(book: Rulebook, impl: HookImpl) -> bool:
    """Whether a hook gives each card the opposite of its value as its strength."""
    if impl.hook.name != "warlab_strength" or not _can_be_tried(book, impl):
        return False
    cards = [card for card in book.setup.cards if card.rank != JOKER]
    return all(impl.call(Question(card=card, seat=1)) == -card.value for card in cards)


def _about_jokers(book: Rulebook, impls: list[HookImpl]) -> Iterator[str]:
    """Yield a note if a rule reverses the order of the cards but leaves the jokers on top."""
    cards = [book.setup.cards[copies[0]] for copies in book.setup.copies]
    for impl in impls:
        if impl.hook.name != "warlab_strength" or not _can_be_tried(book, impl):
            continue
        with contextlib.suppress(WarlabError, TypeError):
            ranked = sorted(cards, key=lambda card: impl.call(Question(card=card, seat=1)))
            if len(ranked) > 2 and ranked[-1].rank == JOKER and ranked[0].value > ranked[-2].value:
                yield "A joker still beats every other card."
                if book.has_several_up:
                    yield "Two seats that have each turned up a joker tie."


def _about_several_cards(book: Rulebook, rule: Rule, impls: list[HookImpl]) -> Iterator[str]:
    """Yield notes on which of a seat's face-up cards a rule, or its conditions, go by."""
    if not book.has_several_up:
        return
    for impl in impls:
        if impl.sees_game and "face_up" in names_in_code(impl):
            yield "Of several face-up cards, only the last one turned up counts for this."
        elif _goes_by_highest(book, impl):
            yield (
                "Here a card means the highest one turned up, and its value is the whole score."
                if "value" in names_in_code(impl)
                else "Of several face-up cards, only the highest counts for this."
            )
    hooks = {hook.name for hook in rule.wording.hooks}
    in_battle = "warlab_face_up" not in hooks and not hooks.isdisjoint(_SEE_BOTH_PLAYS)
    for name in rule.conditions:
        if CONDITIONS[name].about is About.CARD and "warlab_value" in hooks:
            yield "That must be one and the same card."
        if CONDITIONS[name].about is not About.PAIR or CONDITIONS[name].kind.names_cards:
            continue
        if not in_battle:
            yield "Compare the last card that each turned up."
        elif not CONDITIONS[name].reads_values:
            yield "Compare the highest card that each turned up."
        else:
            yield "Use the scores for this, and not single cards."


def _goes_by_highest(book: Rulebook, impl: HookImpl) -> bool:
    """Whether it matters to a hook which card stands for a play, and not only what it scores."""
    hook = impl.hook
    if "warlab_score" not in hook.fed_by or not hook.laid_by.keys() & {*impl.named}:
        return False
    if not _can_be_tried(book, impl):
        return not book.rules[impl.place].wording.is_ours
    distinct = dict.fromkeys(card for card in book.setup.cards if card.rank != JOKER)
    level = [Card(c.rank, c.suit, value=2) for c in itertools.islice(distinct, _MOST_CARDS_TRIED)]
    answers = set()
    for card, other in itertools.permutations(level, 2):
        question = Question(card=card, other=other, beaten_by=other, seat=1, other_seat=2, depth=1)
        with contextlib.suppress(WarlabError):
            answer = impl.call(question)
            answers.add("card" if answer is card else "other" if answer is other else repr(answer))
        if len(answers) > 1:
            return True
    # Whatever the answer goes by, it is the highest card that leaves.
    return hook.name == "warlab_leaves_game"
