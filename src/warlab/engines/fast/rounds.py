"""One round for any number of seats. Each function mirrors its namesake in the reference engine."""

from typing import Final

from numba import uint64

from warlab.engines.fast.compiling import Array, Record, helper, inlined, merged, signed
from warlab.engines.fast.constants import DRAW, FIRST, MAX_CARDS, SECOND
from warlab.engines.fast.instructions import keep_apart, keep_scalar, lowest_bit
from warlab.engines.fast.layout import (
    ACTION,
    ACTION_BITS,
    BATTLE,
    CLAIMS,
    FACE_DOWN,
    JOINS,
    LAY,
    LAY_MATCHED,
    LEAVES,
    LOSE,
    REDEAL,
    REDEAL_SAME,
    SCORE,
    SHORTAGE,
    STAKE,
    STAND,
    TIE_GAME,
    look_up,
)
from warlab.engines.fast.piles import holds, seat_count
from warlab.engines.fast.pot import (
    card_of,
    collect,
    depth_of,
    face_up_of,
    lay,
    lay_face_down,
    remove,
    seat_of,
)

# What a round can come to, besides the end of the game.
GOING_ON: Final = -10
DEAL_AFRESH: Final = -11
DEAL_THE_SAME: Final = -12
_BATTLE_FOLLOWS: Final = -13


@inlined
def several(seats: int) -> bool:
    return seats & (seats - 1) != 0


@inlined
def lowest_seat(seats: int) -> int:
    return signed(lowest_bit(uint64(seats)) & uint64(7))


@helper
def play_round(book: Record, answers: Array, game: Record) -> int:
    keep_apart()
    game.rounds += 1
    game.depth = game.fought = 0
    game.pot_size = game.carried
    game.showing = game.playing
    for seat in range(seat_count(book, game)):
        game.laid[seat] = 0
        if game.playing >> seat & 1:
            lay(book, game, seat, 1)
    game.cards_laid += 1
    while True:
        game.battles += 1
        leaders = _leaders(book, answers, game, game.showing)
        if not several(leaders):
            _decide(book, answers, game, lowest_seat(leaders))
            return GOING_ON
        game.wars += game.depth == 0
        game.depth += 1
        result = _war_step(book, answers, game, leaders)
        if result != _BATTLE_FOLLOWS:
            return result
        game.fought |= game.showing


@inlined
def _shown(book: Record, game: Record, seat: int) -> int:
    """Which distinct card a seat has face up."""
    return signed(book.kind[card_of(game.face_up[seat])])


@inlined
def _leaders(book: Record, answers: Array, game: Record, among: int) -> int:
    seats, beaten = seat_count(book, game), 0
    for one in range(seats):
        for two in range(one + 1, seats):
            if among >> one & among >> two & 1:
                first, second = _shown(book, game, one), _shown(book, game, two)
                verdict = look_up(book, answers, BATTLE, first, second, one, two, game.depth)
                beaten |= (verdict == FIRST) << two | (verdict == SECOND) << one
    return among if beaten == among else among & ~beaten


@merged
def _war_step(book: Record, answers: Array, game: Record, leaders: int) -> int:
    seats = seat_count(book, game)
    highest, top_value, fighters, fewest = 0, -1, 0, MAX_CARDS
    for seat in range(seats):
        if game.showing >> seat & 1:
            leads, card = leaders >> seat & 1, card_of(game.face_up[seat])
            if leads and book.value[card] > top_value:
                highest, top_value = book.kind[card], book.value[card]
            if look_up(book, answers, JOINS, leads, 0, 0, 0, 0):
                fighters |= 1 << seat
                fewest = min(fewest, holds(game, seat))
    face_down = look_up(book, answers, FACE_DOWN, highest, game.depth - 1, 0, 0, 0)
    for seat in range(seats):
        game.action[seat] = LAY | face_down << ACTION_BITS
    game.showing = fighters
    if several(fighters) and fewest <= face_down:
        stake = look_up(book, answers, STAKE, highest, game.depth - 1, 0, 0, 0)
        result = _shortage(book, answers, game, face_down, stake)
        fighters = game.showing = fighters & game.playing
        if result != GOING_ON or not several(fighters):
            game.cards_laid += fewest
        if result != GOING_ON:
            return result
        for seat in range(seats):
            if game.action[seat] & ACTION == LAY_MATCHED:
                face_down = min(face_down, game.action[seat] >> ACTION_BITS)
    if fighters and not several(fighters):
        game.wars_won[lowest_seat(fighters)] += 1
        collect(book, answers, game, lowest_seat(fighters))
        return GOING_ON
    most = 0
    for seat in range(seats):
        if fighters >> seat & 1 and game.action[seat] != STAND:
            count = min(game.action[seat] >> ACTION_BITS, face_down) + 1
            lay(book, game, seat, count)
            most = max(most, count)
    game.cards_laid += most
    if most == 0:
        game.carried = game.pot_size
        return GOING_ON
    return _BATTLE_FOLLOWS


@helper
def _shortage(book: Record, answers: Array, game: Record, face_down: int, stake: int) -> int:
    keep_apart()
    if book.winnings == SCORE:
        return seat_with_most(book, game, game.playing)
    result, losers = GOING_ON, 0
    for seat in range(seat_count(book, game)):
        left = holds(game, seat)
        if game.showing >> seat & 1 and left <= face_down:
            action = look_up(book, answers, SHORTAGE, left, stake, seat, game.depth - 1, 0)
            game.action[seat] = action
            if action == TIE_GAME:
                return DRAW
            if result == GOING_ON and action in (REDEAL, REDEAL_SAME):
                result = DEAL_AFRESH if action == REDEAL else DEAL_THE_SAME
            losers |= (action == LOSE) << seat
    if result != GOING_ON:
        return result
    if losers == game.showing:
        losers &= ~(1 << seat_with_most(book, game, losers) >> 1)
    for seat in range(seat_count(book, game)):
        if losers >> seat & 1:
            lay_face_down(game, seat, holds(game, seat))
            game.mark[seat] = game.tail[seat]
    game.playing &= ~losers
    return GOING_ON


@helper
def seat_with_most(book: Record, game: Record, among: int) -> int:
    """A seat's number, from 1, or DRAW."""
    most, winner = -1, DRAW
    for seat in range(seat_count(book, game)):
        count = game.score[seat] if book.winnings == SCORE else holds(game, seat)
        if among >> seat & 1 and count >= most:
            most, winner = count, seat + 1 if count > most else DRAW
    return winner


@merged
def _decide(book: Record, answers: Array, game: Record, best: int) -> None:
    winner = best
    if book.cards_can_leave or book.pots_can_be_claimed:
        winner = _apply_exceptions(book, answers, game, best)
    game.wars_won[winner] += game.fought != 0
    collect(book, answers, game, winner)


@helper
def _apply_exceptions(book: Record, answers: Array, game: Record, best: int) -> int:
    """Take out the cards that leave the game, and return the seat that gets the rest."""
    for seat in range(seat_count(book, game) if book.cards_can_leave else 0):
        if seat != best and game.showing >> seat & 1:
            card, beaten_by = _shown(book, game, seat), _shown(book, game, best)
            if look_up(book, answers, LEAVES, card, beaten_by, 0, 0, 0):
                remove(game, game.face_up[seat])
    losers = game.fought & game.playing & ~(1 << best)
    if not (book.pots_can_be_claimed and losers):
        return best
    claimants = 0
    for at in range(game.carried, game.pot_size):
        keep_scalar()
        entry = game.pot[uint64(at)]
        card, last_step = book.kind[card_of(entry)], depth_of(entry) == game.depth
        claims = look_up(book, answers, CLAIMS, card, face_up_of(entry), last_step, 0, 0)
        claimants |= claims << seat_of(entry) & losers
    return lowest_seat(_leaders(book, answers, game, claimants)) if claimants else best
