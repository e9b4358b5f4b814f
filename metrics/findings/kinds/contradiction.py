"""Outputs that the entailment model reads as contradicting the reference."""

from collections.abc import Iterator

from ...core.wording import quoted
from ...scorers.learned.inference import CONTRADICTS, DEFAULT_MODEL, ENTAILS, infer
from ...text.passage import Passage
from ...text.retrieval import EVIDENCE_SENTENCES, evidence_for
from ...text.tokenizers import Span
from ..claims import claims_in
from ..harmonising import harmonised
from ..model import Difference, Kind
from ..output import CheckedOutput

# The model gives some probability to a contradiction whenever the words differ much. It does not
# for two wordings of one sentence, so those get a lower threshold. It was chosen on DEMETR's even
# lines: see benchmarks/findings.py.
THRESHOLD = 0.5
CLOSE_THRESHOLD = 0.05
_FEWEST_SHARED = 6  # content words, for two sentences to be close
_MOST_REFERENCES = 4


def _check(output: CheckedOutput) -> Iterator[Difference]:
    segment = output.segment
    for span, claim in _claims(output):
        pairs = _pairs_of(claim, output)
        if infer(DEFAULT_MODEL, pairs)[:, CONTRADICTS].min() < _threshold(claim, output):
            continue
        if segment.references and segment.has_document:
            pair = evidence_for(claim, segment.source), claim.text
            if infer(DEFAULT_MODEL, [pair])[0, ENTAILS] > 0.5:
                continue  # the source says so, whatever the references say
        premise = quoted(pairs[0][0], most=100)
        yield Difference(span, f"may conflict with {segment.expected_name}: {premise}")


def _threshold(claim: Passage, output: CheckedOutput) -> float:
    shared = len(claim.roots & _closest_expected_texts(output)[0].roots)
    is_close = shared >= _FEWEST_SHARED and 2 * shared >= len(claim.roots)
    return CLOSE_THRESHOLD if is_close or output.segment.is_translation else THRESHOLD


def _claims(output: CheckedOutput) -> list[tuple[Span, Passage]]:
    """Return the parts to judge: all of a short output, or a long one's sentences on the topic."""
    answer, segment = output.answer, output.segment
    if not answer.words or (segment.is_translation and not segment.references):
        return []
    if len(answer.sentences) < EVIDENCE_SENTENCES:
        (start, _), _ = answer.sentences[0]
        (_, end), _ = answer.sentences[-1]
        return [((start, end), Passage(answer.text[start:end]))]
    # The model calls a sentence on another topic a contradiction.
    return [(span, claim) for span, claim in claims_in(answer) if _is_on_topic(claim, output)]


def _is_on_topic(claim: Passage, output: CheckedOutput) -> bool:
    """Whether each expected text has at least half of the claim's content words."""
    return all(
        len(claim.roots & expected.roots) >= len(claim.roots) / 2
        for expected in _closest_expected_texts(output)
    )


def _closest_expected_texts(output: CheckedOutput) -> list[Passage]:
    """Return the few that share most words with the output. They are likeliest to agree with it."""
    words = output.answer.vocabulary
    closest = sorted(output.segment.expected_texts, key=lambda each: -len(each.vocabulary & words))
    return closest[:_MOST_REFERENCES]


def _pairs_of(claim: Passage, output: CheckedOutput) -> list[tuple[str, str]]:
    """Return a (premise, hypothesis) pair for each expected text."""
    premises = [evidence_for(claim, each) for each in _closest_expected_texts(output)]
    return [(each, harmonised(claim, Passage(each))) for each in premises]


def _pairs(output: CheckedOutput) -> list[tuple[str, str]]:
    return [pair for _, claim in _claims(output) for pair in _pairs_of(claim, output)]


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
