"""Asking every question once, before play."""

from collections.abc import Sequence
from typing import Any

import attrs

from warlab.game.answers import SHUFFLED
from warlab.rulebook.questions import Space
from warlab.rulebook.referee import Referee


@attrs.frozen
class Table:
    """A hook's answers in row-major order, with one axis for each argument.

    A card axis runs over the distinct cards. An axis of length 1 is one that no rule reads, and
    a cell of None is a question that no game can ask.
    """

    shape: tuple[int, ...]
    cells: Sequence[Any] = attrs.field(repr=False)

    def row(self, kind: int) -> Sequence[Any]:
        """The answers about one distinct card."""
        width = len(self.cells) // self.shape[0]
        start = kind * width if self.shape[0] > 1 else 0
        return self.cells[start : start + width]


def tabulate(referee: Referee, space: Space) -> Table:
    if space.hook == "warlab_pickup_key":
        return Table(space.shape, _pickup_cells(referee, space))
    answer = getattr(referee, space.hook.removeprefix("warlab_")).__wrapped__
    return Table(space.shape, [None if q is None else answer(*q) for q in space])


def _pickup_cells(referee: Referee, space: Space) -> list[Any]:
    """Keys become their place in sorted order. All that one seat could win is keyed as one pot."""
    questions = list(space)
    cells: list[Any] = [None] * len(questions)
    for winner in range(1, referee.setup.seats + 1):
        asked = {cell: q for cell, q in enumerate(questions) if q and q[2] == winner}
        pot = [(card, seat, position, up, 0) for card, seat, _, position, up in asked.values()]
        keys = referee.pickup_keys(pot, winner)
        if isinstance(keys, list):
            places = {key: place for place, key in enumerate(sorted(set(keys)))}
        for index, cell in enumerate(asked):
            cells[cell] = places[keys[index]] if isinstance(keys, list) else SHUFFLED
    return cells
