"""Gives the memory of closed and refused corpora back to the system."""

import ctypes
import gc
import sys
import threading
import time
from asyncio import AbstractEventLoop

from .state import caches_by_session
from .streamlit_internals import close_if_away, is_connected

_TICK_SECONDS = 3
_AWAY_SECONDS = 12  # Streamlit itself keeps a closed tab's session for minutes

_is_due = threading.Event()


def give_back_soon() -> None:
    """Not at once, since the page that asks, and the work that it cancels, still hold the corpus."""
    _is_due.set()


def tidy_forever(loop: AbstractEventLoop) -> None:
    last_seen: dict[str, float] = {}
    while True:
        was_due = _is_due.is_set()
        _is_due.clear()
        time.sleep(_TICK_SECONDS)
        if was_due:
            _give_back()
        last_seen = _empty_closed_tabs(last_seen, loop)


def _empty_closed_tabs(last_seen: dict[str, float], loop: AbstractEventLoop) -> dict[str, float]:
    """Empties the caches of tabs that stay away, which also stops their background work."""
    now, seen = time.monotonic(), {}
    for session, cache in caches_by_session.copy().items():
        is_open = is_connected(session)
        seen[session] = now if is_open else last_seen.get(session, now)
        if now - seen[session] > _AWAY_SECONDS and cache.entries:
            cache.entries = {}
            # Its widgets' callbacks hold the corpus too. A tab that returns starts from the workspace.
            if cache.is_heavy:
                loop.call_soon_threadsafe(close_if_away, session)
            give_back_soon()
    return seen


def _give_back() -> None:
    gc.collect()
    if "pyarrow" in sys.modules:
        import pyarrow  # waits if another thread is still importing it

        pyarrow.default_memory_pool().release_unused()
    # glibc keeps what is freed until it is told otherwise.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
