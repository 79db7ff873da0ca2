"""A question: the record that carries one call of a hook through all of a variant's rules.

The rulebook makes one for each call, and pluggy passes it whole to each rule's `HookImpl`. A rule
never sees it, and is given only the arguments that it names.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Final, Protocol

import attrs

from warlab.game.cards import Card

Parts = dict[str, Any]
"""A question as an engine or a table states it: by argument name, with cards as deck indexes."""

_NO_CARD: Final = Card(0)


class Respondent(Protocol):
    """What a question records of the `HookImpl` that answered it."""

    @property
    def rule(self) -> str:
        """The label of its rule."""

    @property
    def wraps(self) -> bool:
        """Whether it is a wrapper."""


@attrs.define(kw_only=True, eq=False)
class Question:
    """One call of a hook. The hook's record says which arguments it has; the rest are unused."""

    # The arguments that `warlab.hookspecs` describes.
    card: Card = _NO_CARD
    other: Card = _NO_CARD
    beaten_by: Card = _NO_CARD
    cards: Sequence[Card] = ()
    plays: Mapping[int, Sequence[Card]] | None = None
    deck: Sequence[Card] = ()
    seat: int = 0
    other_seat: int = 0
    winner: int | None = None
    seats: int = 0
    depth: int = 0
    position: int = 0
    face_up: bool = False
    is_leader: bool = False
    last_step: bool = False
    cards_left: int = 0
    cards_needed: int = 0

    # What the classic game's defaults, and the checks of an answer, need besides.
    usual_sizes: Sequence[int] = ()
    """The hand sizes of an even deal."""
    orders_pot: Callable[[int], bool] | None = None
    """Whether some rule orders the pots of a seat."""
    strengths: "Callable[[Question], Sequence[float]] | None" = None
    """Asks for the strengths of a battle's two cards."""

    # What conditions need besides.
    battle: "Question | None" = None
    """For a card's strength, or a battle asked the other way round: the battle that it is part of.
    """
    shared: dict[object, Any] | None = None
    """The answers and draws that hold for every side of a battle, or for every seat in a step."""
    acting: Collection[int] | None = None
    """For a card's value: the places of the rules whose conditions held as it was fixed."""

    # The result.
    answered_by: Respondent | None = None
    """The rule whose answer was used, if not the default."""
    changed_by: Respondent | None = None
    """The outermost wrapper that changed that answer, if any did."""

    def share(self) -> dict[object, Any]:
        """Return what is shared with the other sides of the battle, or the other seats."""
        whole = self.battle or self
        if whole.shared is None:
            whole.shared = {}
        return whole.shared

    @property
    def decided_by(self) -> Respondent | None:
        """The rule that had the last word, or None for the default."""
        return self.changed_by or self.answered_by
