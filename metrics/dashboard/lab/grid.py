"""Metrics by phenomena: who is fooled. A click on a cell opens its cases."""

from functools import partial
from html import escape

import streamlit as st

from ...lab.cases import Case, bundled_cases
from ...lab.suite import Outcome, by_script, corpus_of, grid_sheet, phenomena, run_suite
from ...reports.markup import framed_table, pick_attributes
from ...reports.sheet import format_value, kind_of
from .. import jobs
from ..components import panel
from ..display import display
from ..frame import notes, row, x100
from ..judge_menu import judge_outcomes
from ..metric_choice import all_metrics_button, in_view
from ..pair.drafts import Drafts
from ..pair.examples import case_as_example
from ..scoring import ask_to_download, without_unapproved
from ..settings import general_settings
from ..tables import export_menu
from ..widgets import Field
from .choices import lab_choices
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
            html = _grid_html(list(outcomes.values()), picked)
            panel(html, "grid", cell.set, table_height="max(20rem, 100vh - 12rem)")
        with controls:
            all_metrics_button(corpus_of(cases), everything)
            export_menu(lambda: grid_sheet(list(outcomes.values())), "failures")
            for at, (sample, waiting) in enumerate(zip(samples, held, strict=True)):
                ask_to_download(sample, waiting, f"grid {at}")
        notes(
            *grid_sheet(list(outcomes.values())).notes,
            f"The {len(bundled_cases())} bundled cases are model-written, and built to mislead: "
            "the bad candidate looks closer.",
        )
    with case_side:
        outcome = outcomes.get(name) or outcomes["bleu"]
        panel(
            _cases_html(outcome, phenomenon),
            "grid cases",
            partial(_open, drafts, cases, outcome),
            table_height="max(20rem, 100vh - 11rem)",
        )


def _open(drafts: Drafts, cases: tuple[Case, ...], outcome: Outcome, picked: str) -> None:
    drafts.show(case_as_example(cases[int(picked)]))
    drafts.pick_metric(outcome.metric.card.id)
    lab_choices().view, display().guesses_first = "Cases", False


def _grid_html(outcomes: list[Outcome], picked: str) -> str:
    columns = [None, *phenomena(outcomes[0].cases)]

    def cell(outcome: Outcome, phenomenon: str | None) -> str:
        passed, total = outcome.tally(phenomenon)
        if not total:
            return '<td class="quiet">–</td>'
        value, share = f"{outcome.metric.card.id}|{phenomenon or ''}", passed / total
        look = f"--tone:var(--{'good' if share > 0.5 else 'bad'});--heat:{abs(share - 0.5):.0%}"
        text = f"{passed}/{total}" if phenomenon else f"<b>{share:.0%}</b>"
        return f'<td style="{look}"{pick_attributes(value, value == picked)}>{text}</td>'

    head = "".join(f'<th scope="col"><span>{escape(name or "all")}</span></th>' for name in columns)
    body = "".join(
        f'<tr><th scope="row">{escape(each.metric.label)}</th>{"".join(cell(each, name) for name in columns)}</tr>'
        for each in outcomes
    )
    corner = "<th>Cases where the good<br>candidate wins</th>"
    return framed_table("Who is fooled", corner + head, body, "fooled")


def _cases_html(outcome: Outcome, phenomenon: str) -> str:
    kind, passes = kind_of(outcome.metric.card), outcome.passes
    shown = [
        at
        for at, case in enumerate(outcome.cases)
        if phenomenon in ("", case.phenomenon) and passes[at] >= 0
    ]
    cards = []
    for at in sorted(shown, key=lambda at: passes[at])[:_MOST_CASES_SHOWN]:
        case = outcome.cases[at]
        sides = "".join(
            f'<p class="typed" dir="auto"><small>{name} <b>{format_value(float(score), kind, x100())}</b></small>'
            f"{escape(text)}</p>"
            for name, text, score in zip(
                ("Good", "Bad"), (case.good, case.bad), outcome.scores[:, at], strict=True
            )
        )
        verdict = (
            '<span class="passed">✓ passes</span>'
            if passes[at]
            else '<span class="failed">✗ fooled</span>'
        )
        cards.append(
            f'<div class="card case"{pick_attributes(str(at), False)}>{verdict}'
            f'<p class="typed" dir="auto">{escape(case.reference)}</p><div class="sides">{sides}</div></div>'
        )
    title = escape(f"{outcome.metric.label} on {phenomenon or 'all cases'}")
    hint = '<span class="quiet">Click a case for its working.</span>'
    return f'<p class="typed"><b>{title}.</b> {hint}</p><div class="scroller cases">{"".join(cards)}</div>'
