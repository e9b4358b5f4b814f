"""A finding, and the kind that describes and looks for it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..text.passage import Span
from .case import Case
from .figures import figures_of

NOT_ENGLISH = "did not look at text that is not English."
NO_REFERENCE = "did not look at outputs with no reference of their own and no source document."
NO_DOCUMENT = "did not look at outputs with no source document in their language."


@dataclass(frozen=True)
class Finding:
    """A difference worth a look in one output. `system` and `segment` index the corpus."""

    kind: str
    system: int
    segment: int
    span: Span | None  # in the output's characters; None when it is about something absent
    message: str


class Difference(NamedTuple):
    """A finding as a kind gives it, before it has a place in the corpus."""

    span: Span | None
    message: str


@dataclass(frozen=True)
class Kind:
    """One kind of finding: its card in the Guide, and the function that looks for it."""

    id: str
    name: str
    looks_for: str
    blind_spots: str
    check: Callable[[Case], Iterable[Difference]]
    needs_references: bool = False  # a source document stands in where there are none
    needs_document: bool = False
    english_only: bool = False
    # For a kind that needs the entailment model: the premises and hypotheses that `check` asks about.
    model_pairs: Callable[[Case], Sequence[tuple[str, str]]] | None = None

    @property
    def needs_model(self) -> bool:
        return self.model_pairs is not None

    @property
    def measured(self) -> list[str]:
        """Its figures on public data, as sentences."""
        return figures_of(self.id)

    @property
    def may_skip(self) -> bool:
        """Whether `reason_to_skip` can ever give a reason."""
        return self.english_only or self.needs_references or self.needs_document

    def reason_to_skip(self, case: Case) -> str:
        """Why it cannot look at this output, worded to follow its id. Empty if it can."""
        if self.english_only and not case.is_english:
            return NOT_ENGLISH
        if self.needs_references and not case.segment.standards:
            return NO_REFERENCE
        if self.needs_document and not case.segment.has_document:
            return NO_DOCUMENT
        return ""

    def pairs_for(self, cases: Iterable[Case]) -> Iterator[tuple[str, str]]:
        """All that the model has to read for these outputs."""
        for case in cases:
            if self.model_pairs and not self.reason_to_skip(case):
                yield from self.model_pairs(case)
