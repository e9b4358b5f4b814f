"""Finds where an output keeps a text's wording, except that one word became its opposite."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ..text.english import FUNCTION_WORDS, root
from ..text.opposites import are_opposites, has_opposite_in
from ..text.passage import Passage
from ..text.tokenizers import Span
from .polarity import negators_of

_KEPT_WORDS = 0.9  # of the shorter text's distinct words, less two
_KEPT_ROOTS = 0.6  # of the longer sentence's content words, less the opposite
_LONGEST_CHANGE = 2  # words, as in "only with" for "without"
_MOST_WORDS = 2000  # aligning more is slow


class Reversal(NamedTuple):
    """The spans of a word in the output, and of its opposite in the other text."""

    ours: Span
    theirs: Span


def reversals(answer: Passage, other: Passage) -> list[Reversal]:
    """Find the words of an answer that stand where a nearly equal text has their opposite."""
    ours, theirs = answer.vocabulary, other.vocabulary
    if len(ours & theirs) < _KEPT_WORDS * (min(len(ours), len(theirs)) - 2):
        return []
    changed = ours ^ theirs
    if "non" not in changed and not has_opposite_in(changed, ours | theirs):
        return []
    if max(len(answer.words), len(other.words)) > _MOST_WORDS:
        return []
    found = []
    for our_positions, their_positions in _swaps(answer.words, other.words):
        if not _has_same_neighbours(answer, our_positions, other, their_positions):
            continue
        our_span = answer.span_of(our_positions[0], our_positions[-1])
        their_span = other.span_of(their_positions[0], their_positions[-1])
        sentence, counterpart = answer.sentence_at(our_span[0]), other.sentence_at(their_span[0])
        if _are_otherwise_alike(sentence, counterpart):
            found.append(Reversal(our_span, their_span))
    # Two in one sentence may cancel out: "off before" and "on after".
    per_sentence = Counter(answer.sentence_at(each.ours[0]) for each in found)
    return [each for each in found if per_sentence[answer.sentence_at(each.ours[0])] == 1]


def _swaps(ours: list[str], theirs: list[str]) -> Iterator[tuple[range, range]]:
    """Align two lists of words, and yield the positions of each pair of opposites in the gaps.

    "non" with the word after it is the opposite of that word alone.
    """
    start = their_start = 0
    for end, their_end, size in Indel.editops(ours, theirs).as_matching_blocks():
        our_gap, their_gap = range(start, end), range(their_start, their_end)
        if max(len(our_gap), len(their_gap)) <= _LONGEST_CHANGE:
            for at, other in product(our_gap, their_gap):
                if are_opposites(ours[at], theirs[other]):
                    yield range(at, at + 1), range(other, other + 1)
            if size and not their_gap and ours[start:end] == ["non"]:
                yield range(start, end + 1), range(their_end, their_end + 1)
            if size and not our_gap and theirs[their_start:their_end] == ["non"]:
                yield range(end, end + 1), range(their_start, their_end + 1)
        start, their_start = end + size, their_end + size


def _are_otherwise_alike(ours: Passage, theirs: Passage) -> bool:
    if len(negators_of(ours)) != len(negators_of(theirs)):  # "not unsafe" is "safe"
        return False
    others = max(len(ours.roots), len(theirs.roots)) - 1
    return len(ours.roots & theirs.roots) >= _KEPT_ROOTS * others


def _has_same_neighbours(answer: Passage, ours: range, other: Passage, theirs: range) -> bool:
    """Whether both have the same content words around them.

    If not, "tea comes before coffee" may have become "coffee comes after tea".
    """
    return _neighbours(answer, ours) == _neighbours(other, theirs)


def _neighbours(passage: Passage, positions: range) -> tuple[str, str]:
    """Return the roots of the nearest content words before and after, or "" at a sentence's edge."""
    sentence = passage.sentence_at(passage.spans[positions[0]][0])

    def nearest(among: Iterable[int]) -> str:
        for at in among:
            if passage.words[at] not in FUNCTION_WORDS:
                is_same_sentence = passage.sentence_at(passage.spans[at][0]) is sentence
                return root(passage.words[at]) if is_same_sentence else ""
        return ""

    before, after = range(positions.start), range(positions.stop, len(passage.words))
    return nearest(reversed(before)), nearest(after)
