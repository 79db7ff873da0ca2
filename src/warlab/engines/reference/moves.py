"""Carrying out a `Move` that a rule returns from `warlab_after_round`, in the reference engine."""

from collections.abc import MutableSequence, Sequence

from warlab.engines.reference.card_table import CardTable
from warlab.engines.reference.state import State
from warlab.game.answers import POT, Move, Winnings
from warlab.game.cards import Card
from warlab.game.question import Question
from warlab.limits import MAX_CARDS
from warlab.rulebook.dispatch import HookImpl

_LACKS: dict[object, str] = {POT: "game.carried has not got", None: "No discard pile has"}

_Taken = tuple[int, int]
"""The seat that had or laid a card, and the card."""


def make_move(table: CardTable, move: Move, impl: HookImpl, winnings: Sequence[Winnings]) -> None:
    """Take a move's cards and put them where it says. A move to a seat that is out does nothing."""
    state = table.state
    if move.to_seat is not None and state.seat(move.to_seat).out:
        return
    taken = _take_first(table, move) if move.cards is None else _take_named(table, move, impl)
    cards = [card for _, card in taken]
    if move.to_seat is None:
        for seat, card in taken:
            state.seat(seat).discard.append(card)
    elif move.where == "top":
        state.seat(move.to_seat).hand.extendleft(reversed(cards))
    elif move.where == "under":
        state.seat(move.to_seat).hand.extend(cards)
    else:
        state.seat(move.to_seat).pile_for(winnings[move.to_seat - 1]).extend(cards)
    if cards:
        giver = 0 if move.from_seat is None or move.from_seat is POT else move.from_seat
        table.emit("moved", giver, (cards, move), impl)


def _take_first(table: CardTable, move: Move) -> list[_Taken]:
    """Take the first `count` cards from where a move starts, or all that there are."""
    state, count = table.state, MAX_CARDS if move.count == "all" else move.count
    if move.from_seat is POT:
        entries, state.carried = state.carried[:count], state.carried[count:]
        return [(entry.seat, entry.card) for entry in entries]
    if move.from_seat is None:
        assert move.to_seat is not None
        seat = state.seat(move.to_seat)
        cards, seat.discard = seat.discard[:count], seat.discard[count:]
    else:
        seat = state.seat(move.from_seat)
        cards = [table.top_card(seat) for _ in range(min(count, seat.holds))]
    return [(seat.number, card) for card in cards]


def _take_named(table: CardTable, move: Move, impl: HookImpl) -> list[_Taken]:
    """Take the cards that a move names. One that is not there is its rule's error."""
    taken = []
    for wanted in move.cards or ():
        if found := _take_card(table, move, wanted):
            taken.append(found)
        elif not move.missing_ok:
            lacks = _LACKS.get(move.from_seat, f"Seat {move.from_seat} has not got")
            fix = f"{lacks} {wanted!r}. Move only cards that are there, or add missing_ok=True."
            raise impl.refusal(Question(), move, fix)
    return taken


def _take_card(table: CardTable, move: Move, wanted: Card) -> _Taken | None:
    """Take out that very card, or else the first that equals it."""
    state, deck = table.state, table.book.setup.cards
    piles = _piles(state, move)
    place = table.referee.place_of(wanted)
    if place and any(place.card in pile for _, pile in piles):
        card = place.card
    else:
        card = next((card for _, pile in piles for card in pile if deck[card] == wanted), -1)
    for seat, pile in piles:
        if card in pile:
            pile.remove(card)
            state.carried = [entry for entry in state.carried if entry.card != card]
            return seat, card
    return None


def _piles(state: State, move: Move) -> list[tuple[int, MutableSequence[int]]]:
    """List the piles in which a move looks for named cards, in order, each with its seat."""
    if move.from_seat is POT:
        return [(entry.seat, [entry.card]) for entry in state.carried]
    if move.from_seat is None:
        return [(seat.number, seat.discard) for seat in state.seats]
    seat = state.seat(move.from_seat)
    # A position has only the size of a score pile.
    state.unrepeatable |= bool(seat.score)
    return [(seat.number, seat.hand), (seat.number, seat.won), (seat.number, seat.score)]
