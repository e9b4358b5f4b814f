"""Rewrites a claim's numbers, spellings and synonyms as its premise writes them.

The entailment model takes "two weeks" and "14 days", or two spellings of a name, for a conflict.
"""

from collections.abc import Iterator

from rapidfuzz import fuzz, process

from ..text.english import FUNCTION_WORDS
from ..text.identification import ENGLISH
from ..text.passage import Passage
from ..text.quantities import quantities_in
from ..text.synonyms import is_english_word, synsets_of
from ..text.tokenizers import Span

_SAME_SPELLING = 80  # of 100
_LONGEST = 3000  # characters; the model reads no more


def harmonised(claim: Passage, premise: Passage) -> str:
    """Return the claim's text, with the premise's wording wherever the two mean the same."""
    if max(len(claim.text), len(premise.text)) > _LONGEST:
        return claim.text
    pieces, at = [], 0
    replacements = [*_equal_numbers(claim, premise), *_equal_words(claim, premise)]
    for (start, end), wording in sorted(replacements):
        if start >= at:
            pieces += [claim.text[at:start], wording]
            at = end
    return "".join(pieces) + claim.text[at:]


def _equal_numbers(claim: Passage, premise: Passage) -> Iterator[tuple[Span, str]]:
    """Yield the span of each number that the premise has once, with the premise's wording."""
    theirs = [each for each in quantities_in(premise, ENGLISH) if not each.is_vague]
    for ours in quantities_in(claim, ENGLISH):
        same = [each for each in theirs if each.dimension == ours.dimension and each.equals(ours)]
        if len(same) == 1 and (ours.dimension or not ours.is_vague):
            yield ours.span, premise.text_at(same[0].span)


def _equal_words(claim: Passage, premise: Passage) -> Iterator[tuple[Span, str]]:
    """Yield the span of each word that the premise spells otherwise or has a synonym of, with that."""
    theirs = {
        word: premise.text_at(span)
        for word, span in zip(premise.words, premise.spans, strict=True)
        if word.isalpha() and word not in claim.vocabulary and word not in FUNCTION_WORDS
    }
    for word, span in zip(claim.words, claim.spans, strict=True):
        if not word.isalpha() or word in premise.vocabulary or word in FUNCTION_WORDS:
            continue
        if is_english_word(word):
            same = [each for each in theirs if _are_synonyms(word, each)]
        else:
            alike = process.extract(
                word, list(theirs), scorer=fuzz.ratio, score_cutoff=_SAME_SPELLING
            )
            same = [each for each, *_ in alike if each[0] == word[0]]
        if same:
            yield span, theirs[same[0]]


def _are_synonyms(word: str, other: str) -> bool:
    return not synsets_of(word).isdisjoint(synsets_of(other))
