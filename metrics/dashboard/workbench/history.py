"""The History tab: one sentence on the latest run, the line of scores, and the grid of questions."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from ... import InputError
from ...evaluation.history import History
from ...evaluation.history_groups import QuestionGroup, grouped_questions, record_of
from ...evaluation.history_wording import caveats, sentence
from ...human.own_marks import OwnMarks, SegmentFinder
from ...reports.history_grid import MOST_COLUMNS, grid_html
from ...reports.history_line import line_html
from ...reports.history_pair import pair_html
from ..components import panel
from ..frame import is_presenting, literal, notes, row, say, x100
from ..state import derived, latest
from .focus import Bench
from .history_job import Corrected, history_now
from .history_menu import history_menu
from .view import view

_ROWS_AT_FIRST, _MORE_ROWS = 15, 50  # in each group


@dataclass
class _Unfolded:
    """How much of the grid this tab shows."""

    rows: dict[QuestionGroup, int] = field(default_factory=dict)
    pages_back: int = 0  # of runs
    cell: tuple[int, int] | None = None  # the run and question that are open


def show_history(bench: Bench) -> None:
    with st.container(key="history"):
        with (top := row(key="history-answer")), st.container():
            if history := history_now(bench, view().history_metric):
                say("answer", sentence(history), *_tag_note(bench), *caveats(history))
        if not is_presenting():
            with top:
                history_menu(bench, history)
        if history:
            if len(history.runs) > 1:
                panel(line_html(history, x100()), "history line")
            _show_grid(history)
            _show_open_cell(bench, history)


def _tag_note(bench: Bench) -> list[str]:
    tag = bench.source.plan.tag
    return [f"Only the questions with {tag[0]} “{tag[1]}”, as chosen on Verdict."] if tag else []


def _show_grid(history: History) -> None:
    unfolded, groups = (
        derived(_Unfolded),
        latest("history groups", history, partial(grouped_questions, history)),
    )
    shown = {
        group: _ROWS_AT_FIRST if group != QuestionGroup.STEADY else 0 for group in groups
    } | unfolded.rows
    last_page = (len(history.runs) - 1) // MOST_COLUMNS
    page = min(unfolded.pages_back, last_page)
    end = len(history.runs) - page * MOST_COLUMNS
    runs = range(max(0, end - MOST_COLUMNS), end)

    def picked(value: str) -> None:
        action, *arguments = value.split()
        if action == "more":
            group = QuestionGroup[arguments[0]]
            unfolded.rows[group] = shown.get(group, 0) + _MORE_ROWS
        else:
            unfolded.cell = int(arguments[0]), int(arguments[1])

    draw = partial(grid_html, history, groups, shown, runs, x100())
    panel(latest("history grid", (history, shown, runs, x100()), draw), "history grid", picked)
    if last_page:
        with row(gap="small", key="pager-runs"):
            st.caption(
                f"Runs {runs.start + 1:,} to {end:,} of {len(history.runs):,}", width="content"
            )
            for label, to in (("Earlier runs", page + 1), ("Later runs", page - 1)):
                st.button(
                    label, type="tertiary", disabled=not 0 <= to <= last_page, on_click=setattr,
                    args=(unfolded, "pages_back", to),
                )  # fmt: skip


def _show_open_cell(bench: Bench, history: History) -> None:
    unfolded, is_asked = derived(_Unfolded), history.timeline.is_asked
    if unfolded.cell is None:
        return
    run, question = unfolded.cell
    asked = is_asked[:, question].nonzero()[0].tolist()
    place, times = asked.index(run), derived(Corrected).times

    @st.dialog(
        literal(history.timeline.ids[question]), width="large",
        on_dismiss=partial(setattr, unfolded, "cell", None),
    )  # fmt: skip
    def dialog() -> None:
        if derived(Corrected).times != times:
            st.rerun()  # a dialog redraws only itself
        html = pair_html(history, run, question, x100(), can_correct=bool(bench.own_marks))
        panel(html, "history pair", partial(_flip_grade, bench, history))
        with row(gap="small"):
            for label, to in (("Earlier", place - 1), ("Later", place + 1)):
                if st.button(label, type="tertiary", disabled=not 0 <= to < len(asked)):
                    unfolded.cell = asked[to], question
                    st.rerun()
            notes(*filter(None, [", ".join(record_of(history, question))]))

    dialog()


def _flip_grade(bench: Bench, history: History, picked: str) -> None:
    """Turns right into wrong or wrong into right, or takes back a correction that did."""
    assert bench.own_marks
    run, segment = map(int, picked.split())
    measurement = history.measured[history.timeline.edition_of[run]]
    system = measurement.corpus.system_number(history.runs[run])
    try:
        own = OwnMarks(bench.own_marks.keeper, SegmentFinder(measurement.corpus))
        is_right = not measurement.segment_scores[system, segment]
        own.correct(system, segment, None if own.is_corrected(system, segment) else is_right)
    except InputError as error:
        st.toast(literal(f"Not saved. {error}"))
    derived(Corrected).times += 1
