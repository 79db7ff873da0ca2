"""A rule's `game.scratch` as a value that can be compared, kept, and made into a dictionary again.

Two frozen forms are equal only if nothing could tell their originals apart. Types and order count,
so 1 is not True, and so does which objects are one and the same. A set's order depends on its
history, so a set has no frozen form.
"""

import collections
import enum
import fractions
from collections.abc import Callable, Mapping
from typing import Any

import attrs

from warlab.game.cards import Card
from warlab.game.view import Laid
from warlab.rulebook.inspection.reach import is_library

Frozen = Any
"""A plain value, or a tuple: a kind, a detail, and the frozen forms of what it holds."""

_PLAIN = frozenset([type(None), int, str, bytes])
_MAPPINGS = (dict, collections.Counter, collections.OrderedDict, collections.defaultdict)

# The kinds that are not classes.
_ITSELF, _OUTSIDE, _IN_THE_DECK, _MET_BEFORE = range(4)


class NotPlainError(Exception):
    """Its text is the type of what has no frozen form."""


class Freezer:
    """`place_of` finds a deck's own card. `outside` has what the rules can reach, by id."""

    def __init__(
        self, place_of: Callable[[Card], tuple[int, int] | None], outside: Mapping[int, object]
    ) -> None:
        self._place_of, self._outside = place_of, outside
        self._met: dict[int, int] = {}
        self.size = 0
        """How many values the last scratch held."""
        self.obstacle: str | None = None
        """The type that last left a scratch with no frozen form."""

    def freeze(self, scratch: dict[Any, Any]) -> Frozen | None:
        self._met.clear()
        self.size = 0
        try:
            return self._frozen(scratch)
        except NotPlainError as error:
            self.obstacle = str(error)
        except RecursionError:
            self.obstacle = "loop of references"
        return None

    def _frozen(self, value: Any) -> Frozen:
        self.size += 1
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind in (bool, float, range, fractions.Fraction) or isinstance(value, enum.Enum):
            return _ITSELF, (value, kind, repr(value))
        if id(value) in self._outside:
            return _OUTSIDE, id(value)
        if isinstance(value, Card) and (place := self._place_of(value)):
            return _IN_THE_DECK, place
        if id(value) in self._met:
            return _MET_BEFORE, self._met[id(value)]
        detail, parts = self._taken_apart(value)
        frozen = value.__class__, detail, *map(self._frozen, parts)
        self._met[id(value)] = len(self._met)
        return frozen

    def _taken_apart(self, value: Any) -> tuple[object, Any]:
        kind = value.__class__
        if kind in (list, tuple):
            return None, value
        if kind is collections.deque:
            return value.maxlen, value
        if kind in _MAPPINGS:
            return None, [getattr(value, "default_factory", None), *value, *value.values()]
        if kind in (Card, Laid):
            return None, attrs.astuple(value, recurse=False)
        if id(kind) in self._outside and _is_named_tuple(kind):
            return None, tuple.__iter__(value)
        if id(kind) in self._outside and _is_simple_class(kind):
            return tuple(vars(value)), vars(value).values()
        raise NotPlainError(kind.__name__)

    def thaw(self, whole: Frozen, card_at: Callable[[int, int], Card]) -> Any:
        made: list[object] = []

        def thawed(frozen: Frozen) -> Any:
            if type(frozen) is not tuple:
                return frozen
            kind, detail, *parts = frozen
            if kind == _ITSELF:
                return detail[0]
            if kind == _OUTSIDE:
                return self._outside[detail]
            if kind == _IN_THE_DECK:
                return card_at(*detail)
            if kind == _MET_BEFORE:
                return made[detail]
            value = _put_together(kind, detail, [*map(thawed, parts)])
            made.append(value)
            return value

        return thawed(whole)


def _put_together(kind: Any, detail: Any, parts: list[Any]) -> Any:
    if kind is list:
        return parts
    if issubclass(kind, tuple):
        return tuple.__new__(kind, parts)
    if kind is collections.deque:
        return kind(parts, detail)
    if kind in _MAPPINGS:
        factory, *items = parts
        mapping = kind(factory) if factory else kind()
        for key, value in zip(items, items[len(items) // 2 :], strict=False):
            mapping[key] = value
        return mapping
    if kind in (Card, Laid):
        return kind(**dict(zip(attrs.fields_dict(kind), parts, strict=True)))
    instance = object.__new__(kind)
    vars(instance).update(zip(detail, parts, strict=True))
    return instance


def _is_named_tuple(kind: type) -> bool:
    return kind.__bases__ == (tuple,) and vars(kind).get("__slots__") == ()


def _is_simple_class(kind: type) -> bool:
    """Whether it is a rule's own, and an instance is no more than its `__dict__`."""
    members = vars(kind)
    has_more = kind.__bases__ != (object,) or "__slots__" in members or "__del__" in members
    return "__dict__" in members and not has_more and not is_library(kind.__module__)
