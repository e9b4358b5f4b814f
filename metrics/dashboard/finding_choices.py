"""The kinds of finding that the user has switched off."""

from dataclasses import dataclass, field

import streamlit as st

from ..findings.registry import KINDS
from ..store.documents import Document
from .saved import saved
from .widgets import bound


@dataclass
class FindingChoices(Document):
    stored_as = "findings"
    kinds_off: set[str] = field(default_factory=set)


def kinds_off() -> set[str]:
    """The ids that are switched off, on every page."""
    return saved(FindingChoices).kinds_off


def kind_switches(key: str) -> None:
    """A row of buttons that switch each kind on or off."""
    choices = saved(FindingChoices)
    shown = [kind for kind in KINDS if kind not in choices.kinds_off]

    def switched(on: list[str]) -> None:
        choices.kinds_off = set(KINDS) - set(on)

    st.pills(
        "Kinds of finding to look for",
        list(KINDS),
        selection_mode="multi",
        format_func=lambda kind: KINDS[kind].name,
        **bound(key, shown, switched),
    )
