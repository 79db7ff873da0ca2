"""Sets of seats, and which of them lead a battle."""

from numba import uint64

from warlab.engines.fast.asking import pose, walk
from warlab.engines.fast.compiling import Array, Record, helper, inlined, signed
from warlab.engines.fast.constants import DRAW, FIRST, SECOND
from warlab.engines.fast.entries import card_of
from warlab.engines.fast.instructions import keep_apart, lowest_bit, select
from warlab.engines.fast.layout import ALL_TIE, NO_POINTS, SCORE, look_up
from warlab.engines.fast.piles import has_seat, holds, seat_count
from warlab.engines.fast.questions import BATTLE, TAKES_BATTLE


@inlined
def several(seats: int) -> bool:
    return seats & (seats - 1) != 0


@inlined
def lowest_seat(seats: int) -> int:
    return signed(lowest_bit(uint64(seats)) & uint64(7))


@inlined
def first_two(game: Record) -> tuple[int, int]:
    """Of the seats still playing. Of two in all, the compiler knows both."""
    if len(game.head) == 2:
        return 0, 1
    return lowest_seat(game.playing), lowest_seat(game.playing & game.playing - 1)


@inlined
def two_are_left(game: Record) -> bool:
    return len(game.head) == 2 or not several(game.playing & game.playing - 1)


@inlined
def battle(book: Record, answers: Array, game: Record, among: int, is_new: bool) -> int:
    """The leaders: one wins, and several go to war. Only a new battle can be seized."""
    if is_new and book.asks[TAKES_BATTLE]:
        pose(game, (0, game.depth))
        taker = walk(book, answers, game, TAKES_BATTLE, 0)
        if taker:
            return among if taker == ALL_TIE else 1 << taker - 1
    return _unbeaten(book, answers, game, among)


@helper
def battle_in_war(book: Record, answers: Array, game: Record, among: int, is_new: bool) -> int:
    """The same, with one copy of the code for all that is not in every round."""
    keep_apart()
    return battle(book, answers, game, among, is_new)


@inlined
def _unbeaten(book: Record, answers: Array, game: Record, among: int) -> int:
    """Of two or more seats, those whose plays no other beats, or all if each is beaten."""
    seats = seat_count(book, game)
    if book.by_strength or (book.by_points and _all_have_points(book, game, among)):
        best, leaders = -1, 0
        for seat in range(seats):
            if has_seat(game, among, seat):
                strength = game.points[seat]
                if book.by_strength:
                    strength = signed(book.strength[uint64(card_of(game.face[seat]))])
                leaders = select(strength > best, 0, leaders) | signed(strength >= best) << seat
                best = max(best, strength)
        return leaders
    beaten = 0
    for one in range(seats):
        for other in range(one + 1, seats):
            if has_seat(game, among, one) and has_seat(game, among, other):
                face, other_face = game.face[one], game.face[other]
                if book.tabled[BATTLE]:
                    kind, other_kind = book.kind[card_of(face)], book.kind[card_of(other_face)]
                    place = signed(kind), signed(other_kind), one, other, game.depth
                    verdict = look_up(book, answers, BATTLE, place)
                else:
                    pose(game, (face, other_face, one, other, game.depth))
                    verdict = walk(book, answers, game, BATTLE, 0)
                beaten |= signed(verdict == FIRST) << other | signed(verdict == SECOND) << one
    return signed(select(beaten == among, among, among & ~beaten))


@inlined
def _all_have_points(book: Record, game: Record, among: int) -> bool:
    lacking = False
    for seat in range(seat_count(book, game)):
        lacking |= has_seat(game, among, seat) and game.points[seat] == NO_POINTS
    return not lacking


@helper
def seat_with_most(book: Record, game: Record, among: int) -> int:
    """A seat's number, from 1, or DRAW."""
    most, winner = -1, DRAW
    for seat in range(seat_count(book, game)):
        count = game.score[seat] if book.winnings[0] == SCORE else holds(game, seat)
        if among >> seat & 1 and count >= most:
            most, winner = count, seat + 1 if count > most else DRAW
    return winner
