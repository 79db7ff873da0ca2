"""Checking, after each batch of games, that a rule's `functools` caches cannot change an answer.

A cache that holds cards would hide what a hook reads of them, and one that holds a list could hand
back a list that the hook has since changed. Numbers, text and tuples of those are harmless.
"""

import dataclasses
import enum
import gc
import itertools
from collections.abc import Iterable
from typing import Any

from warlab.rulebook.purity.allowed import CONSTANTS


class CacheWatch:
    """Looks through the new entries of one cache.

    An instance of `rule_class` is allowed there, since a cached method has it as an argument.
    """

    def __init__(self, cache: Any, rule_class: type) -> None:
        self._cache, self._seen = cache, (0, 0)
        self._plain = *CONSTANTS, object, rule_class

    def unsafe_value(self) -> object | None:
        """Return a value that has come into the cache and is not plain, if there is one."""
        info = self._cache.cache_info()
        (misses, size), self._seen = self._seen, (info.misses, info.currsize)
        if self._seen == (misses, size):
            return None
        # Entries come last in a cache that has no limit, and leave only if it is cleared.
        grew = info.maxsize is None and info.misses - misses == info.currsize - size
        return self._among(self._entries(size if grew else 0, info.maxsize is None))

    def _among(self, values: Iterable[Any]) -> object | None:
        """Return the first value, or item of one, that is mutable or is a card."""
        for value in values:
            if type(value) in self._plain or isinstance(value, enum.Enum | type):
                continue
            parts = value if isinstance(value, tuple | frozenset) else _frozen_fields(value)
            if (unsafe := value if parts is None else self._among(parts)) is not None:
                return unsafe
        return None

    def _entries(self, start: int, is_unlimited: bool) -> list[object]:
        """The cache's keys and results. Only the garbage collector can list them."""
        cache, found = self._cache, list[object]()
        for held in gc.get_referents(cache):
            if held is vars(cache) or held is cache.__wrapped__ or _is_index(held):
                continue
            is_content = is_unlimited and type(held) is dict
            found += itertools.islice(held.items(), start, None) if is_content else [held]
        return found


def _is_index(held: object) -> bool:
    """Whether this is a limited cache's own dictionary, whose entries are listed apart from it."""
    return type(held) is dict and all(
        type(link).__module__ == "functools" for link in itertools.islice(held.values(), 1)
    )


def _frozen_fields(value: Any) -> list[object] | None:
    if not getattr(getattr(value, "__dataclass_params__", None), "frozen", False):
        return None
    return [getattr(value, field.name) for field in dataclasses.fields(value)]
