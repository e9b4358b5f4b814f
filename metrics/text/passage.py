"""A text with its words, sentences and language, each worked out at most once."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

import regex

from .english import content_roots
from .identification import language_of
from .language import UNSPACED
from .sentences import sentence_spans_by_line
from .tokenizers import Span

# The size of each cache that takes a Passage: enough for the references of one segment. It is
# small because the cache keeps those texts in memory.
CACHED_PASSAGES = 256

# A run of letters and digits, or one character of a script that has no spaces.
_WORD = regex.compile(rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+|[{UNSPACED}]", regex.V1)
_ASCII_WORD = re.compile(r"[a-zA-Z0-9]+")
_MARKS_TO_SPACES = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))


def split_words(text: str) -> list[str]:
    """Split a text into runs of letters and digits. An apostrophe or a hyphen ends a word."""
    if text.isascii():  # several times quicker than the pattern
        return text.encode().translate(_MARKS_TO_SPACES).decode().split()
    words: list[str] = _WORD.findall(text)
    return words


class Passage:
    """A text split into lower-case words. A word's position is its index in `words`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = split_words(text.lower())
        self.vocabulary = frozenset(self.words)

    @cached_property
    def spans(self) -> list[Span]:
        """Where each of `words` is in the text."""
        pattern = _ASCII_WORD if self.text.isascii() else _WORD
        return [word.span() for word in pattern.finditer(self.text)]

    @cached_property
    def capitalised(self) -> list[int]:
        """The positions of the words that have a capital letter."""
        as_written = split_words(self.text)
        return [at for at, word in enumerate(self.words) if as_written[at] != word]

    @cached_property
    def language(self) -> str:
        return language_of(self.text)

    @cached_property
    def roots(self) -> set[str]:
        """The roots of its content words: all but function words such as "the" and "of"."""
        return content_roots(self.vocabulary)

    @cached_property
    def sentences(self) -> list[tuple[Span, "Passage"]]:
        """Each sentence with its span. A line break always ends a sentence."""
        return [(span, Passage(self.text_at(span))) for span in sentence_spans_by_line(self.text)]

    def text_at(self, span: Span) -> str:
        start, end = span
        return self.text[start:end]

    def sentence_at(self, offset: int) -> "Passage":
        """Return the sentence that holds the character at this offset."""
        number = bisect_right(self.sentences, offset, key=lambda each: each[0][0])
        _, sentence = self.sentences[max(0, number - 1)]
        return sentence

    def has_phrase(self, words: list[str]) -> bool:
        """Whether the passage has these lower-case words in a row."""
        return f" {' '.join(words)} " in self._spaced_words

    def words_around(self, span: Span, count: int) -> tuple[list[str], list[str]]:
        """Return up to `count` words before a span, and up to `count` after it."""
        first = bisect_left(self.spans, (span[0], 0))
        after = bisect_left(self.spans, (span[1], 0))
        return self.words[max(0, first - count) : first], self.words[after : after + count]

    def span_of(self, first: int, last: int) -> Span:
        """Return the span from the word at one position to the word at another, inclusive."""
        return self.spans[first][0], self.spans[last][1]

    @cached_property
    def _spaced_words(self) -> str:
        return f" {' '.join(self.words)} "
