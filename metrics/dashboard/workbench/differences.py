"""Where systems differ: by length, by tag, and in their n-grams."""

from functools import partial

import streamlit as st

from ...evaluation.breakdown import by_length, by_tag
from ...evaluation.ngram_gaps import ORDERS, ngram_gaps
from ...reports.charts import breakdown_chart
from ...reports.score_sheets import frozen_weights_note, without_column
from ...reports.sheet import Heading, Sheet
from ...reports.where_sheets import breakdown_sheet, breakdown_verdict, ngram_sheet
from .. import jobs
from ..frame import control_row, notes, say, x100
from ..settings import bleu_of
from ..state import latest
from ..tables import export_menu, show_chart, show_sheet
from ..widgets import choose, choose_view
from .focus import Bench


def show_differences(bench: Bench) -> None:
    corpus = bench.corpus
    with control_row():
        measurement, systems = bench.metric(), bench.pair()
        tag = choose(
            "Group by",
            ["", *corpus.tags],
            bench.choice("grouping"),
            format_func=lambda tag: tag or "Length",
            width=180,
        )
        group = partial(by_tag, corpus, tag) if tag else partial(by_length, corpus)
        grouping = latest("groups", (bench.source, tag), group)
        measurements = list(bench.scored.values())
        export_menu(lambda: breakdown_sheet(measurements, grouping), "groups")
    if len(systems) > 1:
        say("answer", breakdown_verdict(measurement, grouping, *systems))
    show_chart(
        breakdown_chart(measurement, grouping, systems, x100()), "groups chart", "Scores by group"
    )
    show_sheet(
        without_column(breakdown_sheet([measurement], grouping), 0), "groups table", bench.names
    )
    notes(*frozen_weights_note([measurement], "group"))
    if len(systems) > 1 and any(corpus.references):
        _show_ngrams(bench, *(bench.names[system] for system in systems))


def _show_ngrams(bench: Bench, first: str, second: str) -> None:
    st.subheader("N-grams that one gets right and the other misses")
    tokenizer = bleu_of(bench.source.metrics).splitter_for_marks(bench.corpus)
    work = partial(ngram_gaps, bench.corpus, first, second, tokenizer)
    if (gaps := jobs.result_of("n-grams", (bench.source, first, second, tokenizer), work)) is None:
        return
    with control_row():
        order = choose_view(
            ORDERS, bench.choice("ngram_order"), "Order", format_func="{}-grams".format
        )
        whole = ngram_sheet(gaps, first, second)
        export_menu(lambda: whole, "n-grams")
        notes(*whole.notes)
    for column, name, side in zip(st.columns(2), (first, second), gaps[order], strict=True):
        headings = [Heading(f"Better in {name}"), Heading(first, "count"), Heading(second, "count")]
        with column:
            sheet = Sheet(
                whole.title, headings, [[gap.ngram, gap.first, gap.second] for gap in side]
            )
            show_sheet(sheet, f"n-grams table {name == first}", bench.names, table_height="none")
