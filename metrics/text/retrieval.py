"""Picks the sentences of a document that bear on a claim, for an entailment model to read."""

from collections import Counter

from .kept import kept
from .passage import Passage

EVIDENCE_SENTENCES = 3
# A word in more sentences than this says little about which one is meant, and is slow to count.
_MOST_SENTENCES_PER_WORD = 200


def closest_sentences(claim: Passage, document: Passage, most: int) -> list[int]:
    """The numbers of the sentences that share most words with the claim, the closest first."""
    if len(document.sentences) == 1:
        return [0]
    index = _sentences_by_root(document)
    shared: Counter[int] = Counter()
    for root in claim.roots:
        shared.update(index.get(root, [])[:_MOST_SENTENCES_PER_WORD])
    return sorted(shared, key=lambda number: (-shared[number], number))[:most]


def evidence_for(claim: Passage, document: Passage) -> str:
    """The three closest sentences, joined in the document's order. A shorter document is whole."""
    if len(document.sentences) <= EVIDENCE_SENTENCES:
        return document.text.strip()
    numbers = closest_sentences(claim, document, EVIDENCE_SENTENCES) or range(EVIDENCE_SENTENCES)
    return " ".join(document.sentences[number][1].text for number in sorted(numbers))


@kept
def _sentences_by_root(document: Passage) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for number, (_, sentence) in enumerate(document.sentences):
        for root in sentence.roots:
            index.setdefault(root, []).append(number)
    return index
