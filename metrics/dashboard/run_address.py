"""The address of a page that shows a run. It holds ids and numbers, and none of the user's text.

?run=ID&view=NAME&segment=NUMBER        the segment goes by its place, from 1
"""

from collections.abc import Sequence

import streamlit as st

from ..api.runs.model import SAMPLE_PREFIX
from ..reading.samples import samples
from .address import asked_address, publish
from .blinding import WHY_CLOSED
from .loaded_corpus import loaded
from .runs import current_run, find_run, open_run


def follow_run_address(views: Sequence[str] = ()) -> None:
    """Opens the run that the address names and, given the page's `views`, its view and segment."""
    asked = asked_address()
    if "run" not in asked:
        return
    if not (run := find_run(asked["run"])):
        why = "The run at this address was deleted, or is someone else's."
        if asked["run"].removeprefix(SAMPLE_PREFIX) in samples():
            why = f"The sample at this address is closed {WHY_CLOSED}."
        st.toast(why, duration=20)  # a message in the page would go with the next redraw
        return
    open_run(run)
    if views:
        source, number = loaded(), asked.get("segment", "")
        is_there = number.isdecimal() and len(number) < 10 and 0 < int(number) <= len(source.corpus)
        source.open_working(int(number) - 1 if is_there else None)
        if tab := next((each for each in views if _slug(each) == asked.get("view")), ""):
            source.change_view(tab=tab)


def publish_run_address(views: Sequence[str] = ()) -> None:
    source, run = loaded(), current_run()
    if not views:
        publish(run=run.id)
        return
    view, segment = source.view, source.open_segment
    number = None if segment is None else segment + 1
    publish(run=run.id, view=_slug(view.tab if view.tab in views else views[0]), segment=number)


def _slug(title: str) -> str:
    return title.lower().replace(" ", "-")
