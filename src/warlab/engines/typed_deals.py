"""The first deal of games whose hands the user gave: as typed, or with each hand shuffled."""

import numpy as np

from warlab.engines.all_deals import Array
from warlab.game import streams
from warlab.rulebook.setup import Hands, Setup

_ORDER = streams.PURPOSES - 1
_CARD_BITS = 64 - streams.FRACTION_BITS
# So many cards at a time stay in the processor's cache.
_BLOCK = 1 << 14


def typed_hands(setup: Setup, key: int) -> Hands | None:
    """For the game with this key. None if no hands were given."""
    if not setup.any_order:
        return setup.hands
    return setup.split(_shuffled(setup, np.array([key], np.uint64))[0].tolist())


def typed_deals(setup: Setup, run: int, first: int, count: int) -> Array:
    """One row for each game from number `first`: its hands, end to end."""
    assert setup.hands is not None
    rows = np.tile(np.concatenate(setup.hands).astype(np.uint16), (count, 1))
    if setup.any_order:
        numbers: Array = np.arange(first, first + count, dtype=np.uint64)
        keys: Array = streams.game_key(run, numbers)
        step = _BLOCK // rows.shape[1]
        for start in range(0, count, step):
            rows[start : start + step] = _shuffled(setup, keys[start : start + step])
    return rows


def _shuffled(setup: Setup, keys: Array) -> Array:
    """Each card gets one draw of its game's stream, and each hand is sorted by those."""
    assert setup.hands is not None
    cards = np.array([card for hand in setup.hands for card in sorted(hand)], np.uint64)
    starts: Array = streams.mix(keys + (_ORDER + 1) * streams.GAMMA % 2**64)
    steps = np.arange(1, len(cards) + 1, dtype=np.uint64) * streams.GAMMA
    marked: Array = streams.mix(starts[:, None] + steps) >> _CARD_BITS << _CARD_BITS | cards
    for hand in np.split(marked, np.cumsum(setup.sizes)[:-1], axis=1):
        hand.sort()
    return marked.astype(np.uint16)
