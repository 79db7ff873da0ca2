"""Normalising the answers of hooks. `hookspecs` names a function from here where one is needed.

A valid answer can take several forms, such as NumPy's integers for Python's. Each function turns it
into the one form that tables and engines use.
"""

from typing import Any

from warlab.game.answers import (
    FIRST,
    SECOND,
    TIE,
    WAR,
    Borrow,
    Draw,
    Lay,
    Lose,
    Redeal,
    ScorePile,
    Shortage,
    Stand,
    UnderHand,
    Winnings,
    WonPile,
)
from warlab.game.question import Question
from warlab.game.scores import TupleScore
from warlab.game.validation import place_among


def whole(answer: Any, _question: Question) -> int:
    return int(answer)


def flag(answer: Any, _question: Question) -> bool:
    return bool(answer)


def score(answer: Any, _question: Question) -> Any:
    return TupleScore(answer) if isinstance(answer, tuple | list) else answer


def battle(answer: Any, question: Question) -> int:
    """Turn the winning card, or WAR, into FIRST, SECOND or TIE."""
    if answer is WAR:
        return TIE
    return SECOND if place_among(answer, (question.card, question.other)) else FIRST


def taker(answer: Any, _question: Question) -> Any:
    return answer if answer is None or answer is WAR else int(answer)


def choice(answer: Any, question: Question) -> int | None:
    """Turn the chosen card into its index among those offered."""
    return place_among(answer, question.cards)


def shortage(answer: Any, _question: Question) -> Shortage:
    """Turn a rule's own subclass of an answer into that answer."""
    if isinstance(answer, Lay):
        return Lay(face_down=answer.face_down, others_match=answer.others_match)
    if isinstance(answer, Redeal):
        return Redeal(same=answer.same)
    return next(kind() for kind in (Lose, Draw, Stand, Borrow) if isinstance(answer, kind))


def winnings(answer: Any, _question: Question) -> Winnings:
    return next(kind() for kind in (WonPile, UnderHand, ScorePile) if isinstance(answer, kind))
