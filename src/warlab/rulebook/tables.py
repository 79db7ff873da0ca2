"""Asking every question once, before play."""

import functools
from collections.abc import Sequence
from typing import Any

import attrs

from warlab.game.answers import SHUFFLED
from warlab.game.cards import Card
from warlab.game.hook import Hook
from warlab.hookspecs import HOOKS
from warlab.rulebook.calls import Calls
from warlab.rulebook.pickup import sort_keys
from warlab.rulebook.questions import Space
from warlab.rulebook.referee import Referee, RememberingReferee
from warlab.rulebook.setup import Deck, Setup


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
    hook, askers = space.hook, referee.calls.askers
    if any(askers[name] for name in (hook.name, *hook.fed_by)):
        return _ask_all(referee, space)
    plain = tuple(Card(card.rank, card.suit) for card in space.setup.cards)
    return _classic_table(hook, tuple(map(tuple, space.domains)), plain, space.setup.seats)


@functools.lru_cache(maxsize=16)
def _classic_table(
    hook: Hook, domains: tuple[Sequence[Any], ...], cards: Deck, seats: int
) -> Table:
    """The variants of a run share the tables that none of their rules has a say in."""
    setup = Setup((cards,) * seats, (), ())
    referee = RememberingReferee(Calls([]), setup.decks, HOOKS)
    return _ask_all(referee, Space(hook, setup, domains))


def _ask_all(referee: Referee, space: Space) -> Table:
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
