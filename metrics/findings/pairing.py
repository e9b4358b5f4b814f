"""Pairs a number or name in an output with the one that a reference has in its place."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from ..text.english import FUNCTION_WORDS
from ..text.passage import Passage
from ..text.tokenizers import Span

_CONTEXT_WORDS = 3  # words on each side
_SHORT_REFERENCE = 25  # words
_SAME_TOPIC = 0.4  # of the shorter sentence's content words
# From each text. More would only matter in a very long one, where pairing them all is slow.
MOST_PAIRED = 50

T = TypeVar("T")


class Context:
    """The words around a span."""

    def __init__(self, passage: Passage, span: Span) -> None:
        self.passage, self.span = passage, span
        before, after = passage.words_around(span, _CONTEXT_WORDS)
        self.previous = before[-1] if before else "<start>"
        self.next = after[0].removesuffix("s") if after else "<end>"
        self.nearby = {*before, *after} - FUNCTION_WORDS

    def similarity(self, other: "Context") -> int:
        """Count the equal neighbours, and the content words that are near both spans."""
        neighbours = (self.previous == other.previous) + (self.next == other.next)
        return neighbours + len(self.nearby & other.nearby)

    def has_same_topic(self, other: "Context") -> bool:
        """Whether the spans' sentences are about the same thing. A short reference has one topic."""
        if len(other.passage.words) <= _SHORT_REFERENCE:
            return True
        ours = self.passage.sentence_at(self.span[0]).roots
        theirs = other.passage.sentence_at(other.span[0]).roots
        return len(ours & theirs) >= _SAME_TOPIC * min(len(ours), len(theirs))


def shortest(lists: Iterable[list[T]]) -> list[T]:
    """Return the differences from the closest reference, given those from each.

    An empty list ends the search, so that a generator need not compare with the other references.
    """
    seen = []
    for each in lists:
        if not each:
            return []
        seen.append(each)
    return min(seen, key=len)


def best_pairs(scores: Sequence[tuple[float, int, int]]) -> list[tuple[int, int]]:
    """Greedily pick (ours, theirs) pairs from (score, ours, theirs), using no index twice.

    The highest score goes first, and of equal ones, the latest in the text.
    """
    pairs: dict[int, int] = {}
    for _, ours, theirs in sorted(scores, reverse=True):
        if ours not in pairs and theirs not in pairs.values():
            pairs[ours] = theirs
    return sorted(pairs.items())
