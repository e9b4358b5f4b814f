"""The pyramid: write a segment's content units, tick those that a summary expresses, see its scores."""

from functools import partial

import streamlit as st

from ... import InputError
from ...core.corpus import Unit
from ...core.errors import NoScore
from ...core.wording import counted
from ...evaluation.identities import segment_keys
from ...human import quota
from ...human.pyramid_files import pyramids_sheet
from ...human.pyramid_store import has_pyramids
from ...human.views.pyramid import pyramid_html, pyramid_scores_sheet
from ...reading.parts import written_units
from ...scorers.learned.costs import Cost, cost_of
from ...scorers.pyramid.method import (
    Ticks,
    checked_units,
    pyramid_score,
)
from ...scorers.pyramid.metric import AutomaticPyramid
from .. import jobs
from ..components import panel
from ..frame import control_row, literal, notes, say
from ..host import is_host
from ..identity import keeper
from ..inputs.files import drop_zone
from ..loaded_corpus import loaded
from ..own_pyramids import own_pyramids
from ..scoring import cost_button
from ..state import of_this_tab
from ..tables import export_menu
from ..templating import render
from ..widgets import bound, box, choose
from .choices import TypedUnits, human_choice, human_choices
from .pyramid_desk import Desk, DeskState
from .unit_files import show_upload, take_upload

_SUGGESTING = "suggesting ticks"
_MOST_SEGMENTS_LISTED = 5000
_VISITORS_TERMS = (
    f"Your units and ticks are kept on the host's machine, up to {quota.UNIT_BYTES / 1e6:g} MB, "
    f"until {quota.DAYS_KEPT} days after your last change."
)
_ABOVE_ONE = "The modified score passes 1 when a summary says more than an average reference can."


def show_pyramid() -> None:
    corpus = loaded().corpus
    if corpus.pool:
        say("info", "Content units belong to one segment's references, and this corpus has a pool.")
        return
    pyramids, choices = own_pyramids(), human_choices()
    choices.pyramid_system = loaded().names.get(choices.pyramid_system, choices.pyramid_system)
    with control_row():
        listed = sorted({*range(min(len(corpus), _MOST_SEGMENTS_LISTED)), *pyramids})
        segment = choose(
            "Segment",
            listed,
            human_choice("pyramid_segment"),
            min(pyramids, default=0),
            format_func=corpus.ids.__getitem__,
            width=190,
        )
        desk = Desk(
            corpus,
            pyramids,
            segment,
            choose("Summary by", list(corpus.systems), human_choice("pyramid_system"), width=220),
        )
        st.space("stretch")
        with st.popover("Upload units"):
            drop_zone("Units", "units", take_upload)
            notes(
                "A table of id,unit,weight. A column named after a system holds its ticks, 1 or 0."
            )
        if pyramids:
            export_menu(partial(pyramids_sheet, corpus, pyramids), "content-units", "Export units")
            export_menu(
                partial(pyramid_scores_sheet, corpus, pyramids), "pyramid-scores", "Export scores"
            )
    with st.container():
        state = of_this_tab(DeskState)
        if state.fault:
            say("error", state.fault)
            state.fault = ""
        show_upload(desk)
        if not pyramids and has_pyramids(keeper()):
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
        has_typed = segment_keys(corpus)[segment] in choices.typed_units
        is_editing = has_typed or not desk.pyramid.units
        with st.expander("Content units and references", expanded=is_editing):
            _show_unit_editor(desk)
        if not is_host():
            notes(_VISITORS_TERMS)
    if desk.pyramid.units:
        with picture_side:
            _show_scores(desk)


def _written(units: tuple[Unit, ...]) -> str:
    return "\n".join(f"{weight} | {text}" for text, weight in units)


def _show_unit_editor(desk: Desk) -> None:
    """Show the box for a segment's units: the unsaved edit if there is one, or else the saved units."""
    references, key = desk.corpus.references[desk.segment], segment_keys(desk.corpus)[desk.segment]
    edits, saved_text = human_choices().typed_units, _written(desk.pyramid.units)
    typed = edits.get(key) or TypedUnits(saved_text, desk.pyramid.units)

    def store(text: str) -> None:
        edits[key] = typed._replace(text=text)
        if text == saved_text:
            del edits[key]

    with st.container(height=150 if sum(map(len, references)) > 600 else "content", border=False):
        notes(*(f"Reference {number}: {text}" for number, text in enumerate(references, 1)))
    example = f"{2 if references[1:] else 1} | The ferry sank.\n1 | Nobody was hurt."
    box(
        st.text_area, "One unit a line, after the number of references that hold it",
        f"pasted units {key}", typed.text, store, height=130, placeholder=example,
    )  # fmt: skip
    if st.button("Save the units", type="primary"):
        try:
            units = checked_units(written_units([typed.text]), len(references), "Content units")
            if desk.edit_units(typed.began_with, units):
                edits.pop(key, None)
        except InputError as error:
            of_this_tab(DeskState).fault = str(error)
        st.rerun()


def _show_ticks(desk: Desk) -> None:
    corpus, ticks = desk.corpus, desk.ticks
    number, summary = corpus.system_number(desk.system), corpus.systems[desk.system][desk.segment]
    st.html(render("agreement.html", "summary_card", desk.system, number, summary))

    def toggle(at: int, _is_ticked: bool) -> None:
        desk.toggle(at)

    for at, (text, weight) in enumerate(desk.pyramid.units):
        mark = " :orange-badge[automatic]" if text in ticks.automatic else ""
        st.checkbox(
            f"{at + 1} · {literal(text)} (weight {weight}){mark}",
            **bound(f"{desk.key} tick {at}", text in ticks.expressed, partial(toggle, at)),
        )


def _show_scores(desk: Desk) -> None:
    units, ticks = desk.pyramid.units, desk.ticks
    score = pyramid_score(units, ticks, len(desk.corpus.references[desk.segment]))
    is_automatic = any(unit.text in ticks.automatic for unit in units)
    if desk.system in desk.pyramid.ticks:
        say(
            "answer",
            f"Original {score.original:.4f} · Modified {score.modified:.4f}"
            + (" (automatic ticks)" if is_automatic else ""),
            f"The ticked units weigh {score.weight}. The best summary with as many units as this one "
            f"({score.size}) weighs {score.best_of_size:g}, and with as many as an average reference "
            f"({score.reference_size:.3g}), {score.best_of_reference_size:.3g}.",
        )
        notes(*([_ABOVE_ONE] if score.modified > 1 else []))
    else:
        say("answer", "Tick the units that this summary expresses.")
    panel(
        pyramid_html(units, ticks),
        "pyramid picture",
        desk.toggle,
    )
    st.number_input(
        "Facts in the summary that no reference has", 0, 999, width=300,
        **bound("other units", ticks.others, desk.set_others),
        help="They lower the original score, and leave the modified one as it is.",
    )  # fmt: skip
    state = of_this_tab(DeskState)

    def suggest() -> None:
        state.suggesting = desk.key, desk.system

    cost = Cost(cost_of(desk.corpus, [_metric()]).downloads, seconds=0)  # it reads one summary
    with st.container(horizontal=True):
        about = "With an entailment model. Your own ticks stay."
        cost_button("Suggest the ticks", cost, "suggest ticks", suggest, help=about)
        if is_automatic or desk.system not in desk.pyramid.ticks:
            label = "Confirm these ticks" if is_automatic else "It expresses none"
            st.button(label, on_click=desk.confirm)
    with st.container():
        if state.suggesting == (desk.key, desk.system):
            _follow_suggestion(desk)
    having = sum(bool(each.units) for each in desk.pyramids.values())
    notes(
        f"To score the {counted(having, 'segment')} with units automatically, choose Pyramid under "
        "“Add a model metric” on the Corpus or Agreement page."
    )


def _metric() -> AutomaticPyramid:
    return next(each for each in loaded().settings.metrics() if isinstance(each, AutomaticPyramid))


def _follow_suggestion(desk: Desk) -> None:
    metric = _metric()
    summary = desk.corpus.systems[desk.system][desk.segment], desk.pyramid.units

    def suggest() -> Ticks:
        try:
            return metric.suggested_ticks([summary])[0]
        except NoScore as refusal:
            raise InputError(str(refusal)) from None

    if suggested := jobs.result_of(_SUGGESTING, (metric, summary), suggest):
        desk.take_suggestion(suggested)
        of_this_tab(DeskState).suggesting = None
        st.rerun()
