"""Keeps what was read from an object on the object, so that it is freed with it."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, Protocol, TypeVar, cast

T = TypeVar("T")
Reader = TypeVar("Reader", bound=Callable[..., Any])


class kept_property(Generic[T]):
    """`functools.cached_property` without Python 3.11's lock, which costs more than many readings."""

    def __init__(self, read: Callable[[Any], T]) -> None:
        self.read, self.__doc__ = read, read.__doc__

    def __get__(self, owner: object, _: type | None = None) -> T:
        if owner is None:
            return cast(T, self)
        value = self.read(owner)
        setattr(owner, self.read.__name__, value)
        return value


class _Keeper(Protocol):
    readings: dict[Hashable, Any]


def kept(read: Reader) -> Reader:
    """Caches a function in its first argument's `readings`.

    An `lru_cache` would keep each text alive until the cycle collector had visited all its parts.
    """

    @wraps(read)
    def read_once(owner: _Keeper, *settings: Hashable) -> Any:
        key = read, settings
        reading = owner.readings.get(key)
        if reading is None:
            reading = owner.readings[key] = read(owner, *settings)
        return reading

    return cast(Reader, read_once)
