"""Outputs in another language than the one expected."""

import re
from collections.abc import Iterator

from ...text.english import FUNCTION_WORDS
from ...text.identification import ENGLISH
from ...text.passage import Passage
from ...text.synonyms import is_english_word
from ..model import Difference, Kind
from ..output import CheckedOutput

_CODE = re.compile(r"```.*?(?:```|$)|`[^`\n]*`|https?://\S+", re.DOTALL)
_FEWEST_WORDS = 3


def _check(output: CheckedOutput) -> Iterator[Difference]:
    segment = output.segment
    if output.language == segment.language or not segment.language:
        return
    text = output.answer.text
    prose = Passage(_CODE.sub(" ", text))
    if text.lstrip()[:1] in "{[" or not _is_surely_in(prose, output.language):
        return
    if segment.source.has_phrase(output.answer.words):  # which copied-source reports
        return
    if any(each.language == output.language for each in segment.references):
        return
    if segment.has_short_answers and segment.source_language == output.language:
        return  # it answers in the language of its question
    if segment.has_short_answers or not segment.references:
        expected = f"most of the corpus is in {segment.language}"
    elif _references_show_language(output):
        expected = f"the reference is in {segment.language}"
    else:
        return
    span = len(text) - len(text.lstrip()), len(text.rstrip())
    yield Difference(span, f"is in {output.language} where {expected}")


def _references_show_language(output: CheckedOutput) -> bool:
    """Whether the references are long or distinctive enough to trust their detected language."""
    segment = output.segment
    if any(_is_surely_in(each, segment.language) for each in segment.references):
        return True
    # The detector takes some short English for another language, but English is written in ASCII.
    not_ascii = [each for each in segment.references if not each.text.isascii()]
    if segment.source_language == output.language:
        return any(len(each.words) >= 2 for each in not_ascii)
    return segment.language == ENGLISH or bool(not_ascii)


def _is_surely_in(prose: Passage, language: str) -> bool:
    """Whether a text is detected as this language, and has enough ordinary words to trust that.

    Names and English terms mislead the detector.
    """
    if prose.language != language:
        return False
    words = [prose.text_at(span) for span in prose.spans[:200]]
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
