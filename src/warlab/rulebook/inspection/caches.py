"""Seeing that a `functools` cache holds nothing that could change an answer.

A cache that holds cards would hide what a hook reads of them, and one that holds a list could hand
back a list that the hook has since changed. Numbers, text and tuples of those are harmless.
"""

import enum
import gc
import itertools
from collections.abc import Iterable
from typing import Any

from warlab.rulebook.inspection.allowed import CONSTANTS


class CacheWatch:
    def __init__(self, cache: Any) -> None:
        self._cache, self._seen = cache, (0, 0)

    def stranger(self) -> object | None:
        """Something new in the cache that is not plain."""
        info = self._cache.cache_info()
        (misses, size), self._seen = self._seen, (info.misses, info.currsize)
        if self._seen == (misses, size):
            return None
        # Entries come last in a cache that has no limit, and leave only if it is cleared.
        grew = info.maxsize is None and info.misses - misses == info.currsize - size
        return _stranger(self._entries(size if grew else 0, info.maxsize is None))

    def _entries(self, start: int, is_unlimited: bool) -> list[object]:
        """A cache shows its content to the garbage collector alone."""
        cache, found = self._cache, list[object]()
        for held in gc.get_referents(cache):
            if held is vars(cache) or held is cache.__wrapped__ or _is_index(held):
                continue
            is_content = is_unlimited and type(held) is dict
            found += itertools.islice(held.items(), start, None) if is_content else [held]
        return found


def _is_index(held: object) -> bool:
    """A limited cache's own dictionary, which leads to entries that are listed apart from it."""
    return type(held) is dict and all(
        type(link).__module__ == "functools" for link in itertools.islice(held.values(), 1)
    )


def _stranger(values: Iterable[object]) -> object | None:
    for value in values:
        if isinstance(value, tuple | frozenset):
            if (inner := _stranger(value)) is not None:
                return inner
        elif type(value) not in (*CONSTANTS, object) and not isinstance(value, enum.Enum | type):
            return value
    return None
