"""Lets long work report how far it is to whoever is watching, in the same thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float | None], None]

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda message, done: None)


class Cancelled(BaseException):
    """Raised by a watcher to stop the work. Not an Exception, so no handler swallows it."""


def report(message: str, done: float | None = None) -> None:
    """`done` runs from 0 to 1, or is None when the length of the work is unknown."""
    _watcher.get()(message, done)


def current_watcher() -> Watcher:
    return _watcher.get()


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def stage(message: str, start: float, end: float) -> Iterator[None]:
    """Report a step, and fit what the step reports into its share of the whole."""
    outer = _watcher.get()
    outer(message, start)
    with watched_by(lambda text, done: outer(text, start + (end - start) * (done or 0))):
        yield
