"""The ways in which `--by` sorts a run's games into groups, each of which is called a *split*.

`--by A` groups games by how many aces seat 1 was dealt, `--by value` by the total value of its
hand, in bands, and `--by wars` by a measure. A split is known by one name, from `split_name`.
`counting.py` tallies its groups.
"""

import math
import statistics
from typing import TYPE_CHECKING, Final

from warlab.errors import InputError
from warlab.game.cards import JOKER, RankTooHighError, parse_rank, rank_label
from warlab.game.measures import COUNTS, MEASURES, tally_name

if TYPE_CHECKING:
    from warlab.rulebook.setup import Setup

VALUE: Final = "value"
_BANDS = 10


def split_name(word: str) -> str:
    """The name of the split that a word asks for: `value`, a rank, or a measure's `tally_name`."""
    if word.lower() in (VALUE, "values"):
        return VALUE
    try:
        return rank_label(parse_rank(word))
    except RankTooHighError as error:
        raise InputError(f"--by: {error}") from None
    except InputError:
        return tally_name(word)


def is_measure(split: str) -> bool:
    """Whether a split goes by a measure of the game, and not by seat 1's deal."""
    return split.startswith(COUNTS) or any(split == measure.name for measure in MEASURES)


def split_order(split: str) -> tuple[float, str]:
    """A key that sorts ranks first, in order, and then `value` and the measures."""
    if is_measure(split):
        return math.inf, split
    return math.inf if split == VALUE else parse_rank(split), ""


def card_weights(split: str, setup: "Setup") -> list[float]:
    """What each card of the deck adds to a hand's total."""
    if split != VALUE:
        rank = parse_rank(split)
        return [int(card.rank == rank) for card in setup.cards]
    values = [card.value for card in setup.cards]
    if not all(abs(value) < 1e12 for value in values):
        raise InputError("--by value cannot add up cards whose values reach 10^12. Name a rank.")
    # A joker's own value would drown every other card's.
    joker = 1 + max((value for value in values if value != JOKER), default=0)
    return [joker if value == JOKER else value for value in values]


def value_bands(setup: "Setup") -> list[int]:
    """The least total of each band, and then one more than the greatest total of all.

    They come from the deck alone. The inner bands are half a standard deviation wide.
    """
    weights = card_weights(VALUE, setup)
    certain = setup.hands[0] if setup.hands else setup.promised[0]
    known, drawn = sum(weights[card] for card in certain), setup.sizes[0] - len(certain)
    pool = sorted(weights[card] for card in setup.pool)
    if not drawn:
        return [round(known), round(known) + 1]
    least, greatest = round(known + sum(pool[:drawn])), round(known + sum(pool[-drawn:]))
    middle = round(known + drawn * statistics.fmean(pool))
    variance = statistics.pvariance(pool) * drawn * (len(pool) - drawn) / max(1, len(pool) - 1)
    width = max(1, round(math.sqrt(variance) / 2))
    edges = (middle + width * (step - _BANDS // 2) for step in range(1, _BANDS))
    return [least, *(edge for edge in edges if least < edge <= greatest), greatest + 1]
