"""The general kernel's loop over rounds, for any rules and any number of seats.

A round with no tie is finished here, and any other in `wars`.
"""

from warlab.engines.fast import hook_numbers
from warlab.engines.fast.constants import NO_LIMIT
from warlab.engines.fast.jit.compiling import helper, inlined, signed
from warlab.engines.fast.jit.instructions import never_inline
from warlab.engines.fast.jit.members import members
from warlab.engines.fast.jit.records import ArrayView
from warlab.engines.fast.jit.views import slice_from
from warlab.engines.fast.kernel.asking import ask, walk_tree
from warlab.engines.fast.kernel.battles import battle
from warlab.engines.fast.kernel.collecting import collect
from warlab.engines.fast.kernel.laying import lay_first_plays, turn_up_one_each
from warlab.engines.fast.kernel.moves import apply_actions
from warlab.engines.fast.kernel.tracking import track
from warlab.engines.fast.kernel.wars import GOING_ON, finish_round
from warlab.engines.fast.state import layout
from warlab.engines.fast.state.game_record import SLACK, GameRecord
from warlab.engines.fast.state.piles import holds
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.seats import at_least_two, every_seat, lowest_seat, several


@helper
def play_rounds(rules: RulesRecord, answers: ArrayView, game: GameRecord, last: int) -> int:
    """Play at least one round, and on to round `last` unless the game may have ended or cycled.

    Return the last round's result: GOING_ON, DEAL_AFRESH, DEAL_THE_SAME, or how the game ended.
    """
    never_inline()
    playing = game.playing
    while True:
        game.rounds += 1
        game.battles += 1
        game.cards_laid += 1
        game.previous_winner, game.winner, game.depth = game.winner, 0, 0
        game.pot_start = game.pot_size = game.carried
        game.showing = playing
        if rules.round_rules_vary and _ask_round_rules(rules, answers, game):
            last = 0
        if rules.asks[hook_numbers.FACE_UP]:
            _clear_plays(game)
            most = lay_first_plays(rules, answers, game)
            # The first card was counted as the round began.
            game.cards_laid += most - 1
        else:
            turn_up_one_each(rules, answers, game)

        leaders, result = battle(rules, answers, game, playing, True), GOING_ON
        if several(leaders) or rules.asks[hook_numbers.LEAVES]:
            result = finish_round(rules, answers, game, leaders)
            # A war can put a seat out, or be the last that a limit allows.
            last = 0 if rules.limits_wars or game.playing != playing else last
        else:
            collect(rules, answers, game, lowest_seat(leaders), game.pot, game.pot_size)

        for rule in range(rules.after_rounds):
            actions = walk_tree(rules, answers, game, hook_numbers.AFTER_ROUND + rule, game.winner)
            if actions:
                result = apply_actions(rules, answers, game, actions, result)
        if rules.tracked:
            track(rules, game)
        if result != GOING_ON or game.rounds >= last or _needs_a_check(game):
            return result


@inlined
def _needs_a_check(game: GameRecord) -> bool:
    """Whether a seat has no cards, a pile needs compacting, or the position may have returned."""
    found = False
    for seat in members(at_least_two(game, game.playing)):
        found |= (game.head[seat] == game.tail[seat]) | (game.head[seat] > SLACK)
    return found or may_have_returned(game)


@inlined
def may_have_returned(game: GameRecord) -> bool:
    """Whether the first seat still playing holds as many cards as in the snapshot."""
    seat = lowest_seat(game.playing)
    return bool(game.has_snapshot and holds(game, seat) == game.snapshot_counts[seat, 0])


@inlined
def _clear_plays(game: GameRecord) -> None:
    for seat in range(len(game.face)):
        game.face[seat] = game.turned[seat] = game.laid[seat] = 0


@inlined
def _ask_round_rules(rules: RulesRecord, answers: ArrayView, game: GameRecord) -> bool:
    """Ask the live rules for this round's limits and winnings. Return whether they set a limit."""
    _clear_plays(game)
    answer = slice_from(answers, ask(rules, answers, game, hook_numbers.ROUND_RULES, (0,)))
    rules.round_limit, rules.wars_limit = _limit_at(answer, 0), _limit_at(answer, 2)
    rules.total_round_limit, rules.seats_out_limit = _limit_at(answer, 4), answer[6] or NO_LIMIT
    for seat in every_seat(rules, game):
        rules.winnings[seat] = answer[7 + seat]
    counts_up = min(rules.round_limit, rules.wars_limit, rules.total_round_limit) != NO_LIMIT
    if counts_up:
        # Such a limit reads a counter that grows.
        game.has_snapshot = False
    return bool(counts_up or rules.seats_out_limit != NO_LIMIT)


@inlined
def _limit_at(cells: ArrayView, place: int) -> int:
    """Read a limit from two cells, where 0 means none."""
    return signed(signed(cells[place]) << layout.HALF_BITS | cells[place + 1] or NO_LIMIT)
