"""Outputs that the entailment model reads as contradicting the reference."""

from collections.abc import Iterator

from ...scorers.learned.inference import CONTRADICTS, DEFAULT_MODEL, ENTAILS, infer
from ...text.passage import Passage, Span
from ...text.retrieval import EVIDENCE_SENTENCES, evidence_for
from ...wording import quoted
from ..case import Case
from ..claims import claims_in
from ..harmonising import harmonised
from ..model import Difference, Kind

# The model gives a little probability to a conflict whenever the words differ much. Between two
# renderings of one sentence it does not, so there a low threshold holds. That one was chosen on
# DEMETR's even lines: see benchmarks/findings.py.
THRESHOLD = 0.5
CLOSE_THRESHOLD = 0.05
_FEWEST_SHARED = 6  # words of meaning, for two sentences to be close
_MOST_REFERENCES = 4


def _check(case: Case) -> Iterator[Difference]:
    segment = case.segment
    for span, claim in _claims(case):
        pairs = _pairs_of(claim, case)
        if infer(DEFAULT_MODEL, pairs)[:, CONTRADICTS].min() < _threshold(claim, case):
            continue
        if segment.references and segment.has_document:
            pair = evidence_for(claim, segment.source), claim.text
            if infer(DEFAULT_MODEL, [pair])[0, ENTAILS] > 0.5:
                continue
        premise = quoted(pairs[0][0], most=100)
        yield Difference(span, f"may conflict with {segment.standard_name}: {premise}")


def _threshold(claim: Passage, case: Case) -> float:
    shared = len(claim.roots & _standards(case)[0].roots)
    is_close = shared >= _FEWEST_SHARED and 2 * shared >= len(claim.roots)
    return CLOSE_THRESHOLD if is_close or case.segment.is_translation else THRESHOLD


def _claims(case: Case) -> list[tuple[Span, Passage]]:
    """A short output is judged whole, and a long one by the sentences on the standards' subject."""
    output, segment = case.output, case.segment
    if not output.words or (segment.is_translation and not segment.references):
        return []
    if len(output.sentences) < EVIDENCE_SENTENCES:
        span = output.sentences[0][0][0], output.sentences[-1][0][1]
        return [(span, Passage(output.text[span[0] : span[1]]))]
    # The model calls a sentence on another subject a contradiction.
    return [
        (span, claim)
        for span, claim in claims_in(output)
        if all(2 * len(claim.roots & each.roots) >= len(claim.roots) for each in _standards(case))
    ]


def _standards(case: Case) -> list[Passage]:
    """Those closest to the output in wording, which are the likeliest to bear it out."""
    words = case.output.vocabulary
    closest = sorted(case.segment.standards, key=lambda each: -len(each.vocabulary & words))
    return closest[:_MOST_REFERENCES]


def _pairs_of(claim: Passage, case: Case) -> list[tuple[str, str]]:
    premises = [evidence_for(claim, each) for each in _standards(case)]
    return [(each, harmonised(claim, Passage(each))) for each in premises]


def _pairs(case: Case) -> list[tuple[str, str]]:
    return [pair for _, claim in _claims(case) for pair in _pairs_of(claim, case)]


CONTRADICTION = Kind(
    id="contradiction",
    name="Contradiction",
    looks_for="An output that the entailment model reads as conflicting with every reference, as "
    '"rose" does with "fell". A long output is judged sentence by sentence.',
    blind_spots="The model is small. It takes some answers on another subject, and some right "
    "ones in other words, for conflicts. It reads the four closest references.",
    check=_check,
    needs_references=True,
    english_only=True,
    model_pairs=_pairs,
)
