"""The first screen of a corpus: the verdict, what it rests on, and then the outputs."""

from functools import partial

import streamlit as st

from ...core.metric import COLUMN_PREFIX
from ...core.wording import counted
from ...evaluation.evaluate import Evaluation
from ...findings.cost import cost_of_kinds
from ...human.column_metric import numeric_columns
from ...reports.board import board_html
from ...reports.finding_sheets import CAUTION
from ...reports.markup import table_html
from ...reports.verdict_sheets import grouping_notes, tasks_sheet
from ..components import panel
from ..finding_choices import kind_switches, kinds_off
from ..frame import literal, notes, row, say, x100
from ..inputs.reading import history_switch
from ..scoring import cost_button
from ..state import latest
from .focus import Bench
from .judging import evaluated, headline_of
from .outputs import open_selection, show_outputs
from .question import offer_faithfulness, show_question
from .resampling import resampling_menu
from .view import bound, change, menu, view

_DIRECTIONS = {"": "Not a metric", "higher": "Higher is better", "lower": "Lower is better"}


def show_overview(bench: Bench) -> None:
    with st.container():
        evaluation = evaluated(bench)
    if evaluation is None:
        return
    with st.container(key="verdict"):
        board = board_html(evaluation, x100(), view().only, is_brief=True)
        say("answer", *evaluation.verdict.headline_parts)
        panel(board, "board", partial(open_selection, bench, evaluation))
        _show_tasks(bench, evaluation)
        notes(*_urgent_notes(bench, evaluation))
    with st.container(key="outputs"):
        with (controls := row(gap="small", key="verdict-controls")):
            _controls(bench, evaluation)
            st.space("stretch")
        show_outputs(bench, evaluation, controls)


def _urgent_notes(bench: Bench, evaluation: Evaluation) -> list[str]:
    """Those that stand under the verdict. The others are in its menu."""
    is_english = bench.corpus.profile.language == "en"
    of_findings = [
        each for each in evaluation.findings.notes if not is_english or "could not run" in each
    ]
    return of_findings + grouping_notes(evaluation.verdict)


def _show_tasks(bench: Bench, evaluation: Evaluation) -> None:
    """A row for each task, which a click makes the tag's filter."""
    if evaluation.tasks:
        sheet, tasks = tasks_sheet(evaluation), list(evaluation.tasks)
        table = table_html(sheet, x100(), bench.names, picks=tasks, is_brief=True)

        def filter_by(task: str) -> None:
            change(tag=(evaluation.task_tag, task), only="", page=0)

        panel(table, "tasks", filter_by, table_height="13rem")


def _controls(bench: Bench, evaluation: Evaluation) -> None:
    st.button("Check this verdict", on_click=partial(change, is_checking=True, tag=()))
    _verdict_menu(bench, evaluation)
    offer_faithfulness(bench, evaluation)
    if not view().checks_meaning and not evaluation.answers:
        cost = latest("cost of meaning", bench.corpus, partial(cost_of_kinds, bench.corpus))
        if cost.seconds or cost.downloads:
            cost_button(
                "Check meaning", cost, "check meaning", partial(change, checks_meaning=True),
                type="tertiary",
                help="An entailment model looks for contradictions, and for claims that the source "
                "does not support.",
            )  # fmt: skip
    if off := len(kinds_off()):
        st.caption(f"{counted(off, 'kind')} of finding off", width="content")
    if fine := len(evaluation.fine.items):
        label = f"Restore {counted(fine, 'finding')} marked fine"
        st.button(label, type="tertiary", on_click=bench.source.run.fine.clear)


def _verdict_menu(bench: Bench, evaluation: Evaluation) -> None:
    """The question that was asked, which opens all that the verdict rests on."""
    verdict = evaluation.verdict
    with (
        st.popover(verdict.question.asked, type="tertiary", key="question menu"),
        st.container(width=520),
    ):
        question, weighed, findings = st.tabs(["Question", "Baseline and metrics", "Findings"])
        with question:
            show_question(bench, evaluation)
            sentences = [each.sentence for each in verdict.systems if each.outcome]
            notes(
                *sentences if sentences[1:] else ()
            )  # with two systems, the headline is that sentence
        with weighed:
            _what_is_weighed(bench)
        with findings:
            kind_switches("corpus kinds")
            notes(CAUTION, *evaluation.findings.notes)


def _what_is_weighed(bench: Bench) -> None:
    if len(bench.names) > 1:
        baseline_menu(bench)
        history_switch(bench.source.run, bench.corpus, "beside the baseline")
    labels = {name: each.metric.label for name, each in bench.scored.items()}
    headline = headline_of(bench)
    ids = [each.card.id for each in (headline.metrics if view().headline else headline.deciding)]
    st.multiselect(
        "Headline metrics", list(labels), format_func=labels.__getitem__,
        help="The verdict rests on these. Clear them for those that suit the data.",
        **bound("headline", [name for name in ids if name in labels], question=""),
    )  # fmt: skip
    resampling_menu(bench)
    for name in numeric_columns(bench.corpus):
        way = "higher" if name in view().higher_columns else ""
        way = "lower" if name in view().lower_columns else way
        menu(literal(f"Your column “{name}”"), _DIRECTIONS, way, partial(_use_column, name))


def baseline_menu(bench: Bench, **look: int) -> None:
    def pick(name: str) -> None:
        change(baseline=name, only="", page=0)

    menu("Baseline", {name: name for name in bench.names}, bench.source.baseline, pick, **look)


def _use_column(name: str, way: str) -> None:
    higher, lower = (
        tuple(each for each in names if each != name)
        for names in (view().higher_columns, view().lower_columns)
    )
    change(
        higher_columns=(*higher, name) if way == "higher" else higher,
        lower_columns=(*lower, name) if way == "lower" else lower,
        headline=view().headline and tuple(dict.fromkeys([*view().headline, COLUMN_PREFIX + name])),
    )
