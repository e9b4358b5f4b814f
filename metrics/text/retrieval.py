"""Finds the sentences of a document that share most words with a claim."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from .passage import CACHED_PASSAGES, Passage

EVIDENCE_SENTENCES = 3
# A word in more sentences than this says little about which one is meant, and is slow to count.
MOST_SENTENCES_PER_WORD = 200


def closest_sentences(claim: Passage, document: Passage, most: int) -> list[int]:
    """Return the numbers of the sentences that share most words with the claim, the closest first."""
    if len(document.sentences) == 1:
        return [0]
    index = _index_of(document)
    shared: Counter[int] = Counter()
    for root in claim.roots:
        shared.update(index.get(root, [])[:MOST_SENTENCES_PER_WORD])
    return sorted(shared, key=lambda number: (-shared[number], number))[:most]


def evidence_for(claim: Passage, document: Passage) -> str:
    """Return the three closest sentences in the document's order, or all of a shorter document."""
    if len(document.sentences) <= EVIDENCE_SENTENCES:
        return document.text.strip()
    numbers = closest_sentences(claim, document, EVIDENCE_SENTENCES) or range(EVIDENCE_SENTENCES)
    return " ".join(document.sentences[number][1].text for number in sorted(numbers))


def sentence_numbers_by_root(sentences: Iterable[Passage]) -> dict[str, list[int]]:
    """Build an inverted index: for each content word's root, the sentences that have it."""
    index: dict[str, list[int]] = {}
    for number, sentence in enumerate(sentences):
        for root in sentence.roots:
            index.setdefault(root, []).append(number)
    return index


@lru_cache(maxsize=CACHED_PASSAGES)
def _index_of(document: Passage) -> dict[str, list[int]]:
    return sentence_numbers_by_root(sentence for _, sentence in document.sentences)
