"""What a live hook sees of a game."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from warlab.game import streams
from warlab.game.cards import Card
from warlab.game.state import Entry, Seat, State


@attrs.frozen(kw_only=True)
class Laid:
    """A card in the pot. `position` counts its seat's cards this round, from 1."""

    card: Card
    seat: int
    position: int
    face_up: bool
    depth: int


class Game:
    """A read-only view of the game in progress, for hooks that name `game`."""

    __slots__ = ("_cards", "_rng", "_scratch", "_state")

    def __init__(self, state: State, cards: Sequence[Card], stream: int) -> None:
        self._state = state
        self._cards = cards
        self._rng = streams.Random(streams.draws(state.key, stream, streams.RULE))
        self._scratch: dict[Any, Any] = {}

    @property
    def rng(self) -> streams.Random:
        """This rule's own source of chance."""
        return self._rng

    @property
    def scratch(self) -> dict[Any, Any]:
        """A dictionary private to this rule. It starts empty and lasts one game."""
        return self._scratch

    @property
    def seats(self) -> range:
        """The seat numbers, from 1, those that are out included."""
        return range(1, len(self._state.seats) + 1)

    @property
    def rounds(self) -> int:
        """Rounds started, this one included."""
        return self._state.rounds

    @property
    def wars(self) -> int:
        """Rounds that held a tie so far."""
        return self._state.wars

    @property
    def battles(self) -> int:
        """Face-up comparisons so far."""
        return self._state.battles

    @property
    def cards_laid(self) -> int:
        """Per step so far, the most cards that any one seat laid, summed."""
        return self._state.cards_laid

    @property
    def replays(self) -> int:
        """Attempts abandoned so far."""
        return self._state.replays

    @property
    def depth(self) -> int:
        """The present step of this round's war, from 1, or 0 if there is no war."""
        return self._state.depth

    @property
    def winner(self) -> int | None:
        """The seat that takes this round's pot, once that is settled."""
        return self._state.winner

    @property
    def pot(self) -> tuple[Laid, ...]:
        """This round's cards in the order laid. `warlab_after_round` still sees them."""
        return self._laid(self._state.pot)

    @property
    def carried(self) -> tuple[Laid, ...]:
        """The cards of earlier pots that nobody won, which go to the next winner."""
        return self._laid(self._state.carried)

    def face_up(self, seat: int) -> Card | None:
        """The last card that a seat turned up this round, if any."""
        self._seat(seat)
        for card, owner, _, face_up, _ in reversed(self._state.pot):
            if face_up and owner == seat:
                return self._cards[card]
        return None

    def hand(self, seat: int) -> tuple[Card, ...]:
        """A seat's hand, top card first."""
        return self._pile(self._seat(seat).hand)

    def won_pile(self, seat: int) -> tuple[Card, ...]:
        """The cards that a seat will shuffle when its hand is empty."""
        return self._pile(self._seat(seat).won)

    def score_pile(self, seat: int) -> tuple[Card, ...]:
        """The cards that a seat has won and will never play."""
        return self._pile(self._seat(seat).score)

    def holds(self, seat: int) -> int:
        """How many cards a seat has in its hand and won pile."""
        return self._seat(seat).holds

    def wars_won(self, seat: int) -> int:
        """How many wars a seat has won in this attempt."""
        return self._seat(seat).wars_won

    def _seat(self, number: int) -> Seat:
        seats = self._state.seats
        if number is None or not 1 <= number <= len(seats):
            raise ValueError(f"seats are numbered from 1 to {len(seats)}, not {number!r}")
        return seats[number - 1]

    def _pile(self, cards: Iterable[int]) -> tuple[Card, ...]:
        return tuple(map(self._cards.__getitem__, cards))

    def _laid(self, pot: list[Entry]) -> tuple[Laid, ...]:
        return tuple(
            Laid(card=self._cards[card], seat=seat, position=position, face_up=up, depth=depth)
            for card, seat, position, up, depth in pot
        )
