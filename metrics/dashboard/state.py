"""The one cache of a browser tab. Whatever the user would miss belongs in the workspace instead."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import streamlit as st

from .streamlit_internals import session_id

T = TypeVar("T")


@dataclass
class Cache:
    # What can be computed again, with the inputs that gave it. It is dropped to free memory.
    entries: dict[str, tuple[object, Any]] = field(default_factory=dict)
    # Small facts about the tab itself, such as which dialog is open. They last as long as it does.
    facts: dict[str, Any] = field(default_factory=dict)
    is_heavy: bool = False  # it has held a large corpus


caches_by_session: WeakValueDictionary[str, Cache] = WeakValueDictionary()


def latest(name: str, inputs: object, compute: Callable[[], T]) -> T:
    """compute(), done again only when `inputs` change or the entry was dropped."""
    entries = _own_cache().entries
    held = entries.get(name)
    if held is None or held[0] != inputs:
        held = entries[name] = inputs, compute()
    return cast(T, held[1])


def derived(kind: type[T]) -> T:
    """The entry that is the tab's one instance of a dataclass."""
    return latest(kind.__qualname__, None, kind)


def of_this_tab(kind: type[T]) -> T:
    """The fact that is the tab's one instance of a dataclass, made with its defaults at first."""
    facts, name = _own_cache().facts, f"{kind.__module__}.{kind.__qualname__}"
    if name not in facts:
        facts[name] = kind()
    return cast(T, facts[name])


def mark_heavy() -> None:
    _own_cache().is_heavy = True


def drop_latest(name: str) -> None:
    _own_cache().entries.pop(name, None)


def drop_all(but: Collection[str] = ()) -> None:
    cache = _own_cache()
    cache.entries = {name: held for name, held in cache.entries.items() if name in but}


def _own_cache() -> Cache:
    if "cache" not in st.session_state:
        st.session_state["cache"] = Cache()
    cache: Cache = st.session_state["cache"]
    if session := session_id():
        caches_by_session[session] = cache
    return cache
