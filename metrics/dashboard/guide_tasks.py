"""The Guide's first view: for one task, the metrics to use and how far each agreed with people."""

from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from ..evaluation.recommendations import TASKS, Recommendation, recommendation_for
from ..reports.tau_bars import axis_end
from .components import panel
from .display import display
from .frame import notes, say
from .guide import facts_of, show_card_title
from .guide_examples import link_to_variant
from .guide_rows import GuideRow, rows_for, where_to_start
from .settings import general_settings
from .templating import render
from .widgets import Field, fold, menu, toggle


def show_tasks() -> None:
    shown = display()
    titles = {name: task.title for name, task in TASKS.items()}
    task = shown.guide_task if shown.guide_task in TASKS else next(iter(TASKS))
    menu("Your task", "guide task", titles, task, _pick_task, 280)
    advice = recommendation_for(task)
    rows = {row.key: row for row in rows_for(advice)}
    chosen = rows.get(shown.guide_metric) or next(iter(rows.values()))
    with st.container(key="guide-answer"):
        say("answer", *where_to_start(advice))
    table_side, card_side = st.columns([6, 5], gap="medium")
    with table_side:
        _show_table(advice, list(rows.values()), chosen)
    with card_side, st.container(border=True):
        _show_card(chosen, task)


def _pick_task(task: str) -> None:
    display().guide_task, display().guide_metric = task, ""


def _show_table(advice: Recommendation, rows: list[GuideRow], chosen: GuideRow) -> None:
    shows_all = display().guide_shows_all
    listed = [row for row in rows if shows_all or row.is_prominent or row is chosen]
    pick = Field(display(), "guide_metric").set
    panel(_table_html(advice, listed, chosen), "task table", pick, table_height="21rem")
    scale = "τ is 1 for ranking as people do, and 0 for guessing. Lines are 95% intervals."
    notes(*([scale] if advice.ranking else []), advice.caution)
    if advice.ranking or not all(row.is_prominent for row in rows):
        label = f"Show all {len(rows)}" + (", and the data" if advice.ranking else "")
        toggle(label, Field(display(), "guide_shows_all"))
    if shows_all and advice.sets:
        sets = "; ".join(each.description for each in advice.sets)
        measured = f"The mean over {len(advice.sets)} sets:" if advice.sets[1:] else "Measured on"
        notes(
            f"{measured} {sets}.", "“Clearly better” means that the two intervals do not overlap."
        )


def _table_html(advice: Recommendation, rows: list[GuideRow], chosen: GuideRow) -> Markup:
    linked = [
        (row, "./guide?" + urlencode({"task": advice.task, "metric": row.key})) for row in rows
    ]
    return render("guide.html", "task_table", advice, linked, chosen, axis_end(advice.ranking))


def _show_card(row: GuideRow, task: str) -> None:
    link = link_to_variant(row.card, task, row.setting, general_settings().chosen)
    show_card_title(row.label, link)
    facts = facts_of(row.card)
    first = {"Setting": row.setting, "Blind spots": facts.pop("Blind spots")}
    st.html(render("guide.html", "card", row.card.idea, first))
    if section := fold("Formula and source", Field(display(), "guide_shows_formula")):
        section.html(render("guide.html", "card", "", facts))
