"""The general kernel: whole games of any variant that has tables, one after another."""

from numba import uint64

from warlab.engines.fast import constants
from warlab.engines.fast.chance import game_key
from warlab.engines.fast.compiling import (
    Array,
    Record,
    Word,
    helper,
    inlined,
    kernel,
    merged,
    signed,
)
from warlab.engines.fast.constants import NO_LIMIT
from warlab.engines.fast.instructions import keep_apart
from warlab.engines.fast.layout import SCORE, SLACK
from warlab.engines.fast.piles import deal, holds, keep_first_deal, make_room, seat_count
from warlab.engines.fast.quiet import play_quiet_rounds, signature
from warlab.engines.fast.rounds import (
    DEAL_AFRESH,
    DEAL_THE_SAME,
    GOING_ON,
    lowest_seat,
    play_round,
    seat_with_most,
    several,
)


@kernel
def play_games(
    books: Array,
    answers: Array,
    games: Array,
    run: Word,
    first: int,
    deals: Array,
    max_rounds: int,
    stop: Array,
    results: Array,
) -> None:
    """Play games `first` onwards, one for each column of `results`, until `stop[0]` is set.

    If `deals` has rows, each is a game's first deal: the hands end to end.
    """
    book, game = books[0], games[0]
    for index in range(results.shape[1]):
        if stop[0]:
            return
        game.key = game_key(run, first + index)
        game.rounds = game.wars = game.battles = game.cards_laid = game.replays = game.period = 0
        game.double_wars = game.triple_wars = 0
        game.has_snapshot, game.next_snapshot = False, book.first_snapshot
        for place in range(deals.shape[1]):
            game.first_deal[place] = deals[index, place]
        deal(book, game, deals.shape[1] == 0)
        if book.can_repeat:
            keep_first_deal(book, game)
        results[constants.END, index] = _play_game(book, answers, game, max_rounds, stop)
        results[constants.ROUNDS, index] = game.rounds
        results[constants.WARS, index] = game.wars
        results[constants.BATTLES, index] = game.battles
        results[constants.CARDS_LAID, index] = game.cards_laid
        results[constants.REPLAYS, index] = game.replays
        results[constants.FIRST_OUT, index] = game.first_out
        results[constants.PERIOD, index] = game.period
        results[constants.DOUBLE_WARS, index] = game.double_wars
        results[constants.TRIPLE_WARS, index] = game.triple_wars


@kernel
def deal_games(books: Array, games: Array, run: Word, first: int, hands: Array) -> None:
    """Fill each row of `hands` with the first deal of games `first` onwards."""
    book, game = books[0], games[0]
    for index in range(hands.shape[0]):
        game.key = game_key(run, first + index)
        deal(book, game, hands.shape[1] > 0)
        keep_first_deal(book, game)
        for place in range(hands.shape[1]):
            hands[index, place] = game.first_deal[place]


@merged
def _play_game(book: Record, answers: Array, game: Record, max_rounds: int, stop: Array) -> int:
    while game.rounds < max_rounds and not stop[0]:
        pause = min(max_rounds, game.next_snapshot, game.attempt_start + book.round_limit)
        most = min(pause - game.rounds, SLACK)
        for seat in range(seat_count(book, game)):
            make_room(game, seat)
        in_full = seat_count(book, game) > 2 or game.carried != 0
        if in_full or play_quiet_rounds(book, answers, game, most):
            result = play_round(book, answers, game)
            game.double_wars += game.depth == 2
            game.triple_wars += game.depth == 3
            if result in (DEAL_AFRESH, DEAL_THE_SAME):
                game.replays += 1
                deal(book, game, result == DEAL_AFRESH)
            elif result != GOING_ON:
                return result
        end = _ending(book, game)
        if end != GOING_ON:
            return end
        may_match = game.has_snapshot and holds(game, 0) == game.snapshot_counts[0, 0]
        due = game.rounds >= game.next_snapshot
        if (may_match or due) and not game.carried and _returned(book, game):
            return constants.CYCLE
    return constants.CUTOFF


@inlined
def _ending(book: Record, game: Record) -> int:
    seats, holding = seat_count(book, game), 0
    for seat in range(seats):
        holding |= (holds(game, seat) > 0) << seat
    everyone = (1 << seats) - 1
    if holding != everyone and book.winnings != SCORE:
        game.playing = holding
        game.first_out = game.first_out or game.rounds
        if not several(holding):
            return lowest_seat(holding) + 1 if holding else constants.DRAW
    for seat in range(seats):
        if game.wars_won[seat] >= book.wars_limit and game.playing >> seat & 1:
            return seat + 1
    if holding != game.playing or game.rounds - game.attempt_start >= book.round_limit:
        return seat_with_most(book, game, everyone)
    return GOING_ON


@helper
def _returned(book: Record, game: Record) -> bool:
    """Brent's method, on the reference engine's schedule."""
    keep_apart()
    if game.has_snapshot and _matches_snapshot(book, game):
        game.period = game.rounds - game.snapshot_round
        return True
    if game.rounds >= game.next_snapshot:
        game.snapshot_round, game.next_snapshot = game.rounds, 2 * game.rounds
        game.has_snapshot = True
        _take_snapshot(book, game)
    return False


@inlined
def _counts(book: Record, game: Record, seat: int) -> tuple[int, int, int]:
    wars_won = game.wars_won[seat] if book.wars_limit != NO_LIMIT else 0
    return holds(game, seat), game.mark[seat] - game.head[seat], wars_won


@inlined
def _age(book: Record, game: Record) -> int:
    return signed(game.rounds - game.attempt_start) if book.round_limit != NO_LIMIT else 0


@inlined
def _take_snapshot(book: Record, game: Record) -> None:
    game.snapshot_age, start = _age(book, game), 0
    for seat in range(seat_count(book, game)):
        kept = game.snapshot_counts[seat]
        kept[0], kept[1], kept[2] = _counts(book, game, seat)
        for place in range(holds(game, seat)):
            card = game.pile[seat, uint64(game.head[seat] + place)]
            game.snapshot[uint64(start + place)] = book.likeness[card]
        start += holds(game, seat)
    game.signature = signature(book, holds(game, 0), game.pile[0, game.head[0]])
    game.second_top = book.likeness[game.pile[1, game.head[1]]]


@inlined
def _matches_snapshot(book: Record, game: Record) -> bool:
    start = 0
    for seat in range(seat_count(book, game)):
        kept = game.snapshot_counts[seat]
        if (kept[0], kept[1], kept[2]) != _counts(book, game, seat):
            return False
        for place in range(holds(game, seat)):
            card = game.pile[seat, uint64(game.head[seat] + place)]
            if game.snapshot[uint64(start + place)] != book.likeness[card]:
                return False
        start += holds(game, seat)
    return bool(game.snapshot_age == _age(book, game))
