"""A source document, indexed to find the sentences that cover what a claim says."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, log

import regex

from .english import FUNCTION_WORDS, root
from .passage import Passage
from .synonyms import synonyms_of

MOST_SENTENCES = 5  # in the passage for one claim
_LONGEST_SENTENCE = 70  # words, so that a passage fits an entailment model's window
_SYNONYM_WEIGHT = 0.5
# A word in more sentences than this says little about which one is meant, and is slow to count.
_MOST_SENTENCES_PER_WORD = 200
_WRAPPED_LINE = regex.compile(r"(?<=[\p{L}\p{N},]) ?\r?\n(?=\p{Ll})")

_FEWEST_DOCUMENT_WORDS = 30
QUESTION_MARKS = ("?", "？")
_OPENS_A_REQUEST = frozenset(
    "i my hi hello please write give tell list name explain describe show make create draft find "
    "help what which who when where why how can could do does is are".split()
)


def states_facts(source: Passage) -> bool:
    """Whether a source is a document or a statement, and not just a question or a request."""
    may_ask = any(mark in source.text for mark in QUESTION_MARKS)  # else it need not be split
    parts = [each for _, each in source.sentences] if may_ask else [source]
    stated = [each for each in parts if not each.text.endswith(QUESTION_MARKS)]
    if sum(len(each.words) for each in stated) >= _FEWEST_DOCUMENT_WORDS:
        return True
    is_statement = len(stated) == len(parts) and len(source.words) > 3
    return is_statement and source.words[0] not in _OPENS_A_REQUEST


class Source:
    def __init__(self, text: str) -> None:
        unwrapped = Passage(_WRAPPED_LINE.sub(" ", text))
        self.sentences = [
            piece for _, each in unwrapped.sentences if each.words for piece in _pieces(each)
        ]
        self._numbers_by_root: dict[str, list[int]] = {}
        for number, sentence in enumerate(self.sentences):
            for each in sentence.roots:
                self._numbers_by_root.setdefault(each, []).append(number)
        self._by_wording = {_wording(each): each for each in self.sentences}

    def same_sentence(self, claim: Passage) -> Passage | None:
        """The sentence that differs from the claim in nothing but spacing and letter case."""
        return self._by_wording.get(_wording(claim))

    def covering(self, claim: Passage) -> list[int]:
        """The numbers of a few sentences that between them hold the claim's words.

        Each is the one that adds most to those before it, with rare words counting for more.
        """
        left = self._matches(claim)
        overall = _totals(left)
        chosen: list[int] = []
        while left and len(chosen) < MOST_SENTENCES:
            gains = _totals(left)
            # Of equals, the one just before a chosen sentence is likeliest to say who "she" is.
            best = max(gains, key=lambda n: (gains[n], overall[n], n + 1 in chosen, -n))
            chosen.append(best)
            left = [weights for weights in left if best not in weights]
        return chosen

    def closest(self, claim: Passage, most: int) -> list[int]:
        """The sentences that share most with the claim. The opening ones make up the number."""
        totals = _totals(self._matches(claim))
        ranked = sorted(totals, key=lambda number: (-totals[number], number))
        return list(dict.fromkeys([*ranked[:most], *range(min(most, len(self.sentences)))]))[:most]

    def share_found(self, claim: Passage) -> float:
        """The share of the claim's words of meaning that the source has anywhere."""
        return sum(each in self._numbers_by_root for each in claim.roots) / max(1, len(claim.roots))

    def joined(self, numbers: list[int]) -> str:
        return " ".join(self.sentences[number].text for number in sorted(numbers))

    def _matches(self, claim: Passage) -> list[dict[int, float]]:
        """For each of the claim's words that the source has, its weight in each sentence."""
        words = {root(word): word for word in claim.words if word not in FUNCTION_WORDS}
        matches = []
        for stem, word in words.items():
            numbers, weight = self._numbers_by_root.get(stem, []), 1.0
            if not numbers:
                numbers, weight = self._with_a_synonym(word), _SYNONYM_WEIGHT
            if numbers:
                weight *= log(1 + len(self.sentences) / len(numbers))
                matches.append(dict.fromkeys(numbers[:_MOST_SENTENCES_PER_WORD], weight))
        return matches

    def _with_a_synonym(self, word: str) -> list[int]:
        stems = {root(each.lower()) for each in synonyms_of(word)}
        found = (self._numbers_by_root.get(each, [])[:_MOST_SENTENCES_PER_WORD] for each in stems)
        return sorted(set().union(*found))


@lru_cache(maxsize=64)
def indexed(text: str) -> Source:
    return Source(text)


def _totals(matches: list[dict[int, float]]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for weights in matches:
        totals.update(weights)
    return totals


def _wording(sentence: Passage) -> str:
    return "".join(sentence.text.lower().split()).rstrip(".")


def _pieces(sentence: Passage) -> Iterator[Passage]:
    """The sentence, or overlapping stretches of it if it runs on, as a transcript's does."""
    if len(sentence.words) <= _LONGEST_SENTENCE:
        yield sentence
        return
    step = _LONGEST_SENTENCE // 2
    words = len(sentence.spans)
    for first in range(0, step * (ceil(words / step) - 1), step):
        start, end = sentence.span_of(first, min(first + _LONGEST_SENTENCE, words) - 1)
        yield Passage(sentence.text[start:end])
