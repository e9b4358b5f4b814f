"""The pyramid: write a segment's content units, tick those that a summary expresses, see its scores."""

from dataclasses import dataclass, replace
from functools import partial
from html import escape

import streamlit as st

from metrics import Corpus, InputError
from metrics.corpus.assembly import written_units
from metrics.corpus.table import File
from metrics.errors import NoScore
from metrics.human.pyramid import (
    Pyramid,
    Pyramids,
    Ticks,
    checked_units,
    pyramid_score,
    pyramids_in,
    with_pyramids,
)
from metrics.human.pyramid_files import pyramids_sheet, read_pyramids
from metrics.human.pyramid_metric import AutomaticPyramid
from metrics.human.pyramid_store import save_pyramids, saved_pyramids
from metrics.learned.costs import cost_of
from metrics.report.markup import system_html
from metrics.report.pyramid import pyramid_html, pyramid_scores_sheet
from metrics.wording import counted

from .. import jobs
from ..components import panel
from ..frame import control_row, literal, notes, say
from ..inputs.corpus import add_units
from ..loaded_corpus import loaded
from ..settings import configured_metrics
from ..state import choose, keep, kept
from ..tables import export_menu
from .components import human_asset
from .identity import browser_secret

_FAULT = "pyramid fault"
_SUGGESTING = "suggesting ticks"
_MOST_SEGMENTS_LISTED = 5000
_ABOVE_ONE = "The modified score passes 1 when a summary says more than an average reference can."


@dataclass(frozen=True)
class _Desk:
    """The summary being ticked. Every change is saved at once."""

    corpus: Corpus
    pyramids: Pyramids
    segment: int
    system: str

    @property
    def pyramid(self) -> Pyramid:
        return self.pyramids.get(self.segment, Pyramid())

    @property
    def ticks(self) -> Ticks:
        return self.pyramid.ticks.get(self.system, Ticks())

    @property
    def key(self) -> str:
        return f"pyramid {self.corpus.text_fingerprint[:12]} {self.segment}"

    def set_ticks(self, ticks: Ticks) -> None:
        changed = replace(self.pyramid, ticks=self.pyramid.ticks | {self.system: ticks})
        _store(self.corpus, self.pyramids, {self.segment: changed})

    def toggle(self, number: str | int) -> None:
        text, ticks = self.pyramid.units[int(number)].text, self.ticks
        self.set_ticks(Ticks(ticks.expressed ^ {text}, ticks.others, ticks.automatic - {text}))


def show_pyramid() -> None:
    corpus, browser = loaded().corpus, browser_secret()
    if corpus.pool:
        say("info", "Content units belong to one segment's references, and this corpus has a pool.")
        return
    name = f"pyramids of {browser} {corpus.text_fingerprint}"
    pyramids = kept(name, lambda: pyramids_in(corpus) | saved_pyramids(browser, corpus))
    add_units(with_pyramids(corpus, pyramids))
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
        desk = _Desk(
            corpus,
            pyramids,
            segment,
            choose("Summary by", list(corpus.systems), "pyramid system", width=220),
        )
        st.space("stretch")
        with st.popover("Upload units"):
            st.file_uploader(
                "Units",
                key="units upload",
                on_change=_take_upload,
                args=(desk,),
                label_visibility="collapsed",
            )
            notes(
                "A table of id,unit,weight. A column named after a system holds its ticks, 1 or 0."
            )
        if pyramids:
            export_menu(partial(pyramids_sheet, corpus, pyramids), "content-units", "Export units")
            export_menu(
                partial(pyramid_scores_sheet, corpus, pyramids), "pyramid-scores", "Export scores"
            )
    with st.container():
        say("error", *filter(None, [st.session_state.pop(_FAULT, "")]))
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


def _store(corpus: Corpus, pyramids: Pyramids, changed: Pyramids) -> None:
    pyramids.update(changed)
    try:
        save_pyramids(browser_secret(), corpus, changed)
    except InputError as error:
        keep(_FAULT, f"This will be lost with a reload, so export it. {error}")


def _take_upload(desk: _Desk) -> None:
    if given := st.session_state["units upload"]:
        try:
            _store(
                desk.corpus,
                desk.pyramids,
                read_pyramids(File(given.name, given.getvalue()), desk.corpus),
            )
        except InputError as error:
            keep(_FAULT, str(error))


def _show_unit_editor(desk: _Desk) -> None:
    def take() -> None:
        try:
            units = checked_units(
                written_units([st.session_state[key]]), len(references), "Content units"
            )
        except InputError as error:
            keep(_FAULT, str(error))
        else:
            _store(desk.corpus, desk.pyramids, {desk.segment: replace(desk.pyramid, units=units)})

    references = desk.corpus.references[desk.segment]
    written = "\n".join(f"{weight} | {text}" for text, weight in desk.pyramid.units)
    key = f"{desk.key} units {hash(written)}"
    with st.container(height=150 if sum(map(len, references)) > 600 else "content", border=False):
        notes(*(f"Reference {number}: {text}" for number, text in enumerate(references, 1)))
    st.text_area(
        "One unit a line, after the number of references that hold it", written, key=key, height=130,
        placeholder="2 | The ferry sank.\n1 | Nobody was hurt.", persist_state="session",
    )  # fmt: skip
    st.button("Save the units", on_click=take, type="primary")


def _show_ticks(desk: _Desk) -> None:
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
            f"{literal(f'{at + 1}. {text}')} :gray-badge[weight {weight}]{mark}",
            key=key,
            on_change=desk.toggle,
            args=(at,),
        )


def _show_scores(desk: _Desk) -> None:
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
        f"<style>{human_asset('pyramid.css')}</style>{pyramid_html(units, ticks)}",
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
        f"Pyramid is now a metric on the Corpus and Agreement pages, over {counted(having, 'segment')} with units."
    )


def _metric() -> AutomaticPyramid:
    return next(each for each in configured_metrics() if isinstance(each, AutomaticPyramid))


def _follow_suggestion(desk: _Desk) -> None:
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
