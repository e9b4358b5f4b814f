"""What catches a case's kind of fault in the bundled suite, and how that does on this case."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from ...lab.cases import bundled_cases
from ...lab.catchers import Catcher, best_catchers
from ...lab.fooling import judgment_of
from ...lab.suite import phenomena
from ...scorers.learned.costs import cost_of
from ..components import panel
from ..frame import row
from ..pair.draft import Draft
from ..pair.drafts import Drafts
from ..pair.findings import rule_findings
from ..pair.live import LiveScores
from ..scoring import cost_button
from ..templating import render


class _Here(NamedTuple):
    """How a metric or a kind of finding does on the text that is shown."""

    catches: bool | None  # None if that is not known
    sentence: str = ""


def show_catchers(drafts: Drafts, live: LiveScores) -> None:
    phenomenon = _phenomenon_of(drafts.current)
    best = best_catchers(phenomenon)
    cases = f"cases of “{phenomenon}”" if phenomenon else "cases of all kinds"
    lines = [(each, caught, total, _here(each, live)) for each, caught, total in best]
    st.subheader("What catches this kind of fault", anchor=False)
    panel(render("failures.html", "catchers", lines, cases), "catchers list")
    with row():
        for catcher, _, _ in best:
            metric = next((m for m in live.everything if m.card.id == catcher.id), None)
            if metric and not catcher.is_finding and metric not in live.metrics:
                cost, pick = cost_of(live.corpus, [metric]), partial(drafts.pick_metric, catcher.id)
                cost_button(f"Try {catcher.label}", cost, f"try {catcher.id}", pick, size="small")


def _phenomenon_of(draft: Draft) -> str:
    """Return the example's phenomenon, or "" if the suite lacks it or the text has been edited."""
    is_known = draft.example.phenomenon in phenomena(bundled_cases()) and not draft.is_own_text
    return draft.example.phenomenon if is_known else ""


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
