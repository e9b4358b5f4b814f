"""How long work reports its progress, and where it can be cancelled.

The work calls `report` or `checkpoint` now and then. Both call the current watcher, which is a
`Job` or the command line's progress line. The watcher cancels the work by raising `Cancelled`.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TypeVar

Watcher = Callable[[str, float | None], None]
T = TypeVar("T")

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_repeat_last_report: ContextVar[Callable[[], None]] = ContextVar("repeat", default=lambda: None)


class Cancelled(BaseException):
    """Raised by a watcher to stop the work. Not an Exception, so no handler swallows it."""


def report(message: str, done: float | None = None) -> None:
    """Tell the watcher what is going on. `done` runs from 0 to 1, or is None if it is unknown."""
    if watcher := _watcher.get():
        _repeat_last_report.set(partial(watcher, message, done))
        watcher(message, done)


def checkpoint() -> None:
    """Give the watcher a chance to cancel, by repeating the last report."""
    _repeat_last_report.get()()


def with_checkpoints(items: Iterable[T], every: int = 1) -> Iterator[T]:
    """Yield the items, with a checkpoint before each, or before one in `every`."""
    for at, item in enumerate(items):
        if at % every == 0:
            checkpoint()
        yield item


def current_watcher() -> Watcher | None:
    return _watcher.get()


@contextmanager
def watched_by(watcher: Watcher, message: str = "Working") -> Iterator[None]:
    """Send the block's reports to this watcher. Until the first, a checkpoint sends `message`."""
    outer_watcher, outer_repeat = _watcher.get(), _repeat_last_report.get()
    _watcher.set(watcher)
    _repeat_last_report.set(partial(watcher, message, None))
    try:
        yield
    finally:
        _watcher.set(outer_watcher)
        _repeat_last_report.set(outer_repeat)


@contextmanager
def stage(message: str, start: float, end: float) -> Iterator[None]:
    """Report a step of the work, and scale the step's own reports to run from `start` to `end`."""
    outer = _watcher.get()
    if outer is None:
        yield
        return
    with watched_by(lambda text, done: outer(text, start + (end - start) * (done or 0))):
        report(message, 0)
        yield
    _repeat_last_report.set(partial(outer, message, end))
