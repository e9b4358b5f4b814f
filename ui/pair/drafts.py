"""The text in a page's editor, and the examples that it can start from."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from itertools import count
from string import ascii_uppercase
from typing import Any

import streamlit as st

from metrics import Corpus, InputError
from metrics.corpus.model import Unit
from metrics.corpus.samples import SAMPLES_FOLDER
from metrics.lab.cases import Case, bundled_cases
from metrics.options import Value
from metrics.report.markup import system_html

from ..components import editor
from ..state import keep, kept

CANDIDATE_NAMES = ascii_uppercase[:12]

_revisions = count(1)


@dataclass(frozen=True)
class Example:
    id: str
    title: str
    references: list[str]
    candidates: list[str]
    note: str = ""
    settings: dict[str, Value] = field(default_factory=dict)
    source: str = ""
    units: tuple[Unit, ...] = ()


@dataclass(frozen=True)
class Draft:
    example: Example
    references: list[str]
    candidates: list[str]
    revision: int  # new whenever the server replaces the text
    edit: int = 0  # goes up with each paste, or burst of typing
    turn: int = 0  # goes up with each change, so that a late message cannot undo a later one

    @classmethod
    def of(cls, example: Example) -> "Draft":
        return cls(example, example.references, example.candidates, next(_revisions))

    @property
    def note(self) -> str:
        original = {*self.example.references, *self.example.candidates}
        is_replaced = original.isdisjoint([*self.references, *self.candidates])
        return "Your own text. Reset brings the example back." if is_replaced else self.example.note

    def corpus(self) -> Corpus:
        if not any(map(str.strip, self.references)) and any(self.example.references):
            raise InputError("The reference box is empty. Type a reference to score against.")
        if not any(map(str.strip, self.candidates)):
            raise InputError("The candidate box is empty. Type a candidate to score.")
        systems = {
            name: [text] for name, text in zip(CANDIDATE_NAMES, self.candidates, strict=False)
        }
        sources = [self.example.source] if self.example.source else None
        return Corpus(systems, [self.references], sources=sources, units=[self.example.units])


@cache
def examples(page: str) -> dict[str, Example]:
    entries = json.loads((SAMPLES_FOLDER / "examples.json").read_text("utf-8"))[page]
    return {entry["id"]: Example(**entry) for entry in entries}


def case_as_example(case: Case) -> Example:
    origin = "Model-written. " * (case in bundled_cases())
    note = f"{origin}A is the good candidate and B the bad one."
    title = f"Case: {case.phenomenon}"
    return Example(
        case.id, title, [case.reference], [case.good, case.bad], note, source=case.source
    )


@cache
def addressable(page: str) -> dict[str, Example]:
    """The examples that an address can name."""
    suite = bundled_cases() if page == "failures" else ()
    return examples(page) | {case.id: case_as_example(case) for case in suite}


def segment_as_example(corpus: Corpus, segment: int, systems: list[str]) -> Example:
    chosen = systems[: len(CANDIDATE_NAMES)]
    key = "; ".join(
        f"{letter} is {name}" for letter, name in zip(CANDIDATE_NAMES, chosen, strict=False)
    )
    return Example(
        "corpus",
        "A segment of the corpus",
        list(corpus.references[segment][:50]) or [""],
        [corpus.systems[name][segment] for name in chosen],
        f"Segment {corpus.ids[segment]} of the corpus: {key}.",
        source=corpus.sources[segment] if corpus.sources else "",
        units=corpus.units[segment] if corpus.units else (),
    )


class Drafts:
    """A page's drafts by example, so that looking at another example loses no edit."""

    def __init__(self, page: str) -> None:
        self.page = page
        self._drafts: dict[str, Draft] = kept(f"{page} drafts", dict)

    @property
    def opening(self) -> Example:
        return next(iter(examples(self.page).values()))

    @property
    def current(self) -> Draft:
        if f"{self.page} example" not in st.session_state:
            self.show(self.opening)
        return self._drafts[st.session_state[f"{self.page} example"]]

    @property
    def metric(self) -> str:
        """The one whose working is shown."""
        return kept(f"{self.page} metric", lambda: "bleu")

    def pick_metric(self, name: str) -> None:
        keep(f"{self.page} metric", name)

    def show(self, example: Example) -> None:
        """As the user left it."""
        self._drafts.setdefault(example.id, Draft.of(example))
        keep(f"{self.page} example", example.id)

    def load(self, example: Example) -> None:
        """Afresh."""
        self._drafts.pop(example.id, None)
        self.show(example)

    def reset(self) -> None:
        self.load(self.current.example)
        self.pick_metric("bleu")

    def show_editor(self) -> None:
        fields = {name: value for name, value in asdict(self.current).items() if name != "example"}
        looks = [
            {"name": name, "html": system_html(name, at)} for at, name in enumerate(CANDIDATE_NAMES)
        ]
        editor({"draft": fields, "looks": looks}, f"{self.page} editor", self._receive)

    def _receive(self, sent: Any) -> None:
        for name, draft in self._drafts.items():
            if sent and sent["revision"] == draft.revision and sent["turn"] >= draft.turn:
                self._drafts[name] = replace(
                    draft,
                    references=list(map(str, sent["references"])),
                    candidates=list(map(str, sent["candidates"])),
                    edit=int(sent["edit"]),
                    turn=int(sent["turn"]),
                )
