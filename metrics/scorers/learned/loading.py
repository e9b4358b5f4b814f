"""Loads each model in a thread of its own, once per process and again if its files change.

Whoever waits sees the progress and may give up; a download goes on for the next caller.
"""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from ... import downloads, progress
from ...errors import NoScore
from .catalogue import revision

T = TypeVar("T")

_MOST_MODELS = 8
_RETRY_SECONDS = 20  # so that typing while offline does not call the hub at every key

_loads: dict[Hashable, "_Load"] = {}
_lock = threading.Lock()
# transformers imports lazily and patches torch while it loads; neither is safe in two threads.
one_at_a_time = threading.RLock()


class _Load:
    def __init__(self, make: Callable[..., Any], name: str, details: tuple[Hashable, ...]) -> None:
        self.status: tuple[str, float | None] = (f"Loading {name}", None)
        self.done = threading.Event()
        self.model: Any = None
        self.failure: str | None = None
        self.failed_at = float("inf")
        self.may_download = downloads.are_permitted()
        self.was_refused = False
        self.revision: str | None = None
        threading.Thread(target=self._run, args=(make, name, details), daemon=True).start()

    def is_outdated(self, current_revision: str | None) -> bool:
        if not self.done.is_set():
            return False
        may_retry = self.was_refused or time.monotonic() > self.failed_at + _RETRY_SECONDS
        return may_retry or self.revision != current_revision

    def _run(self, make: Callable[..., Any], name: str, details: tuple[Hashable, ...]) -> None:
        try:
            self.revision = revision(name)
            with (
                progress.watched_by(lambda *status: setattr(self, "status", status)),
                downloads.permission(self.may_download),
            ):
                self.model = make(name, *details)
            self.revision = self.revision or revision(name)  # it has just been downloaded
        except Exception as error:  # a model's files can be wrong in any way at all
            cause = str(error).strip().partition("\n")[0]
            self.failure = (
                cause if isinstance(error, NoScore) else f"{name} failed to load: {cause}"
            )
            self.failed_at = time.monotonic()
            self.was_refused = isinstance(error, downloads.DownloadRefused)
        finally:
            self.done.set()


def loaded(make: Callable[..., T], name: str, *details: Hashable) -> T:
    """Returns make(name, *details), made once for all callers. Any failure is raised as NoScore."""
    key, current_revision = (make, name, details), revision(name)
    with _lock:
        load = _loads.pop(key, None)
        if load is None or load.is_outdated(current_revision):
            load = _Load(make, name, details)
        _loads[key] = load
        if len(_loads) > _MOST_MODELS:
            del _loads[next(iter(_loads))]
    while not load.done.wait(0.1):
        progress.report(*load.status)
    if load.was_refused and downloads.are_permitted():  # a visitor had begun it
        return loaded(make, name, *details)
    if load.failure:
        raise NoScore(load.failure)
    return cast(T, load.model)
