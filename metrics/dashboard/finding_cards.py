"""The Guide's cards for the kinds of finding, made from the registry."""

import streamlit as st

from ..findings.figures import figures_of
from ..findings.model import Kind
from ..findings.registry import KINDS
from ..reports.finding_sheets import CAUTION
from .frame import folded_notes, literal, say
from .templating import render


def show_kind_cards() -> None:
    say("answer", CAUTION)
    folded_notes("Measured: the kinds that need no model, together", figures_of("any"))
    kinds = list(KINDS.values())
    for start in range(0, len(kinds), 2):
        for column, kind in zip(st.columns(2), kinds[start : start + 2], strict=False):
            with column.container(border=True, height="stretch"):
                _show_card(kind)


def _show_card(kind: Kind) -> None:
    st.subheader(literal(kind.name), anchor=False)
    facts = {
        "Measured": " ".join(kind.measured),
        "Blind spots": kind.blind_spots,
        "Needs": _needs(kind),
        "Id": kind.id,
    }
    st.html(render("guide.html", "card", kind.looks_for, facts))


def _needs(kind: Kind) -> str:
    needs = {
        "A reference, or else a source document.": kind.needs_references,
        "A source document.": kind.needs_document,
        "English text.": kind.english_only,
        "The entailment model.": kind.needs_model,
    }
    return " ".join(need for need, applies in needs.items() if applies)
