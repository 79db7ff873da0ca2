"""The reference engine: the rules of play, stated once in plain Python."""

import itertools
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from warlab.engines.reference.cycles import CycleWatch
from warlab.engines.reference.dealing import deal
from warlab.engines.reference.events import Event, Watcher
from warlab.game import streams
from warlab.game.answers import (
    Draw,
    Lay,
    Lose,
    Move,
    Redeal,
    ScorePile,
    Shortage,
    Stand,
    Win,
    WonPile,
)
from warlab.game.outcomes import CUTOFF, CYCLE, DRAW
from warlab.game.state import Entry, Seat, State
from warlab.rulebook.askers import Asker
from warlab.rulebook.book import Rulebook
from warlab.rulebook.referee import NO_LIMIT, Terms
from warlab.rulebook.setup import Hands
from warlab.rulebook.verdicts import FIRST, SECOND, TIE


class Play:
    """One game. `hands` is a first deal to use instead of a random one."""

    def __init__(
        self, book: Rulebook, key: int, hands: Hands | None = None, watch: Watcher | None = None
    ) -> None:
        self.book = book
        self.rules = book.referee
        self.watch = watch
        self.deck = len(book.setup.cards)
        self.state = State(key)
        self.terms = book.terms or Terms(WonPile(), NO_LIMIT, NO_LIMIT)
        self.cards_can_leave = bool(book.askers["warlab_leaves_game"])
        self.pots_can_be_claimed = bool(book.askers["warlab_claims_pot"])
        self.face_up: list[Entry] = []
        """The card that each seat in the present battle shows, in seat order."""
        self.verdict: int | None = None
        self.redeal: Redeal | None = None
        self.cycles = CycleWatch(book, self.terms)
        self.rules.begin(self.state)
        self._deal(hands or book.setup.hands)
        self.first_deal = tuple(tuple(seat.hand) for seat in self.state.seats)

    def run(self, max_rounds: int, stopped: Callable[[], bool] = bool) -> int:
        """Play to the end. Return the winning seat, DRAW, CYCLE or CUTOFF."""
        state = self.state
        while state.rounds < max_rounds and not stopped():
            self._advance(max_rounds)
            if self.verdict is not None:
                return self.verdict
            if self.redeal:
                state.replays += 1
                self._deal(self.first_deal if self.redeal.same else None)
            if (end := self._ending()) is not None:
                return end
            state.period = 0 if self.book.slow else self.cycles.period(state)
            if state.period:
                return CYCLE
        return CUTOFF

    def _tell(self, kind: Any, seat: int = 0, detail: object = None) -> None:
        if self.watch:
            self.watch(self.state, Event(kind, seat, detail))

    def _deal(self, hands: Hands | None) -> None:
        state, setup = self.state, self.book.setup
        state.seats = deal(setup, state.key, state.replays, hands)
        dealt = {card for seat in state.seats for card in seat.hand}
        state.gone = [card for card in range(len(setup.cards)) if card not in dealt]
        state.pot, state.carried, state.first_out = [], [], 0
        self.playing = list(state.seats)
        self.pot_stream = streams.Random(streams.draws(state.key, state.replays, streams.POT))
        state.attempt_start = state.rounds
        self.redeal = None
        if hands is None:
            self.cycles.note_chance()
        self._tell("dealt")

    # A round

    def _advance(self, max_rounds: int) -> None:
        """Play one round."""
        state = self.state
        state.rounds += 1
        state.depth, state.winner, state.pot = 0, None, []
        if self.book.terms is None:
            self.terms = self.rules.terms()
        for seat in self.playing:
            state.pot.append((self._draw(seat), seat.number, 1, True, 0))
        self._settle(self._leaders(state.pot))

    def _settle(self, leaders: Sequence[Entry]) -> None:
        """Finish a round whose first battle has been fought."""
        self.face_up = self.state.pot.copy()
        if len(leaders) > 1:
            self._war(leaders)
        else:
            self._decide(leaders[0], ())
        self._after_round()

    def _after_round(self) -> None:
        self.state.double_wars += self.state.depth == 2
        self.state.triple_wars += self.state.depth == 3
        for asker in self.rules.round_askers:
            if (answer := asker.ask()) is not None:
                self._obey(asker, answer)
        if self.watch:
            self._tell("round")

    def _obey(self, asker: Asker, answer: object) -> None:
        for action in self.rules.after_round(asker, answer):
            if isinstance(action, Move):
                self._move(action)
            else:
                self.verdict = int(action.seat) if isinstance(action, Win) else DRAW

    def _draw(self, seat: Seat) -> int:
        if not seat.hand:
            self._reshuffle(seat)
        return seat.hand.popleft()

    def _reshuffle(self, seat: Seat) -> None:
        if len(seat.won) > 1:
            self.cycles.note_chance()
            if self.watch:
                self._tell("reshuffled", seat.number)
        seat.hand += streams.take_at_random(seat.won, len(seat.won), seat.stream, self.deck)

    def _leaders(self, cards: Sequence[Entry]) -> Sequence[Entry]:
        """The cards that no other beats, or all of them if each is beaten."""
        battle, depth = self.rules.battle, self.state.depth
        if len(cards) == 2:
            one, two = cards
            verdict = battle(one[0], two[0], one[1], two[1], depth)
            return cards if verdict == TIE else (cards[verdict],)
        beaten = set()
        for one, two in itertools.combinations(cards, 2):
            verdict = battle(one[0], two[0], one[1], two[1], depth)
            if verdict in (FIRST, SECOND):
                beaten.add(two if verdict == FIRST else one)
        return [card for card in cards if card not in beaten] or cards

    def _war(self, leaders: Sequence[Entry]) -> None:
        self.state.wars += 1
        for seat in self.playing:
            seat.laid = 1
        self._fight_on(leaders)

    def _fight_on(self, leaders: Sequence[Entry]) -> None:
        state, rules = self.state, self.rules
        fought: dict[int, Entry] = {}
        while len(leaders) > 1:
            state.depth += 1
            highest = leaders[0][0]
            for entry in leaders[1:]:
                if rules.cards[entry[0]].value > rules.cards[highest].value:
                    highest = entry[0]
            self.face_up = [entry for entry in self.face_up if rules.joins_war(entry in leaders)]
            if not self._war_step(rules.face_down(highest, state.depth)):
                return
            for entry in self.face_up:
                fought[entry[1]] = entry
            state.battles_in_wars += 1
            leaders = self._leaders(self.face_up)
        self._decide(leaders[0], [*fought.values()])

    def _war_step(self, face_down: int) -> bool:
        """Lay the cards of one step. Return false if the round ends without another battle."""
        state = self.state
        fighters = {state.seats[entry[1] - 1]: entry for entry in self.face_up}
        actions: dict[Seat, Shortage] = {}
        if len(fighters) > 1 and (fewest := min([seat.holds for seat in fighters])) <= face_down:
            actions = self._shortage([*fighters], face_down + 1)
            fighters = {seat: entry for seat, entry in fighters.items() if not seat.out}
            if self.verdict is not None or self.redeal or len(fighters) < 2:
                state.cards_laid_in_wars += fewest
            if self.verdict is not None or self.redeal:
                return False
            lays = [action for action in actions.values() if isinstance(action, Lay)]
            face_down = min([face_down, *(lay.face_down for lay in lays if lay.others_match)])
        if len(fighters) == 1:
            [winner] = fighters
            winner.wars_won += 1
            self._collect(winner, state.pot)
            return False
        most = 0
        for seat in fighters:
            action = actions.get(seat)
            if not isinstance(action, Stand):
                down = min(action.face_down, face_down) if isinstance(action, Lay) else face_down
                fighters[seat] = self._lay(seat, down)
                most = max(most, down + 1)
        self.face_up = [*fighters.values()]
        state.cards_laid_in_wars += most
        if not most:
            state.carried += state.pot
        return most > 0

    def _lay(self, seat: Seat, face_down: int) -> Entry:
        """Lay some cards face down and one face up, and return that one."""
        pot, depth, last = self.state.pot, self.state.depth, seat.laid + face_down + 1
        for position in range(seat.laid + 1, last + 1):
            if not seat.hand:
                self._reshuffle(seat)
            pot.append((seat.hand.popleft(), seat.number, position, position == last, depth))
        seat.laid = last
        return pot[-1]

    def _shortage(self, fighters: list[Seat], needed: int) -> dict[Seat, Shortage]:
        """Ask what the short seats do, and carry out all of it but the laying of cards."""
        state = self.state
        if isinstance(self.terms.winnings, ScorePile):
            self.verdict = self._seat_with_most()
            return {}
        actions = {
            seat: self.rules.out_of_cards(seat.holds, needed, seat.number, state.depth)
            for seat in fighters
            if seat.holds < needed
        }
        for seat, action in actions.items():
            self._tell("short", seat.number, action)
        if Draw() in actions.values():
            self.verdict = DRAW
            return actions
        self.redeal = next((x for x in actions.values() if isinstance(x, Redeal)), None)
        losers = [seat for seat, action in actions.items() if isinstance(action, Lose)]
        if len(losers) == len(fighters):
            longest, second = sorted(losers, key=lambda seat: -seat.holds)[:2]
            if longest.holds > second.holds:
                losers.remove(longest)
        for seat in [] if self.redeal else losers:
            for position, card in enumerate([*seat.hand, *seat.won], seat.laid + 1):
                state.pot.append((card, seat.number, position, False, state.depth))
            seat.hand, seat.won, seat.out = deque(), [], True
        return actions

    def _decide(self, best: Entry, fought: Sequence[Entry]) -> None:
        """Award a pot that a battle decided. `fought` has each war seat's last face-up card."""
        state, rules = self.state, self.rules
        pot, winner = state.pot, state.seats[best[1] - 1]
        if self.cards_can_leave:
            losing = [entry for entry in self.face_up if entry is not best]
            leaving = [entry for entry in losing if rules.leaves_game(entry[0], best[0])]
            pot = [entry for entry in pot if entry not in leaving]
            for card, seat, *_ in leaving:
                state.gone.append(card)
                self._tell("left", seat, card)
        if self.pots_can_be_claimed:
            losers = [e for e in fought if e is not best and not state.seats[e[1] - 1].out]
            if claimants := [loser for loser in losers if self._claims(loser[1], pot)]:
                winner = state.seats[self._leaders(claimants)[0][1] - 1]
                self._tell("claimed", winner.number)
        winner.wars_won += bool(fought)
        self._collect(winner, pot)

    def _claims(self, loser: int, pot: Sequence[Entry]) -> bool:
        return any(
            self.rules.claims_pot(card, face_up, depth == self.state.depth)
            for card, seat, _, face_up, depth in pot
            if seat == loser
        )

    # Collecting

    def _collect(self, winner: Seat, pot: Sequence[Entry]) -> None:
        state = self.state
        state.winner = winner.number
        if state.carried:
            carried, state.carried = state.carried, []
            self._collect(winner, carried)
        if type(self.terms.winnings) is WonPile:
            winner.won += [entry[0] for entry in pot]
        elif isinstance(self.terms.winnings, ScorePile):
            winner.score += [entry[0] for entry in pot]
        else:
            winner.hand += self._pickup_order(pot, winner.number)

    def _pickup_order(self, pot: Sequence[Entry], winner: int) -> list[int]:
        keys = self.rules.pickup_keys(pot, winner)
        if isinstance(keys, list):
            order = sorted(range(len(pot)), key=lambda at: (keys[at], pot[at][1], pot[at][2]))
            return [pot[at][0] for at in order]
        cards = [entry[0] for entry in pot]
        if len(cards) > 1:
            self.cycles.note_chance()
            self.pot_stream.shuffle(cards)
        return cards

    def _move(self, move: Move) -> None:
        giver, taker = (self.state.seats[seat - 1] for seat in (move.from_seat, move.to_seat))
        if taker.out:
            return
        cards = [self._draw(giver) for _ in range(min(move.count, giver.holds))]
        piles = {WonPile: taker.won, ScorePile: taker.score}
        piles.get(type(self.terms.winnings), taker.hand).extend(cards)
        if cards:
            self._tell("moved", giver.number, (cards, taker.number))

    # Between rounds

    def _ending(self) -> int | None:
        state, terms = self.state, self.terms
        exhausted = not all(seat.hand or seat.won for seat in self.playing)
        if exhausted and not isinstance(terms.winnings, ScorePile):
            for seat in self.playing:
                if not seat.holds:
                    seat.out = True
                    self._tell("out", seat.number)
            self.playing = [seat for seat in self.playing if not seat.out]
            state.first_out = state.first_out or state.rounds
            if len(self.playing) < 2:
                return self.playing[0].number if self.playing else DRAW
            exhausted = False
        if terms.wars_limit != NO_LIMIT:
            for seat in self.playing:
                if seat.wars_won >= terms.wars_limit:
                    return seat.number
        if exhausted or state.rounds - state.attempt_start >= terms.round_limit:
            return self._seat_with_most()
        return None

    def _seat_with_most(self) -> int:
        scoring = isinstance(self.terms.winnings, ScorePile)
        counts = [len(seat.score) if scoring else seat.holds for seat in self.state.seats]
        return counts.index(max(counts)) + 1 if counts.count(max(counts)) == 1 else DRAW
