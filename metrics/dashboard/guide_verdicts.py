"""The Guide's view of verdicts: the questions that they answer, and their track record."""

import streamlit as st

from ..evaluation.plan import Question
from ..evaluation.track_record import track_record
from ..reports.sheet import Heading, Sheet, Value
from ..reports.verdict_sheets import track_record_sheet
from .frame import notes, say
from .tables import show_sheet

_ASKED_WHEN = {
    Question.OWN: "you choose only your own columns, functions or judge",
    Question.CORRECT: "the references hold answers that can be checked",
    Question.FAITHFUL: "there are source documents and no references",
    Question.MEANING: "a model of meaning has scored",
    Question.WORDING: "none of the above holds",
}


def show_verdicts() -> None:
    say("answer", "A verdict answers the first of these questions that fits your data.")
    rows: list[list[Value]] = [[str(each), each.asked, _ASKED_WHEN[each]] for each in Question]
    headings = [Heading("Question"), Heading("Asks"), Heading("When")]
    questions, record = st.columns(2, gap="medium")
    with questions:
        show_sheet(Sheet("Questions", headings, rows), "questions")
    with record:
        show_sheet(track_record_sheet(track_record()), "track record")
        notes(
            "The track record takes every pair of systems that people's ratings tell apart, and "
            "counts how often the default verdict agrees. Questions without a row are not measured."
        )
