"""A source document, indexed to find the sentences that cover what a claim says."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, log

import regex

from .english import FUNCTION_WORDS, root
from .passage import Passage
from .retrieval import MOST_SENTENCES_PER_WORD, sentence_numbers_by_root
from .synonyms import synonyms_of

MOST_SENTENCES = 5  # in the passage for one claim
_LONGEST_SENTENCE = 70  # words, so that a passage fits an entailment model's window
_SYNONYM_WEIGHT = 0.5
_WRAPPED_LINE = regex.compile(r"(?<=[\p{L}\p{N},]) ?\r?\n(?=\p{Ll})")

_FEWEST_DOCUMENT_WORDS = 30
QUESTION_MARKS = ("?", "？")
_OPENS_A_REQUEST = frozenset(
    "i my hi hello please write give tell list name explain describe show make create draft find "
    "help what which who when where why how can could do does is are".split()
)


def states_facts(source: Passage) -> bool:
    """Whether a source is a document or a statement, and not just a question or a request."""
    statements = [each for _, each in source.sentences if not each.text.endswith(QUESTION_MARKS)]
    if sum(len(each.words) for each in statements) >= _FEWEST_DOCUMENT_WORDS:
        return True
    has_a_question = len(statements) < len(source.sentences)
    if has_a_question or len(source.words) <= 3:
        return False
    return source.words[0] not in _OPENS_A_REQUEST


class SourceIndex:
    """A source's sentences, with an index from words to the numbers of their sentences."""

    def __init__(self, text: str) -> None:
        unwrapped = Passage(_WRAPPED_LINE.sub(" ", text))
        self.sentences: list[Passage] = []
        for _, sentence in unwrapped.sentences:
            if sentence.words:
                self.sentences += _split_if_long(sentence)
        self._numbers_by_root = sentence_numbers_by_root(self.sentences)
        self._by_wording = {_wording(each): each for each in self.sentences}

    def same_sentence(self, claim: Passage) -> Passage | None:
        """Return the sentence that differs from the claim only in spacing and letter case."""
        return self._by_wording.get(_wording(claim))

    def covering(self, claim: Passage) -> list[int]:
        """Return the numbers of a few sentences that between them hold the claim's words.

        The choice is greedy: each sentence adds most to those before it. Rare words count more.
        """
        uncovered = self._word_weights(claim)
        overall = _sentence_totals(uncovered)
        chosen: list[int] = []
        while uncovered and len(chosen) < MOST_SENTENCES:
            gains = _sentence_totals(uncovered)
            # Of equals, the one just before a chosen sentence is likeliest to say who "she" is.
            best = max(gains, key=lambda n: (gains[n], overall[n], n + 1 in chosen, -n))
            chosen.append(best)
            uncovered = [weights for weights in uncovered if best not in weights]
        return chosen

    def closest(self, claim: Passage, most: int) -> list[int]:
        """Return the numbers of the sentences that share most with the claim.

        If too few share anything, the source's first sentences are added.
        """
        totals = _sentence_totals(self._word_weights(claim))
        ranked = sorted(totals, key=lambda number: (-totals[number], number))
        opening = [number for number in range(len(self.sentences))[:most] if number not in totals]
        return (ranked + opening)[:most]

    def share_found(self, claim: Passage) -> float:
        """Return the share of the claim's content words that the source has anywhere."""
        return sum(each in self._numbers_by_root for each in claim.roots) / max(1, len(claim.roots))

    def joined(self, numbers: list[int]) -> str:
        """Return these sentences as one text, in the source's order."""
        return " ".join(self.sentences[number].text for number in sorted(numbers))

    def _word_weights(self, claim: Passage) -> list[dict[int, float]]:
        """For each of the claim's words that the source has, give its weight by sentence number."""
        words = {root(word): word for word in claim.words if word not in FUNCTION_WORDS}
        weights = []
        for stem, word in words.items():
            numbers, weight = self._numbers_by_root.get(stem, []), 1.0
            if not numbers:
                numbers, weight = self._with_a_synonym(word), _SYNONYM_WEIGHT
            if numbers:
                weight *= log(1 + len(self.sentences) / len(numbers))  # as in IDF
                weights.append(dict.fromkeys(numbers[:MOST_SENTENCES_PER_WORD], weight))
        return weights

    def _with_a_synonym(self, word: str) -> list[int]:
        """Return the numbers of the sentences that have a synonym of the word."""
        numbers: set[int] = set()
        for synonym in synonyms_of(word):
            found = self._numbers_by_root.get(root(synonym.lower()), [])
            numbers.update(found[:MOST_SENTENCES_PER_WORD])
        return sorted(numbers)


@lru_cache(maxsize=64)
def indexed(text: str) -> SourceIndex:
    """Return a source's index, which all the outputs of its segment share."""
    return SourceIndex(text)


def _sentence_totals(word_weights: list[dict[int, float]]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for weights in word_weights:
        totals.update(weights)
    return totals


def _wording(sentence: Passage) -> str:
    return "".join(sentence.text.lower().split()).rstrip(".")


def _split_if_long(sentence: Passage) -> Iterator[Passage]:
    """Yield the sentence, or overlapping pieces of it if it runs on, as a transcript's does."""
    if len(sentence.words) <= _LONGEST_SENTENCE:
        yield sentence
        return
    step = _LONGEST_SENTENCE // 2
    words = len(sentence.spans)
    for first in range(0, step * (ceil(words / step) - 1), step):
        last = min(first + _LONGEST_SENTENCE, words) - 1
        yield Passage(sentence.text_at(sentence.span_of(first, last)))
