"""The table of segments, where a click shows the highlights."""

import math

import streamlit as st

from metrics.analysis import segments as picking
from metrics.analysis.ranking import merit
from metrics.arrays import Ints
from metrics.measurement import Measurement, number_or_none
from metrics.report.markup import table_html
from metrics.report.sheet import Heading, Sheet, Value, kind_of
from metrics.report.where_sheets import segments_sheet
from metrics.wording import counted

from ..components import panel
from ..frame import control_row, row, say, x100
from ..state import choose, latest
from ..tables import export_menu
from .focus import Bench, seed_input
from .segment_view import show_segment

_PAGE = 8
_ORDERS = {
    "corpus": "As in the corpus",
    "random": "A random sample",
    "worst": "Worst first",
    "best": "Best first",
    "wins": "Biggest wins first",
    "losses": "Biggest losses first",
    "disagreement": "Metrics disagree most",
}


def show_segments(bench: Bench) -> None:
    st.subheader("Segments")
    with control_row():
        measurement, systems = bench.metric(), bench.pair()
        names = [bench.names[system] for system in systems]
        orders = [name for name in _ORDERS if len(systems) > 1 or name not in ("wins", "losses")]
        order = choose("Order", orders, "segment order", format_func=_ORDERS.get, width=200)
        columns = [(measurement, system) for system in systems]
        sample = None
        if order == "random":
            size = st.number_input(
                "Sample size", 1, 10_000, 20, key="sample size", persist_state="session", width=130
            )
            sample = int(size), seed_input()
        elif order == "disagreement":
            columns = [
                columns[0],
                (bench.metric("Other metric", "other metric", "chrf"), systems[0]),
            ]
        query = st.text_input("Search", key="search", persist_state="session", live=True, width=190)
        found = latest(
            "found",
            (bench.source, query, *names),
            lambda: picking.search(bench.corpus, query, names),
        )
        chosen = (
            picking.random_sample(found, *sample) if sample else _ordered(found, order, columns)
        )
        measurements = list(bench.scored.values())
        export_menu(lambda: segments_sheet(bench.corpus, measurements, names, chosen), "segments")
    if not len(chosen):
        say("info", "No segment contains that text.")
        return

    listing = f"{bench.corpus.fingerprint[:8]} {hash(chosen.tobytes())}"
    table_side, text_side = st.columns([4, 5])
    with table_side:
        place = st.container()
        with row():
            page = st.pagination(
                math.ceil(len(chosen) / _PAGE), key=f"page {listing}", max_visible_pages=5
            )
            st.caption(counted(len(chosen), "segment"))
        shown = chosen[(page - 1) * _PAGE : page * _PAGE].tolist()
        if bench.source.segment not in shown:
            bench.source.segment = shown[0]
        with place:
            sheet, picks = _listing(bench, shown, columns), list(map(str, shown))
            html = table_html(sheet, x100(), bench.names, picks, str(bench.source.segment))
            panel(
                html,
                "segments table",
                lambda picked: setattr(bench.source, "segment", int(picked)),
                heading_wrap="normal",
            )
    with text_side:
        show_segment(bench, measurement, bench.source.segment, systems)


def _ordered(segments: Ints, order: str, columns: list[tuple[Measurement, int]]) -> Ints:
    (measurement, first), (other, second) = columns[0], columns[-1]
    if order == "corpus":
        return segments
    if order == "disagreement":
        values = picking.disagreement(measurement, other, first)
    elif order in ("wins", "losses"):
        values = picking.lead(measurement, first, second)
    else:
        values = merit(measurement, measurement.segment_scores[first])
    return picking.highest_first(segments, -values if order in ("worst", "losses") else values)


def _listing(bench: Bench, segments: list[int], columns: list[tuple[Measurement, int]]) -> Sheet:
    outputs = bench.corpus.systems[bench.names[columns[0][1]]]
    by_system = len({system for _, system in columns}) > 1
    headings = [Heading("Id"), Heading("Output")] + [
        Heading(bench.names[system] if by_system else each.metric.label, kind_of(each.metric.card))
        for each, system in columns
    ]
    rows: list[list[Value]] = [
        [
            bench.corpus.ids[at][-16:],
            outputs[at][:200],
            *(number_or_none(each.segment_scores[system, at]) for each, system in columns),
        ]
        for at in segments
    ]
    return Sheet("Segments", headings, rows)
