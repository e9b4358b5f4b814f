"""Finds the passage of a source that best supports a claim, and asks an entailment model about it.

`faithfulness` and the `unsupported` finding both use this, so the model reads each pair once.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from ...text.passage import Passage
from ...text.source_index import SourceIndex
from .inference import ENTAILS, Pair, classify

# Chosen on the even lines of QAGS: see benchmarks/faithfulness.py.
SUPPORTED = 0.9
# The model accepts many a false sentence that is stitched together from true ones.
PER_FURTHER_SENTENCE = 0.99

_LIKELY = 0.5
_LITTLE_FOUND = 0.5  # of a claim's words; with fewer, the words may have led to the wrong place
_WIDER_SEARCH = 8  # sentences
# Spaces that a tokeniser leaves around punctuation. The model thinks "2 - 0" differs from "2-0".
_LOOSE_SPACING = regex.compile(
    r"""(?<=\w)\ (?=-\ \w) | (?<=\w\ -)\ (?=\w) | (?<=\b\d{1,3},)\ (?=\d{3}\b)
    | (?<=\()\  | \ (?=[),.;:!?](?:\s|$)|'s\b|n't\b)""",
    regex.VERBOSE,
)

Claim = tuple[Passage, SourceIndex]


@dataclass(frozen=True)
class Support:
    entails: float  # the probability that the passage entails the claim
    passage: str
    sentences: int = 1  # in the passage
    was_cut: bool = False

    @property
    def value(self) -> float:
        return self.entails * PER_FURTHER_SENTENCE ** (self.sentences - 1)

    @property
    def is_enough(self) -> bool:
        return self.value >= SUPPORTED


def supports(model: str, claims: Sequence[Claim]) -> list[Support]:
    """Find the best support for each claim. Further passages are read only if the first falls short."""
    best = [_without_a_model(*each) for each in claims]
    for passages_for in (_first_passage, _further_passages):
        asked = [
            (at, numbers)
            for at, claim in enumerate(claims)
            if not best[at].is_enough
            for numbers in passages_for(*claim)
        ]
        if not asked:
            continue
        probabilities, was_cut = classify(model, [_pair(*claims[at], each) for at, each in asked])
        for (at, numbers), row, cut in zip(asked, probabilities, was_cut, strict=True):
            passage = claims[at][1].joined(numbers)
            found = Support(float(row[ENTAILS]), passage, len(numbers), bool(cut))
            # Among passages that all fail, the model's choice is noise, so the first one stays.
            if not best[at].passage or found.value > max(best[at].value, _LIKELY):
                best[at] = found
    return best


def first_pairs(claims: Sequence[Claim]) -> list[Pair]:
    """Return the pairs that `supports` is sure to read for these claims, which are most of its work."""
    return [
        _pair(*claim, numbers)
        for claim in claims
        if not _without_a_model(*claim).is_enough
        for numbers in _first_passage(*claim)
    ]


def _without_a_model(claim: Passage, source: SourceIndex) -> Support:
    """Give full support to a claim that the source has word for word, and none to any other."""
    same = source.same_sentence(claim)
    return Support(1, same.text) if same else Support(0, "")


def _first_passage(claim: Passage, source: SourceIndex) -> list[list[int]]:
    numbers = source.covering(claim) or source.closest(claim, 1)
    return [numbers] if numbers else []


def _further_passages(claim: Passage, source: SourceIndex) -> list[list[int]]:
    """Single sentences, since a small model can miss the one that matters among several."""
    most = _WIDER_SEARCH if source.share_found(claim) < _LITTLE_FOUND else 1
    return [[number] for number in source.closest(claim, most)]


def _pair(claim: Passage, source: SourceIndex, numbers: list[int]) -> Pair:
    return _LOOSE_SPACING.sub("", source.joined(numbers)), _LOOSE_SPACING.sub("", claim.text)
