"""How scores move with the number of segments and of references."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from metrics import InputError
from metrics.analysis.curve import (
    DEFAULT_SIZES,
    DEFAULT_TRIALS,
    MOST_TRIALS,
    Curve,
    parse_sizes,
    size_curves,
)
from metrics.analysis.reference_count import reference_curve
from metrics.analysis.sufficiency import segments_needed
from metrics.measurement import Measurement
from metrics.report import charts
from metrics.report.size_sheets import (
    BAND_NOTE,
    curve_sheet,
    drift_notes,
    flips_sheet,
    references_sheet,
)
from metrics.wording import counted, listed

from .. import jobs
from ..frame import control_row, notes, row, say, x100
from ..state import choose_several, latest, lazy_tabs
from ..tables import export_menu, show_chart, show_sheet
from .focus import Bench, seed_input

_BY_SIZE, _FLIPS, _BY_REFERENCES = (
    "Score by size",
    "How often the ranking flips",
    "Number of references",
)
_SUBSETS, _FIRST = "Random subsets", "The first n segments"


def show_size(bench: Bench) -> None:
    with control_row():
        labels = {name: each.metric.label for name, each in bench.scored.items()}
        ids = choose_several(
            "Metrics",
            list(labels),
            "size metrics",
            ["bleu", "chrf", "nist"],
            format_func=labels.get,
        )
        systems = bench.pair()
        with st.popover("Sizes and trials", key="sizes menu"):
            usual = ", ".join(map(str, DEFAULT_SIZES))
            typed = st.text_input("Sizes", usual, key="sizes", persist_state="session", width=230)
            trials = st.number_input(
                "Trials", 1, MOST_TRIALS, DEFAULT_TRIALS, 50, key="trials", persist_state="session", width=120
            )  # fmt: skip
            seed = seed_input()
    chosen = tuple(bench.scored[name] for name in ids)
    if not chosen:
        say("info", "Pick at least one metric.")
        return
    if len(systems) > 1:
        first, second = systems
        need = latest(
            "need",
            (chosen[0], first, second, seed),
            partial(segments_needed, chosen[0], first, second, seed),
        )
        say("answer", need.sentence)
    title, tab = lazy_tabs([_BY_SIZE, *[_FLIPS] * (len(systems) > 1), _BY_REFERENCES], "size view")
    with tab:
        if title == _BY_REFERENCES:
            _show_references(bench, chosen, systems, seed)
        elif curves := _curves(bench, chosen, typed, trials, seed):
            (_show_curves if title == _BY_SIZE else _show_flips)(bench, curves, systems)


def _curves(
    bench: Bench, chosen: tuple[Measurement, ...], typed: str, trials: int, seed: int
) -> list[Curve]:
    try:
        sizes = tuple(parse_sizes(typed))
    except InputError as error:
        say("error", str(error))
        return []
    curves = jobs.result_of(
        "curves", (chosen, sizes, trials, seed), partial(size_curves, chosen, sizes, trials, seed)
    )
    if curves == {}:
        has = counted(len(bench.corpus), "segment")
        say("info", f"These metrics have no score at {listed(sizes)}: the corpus has {has}.")
    return list((curves or {}).values())


def _grid(count: int) -> list[Any]:
    across = 2 if count == 4 else min(3, count)
    return [cell for _ in range(0, count, across) for cell in st.columns(across)][:count]


def _show_curves(bench: Bench, curves: list[Curve], systems: list[int]) -> None:
    sheet = curve_sheet(curves, systems)
    with row():
        kept: dict[str, Any] = {"persist_state": "session"}
        view = st.segmented_control(
            "Show", [_SUBSETS, _FIRST], default=_SUBSETS, required=True, key="size mode",
            label_visibility="collapsed", **kept,
        )  # fmt: skip
        first = view == _FIRST
        trials = st.toggle(
            "Each trial", key="each trial", disabled=first, help="Up to 200 are drawn.", **kept
        )
        averaged = st.toggle(
            "Mean of segment scores (dashed)", key="segment mean", disabled=first, **kept
        )
        export_menu(lambda: sheet, "size-curve")
    for cell, curve in zip(_grid(len(curves)), curves, strict=True):
        metric = curve.measurement.metric
        with cell:
            figure = charts.curve_chart(curve, systems, x100(), first, trials, averaged)
            show_chart(figure, f"curve {metric.card.id}", f"{metric.label} by number of segments")
    notes(*drift_notes([curve.measurement for curve in curves]), BAND_NOTE)
    show_sheet(sheet, "curve table", bench.names)


def _show_flips(bench: Bench, curves: list[Curve], systems: list[int]) -> None:
    first, second = systems
    sheet = flips_sheet(curves, first, second)
    chart_side, table_side = st.columns([3, 2])
    with chart_side:
        show_chart(charts.flips_chart(curves, first, second), "flips chart", sheet.title)
    with table_side:
        show_sheet(sheet, "flips table", heading_wrap="normal")
        export_menu(lambda: sheet, "ranking-flips")
    notes(*sheet.notes)


def _show_references(
    bench: Bench, chosen: Sequence[Measurement], systems: list[int], seed: int
) -> None:
    work = partial(reference_curve, bench.corpus, [each.metric for each in chosen], seed)
    if (curve := jobs.result_of("references", (chosen, seed), work)) and curve.scores:
        for cell, (name, scores) in zip(
            _grid(len(curve.scores)), curve.scores.items(), strict=True
        ):
            with cell:
                figure = charts.references_chart(
                    bench.scored[name], curve.counts, scores, systems, x100()
                )
                show_chart(figure, f"references {name}", "Score by number of references")
        sheet = references_sheet(curve, bench.scored)
        with control_row():
            export_menu(lambda: sheet, "references")
            notes(*sheet.notes)
        show_sheet(sheet, "references table", bench.names)
