"""Places where an output keeps a text's wording, but for one word turned into its opposite."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ..text.english import FUNCTION_WORDS, root
from ..text.opposites import are_opposites, denies_any
from ..text.passage import Passage, Span
from .polarity import negators_of

_KEPT_WORDS = 0.9  # of the shorter text's, but for two
_KEPT_ROOTS = 0.6  # of the longer sentence's, but for the opposite
_LONGEST_CHANGE = 2  # words, as in "only with" for "without"
_MOST_WORDS = 2000  # aligning more is slow


class Reversal(NamedTuple):
    ours: Span
    theirs: Span


def reversals(output: Passage, other: Passage) -> list[Reversal]:
    ours, theirs = output.vocabulary, other.vocabulary
    new = ours - theirs
    if len(ours) - len(new) < _KEPT_WORDS * (min(len(ours), len(theirs)) - 2):
        return []
    changed = new | (theirs - ours)
    if "non" not in changed and not denies_any(changed, ours, theirs):  # spares aligning most
        return []
    if max(len(output.words), len(other.words)) > _MOST_WORDS:
        return []
    found = []
    for our_places, their_places in _swaps(output.words, other.words):
        if not _has_same_neighbours(output, our_places, other, their_places):
            continue
        our_span = output.span_of(our_places[0], our_places[-1])
        their_span = other.span_of(their_places[0], their_places[-1])
        sentence, counterpart = output.sentence_at(our_span[0]), other.sentence_at(their_span[0])
        if _say_the_same_otherwise(sentence, counterpart):
            found.append(Reversal(our_span, their_span))
    # Two turns may cancel out: "off before" and "on after".
    sentences = [output.sentence_at(each.ours[0]) for each in found]
    return [each for each, at in zip(found, sentences, strict=True) if sentences.count(at) == 1]


def _swaps(ours: list[str], theirs: list[str]) -> Iterator[tuple[range, range]]:
    """The places of each word that stands where the other text has its opposite."""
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


def _say_the_same_otherwise(ours: Passage, theirs: Passage) -> bool:
    if len(negators_of(ours)) != len(negators_of(theirs)):  # "not unsafe" is "safe"
        return False
    others = max(len(ours.roots), len(theirs.roots)) - 1
    return len(ours.roots & theirs.roots) >= _KEPT_ROOTS * others


def _has_same_neighbours(output: Passage, ours: range, other: Passage, theirs: range) -> bool:
    """Not so "tea comes before coffee" and "coffee comes after tea"."""
    return _neighbours(output, ours) == _neighbours(other, theirs)


def _neighbours(passage: Passage, places: range) -> tuple[str, str]:
    """The roots of the nearest words of meaning in its sentence, before and after."""
    sentence = passage.sentence_at(passage.spans[places[0]][0])

    def nearest(among: range) -> str:
        at = next((at for at in among if passage.words[at] not in FUNCTION_WORDS), None)
        if at is None or passage.sentence_at(passage.spans[at][0]) is not sentence:
            return ""
        return root(passage.words[at])

    return nearest(range(places[0] - 1, -1, -1)), nearest(range(places.stop, len(passage.words)))
