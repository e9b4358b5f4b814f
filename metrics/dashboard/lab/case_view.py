"""One failure case: the candidates side by side with one metric's bars, and a line for the rest."""

import streamlit as st

from ... import InputError
from ...lab.fooling import answer_for, count_fooled, judgment_of
from ..components import panel
from ..display import display
from ..frame import is_presenting, notes, row, say, x100
from ..metric_choice import all_metrics_button
from ..pair.compare_view import show_comparison
from ..pair.drafts import Drafts
from ..pair.example_picker import example_picker
from ..pair.examples import FROM_CORPUS
from ..pair.guess import current_guess, guess_switch, show_guess
from ..pair.layouts import Cards
from ..pair.links import copy_link_menu
from ..pair.live import LiveScores, finish_scoring, score_live
from ..pair.score_table import MetricRow, by_family, metric_row
from ..pair.workspace import changes_of, show_evidence, show_text
from ..templating import render
from ..widgets import Field, fold, menu
from .case_cards import card_scores
from .catchers_view import show_catchers
from .choices import lab_choices


def show_case(drafts: Drafts) -> None:
    draft, controls = drafts.current, row()
    has_bad_candidate = len(draft.candidates) > 1 and draft.example.id != FROM_CORPUS
    with controls:
        example_picker(drafts)
        guess_switch()
    if not has_bad_candidate:
        show_comparison(drafts)
        return
    if display().guesses_first:
        show_guess(drafts)
        return

    answer, cards = st.container(key="case-answer"), st.container(key="case-cards")
    try:
        corpus = draft.corpus()
    except InputError as error:
        with answer:
            say("error", str(error))
        with cards:
            show_text(drafts, Cards())
        return
    with controls:
        st.space("stretch")
        live = score_live(drafts, corpus)
        rows = _metric_rows(drafts, live)
        picked = rows.get(live.picked) or next(iter(rows.values()))
        titles = {name: each.title for name, each in rows.items()}
        menu(
            "Scored by",
            "case metric",
            titles,
            picked.id,
            drafts.pick_metric,
            210,
            label_visibility="collapsed",
        )
    with answer:
        say("answer", *_answer(drafts, live, picked))
    with cards:
        show_text(drafts, Cards(card_scores(live, picked)))
    with st.container(key="case-details"):
        _show_details(drafts, live, rows, picked)
    if not is_presenting() and draft.note:
        notes(draft.note)
    with st.container():
        finish_scoring(live)


def _metric_rows(drafts: Drafts, live: LiveScores) -> dict[str, MetricRow]:
    changes = changes_of(drafts, live)
    metrics = [metric for family in by_family(live.metrics).values() for metric in family]
    return {metric.card.id: metric_row(live, metric, changes, x100()) for metric in metrics}


def _answer(drafts: Drafts, live: LiveScores, picked: MetricRow) -> list[str]:
    measurement = live.measured.get(picked.id)
    if measurement is None:
        return [f"{picked.title} has no score yet."]
    return [answer_for(measurement), *current_guess(drafts).verdict(measurement)]


def _show_details(
    drafts: Drafts, live: LiveScores, rows: dict[str, MetricRow], picked: MetricRow
) -> None:
    """Show the two folded sections: every metric's verdict, and the chosen metric's working."""
    choices = lab_choices()
    title = count_fooled(live.measured.values()) or "The other metrics"
    if section := fold(title, Field(choices, "shows_verdicts")):
        with section:
            _show_verdicts(drafts, live, rows, picked)
    if section := fold("How the scores came about", Field(choices, "shows_working")):
        with section:
            show_evidence(drafts, live, has_roles=True)


def _show_verdicts(
    drafts: Drafts, live: LiveScores, rows: dict[str, MetricRow], picked: MetricRow
) -> None:
    judgments = {name: judgment_of(each) for name, each in live.measured.items()}
    names = list(live.corpus.systems)
    table = render("failures.html", "verdicts", names, rows.values(), judgments, picked.id)
    table_side, catchers_side = st.columns([3, 2], gap="medium")
    with table_side:
        panel(table, "failures table", drafts.pick_metric)
        with row(gap="xsmall"):
            all_metrics_button(live.corpus, live.everything)
            if not is_presenting():
                copy_link_menu(drafts)
    with catchers_side:
        show_catchers(drafts, live)
