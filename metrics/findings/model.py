"""The types of this package: a finding, and a kind of finding."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..text.tokenizers import Span
from .figures import figures_of
from .output import CheckedOutput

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
    """What a kind's `check` yields: a finding without its kind, system and segment."""

    span: Span | None
    message: str


@dataclass(frozen=True)
class Kind:
    """One kind of finding: its card in the Guide, and the function that looks for it."""

    id: str
    name: str
    looks_for: str
    blind_spots: str
    check: Callable[[CheckedOutput], Iterable[Difference]]
    needs_references: bool = False  # a source document stands in where there are none
    needs_document: bool = False
    english_only: bool = False
    # For a kind that needs the entailment model: the premises and hypotheses that `check` asks about.
    model_pairs: Callable[[CheckedOutput], Sequence[tuple[str, str]]] | None = None

    @property
    def needs_model(self) -> bool:
        return self.model_pairs is not None

    @property
    def measured(self) -> list[str]:
        """Its figures on public data, as sentences."""
        return figures_of(self.id)

    def reason_to_skip(self, output: CheckedOutput) -> str:
        """Return why this kind cannot check the output, or "" if it can."""
        if self.english_only and not output.is_english:
            return NOT_ENGLISH
        if self.needs_references and not output.segment.expected_texts:
            return NO_REFERENCE
        if self.needs_document and not output.segment.has_document:
            return NO_DOCUMENT
        return ""

    def pairs_for(self, outputs: Iterable[CheckedOutput]) -> Iterator[tuple[str, str]]:
        """Yield the premises and hypotheses that the model has to read for these outputs."""
        for output in outputs:
            if self.model_pairs and not self.reason_to_skip(output):
                yield from self.model_pairs(output)
