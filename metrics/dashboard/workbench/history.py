"""The History tab: one sentence on the latest run, the line of scores, and the grid of questions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from ... import Corpus
from ...api.runs.history import read_as_history
from ...api.runs.scores import measure_with_cache
from ...core.measurement import Measurement
from ...core.metric import Metric
from ...evaluation.history import History, history_of
from ...evaluation.history_groups import Group, grouped_questions, record_of
from ...evaluation.history_timeline import Timeline
from ...evaluation.history_wording import caveats, sentence
from ...evaluation.plan import Plan
from ...reports.history_grid import MOST_COLUMNS, grid_html
from ...reports.history_line import line_html
from ...reports.history_pair import pair_html
from .. import jobs
from ..components import panel
from ..frame import is_presenting, literal, notes, row, say, x100
from ..loaded_corpus import SCORING
from ..saved import workspace
from ..state import derived, latest
from .focus import Bench
from .history_menu import history_menu
from .judging import headline_of, plan_of
from .view import view

_ROWS_AT_FIRST, _MORE_ROWS = 15, 50  # in each group


@dataclass
class _Unfolded:
    """How much of the grid this tab shows."""

    rows: dict[Group, int] = field(default_factory=dict)
    pages_back: int = 0  # of runs
    cell: tuple[int, int] | None = None  # the run and question that are open


def show_history(bench: Bench) -> None:
    with st.container(key="history"):
        with (top := row(key="history-answer")), st.container():
            if history := history_now(bench):
                say("answer", sentence(history), *_tag_note(bench), *caveats(history))
        if not is_presenting():
            with top:
                history_menu(bench, history)
        if history:
            if len(history.runs) > 1:
                panel(line_html(history, x100()), "history line")
            _show_grid(history)
            _show_open_cell(history)


def history_now(bench: Bench, follows_verdict: bool = False) -> History | None:
    """None, with the progress shown, until every run has its score.

    With `follows_verdict`, its metric is the deciding one even if the user chose another here.
    """
    source, plan = bench.source, _plan(bench)
    if view().history_metric in bench.scored and not follows_verdict:
        plan = replace(plan, headline=(view().history_metric,), question=None, runs_models=True)
    corpus = latest(
        "as a history", source, lambda: read_as_history(workspace(), source.run, source.as_read)
    )
    ready = [each for each in headline_of(bench).deciding if each.card.id in bench.scored]
    # A judge is asked only from its own menu, which offers the outputs that the other tabs show.
    if not corpus.runs or [each.fingerprint for each in corpus.runs.editions[:2]] != [
        bench.corpus.fingerprint
    ]:
        plan = replace(plan, metrics=tuple(each for each in plan.metrics if not each.sends_text))
    judged = {name: each for name, each in bench.scored.items() if each.metric.sends_text}
    scored = tuple(
        each.card.id
        for each in ready
        if each.card.needs_model or not each.reads_text or each.sends_text
    )

    def measure(edition: Corpus, metrics: Sequence[Metric]) -> dict[str, Measurement]:
        return (
            measure_with_cache(edition, [each for each in metrics if not each.sends_text]) | judged
        )

    inputs = corpus, plan, scored, *judged.values()
    work = partial(history_of, Timeline.of(corpus), plan, measure, scored)
    job = jobs.start("history", inputs, work, patience=2, ahead_of=SCORING)
    if job.result is None:
        jobs.show_progress("history", job)
    return job.result


def _plan(bench: Bench) -> Plan:
    """Without what only a verdict needs, nor the scores that come later and would start it again."""
    plan, usual = plan_of(bench), bench.source.plan.metrics
    own = [each for each in plan.metrics if each.sends_text or not each.reads_text]
    return replace(plan, metrics=(*usual, *own), baseline="")


def _tag_note(bench: Bench) -> list[str]:
    tag = bench.source.plan.tag
    return [f"Only the questions with {tag[0]} “{tag[1]}”, as chosen on Verdict."] if tag else []


def _show_grid(history: History) -> None:
    unfolded, groups = (
        derived(_Unfolded),
        latest("history groups", history, partial(grouped_questions, history)),
    )
    shown = {
        group: _ROWS_AT_FIRST if group != Group.STEADY else 0 for group in groups
    } | unfolded.rows
    last_page = (len(history.runs) - 1) // MOST_COLUMNS
    page = min(unfolded.pages_back, last_page)
    end = len(history.runs) - page * MOST_COLUMNS
    runs = range(max(0, end - MOST_COLUMNS), end)

    def picked(value: str) -> None:
        action, *arguments = value.split()
        if action == "more":
            group = Group[arguments[0]]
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


def _show_open_cell(history: History) -> None:
    unfolded, is_asked = derived(_Unfolded), history.timeline.is_asked
    if unfolded.cell is None:
        return
    run, question = unfolded.cell
    asked = is_asked[:, question].nonzero()[0].tolist()
    place = asked.index(run)

    @st.dialog(
        literal(history.timeline.ids[question]), width="large",
        on_dismiss=partial(setattr, unfolded, "cell", None),
    )  # fmt: skip
    def dialog() -> None:
        panel(pair_html(history, run, question, x100()), "history pair")
        with row(gap="small"):
            for label, to in (("Earlier", place - 1), ("Later", place + 1)):
                if st.button(label, type="tertiary", disabled=not 0 <= to < len(asked)):
                    unfolded.cell = asked[to], question
                    st.rerun()
            notes(*filter(None, [", ".join(record_of(history, question))]))

    dialog()
