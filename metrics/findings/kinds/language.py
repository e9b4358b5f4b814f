"""Outputs in another language than the one expected."""

import re
from collections.abc import Iterator

from ...text.english import FUNCTION_WORDS
from ...text.identification import ENGLISH
from ...text.passage import Passage
from ...text.synonyms import is_english_word
from ..case import Case
from ..model import Difference, Kind

_CODE = re.compile(r"```.*?(?:```|$)|`[^`\n]*`|https?://\S+", re.DOTALL)
_FEWEST_WORDS = 3


def _check(case: Case) -> Iterator[Difference]:
    segment = case.segment
    if case.language == segment.language or not segment.language:
        return
    text = case.output.text
    prose = Passage(_CODE.sub(" ", text))
    if text.lstrip()[:1] in "{[" or not _is_surely_in(prose, case.language):
        return
    if segment.source.has_phrase(case.output.words):  # which copied-source reports
        return
    if any(each.language == case.language for each in segment.references):
        return
    if segment.has_short_answers and segment.source_language == case.language:
        return  # it answers in the language of its question
    if segment.has_short_answers or not segment.references:
        expected = f"most of the corpus is in {segment.language}"
    elif _shows_its_language(case):
        expected = f"the reference is in {segment.language}"
    else:
        return
    span = len(text) - len(text.lstrip()), len(text.rstrip())
    yield Difference(span, f"is in {case.language} where {expected}")


def _shows_its_language(case: Case) -> bool:
    """Whether the references are enough to go by."""
    segment = case.segment
    if any(_is_surely_in(each, segment.language) for each in segment.references):
        return True
    if segment.source_language == case.language:
        return not all(each.text.isascii() or len(each.words) < 2 for each in segment.references)
    # The detector takes some short English for another language.
    return segment.language == ENGLISH or not all(
        each.text.isascii() for each in segment.references
    )


def _is_surely_in(prose: Passage, language: str) -> bool:
    """Whether it has enough ordinary words to tell. Names and English terms mislead the detector."""
    if prose.language != language:
        return False
    words = [prose.text[start:end] for start, end in prose.spans[:200]]
    ordinary = [word for word in words if word[0].isalpha() and not word[0].isupper()]
    # A name may hold one short word in lower case, such as "de" or "von".
    if len(words) < _FEWEST_WORDS or len("".join(ordinary)) <= 3:
        return False
    english = sum(word in FUNCTION_WORDS or is_english_word(word) for word in ordinary)
    return language == ENGLISH or english < 0.75 * len(ordinary)


LANGUAGE = Kind(
    id="language",
    name="Language",
    looks_for="An output in another language than its references. Where there are none, or they "
    "are only names, numbers and terms: in another language than most of the corpus.",
    blind_spots="Outputs of one or two words, code, and outputs that change language part-way.",
    check=_check,
)
