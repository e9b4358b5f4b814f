"""The findings of the candidates in the editor."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from ... import Corpus
from ...core.wording import counted
from ...findings.cost import cost_of_kinds
from ...findings.findings import Findings
from ...findings.model import Finding
from ...findings.registry import model_kinds
from ...findings.search import find
from ...reports.finding_sheets import CAUTION
from ...reports.marked_text import Button, finding_line, marked_runs
from .. import jobs
from ..components import panel
from ..finding_choices import kind_switches, kinds_off
from ..frame import is_presenting, notes, row
from ..scoring import cost_button
from ..state import latest
from ..templating import render
from ..widgets import Field
from .drafts import PairChoices
from .live import LiveScores

_SHORT = 100  # characters; a longer text may scroll, and so takes the focus


def rule_findings(live: LiveScores) -> Findings | None:
    """Return the findings that need no model. A long text shows progress, and gives None meanwhile."""
    corpus, slot = live.corpus, "pair findings"
    if not live.is_long:
        return latest(slot, corpus.fingerprint, partial(find, corpus))
    run = jobs.start(slot, corpus.fingerprint, partial(find, corpus), patience=0.1)
    if (result := run.result) is None:
        jobs.show_progress(slot, run, can_cancel=False)
    return result


def show_findings(live: LiveScores, revision: str, choices: PairChoices) -> Findings | None:
    """Show the findings, and return them. One marked as fine is hidden until `revision` changes."""
    if choices.fine_in != revision:
        choices.fine, choices.fine_in = set(), revision
    corpus, fine = live.corpus, choices.fine
    listing, controls = st.container(), row(gap="small", key="finding-controls")
    if (by_rule := rule_findings(live)) is None:
        return None
    by_model = _by_model(corpus) if choices.finds_with_model else None
    found = (by_rule.merged(by_model) if by_model else by_rule).without(kinds_off())
    shown = found.without(fine=[each for each in found.items if _name_of(each) in fine])
    if shown.items:
        with listing:
            panel(_findings_html(shown), "compare findings panel", fine.add)
    if by_model and not by_model.kinds:  # the model could not be had
        notes(*by_model.notes)
    if is_presenting():
        return shown
    with controls:
        st.caption(_summary(shown), width="content", help=CAUTION)
        if hidden := len(found.items) - len(shown.items):
            st.button(f"Restore {hidden} marked fine", type="tertiary", on_click=fine.clear)
        if not choices.finds_with_model:
            cost_button(
                "Look for contradictions",
                latest("cost of findings", corpus.fingerprint, partial(cost_of_kinds, corpus)),
                "find with the model",
                partial(Field(choices, "finds_with_model").set, True),
                type="tertiary",
                icon=":material/search:",
                help="Runs the entailment model, which also checks claims against a source.",
            )
        with st.popover("Kinds", type="tertiary"):
            kind_switches("compare kinds")
            notes(*found.notes)
    return shown


def _by_model(corpus: Corpus) -> Findings | None:
    """Return the findings that need the model, or None until they are ready."""
    kinds = tuple(kind for kind in model_kinds() if kind not in kinds_off())
    if not kinds:
        return None
    slot = "compare model findings"
    run = jobs.start(slot, (corpus.fingerprint, kinds), partial(find, corpus, kinds), patience=0)
    if (result := run.result) is None:
        jobs.show_progress(slot, run, can_cancel=False)
    return result


def _summary(findings: Findings) -> str:
    summary = counted(len(findings.items), "finding") if findings.items else "No findings"
    if findings.without(model_kinds()).notes:
        summary += ", but not every kind could look"
    if kinds_off():
        summary += f" ({counted(len(kinds_off()), 'kind')} off)"
    return summary


def _name_of(finding: Finding) -> str:
    """Name a finding without its span, so that typing elsewhere does not undo "Mark as fine"."""
    return " ".join(f"{finding.system} {finding.kind} {finding.message}".split())


def _findings_html(findings: Findings) -> Markup:
    """Draw the marked text and the messages of each candidate that has findings."""
    candidates = []
    for system, (name, outputs) in enumerate(findings.corpus.systems.items()):
        if own := findings.of(system, 0):
            runs, may_scroll = marked_runs(outputs[0], own), len(outputs[0]) > _SHORT
            lines = [finding_line(each, _fine_button(each)) for each in own]
            candidates.append((name, system, runs, may_scroll, lines))
    return render("compare.html", "findings", candidates)


def _fine_button(finding: Finding) -> Button | None:
    return None if is_presenting() else Button("Mark as fine", _name_of(finding))
