"""Sets of seats, and which of them lead a battle."""

from numba import uint64

from warlab.engines.fast.asking import ask, ask_tree
from warlab.engines.fast.compiling import Array, Record, helper, inlined, signed
from warlab.engines.fast.constants import DRAW, FIRST, SECOND
from warlab.engines.fast.entries import card_of
from warlab.engines.fast.instructions import lowest_bit, select
from warlab.engines.fast.layout import ALL_TIE, BATTLE, SCORE, TAKES_BATTLE
from warlab.engines.fast.piles import holds, seat_count


@inlined
def several(seats: int) -> bool:
    return seats & (seats - 1) != 0


@inlined
def lowest_seat(seats: int) -> int:
    return signed(lowest_bit(uint64(seats)) & uint64(7))


@inlined
def battle(book: Record, answers: Array, game: Record) -> int:
    """The leaders: one wins, and several go to war."""
    if book.asks[TAKES_BATTLE]:
        taker = ask_tree(book, answers, game, TAKES_BATTLE, (0, game.depth))
        if taker:
            return signed(game.showing) if taker == ALL_TIE else 1 << taker - 1
    return unbeaten(book, answers, game, game.showing)


@inlined
def unbeaten(book: Record, answers: Array, game: Record, among: int) -> int:
    """The seats whose plays no other beats, or all of them if each is beaten."""
    seats = seat_count(book, game)
    if book.by_strength:
        best, leaders = -1, 0
        for seat in range(seats):
            if among >> seat & 1:
                strength = signed(book.strength[uint64(card_of(game.face[seat]))])
                leaders = select(strength > best, 0, leaders) | signed(strength >= best) << seat
                best = max(best, strength)
        return leaders
    beaten = 0
    for one in range(seats):
        for other in range(one + 1, seats):
            if among >> one & among >> other & 1:
                parts = game.face[one], game.face[other], one, other, game.depth
                verdict = ask(book, answers, game, BATTLE, parts)
                beaten |= signed(verdict == FIRST) << other | signed(verdict == SECOND) << one
    return among if beaten == among else among & ~beaten


@helper
def seat_with_most(book: Record, game: Record, among: int) -> int:
    """A seat's number, from 1, or DRAW."""
    most, winner = -1, DRAW
    for seat in range(seat_count(book, game)):
        count = game.score[seat] if book.winnings[0] == SCORE else holds(game, seat)
        if among >> seat & 1 and count >= most:
            most, winner = count, seat + 1 if count > most else DRAW
    return winner
