"""Every question that a hook could be asked in a game with a given deck."""

import itertools
import math
import random
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import attrs

from warlab.rulebook.askers import QUESTION_NAMES, Question
from warlab.rulebook.setup import Setup

CARD_NAMES = ("card", "other", "beaten_by")
PAIR_HOOKS = ("warlab_battle", "warlab_leaves_game")

# Arguments that a table needs even if no rule names them: for its default or to check answers.
_ALWAYS = {
    "warlab_battle": ("card", "other"),
    "warlab_leaves_game": ("card", "beaten_by"),
    "warlab_joins_war": ("is_leader",),
    "warlab_out_of_cards": ("cards_left",),
    "warlab_pickup_key": ("winner",),
}


@attrs.frozen
class Space:
    """The questions of one hook. An argument that nobody reads has a single stand-in value."""

    hook: str
    setup: Setup
    domains: tuple[Sequence[Any], ...]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.domains))

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def __iter__(self) -> Iterator[Question | None]:
        """Each question in table order, or None where no game could ask it."""
        return map(self._possible, itertools.product(*self.domains))

    def sample(self, count: int) -> Iterator[Question | None]:
        choose = random.Random(0).choice
        return (self._possible(tuple(map(choose, self.domains))) for _ in range(count))

    def with_cards(self, questions: Iterator[Question | None]) -> list[Question]:
        """The possible questions, with cards as hooks see them."""
        count = sum(name in CARD_NAMES for name in QUESTION_NAMES[self.hook])
        card = self.setup.cards.__getitem__
        return [(*map(card, q[:count]), *q[count:]) for q in questions if q is not None]

    def _possible(self, question: Question) -> Question | None:
        if self.hook == "warlab_out_of_cards":
            return question if question[0] < question[1] else None
        if self.hook == "warlab_pickup_key":
            return question if question[3] > 1 or question[4] else None
        if self.hook == "warlab_battle" and question[2] == question[3]:
            return None
        if self.hook in PAIR_HOOKS and question[0] == question[1]:
            copies = self.setup.copies[self.setup.kinds[question[0]]]
            return (*copies[:2], *question[2:]) if len(copies) > 1 else None
        return question


def space(hook: str, named: Collection[str], setup: Setup, stakes: Sequence[int]) -> Space:
    """`stakes` are the numbers of cards that a step of a war can need, in rising order."""
    cards, seats = len(setup.cards), range(1, setup.seats + 1)
    first_copies = [copies[0] for copies in setup.copies]
    # A round opens with at least two cards, and each step of a war lays at least one more.
    depths = range(cards - 1) if hook == "warlab_battle" else range(1, cards)
    options: dict[str, tuple[Sequence[Any], Any]] = {
        **dict.fromkeys(CARD_NAMES, (first_copies, 0)),
        **dict.fromkeys(("is_leader", "face_up", "last_step"), ((False, True), True)),
        "seat": (seats, 1),
        "other_seat": (seats, 2),
        "winner": (seats, 1),
        "depth": (depths, depths[0]),
        "position": (range(1, cards), 2),
        "cards_left": (range(min(stakes[-1], cards - 1)), 0),
        "cards_needed": (stakes, stakes[-1]),
    }
    used = {*named, *_ALWAYS.get(hook, ())}
    if hook == "warlab_battle" and used & {"seat", "other_seat"}:
        used |= {"seat", "other_seat"}
    domains = (
        options[name][0] if name in used else [options[name][1]] for name in QUESTION_NAMES[hook]
    )
    return Space(hook, setup, tuple(domains))
