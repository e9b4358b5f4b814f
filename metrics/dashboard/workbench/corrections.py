"""Correcting a grade while reading: flipping it, or accepting its answer as one more reference."""

import streamlit as st

from ... import InputError
from ...evaluation.evaluate import Evaluation
from ...reports.marked_text import Button
from ...scorers.answers.correct import Correct
from ...scorers.answers.grade import Grade, Status
from ..frame import literal
from .focus import Bench


def grade_buttons(bench: Bench, system: int, segment: int, grade: Grade) -> list[Button]:
    if bench.own_marks is None:
        return []
    place = f"{system} {segment}"
    if bench.own_marks.is_corrected(system, segment):
        return [Button("Undo", f"flip {place}")]
    if grade.status == Status.RIGHT:
        return [Button("Mark wrong", f"flip {place}")]
    accept = [Button("Accept", f"accept {place}")] if grade.span else []
    return [Button("Mark right", f"flip {place}"), *accept]


def correct_grade(
    bench: Bench, evaluation: Evaluation, action: str, system: int, segment: int
) -> None:
    assert bench.own_marks
    own, output = bench.own_marks.refreshed(), bench.corpus.systems[bench.names[system]][segment]
    metrics = (each.metric for each in evaluation.verdict.evidence.deciding)
    correct = next(each for each in metrics if isinstance(each, Correct))
    (grade,) = correct.grades(bench.corpus, segment, [output])
    try:
        if own.is_corrected(system, segment):
            own.correct(system, segment, None)
        elif action == "accept" and grade.span:
            own.correct(system, segment, True, accepted=output[grade.span[0] : grade.span[1]])
        else:
            own.correct(system, segment, grade.status != Status.RIGHT)
    except InputError as error:
        st.toast(literal(f"Not saved. {error}"))
