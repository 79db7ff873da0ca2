"""Tracking who leads and by how many cards, in the general kernel. See `game.course`."""

from warlab.engines.fast.jit.compiling import helper
from warlab.engines.fast.jit.instructions import never_inline, select
from warlab.engines.fast.state.course import clear_course, note_count, note_leader
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.piles import holds
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.seats import every_seat


@helper
def track(rules: RulesRecord, game: GameRecord) -> None:
    """Count every seat's cards. Call this after each deal and after each round."""
    never_inline()
    is_deal = game.rounds == game.attempt_start
    if is_deal:
        clear_course(game.course, 0)
    most, leader = -1, 0
    for seat in every_seat(rules, game):
        count = holds(game, seat) + game.score[seat]
        note_count(game.course, 0, seat, count)
        leader = select(count > most, seat + 1, select(count == most, 0, leader))
        most = max(most, count)
    # A lead at the deal counts as one from the next round.
    note_leader(game.course, 0, leader, game.rounds + (is_deal & (leader != 0)))
