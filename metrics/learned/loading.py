"""Loads each model once per process, in a thread of its own.

Whoever waits sees the progress and may give up; a download goes on for the next caller.
"""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from .. import progress
from ..errors import NoScore

T = TypeVar("T")

_MOST_MODELS = 6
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
        threading.Thread(target=self._run, args=(make, name, details), daemon=True).start()

    def _run(self, make: Callable[..., Any], name: str, details: tuple[Hashable, ...]) -> None:
        try:
            with progress.watched_by(lambda *status: setattr(self, "status", status)):
                self.model = make(name, *details)
        except Exception as error:  # a model's files can be wrong in any way at all
            cause = str(error).strip().partition("\n")[0]
            self.failure = (
                cause if isinstance(error, NoScore) else f"{name} failed to load: {cause}"
            )
            self.failed_at = time.monotonic()
        finally:
            self.done.set()


def loaded(make: Callable[..., T], name: str, *details: Hashable) -> T:
    """make(name, *details), shared by all callers. Any failure is raised as NoScore."""
    key = make, name, details
    with _lock:
        load = _loads.pop(key, None)
        if load is None or time.monotonic() > load.failed_at + _RETRY_SECONDS:
            load = _Load(make, name, details)
        _loads[key] = load
        if len(_loads) > _MOST_MODELS:
            del _loads[next(iter(_loads))]
    while not load.done.wait(0.1):
        progress.report(*load.status)
    if load.failure:
        raise NoScore(load.failure)
    return cast(T, load.model)
