"""A text with its words, sentences and language, each worked out once."""

import re
import string
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Set
from typing import Any

import regex

from .english import content_roots
from .identification import language_of
from .kept import kept_property
from .language import UNSPACED
from .sentences import sentence_spans

Span = tuple[int, int]

# A run of letters and digits, or one character of a script that has no spaces.
_WORD = regex.compile(rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+|[{UNSPACED}]", regex.V1)
_ASCII_WORD = re.compile(r"[a-zA-Z0-9]+")
_ASCII_BREAKS = bytes(
    code if chr(code) in string.ascii_letters + string.digits else ord(" ") for code in range(256)
)
_LINE = re.compile(r"[^\n]+")
_NEITHER_ASCII_NOR_A_COMMON_SIGN = re.compile(r"[^\x00-\x7f‘’“”„«»–—…•£€°\xa0]")


def _has_ascii_words(text: str) -> bool:
    """Such a text can be read several times quicker than by the general pattern."""
    return text.isascii() or not _NEITHER_ASCII_NOR_A_COMMON_SIGN.search(text)


def _words_in(text: str) -> list[str]:
    if _has_ascii_words(text):
        return text.encode("ascii", "replace").translate(_ASCII_BREAKS).decode().split()
    return list(_WORD.findall(text))


class Passage:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = _words_in(text.lower())
        self.vocabulary = frozenset(self.words)
        self.readings: dict[Hashable, Any] = {}  # see `kept`

    @kept_property
    def spans(self) -> list[Span]:
        """Where each of `words` is in the text."""
        pattern = _ASCII_WORD if _has_ascii_words(self.text) else _WORD
        return [word.span() for word in pattern.finditer(self.text)]

    @kept_property
    def capitalised(self) -> list[int]:
        """The numbers of the words that have a capital letter."""
        pairs = zip(_words_in(self.text), self.words, strict=True)
        return [at for at, (written, word) in enumerate(pairs) if written != word]

    @kept_property
    def language(self) -> str:
        return language_of(self.text)

    @kept_property
    def roots(self) -> set[str]:
        return content_roots(self.vocabulary)

    @property
    def sentences(self) -> list[tuple[Span, "Passage"]]:
        """Each sentence with its place. A line break always ends one."""
        return [((0, len(self.text)), self)] if self._parts is None else self._parts

    def find(self, words: Set[str]) -> list[tuple[str, Span]]:
        """Each use of these lower-case words, in order."""
        if self.vocabulary.isdisjoint(words):
            return []
        return [(word, self.spans[at]) for at, word in enumerate(self.words) if word in words]

    def sentence_at(self, place: int) -> "Passage":
        """The sentence that holds this character."""
        number = bisect_right(self.sentences, place, key=lambda each: each[0][0])
        return self.sentences[max(0, number - 1)][1]

    def has_phrase(self, words: list[str]) -> bool:
        """Whether these lower-case words come one after another."""
        return f" {' '.join(words)} " in self._spaced_words

    def words_around(self, span: Span, reach: int) -> tuple[list[str], list[str]]:
        """Up to `reach` words before a span, and after it."""
        first = bisect_left(self.spans, (span[0], 0))
        after = bisect_left(self.spans, (span[1], 0))
        return self.words[max(0, first - reach) : first], self.words[after : after + reach]

    def span_of(self, first: int, last: int) -> Span:
        """From the start of one word to the end of another."""
        return self.spans[first][0], self.spans[last][1]

    @kept_property
    def _parts(self) -> list[tuple[Span, "Passage"]] | None:
        """None for a single sentence: a passage that held itself would wait for the collector."""
        spans = [
            (line.start() + start, line.start() + end)
            for line in _LINE.finditer(self.text)
            for start, end in sentence_spans(line[0])
        ]
        if spans == [(0, len(self.text))]:
            return None
        return [((start, end), Passage(self.text[start:end])) for start, end in spans]

    @kept_property
    def _spaced_words(self) -> str:
        return f" {' '.join(self.words)} "
