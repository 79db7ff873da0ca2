"""Asking every question once, before play."""

from collections.abc import Sequence
from typing import Any

import attrs

from warlab.game.answers import SHUFFLED
from warlab.rulebook.pickup import sort_keys
from warlab.rulebook.questions import Space
from warlab.rulebook.referee import Referee


@attrs.frozen
class Table:
    """A hook's answers in row-major order, with one axis for each part of its question.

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
    name = space.hook.name
    if name == "warlab_pickup_key":
        return Table(space.shape, _pickup_cells(referee, space))
    ask, question = referee.calls.ask, referee.question
    cells = [None if parts is None else ask(space.hook, question(name, parts)) for parts in space]
    return Table(space.shape, cells)


def _pickup_cells(referee: Referee, space: Space) -> list[Any]:
    """Keys become their place in sorted order. All that one seat could win is keyed as one pot."""
    questions = list(space)
    cells: list[Any] = [None] * len(questions)
    for winner in range(1, len(referee.decks) + 1):
        asked = {cell: q for cell, q in enumerate(questions) if q and q["winner"] == winner}
        pot = [referee.pickup_key(**parts) for parts in asked.values()]
        keys = sort_keys(pot, referee.calls.askers["warlab_pickup_key"])
        places = {key: place for place, key in enumerate(sorted(set(keys or ())))}
        for index, cell in enumerate(asked):
            cells[cell] = SHUFFLED if keys is None else places[keys[index]]
    return cells
