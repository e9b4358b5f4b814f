"""Numbers that are written as words. text2num reads them, in the eight languages that it knows."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from text_to_num import Token, alpha2digit, find_numbers

from .passage import Passage, Span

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
_MOST_WORDS_KEPT = 1 << 16


class WrittenNumber(NamedTuple):
    span: Span
    value: float
    is_ordinal: bool


class _Word(Token):  # type: ignore[misc]
    def __init__(self, word: str, follows_a_break: bool) -> None:
        self.word, self.follows_a_break = word, follows_a_break

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: Token) -> bool:
        return self.follows_a_break


def number_words_in(passage: Passage, language: str) -> frozenset[str]:
    """The words of a passage that are numbers, or parts of one."""
    if language in _HAN_LANGUAGES:
        return frozenset(_HAN_NUMBER.findall(passage.text))
    if language not in _CODES:
        return frozenset()
    return _number_words_of(language).among(passage.vocabulary)


def written_numbers(passage: Passage, language: str) -> Iterator[WrittenNumber]:
    """Finds numbers in words, such as "two hundred and five", "twenty-first" or "三十"."""
    if language in _HAN_LANGUAGES:
        for found in _HAN_NUMBER.finditer(passage.text):
            yield WrittenNumber(found.span(), _han_value(found[0]), False)
    elif number_words := number_words_in(passage, language):
        places = [at for at, word in enumerate(passage.words) if word in number_words]
        # With the word after each, which may be the "and" or "point" that joins two.
        places = sorted({*places, *(at + 1 for at in places)} - {len(passage.words)})
        tokens = [_Word(passage.words[at], _follows_a_break(passage, at)) for at in places]
        for number in find_numbers(tokens, _CODES[language], 0):
            first, last = places[number.start], places[number.end - 1]
            if passage.words[first : last + 1] != ["o"]:  # as in "five o'clock"
                yield WrittenNumber(passage.span_of(first, last), number.value, number.is_ordinal)


def _follows_a_break(passage: Passage, at: int) -> bool:
    return not at or passage.text[passage.spans[at - 1][1] : passage.spans[at][0]] not in (
        (" ", "-", " - ")
    )


class _NumberWords:
    """Asks text2num about each word of a language once."""

    def __init__(self, language: str) -> None:
        self.code = _CODES[language]
        self.asked: set[str] = set()
        self.found: set[str] = set()

    def among(self, words: frozenset[str]) -> frozenset[str]:
        if new := words - self.asked:
            if len(self.asked) > _MOST_WORDS_KEPT:
                self.asked.clear()
            self.found.update([word for word in new if self._is_number_word(word)])
            self.asked |= new
        return words & self.found

    def _is_number_word(self, word: str) -> bool:
        if word == "o" or len(word) > _LONGEST_NUMBER_WORD:  # text2num reads "o" as a spoken zero
            return False
        return bool(alpha2digit(word, self.code, 0) != word)


@lru_cache(maxsize=len(_CODES))
def _number_words_of(language: str) -> _NumberWords:
    return _NumberWords(language)


def _han_value(numeral: str) -> float:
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
