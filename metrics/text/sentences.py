"""Splits a text into sentences by rule, so that it needs no download and no particular language."""

import re
from itertools import pairwise

import regex

from .tokenizers import Span

_LINE = re.compile(r"[^\n]+")
_ABBREVIATIONS = "mr mrs ms dr prof st jr sr vs gen gov sen rep lt col sgt capt mt inc ltd fig"
_CLOSERS = r"""["'”’»)\]」』]*"""
_SENTENCE_END = regex.compile(
    rf"""
    (?: (?<! \b (?i:{"|".join(_ABBREVIATIONS.split())}) | \b \p{{Lu}} | \. \p{{L}} | \. ) \.++
      | (?<![!?؟।]) [!?؟।]++  # from the start of a run only, or a long one is read again and again
    ) {_CLOSERS} \s++
    | [。！？]++ {_CLOSERS}
    """,
    regex.VERBOSE,
)


def split_sentences(text: str) -> list[str]:
    """Splits a text at its line breaks or, if it has none, after each sentence's end."""
    if "\n" in text.strip():
        pieces = text.split("\n")
    else:
        cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
        pieces = [text[start:end] for start, end in pairwise(cuts)]
    return [piece for piece in pieces if piece.strip()]


def sentence_spans(text: str) -> list[Span]:
    """Return the span of each of `split_sentences(text)`, without the white space around it."""
    spans, end = [], 0
    for sentence in map(str.strip, split_sentences(text)):
        start = text.index(sentence, end)
        end = start + len(sentence)
        spans.append((start, end))
    return spans


def sentence_spans_by_line(text: str) -> list[Span]:
    """Return the spans of the sentences within each line of a text."""
    return [
        (line.start() + start, line.start() + end)
        for line in _LINE.finditer(text)
        for start, end in sentence_spans(line[0])
    ]
