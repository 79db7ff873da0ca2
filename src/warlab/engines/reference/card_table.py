"""Moving cards in the reference engine: from the deal to hands, to the pot, and to a winner.

This is the table that the players sit at, and has nothing to do with a hook's table of answers.
"""

import itertools
from collections import deque
from collections.abc import Sequence

from warlab.engines.reference.dealing import deal
from warlab.engines.reference.events import Event, EventKind, Watcher
from warlab.engines.reference.state import PotCard, Seat, State
from warlab.game import streams
from warlab.game.answers import UnderHand, Winnings
from warlab.game.streams import Chance
from warlab.rulebook.book import Rulebook
from warlab.rulebook.dispatch import HookImpl
from warlab.rulebook.pickup import sort_keys
from warlab.rulebook.setup import Hands


class CardTable:
    """Makes the physical moves of a game, and reports each event to the game's watcher."""

    def __init__(self, book: Rulebook, state: State, watch: Watcher | None) -> None:
        self.book, self.referee, self.state, self._watch = book, book.referee, state, watch
        self._deck_size = len(book.setup.cards)

    def emit(
        self, kind: EventKind, seat: int = 0, detail: object = None, impl: HookImpl | None = None
    ) -> None:
        """Tell the game's watcher, if it has one, of an event."""
        if self._watch:
            self._watch(self.state, Event(kind, seat, detail, impl))

    def deal(self, hands: Hands | None) -> None:
        """Start an attempt, the part of a game from one deal on, with these hands or at random."""
        state = self.state
        state.seats = deal(self.book.setup, state.key, state.replays, hands)
        dealt = {card for seat in state.seats for card in seat.hand}
        state.gone = [card for card in range(self._deck_size) if card not in dealt]
        state.pot, state.carried, state.first_out = [], [], 0
        state.attempt_start = state.rounds
        self._pot_stream = streams.draws(state.key, state.replays, streams.POT)
        self.emit("dealt")

    # Laying

    def lay(self, seat: Seat, face_up: bool) -> PotCard:
        """Move a seat's next card to the pot: the one that a rule chooses, or else its top card."""
        state = self.state
        card = self._chosen_card(seat, face_up) if self.book.has_choices else self.top_card(seat)
        seat.laid += 1
        state.pot.append(PotCard(card, seat.number, seat.laid, face_up, state.depth))
        return state.pot[-1]

    def give_up(self, seat: Seat) -> None:
        """Put a seat out, and all that it holds into the pot."""
        for position, card in enumerate([*seat.hand, *seat.won], seat.laid + 1):
            self.state.pot.append(PotCard(card, seat.number, position, False, self.state.depth))
        seat.hand, seat.won, seat.out = deque(), [], True

    def lend(self, lender: Seat, borrower: Seat, count: int) -> None:
        """Put the lender's top cards under all that the borrower holds, won pile included."""
        self._reshuffle(borrower)
        cards = [self.top_card(lender) for _ in range(count)]
        borrower.hand += cards
        self.emit("borrowed", borrower.number, (lender.number, cards))

    def top_card(self, seat: Seat) -> int:
        """Take a seat's top card, first shuffling its won pile if its hand is empty."""
        if not seat.hand:
            self._reshuffle(seat)
        return seat.hand.popleft()

    def _chosen_card(self, seat: Seat, face_up: bool) -> int:
        count = min(self.referee.ask("warlab_open_cards", seat=seat.number), seat.holds)
        if len(seat.hand) < count:
            self._reshuffle(seat)
        if count == 1:
            return seat.hand.popleft()
        cards = tuple(itertools.islice(seat.hand, count))
        place: int = self.referee.ask(
            "warlab_choose", cards=cards, seat=seat.number, face_up=face_up, depth=self.state.depth
        )
        self.emit("chose", seat.number, (cards[place], cards))
        del seat.hand[place]
        return cards[place]

    def _reshuffle(self, seat: Seat) -> None:
        if len(seat.won) > 1:
            self.state.note_chance(Chance.RESHUFFLE)
            self.emit("reshuffled", seat.number)
        seat.hand += streams.take_at_random(seat.won, len(seat.won), seat.stream, self._deck_size)

    # Collecting

    def collect(self, winner: Seat, pot: Sequence[PotCard], winnings: Winnings) -> None:
        """Give a pot to its winner. Any pots that nobody won come first, as a pot of their own."""
        state = self.state
        state.winner = winner.number
        if state.carried:
            carried, state.carried = state.carried, []
            self.collect(winner, carried, winnings)
        if isinstance(winnings, UnderHand):
            winner.hand += self._in_pickup_order(pot, winner.number)
        else:
            winner.pile_for(winnings).extend([entry.card for entry in pot])

    def _in_pickup_order(self, pot: Sequence[PotCard], winner: int) -> list[int]:
        faces = [self.referee.settled(entry.card, entry.seat) for entry in pot]
        answers = [
            self.referee.pickup_key(
                card=face,
                seat=entry.seat,
                winner=winner,
                position=entry.position,
                face_up=entry.face_up,
                depth=entry.depth,
            )
            for entry, face in zip(pot, faces, strict=True)
        ]
        keys = sort_keys(answers, self.book.dispatcher.impls["warlab_pickup_key"])
        if keys is not None:
            order = sorted(range(len(pot)), key=lambda n: (keys[n], pot[n].seat, pot[n].position))
            return [pot[n].card for n in order]
        cards = [entry.card for entry in pot]
        if len(cards) > 1:
            self.state.note_chance(Chance.POT)
            streams.shuffle(cards, lambda bound: streams.below(next(self._pot_stream), bound))
        return cards
