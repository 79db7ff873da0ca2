"""Sets of seats, as bits. Where a game has two seats in all, the compiler is told so."""

from collections.abc import Iterable

from numba import uint64

from warlab.engines.fast.jit.compiling import Record, inlined, signed
from warlab.engines.fast.jit.instructions import lowest_bit
from warlab.engines.fast.jit.members import members


@inlined
def is_for_two(game: Record) -> bool:
    return len(game.head) == 2


@inlined
def seat_count(rules: Record, game: Record) -> int:
    return 2 if is_for_two(game) else signed(rules.seats)


@inlined
def every_seat(rules: Record, game: Record) -> Iterable[int]:
    """Unlike a range, this is never vectorised, which for so few costs more than it saves."""
    return members((1 << seat_count(rules, game)) - 1)


@inlined
def at_least_two(game: Record, seats: int) -> int:
    """For a set that is known to have so many. Of two in all, the compiler then knows both."""
    return 3 if is_for_two(game) else seats


@inlined
def several(seats: int) -> bool:
    return seats & (seats - 1) != 0


@inlined
def lowest_seat(seats: int) -> int:
    return signed(lowest_bit(uint64(seats)) & uint64(7))


@inlined
def first_two(game: Record) -> tuple[int, int]:
    """Of the seats still playing."""
    if is_for_two(game):
        return 0, 1
    return lowest_seat(game.playing), lowest_seat(game.playing & game.playing - 1)


@inlined
def two_are_left(game: Record) -> bool:
    return is_for_two(game) or not several(game.playing & game.playing - 1)
