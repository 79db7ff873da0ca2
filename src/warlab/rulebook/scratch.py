"""A rule's `game.scratch` as a value that can be compared, kept, and made into a dictionary again.

Two frozen forms are equal only if nothing could tell their originals apart: types and order count,
so 1 is not True. A set's order depends on its history, so a set has no frozen form.
"""

import collections
import enum
import fractions
from collections.abc import Callable, Collection
from typing import Any

from warlab.game.cards import Card
from warlab.game.view import Laid

Frozen = Any

_ATOMS = frozenset([type(None), int, str, bytes, range])
_SEQUENCES = (list, tuple)
_MAPPINGS = (dict, collections.Counter, collections.OrderedDict)
_FACTORIES = (int, float, bool, str, list, dict)


class NotPlainError(Exception):
    """The scratch holds something that has no frozen form."""


class Freezer:
    """`place_of` finds a deck's own card. `shared` has the ids of data outside the game."""

    def __init__(
        self, place_of: Callable[[Card], tuple[int, int] | None], shared: Collection[int]
    ) -> None:
        self._place_of, self._shared = place_of, shared
        self._met: set[int] = set()
        self.size = 0
        """How many values the last scratch held."""

    def freeze(self, scratch: dict[Any, Any]) -> Frozen | None:
        self._met.clear()
        self.size = 0
        try:
            return self.value(scratch)
        except (NotPlainError, RecursionError):
            return None

    def value(self, value: Any) -> Frozen:
        self.size += 1
        kind = type(value)
        if kind in _ATOMS:
            return value if kind is not range else (range, value.start, value.stop, value.step)
        if kind is float:
            return float, value.hex()
        if kind in (bool, fractions.Fraction) or isinstance(value, enum.Enum):
            return kind, value
        if isinstance(value, Card):
            place = self._place_of(value)
            return (
                (Card, place) if place else (Card, value.rank, value.suit, self.value(value.value))
            )
        if isinstance(value, Laid):
            return (
                Laid,
                self.value(value.card),
                value.seat,
                value.position,
                value.face_up,
                value.depth,
            )
        if kind is not tuple:
            # A list that is also reached another way would come apart from itself in a copy.
            if id(value) in self._met or id(value) in self._shared:
                raise NotPlainError
            self._met.add(id(value))
        if kind in _SEQUENCES:
            return kind, None, *map(self.value, value)
        if kind is collections.deque:
            return kind, value.maxlen, *map(self.value, value)
        factory = getattr(value, "default_factory", None)
        if kind in _MAPPINGS or (kind is collections.defaultdict and factory in _FACTORIES):
            return kind, factory, *map(self.value, value), *map(self.value, value.values())
        raise NotPlainError


def thaw(frozen: Frozen, card_at: Callable[[int, int], Card]) -> Any:
    if type(frozen) is not tuple:
        return frozen
    kind, first, *rest = frozen
    if kind is float:
        return float.fromhex(first)
    if kind is range:
        return range(first, *rest)
    if kind is Card:
        return Card(first, rest[0], value=thaw(rest[1], card_at)) if rest else card_at(*first)
    if kind is Laid:
        seat, position, face_up, depth = rest
        card = thaw(first, card_at)
        return Laid(card=card, seat=seat, position=position, face_up=face_up, depth=depth)
    items = [thaw(item, card_at) for item in rest]
    if kind in _SEQUENCES:
        return kind(items)
    if kind is collections.deque:
        return kind(items, first)
    if issubclass(kind, dict):
        mapping = kind(first) if first else kind()
        for key, value in zip(items, items[len(items) // 2 :], strict=False):
            mapping[key] = value
        return mapping
    return first
