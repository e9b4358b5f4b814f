"""A least-recently-used cache whose size is limited in bytes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class BoundedCache(Generic[K, V]):
    def __init__(self, most_bytes: int, size_of: Callable[[K, V], int]) -> None:
        self.most_bytes = most_bytes
        self.bytes = 0
        self._size_of = size_of
        self._values: OrderedDict[tuple[Hashable, K], V] = OrderedDict()
        self._lock = threading.Lock()

    def get_all(
        self, owner: Hashable, keys: Sequence[K], compute: Callable[[list[K]], Sequence[V]]
    ) -> list[V]:
        """Return each key's value. The missing ones are computed together, in one call of `compute`.

        `owner` keeps the values of different models apart.
        """
        found = {}
        with self._lock:
            for key in keys:
                if (owner, key) in self._values:
                    self._values.move_to_end((owner, key))
                    found[key] = self._values[owner, key]
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            fresh = dict(zip(missing, compute(missing), strict=True))
            self._store(owner, fresh)
            found |= fresh
        return [found[key] for key in keys]

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
            self.bytes = 0

    def _store(self, owner: Hashable, fresh: dict[K, V]) -> None:
        with self._lock:
            for key, value in fresh.items():
                if (owner, key) not in self._values:
                    self._values[owner, key] = value
                    self.bytes += self._size_of(key, value)
            while self.bytes > self.most_bytes:
                (_, key), value = self._values.popitem(last=False)
                self.bytes -= self._size_of(key, value)
