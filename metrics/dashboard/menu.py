"""The dashboard's pages: their order in the menu, their addresses, and the question each answers."""

from typing import NamedTuple

import streamlit as st

MORE = "More"


class MenuEntry(NamedTuple):
    title: str
    file: str
    address: str
    question: str
    group: str = ""


ENTRIES = [
    MenuEntry("Compare", "compare", "", "How good is this generated text, and why?"),
    MenuEntry("Failure cases", "failures", "failures", "When does a metric prefer the wrong text, and why?"),
    MenuEntry("Corpus", "corpus", "corpus", "Which system writes better on a test set, and where does it go wrong?"),
    MenuEntry("Guide", "guide", "guide", "Which metric suits my task, and what does it miss?"),
    MenuEntry("Lecture", "lecture", "lecture", "How is generated text scored, in ten minutes?", MORE),
    MenuEntry("Corpus size", "corpus_size", "corpus-size", "How many segments does it take to trust a score?", MORE),
    MenuEntry("Agreement", "agreement", "agreement", "Which metrics agree with people?", MORE),
    MenuEntry("Rate", "rate", "rate", "What do people think of these outputs?", MORE),
    MenuEntry("Labels", "labels", "labels", "How often are a model's classes, tags or numbers right?", MORE),
]  # fmt: skip
QUESTIONS = {entry.title: entry.question for entry in ENTRIES}


def menu() -> dict[str, list[st.Page]]:
    """The pages by group. Those of the group with no name stand in the menu itself."""
    groups: dict[str, list[st.Page]] = {}
    for title, file, address, _, group in ENTRIES:
        page = st.Page(
            f"pages/{file}.py", title=title, url_path=address or None, default=not address
        )
        groups.setdefault(group, []).append(page)
    return groups
