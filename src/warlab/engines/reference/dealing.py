"""Dealing at random in the reference engine. The kernels make the same draws, in this order."""

from collections import deque

from warlab.engines.reference.state import Seat
from warlab.game import streams
from warlab.rulebook.setup import Hands, Setup


def deal(setup: Setup, key: int, attempt: int, hands: Hands | None = None) -> list[Seat]:
    """Return the seats of a new attempt, with the given hands or else a random deal.

    The dealer picks each seat's cards, and the seat shuffles them as it would a won pile.
    """
    dealer, pool = streams.draws(key, attempt, streams.DEALER), list(setup.pool)
    seats = []
    for index, (size, promised) in enumerate(zip(setup.sizes, setup.promised, strict=True)):
        stream = streams.draws(key, attempt, index)
        if hands:
            hand = list(hands[index])
        else:
            wanted = size - len(promised)
            if wanted < len(pool):
                drawn = streams.take_at_random(pool, wanted, dealer, len(setup.cards))
            else:
                drawn, pool = pool, []
            hand = streams.take_at_random([*promised, *drawn], size, stream, len(setup.cards))
        seats.append(Seat(index + 1, stream, deque(hand)))
    return seats
