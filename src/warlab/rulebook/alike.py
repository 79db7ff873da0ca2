"""Finding the cards that no rule tells apart, such as the four sevens in the classic game.

Cycle detection treats positions that differ only in such cards as equal, and `--all-deals` plays
one deal for all those that differ only in them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from warlab.hookspecs import HOOKS
from warlab.rulebook.setup import Setup
from warlab.rulebook.tables import Table


def likeness(setup: Setup, tables: Mapping[str, Table]) -> tuple[int, ...]:
    """Return a number for each card, equal for cards that can be swapped in any game."""
    kinds = len(setup.copies)
    grids = [_grid(table, kinds) for name, table in tables.items() if len(HOOKS[name].laid_by) == 2]
    about_one_card = [table for name, table in tables.items() if len(HOOKS[name].laid_by) == 1]
    stakes = tables["warlab_face_down"]
    stake_varies = any(stakes.row(kind) != stakes.row(0) for kind in range(kinds))
    numbers = []
    groups: dict[object, list[int]] = {}
    for kind, copies in enumerate(setup.copies):
        rows = tuple(tuple(table.row(kind)) for table in about_one_card)
        # Of the tied cards, the one with the highest value sets the stake.
        values = tuple(deck[copies[0]].value for deck in setup.decks) if stake_varies else None
        firsts = groups.setdefault((rows, values), [])
        twins = (first for first in firsts if all(_swappable(g, kind, first) for g in grids))
        numbers.append(next(twins, kind))
        if numbers[-1] == kind:
            firsts.append(kind)
    return tuple(numbers[kind] for kind in setup.kinds)


def _grid(table: Table, kinds: int) -> list[Sequence[Any]]:
    """Reshape a table about two cards, so that grid[a][b] holds all its answers about a and b."""
    width = len(table.cells) // kinds**2
    rows = [table.row(kind) for kind in range(kinds)]
    if width == 1:
        return rows
    chunks = [[row[at : at + width] for at in range(0, len(row), width)] for row in rows]
    return [[None if set(chunk) == {None} else chunk for chunk in row] for row in chunks]


def _swappable(grid: list[Sequence[Any]], one: int, two: int) -> bool:
    """Return whether two cards get the same answers against each other and every third card."""
    together = grid[one][two]
    if grid[two][one] != together:
        return False
    if grid[one][one] not in (None, together) or grid[two][two] not in (None, together):
        return False
    return all(
        grid[one][third] == grid[two][third] and grid[third][one] == grid[third][two]
        for third in range(len(grid))
        if third not in (one, two)
    )
