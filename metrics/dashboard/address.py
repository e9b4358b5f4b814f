"""The page's address: read when the user arrives or goes back, and written at every run."""

from dataclasses import dataclass

import streamlit as st

from .state import of_this_tab
from .streamlit_internals import came_by_back_or_forward


@dataclass
class _Arrival:
    page: str = ""
    is_fresh: bool = True


def arrive_at(page: str) -> None:
    arrival = of_this_tab(_Arrival)
    arrival.is_fresh = page != arrival.page or came_by_back_or_forward()
    arrival.page = page


def asked_address() -> dict[str, str]:
    """The address's parameters, if the user has just come by it, and otherwise none.

    In later runs the browser's copy lags behind, and would undo the user's last click.
    """
    return st.query_params.to_dict() if of_this_tab(_Arrival).is_fresh else {}


def publish(**parameters: object) -> None:
    """Sets these parameters and leaves the others. An empty one is taken out."""
    before = st.query_params.to_dict()
    after = {name: str(value) for name, value in (before | parameters).items() if value}
    if after != before:
        st.query_params.from_dict(after)
