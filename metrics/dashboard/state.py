"""A tab's cache of values that are derived from the workspace, and can be computed again."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from .streamlit_internals import session_id
from .tab_state import of_this_tab

T = TypeVar("T")


@dataclass
class Cache:
    entries: dict[str, tuple[object, Any]] = field(default_factory=dict)
    is_heavy: bool = False  # it has held a large corpus


caches_by_session: WeakValueDictionary[str, Cache] = WeakValueDictionary()


def latest(name: str, inputs: object, compute: Callable[[], T]) -> T:
    """compute(), done again only when `inputs` change."""
    entries = _own_cache().entries
    held = entries.get(name)
    if held is None or held[0] != inputs:
        held = entries[name] = inputs, compute()
    return cast(T, held[1])


def derived(kind: type[T]) -> T:
    """The tab's one instance of a dataclass. Unlike `of_this_tab`'s, it may be dropped at any time."""
    return latest(kind.__qualname__, None, kind)


def mark_heavy() -> None:
    _own_cache().is_heavy = True


def drop_latest(name: str) -> None:
    _own_cache().entries.pop(name, None)


def drop_all(but: Collection[str] = ()) -> None:
    cache = _own_cache()
    cache.entries = {name: held for name, held in cache.entries.items() if name in but}


def _own_cache() -> Cache:
    cache = of_this_tab(Cache)
    if session := session_id():
        caches_by_session[session] = cache
    return cache
