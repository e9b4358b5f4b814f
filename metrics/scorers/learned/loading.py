"""Loads each model once per process, and again if its files change.

A load is a job of its own: whoever waits may give up, and the download goes on for the next caller.
"""

import threading
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from ...core import downloads
from ...core.errors import NoScore
from ...core.jobs import Job
from .catalogue import revision

T = TypeVar("T")

_MOST_MODELS = 8
_RETRY_SECONDS = 20  # so that typing while offline does not call the hub at every key

_loads: dict[Hashable, "_Load"] = {}  # the most recently used comes last
_lock = threading.Lock()
# transformers imports lazily and patches torch while it loads; neither is safe in two threads.
one_at_a_time = threading.RLock()


class _Load:
    def __init__(self, make: Callable[[], Any], name: str) -> None:
        self._revision, self._ended_at = revision(name), 0.0
        self.job = Job(partial(self._load, make, name), f"Loading {name}")

    def _load(self, make: Callable[[], Any], name: str) -> Any:
        try:
            model = make()
            self._revision = self._revision or revision(name)  # it has just been downloaded
            return model
        finally:
            self._ended_at = time.monotonic()

    def is_outdated(self, current_revision: str | None) -> bool:
        if not self.job.ended.is_set():
            return False
        if isinstance(self.job.error, downloads.DownloadRefused):  # the next caller may be the host
            return True
        if self.job.error and time.monotonic() > self._ended_at + _RETRY_SECONDS:
            return True
        return self._revision != current_revision


def loaded(make: Callable[..., T], name: str, *details: Hashable) -> T:
    """Return make(name, *details), made once for all callers. Any failure is raised as NoScore."""
    key, current_revision = (make, name, details), revision(name)
    with _lock:
        load = _loads.pop(key, None)
        if load is None or load.is_outdated(current_revision):
            load = _Load(partial(make, name, *details), name)
        _loads[key] = load
        if len(_loads) > _MOST_MODELS:
            del _loads[next(iter(_loads))]
    try:
        return cast(T, load.job.wait())
    except Exception as error:  # a model's files can be wrong in any way at all
        # Its traceback would keep this caller's texts alive for as long as the load is remembered.
        error.__traceback__ = None
        if isinstance(error, downloads.DownloadRefused) and downloads.are_permitted():
            return loaded(make, name, *details)  # a visitor had begun it
        cause = str(error).strip().partition("\n")[0]
        reason = cause if isinstance(error, NoScore) else f"{name} failed to load: {cause}"
        raise NoScore(reason) from None
