"""The random streams of `warlab.game.streams`, in machine words."""

import numpy as np
from numba import uint64

from warlab.engines.fast import constants
from warlab.engines.fast.jit.compiling import Word, inlined

GAMMA = np.uint64(constants.GAMMA)
_FIRST = np.uint64(constants.FIRST_MULTIPLIER)
_SECOND = np.uint64(constants.SECOND_MULTIPLIER)
_FRACTION = np.uint64(constants.FRACTION_BITS)
_SPARE = np.uint64(64 - constants.FRACTION_BITS)


@inlined
def mix(state: Word) -> Word:
    state = (state ^ state >> uint64(30)) * _FIRST
    state = (state ^ state >> uint64(27)) * _SECOND
    return state ^ state >> uint64(31)


@inlined
def fraction(state: Word) -> Word:
    """What a stream draws on reaching `state`."""
    return mix(state) >> _SPARE


@inlined
def scaled(draw: Word, bound: Word) -> Word:
    return draw * uint64(bound) >> _FRACTION


@inlined
def below(state: Word, bound: Word) -> Word:
    return scaled(fraction(state), bound)


@inlined
def game_key(run: Word, game: int) -> Word:
    return mix(run + uint64(game) * GAMMA)


@inlined
def stream_start(game: Word, attempt: int, purpose: int) -> Word:
    return mix(game + uint64(attempt * constants.PURPOSES + purpose + 1) * GAMMA)
