"""Freezing a rule's `game.scratch` into a hashable value, and making a dictionary of it again.

Cycle detection compares frozen scratches, and the fast engine's trees number them.

Two frozen forms are equal only if nothing could tell their originals apart. Types and order count,
so 1 is not True, and so does which objects are one and the same. A set's order depends on its
history, so a set has a frozen form only if the rules never go by that order.
"""

import collections
import enum
import fractions
import functools
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs

from warlab.game.cards import Card
from warlab.game.view import Laid
from warlab.rulebook.purity.lines import is_library
from warlab.rulebook.purity.locations import UNBOUND, bound
from warlab.rulebook.purity.outside import OutsideState
from warlab.rulebook.setup import Setup

Frozen = Any
"""A plain value, or a tuple: a kind, a detail, and the frozen forms of what it holds."""

_PLAIN = frozenset([type(None), int, str, bytes])
_FLAT_KINDS = _PLAIN | {bool}
_MAPPINGS = (dict, collections.Counter, collections.OrderedDict, collections.defaultdict)

# The kinds that are not classes.
_ITSELF, _OUTSIDE, _IN_THE_DECK, _MET_BEFORE, _FLAT = range(5)


class NotPlainError(Exception):
    """A scratch holds something with no frozen form. The message names its type."""


class Freezer:
    """Freezes and thaws the scratches of one variant. `place_of` finds a card in the deck."""

    def __init__(
        self,
        place_of: Callable[[Card], tuple[int, int, float | None] | None],
        outside: OutsideState,
    ) -> None:
        self._place_of, self._state, self._outside = place_of, outside, outside.objects
        self._met: dict[int, int] = {}
        self.size = 0
        """How many values the last scratch held."""
        self.obstacle: str | None = None
        """The type that last left a scratch with no frozen form."""

    def freeze(self, scratch: dict[Any, Any]) -> Frozen | None:
        """Return a scratch's frozen form, or None if it holds something that has none."""
        # The usual scratch, which may be frozen and thawed in every round.
        items = *scratch, *scratch.values()
        if _FLAT_KINDS.issuperset(kinds := tuple(map(type, items))):
            self.size = len(items)
            return _FLAT, (items, kinds)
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
        if kind is bool or isinstance(value, enum.Enum):
            return _ITSELF, (value, kind)
        if kind in (float, range, fractions.Fraction):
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
        """Return what `_put_together` needs to rebuild a value: a detail, and the values in it."""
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
        if kind in (set, frozenset):
            return None, self._in_a_fixed_order(value)
        if id(kind) in self._outside and (slots := _slots(kind)) is not None:
            fields = {name: bound(value, name) for name in slots} | getattr(value, "__dict__", {})
            fields = {name: each for name, each in fields.items() if each is not UNBOUND}
            return tuple(fields), fields.values()
        raise NotPlainError(kind.__name__)

    def _in_a_fixed_order(self, members: Any) -> list[Any]:
        if not self._state.ignores_set_order:
            raise NotPlainError("set, which it may go through in order,")
        # The text of such an object has its address, which differs from game to game.
        if any(" at 0x" in repr(each) for each in members):
            raise NotPlainError("set of objects")
        return sorted(members, key=repr)

    def thaw(self, whole: Frozen, card_at: Callable[..., Card]) -> Any:
        """Make a new dictionary from a frozen form. `card_at` is the inverse of `place_of`."""
        if whole[0] == _FLAT:
            items = whole[1][0]
            return dict(zip(items, items[len(items) // 2 :], strict=False))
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


def marked_cards(scratches: Iterable[Frozen], setup: Setup) -> set[int]:
    """Return the cards that scratches hold, if the deck has other copies of them.

    A rule can tell such a card from its copies with `is`, so they are no longer interchangeable.
    """
    if len(setup.copies) == len(setup.cards):
        return set()
    return {card for card in _cards_in(scratches) if len(setup.copies[setup.kinds[card]]) > 1}


def whereabouts(
    scratches: Iterable[Frozen], setup: Setup, piles: Iterable[Iterable[int]]
) -> list[tuple[int, int, int]]:
    """Return (card, pile number, index in the pile) for each of `marked_cards` in these piles."""
    marked = marked_cards(scratches, setup)
    return [
        (card, number, place)
        for number, pile in enumerate(piles if marked else ())
        for place, card in enumerate(pile)
        if card in marked
    ]


def _cards_in(values: Iterable[Frozen]) -> Iterator[int]:
    for kind, detail, *parts in (value for value in values if type(value) is tuple):
        yield from [detail[1]] if kind == _IN_THE_DECK else _cards_in(parts)


def _put_together(kind: Any, detail: Any, parts: list[Any]) -> Any:
    if kind in (list, set, frozenset):
        return kind(parts)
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
    for name, part in zip(detail, parts, strict=True):
        if name in (_slots(kind) or ()):
            object.__setattr__(instance, name, part)
        else:
            vars(instance)[name] = part
    return instance


def _is_named_tuple(kind: type) -> bool:
    return kind.__bases__ == (tuple,) and vars(kind).get("__slots__") == ()


@functools.lru_cache(256)
def _slots(kind: type) -> tuple[str, ...] | None:
    """The slots of a rule's own class. None if an instance may hold more than its attributes."""
    bases = kind.__mro__[:-1]
    if any(is_library(base.__module__) or "__del__" in vars(base) for base in bases):
        return None
    members = [member for base in bases for member in vars(base).items()]
    return tuple(name for name, each in members if isinstance(each, types.MemberDescriptorType))
