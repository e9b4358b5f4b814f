"""How scores move with the number of segments and of references."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ... import InputError
from ...core.measurement import Measurement
from ...core.wording import counted, listed
from ...evaluation.curve import (
    MOST_TRIALS,
    Curve,
    parse_sizes,
    size_curves,
)
from ...evaluation.reference_count import reference_curve
from ...evaluation.sufficiency import segments_needed
from ...reports import charts
from ...reports.method_notes import SIZE_IGNORES_GROUPS
from ...reports.size_sheets import (
    BAND_NOTE,
    curve_sheet,
    drift_notes,
    flips_sheet,
    references_sheet,
    skipped_size_notes,
)
from .. import jobs
from ..frame import control_row, notes, row, say, x100
from ..state import latest
from ..tables import export_menu, show_chart, show_sheet
from ..widgets import choose_several, choose_view, expander, lazy_tabs, number_box, text_box, toggle
from .focus import Bench, seed_input
from .resampling import resampled_by

_BY_SIZE, _FLIPS, _BY_REFERENCES = (
    "Score by size",
    "How often the ranking flips",
    "Number of references",
)
_SUBSETS, _FIRST = "Random subsets", "The first n segments"


def show_size(bench: Bench, menu_place: DeltaGenerator) -> None:
    answer = st.container(key="size-answer")
    if len(bench.names) > 2:
        with control_row():
            systems = bench.pair()
    else:
        systems = [bench.corpus.system_number(name) for name in bench.ranked_names]
    with (
        menu_place.popover("Metrics and sizes", type="tertiary", key="sizes menu"),
        st.container(width=360),
    ):
        labels = {name: each.metric.label for name, each in bench.scored.items()}
        ids = choose_several(
            "Metrics", list(labels), bench.choice("size_metrics"), format_func=labels.get
        )
        typed = text_box("Sizes", bench.choice("sizes"))
        trials = number_box("Trials", bench.choice("trials"), 1, MOST_TRIALS, step=50)
        seed = seed_input(bench)
    chosen = tuple(bench.scored[name] for name in ids)
    if not chosen:
        say("info", "Pick at least one metric.")
        return
    if len(systems) > 1:
        first, second = systems
        # The leaderboard's choices, so that the two pages cannot disagree.
        test, resamples = bench.source.focus.test, bench.source.focus.resamples
        asked = chosen[0], first, second, test, resamples, seed
        with answer:
            say("answer", *latest("need", asked, partial(segments_needed, *asked)).sentences)
            if resampled_by(bench) or bench.corpus.sampling:
                notes(SIZE_IGNORES_GROUPS)
    titles = [_BY_SIZE, _FLIPS, _BY_REFERENCES] if len(systems) > 1 else [_BY_SIZE, _BY_REFERENCES]
    title, tab = lazy_tabs(titles, bench.choice("size_view"))
    with tab:
        if title == _BY_REFERENCES:
            _show_references(bench, chosen, systems, seed)
        elif curves := _curves(bench, chosen, typed, trials, seed):
            show = _show_curves if title == _BY_SIZE else _show_flips
            show(bench, curves, systems, skipped_size_notes(curves, parse_sizes(typed)))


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


def _show_curves(bench: Bench, curves: list[Curve], systems: list[int], skipped: list[str]) -> None:
    sheet = curve_sheet(curves, systems)
    chart_place = st.container()
    legend = st.container()
    with expander("The figures, and other ways to draw them", bench.choice("shows_size_figures")):
        with row():
            first = choose_view([_SUBSETS, _FIRST], bench.choice("subsets"), "Show") == _FIRST
            trials = toggle(
                "Each trial, up to 200", bench.choice("shows_each_trial"), disabled=first
            )
            averaged = toggle(
                "Mean of segment scores (dashed)",
                bench.choice("shows_segment_mean"),
                disabled=first,
            )
            export_menu(lambda: sheet, "size-curve")
        notes(*drift_notes([curve.measurement for curve in curves]), BAND_NOTE)
        show_sheet(sheet, "curve table", bench.names)
    with legend:
        notes(
            *([] if first else ["A band holds 95% of the random test sets of that size."]), *skipped
        )
    with chart_place:
        cells = _grid(len(curves))
    for cell, curve in zip(cells, curves, strict=True):
        metric = curve.measurement.metric
        with cell:
            figure = charts.curve_chart(curve, systems, x100(), first, trials, averaged)
            show_chart(figure, f"curve {metric.card.id}", f"{metric.label} by number of segments")


def _show_flips(bench: Bench, curves: list[Curve], systems: list[int], skipped: list[str]) -> None:
    first, second = systems
    sheet = flips_sheet(curves, first, second)
    chart_side, table_side = st.columns([3, 2])
    with chart_side:
        show_chart(charts.flips_chart(curves, first, second), "flips chart", sheet.title)
    with table_side:
        show_sheet(sheet, "flips table", heading_wrap="normal")
        export_menu(lambda: sheet, "ranking-flips")
        notes(*skipped, *sheet.notes)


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
