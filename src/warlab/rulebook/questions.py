"""Listing every question that a hook could be asked in a game with a given deck.

A pure hook is asked all of them before play, and `tables` keeps the answers. The questions come as
`Parts`, with cards as indexes in the deck, and the referee makes a `Question` of each.
"""

import itertools
import math
import random
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import attrs

from warlab.game.hook import Hook
from warlab.game.question import Parts
from warlab.rulebook.setup import Setup

FLAGS = ("is_leader", "face_up", "last_step")
SEATS = ("seat", "other_seat", "winner")


def can_be_listed(hook: Hook) -> bool:
    """Whether a hook's questions are few enough to list. Those on several cards are not."""
    return not {"cards", "plays"} & set(hook.parts)


@attrs.frozen
class QuestionSpace:
    """All the questions of one hook: every combination of values for its arguments.

    An argument that no rule reads has a single stand-in value, which keeps a table small.
    """

    hook: Hook
    setup: Setup
    domains: tuple[Sequence[Any], ...]
    """The values of each of `hook.parts`."""

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.domains))

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def __iter__(self) -> Iterator[Parts | None]:
        """Yield each question in table order, or None where no game could ask it."""
        return map(self._question, itertools.product(*self.domains))

    def sample(self, count: int) -> Iterator[Parts | None]:
        """Yield random questions, the same ones each time, of a space too large to list."""
        choose = random.Random(0).choice
        return (self._question(tuple(map(choose, self.domains))) for _ in range(count))

    def _question(self, values: tuple[Any, ...]) -> Parts | None:
        """Return the values by name, or None if no game could ask that question."""
        question = dict(zip(self.hook.parts, values, strict=True))
        if len(self.hook.laid_by) == 2:
            (card, seat), (other, other_seat) = self.hook.laid_by.items()
            if question[seat] == question[other_seat]:
                return None
            if question[card] == question[other]:
                copies = self.setup.copies[self.setup.kinds[question[card]]]
                if len(copies) == 1:
                    return None
                question[other] = copies[1]
        return question if self.hook.possible(question) else None


def space(hook: Hook, read: Collection[str], setup: Setup, stakes: Sequence[int]) -> QuestionSpace:
    """List the questions of a hook whose rules read only the parts in `read`.

    `stakes` are the numbers of cards that a step of a war can need, in rising order.
    """
    cards, seats = len(setup.cards), range(1, setup.seats + 1)
    # A round opens with at least two cards, and each step of a war lays at least one more.
    depths = range(hook.first_depth, hook.first_depth + cards - 1)
    domains: dict[str, Sequence[Any]] = {
        **dict.fromkeys(hook.laid_by, tuple(copies[0] for copies in setup.copies)),
        **dict.fromkeys(FLAGS, (False, True)),
        **dict.fromkeys(SEATS, seats),
        # A seat that loses in the last step puts its cards in the pot with no battle to follow.
        "depth": range(cards) if "position" in hook.parts else depths,
        "position": range(1, cards),
        "cards_left": range(min(stakes[-1], cards - 1)),
        "cards_needed": stakes,
    }
    # Each stand-in leaves every value of the other parts possible.
    stand_ins = {**dict.fromkeys(FLAGS, True), "other_seat": 2, "position": 2}
    stand_ins["cards_needed"] = stakes[-1]
    return QuestionSpace(
        hook,
        setup,
        tuple(
            domains[part] if part in read else [stand_ins.get(part, domains[part][0])]
            for part in hook.parts
        ),
    )
