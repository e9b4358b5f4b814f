"""Metrics by phenomena: who is fooled. A click on a cell opens its cases."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from ...lab.cases import FailureCase, bundled_cases
from ...lab.suite import SuiteResult, by_script, corpus_of, fooled_sheet, phenomena, run_suite
from ...reports.brief import brief_scores
from .. import jobs
from ..components import panel
from ..frame import notes, row, x100
from ..judge_menu import judge_outcomes
from ..metric_choice import all_metrics_button, in_view
from ..pair.drafts import Drafts
from ..scoring import ask_to_download, without_unapproved
from ..settings import general_settings
from ..tables import export_menu
from ..templating import render
from ..widgets import Field
from .choices import lab_choices, open_case
from .own_cases import own_cases

_MOST_CASES_SHOWN = 60


def show_grid(drafts: Drafts) -> None:
    cases, everything = (*bundled_cases(), *own_cases()), general_settings().metrics()
    wanted = [
        metric
        for metric in in_view(everything, corpus_of(cases))
        if metric.card.id not in ("self-bleu", "distinct")
    ]
    # One case in each script stands for its group when the models that it needs are looked up.
    samples = [corpus_of([cases[group[0]]]) for group in by_script(cases)]
    held = [
        [m for m in wanted if m not in without_unapproved(sample, wanted)] for sample in samples
    ]
    quick = tuple(metric for metric in wanted if not metric.card.needs_model)
    slow = tuple(
        metric
        for metric in wanted
        if metric.card.needs_model and not any(metric in each for each in held)
    )
    grid_side, case_side = st.columns([7, 4])
    with grid_side:
        judged = judge_outcomes(general_settings(), cases)
        place, controls = st.container(), row()
        outcomes = jobs.result_of("grid", (cases, quick), partial(run_suite, cases, quick))
        if outcomes is None:
            return
        outcomes = (
            judged
            | outcomes
            | (jobs.result_of("model grid", (cases, slow), partial(run_suite, cases, slow)) or {})
        )
        cell = Field(lab_choices(), "grid_cell")
        picked = cell.get()
        name, _, phenomenon = picked.partition("|")
        with place:
            columns = [None, *phenomena(cases)]
            html = render("failures.html", "grid", outcomes.values(), columns, picked)
            panel(html, "grid", cell.set, table_height="max(20rem, 100vh - 13rem)")
        with controls:
            all_metrics_button(corpus_of(cases), everything)
            export_menu(lambda: fooled_sheet(list(outcomes.values())), "failures")
            for at, (sample, waiting) in enumerate(zip(samples, held, strict=True)):
                ask_to_download(sample, waiting, f"grid {at}")
        notes(
            *fooled_sheet(list(outcomes.values())).notes,
            f"The {len(bundled_cases())} bundled cases are model-written, and built to mislead.",
        )
    with case_side:
        outcome = outcomes.get(name) or outcomes["bleu"]
        panel(
            _cases_html(outcome, phenomenon),
            "grid cases",
            partial(_open, drafts, cases, outcome),
            table_height="max(20rem, 100vh - 11rem)",
        )


def _open(
    drafts: Drafts, cases: tuple[FailureCase, ...], outcome: SuiteResult, picked: str
) -> None:
    open_case(drafts, cases[int(picked)])
    drafts.pick_metric(outcome.metric.card.id)


def _cases_html(outcome: SuiteResult, phenomenon: str) -> Markup:
    """Draw the cases of a phenomenon, or all cases, starting with those that fool the metric."""
    card, passes = outcome.metric.card, outcome.passes
    scored = [
        number
        for number, case in enumerate(outcome.cases)
        if phenomenon in ("", case.phenomenon) and passes[number] >= 0
    ]
    cards = []
    for number in sorted(scored, key=lambda number: passes[number])[:_MOST_CASES_SHOWN]:
        scores = brief_scores(outcome.scores[:, number], card, x100())
        cards.append((number, outcome.cases[number], passes[number], scores))
    title = f"{outcome.metric.label} on {phenomenon or 'all cases'}"
    return render("failures.html", "cases", title, cards)
