"""One game in the reference engine: round after round, until it ends."""

import collections
from collections.abc import Callable

from warlab.engines.reference.card_table import CardTable
from warlab.engines.reference.cycles import CycleDetector
from warlab.engines.reference.events import Watcher
from warlab.engines.reference.moves import make_move
from warlab.engines.reference.rounds import Round, seat_with_most
from warlab.engines.reference.state import State
from warlab.engines.reference.state_reader import GameStateReader
from warlab.engines.typed_deals import typed_hands
from warlab.game.answers import Limit, Move, Win
from warlab.game.course import Course
from warlab.game.outcomes import CUTOFF, CYCLE, DRAW
from warlab.game.streams import Chance
from warlab.rulebook.book import Rulebook
from warlab.rulebook.referee import NO_LIMIT, RoundRules
from warlab.rulebook.setup import Hands


class ReferenceGame:
    """One game, dealt and ready to `run`.

    All its chance derives from `key`. `hands` is a first deal to use instead of a random one, and
    `watch` is told of each event. If `tracked`, `course` follows who leads.
    """

    def __init__(
        self,
        book: Rulebook,
        key: int,
        hands: Hands | None = None,
        watch: Watcher | None = None,
        tracked: bool = False,
    ) -> None:
        self.book, self.state, self._tracked = book, State(key), tracked
        self.course: Course | None = None
        self._table = CardTable(book, self.state, watch)
        reader = GameStateReader(book, self.state)
        self._cycles = CycleDetector(book, self.state, reader)
        book.referee.show(reader)
        self._deal(hands or typed_hands(book.setup, key))
        self.first_deal = tuple(tuple(seat.hand) for seat in self.state.seats)

    def run(self, max_rounds: int, stopped: Callable[[], bool] = bool) -> int:
        """Play to the end. Return the winning seat, DRAW, CYCLE or CUTOFF."""
        state = self.state
        while state.rounds < max_rounds and not stopped():
            if (end := self._play_round()) is not None:
                return end
            state.period = self._cycles.period()
            if state.period:
                return CYCLE
        return CUTOFF

    def cycle_start(self, period: int) -> int:
        """Find after how many rounds a game first reaches a position of its cycle.

        Call it in place of `run`, on a game that is known to have this period.
        """
        state, lap = self.state, collections.deque[int | None](maxlen=period)
        while True:
            if state.unrepeatable:
                lap.clear()
                state.unrepeatable = False
            position = None if state.carried else self._cycles.position()
            digest = None if position is None else hash(repr(position))
            if digest is not None and len(lap) == period and lap[0] == digest:
                return state.rounds - period
            lap.append(digest)
            self._play_round()

    def _deal(self, hands: Hands | None) -> None:
        self._table.deal(hands)
        self._playing = list(self.state.seats)
        if self._tracked:
            self.course = Course(self.state.rounds, self._card_counts())

    def _card_counts(self) -> list[int]:
        return [seat.owns for seat in self.state.seats]

    def _play_round(self) -> int | None:
        """Play one round. Return how the game has ended, or None if it goes on."""
        state = self.state
        state.rounds += 1
        state.battles += 1
        state.cards_laid += 1
        state.depth, state.pot = 0, []
        state.previous_winner, state.winner = state.winner, None
        for seat in state.seats:
            seat.laid = 0

        this_round = Round(self._table, self._round_rules())
        this_round.play(self._playing)
        state.double_wars += state.depth == 2
        state.triple_wars += state.depth == 3
        self._after_round(this_round)
        self._table.emit("round")
        if self.course:
            self.course.add_round(state.rounds, self._card_counts())

        if this_round.verdict is not None:
            return this_round.verdict
        if this_round.redeal:
            state.replays += 1
            if not this_round.redeal.same:
                state.note_chance(Chance.DEAL)
            self._deal(self.first_deal if this_round.redeal.same else None)
        return self._ending(this_round.rules)

    def _round_rules(self) -> RoundRules:
        rules = self.book.round_rules or self.book.referee.round_rules()
        # A limit reads a counter that grows. A position holds the counters of fixed limits that a
        # new deal resets, and under any other limit no position counts as returning.
        self.state.unrepeatable |= rules.total_round_limit != NO_LIMIT
        if not self.book.round_rules:
            self.state.unrepeatable |= min(rules.round_limit, rules.wars_limit) != NO_LIMIT
        return rules

    def _after_round(self, this_round: Round) -> None:
        for impl in self.book.dispatcher.impls["warlab_after_round"]:
            for action in self.book.referee.after_round(impl, self.state.winner):
                if isinstance(action, Move):
                    make_move(self._table, action, impl, this_round.rules.winnings)
                else:
                    this_round.verdict = int(action.seat) if isinstance(action, Win) else DRAW
                    self._table.emit("ended", this_round.verdict, impl=impl)

    def _ending(self, rules: RoundRules) -> int | None:
        """Put out the seats that hold nothing, and apply the limits. Return the end, if any."""
        state = self.state
        empty = [seat for seat in self._playing if not seat.holds]
        if empty and not rules.scoring:
            for seat in empty:
                seat.out = True
                self._playing.remove(seat)
                self._table.emit("out", seat.number)
            state.first_out = state.first_out or state.rounds
            if len(self._playing) < 2:
                return self._playing[0].number if self._playing else DRAW
        for seat in self._playing:
            if seat.wars_won >= rules.wars_limit:
                self._table.emit("limit", detail=Limit(wars_won=rules.wars_limit))
                return seat.number
        if empty and rules.scoring:
            limit = Limit()
        elif state.rounds - state.attempt_start >= rules.round_limit:
            limit = Limit(rounds=rules.round_limit)
        elif state.rounds >= rules.total_round_limit:
            limit = Limit(total_rounds=rules.total_round_limit)
        elif len(state.seats) - len(self._playing) >= rules.seats_out_limit:
            limit = Limit(seats_out=rules.seats_out_limit)
        else:
            return None
        self._table.emit("limit", detail=limit)
        return seat_with_most(state, rules)
