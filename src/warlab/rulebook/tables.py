"""Filling a hook's table, by asking the rules every question that a game could ask.

A `Rulebook` does this before play for each hook whose answers depend only on their arguments. The
fast engine then looks answers up, and never calls those rules.
"""

import functools
import itertools
from collections.abc import Hashable, Sequence
from typing import Any

import attrs

from warlab.game.answers import FIRST, SECOND, SHUFFLED, TIE
from warlab.game.cards import Card
from warlab.game.hook import Hook
from warlab.hookspecs import HOOKS
from warlab.rulebook.dispatch.dispatcher import Dispatcher
from warlab.rulebook.pickup import sort_keys
from warlab.rulebook.questions import QuestionSpace
from warlab.rulebook.referee import Referee, RememberingReferee
from warlab.rulebook.setup import Deck, Setup

_OTHER_WAY_ROUND = {FIRST: SECOND, SECOND: FIRST, TIE: TIE, None: None}


@attrs.frozen
class Table:
    """A hook's answers in row-major order, with one axis for each part of its question.

    A card axis runs over the distinct cards. An axis of length 1 is one that no rule reads, and
    a cell of None is a question that no game can ask.
    """

    shape: tuple[int, ...]
    cells: Sequence[Any] = attrs.field(repr=False)

    def row(self, kind: int) -> Sequence[Any]:
        """Return the cells whose first card is the distinct card with this number."""
        width = len(self.cells) // self.shape[0]
        start = kind * width if self.shape[0] > 1 else 0
        return self.cells[start : start + width]


TableCache = dict[Hashable, Table]
"""Tables that are kept for later rulebooks, in which the same rules answer the same hook.

Rules are told apart by their labels, so the rulebooks must come from one catalogue. A rulebook
that reuses a table never asks those rules, and so cannot tell which of them have an effect.
"""


def tabulate(referee: Referee, space: QuestionSpace, cache: TableCache | None = None) -> Table:
    """Return the table of the referee's answers to all the questions of a space."""
    hook, setup, domains = space.hook, space.setup, tuple(map(tuple, space.domains))
    names = (hook.name, *hook.fed_by)
    rules = tuple((name, each.rule) for name in names for each in referee.dispatcher.impls[name])
    if not rules:
        plain = tuple(Card(card.rank, card.suit) for card in setup.cards)
        return _classic_table(hook, domains, plain, setup.seats)
    if cache is None:
        return _ask_all(referee, space)
    values = tuple(card.value for deck in setup.decks for card in deck)
    if (key := (hook.name, rules, domains, setup.cards, values)) not in cache:
        cache[key] = _ask_all(referee, space)
    return cache[key]


@functools.lru_cache(maxsize=16)
def _classic_table(
    hook: Hook, domains: tuple[Sequence[Any], ...], cards: Deck, seats: int
) -> Table:
    """Return a table that no rule affects. It is cached, so that variants can share it."""
    setup = Setup((cards,) * seats, (), ())
    referee = RememberingReferee(Dispatcher([]), setup.decks, HOOKS)
    return _ask_all(referee, QuestionSpace(hook, setup, domains))


def _ask_all(referee: Referee, space: QuestionSpace) -> Table:
    name = space.hook.name
    if name == "warlab_pickup_key":
        return Table(space.shape, _pickup_cells(referee, space))
    # A wrapper may see only one side of a battle.
    if name == "warlab_battle" and not any(each.wraps for each in referee.dispatcher.impls[name]):
        return Table(space.shape, _battle_cells(referee, space))
    ask, question = referee.dispatcher.ask, referee.question
    cells = [None if parts is None else ask(space.hook, question(name, parts)) for parts in space]
    return Table(space.shape, cells)


def _battle_cells(referee: Referee, space: QuestionSpace) -> list[Any]:
    """Ask about half of the battles. Rules are asked both ways round, so the rest mirror those."""
    cells: dict[tuple[int, ...], int | None] = {}
    for place, parts in zip(itertools.product(*map(range, space.shape)), space, strict=True):
        card, other, seat, other_seat, depth = place
        if (mirror := (other, card, other_seat, seat, depth)) in cells:
            cells[place] = _OTHER_WAY_ROUND[cells[mirror]]
        elif parts is None:
            cells[place] = None
        else:
            cells[place] = referee.dispatcher.ask(
                space.hook, referee.question(space.hook.name, parts)
            )
    return list(cells.values())


def _pickup_cells(referee: Referee, space: QuestionSpace) -> list[Any]:
    """Return the cells for `warlab_pickup_key`: each key's rank among those of the same winner.

    A key may be any sortable value, and a kernel can only hold numbers.
    """
    questions = list(space)
    cells: list[Any] = [None] * len(questions)
    for winner in range(1, len(referee.decks) + 1):
        asked = {cell: q for cell, q in enumerate(questions) if q and q["winner"] == winner}
        pot = [referee.pickup_key(**parts) for parts in asked.values()]
        keys = sort_keys(pot, referee.dispatcher.impls["warlab_pickup_key"])
        places = {key: place for place, key in enumerate(sorted(set(keys or ())))}
        for index, cell in enumerate(asked):
            cells[cell] = SHUFFLED if keys is None else places[keys[index]]
    return cells
