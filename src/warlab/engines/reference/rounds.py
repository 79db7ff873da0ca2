"""One round in the reference engine: its first battle, any war, and who takes the pot."""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import attrs

from warlab.engines.reference.card_table import CardTable
from warlab.engines.reference.state import PotCard, Seat, State
from warlab.game.answers import (
    FIRST,
    SECOND,
    WAR,
    Borrow,
    Draw,
    Lay,
    Limit,
    Lose,
    Redeal,
    Shortage,
    Stand,
)
from warlab.game.outcomes import DRAW
from warlab.rulebook.referee import CardRef, RoundRules, ValuedCard


@attrs.define(eq=False)
class Play:
    """The cards that a seat has face up in a battle."""

    seat: Seat
    cards: tuple[int, ...]
    highest: PotCard
    face: CardRef
    """What hooks are asked about: the highest card, with the score if there is one."""


class Stake(NamedTuple):
    """How many cards a seat is to lay for one battle."""

    face_down: int
    face_up: int

    @property
    def cards(self) -> int:
        return self.face_down + self.face_up


def seat_with_most(state: State, rules: RoundRules) -> int:
    """Return the number of the one seat with most cards, or else DRAW."""
    counts = [len(seat.score) if rules.scoring else seat.holds for seat in state.seats]
    return counts.index(max(counts)) + 1 if counts.count(max(counts)) == 1 else DRAW


class Round:
    """Plays one round, asking the rules at each point where they have a say.

    After `play`, `verdict` and `redeal` say whether the round has ended the game or the deal.
    """

    def __init__(self, table: CardTable, rules: RoundRules) -> None:
        self.table, self.rules = table, rules
        self.book, self.referee, self.state = table.book, table.referee, table.state
        self.verdict: int | None = None
        """How the game ends, if it does in this round."""
        self.redeal: Redeal | None = None
        self._plays: dict[Seat, Play] = {}
        """The seats in the present battle, in order."""
        self._fought: dict[Seat, Play] = {}
        """The last play of each seat that has fought in this round's war."""

    def play(self, seats: Sequence[Seat]) -> None:
        """Play the round among these seats, up to and including who takes the pot."""
        state = self.state
        if self.book.has_several_up:
            face_up = self._face_up_cards()
            stakes = {seat: Stake(0, min(face_up, seat.holds)) for seat in seats}
            # The first card was counted as the round began.
            state.cards_laid += self._lay(stakes, scored=face_up > 1) - 1
        else:
            for seat in seats:
                entry = self.table.lay(seat, face_up=True)
                self._plays[seat] = Play(seat, (entry.card,), entry, entry.card)
        leaders = self._battle()
        if len(leaders) > 1:
            state.wars += 1
        while len(leaders) > 1:
            state.depth += 1
            if not self._war_step(leaders):
                return
            self._fought |= self._plays
            state.battles += 1
            leaders = self._battle()
        self._award(leaders[0])

    def _face_up_cards(self) -> int:
        count: int = self.referee.ask("warlab_face_up", depth=self.state.depth)
        return count

    def _lay(self, stakes: Mapping[Seat, Stake], scored: bool) -> int:
        """Have each of these seats lay its stake. Return the most cards that one laid."""
        turned_up = {}
        for seat, stake in stakes.items():
            for _ in range(stake.face_down):
                self.table.lay(seat, face_up=False)
            turned_up[seat] = [self.table.lay(seat, face_up=True) for _ in range(stake.face_up)]
        for seat, entries in turned_up.items():
            cards = tuple([entry.card for entry in entries])
            self._plays[seat] = Play(seat, cards, entries[0], cards[0])
            if scored:
                place, score = self.referee.score(cards, seat.number)
                self._plays[seat] = Play(
                    seat, cards, entries[place], ValuedCard(cards[place], score)
                )
                self.table.emit("scored", seat.number, score)
        return max(stake.cards for stake in stakes.values())

    # Battles

    def _battle(self) -> list[Play]:
        """Decide a battle, and return its leaders. One leader wins, and several go to war."""
        plays = list(self._plays.values())
        if self.book.dispatcher.impls["warlab_takes_battle"]:
            shown = [(play.seat.number, play.cards) for play in plays]
            taker = self.referee.ask("warlab_takes_battle", plays=shown, depth=self.state.depth)
            if taker is not None:
                self.table.emit("seized", 0 if taker is WAR else taker)
                return [play for play in plays if taker in (WAR, play.seat.number)]
        leaders, tied = self._compare(plays)
        has_lower_tie = tied.difference(leaders) and self.book.dispatcher.impls["warlab_lower_tie"]
        if has_lower_tie and self.referee.ask("warlab_lower_tie", depth=self.state.depth):
            return [play for play in plays if play in tied]
        return leaders

    def _compare(self, plays: list[Play]) -> tuple[list[Play], set[Play]]:
        """Return the plays that no other beats (all, if each is beaten), and those in any tie."""
        beaten, tied = set(), set()
        for one, other in itertools.combinations(plays, 2):
            verdict = self.referee.ask(
                "warlab_battle",
                card=one.face,
                other=other.face,
                seat=one.seat.number,
                other_seat=other.seat.number,
                depth=self.state.depth,
            )
            if verdict == FIRST:
                beaten.add(other)
            elif verdict == SECOND:
                beaten.add(one)
            else:
                tied |= {one, other}
        return [play for play in plays if play not in beaten] or plays, tied

    # Wars

    def _war_step(self, leaders: Sequence[Play]) -> bool:
        """Lay the cards of one step. Return false if the round ends without another battle."""
        state, highest = self.state, self._highest(leaders)
        self._plays = {
            seat: play
            for seat, play in self._plays.items()
            if self.referee.ask("warlab_joins_war", is_leader=play in leaders, seat=seat.number)
        }
        numbers = [seat.number for seat in self._plays]
        face_down = self.referee.stakes(highest.face, highest.seat.number, state.depth, numbers)
        face_up = self._face_up_cards()
        stakes = {s: Stake(down, face_up) for s, down in zip(self._plays, face_down, strict=True)}

        short = [seat for seat, stake in stakes.items() if seat.holds < stake.cards]
        if short and len(stakes) > 1:
            fewest = min(seat.holds for seat in short)
            stakes = self._shortage(stakes, short)
            self._plays = {seat: play for seat, play in self._plays.items() if not seat.out}
            broken_off = self.verdict is not None or self.redeal is not None
            if broken_off or len(self._plays) < 2:
                state.cards_laid += fewest
            if broken_off:
                return False

        if len(self._plays) == 1:
            [winner] = self._plays
            winner.wars_won += 1
            self._collect(winner, state.pot)
            return False
        if not stakes:
            state.carried += state.pot
            return False
        most = self._lay(stakes, scored=face_up > 1)
        state.cards_laid += most
        return True

    def _highest(self, plays: Sequence[Play]) -> Play:
        """Return the first play of the highest value. It sets the stake of a war."""

        def value(play: Play) -> float:
            return self.referee.card(play.face, play.seat.number).value

        highest = plays[0]
        for play in plays[1:]:
            if value(play) > value(highest):
                highest = play
        return highest

    def _shortage(self, stakes: dict[Seat, Stake], short: Sequence[Seat]) -> dict[Seat, Stake]:
        """Ask what the short seats do. Return the stakes of those that go on to lay cards."""
        if self.rules.scoring:
            for seat in short:
                self.table.emit("short", seat.number)
            self.table.emit("limit", detail=Limit())
            self.verdict = seat_with_most(self.state, self.rules)
            return {}
        actions = {seat: self._action(seat, stakes[seat]) for seat in short}
        for seat, action in actions.items():
            self.table.emit("short", seat.number, action)
        if Draw() in actions.values():
            self.verdict = DRAW
            return {}
        for action in actions.values():
            if isinstance(action, Redeal):
                self.redeal = action
                return {}

        for seat in short:
            if actions[seat] == Borrow() and not self._borrow(seat, stakes):
                actions[seat] = Lose()
        losers = [seat for seat, action in actions.items() if isinstance(action, Lose)]
        if len(losers) == len(stakes):
            longest, second = sorted(losers, key=lambda seat: -seat.holds)[:2]
            if longest.holds > second.holds:
                losers.remove(longest)
        for seat in losers:
            self.table.give_up(seat)

        stakes = {
            s: stake for s, stake in stakes.items() if not s.out and actions.get(s) != Stand()
        }
        lays = {seat: action for seat, action in actions.items() if isinstance(action, Lay)}
        for seat, lay in lays.items():
            stakes[seat] = Stake(
                lay.face_down, min(stakes[seat].face_up, seat.holds - lay.face_down)
            )
        for most in [stakes[seat] for seat, lay in lays.items() if lay.others_match]:
            stakes = {seat: Stake(*map(min, stake, most)) for seat, stake in stakes.items()}
        return stakes

    def _borrow(self, seat: Seat, stakes: Mapping[Seat, Stake]) -> bool:
        """Make up a short seat's stake from the fighter that holds most. Return whether it can."""
        lender = max((other for other in stakes if other is not seat), key=lambda s: s.holds)
        lacking = stakes[seat].cards - seat.holds
        if lender.holds - lacking < stakes[lender].cards:
            return False
        self.table.lend(lender, seat, lacking)
        return True

    def _action(self, seat: Seat, stake: Stake) -> Shortage:
        action: Shortage = self.referee.ask(
            "warlab_out_of_cards",
            cards_left=seat.holds,
            cards_needed=stake.cards,
            seat=seat.number,
            depth=self.state.depth,
        )
        return action

    # The pot

    def _award(self, best: Play) -> None:
        """Give out a pot that a battle has decided, after any cards leave or a loser claims it."""
        pot, winner = self.state.pot, best.seat
        if self.book.dispatcher.impls["warlab_leaves_game"]:
            losing = [play for play in self._plays.values() if play is not best]
            leaving = [play.highest for play in losing if self._leaves(play, best)]
            pot = [entry for entry in pot if entry not in leaving]
            for entry in leaving:
                self.state.seat(entry.seat).discard.append(entry.card)
                self.table.emit("left", entry.seat, entry.card)
        if self.book.dispatcher.impls["warlab_claims_pot"]:
            losers = [p for p in self._fought.values() if p is not best and not p.seat.out]
            if claimants := [loser for loser in losers if self._claims(loser.seat, pot)]:
                unbeaten, _ = self._compare(claimants)
                winner = unbeaten[0].seat
                self.table.emit("claimed", winner.number)
        if self._fought:
            winner.wars_won += 1
        self._collect(winner, pot)

    def _leaves(self, loser: Play, best: Play) -> bool:
        leaves: bool = self.referee.ask(
            "warlab_leaves_game",
            card=loser.face,
            beaten_by=best.face,
            seat=loser.seat.number,
            other_seat=best.seat.number,
        )
        return leaves

    def _claims(self, loser: Seat, pot: Sequence[PotCard]) -> bool:
        return any(
            self.referee.ask(
                "warlab_claims_pot",
                card=entry.card,
                face_up=entry.face_up,
                last_step=entry.depth == self.state.depth,
                seat=entry.seat,
            )
            for entry in pot
            if entry.seat == loser.number
        )

    def _collect(self, winner: Seat, pot: Sequence[PotCard]) -> None:
        self.table.collect(winner, pot, self.rules.winnings[winner.number - 1])
