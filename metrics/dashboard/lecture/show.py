"""The lecture as it is projected: the step that the tab is at, under a thin bar of controls."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..address import asked_address, publish
from ..components import add_styles, ui_asset
from ..frame import row, switches
from ..pair.drafts import Drafts
from ..pair.example_picker import reset_buttons
from ..room.dock import dock
from ..settings import metric_switches
from ..templating import render
from .clicker import listen_for_steps, position
from .plan import PAGE, LectureStep
from .size_slide import show_size_slide
from .slides import show_text_slide


def follow_step_address() -> bool:
    """Whether the user has come by ?step=NUMBER, from 1. If so, the tab goes to that step."""
    number = asked_address().get("step", "")
    if is_named := number.isdecimal() and len(number) < 5:
        position().step = int(number) - 1
    return is_named


def show_step(bar: DeltaGenerator, steps: list[LectureStep]) -> None:
    at = position().step = max(0, min(position().step, len(steps) - 1))
    step, drafts = steps[at], Drafts(PAGE)
    publish(step=at + 1)
    example = step.part.example
    if example and drafts.current.example.id != example.id:
        drafts.show(example)
    drafts.pick_metric(step.metric)
    with bar:
        add_styles(ui_asset("slides.css"))
        listen_for_steps(len(steps))
        controls = row(width="content")
        dock().place = row(width="content")
        if example:
            metric_switches(drafts.settings, step.metric)
        else:
            switches()
    with st.container(key="slide"):
        if example is None:
            show_size_slide()
            return
        show_text_slide(step, drafts, controls)
        credit = example.credit or (example.note and "A model-written example.")
        if credit and not drafts.current.is_own_text:
            st.html(render("lecture.html", "credit", credit))
    with controls:
        reset_buttons(drafts)
