"""The random streams of `warlab.game.streams`, in machine words.

A stream is just its state. To draw, add GAMMA to it and take the `fraction`.
"""

from warlab.engines.fast import constants
from warlab.engines.fast.jit.compiling import inlined, uint64
from warlab.engines.fast.jit.records import Word, word

GAMMA = word(constants.GAMMA)
_FIRST = word(constants.FIRST_MULTIPLIER)
_SECOND = word(constants.SECOND_MULTIPLIER)
_FRACTION = word(constants.FRACTION_BITS)
_SPARE = word(64 - constants.FRACTION_BITS)


@inlined
def mix(state: Word) -> Word:
    """Scramble a word, as SplitMix64 does."""
    state = (state ^ state >> uint64(30)) * _FIRST
    state = (state ^ state >> uint64(27)) * _SECOND
    return state ^ state >> uint64(31)


@inlined
def fraction(state: Word) -> Word:
    """Return what a stream draws on reaching `state`."""
    return mix(state) >> _SPARE


@inlined
def scaled(draw: Word, bound: Word) -> Word:
    """Turn a draw into a whole number from 0 up to, but not including, `bound`."""
    return draw * uint64(bound) >> _FRACTION


@inlined
def below(state: Word, bound: Word) -> Word:
    """Draw a whole number below `bound`, from a stream that has reached `state`."""
    return scaled(fraction(state), bound)


@inlined
def game_key(run_key: Word, game: int) -> Word:
    """Return the key of the game of this number, from which all its streams derive."""
    return mix(run_key + uint64(game) * GAMMA)


@inlined
def stream_start(game: Word, attempt: int, purpose: int) -> Word:
    """Return the first state of one of a game's streams."""
    return mix(game + uint64(attempt * constants.PURPOSES + purpose + 1) * GAMMA)
