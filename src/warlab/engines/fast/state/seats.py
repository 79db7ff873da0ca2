"""Sets of seats, as bits, with seat 1 as the lowest.

Several functions here first ask `is_for_two`, which the compiler can answer. In the two-seat kernel
their results are then constants, and the loops over seats disappear.
"""

from collections.abc import Iterable

from warlab.engines.fast.jit.compiling import inlined, signed, uint64
from warlab.engines.fast.jit.instructions import lowest_bit
from warlab.engines.fast.jit.members import members
from warlab.engines.fast.state.game_record import GameRecord
from warlab.engines.fast.state.rules_record import RulesRecord


@inlined
def is_for_two(game: GameRecord) -> bool:
    """Whether this is the kernel that is compiled for exactly two seats."""
    return len(game.head) == 2


@inlined
def seat_count(rules: RulesRecord, game: GameRecord) -> int:
    return 2 if is_for_two(game) else signed(rules.seats)


@inlined
def every_seat(rules: RulesRecord, game: GameRecord) -> Iterable[int]:
    """Loop over all the seats.

    Unlike a range, this is never vectorised, which for so few costs more than it saves.
    """
    return members((1 << seat_count(rules, game)) - 1)


@inlined
def at_least_two(game: GameRecord, seats: int) -> int:
    """Return a set that has two or more seats, as a constant if the game has only two."""
    return 3 if is_for_two(game) else seats


@inlined
def several(seats: int) -> bool:
    """Whether a set has two or more seats."""
    return seats & (seats - 1) != 0


@inlined
def lowest_seat(seats: int) -> int:
    """Return the lowest seat of a set. For an empty set it is 0, so it is safe to index with."""
    return signed(lowest_bit(uint64(seats)) & uint64(7))


@inlined
def first_two(game: GameRecord) -> tuple[int, int]:
    """Return the lowest two of the seats that are still playing."""
    if is_for_two(game):
        return 0, 1
    return lowest_seat(game.playing), lowest_seat(game.playing & game.playing - 1)


@inlined
def two_are_left(game: GameRecord) -> bool:
    return is_for_two(game) or not several(game.playing & game.playing - 1)
