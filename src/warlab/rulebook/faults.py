"""What can be wrong with a hook's answer. Each check returns the fix, or None if all is well."""

import numbers
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from warlab.game.answers import Deal, Draw, Lay, Limit, Move, Redeal, Shortage, Win, Winnings
from warlab.game.cards import Card
from warlab.limits import MAX_SEATS
from warlab.rulebook.askers import is_whole


def as_list(answer: Any) -> list[Any]:
    return list(answer) if isinstance(answer, list | tuple | set | frozenset) else [answer]


def cards(answer: Any) -> str | None:
    if isinstance(answer, Collection) and all(isinstance(card, Card) for card in answer):
        return None
    return "Return a list of cards, such as [Card(ACE, Suit.SPADES), Card(JOKER)]."


def flag(answer: Any) -> str | None:
    if isinstance(answer, numbers.Integral) and answer in (0, 1):
        return None
    # NumPy's bool is no Integral, and NumPy is not imported to find that out.
    return None if type(answer).__name__ in ("bool", "bool_") else "Return True, False or None."


def number(answer: Any) -> str | None:
    if isinstance(answer, numbers.Real) and not isinstance(answer, bool) and answer == answer:
        return None
    return "Return a number, or None."


def seats(answer: Any) -> str | None:
    return None if is_whole(answer, 2, MAX_SEATS) else f"A game has 2 to {MAX_SEATS} seats."


def face_down(answer: Any) -> str | None:
    return None if is_whole(answer, 0) else "Return a whole number of cards, 0 or more."


def winnings(answer: Any) -> str | None:
    if isinstance(answer, Winnings):
        return None
    return "Return UnderHand(), WonPile() or ScorePile(), with the brackets."


def shortage(answer: Any, cards_left: int) -> str | None:
    if not isinstance(answer, Shortage):
        return "Return Lose(), Draw(), Redeal(), Lay(face_down=...) or Stand(), with the brackets."
    if isinstance(answer, Lay):
        if not cards_left:
            return "A seat with no cards cannot lay one. Return Stand() or Lose() for that case."
        if not is_whole(answer.face_down, 0, cards_left - 1):
            return f"One card goes face up, so face_down must be from 0 to {cards_left - 1}."
        if flag(answer.others_match):
            return "others_match must be True or False."
    return (
        "same must be True or False." if isinstance(answer, Redeal) and flag(answer.same) else None
    )


def sort_key(answer: Any) -> str | None:
    if isinstance(answer, tuple):
        return next(filter(None, map(sort_key, answer)), None)
    if isinstance(answer, str | bool) or not number(answer):
        return None
    return "Return a number, a string or a tuple of them to sort by, or SHUFFLED."


def limits(answer: Any) -> str | None:
    for limit in as_list(answer):
        if not isinstance(limit, Limit) or limit == Limit():
            return "Return Limit(rounds=...) or Limit(wars_won=...)."
        if not all(n is None or is_whole(n, 1) for n in (limit.rounds, limit.wars_won)):
            return "A limit is a whole number, 1 or more."
    return None


def after_round(answer: Any, seats: int) -> str | None:
    for action in as_list(answer):
        if isinstance(action, Move):
            named = [action.from_seat, action.to_seat]
            if not is_whole(action.count, 0):
                return "count must be a whole number, 0 or more."
            if action.from_seat == action.to_seat:
                return "A move needs two different seats."
        elif isinstance(action, Win | Draw):
            named = [action.seat] if isinstance(action, Win) else []
        else:
            return "Return Move(...), a list of moves, Win(seat=...), Draw() or None."
        if not all(is_whole(seat, 1, seats) for seat in named):
            return f"Seats are numbered from 1 to {seats}."
    return None


def deal(answer: Any, deck: Sequence[Card], usual: Sequence[int]) -> str | None:
    if not isinstance(answer, Deal) or not isinstance(answer.promised, Mapping):
        return "Return Deal(promised={seat: cards}, sizes=[...])."
    sizes = usual if answer.sizes is None else answer.sizes
    if not isinstance(sizes, Sequence) or len(sizes) != len(usual):
        return f"sizes needs one number for each of the {len(usual)} seats."
    if not all(is_whole(size, 1) for size in sizes) or sum(sizes) > len(deck):
        return f"Each hand needs at least 1 card, and there are {len(deck)} in all."
    spare = Counter(deck)
    for seat, promised in answer.promised.items():
        if not is_whole(seat, 1, len(sizes)) or cards(promised):
            return f"promised maps a seat, from 1 to {len(sizes)}, to a list of cards."
        if len(promised) > sizes[seat - 1]:
            return f"Seat {seat} is promised more than its {sizes[seat - 1]} cards. Give sizes too."
        spare.subtract(promised)
    missing = list(-spare)
    return (
        f"The deck has too few of {missing[0]!r}. Promise cards from `deck`." if missing else None
    )
