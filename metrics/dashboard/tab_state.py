"""State that lasts as long as a browser tab's connection, and is not worth saving."""

from typing import TypeVar, cast

import streamlit as st

T = TypeVar("T")


def of_this_tab(kind: type[T]) -> T:
    """The tab's one instance of a dataclass, made with its defaults at first."""
    key = f"{kind.__module__}.{kind.__qualname__}"
    if key not in st.session_state:
        st.session_state[key] = kind()
    return cast(T, st.session_state[key])
