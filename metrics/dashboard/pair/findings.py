"""The findings of the candidates in the editor."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from ...core.wording import counted
from ...findings.cost import cost_of_kinds
from ...findings.findings import Findings
from ...findings.model import Finding
from ...findings.registry import model_kinds
from ...findings.search import find
from ...reports.finding_sheets import CAUTION
from ...reports.marked_text import Button, finding_line
from .. import jobs
from ..finding_choices import kind_switches, kinds_off
from ..frame import is_presenting, notes
from ..scoring import cost_button
from ..state import latest
from ..templating import render
from ..widgets import Field
from .drafts import Drafts, PairChoices
from .live import LiveScores


def rule_findings(live: LiveScores) -> Findings | None:
    """Return the findings that need no model. A long text shows progress, and gives None meanwhile."""
    corpus, slot = live.corpus, "pair findings"
    if not live.is_long:
        return latest(slot, corpus.fingerprint, partial(find, corpus))
    run = jobs.start(slot, corpus.fingerprint, partial(find, corpus), patience=0.1)
    if (result := run.result) is None:
        jobs.show_progress(slot, run, can_cancel=False)
    return result


def findings_of(drafts: Drafts, live: LiveScores) -> Findings | None:
    """Return the findings to show, or None while they are looked for.

    One that is marked as fine stays hidden until another example is loaded.
    """
    choices, revision = drafts.choices, drafts.current.revision
    if choices.fine_in != revision:
        choices.fine, choices.fine_in = set(), revision
    if (by_rule := rule_findings(live)) is None:
        return None
    by_model = _model_findings(live, choices)
    if by_model and not by_model.kinds:  # the model could not be had
        notes(*by_model.notes)
    found = (by_rule.merged(by_model) if by_model else by_rule).without(kinds_off())
    return found.without(fine=[each for each in found.items if _name_of(each) in choices.fine])


def findings_html(findings: Sequence[Finding]) -> Markup:
    """List one candidate's findings. "Mark as fine" reports what `PairChoices.fine` takes."""
    lines = [finding_line(each, _fine_button(each)) for each in findings]
    return render("marked_text.html", "finding_list", dict.fromkeys(lines))


def findings_menu(live: LiveScores, found: Findings | None, choices: PairChoices) -> None:
    """Show the menu that says what is looked for. No finding does not mean no fault, so it never says that."""
    menu = st.popover("Findings", type="tertiary", key="findings menu", on_change="rerun")
    place = menu.container(width=420, height=330, border=False)  # it is placed before it is filled
    if not menu.open:
        return
    with place:
        if choices.fine:
            st.button(f"Restore {len(choices.fine)} marked fine", on_click=choices.fine.clear)
        if not choices.finds_with_model:
            cost_button(
                "Look for contradictions",
                cost_of_kinds(live.corpus),
                "find with the model",
                partial(Field(choices, "finds_with_model").set, True),
                icon=":material/search:",
                help="Runs the entailment model, which also checks claims against a source.",
            )
        kind_switches("compare kinds")
        notes(*(found.notes if found else ()), CAUTION)


def note_kinds_off() -> None:
    if kinds_off():
        notes(f"Not looking for {counted(len(kinds_off()), 'kind')} of finding.")


def _model_findings(live: LiveScores, choices: PairChoices) -> Findings | None:
    """Return the findings that need the model, or None until they are ready."""
    faithfulness = live.measured.get("faithfulness")
    # Once Faithfulness has marked a sentence as unsupported, the findings must not overlook it.
    wanted = ["unsupported"] if faithfulness and not faithfulness.reason else []
    if choices.finds_with_model:
        wanted = list(model_kinds())
    kinds = tuple(kind for kind in wanted if kind not in kinds_off())
    if not kinds:
        return None
    corpus, slot = live.corpus, "compare model findings"
    run = jobs.start(slot, (corpus.fingerprint, kinds), partial(find, corpus, kinds), patience=0)
    if (result := run.result) is None:
        jobs.show_progress(slot, run, can_cancel=False)
    return result


def _name_of(finding: Finding) -> str:
    """Name a finding without its span, so that typing elsewhere does not undo "Mark as fine"."""
    return " ".join(f"{finding.system} {finding.kind} {finding.message}".split())


def _fine_button(finding: Finding) -> Button | None:
    return None if is_presenting() else Button("Mark as fine", _name_of(finding))
