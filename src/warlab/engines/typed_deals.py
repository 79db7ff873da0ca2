"""The first deal of games whose hands the user gave: as typed, or with each hand shuffled.

Both engines start such games from here. To shuffle, each card gets one random number from its
game's stream, and each hand is sorted by those numbers. That takes the same steps for one game in
Python as for thousands in NumPy, so the two agree.
"""

from typing import Any

from warlab.game import streams
from warlab.rulebook.setup import Hands, Setup

_CARD_BITS = 64 - streams.FRACTION_BITS
_CARDS_AT_A_TIME = 1 << 14


def typed_hands(setup: Setup, key: int) -> Hands | None:
    """Return the first hands of the game with this key, or None if the user gave no hands."""
    if not (setup.hands and setup.any_order):
        return setup.hands
    draws = streams.draws(key, 0, streams.ORDER)
    return tuple(tuple(sorted(sorted(hand), key=lambda _: next(draws))) for hand in setup.hands)


def typed_deals(setup: Setup, run: int, first: int, count: int) -> Any:
    """Return the `typed_hands` of `count` games from `first`: a row for each, hands end to end."""
    # One game must not wait for NumPy to load.
    import numpy as np

    assert setup.hands is not None
    rows = np.tile(np.concatenate(setup.hands).astype(np.uint16), (count, 1))
    if not setup.any_order:
        return rows
    cards = np.array([card for hand in setup.hands for card in sorted(hand)], np.uint64)
    numbers: Any = np.arange(first, first + count, dtype=np.uint64)
    starts: Any = streams.mix(
        streams.game_key(run, numbers) + (streams.ORDER + 1) * streams.GAMMA % 2**64
    )
    steps = np.arange(1, len(cards) + 1, dtype=np.uint64) * streams.GAMMA
    games = _CARDS_AT_A_TIME // len(cards)
    for at in range(0, count, games):
        draws: Any = streams.mix(starts[at : at + games, None] + steps) >> _CARD_BITS
        # Each draw carries its card in its low bits, so sorting the draws orders the cards.
        marked = draws << _CARD_BITS | cards
        for hand in np.split(marked, np.cumsum(setup.sizes)[:-1], axis=1):
            hand.sort()
        rows[at : at + games] = marked.astype(np.uint16)
    return rows
