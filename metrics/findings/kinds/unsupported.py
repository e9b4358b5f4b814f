"""Sentences that do not follow from the source."""

from collections.abc import Iterator

from ...scorers.learned.inference import DEFAULT_MODEL
from ...scorers.learned.support import first_pairs, supports
from ...text.passage import Passage, Span
from ...text.source import indexed
from ..case import Case
from ..claims import claims_in
from ..model import Difference, Kind

_MOST_REFERENCES = 4


def _check(case: Case) -> Iterator[Difference]:
    for span, claim in _claims(case):
        if _follows(claim, [case.segment.source]):
            continue
        references = sorted(case.segment.references, key=lambda r: -len(r.roots & claim.roots))
        if not _follows(claim, references[:_MOST_REFERENCES]):
            yield Difference(span, "says what the source's closest sentences do not bear out")


def _claims(case: Case) -> list[tuple[Span, Passage]]:
    """Those that the source does not have word for word, which needs no model to tell."""
    source = case.segment.source
    return [each for each in claims_in(case.output) if not source.has_phrase(each[1].words)]


def _follows(claim: Passage, documents: list[Passage]) -> bool:
    found = supports(DEFAULT_MODEL, [(claim, indexed(each.text)) for each in documents])
    return any(each.is_enough for each in found)


def _pairs(case: Case) -> list[tuple[str, str]]:
    source = indexed(case.segment.source.text)
    return first_pairs([(claim, source) for _, claim in _claims(case)])


UNSUPPORTED = Kind(
    id="unsupported",
    name="Unsupported",
    looks_for="A sentence that the entailment model cannot draw from the sentences of the source "
    "that cover its words, nor from a reference. The Faithfulness metric rests on the same check.",
    blind_spots="A claim that rests on more than five sentences, or on common knowledge, is "
    "flagged. It needs a source that states facts, not a bare question.",
    check=_check,
    needs_document=True,
    english_only=True,
    model_pairs=_pairs,
)
