"""The locations where a rule could keep data outside the game, and snapshots of what they hold.

A location is a container (a list, dictionary or set), or one name in a namespace, closure or
object. `reach.py` finds the locations, and `outside.py` takes the snapshots and compares them.
"""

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
    """How a hook's code comes to an object, for messages: the name that it uses, and where."""

    name: str
    line: str

    def at(self, line: str) -> str:
        return f"`{self.name}` ({line})" if line else f"`{self.name}`"

    def __str__(self) -> str:
        return self.at(self.line)


@attrs.frozen(eq=False)
class Location:
    """An object that a hook can reach or, with a `key`, one name in that object."""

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
    """Return the value of a name in a namespace, cell or object, or else UNBOUND.

    Unlike `getattr`, it runs none of the object's code.
    """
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
    """A container's items. For a dictionary, its keys and then its values."""
    return [*itertools.chain.from_iterable(_views(container))]


def _views(container: Any) -> list[Iterable[Any]]:
    return [container, container.values()] if isinstance(container, _MAPPINGS) else [container]


class Snapshot:
    """What some locations hold at one moment. Contents are compared by identity, not equality."""

    def __init__(self, locations: Iterable[Location] = ()) -> None:
        distinct = {location.identity: location for location in reversed([*locations])}
        self._keep({location: _held(location) for location in reversed(distinct.values())})

    def _keep(self, kept: dict[Location, list[Any]]) -> None:
        self._kept = kept
        # `has_changed` may follow every call of a hook, so its loops all run in C.
        containers = [location for location in kept if not location.key]
        names = [location for location in kept if location.key]
        self._containers = [location.holder for location in containers]
        self._views = [view for holder in self._containers for view in _views(holder)]
        self._readers = [*map(_reader, names)]
        self._sizes = [
            len(kept[location]) // len(_views(location.holder)) for location in containers
        ]
        self._values = [*itertools.chain.from_iterable(kept[p] for p in (*names, *containers))]

    @property
    def locations(self) -> list[Location]:
        return list(self._kept)

    def part(self, locations: Iterable[Location]) -> "Snapshot":
        """Return the same moment's snapshot of only some of the locations."""
        identities, part = {location.identity for location in locations}, Snapshot()
        part._keep({p: held for p, held in self._kept.items() if p.identity in identities})
        return part

    def __bool__(self) -> bool:
        return bool(self._kept)

    def _now(self) -> Iterable[Any]:
        return itertools.chain(map(operator.call, self._readers), *self._views)

    def has_changed(self) -> bool:
        if [*map(len, self._containers)] != self._sizes:
            return True
        return not all(map(operator.is_, self._now(), self._values))

    def changes(self) -> list[Location]:
        """Return the locations that no longer hold what they did."""
        if not self.has_changed():
            return []
        return [
            location
            for location, kept in self._kept.items()
            if len(now := _held(location)) != len(kept) or not all(map(operator.is_, now, kept))
        ]

    def restore(self) -> None:
        """Put back what each location held, as far as Python allows."""
        for location in self.changes():
            with contextlib.suppress(AttributeError, TypeError):
                (_rebind if location.key else _refill)(location, self._kept[location])


def _held(location: Location) -> list[Any]:
    return [bound(location.holder, location.key)] if location.key else contents(location.holder)


def _reader(location: Location) -> Callable[[], object]:
    """Return the quickest function that reads a name's present value."""
    holder, key = location.holder, location.key
    names = holder if type(holder) is dict else getattr(holder, "__dict__", None)
    if names is None or _is_slot(getattr(type(holder), key, None)):
        return functools.partial(bound, holder, key)
    return functools.partial(names.get, key, UNBOUND)


def _rebind(location: Location, kept: list[Any]) -> None:
    holder, key, [value] = location.holder, location.key, kept
    if type(holder) is not dict:
        delattr(holder, key) if value is UNBOUND else setattr(holder, key, value)
    elif value is UNBOUND:
        holder.pop(key, None)
    else:
        holder[key] = value


def _refill(location: Location, kept: list[Any]) -> None:
    holder = location.holder
    holder.clear()
    if isinstance(holder, dict):
        for key, value in zip(kept, kept[len(kept) // 2 :], strict=False):
            holder[key] = value
    else:
        (holder.update if isinstance(holder, set) else holder.extend)(kept)
