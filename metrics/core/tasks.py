"""How a corpus's references relate to its sources, judged from a sample of its segments."""

import re
from statistics import median

from ..text.identification import ENGLISH, UNKNOWN, language_of
from ..text.tokenizers import Tokenizer
from .corpus import Corpus

NO_SOURCE = "There is no source."

_SAMPLE = 40
_CHARACTERS_READ = 2000
_WORDS = Tokenizer("unicode-words", lowercase=True)
_RECORD_MARK = re.compile(r"[\[\]{}|=<>]")


def is_translation(corpus: Corpus) -> bool:
    """Whether the sources are in another language than the references."""
    pairs = _sampled_pairs(corpus)
    if not pairs:
        return False
    sides = [" ".join(side) for side in zip(*pairs, strict=True)]
    source, reference = map(language_of, sides)
    if UNKNOWN not in (source, reference):
        return source != reference
    # There is too little text to name both languages.
    if median(_share_in(*pair) for pair in pairs) > 0.2:
        return False
    if _is_mostly_latin(sides[0]) != _is_mostly_latin(sides[1]):
        return True
    return source not in (UNKNOWN, ENGLISH)


def is_rewriting(corpus: Corpus) -> bool:
    """Whether the references are edited sources, as simplified or corrected sentences are."""
    pairs = _sampled_pairs(corpus)
    return 2 * sum(_is_rewrite(*pair) for pair in pairs) > len(pairs)


def _is_rewrite(source: str, reference: str) -> bool:
    if len(_RECORD_MARK.findall(source)) > 3:  # data that the reference puts into words
        return False
    is_alike_in_length = 0.4 * len(source) <= len(reference) <= 1.6 * len(source)
    return is_alike_in_length and _share_in(source, reference) >= 0.4


def _is_mostly_latin(text: str) -> bool:
    letters = list(filter(str.isalpha, text[:_CHARACTERS_READ]))
    return 2 * sum(map(str.isascii, letters)) >= len(letters)


def _share_in(source: str, reference: str) -> float:
    """The share of the reference's distinct words that the source has."""
    ours, theirs = (set(_WORDS(text[:_CHARACTERS_READ])) for text in (reference, source))
    return len(ours & theirs) / max(1, len(ours))


def _sampled_pairs(corpus: Corpus) -> list[tuple[str, str]]:
    if corpus.pool or not corpus.sources:
        return []
    segments = range(0, len(corpus), max(1, len(corpus) // _SAMPLE))
    return [
        (corpus.sources[at], corpus.references[at][0])
        for at in segments
        if corpus.sources[at].strip() and corpus.references[at]
    ]
