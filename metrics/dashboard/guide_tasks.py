"""The Guide's first view: for one task, the metrics to use and how far each agreed with people."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from ..core.metric import Card
from ..core.wording import listed
from ..evaluation.agreement_figures import Figure
from ..evaluation.plan import Question
from ..evaluation.recommendations import TASKS, Recommendation, recommendation_for
from ..reports.tau_bars import axis_end
from ..reports.verdict_sheets import track_record_note
from ..scorers import answers
from ..scorers.judge.metric import Judge
from ..scorers.registry import METRICS
from .components import panel
from .display import display
from .frame import notes, say
from .guide import show_card
from .guide_examples import live_example
from .tab_state import of_this_tab
from .templating import render
from .widgets import Field, choose_view, toggle

_RUNNERS_UP = 3  # with the best, the measured metrics that are always listed
_TRY = "try "  # before a row's key, in the pick of its example
_SOURCE_CHECK = "faithfulness"
_WITHOUT_REFERENCES = {  # what each family looks at in their place
    "Entailment": "Checks against the source",
    Judge.card.family: "Follows your rubric",
    answers.FAMILY: "Checks the format",
    "No reference": "Fluency or variety",
}


@dataclass
class Row:
    card: Card
    figure: Figure | None
    reasons: list[str] = field(default_factory=list)  # none, where it is merely measured

    @property
    def label(self) -> str:
        return self.figure.label if self.figure else self.card.name

    @property
    def key(self) -> str:
        return f"{self.card.id} {self.figure.setting if self.figure else ''}".strip()


@dataclass
class _Clicked:
    example: str = ""  # a row's key; a callback cannot change the page itself


def rows_for(advice: Recommendation) -> list[Row]:
    """List the measured metrics, best first, and then the unmeasured ones that suit the task."""
    rows = [Row(METRICS[each.metric].card, each) for each in advice.ranking]
    for place, row in enumerate(rows):
        if place == 0:
            row.reasons.append("Agreed best")
        elif row.figure == advice.best_without_model:
            row.reasons.append("Best with no model")
        elif place <= _RUNNERS_UP:
            row.reasons.append("Runner-up")
    by_key = {row.key: row for row in rows}
    start = filter(None, [TASKS[advice.task].start])
    for name in dict.fromkeys(
        [*start, *(advice.usual or [_SOURCE_CHECK, Judge.card.id]), *METRICS]
    ):
        card = METRICS[name].card
        if reason := _reason_to_list(card, advice):
            by_key.setdefault(name, Row(card, None)).reasons.append(reason)
    return list(by_key.values())


def _reason_to_list(card: Card, advice: Recommendation) -> str:
    if card.id in advice.usual:
        return "Usual in papers"
    if advice.task == "short answer" and card.family == answers.FAMILY:
        return "Checks an answer"
    if advice.task == "no reference" and not card.needs_references:
        return _WITHOUT_REFERENCES.get(card.family, "Needs no reference")
    if advice.task in ("summary", "simplification") and card.id == _SOURCE_CHECK:
        return _WITHOUT_REFERENCES[card.family]
    if card.family == Judge.card.family:
        return _WITHOUT_REFERENCES[card.family]
    return ""


def where_to_start(advice: Recommendation) -> str:
    usual = listed(METRICS[name].card.name for name in advice.usual)
    best, quick = advice.best, advice.best_without_model
    if not best and not usual:
        check = METRICS[_SOURCE_CHECK].card.name
        return f"With a source, start with {check}. Without one, give the judge a rubric."
    if start := TASKS[advice.task].start:
        return (
            f"Start with {METRICS[start].card.name}, which finds the final answer and grades it. "
            f"To compare with papers, report {usual}."
        )
    if not best:
        return f"Start with {usual}, as papers do."
    otherwise = f", or with {quick.label} if you want no model" if quick and quick != best else ""
    papers = f" To compare with papers, report {usual}." if usual else ""
    return f"Start with {best.label}{otherwise}.{papers}"


def show_tasks() -> None:
    titles = {name: task.title for name, task in TASKS.items()}
    task = choose_view(
        list(TASKS), Field(display(), "guide_task"), "Task", as_pills=True, format_func=titles.get
    )
    advice = recommendation_for(task)
    rows = {row.key: row for row in rows_for(advice)}
    clicked = of_this_tab(_Clicked)
    wanted, clicked.example = rows.get(clicked.example), ""
    if wanted:
        link = live_example(wanted.card, task)
        st.switch_page(link.page, query_params=link.query)
    chosen = rows.get(display().guide_metric) or next(iter(rows.values()))
    say("answer", where_to_start(advice), f"{advice.sentence} {advice.caution}".strip())
    table_side, card_side = st.columns([6, 5], gap="medium")
    with table_side:
        table_place = st.container()
        shown = [row for row in rows.values() if row.reasons or row is chosen]
        label = f"Show all {len(advice.ranking)} that were measured"
        if len(shown) < len(rows) and toggle(label, Field(display(), "guide_shows_all")):
            shown = list(rows.values())
        with table_place:
            panel(_table_html(advice, shown, chosen), "task table", _pick, table_height="23rem")
        notes(*_method_notes(advice))
    with card_side, st.container(border=True):
        show_card(chosen.card, task)
        if chosen.figure and chosen.figure.setting:
            notes(f"The figure for {chosen.label} is with the setting {chosen.figure.setting}.")


def _pick(pick: str) -> None:
    if pick.startswith(_TRY):
        of_this_tab(_Clicked).example = pick.removeprefix(_TRY)
    else:
        display().guide_metric = pick


def _table_html(advice: Recommendation, rows: list[Row], chosen: Row) -> Markup:
    linked = []
    for row in rows:
        address = "./guide?" + urlencode({"task": advice.task, "metric": row.key})
        linked.append((row, address, live_example(row.card, advice.task).address))
    end = axis_end(advice.ranking)
    return render("guide.html", "task_table", advice, linked, chosen, end, _TRY)


def _method_notes(advice: Recommendation) -> list[str]:
    if TASKS[advice.task].start:
        return [track_record_note(Question.CORRECT)]
    if not advice.sets:
        return ["To measure these metrics on your own data, rate some outputs and open Agreement."]
    sets = "; ".join(each.description for each in advice.sets)
    measured = f"The mean over {len(advice.sets)} sets:" if advice.sets[1:] else "Measured on"
    return [
        "Kendall τ is 1 if a metric ranks all outputs as people do, and 0 for guessing. "
        f"{measured} {sets}."
    ]
