"""The figures of `--comebacks`: how often seat 1 wins once it has got to, or fallen to, N cards.

Such a run groups its games by the most cards that seat 1 ever had, and by the fewest. Seat 1 got to
40 cards in just those games whose most was 40 or more, so each figure is a running total of those
groups.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Literal

from warlab.analysis.groups import step_sizes
from warlab.analysis.results import Comeback
from warlab.runs.record import VariantRecord
from warlab.runs.tally import FEWEST_CARDS, MOST_CARDS, Group

_MOST_STEPS = 12


def comeback_groups(
    variant: VariantRecord,
) -> Iterator[tuple[int, Literal["up", "down", "dealt"], Group]]:
    """Yield each count of cards, its direction from the deal, and the games that reach it."""
    most, fewest = (variant.tally.groups.get(name, {}) for name in (MOST_CARDS, FEWEST_CARDS))
    dealt, counts = variant.hand_sizes[0], range(sum(variant.hand_sizes) + 1)
    at_most = list(itertools.accumulate(fewest.get(cards, Group()) for cards in counts))
    at_least = list(itertools.accumulate(most.get(cards, Group()) for cards in counts[::-1]))[::-1]
    for cards in counts:
        if cards < dealt:
            yield cards, "down", at_most[cards]
        else:
            yield cards, "up" if cards > dealt else "dealt", at_least[cards]


def comebacks_for_table(comebacks: Sequence[Comeback]) -> list[Comeback]:
    """Pick the counts for a short table: every fifth for 52 cards, and to scale for other decks.

    It leaves out the deal, none and all of the cards, and any count that no game reached.
    """
    deck = len(comebacks) - 1
    step = next(size for size in step_sizes() if deck <= size * _MOST_STEPS)
    return [each for each in comebacks[step:deck:step] if each.games and each.direction != "dealt"]
