"""Validating the answers of hooks. `hookspecs` names a function from here for each hook.

Each takes an answer that is not None, and the question. It returns None if the answer is valid, and
otherwise a sentence that tells the rule's author what to return.
"""

import math
import numbers
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import repeat
from typing import Any

import attrs

from warlab.game.answers import (
    POT,
    SHUFFLED,
    WAR,
    Deal,
    Draw,
    Lay,
    Limit,
    Move,
    Redeal,
    Shortage,
    Win,
    Winnings,
)
from warlab.game.cards import Card
from warlab.game.question import Question
from warlab.game.scores import is_tuple_score
from warlab.limits import MAX_CARDS, MAX_SEATS


def is_whole(number: Any, lowest: float, highest: float = math.inf) -> bool:
    """Whether something is an integer, and no bool, from `lowest` to `highest`."""
    if type(number) is int:
        return lowest <= number <= highest
    if isinstance(number, bool) or not isinstance(number, numbers.Integral):
        return False
    return lowest <= int(number) <= highest


def as_list(answer: Any) -> list[Any]:
    """Make a list of an answer that may be one item or several."""
    return list(answer) if isinstance(answer, (list, tuple, set, frozenset)) else [answer]


def place_among(answer: object, cards: Sequence[Card]) -> int | None:
    """Return the index of that very card object, or else of the first that equals it."""
    for place, card in enumerate(cards):
        if card is answer:
            return place
    return cards.index(answer) if isinstance(answer, Card) and answer in cards else None


def _is_flag(answer: Any) -> bool:
    # NumPy's bool is no Integral, and NumPy is not imported to find that out.
    whole = isinstance(answer, numbers.Integral)
    return answer in (0, 1) if whole else type(answer).__name__ in ("bool", "bool_")


def _are_cards(answer: Any) -> bool:
    return isinstance(answer, Collection) and all(map(isinstance, answer, repeat(Card)))


def _is_number(answer: Any) -> bool:
    # The plain types come first, since asking an abstract class is slow.
    real = isinstance(answer, (int, float, numbers.Real))
    return real and not isinstance(answer, bool) and answer == answer


def _is_sort_key(answer: Any) -> bool:
    if isinstance(answer, tuple):
        return all(map(_is_sort_key, answer))
    return isinstance(answer, str | int) or _is_number(answer)


def cards(answer: Any, _question: Question) -> str | None:
    if _are_cards(answer):
        return None
    return "Return a list of cards, such as [Card(ACE, Suit.SPADES), Card(JOKER)]."


def flag(answer: Any, _question: Question) -> str | None:
    return None if _is_flag(answer) else "Return True, False or None."


def number(answer: Any, _question: Question) -> str | None:
    if _is_number(answer):
        return None
    if isinstance(answer, tuple | list):
        return (
            "Return one number. To rank by one thing and then by another, weigh them: "
            "100 * first + second."
        )
    return "Return a number, or None."


def score(answer: Any, _question: Question) -> str | None:
    if _is_number(answer) or is_tuple_score(answer):
        return None
    return "Return a number, a tuple of numbers such as (pairs, highest), or None."


def seats(answer: Any, _question: Question) -> str | None:
    return None if is_whole(answer, 2, MAX_SEATS) else f"A game has 2 to {MAX_SEATS} seats."


def deck_copies(answer: Any, _question: Question) -> str | None:
    if is_whole(answer, 1, MAX_CARDS):
        return None
    return f"Return a whole number of copies, from 1 to {MAX_CARDS:,}."


def any_count(answer: Any, _question: Question) -> str | None:
    return None if is_whole(answer, 0) else "Return a whole number of cards, 0 or more."


def positive_count(answer: Any, _question: Question) -> str | None:
    return None if is_whole(answer, 1) else "Return a whole number of cards, 1 or more."


def battle(answer: Any, question: Question) -> str | None:
    card, other = question.card, question.other
    if answer is WAR or answer is card or answer is other:
        return None
    if isinstance(answer, Card) and card != other and answer in (card, other):
        return None
    return "Return one of the two cards in the battle (`card` or `other`), WAR or None."


def taker(answer: Any, question: Question) -> str | None:
    if answer is WAR or (is_whole(answer, 1) and answer in (question.plays or ())):
        return None
    return "Return a seat that is in this battle (a key of `plays`), WAR or None."


def choice(answer: Any, question: Question) -> str | None:
    if place_among(answer, question.cards) is None:
        return "Return one of `cards`, or None."
    return None


def winnings(answer: Any, _question: Question) -> str | None:
    if isinstance(answer, Winnings):
        return None
    return "Return UnderHand(), WonPile() or ScorePile(), with the brackets."


def shortage(answer: Any, question: Question) -> str | None:
    cards_left = question.cards_left
    if not isinstance(answer, Shortage):
        return (
            "Return Lose(), Draw(), Redeal(), Borrow(), Lay(face_down=...) or Stand(), with the "
            "brackets."
        )
    if isinstance(answer, Redeal) and not _is_flag(answer.same):
        return "same must be True or False."
    if isinstance(answer, Lay):
        if not cards_left:
            return "A seat with no cards cannot lay one. Return Stand() or Lose() for that case."
        if not is_whole(answer.face_down, 0, cards_left - 1):
            return f"One card goes face up, so face_down must be from 0 to {cards_left - 1}."
        if not _is_flag(answer.others_match):
            return "others_match must be True or False."
    return None


def sort_key(answer: Any, _question: Question) -> str | None:
    if answer is SHUFFLED or _is_sort_key(answer):
        return None
    return "Return a number, a string or a tuple of them to sort by, or SHUFFLED."


def limits(answer: Any, _question: Question) -> str | None:
    for limit in as_list(answer):
        ends = attrs.astuple(limit) if isinstance(limit, Limit) else ()
        given = [end for end in ends if end is not None]
        if not given:
            return "Return Limit(rounds=...), Limit(wars_won=...) or Limit(seats_out=...)."
        if not all(is_whole(end, 1) for end in given):
            return "A limit is a whole number, 1 or more."
    return None


def after_round(answer: Any, question: Question) -> str | None:
    seats = question.seats
    for action in as_list(answer):
        if isinstance(action, Move):
            if fix := _check_route(action, seats) or _check_cards_moved(action):
                return fix
        elif not isinstance(action, Win | Draw):
            return "Return Move(...), a list of moves, Win(seat=...), Draw() or None."
        elif isinstance(action, Win) and not is_whole(action.seat, 1, seats):
            return f"Seats are numbered from 1 to {seats}."
    return None


def _check_route(move: Move, seats: int) -> str | None:
    """Validate where a move takes its cards from, and where it puts them."""
    giver, taker = move.from_seat, move.to_seat
    if not (giver is None or giver is POT or is_whole(giver, 1, seats)):
        return f"Seats are numbered from 1 to {seats}. from_seat may also be POT or None."
    if not (taker is None or is_whole(taker, 1, seats)):
        return (
            f"Seats are numbered from 1 to {seats}. to_seat=None takes the cards out of the game."
        )
    if move.where is None:
        return "A move needs two different seats, or where=." if giver == taker else None
    if move.where not in ("top", "under"):
        return 'where must be "top" or "under".'
    return "where is a place in the hand of to_seat, so name a seat." if taker is None else None


def _check_cards_moved(move: Move) -> str | None:
    """Validate which cards a move takes."""
    if not (is_whole(move.count, 0) or move.count == "all"):
        return 'count must be a whole number, 0 or more, or "all".'
    if move.cards is None:
        return None
    if not (isinstance(move.cards, Sequence) and _are_cards(move.cards)):
        return "cards must be a list of cards, such as [laid.card] for a card of game.pot."
    if not _is_flag(move.missing_ok):
        return "missing_ok must be True or False."
    return None if move.count == 1 else "Give count or cards, not both."


def deal(answer: Any, question: Question) -> str | None:
    deck, usual = question.deck, question.usual_sizes
    if not isinstance(answer, Deal) or not isinstance(answer.promised, Mapping):
        return "Return Deal(promised={seat: cards}, sizes=[...])."
    sizes = usual if answer.sizes is None else answer.sizes
    if not isinstance(sizes, Sequence) or len(sizes) != len(usual):
        return f"sizes needs one number for each of the {len(usual)} seats."
    if not all(is_whole(size, 1) for size in sizes) or sum(sizes) > len(deck):
        return f"Each hand needs at least 1 card, and there are {len(deck)} in all."
    spare = Counter[Card](deck)
    for seat, promised in answer.promised.items():
        if not is_whole(seat, 1, len(sizes)) or not _are_cards(promised):
            return f"promised maps a seat, from 1 to {len(sizes)}, to a list of cards."
        if len(promised) > sizes[seat - 1]:
            return f"Seat {seat} is promised more than its {sizes[seat - 1]} cards. Give sizes too."
        spare.subtract(promised)
    if missing := list(-spare):
        return f"The deck has too few of {missing[0]!r}. Promise cards from `deck`."
    return None
