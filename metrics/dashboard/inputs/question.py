"""Shows why files cannot be scored yet, with a button for each answer."""

import re
from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...core.errors import AmbiguousInput, InputError, Setting
from ..frame import literal, row, say
from ..tables import show_sheet
from ..templating import render
from .preview import Previewed, first_rows, own_rows


def is_asking(error: InputError | None) -> bool:
    return isinstance(error, AmbiguousInput) and bool(error.answers)


def show_refusal(
    key: str, error: InputError, take: Callable[[Setting], None], files: Sequence[Previewed] = ()
) -> DeltaGenerator:
    """A question stands over the first rows that it is about. Returns the row of buttons."""

    def take_all(settings: Sequence[Setting]) -> None:
        for setting in settings:
            take(setting)

    is_question = is_asking(error)
    with st.container(border=is_question, key=f"question {key}"):
        if is_question:
            # What follows the question lists the columns, which the buttons and rows show here.
            text = re.sub(r"(?<=\?) It (has|could be) .*", "", str(error))
            st.html(render("page.html", "question", text))
        else:
            say("error", str(error))
        with (buttons := row()):
            for at, answer in enumerate(error.answers):
                st.button(
                    literal(answer.label), key=f"{key} answer {at} {answer.settings}",
                    type="primary" if at == 0 else "secondary", on_click=take_all,
                    args=(answer.settings,),
                )  # fmt: skip
        if isinstance(error, AmbiguousInput) and is_question:
            if rows := first_rows(error.rows) if error.rows else own_rows(files, error):
                show_sheet(rows, f"{key} asked rows")
    return buttons
