"""The pyramid: write a segment's content units, tick those that a summary expresses, see its scores."""

from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from metrics import InputError
from metrics.corpus.assembly import written_units
from metrics.corpus.table import File
from metrics.errors import NoScore
from metrics.human.pyramid import (
    Ticks,
    checked_units,
    pyramid_score,
)
from metrics.human.pyramid_files import pyramids_sheet, read_pyramids
from metrics.human.pyramid_metric import AutomaticPyramid
from metrics.human.pyramid_store import other_corpora_with_pyramids
from metrics.learned.costs import cost_of
from metrics.report.markup import system_html
from metrics.report.pyramid import pyramid_html, pyramid_scores_sheet
from metrics.wording import counted

from .. import jobs
from ..components import panel
from ..frame import control_row, literal, notes, say
from ..inputs.files import drop_zone
from ..loaded_corpus import loaded
from ..settings import configured_metrics
from ..state import choose, keep
from ..tables import export_menu
from .identity import browser_secret
from .pyramid_desk import FAULT, Desk, own_pyramids

_SUGGESTING = "suggesting ticks"
_MOST_SEGMENTS_LISTED = 5000
_ABOVE_ONE = "The modified score passes 1 when a summary says more than an average reference can."


def show_pyramid() -> None:
    corpus = loaded().corpus
    if corpus.pool:
        say("info", "Content units belong to one segment's references, and this corpus has a pool.")
        return
    pyramids = own_pyramids()
    with control_row():
        listed = sorted({*range(min(len(corpus), _MOST_SEGMENTS_LISTED)), *pyramids})
        segment = choose(
            "Segment",
            listed,
            "pyramid segment",
            min(pyramids, default=0),
            format_func=corpus.ids.__getitem__,
            width=190,
        )
        desk = Desk(
            corpus,
            pyramids,
            segment,
            choose("Summary by", list(corpus.systems), "pyramid system", width=220),
        )
        st.space("stretch")
        with st.popover("Upload units"):
            drop_zone("Units", "units", partial(_take_upload, desk))
            notes(
                "A table of id,unit,weight. A column named after a system holds its ticks, 1 or 0."
            )
        if pyramids:
            export_menu(partial(pyramids_sheet, corpus, pyramids), "content-units", "Export units")
            export_menu(
                partial(pyramid_scores_sheet, corpus, pyramids), "pyramid-scores", "Export scores"
            )
    with st.container():
        say("error", *filter(None, [st.session_state.pop(FAULT, "")]))
        if not pyramids and other_corpora_with_pyramids(browser_secret(), corpus):
            say("info", "Your units for another corpus are saved. Load it again, and they return.")
    ticks_side, picture_side = st.columns([3, 2], gap="medium")
    with ticks_side:
        if desk.pyramid.units:
            _show_ticks(desk)
        else:
            say(
                "answer",
                "List the facts in this segment's references.",
                "Then tick those that a summary expresses.",
            )
        with st.expander("Content units and references", expanded=not desk.pyramid.units):
            _show_unit_editor(desk)
    if desk.pyramid.units:
        with picture_side:
            _show_scores(desk)


def _take_upload(desk: Desk, files: list[File]) -> None:
    try:
        for file in files:
            desk.store(read_pyramids(file, desk.corpus))
    except InputError as error:
        keep(FAULT, str(error))


def _show_unit_editor(desk: Desk) -> None:
    def take() -> None:
        try:
            units = checked_units(
                written_units([st.session_state[key]]), len(references), "Content units"
            )
        except InputError as error:
            keep(FAULT, str(error))
        else:
            desk.store({desk.segment: replace(desk.pyramid, units=units)})

    references = desk.corpus.references[desk.segment]
    written = "\n".join(f"{weight} | {text}" for text, weight in desk.pyramid.units)
    key = f"{desk.key} units {hash(written)}"
    with st.container(height=150 if sum(map(len, references)) > 600 else "content", border=False):
        notes(*(f"Reference {number}: {text}" for number, text in enumerate(references, 1)))
    example = f"{2 if references[1:] else 1} | The ferry sank.\n1 | Nobody was hurt."
    st.text_area(
        "One unit a line, after the number of references that hold it", written, key=key, height=130,
        placeholder=example, persist_state="session",
    )  # fmt: skip
    st.button("Save the units", on_click=take, type="primary")


def _show_ticks(desk: Desk) -> None:
    corpus, ticks = desk.corpus, desk.ticks
    who, summary = (
        system_html(desk.system, corpus.system_number(desk.system)),
        corpus.systems[desk.system][desk.segment],
    )
    st.html(
        f'<div class="card"><div class="who">{who}</div><p class="typed" dir="auto">{escape(summary)}</p></div>'
    )
    for at, (text, weight) in enumerate(desk.pyramid.units):
        key = f"{desk.key} tick {at}"
        st.session_state[key] = text in ticks.expressed
        mark = " :orange-badge[automatic]" * (text in ticks.automatic)
        st.checkbox(
            f"{at + 1} · {literal(text)} (weight {weight}){mark}",
            key=key,
            on_change=desk.toggle,
            args=(at,),
        )


def _show_scores(desk: Desk) -> None:
    units, ticks = desk.pyramid.units, desk.ticks
    score = pyramid_score(units, ticks, len(desk.corpus.references[desk.segment]))
    is_automatic = any(unit.text in ticks.automatic for unit in units)
    if desk.system in desk.pyramid.ticks:
        say(
            "answer",
            f"Original {score.original:.4f} · Modified {score.modified:.4f}"
            + " (automatic ticks)" * is_automatic,
            f"The ticked units weigh {score.weight}. The best summary with as many units as this one "
            f"({score.size}) weighs {score.best_of_size:g}, and with as many as an average reference "
            f"({score.reference_size:.3g}), {score.best_of_reference_size:.3g}.",
        )
        notes(*[_ABOVE_ONE] * (score.modified > 1))
    else:
        say("answer", "Tick the units that this summary expresses.")
    panel(
        pyramid_html(units, ticks),
        "pyramid picture",
        desk.toggle,
    )
    st.session_state["other units"] = ticks.others
    st.number_input(
        "Facts in the summary that no reference has", 0, 999, key="other units", width=300,
        on_change=lambda: desk.set_ticks(replace(desk.ticks, others=st.session_state["other units"])),
        help="They lower the original score, and leave the modified one as it is.",
    )  # fmt: skip
    megabytes = cost_of(desk.corpus, [_metric()]).megabytes
    with st.container(horizontal=True):
        st.button(
            "Suggest the ticks" + f" (downloads {megabytes} MB)" * bool(megabytes),
            on_click=keep,
            args=(_SUGGESTING, (desk.key, desk.system)),
            help="With an entailment model. Your own ticks stay.",
        )
        if is_automatic or desk.system not in desk.pyramid.ticks:
            label = "Confirm these ticks" if is_automatic else "It expresses none"
            st.button(label, on_click=desk.set_ticks, args=(replace(ticks, automatic=frozenset()),))
    with st.container():
        if st.session_state.get(_SUGGESTING) == (desk.key, desk.system):
            _follow_suggestion(desk)
    having = sum(bool(each.units) for each in desk.pyramids.values())
    notes(
        f"To score the {counted(having, 'segment')} with units automatically, choose Pyramid under "
        "“Add a model metric” on the Corpus or Agreement page."
    )


def _metric() -> AutomaticPyramid:
    return next(each for each in configured_metrics() if isinstance(each, AutomaticPyramid))


def _follow_suggestion(desk: Desk) -> None:
    metric = _metric()
    summary = desk.corpus.systems[desk.system][desk.segment], desk.pyramid.units

    def suggest() -> Ticks:
        try:
            return metric.suggested_ticks([summary])[0]
        except NoScore as refusal:
            raise InputError(str(refusal)) from None

    if suggested := jobs.result_of(_SUGGESTING, (metric, summary), suggest):
        own = desk.ticks.expressed - desk.ticks.automatic
        desk.set_ticks(
            Ticks(own | suggested.expressed, desk.ticks.others, suggested.automatic - own)
        )
        keep(_SUGGESTING, None)
        st.rerun()
