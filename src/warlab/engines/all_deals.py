"""Listing every distinct deal of a variant, numbered from 0, for `--all-deals`.

A rule may *promise* a seat some cards, such as the four aces. A deal is then a few independent
arrangements: for each seat, where in its hand its promised cards lie, and last the order of all
other cards. Cards that no rule tells apart count as one, and every arrangement is as likely as any
other. Typed hands count as promised, so their deals are their orders.

A deal's number gives its arrangements directly, so any worker can start anywhere. From there it
steps through them in dictionary order.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from warlab.errors import listed
from warlab.game.answers import SHUFFLED, Redeal, WonPile
from warlab.game.streams import Chance
from warlab.rulebook.book import Rulebook
from warlab.rulebook.setup import Hands

Array = Any
_CHANCES = {
    Chance.RESHUFFLE: (
        "won cards are reshuffled (give the pot a fixed order, as pickup=winner-first does)"
    ),
    Chance.POT: "the pot is shuffled",
    Chance.DEAL: "a shortage leads to a fresh deal",
}


def chance_in_words(chance: Chance, book: Rulebook) -> str:
    """Say how chance came into some games after their deal, for a refusal of `--all-deals`."""
    if Chance.RULE in chance:
        return f"{listed(book.drawing_streams)} draws from game.rng"
    return next(words for kind, words in _CHANCES.items() if kind in chance)


def chance_in(book: Rulebook) -> str | None:
    """Say why a deal does not settle the game, if that is known before play."""
    if book.outside.reason:
        return book.outside.reason
    cells = [cell for table in book.tables.values() for cell in set(table.cells)]
    if book.round_rules and WonPile() in book.round_rules.winnings:
        return _CHANCES[Chance.RESHUFFLE]
    if SHUFFLED in cells:
        return _CHANCES[Chance.POT]
    return _CHANCES[Chance.DEAL] if Redeal() in cells else None


class AllDeals:
    """The distinct deals of one variant. `count` says how many there are."""

    def __init__(self, book: Rulebook) -> None:
        self.setup = setup = book.setup
        likeness = book.likeness
        self.groups: list[list[int]] = []
        """Alike cards. A symbol in an arrangement is a group's number, or -1 for "any other"."""

        def symbols(cards: Sequence[int]) -> list[int]:
            alike: dict[int, list[int]] = {}
            for card in cards:
                alike.setdefault(likeness[card], []).append(card)
            start = len(self.groups)
            self.groups += alike.values()
            return [start + n for n, group in enumerate(alike.values()) for _ in group]

        self.parts = [
            [-1] * (size - len(promised)) + symbols(sorted(promised))
            for size, promised in zip(setup.sizes, setup.hands or setup.promised, strict=True)
        ]
        """The symbols of each arrangement: one list for each seat, and last the other cards."""
        self.parts.append(symbols(() if setup.hands else setup.pool))
        self.count = math.prod(map(_arrangements, self.parts))

    def deals(self, start: int, count: int, fill: Callable[..., None] | None = None) -> Array:
        """Return a row for each deal from number `start`, with its hands end to end.

        `fill` is a compiled `fill_deals`, to use in its place.
        """
        parts: list[list[int]] = []
        for part in reversed(self.parts):
            start, number = divmod(start, _arrangements(part))
            parts.insert(0, _nth_arrangement(part, number))
        rows = np.empty((count, sum(self.setup.sizes)), np.uint16)
        group_starts = np.cumsum([0, *map(len, self.groups)])
        (fill or fill_deals)(
            np.array([symbol for part in parts for symbol in part]),
            np.cumsum([0, *map(len, parts)]),
            np.array([card for group in self.groups for card in group]),
            group_starts,
            np.empty_like(group_starts),
            rows,
        )
        return rows

    def hands(self, number: int) -> Hands:
        """Return the hands of the deal with this number."""
        return self.setup.split(self.deals(number, 1)[0].tolist())


def _arrangements(symbols: Sequence[int]) -> int:
    """Count the distinct orders of some symbols, of which some may be equal."""
    return math.factorial(len(symbols)) // math.prod(map(math.factorial, Counter(symbols).values()))


def _nth_arrangement(symbols: Sequence[int], number: int) -> list[int]:
    """Return the order of the symbols that has this number, in dictionary order."""
    left, ways, arranged = Counter(symbols), _arrangements(symbols), []
    for size in range(len(symbols), 0, -1):
        for symbol in sorted(left):
            starting_so = ways * left[symbol] // size
            if number < starting_so:
                break
            number -= starting_so
        arranged.append(symbol)
        left[symbol] -= 1
        ways = starting_so
    return arranged


def fill_deals(
    symbols: Array, part_starts: Array, cards: Array, group_starts: Array, used: Array, rows: Array
) -> None:
    """Write the deal that `symbols` stands for, step to the next, and so on for every row.

    The fast engine compiles this function, so it keeps to plain loops over arrays.
    """
    for row in range(rows.shape[0]):
        for group in range(len(used)):
            used[group] = group_starts[group]
        other = rows.shape[1]
        for place in range(rows.shape[1]):
            group = symbols[place]
            if group < 0:
                group = symbols[other]
                other += 1
            rows[row, place] = cards[used[group]]
            used[group] += 1
        # The next arrangement in dictionary order. A part that wraps carries to the one before.
        for part in range(len(part_starts) - 2, -1, -1):
            start, last = part_starts[part], part_starts[part + 1] - 1
            turn = last
            while turn > start and symbols[turn - 1] >= symbols[turn]:
                turn -= 1
            if turn > start:
                larger = last
                while symbols[larger] <= symbols[turn - 1]:
                    larger -= 1
                symbols[turn - 1], symbols[larger] = symbols[larger], symbols[turn - 1]
            for step in range((last + 1 - turn) // 2):
                low, high = turn + step, last - step
                symbols[low], symbols[high] = symbols[high], symbols[low]
            if turn > start:
                break
