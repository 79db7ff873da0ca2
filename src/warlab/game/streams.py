"""The random numbers of a game, which both engines draw in exactly the same way.

A run's seed gives a key for each variant (`run_key`), that gives one for each game (`game_key`),
and that starts the game's streams (`draws`). So any game can be played alone, on any worker.

The generator is SplitMix64 (Steele, Lea and Flood, 2014). Every seat, the dealer, the pot and each
live rule have a stream of their own, so one's draws never shift another's.
"""

import enum
import struct
from collections.abc import Callable, Iterator, MutableSequence
from itertools import chain, repeat
from operator import mul, rshift
from typing import Final, TypeVar

T = TypeVar("T")

STREAM_VERSION: Final = 1
"""Increase this with any change to the games that a seed plays."""

GAMMA: Final = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER: Final = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER: Final = 0x94D049BB133111EB
# A draw is the top 48 bits of an output, read as a fraction of 1.
FRACTION_BITS: Final = 48
SMALL_DECK: Final = 64

# Whom a stream serves. Seats take the numbers 0 to 7.
DEALER: Final = 8
POT: Final = 9
RULE: Final = 10
# The order of typed hands, where any order is wanted.
ORDER: Final = 15
PURPOSES: Final = 16


class Chance(enum.IntFlag):
    """The ways in which chance comes into a game after its first deal."""

    RULE = enum.auto()
    RESHUFFLE = enum.auto()
    POT = enum.auto()
    DEAL = enum.auto()


_WORD = 2**64 - 1
_BLOCK = 64
_ONES = sum(1 << 128 * lane for lane in range(_BLOCK))
_WORDS = _ONES * _WORD
_STEPS = sum((lane + 1) * GAMMA << 128 * lane for lane in range(_BLOCK))
_UNPACK = struct.Struct("<" + "Q8x" * _BLOCK).unpack


def mix(state: int, words: int = _WORD) -> int:
    """Return SplitMix64's output for a state.

    `state` may also pack many states into one integer, with a `words` mask that has 64 bits set for
    each of them.
    """
    state &= words
    state = ((state ^ state >> 30) & words) * FIRST_MULTIPLIER & words
    state = ((state ^ state >> 27) & words) * SECOND_MULTIPLIER & words
    return (state ^ state >> 31) & words


def run_key(seed: int, deal_key: int) -> int:
    """Derive the key of a variant's games from a run's seed.

    Variants that deal alike get the same key, and so the same deals. All others are independent.
    """
    return mix(mix(seed + GAMMA) ^ deal_key)


def game_key(run: int, game: int) -> int:
    """Derive the key of one game, from which all its streams start."""
    return mix(run + game * GAMMA)


def _blocks(state: int) -> Iterator[tuple[int, ...]]:
    # Python mixes 64 states packed into one integer several times faster than one by one.
    while True:
        outputs = mix(state * _ONES + _STEPS, _WORDS) >> 64 - FRACTION_BITS
        yield _UNPACK(outputs.to_bytes(16 * _BLOCK, "little"))
        state = (state + _BLOCK * GAMMA) & _WORD


def draws(game: int, attempt: int, purpose: int) -> Iterator[int]:
    """Return the endless draws of one of a game's streams. Each redeal is a new `attempt`."""
    return chain.from_iterable(_blocks(mix(game + (attempt * PURPOSES + purpose + 1) * GAMMA)))


def take_at_random(cards: list[int], count: int, stream: Iterator[int], deck: int) -> list[int]:
    """Remove `count` random cards from a list and return them. `deck` is the whole deck's size.

    The fast engine must take the same cards. It keeps a small deck's pile as a set of bits, so
    those are taken from sorted order. In a large deck the last card fills each gap, which is
    quicker on a list.
    """
    sizes = range(len(cards), len(cards) - count, -1)
    places = map(rshift, map(mul, sizes, stream), repeat(FRACTION_BITS))
    if deck <= SMALL_DECK:
        cards.sort()
        return [*map(cards.pop, places)]
    taken = []
    for place in places:
        cards[place], cards[-1] = cards[-1], cards[place]
        taken.append(cards.pop())
    return taken


def below(draw: int, bound: int) -> int:
    """Turn a draw into a whole number from 0 up to, but not including, `bound`."""
    return draw * bound >> FRACTION_BITS


def shuffle(items: MutableSequence[T], choose: Callable[[int], int]) -> None:
    """Shuffle in place. `choose` gives a random whole number below its argument."""
    for place in range(1, len(items)):
        other = choose(place + 1)
        items[place], items[other] = items[other], items[place]
