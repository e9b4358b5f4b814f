"""A paper's table, methods paragraph and BibTeX, on the Report tab."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from ...core.wording import quoted
from ...evaluation.significance import Method
from ...reports.method_notes import grouping_note, least_p_note
from ...reports.paper.methods import bibtex, document_latex, methods_latex
from ...reports.paper.results import Results, results_of
from ...reports.paper.table import table_latex, table_sheet
from .. import jobs
from ..frame import control_row, notes, row, x100
from ..tables import show_sheet
from ..widgets import bound, toggle
from .focus import Bench
from .judging import evaluated, headline_of
from .leaderboard import choose_test

_PARTS: list[tuple[str, str, Callable[[Results], str]]] = [
    ("Table", "table.tex", table_latex),
    ("Methods", "methods.tex", methods_latex),
    ("BibTeX", "references.bib", bibtex),
]


def show_paper(bench: Bench) -> None:
    with control_row():
        ids, choice = _choose_metrics(bench), choose_test(bench)
        shows_intervals = toggle("Intervals", bench.choice("paper_has_intervals"))
        all_pairs = len(bench.names) > 2 and toggle(
            "Ranks", bench.choice("paper_has_ranks"), help="In clusters, by the first metric."
        )
    method = Method(choice.test, choice.resamples, choice.seed, choice.resample_by)
    measurements = tuple(bench.scored[name] for name in ids)
    asked = measurements, choice.baseline, method, all_pairs, x100(), shows_intervals
    if (results := jobs.result_of("paper", asked, partial(results_of, *asked))) is None:
        return
    if bench.marks:
        if (evaluation := evaluated(bench)) is None:
            return
        results = replace(results, verdict=evaluation.verdict)
    with row():
        st.download_button(
            "Download all as LaTeX", document_latex(results), "results.tex",
            type="primary", on_click="ignore", help="One document, ready for pdflatex and bibtex.",
        )  # fmt: skip
        for title, name, write in _PARTS:
            with st.popover(title, key=f"paper {title}"):
                source = write(results)
                st.download_button(f"Download {name}", source, name, on_click="ignore")
                st.code(source, language=None, wrap_lines=True, height=260, width=640)
    show_sheet(table_sheet(results), "paper table", bench.names)
    notes(*_legend(results))


def _choose_metrics(bench: Bench) -> list[str]:
    """The user's choice, or else the headline metrics."""
    labels = {name: each.metric.label for name, each in bench.scored.items()}
    place = bench.choice("paper_metrics")
    headline = [each.card.id for each in headline_of(bench).metrics]
    shown = [name for name in place.get() or headline if name in labels]
    shown = shown or list(labels)[:1]
    st.multiselect(
        "Metrics in the table", list(labels), format_func=labels.__getitem__, width=360,
        **bound(place.key, shown, place.set),
    )  # fmt: skip
    return shown


def _legend(results: Results) -> list[str]:
    if results.method is None or results.baseline is None or not results.has_daggers:
        return []
    names = list(results.corpus.systems)
    return [
        f"† differs from {quoted(names[results.baseline])} at p < 0.05. The best is set in bold.",
        *grouping_note(results.method),
        *least_p_note(results.method, len(names) - 1),
    ]
