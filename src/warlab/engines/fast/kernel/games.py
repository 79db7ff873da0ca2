"""The entry points of the general kernel: whole games of any variant, one after another.

To keep checks out of the inner loops, `rounds` and `fast_path` play many rounds in one call. They
return wherever the game may have ended or cycled, a limit or a snapshot is due, or a pile has no
more room. `_check_for_end` then decides.
"""

from warlab.engines.fast import constants
from warlab.engines.fast.jit.compiling import Array, inlined, kernel, signed, uint64
from warlab.engines.fast.jit.instructions import count_bits, keep_scalar
from warlab.engines.fast.jit.members import members
from warlab.engines.fast.jit.records import ArrayView, Word
from warlab.engines.fast.jit.views import view
from warlab.engines.fast.kernel.battles import seat_with_most
from warlab.engines.fast.kernel.cycles import has_returned
from warlab.engines.fast.kernel.fast_path import play_fast_path
from warlab.engines.fast.kernel.rounds import may_have_returned, play_rounds
from warlab.engines.fast.kernel.tracking import track
from warlab.engines.fast.kernel.wars import DEAL_AFRESH, DEAL_THE_SAME, GOING_ON
from warlab.engines.fast.state.course import record_course
from warlab.engines.fast.state.game_record import SLACK, GameRecord
from warlab.engines.fast.state.layout import SCORE
from warlab.engines.fast.state.piles import compact_pile, deal, holds, keep_first_deal, note_chance
from warlab.engines.fast.state.rules_record import RulesRecord
from warlab.engines.fast.state.seats import (
    every_seat,
    lowest_seat,
    seat_count,
    several,
    two_are_left,
)
from warlab.engines.fast.state.streams import game_key, stream_start


@kernel
def play_games(
    rules_records: Array,
    cells: Array,
    games: Array,
    run_key: Word,
    first: int,
    deals: Array,
    max_rounds: int,
    stop: Array,
    results: Array,
    courses: Array,
) -> int:
    """Play games `first` onwards, one for each column of `results`. Return how many were played.

    That is fewer once `stop[0]` is set, or Python has halted a game. If `deals` has rows, each is
    a game's first deal: the hands end to end. `courses` is filled in only if `rules.tracked`.
    """
    rules: RulesRecord = view(rules_records[0])
    answers: ArrayView = view(cells)
    game: GameRecord = view(games[0])
    uses_fast_path = rules.has_fast_path and not rules.tracked
    for index in range(results.shape[1]):
        _start(rules, game, game_key(run_key, first + index))
        for place in range(deals.shape[1]):
            game.first_deal[place] = deals[index, place]
        deal(rules, game, deals.shape[1] == 0)
        if rules.can_repeat:
            keep_first_deal(rules, game)
        if rules.tracked:
            track(rules, game)

        end = GOING_ON
        while end == GOING_ON:
            if stop[0]:
                return index
            pause = min(max_rounds, game.next_snapshot, _last_round(rules, game))
            for seat in every_seat(rules, game):
                compact_pile(game, seat)
            last, needs_full_round = min(pause, game.rounds + SLACK), True
            if uses_fast_path and two_are_left(game) and not game.carried:
                needs_full_round = play_fast_path(rules, answers, game, last - game.rounds)
                last = 0
            end = play_rounds(rules, answers, game, last) if needs_full_round else GOING_ON
            end = _check_for_end(rules, game, end, max_rounds)
            if game.halted:
                return index
        _record(game, end, results, index)
        if rules.tracked:
            record_course(game.course, 0, end, game.rounds, courses, index)
    return signed(results.shape[1])


@kernel
def deal_games(rules_records: Array, games: Array, run_key: Word, first: int, hands: Array) -> None:
    """Fill each row of `hands` with the first deal of games `first` onwards."""
    rules: RulesRecord = view(rules_records[0])
    game: GameRecord = view(games[0])
    for index in range(hands.shape[0]):
        game.key = game_key(run_key, first + index)
        deal(rules, game, True)
        keep_first_deal(rules, game)
        for place in range(hands.shape[1]):
            hands[index, place] = game.first_deal[place]


@inlined
def _start(rules: RulesRecord, game: GameRecord, key: Word) -> None:
    """Reset the record for the game with this key. The deal comes next."""
    game.key = key
    for row in range(constants.ROWS):
        game.totals[row] = 0
    game.winner, game.has_snapshot, game.next_snapshot = 0, False, rules.first_snapshot
    for rule in range(rules.live_rules):
        keep_scalar()
        game.rule_stream[rule] = stream_start(key, rules.stream_of_rule[rule], constants.RULE)
        game.scratch[rule] = 0


@inlined
def _record(game: GameRecord, end: int, results: Array, index: int) -> None:
    """Write a finished game's totals, and then the rules' own counts, to a column of `results`."""
    game.end = end
    for row in range(constants.ROWS):
        results[row, index] = game.totals[row]
    for name in range(results.shape[0] - constants.ROWS):
        if game.counts[name]:
            results[constants.ROWS + name, index], game.counts[name] = game.counts[name], 0


@inlined
def _check_for_end(rules: RulesRecord, game: GameRecord, result: int, max_rounds: int) -> int:
    """Return how the game has ended, or GOING_ON, after a round with this `result`.

    It deals again first, if that is the result.
    """
    if result in (DEAL_AFRESH, DEAL_THE_SAME):
        game.replays += 1
        if result == DEAL_AFRESH:
            note_chance(game, constants.BY_DEAL)
        deal(rules, game, result == DEAL_AFRESH)
        if rules.tracked:
            track(rules, game)
    elif result != GOING_ON:
        return result
    end = _ending(rules, game)
    if end != GOING_ON:
        return end
    due = may_have_returned(game) or game.rounds >= game.next_snapshot
    if due and not game.carried and has_returned(rules, game):
        return constants.CYCLE
    return GOING_ON if game.rounds < max_rounds else constants.CUTOFF


@inlined
def _last_round(rules: RulesRecord, game: GameRecord) -> int:
    """Return the round after which a limit on rounds ends this attempt."""
    return signed(min(game.attempt_start + rules.round_limit, rules.total_round_limit))


@inlined
def _ending(rules: RulesRecord, game: GameRecord) -> int:
    """Put out the seats that hold nothing, and apply the limits. Return the end, or GOING_ON."""
    seats, holding = seat_count(rules, game), 0
    for seat in every_seat(rules, game):
        holding |= signed(holds(game, seat) > 0) << seat
    everyone, seats_out = (1 << seats) - 1, 0
    if holding != everyone and rules.winnings[0] != SCORE:
        game.playing = holding
        game.first_out = game.first_out or game.rounds
        if not several(holding):
            return lowest_seat(holding) + 1 if holding else constants.DRAW
    if game.playing != everyone:
        seats_out = seats - signed(count_bits(uint64(game.playing)))
    for seat in members(game.playing):
        if game.wars_won[seat] >= rules.wars_limit:
            return seat + 1
    if (
        holding != game.playing
        or game.rounds >= _last_round(rules, game)
        or seats_out >= rules.seats_out_limit
    ):
        return seat_with_most(rules, game, everyone)
    return GOING_ON
