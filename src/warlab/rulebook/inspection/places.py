"""The places where a rule could keep something outside the game, and what they once held."""

import contextlib
import functools
import itertools
import operator
import types
from collections.abc import Callable, Iterable
from typing import Any

import attrs

UNBOUND = object()
_MAPPINGS = (dict, types.MappingProxyType)


@attrs.frozen
class Route:
    """How a hook's code comes to something."""

    name: str
    line: str


@attrs.frozen(eq=False)
class Found:
    """Something that a hook can reach or, with a `key`, one name in it."""

    route: Route
    holder: Any
    key: str = ""

    @property
    def identity(self) -> tuple[int, str]:
        return id(self.holder), self.key

    @property
    def variable(self) -> str:
        """The name by which code would assign to it."""
        return self.route.name if type(self.holder) is types.CellType else self.key


def bound(holder: Any, key: str) -> Any:
    """What a namespace, cell or object itself has under a name, with none of its code being run."""
    if type(holder) is dict:
        return holder.get(key, UNBOUND)
    slot = getattr(type(holder), key, None)
    if type(holder) is types.CellType or (_is_slot(slot) and not isinstance(holder, type)):
        try:
            return slot.__get__(holder)  # type: ignore[union-attr]
        except (AttributeError, ValueError):
            return UNBOUND
    return getattr(holder, "__dict__", {}).get(key, UNBOUND)


def _is_slot(member: object) -> bool:
    return isinstance(member, types.MemberDescriptorType)


def contents(container: Any) -> list[Any]:
    return [*itertools.chain.from_iterable(_views(container))]


def _views(container: Any) -> list[Iterable[Any]]:
    return [container, container.values()] if isinstance(container, _MAPPINGS) else [container]


class Snapshot:
    """What some containers and names hold now, down to which objects."""

    def __init__(self, places: Iterable[Found]) -> None:
        self._kept = {place: _held(place) for place in places}
        # `has_changed` may follow every call of a hook, so its loops all run in C.
        self._containers = [place.holder for place in self._kept if not place.key]
        self._views = [view for holder in self._containers for view in _views(holder)]
        self._readers = [_reader(place) for place in self._kept if place.key]
        self._sizes, self._values = [*map(len, self._containers)], [*self._now()]

    def __bool__(self) -> bool:
        return bool(self._kept)

    def _now(self) -> Iterable[Any]:
        return itertools.chain(map(operator.call, self._readers), *self._views)

    def has_changed(self) -> bool:
        if [*map(len, self._containers)] != self._sizes:
            return True
        return not all(map(operator.is_, self._now(), self._values))

    def changes(self) -> list[Found]:
        return [
            place
            for place, kept in self._kept.items()
            if len(now := _held(place)) != len(kept) or not all(map(operator.is_, now, kept))
        ]

    def restore(self) -> None:
        for place in self.changes() if self.has_changed() else ():
            with contextlib.suppress(AttributeError, TypeError):
                (_rebind if place.key else _refill)(place, self._kept[place])


def _held(place: Found) -> list[Any]:
    return [bound(place.holder, place.key)] if place.key else contents(place.holder)


def _reader(place: Found) -> Callable[[], object]:
    holder, key = place.holder, place.key
    names = holder if type(holder) is dict else getattr(holder, "__dict__", None)
    if names is None or _is_slot(getattr(type(holder), key, None)):
        return functools.partial(bound, holder, key)
    return functools.partial(names.get, key, UNBOUND)


def _rebind(place: Found, kept: list[Any]) -> None:
    holder, key, [value] = place.holder, place.key, kept
    if type(holder) is not dict:
        delattr(holder, key) if value is UNBOUND else setattr(holder, key, value)
    elif value is UNBOUND:
        holder.pop(key, None)
    else:
        holder[key] = value


def _refill(place: Found, kept: list[Any]) -> None:
    holder = place.holder
    holder.clear()
    if isinstance(holder, dict):
        for key, value in zip(kept, kept[len(kept) // 2 :], strict=False):
            holder[key] = value
    else:
        (holder.update if isinstance(holder, set) else holder.extend)(kept)
