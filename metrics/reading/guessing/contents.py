"""What a column holds, and how much two columns have in common, judged from a sample of rows."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain
from statistics import fmean

import regex

from ..cells import as_list, is_blank
from ..numbers import is_number
from ..table import Column

RELATED = 0.1  # the least resemblance that chance does not give

_ROWS = 100
_FIGURES = re.compile(r"[-+−]?[$€£]?[\d.,:/ \-]*\d(?:[eE][-+]?\d+)?\s?%?")  # dates and prices too
_ADDRESS = re.compile(
    r"\w+://\S+|[\da-f]{16,}|\d{4}-\d\d-\d\d[T ]\d\d:\S+"
    r"|(?:\S*|(?:[.~]*/|[A-Z]:\\).*)\.(?:wav|flac|mp[34]|m4a|ogg|jpe?g|png|txt|jsonl?|pdf|html?)"
)
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[\p{L}\p{M}\p{N}]+", regex.V1)


class Kind(Enum):
    EMPTY = auto()
    LIST = auto()  # several texts in a cell
    FLAG = auto()  # true or false
    NUMBER = auto()
    ADDRESS = auto()  # a path, a URL, a hash or a timestamp
    CODE = auto()  # such as "q17" or "low_recall"
    SHORT = auto()  # a label or a few words
    TEXT = auto()


def kind_of(column: Column) -> Kind:
    texts = [text for text in column.sample(_ROWS) if not is_blank(text)] or column.sample(_ROWS)
    if not texts:
        return Kind.EMPTY
    if fmean(len(as_list(cell) or ()) > 1 for cell in column.cells[:_ROWS]) > 0.5:
        return Kind.LIST
    if set(map(str.lower, texts)) <= {"true", "false"}:
        return Kind.FLAG
    if fmean(len(t) < 40 and bool(_FIGURES.fullmatch(t) or is_number(t)) for t in texts) >= 0.8:
        return Kind.NUMBER
    if fmean(len(text) < 300 and bool(_ADDRESS.fullmatch(text)) for text in texts) >= 0.8:
        return Kind.ADDRESS
    if all(t.isascii() and " " not in t and re.search(r"[\d_]", t) for t in texts):
        return Kind.CODE
    are_sentences = fmean(text.endswith((".", "!", "?", "。", "？")) for text in texts) > 0.5
    is_brief = fmean(len(text.split()) for text in texts) <= 3 and length_of(column) < 10
    return Kind.SHORT if is_brief and not are_sentences else Kind.TEXT


def words_in(text: str) -> list[str]:
    """In lower case. Of a long text, those at both ends, where a prompt has its question."""
    ends = text if len(text) < 2000 else f"{text[:1000]} {text[-1000:]}"
    return list(_WORD.findall(ends.casefold()))


def length_of(column: Column) -> float:
    """The mean number of words."""
    return fmean([len(words_in(text)) for text in column.sample(_ROWS)] or [0])


def is_varied(column: Column) -> bool:
    sample = column.sample()
    return len(set(sample)) > 0.6 * len(sample)


def are_questions(column: Column) -> bool:
    return fmean([text.endswith(("?", "？")) for text in column.sample(_ROWS)] or [0]) > 0.6


def _sampled_words(ours: Sequence[str], theirs: Sequence[str]) -> list[tuple[list[str], list[str]]]:
    pairs = [pair for pair in zip(ours, theirs, strict=False) if all(pair)]
    return [(words_in(a), words_in(b)) for a, b in pairs[:: max(1, len(pairs) // _ROWS)]]


def are_copies(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether nearly every row has the same words on both sides, whatever their case and marks."""
    return fmean(["".join(a) == "".join(b) for a, b in _sampled_words(ours, theirs)] or [0]) >= 0.9


def resemblance(ours: Sequence[str], theirs: Sequence[str]) -> float:
    """How many more of their words two texts share within a row than across rows, from 0 to 1.

    Words that most rows have, such as those of a prompt's template, do not count.
    """
    rows = [(set(a), set(b)) for a, b in _sampled_words(ours, theirs)]
    counts = Counter(chain.from_iterable(a | b for a, b in rows))
    common = {word for word, count in counts.items() if count > max(2, 0.7 * len(rows))}
    rows = [(a - common, b - common) for a, b in rows]

    def overlap(offset: int) -> float:
        pairs = [(a, rows[(at + offset) % len(rows)][1]) for at, (a, _) in enumerate(rows)]
        return fmean([2 * len(a & b) / max(1, len(a) + len(b)) for a, b in pairs] or [0])

    offsets = {len(rows) // 2, len(rows) // 3, len(rows) // 7} - {0}
    return max(0, overlap(0) - fmean([overlap(offset) for offset in offsets] or [0]))
