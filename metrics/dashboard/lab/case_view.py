"""One failure case: the good and the bad candidate, who is fooled, and what catches the fault."""

from functools import partial
from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from ...core.wording import listed
from ...lab.cases import bundled_cases
from ...lab.catchers import Catcher, best_catchers
from ...lab.fooling import headline, judgment_of
from ...lab.suite import phenomena
from ...scorers.learned.costs import cost_of
from ..components import panel
from ..frame import is_presenting, notes, row, say, x100
from ..pair.compare_view import show_comparison
from ..pair.draft import Draft
from ..pair.drafts import Drafts
from ..pair.example_picker import example_picker
from ..pair.examples import FROM_CORPUS
from ..pair.findings import rule_findings
from ..pair.lecture import lecture_switches
from ..pair.live import LiveScores, finish_scoring, score_live
from ..pair.score_table import Changes, by_family, metric_row
from ..pair.workspace import changes_of, show_evidence, show_scores, take_text
from ..scoring import cost_button
from ..templating import render


class _Here(NamedTuple):
    """How a metric or a kind of finding does on the text that is shown."""

    catches: bool | None  # None if that is not known
    sentence: str = ""


def show_case(drafts: Drafts) -> None:
    draft = drafts.current
    if len(draft.candidates) < 2 or draft.example.id == FROM_CORPUS:  # nothing is known to be bad
        _show_controls(drafts)
        show_comparison(drafts)
        return
    text_side, score_side = st.columns([3, 2])
    with text_side:
        _show_controls(drafts)
        answer = st.container(key="case-answer")
        corpus = take_text(drafts, has_roles=True)
    if corpus is None:
        return
    with score_side:
        live = score_live(drafts, corpus)
    phenomenon = _phenomenon_of(draft)
    with answer:
        hint = [] if is_presenting() else _hint(phenomenon)
        say("answer", headline(corpus, list(live.measured.values())), *hint)
    with score_side:
        table = _verdicts_html(live, changes_of(drafts, live))
        status, show_controls = show_scores(drafts, live, table)
    with text_side:
        show_evidence(drafts, live, has_roles=True)
    with st.container(key="catchers"):
        _show_catchers(drafts, live, phenomenon)
    show_controls()
    with status:
        finish_scoring(live)


def _show_controls(drafts: Drafts) -> None:
    with row():
        example_picker(drafts)
        lecture_switches()


def _verdicts_html(live: LiveScores, changes: Changes) -> Markup:
    rows = []
    for metrics in by_family(live.metrics).values():
        for metric in metrics:
            measurement = live.measured.get(metric.card.id)
            judgment = judgment_of(measurement) if measurement else None
            rows.append((metric_row(live, metric, changes, x100()), judgment))
    return render("failures.html", "verdicts", list(live.corpus.systems), rows, live.picked)


def _phenomenon_of(draft: Draft) -> str:
    """Return the example's phenomenon, or "" if the suite lacks it or the text has been edited."""
    is_known = draft.example.phenomenon in phenomena(bundled_cases()) and not draft.is_own_text
    return draft.example.phenomenon if is_known else ""


def _hint(phenomenon: str) -> list[str]:
    best = best_catchers(phenomenon, 1) if phenomenon else []
    return [
        f"{_name_of(each)} does best on such cases: see the end of the page." for each, _, _ in best
    ]


def _show_catchers(drafts: Drafts, live: LiveScores, phenomenon: str) -> None:
    best = best_catchers(phenomenon)
    cases = f"cases of “{phenomenon}”" if phenomenon else "cases of all kinds"
    lines = [(_name_of(each), caught, total, _here(each, live)) for each, caught, total in best]
    named = {catcher.id for catcher, _, _ in best}
    others = [
        each.metric.label
        for name, each in live.measured.items()
        if name not in named and (judgment := judgment_of(each)) and not judgment.is_fooled
    ]
    st.subheader("What catches this kind of fault", anchor=False)
    panel(render("failures.html", "catchers", lines, cases, listed(others)), "catchers list")
    with row():
        for catcher, _, _ in best:
            metric = next((m for m in live.everything if m.card.id == catcher.id), None)
            if metric and not catcher.is_finding and metric not in live.metrics:
                cost, pick = cost_of(live.corpus, [metric]), partial(drafts.pick_metric, catcher.id)
                cost_button(f"Try {catcher.label}", cost, f"try {catcher.id}", pick, size="small")
        if not is_presenting():
            notes("The bundled cases are model-written and few, so take the counts as a hint.")


def _name_of(catcher: Catcher) -> str:
    return f"The “{catcher.label}” finding" if catcher.is_finding else catcher.label


def _here(catcher: Catcher, live: LiveScores) -> _Here:
    if not catcher.is_finding:
        measurement = live.measured.get(catcher.id)
        if not measurement or not (judgment := judgment_of(measurement)):
            return _Here(None)
        if judgment.is_fooled:
            return _Here(False, "It is fooled by this one.")
        return _Here(True, "It catches this one.")
    if catcher.needs_model:
        return _Here(None, "Compare and Corpus look for it on request.")
    if (found := rule_findings(live)) is None:
        return _Here(None)
    names = list(live.corpus.systems)  # the bad candidate is the last
    messages = [each.message for each in found.of(len(names) - 1, 0) if each.kind == catcher.id]
    if not messages:
        return _Here(False, "It misses this one.")
    return _Here(True, f"Here, {names[-1]} {messages[0]}.")
