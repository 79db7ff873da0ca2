"""Making one result out of several answers: a battle's two, or a whole pot's."""

from collections.abc import Sequence
from typing import Any, Final

from warlab.game.answers import SHUFFLED, WAR, Marker, SortKey
from warlab.game.cards import Card
from warlab.rulebook import faults
from warlab.rulebook.askers import Asker, Question, show

# Which of two cards wins a battle.
FIRST: Final = 0
SECOND: Final = 1
TIE: Final = 2


def verdict_of(asker: Asker, question: Question, answer: object, mirrored: object) -> int:
    """What a rule's two answers about a battle come to."""
    card, other, seat, other_seat, depth = question
    reverse = (other, card, other_seat, seat, depth)
    verdicts = set()
    for asked, given in ((question, answer), (reverse, mirrored)):
        if given is WAR:
            verdicts.add(TIE)
        elif given is card or given is other:
            verdicts.add(FIRST if given is card else SECOND)
        elif isinstance(given, Card) and card != other and given in (card, other):
            verdicts.add(FIRST if given == card else SECOND)
        elif given is not None:
            fix = "Return one of the two cards in the battle (`card` or `other`), WAR or None."
            raise asker.refusal(asked, given, fix, also=["card", "other"])
    if len(verdicts) > 1:
        fix = (
            f"Asked the other way round, it answered {show(mirrored)}: a different winner each "
            "way. Return a card only where it wins, and None otherwise."
        )
        if asker.live:
            fix += " To use chance once a battle, answer only when seat < other_seat."
        raise asker.refusal(question, answer, fix, also=["card", "other"])
    asker.decided = True
    return verdicts.pop()


def keys_of(
    asker: Asker, questions: Sequence[Question], answers: list[Any]
) -> list[SortKey] | Marker:
    if all(answer is SHUFFLED for answer in answers):
        return SHUFFLED
    keyed = next((i for i, a in enumerate(answers) if a is not None and a is not SHUFFLED), None)
    example = answers.index(SHUFFLED) if keyed is None else keyed
    for question, answer in zip(questions, answers, strict=True):
        if answer is None or (answer is SHUFFLED and keyed is not None):
            fix = (
                f"But it answered {asker.asked(questions[example])} with {show(answers[example])}. "
                "A rule keys a whole pot or none of it: return a key for every card."
            )
            raise asker.refusal(question, answer, fix)
        if answer is not SHUFFLED and type(answer) is not int and (bad := faults.sort_key(answer)):
            raise asker.refusal(question, answer, bad)
    try:
        sorted(answers)
    except TypeError as error:
        fix = f"Its keys for one pot cannot be sorted together ({error}). Use one type of key."
        raise asker.refusal(questions[example], answers[example], fix) from None
    return answers
