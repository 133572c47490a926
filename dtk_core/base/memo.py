"""A cache that is bounded by the size of what it holds."""

from collections.abc import Hashable
from operator import itemgetter
from threading import Lock
from typing import Any

from cachetools import LRUCache


class SizedCache:
    """Forgets the least recently used values once their sizes pass `capacity`. Threads may share it."""

    def __init__(self, capacity: int) -> None:
        self._entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(capacity, getsizeof=itemgetter(1))
        self._lock = Lock()

    def get(self, key: Hashable) -> Any:
        """The value, or None."""
        with self._lock:
            try:
                return self._entries[key][0]
            except KeyError:  # Quicker than `get`, which looks the key up twice.
                return None

    def put(self, key: Hashable, value: Any, size: int) -> None:
        with self._lock:
            if size <= self._entries.maxsize:
                self._entries[key] = value, size

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
