"""What a live rule's `game` reads in the reference engine: its `game.view.StateReader`.

A new read also needs a method in the fast engine's `trees/state_reader.py`.
"""

import itertools
from collections.abc import Iterable
from typing import Any

from warlab.engines.reference.state import PotCard, State
from warlab.game import streams
from warlab.game.card_sets import CardSet
from warlab.game.cards import Card
from warlab.game.view import Laid, Pile, make_laid
from warlab.rulebook.book import Rulebook


class GameStateReader:
    """Answers each read of `game` from a `State`, and holds each rule's scratch and random stream.

    A read of something that is no part of a position marks the state as unrepeatable: see `cycles`.
    """

    def __init__(self, book: Rulebook, state: State) -> None:
        self.seats = book.setup.seats
        self._book, self._decks, self._state = book, book.setup.decks, state
        self.scratches: list[dict[Any, Any]] = [{} for _ in book.live_rules]
        self._streams = [streams.draws(state.key, r.stream, streams.RULE) for r in book.live_rules]

    def counter(self, name: str) -> int:
        self._state.unrepeatable = True
        count: int = getattr(self._state, name)
        return count

    def rounds_at_least(self, count: int) -> bool:
        self._state.unrepeatable |= self._state.rounds < count
        return self._state.rounds >= count

    def rounds_divisible_by(self, count: int) -> bool:
        return self.counter("rounds") % count == 0

    def wars_won(self, seat: int) -> int:
        self._state.unrepeatable = True
        return self._state.seat(seat).wars_won

    def depth(self) -> int:
        return self._state.depth

    def winner(self) -> int | None:
        return self._state.winner

    def previous_winner(self) -> int | None:
        return self._state.previous_winner

    def holds(self, seat: int) -> int:
        return self._state.seat(seat).holds

    def holds_at_least(self, seat: int, count: int) -> bool:
        return self.holds(seat) >= count

    def size(self, seat: int, pile: Pile) -> int:
        return len(getattr(self._state.seat(seat), pile))

    def face_up(self, seat: int) -> Card | None:
        for entry in reversed(self._state.pot):
            if entry.face_up and entry.seat == seat:
                return self._decks[seat - 1][entry.card]
        return None

    def has_played(self, seat: int, cards: CardSet) -> bool:
        """Whether one of these is among the cards that a seat turned up for its last battle."""
        up = [entry for entry in self._state.pot if entry.face_up and entry.seat == seat]
        play = self._cards(seat, (entry.card for entry in up if entry.depth == up[-1].depth))
        return any(card in cards for card in play)

    def peek(self, seat: int, count: int) -> tuple[Card, ...]:
        hand = self._state.seat(seat).hand
        return self._cards(seat, itertools.islice(hand, min(count, len(hand))))

    def pile(self, seat: int, pile: Pile) -> tuple[Card, ...]:
        # A position has only the size of a score pile.
        self._state.unrepeatable |= pile == "score"
        return self._cards(seat, getattr(self._state.seat(seat), pile))

    def pot(self) -> tuple[Laid, ...]:
        return self._laid(self._state.pot)

    def carried(self) -> tuple[Laid, ...]:
        return self._laid(self._state.carried)

    def scratch(self, rule: int) -> dict[Any, Any]:
        return self.scratches[rule]

    def count(self, name: str, amount: int) -> None:
        self._book.count_number(name)
        self._state.counts[name] = self._state.counts.get(name, 0) + amount

    def draw(self, rule: int) -> int:
        self._state.note_chance(streams.Chance.RULE)
        return next(self._streams[rule])

    def draw_below(self, rule: int, bound: int) -> int:
        return streams.below(self.draw(rule), bound)

    def draw_is_under(self, rule: int, threshold: int) -> bool:
        return self.draw(rule) < threshold

    def _cards(self, seat: int, cards: Iterable[int]) -> tuple[Card, ...]:
        return tuple(map(self._decks[seat - 1].__getitem__, cards))

    def _laid(self, entries: Iterable[PotCard]) -> tuple[Laid, ...]:
        decks = self._decks
        return tuple([make_laid(decks[e.seat - 1][e.card], *e[1:]) for e in entries])
