"""The notes in a game's record about the cards that rules move after a round."""

from collections.abc import Callable, Sequence

import attrs

from warlab.engines.reference.state import State
from warlab.game.answers import Marker, Move
from warlab.render.game.records import Note
from warlab.render.prose.players import Players

_PLACES = {"top": "on top of", "under": "under"}


@attrs.frozen
class _Moved:
    move: Move
    cards: list[int]
    rule: str | None
    note: Note


class MoveNotes:
    """Adds a note for each move to a round's list, or joins it to the note of the move before.

    Cards that go the same way one after another get one note, and so do two moves that make a swap.
    `spell` writes cards, which are given as places in the deck.
    """

    def __init__(
        self, notes: list[Note], players: Players, spell: Callable[[Sequence[int]], str]
    ) -> None:
        self._notes, self._players, self._spell = notes, players, spell
        self._last: _Moved | None = None

    def add(self, state: State, move: Move, cards: list[int], rule: str | None) -> None:
        """Note a move that has just been made."""
        last, text = self._last, None
        if last and last.rule == rule and self._notes[-1] is last.note:
            if text := self._swap(state, last, move, cards):
                self._notes.pop()
            elif _way(last.move) == _way(move) and move.where != "top":
                cards = last.cards + cards
                self._notes.pop()
        note = Note(text or self._in_words(move, self._spell(cards)), rule)
        self._notes.append(note)
        self._last = None if text else _Moved(move, cards, rule, note)

    def _swap(self, state: State, first: _Moved, move: Move, cards: list[int]) -> str | None:
        """The sentence for two moves after which each seat has just what the other had."""
        one, other = first.move.to_seat, move.to_seat
        if not (one and other) or (first.move.from_seat, move.from_seat) != (other, one):
            return None
        if one == other:
            return None
        who = self._players.several(sorted([one, other]), opening=True)
        received = (state.seat(one), first.cards), (state.seat(other), cards)
        if all(list(seat.hand) == got for seat, got in received):
            return f"{who} swap hands."
        if all([*seat.hand, *seat.won] == got for seat, got in received):
            return f"{who} swap all their cards."
        return None

    def _in_words(self, move: Move, cards: str) -> str:
        source, taker, players = move.from_seat, move.to_seat, self._players
        if source is None or isinstance(source, Marker):
            origin = "outside the game" if source is None else "the pot that nobody won"
            if taker is None:
                return f"The pot that nobody won loses {cards} from the game."
            where = f", {_PLACES[move.where]} the hand" if move.where else ""
            return f"{players.opening(taker)} takes {cards} from {origin}{where}."
        giver = players.opening(source)
        if taker is None:
            return f"{giver} puts {cards} out of the game."
        if move.where:
            whose = "the" if taker == source else players.possessive(taker)
            return f"{giver} puts {cards} {_PLACES[move.where]} {whose} hand."
        if taker == source:
            return f"{giver} puts {cards} with the won cards."
        return f"{giver} gives {cards} to {players.name(taker)}."


def _way(move: Move) -> tuple[object, ...]:
    return move.from_seat, move.to_seat, move.where
