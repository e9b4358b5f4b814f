"""Sentences that do not follow from the source."""

from collections.abc import Iterator

from ...scorers.learned.inference import DEFAULT_MODEL
from ...scorers.learned.support import first_pairs, supports
from ...text.passage import Passage
from ...text.source_index import indexed
from ...text.tokenizers import Span
from ..claims import claims_in
from ..model import Difference, Kind
from ..output import CheckedOutput

_MOST_REFERENCES = 4


def _check(output: CheckedOutput) -> Iterator[Difference]:
    for span, claim in _claims(output):
        if _follows(claim, [output.segment.source]):
            continue
        references = sorted(output.segment.references, key=lambda r: -len(r.roots & claim.roots))
        if not _follows(claim, references[:_MOST_REFERENCES]):
            yield Difference(span, "says what the source's closest sentences do not bear out")


def _claims(output: CheckedOutput) -> list[tuple[Span, Passage]]:
    """Return the claims that need the model: those that the source does not have word for word."""
    source = output.segment.source
    claims = claims_in(output.answer)
    return [(span, claim) for span, claim in claims if not source.has_phrase(claim.words)]


def _follows(claim: Passage, documents: list[Passage]) -> bool:
    found = supports(DEFAULT_MODEL, [(claim, indexed(each.text)) for each in documents])
    return any(each.is_enough for each in found)


def _pairs(output: CheckedOutput) -> list[tuple[str, str]]:
    source = indexed(output.segment.source.text)
    return first_pairs([(claim, source) for _, claim in _claims(output)])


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
