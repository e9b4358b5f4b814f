"""The text in an editor, as it is saved."""

import re
from dataclasses import dataclass, field
from typing import Self

from ... import Corpus, InputError
from ...core.options import Value
from .examples import CANDIDATE_NAMES, FROM_CORPUS, FROM_LINK, Example


@dataclass(frozen=True)
class RemovedBox:
    side: str  # "references", "candidates" or "source"
    at: int
    text: str


@dataclass(frozen=True)
class Before:
    """What Undo goes back to, after a Reset or a dropped file."""

    draft: str  # its id
    settings: dict[str, Value]
    metric: str


@dataclass(frozen=True)
class Draft:
    """Only its `writer`, a browser tab, changes it. Any other tab's edit makes a new draft."""

    id: str
    example: Example
    references: list[str]
    candidates: list[str]
    revision: str  # the id of the unedited draft that it goes back to
    writer: str = ""  # empty until it is edited
    parent: str = ""  # the id of the draft that the writer began from
    edit: int = 0  # goes up with each paste, or burst of typing
    turn: int = 0  # goes up with each change, so that a late message cannot undo a later one
    removed: tuple[RemovedBox, ...] = ()
    own_settings: dict[str, Value] = field(default_factory=dict)  # see `has_own_settings`
    before: Before | None = None
    own_source: str | None = None  # None for the example's

    @classmethod
    def of(cls, example: Example, id: str) -> Self:
        texts = example.references, example.candidates
        return cls(id, example, *texts, revision=id, own_settings=dict(example.settings))

    @property
    def source(self) -> str:
        return self.example.source if self.own_source is None else self.own_source

    @property
    def has_own_settings(self) -> bool:
        """A link or a run's segment scores as it did where it came from, whatever is set here."""
        return self.example.id in (FROM_LINK, FROM_CORPUS)

    @property
    def is_edited(self) -> bool:
        return bool(self.writer) or self.own_settings != self.example.settings

    @property
    def is_own_text(self) -> bool:
        """Whether most words of the first reference, or of all boxes, are not the example's."""
        known = set(_words([*self.example.references, *self.example.candidates]))
        everything = _words([*self.references, *self.candidates])
        return any(
            2 * sum(word in known for word in words) < len(words)
            for words in (_words(self.references[:1]), everything)
        )

    @property
    def note(self) -> str:
        """The example's note, for as long as it is true of the text."""
        example = self.example
        texts = self.references, self.candidates, self.source
        if texts == (example.references, example.candidates, example.source):
            return example.note
        if example.settings and not self.has_own_settings:
            return "Your own text, scored with the example's settings."
        return ""

    def corpus(self) -> Corpus:
        if not any(map(str.strip, [*self.references, self.source])):
            raise InputError(
                "The reference box is empty. Type a reference to score against, or add a source."
            )
        if not any(map(str.strip, self.candidates)):
            raise InputError("The candidate box is empty. Type a candidate to score.")
        systems = {
            name: [text] for name, text in zip(CANDIDATE_NAMES, self.candidates, strict=False)
        }
        sources = [self.source] if self.source.strip() else None
        return Corpus(systems, [self.references], sources=sources, units=[self.example.units])


def _words(texts: list[str]) -> list[str]:
    return re.findall(r"\w+", " ".join(texts).lower())
