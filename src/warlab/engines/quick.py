"""A short cut for live variants, through the two-seat rounds in which nobody runs short.

It does what `Play` and the referee do in such a round, with the same questions in the same
order, but in one loop over local variables.
"""

import functools

from warlab.answers import ScorePile, UnderHand
from warlab.engines.reference import Play
from warlab.rulebook.book import Rulebook
from warlab.rulebook.referee import NO_LIMIT, Referee
from warlab.rulebook.verdicts import FIRST, SECOND, TIE, verdict_of

_ROUNDS_BETWEEN_POLLS = 256


@functools.lru_cache(maxsize=16)
def _wars_are_plain(rules: Referee) -> bool:
    """Whether both seats always fight, for a stake known beforehand, and no loser can claim."""
    live = rules.is_live("warlab_face_down") or rules.is_live("warlab_joins_war")
    return not live and rules.joins_war(True) and not rules.askers["warlab_claims_pot"]


class QuickPlay(Play):
    @staticmethod
    def suits(book: Rulebook) -> bool:
        return bool(book.slow and book.setup.seats == 2 and book.terms)

    def _advance(self, max_rounds: int) -> None:
        """Play on until a round ends with something for `run` to look at."""
        state, rules, winnings = self.state, self.rules, self.terms.winnings
        if state.carried or self.cards_can_leave:
            return super()._advance(max_rounds)
        one, two = state.seats
        hand, other_hand, cards, strengths = one.hand, two.hand, rules.cards, rules.strengths
        in_order, scoring = isinstance(winnings, UnderHand), isinstance(winnings, ScorePile)
        piles = (one.score, two.score) if scoring else (one.won, two.won)
        battle_askers, round_askers = rules.battle_askers, rules.round_askers
        limit = state.attempt_start + self.terms.round_limit
        last = min(max_rounds, limit, state.rounds + _ROUNDS_BETWEEN_POLLS)
        state.depth = 0
        for number in range(state.rounds + 1, last + 1):
            if not hand or not other_hand:
                if not (hand or one.won) or not (other_hand or two.won):
                    break
                if not hand:
                    self._reshuffle(one)
                if not other_hand:
                    self._reshuffle(two)
            first, second = hand.popleft(), other_hand.popleft()
            state.pot = [(first, 1, 1, True, 0), (second, 2, 1, True, 0)]
            state.rounds, state.winner = number, None
            card, other = cards[first], cards[second]
            for asker in battle_askers:
                if answers := asker.both_ways(card, other, 1, 2, 0):
                    verdict = verdict_of(asker, (card, other, 1, 2, 0), *answers)
                    break
            else:
                strength, rival = strengths[first], strengths[second]
                verdict = FIRST if strength > rival else SECOND if strength < rival else TIE
            if verdict == TIE:
                if not self._plain_war():
                    return None
                continue
            state.winner = verdict + 1
            if not in_order:
                piles[verdict].extend((first, second))
            else:
                order = rules.pair_order(first, second, verdict + 1)
                if order is None:
                    order = (first, second) if self.pot_stream.randint(0, 1) else (second, first)
                (other_hand if verdict else hand).extend(order)
            if round_askers:
                for asker in round_askers:
                    if (answer := asker.ask()) is not None:
                        self._obey(asker, answer)
                if self.verdict is not None:
                    break
        return None

    def _plain_war(self) -> bool:
        """Finish a round that began with a tie. Return false if `run` must look at its end."""
        state, rules = self.state, self.rules
        (one, two), (up, other_up) = state.seats, state.pot
        if not _wars_are_plain(rules):
            self._settle([up, other_up])
            return False
        higher = other_up if rules.cards[other_up[0]].value > rules.cards[up[0]].value else up
        face_down = rules.face_down(higher[0], 1)
        if one.holds <= face_down or two.holds <= face_down:
            self._settle([up, other_up])
            return False
        state.wars += 1
        state.depth = one.laid = two.laid = 1
        self.face_up = up, other_up = [self._lay(one, face_down), self._lay(two, face_down)]
        state.cards_laid_in_wars += face_down + 1
        state.battles_in_wars += 1
        verdict = rules.battle(up[0], other_up[0], 1, 2, 1)
        if verdict == TIE:
            self._fight_on(self.face_up)
        else:
            state.seats[verdict].wars_won += 1
            self._collect(state.seats[verdict], state.pot)
        self._after_round()
        state.depth = 0
        return verdict != TIE and self.verdict is None and self.terms.wars_limit == NO_LIMIT
