"""Numbers that are written as words. text2num reads them, in the eight languages that it knows."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from text_to_num import Token, alpha2digit, find_numbers

from .passage import Passage
from .tokenizers import Span

_CODES = {
    "English": "en",
    "French": "fr",
    "Spanish": "es",
    "Portuguese": "pt",
    "German": "de",
    "Dutch": "nl",
    "Danish": "da",
    "Italian": "it",
}
_HAN_NUMBER = re.compile("[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千万亿]{0,20}")
_HAN_LANGUAGES = ("Chinese", "Japanese")
_LONGEST_NUMBER_WORD = 60  # German writes a whole number as one word


class WrittenNumber(NamedTuple):
    span: Span
    value: float
    is_ordinal: bool


class _Word(Token):  # type: ignore[misc]
    """A word in the form that text2num's `find_numbers` takes."""

    def __init__(self, word: str, follows_a_break: bool) -> None:
        self.word, self.follows_a_break = word, follows_a_break

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: Token) -> bool:
        return self.follows_a_break


def number_words_in(passage: Passage, language: str) -> set[str]:
    """Return the words of a passage that are numbers, or parts of one."""
    if language in _HAN_LANGUAGES:
        return set(_HAN_NUMBER.findall(passage.text))
    if language not in _CODES:
        return set()
    code = _CODES[language]
    return {word for word in passage.vocabulary if _is_number_word(word, code)}


def written_numbers(passage: Passage, language: str) -> Iterator[WrittenNumber]:
    """Find numbers in words, such as "two hundred and five", "twenty-first" or "三十"."""
    if language in _HAN_LANGUAGES:
        for found in _HAN_NUMBER.finditer(passage.text):
            yield WrittenNumber(found.span(), _han_value(found[0]), is_ordinal=False)
    elif number_words := number_words_in(passage, language):
        yield from _read_by_text2num(passage, number_words, _CODES[language])


def _read_by_text2num(
    passage: Passage, number_words: set[str], code: str
) -> Iterator[WrittenNumber]:
    words = passage.words
    own = {at for at, word in enumerate(words) if word in number_words}
    # The word after a number word may be the "and" or "point" that joins it to another.
    following = {at + 1 for at in own if at + 1 < len(words)}
    positions = sorted(own | following)
    tokens = [_Word(words[at], _follows_a_break(passage, at)) for at in positions]
    for number in find_numbers(tokens, code, 0):
        first, last = positions[number.start], positions[number.end - 1]
        if words[first : last + 1] != ["o"]:  # as in "five o'clock"
            yield WrittenNumber(passage.span_of(first, last), number.value, number.is_ordinal)


def _follows_a_break(passage: Passage, at: int) -> bool:
    """Whether a word is the first, or has more than a space or a hyphen before it."""
    if at == 0:
        return True
    gap = passage.text[passage.spans[at - 1][1] : passage.spans[at][0]]
    return gap not in (" ", "-", " - ")


@lru_cache(maxsize=1 << 16)
def _is_number_word(word: str, code: str) -> bool:
    if word == "o" or len(word) > _LONGEST_NUMBER_WORD:  # text2num reads "o" as a spoken zero
        return False
    return bool(alpha2digit(word, code, 0) != word)


def _han_value(numeral: str) -> float:
    """Read a Chinese or Japanese numeral, such as 一万五千."""
    total = group = digits = 0.0
    for character in numeral.replace("两", "二"):
        value = unicodedata.numeric(character)
        if value < 10:
            digits = 10 * digits + value
        elif value < 10_000:
            group, digits = group + (digits or 1) * value, 0
        else:
            total, group, digits = total + (group + digits) * value, 0, 0
    return total + group + digits
