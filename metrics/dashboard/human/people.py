"""What the people say among themselves: how well they agree, and what they prefer."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from ...core.errors import NoScore
from ...human.judgments import Verdicts
from ...human.raters import rater_agreement
from ...human.reward import reward_model
from ...human.strengths import bradley_terry
from ...human.views.preference_sheets import (
    reward_sheets,
    reward_verdict,
    strengths_sheet,
    strengths_verdict,
)
from ...human.views.rater_sheets import rater_pairs_sheet, raters_sheet, raters_verdict
from ...reports.sheet import Sheet
from .. import jobs
from ..frame import notes, say
from ..tables import export_menu, show_sheet
from ..workbench.focus import Bench

T = TypeVar("T")


def show_raters(verdicts: Verdicts) -> None:
    if not (found := jobs.result_of("raters", verdicts, partial(rater_agreement, verdicts))):
        return
    say("answer" if found.alphas else "info", *raters_verdict(found))
    if found.alphas:
        summary_side, pairs_side = st.columns(2)
        with summary_side:
            _show(verdicts, raters_sheet(found), "raters")
        if found.pairs:
            with pairs_side:
                _show(verdicts, rater_pairs_sheet(found), "rater-pairs")


def show_strengths(verdicts: Verdicts) -> None:
    st.subheader("Bradley-Terry strengths")
    if strengths := _result("strengths", (verdicts,), partial(bradley_terry, verdicts)):
        say("answer", strengths_verdict(verdicts.corpus, strengths))
        _show(verdicts, strengths_sheet(verdicts.corpus, strengths), "strengths")
    if verdicts.rivals is None:
        notes("These choices are implied: of two outputs for a segment, the one rated higher wins.")


def show_preferences(bench: Bench, verdicts: Verdicts) -> None:
    strengths_side, reward_side = st.columns(2)
    with strengths_side:
        show_strengths(verdicts)
    with reward_side:
        st.subheader("A reward model over the metrics")
        measured = list(bench.scored.values())
        if model := _result(
            "reward", (verdicts, *measured), partial(reward_model, measured, verdicts)
        ):
            say("answer", reward_verdict(model))
            accuracy, weights = reward_sheets(model)
            show_sheet(accuracy, "reward accuracy")
            notes(*accuracy.notes)
            _show(verdicts, weights, "reward-weights")


def _result(slot: str, inputs: tuple[object, ...], work: Callable[[], T]) -> T | None:
    """Too little data is no error, so its reason is shown as a plain message."""

    def result_or_reason() -> T | NoScore:
        try:
            return work()
        except NoScore as refusal:
            return refusal

    found = jobs.result_of(slot, inputs, result_or_reason)
    if isinstance(found, NoScore):
        say("info", str(found))
        return None
    return found


def _show(verdicts: Verdicts, sheet: Sheet, name: str) -> None:
    show_sheet(sheet, f"{name} table", list(verdicts.corpus.systems))
    notes(*sheet.notes)
    export_menu(lambda: sheet, name)
