"""Lecture: with Present on, live slides on the arrow keys. With it off, their plan."""

import streamlit as st

from metrics.dashboard.address import publish
from metrics.dashboard.display import display
from metrics.dashboard.frame import is_presenting, switches, toolbar
from metrics.dashboard.lecture.plan import plan
from metrics.dashboard.lecture.plan_view import show_plan
from metrics.dashboard.lecture.show import follow_step_address, show_step


def main() -> None:
    bar = toolbar("Lecture")
    if follow_step_address() and not is_presenting():
        display().is_presenting = True
        st.rerun()
    if is_presenting() and (steps := plan().steps):
        show_step(bar, steps)
        return
    publish(step=None)
    with bar:
        switches()
    show_plan()


if __name__ == "__main__":  # as Streamlit runs a page
    main()
