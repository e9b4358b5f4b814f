"""Rows that are parsed only as far as they are asked for, so that a limit can stop the work."""

from collections.abc import Iterable
from itertools import islice
from typing import Generic, TypeVar

from ...errors import InputError

T = TypeVar("T")


class Stream(Generic[T]):
    def __init__(self, items: Iterable[T]) -> None:
        self._rest = iter(items)
        self._read: list[T] = []
        self._failure: InputError | None = None

    def first(self, count: int) -> list[T]:
        if len(self._read) < count:
            if self._failure:  # the parser has stopped, which must not pass for the file's end
                raise self._failure
            try:
                self._read.extend(islice(self._rest, count - len(self._read)))
            except InputError as error:
                self._failure = error
                raise
        return self._read[:count]
