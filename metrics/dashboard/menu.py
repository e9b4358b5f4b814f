"""The dashboard's pages: their order in the menu, their addresses, and the question each answers."""

from typing import NamedTuple

import streamlit as st

MORE = "More"


class Entry(NamedTuple):
    title: str
    file: str
    address: str
    question: str
    group: str = ""


ENTRIES = [
    Entry("Compare", "compare", "", "How good is this generated text, and why?"),
    Entry("Failure cases", "failures", "failures", "When does a metric prefer the wrong text, and what catches that?"),
    Entry("Corpus", "corpus", "corpus", "Which system writes better on a whole test set, and where does it go wrong?"),
    Entry("Guide", "guide", "guide", "Which metric suits my task, and what does it miss?"),
    Entry("Lecture", "lecture", "lecture", "How is generated text scored, in ten minutes?", MORE),
    Entry("Corpus size", "corpus_size", "corpus-size", "How many segments does it take to trust a score?", MORE),
    Entry("Agreement", "agreement", "agreement", "Which metrics agree with people?", MORE),
    Entry("Rate", "rate", "rate", "What do people think of these outputs?", MORE),
    Entry("Labels", "labels", "labels", "How often are a model's classes, tags or numbers right?", MORE),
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
