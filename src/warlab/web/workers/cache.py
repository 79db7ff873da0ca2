"""The lab's memory of recent results, so that Back, Reload and a download play nothing again."""

import sys
from collections import OrderedDict

# What a dictionary spends on an entry, beyond its key and its value, rounded up.
_ENTRY_BYTES = 200


class Cache:
    """Text by key, in at most `max_bytes` of memory. The least recently used is dropped first."""

    def __init__(self, max_bytes: int) -> None:
        self._free_bytes = self._max_bytes = max_bytes
        self._entries: OrderedDict[str, str] = OrderedDict()

    def get(self, key: str) -> str | None:
        if key in self._entries:
            self._entries.move_to_end(key)
        return self._entries.get(key)

    def put(self, key: str, text: str) -> None:
        """Keep the text, unless the key has one already or it could never fit."""
        if key in self._entries or _size(key, text) > self._max_bytes:
            return
        self._entries[key] = text
        self._free_bytes -= _size(key, text)
        while self._free_bytes < 0:
            self._free_bytes += _size(*self._entries.popitem(last=False))


def _size(key: str, text: str) -> int:
    return sys.getsizeof(key) + sys.getsizeof(text) + _ENTRY_BYTES
