"""One failure case: the good and the bad candidate, who is fooled, and what catches the fault."""

from functools import partial
from html import escape

import streamlit as st

from ...core.wording import listed
from ...lab.cases import bundled_cases
from ...lab.catchers import Catcher, best_catchers
from ...lab.fooling import headline, judgment_of
from ...lab.suite import phenomena
from ...reports.markup import framed_table, pick_attributes, system_html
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
from ..pair.score_table import Changes, by_family, metric_cells
from ..pair.workspace import changes_of, show_evidence, show_scores, take_text
from ..scoring import cost_button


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


def _verdicts_html(live: LiveScores, changes: Changes) -> str:
    """Two rows for each metric: its verdict and scores, then why."""
    *good, bad = (system_html(name, at) for at, name in enumerate(live.corpus.systems))
    head = '<th scope="col">Metric</th><th scope="col">Verdict</th>'
    head += "".join(
        f'<th scope="col" class="figure">{each} <small>good</small></th>' for each in good
    )
    head += f'<th scope="col" class="figure">{bad} <small>bad</small></th>'
    groups = []
    for metric in (each for family in by_family(live.metrics).values() for each in family):
        name, scores = metric_cells(live, metric, changes, x100())
        measurement = live.measured.get(metric.card.id)
        verdict, why = "<td></td>", ""
        if measurement and (judgment := judgment_of(measurement)):
            look, word = (
                ("failed", "✗ fooled") if judgment.is_fooled else ("passed", "✓ not fooled")
            )
            verdict = f'<td class="{look}">{word}</td>'
            why = f'<tr class="why"><td colspan="{len(good) + 3}">{escape(judgment.why)}</td></tr>'
        pick = pick_attributes(metric.card.id, metric.card.id == live.picked)
        groups.append(f"<tbody{pick}><tr>{name}{verdict}{scores}</tr>{why}</tbody>")
    return framed_table("Scores", head, groups, "scores verdicts")


def _phenomenon_of(draft: Draft) -> str:
    """Empty where the suite has no cases of its kind, or the text is no longer the example's."""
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
    lines = [
        f"<li><b>{escape(_name_of(catcher))}</b> catches {caught} of the {total} bundled "
        f"{escape(cases)}. {_here(catcher, live)}</li>"
        for catcher, caught, total in best
    ] or [f"<li>No metric or finding catches most of the {escape(cases)}. Ask people.</li>"]
    named = {catcher.id for catcher, _, _ in best}
    others = [
        each.metric.label
        for name, each in live.measured.items()
        if name not in named and (judgment := judgment_of(each)) and not judgment.is_fooled
    ]
    if others:
        lines.append(f"<li>Also not fooled on this text: {escape(listed(others))}.</li>")
    st.subheader("What catches this kind of fault", anchor=False)
    panel(f'<ul class="catchers">{"".join(lines)}</ul>', "catchers list")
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


def _here(catcher: Catcher, live: LiveScores) -> str:
    """HTML on how it does with the text on show, if that is known."""
    if not catcher.is_finding:
        measurement = live.measured.get(catcher.id)
        if not measurement or not (judgment := judgment_of(measurement)):
            return ""
        if judgment.is_fooled:
            return '<span class="failed">✗ It is fooled by this one.</span>'
        return '<span class="passed">✓ It catches this one.</span>'
    found = None if catcher.needs_model else rule_findings(live)
    if found is None:
        return "Compare and Corpus look for it on request." if catcher.needs_model else ""
    *_, bad = names = list(live.corpus.systems)
    messages = [each.message for each in found.of(len(names) - 1, 0) if each.kind == catcher.id]
    if not messages:
        return '<span class="failed">✗ It misses this one.</span>'
    return f'<span class="passed">✓ Here, {bad} {escape(messages[0])}.</span>'
