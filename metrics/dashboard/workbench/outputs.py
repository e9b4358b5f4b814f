"""Reading outputs: a page of them side by side, and the filters that choose them."""

import math
import secrets
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...api.runs.systems import newest_pair
from ...core.arrays import Ints
from ...core.measurement import Measurement
from ...core.wording import counted, distinct_labels, quoted
from ...evaluation import segments as picking
from ...evaluation.evaluate import Evaluation, finding_name
from ...evaluation.ranking import merit
from ...evaluation.selections import Selection, rival_of
from ...findings.findings import Findings
from ...findings.model import Finding
from ...reading.ordering import sorted_values
from ...reports.marked_text import Button
from ...reports.reader import Reader, legend
from ...reports.where_sheets import segments_sheet
from ..components import panel
from ..frame import literal, notes, row, say, x100
from ..state import latest
from ..tables import export_buttons
from .corrections import correct_grade, grade_buttons
from .focus import Bench
from .judging import selections_of
from .segment_view import show_segment
from .view import bound, change, menu, view

PAGE = 25

_FINE, _RANDOM = "fine", "random"
_MOST_TAG_VALUES = 300
_GRADE_KEYS = "Then 1 or 2 flips a grade, and A accepts an answer."
_ORDERS = {
    "": "As in the corpus",
    _RANDOM: "At random",
    "worst": "Worst first",
    "best": "Best first",
    "wins": "Biggest wins first",
    "losses": "Biggest losses first",
    "disagreement": "Metrics disagree most",
}


def open_selection(bench: Bench, evaluation: Evaluation, key: str) -> None:
    """Shows exactly the outputs behind a count."""
    if selection := selections_of(evaluation).get(key):
        change(only=key, search="", page=0)
        if selection.system != evaluation.verdict.baseline:
            change(system=bench.names[selection.system])


def show_outputs(bench: Bench, evaluation: Evaluation, controls: DeltaGenerator) -> None:
    """`controls` is the row that takes the filters."""
    baseline = evaluation.verdict.baseline
    rival = rival_in_view(bench, evaluation)
    systems = list(dict.fromkeys([baseline, rival]))
    if view().shows_all_systems:
        systems = list(dict.fromkeys([*systems, *range(len(bench.names))]))
    names = [bench.names[system] for system in systems]
    with controls:
        selection = _choose_outputs(bench, evaluation, systems)
        more = st.popover("Filter and export", type="tertiary", key="filter menu").container(
            width=480
        )
    with more:
        left, right = st.columns(2)
        with left:
            _filters(bench)
            st.button("Random sample", icon=":material/shuffle:", on_click=_draw_a_sample)
        with right:
            lead, other = _order_menus(bench, evaluation)
        chosen = _ordered(_matching(bench, selection, names), lead, other, rival, baseline)
        measurements = list(bench.measured.values())
        with row(gap="small"):
            export_buttons(
                lambda: segments_sheet(bench.corpus, measurements, names, chosen), "segments"
            )
    _say_what_is_filtered(bench, len(chosen))
    if not len(chosen):
        say("info", "No output fits these filters.")
        return

    last_page = math.ceil(len(chosen) / PAGE) - 1
    page = min(view().page, last_page)
    shown = chosen[page * PAGE : (page + 1) * PAGE].tolist()
    findings = evaluation.fine if view().only == _FINE and selection else evaluation.findings
    reader = Reader(
        findings,
        systems,
        lead,
        x100(),
        view().shows_diff,
        measurements=list(bench.measured.values()),
        graded=evaluation.verdict.evidence.deciding,
        is_brief=True,
        people=evaluation.verdict.people,
        grade_buttons=partial(grade_buttons, bench),
        segment_button=lambda segment: Button("Working", f"open {segment}"),
        finding_button=partial(_fine_button, findings, findings is evaluation.fine),
    )

    def picked(value: str) -> None:
        action, _, argument = value.partition(" ")
        if action == "open":
            bench.source.open_working(int(argument))
        elif action == "turn":
            change(page=max(0, min(page + int(argument), last_page)))
        elif action in ("flip", "accept"):
            correct_grade(bench, evaluation, action, *map(int, argument.split()))
        elif action == "fine":
            bench.source.run.fine.add(argument)
        else:
            bench.source.run.fine.discard(argument)

    panel(reader.html(shown), "reader", picked, reader_top="3.7rem")
    _pager(page, last_page, len(chosen))
    has_marks = evaluation.answers or (view().shows_diff and len(systems) > 1)
    keys = _GRADE_KEYS if evaluation.answers else ""
    notes(f"{legend(evaluation) if has_marks else ''} J and K step through the outputs. {keys}")
    _show_open_segment(bench, lead, chosen, systems[:2])


def rival_in_view(bench: Bench, evaluation: Evaluation) -> int:
    """The system that is read beside the baseline: the user's choice, the newest, or the best."""
    pair = newest_pair(bench.source.run, bench.corpus)
    for name in (view().system, pair[1] if pair else ""):
        if name in bench.names and name != bench.names[evaluation.verdict.baseline]:
            return bench.corpus.system_number(name)
    return rival_of(evaluation.verdict)


def _choose_outputs(bench: Bench, evaluation: Evaluation, systems: list[int]) -> Selection | None:
    labels = distinct_labels(bench.names)
    offered = {
        key: each for key, each in selections_of(evaluation).items() if each.system in systems
    }
    titles = {"": f"All outputs ({evaluation.verdict.evidence.kept.sum():,})"} | {
        key: f"{each.title} in {labels[each.system]} ({len(each.segments):,})"
        for key, each in offered.items()
    }
    if marked := tuple(dict.fromkeys(each.segment for each in evaluation.fine.items)):
        offered[_FINE] = Selection("Marked as fine", systems[-1], marked)
        titles[_FINE] = f"Marked as fine ({len(marked):,})"
    menu(
        "Show",
        titles,
        view().only,
        lambda key: change(only=key, page=0),
        width=240,
        label_visibility="collapsed",
    )
    if len(bench.names) > 2:
        others = {name: labels[at] for at, name in enumerate(bench.names) if at != systems[0]}
        shown = bench.names[systems[1]]
        menu(
            "System",
            others,
            shown,
            lambda name: change(system=name, only="", page=0),
            width=170,
            label_visibility="collapsed",
        )
    return offered.get(view().only)


def _filters(bench: Bench) -> None:
    st.text_input("Search", live=True, **bound("search", view().search, page=0))
    if tags := latest("tag values", bench.corpus, partial(_tag_titles, bench)):
        menu("Tag", {(): "Any"} | tags, bench.source.plan.tag, lambda tag: change(tag=tag, page=0))


def _say_what_is_filtered(bench: Bench, count: int) -> None:
    """Filters that are out of sight in their menu must not be forgotten."""
    tag, search, order = bench.source.plan.tag, view().search, view().order
    filters = [f"with {tag[0]} {quoted(tag[1])}"] if tag else []
    filters += [f"that hold {quoted(search)}"] if search else []
    filters += [f"({_ORDERS[order].lower()})"] if order else []
    with row(gap="small", key="pager-top"):
        if filters:
            st.caption(literal(" ".join([counted(count, "segment"), *filters])), width="content")
            st.button(
                "Clear",
                type="tertiary",
                on_click=partial(change, tag=(), search="", order="", page=0),
            )


def _tag_titles(bench: Bench) -> dict[tuple[str, ...], str]:
    return {
        (name, value): f"{name}: {value}"
        for name, values in bench.corpus.tags.items()
        for value in sorted_values(set(values) - {""})[:_MOST_TAG_VALUES]
    }


def _order_menus(bench: Bench, evaluation: Evaluation) -> tuple[Measurement, Measurement]:
    """Show the menus for order and marks. Return the metric to order by, and a second to compare."""
    is_compared = len(bench.names) > 1
    orders = {k: t for k, t in _ORDERS.items() if is_compared or k not in ("wins", "losses")}
    menu("Order", orders, view().order, lambda order: change(order=order, page=0))
    headline = [each.metric.card.id for each in evaluation.verdict.measurements]
    lead = other = bench.scored[
        next(n for n in [view().metric, *headline, *bench.scored] if n in bench.scored)
    ]
    _metric_menu("Metric", bench, lead)
    if view().order == "disagreement":
        other = bench.metric("Other metric", "other_metric", "bleu")
    if is_compared:
        st.toggle("Mark the words that differ", **bound("shows_diff", view().shows_diff))
    if len(bench.names) > 2:
        st.toggle("Show all systems", **bound("shows_all_systems", view().shows_all_systems))
    return lead, other


def _metric_menu(label: str, bench: Bench, lead: Measurement, **look: Any) -> None:
    titles = {name: each.metric.label for name, each in bench.scored.items()}
    menu(label, titles, lead.metric.card.id, lambda name: change(metric=name), **look)


def _draw_a_sample() -> None:
    change(order=_RANDOM, sample_seed=secrets.randbelow(1_000_000), page=0)


def _matching(bench: Bench, selection: Selection | None, names: list[str]) -> Ints:
    corpus, query = bench.corpus, view().search
    found = latest("found", (corpus, query, names), partial(picking.search, corpus, query, names))
    if selection:
        found = np.intersect1d(found, selection.segments)
    if tag := bench.source.plan.tag:
        found = found[np.array([corpus.tags[tag[0]][at] == tag[1] for at in found], dtype=bool)]
    return found


def _ordered(segments: Ints, lead: Measurement, other: Measurement, rival: int, base: int) -> Ints:
    order = view().order
    if not order:
        return segments
    if order == _RANDOM:
        return picking.random_sample(segments, len(segments), view().sample_seed)
    if order == "disagreement":
        values = picking.disagreement(lead, other, rival)
    elif order in ("wins", "losses"):
        values = picking.lead(lead, rival, base)
    else:
        values = merit(lead, lead.segment_scores[rival])
    return picking.highest_first(segments, -values if order in ("worst", "losses") else values)


def _pager(page: int, last_page: int, count: int) -> None:
    if not last_page:
        return
    with row(gap="small", key="pager"):
        shown = f"{page * PAGE + 1:,} to {min(count, (page + 1) * PAGE):,}"
        st.caption(f"{shown} of {counted(count, 'segment')}", width="content")
        for label, key, turn in [("Previous", "P", -1), ("Next", "N", 1)]:
            st.button(
                label, key=f"{label} page", type="tertiary", shortcut=None if view().segment else key,
                disabled=not 0 <= page + turn <= last_page, on_click=partial(change, page=page + turn),
            )  # fmt: skip


def _fine_button(findings: Findings, is_fine: bool, finding: Finding) -> Button:
    action, label = ("restore", "Restore") if is_fine else ("fine", "Mark as fine")
    return Button(label, f"{action} {finding_name(finding, findings.corpus)}")


def _show_open_segment(bench: Bench, lead: Measurement, chosen: Ints, systems: list[int]) -> None:
    segment, in_turn = bench.source.open_segment, chosen.tolist()
    if segment is None:
        _close_segment()  # it may have gone with a file
        return
    bench.source.read_segment(segment)
    place = in_turn.index(segment) if segment in in_turn else 0

    @st.dialog("How the score comes about", width="large", on_dismiss=_close_segment)
    def dialog() -> None:
        if view().metric not in ("", lead.metric.card.id) and view().metric in bench.scored:
            st.rerun()  # a dialog redraws only itself, with the metric that it was opened with
        with row(gap="small"):
            _metric_menu("Working of", bench, lead, width=220, label_visibility="collapsed")
            for label, key, to in [("Previous", "K", place - 1), ("Next", "J", place + 1)]:
                is_there = 0 <= to < len(in_turn)
                if st.button(label, shortcut=key, type="tertiary", disabled=not is_there):
                    bench.source.open_working(in_turn[to])
                    change(page=to // PAGE)
                    st.rerun()
        show_segment(bench, lead, segment, systems)

    dialog()


def _close_segment() -> None:
    change(segment="")
