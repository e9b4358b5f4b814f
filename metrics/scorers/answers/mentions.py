"""Tells the answer that a reply commits to from those that it only mentions."""

import re
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from ...text.tokenizers import Span
from .reply import Reply

T = TypeVar("T")

_MARKS = r"""(?:[\s*_"'“”‘’(){}\[\]$]|\\boxed|(?<=\n)[-•])*+"""
_DENIED_BEFORE = re.compile(
    r"(?:(?:\bnot|n['’]t|\bcannot|\bnever|\bneither|\bnor)(?: be| in| on| at| by| from)?"
    r"|\b(?:rather than|instead of|as opposed to|unlike|confused with|mistaken for|rules? out"
    rf"|eliminates?))(?: the| an?| option| choice)?{_MARKS}$",
    re.IGNORECASE,
)
_DENIED_AFTER = re.compile(
    rf"{_MARKS}(?:(?:is|are|was|would be) (?:wrong|incorrect|a trap|ruled out)"
    r"|(?:(?:is|are|was) not|(?:is|are|was)n['’]t|can(?:not|['’]t) be)"
    r" (?:the\b|it\b|correct|right|valid))",
    re.IGNORECASE,
)
_LISTED = re.compile(
    rf"{_MARKS}(?:[,;/&、]{_MARKS})?"
    r"(?:(?:(?P<or>or|oder|ou|或者?)|and|und|et|y|和)\s*(?:maybe|perhaps|possibly|else)?)?"
    rf"{_MARKS}(?:(?:the|an?|option|choice) )?{_MARKS}",
    re.IGNORECASE,
)
_CONTRAST = re.compile(
    r"\b(?:but|however|yet)\b|^\W*(?:while|although|(?:even )?though|despite|in spite of)\b[^,]*,",
    re.IGNORECASE,
)
_MOST_CHARACTERS = 40  # no denial or word that joins a list is longer


class Mention(NamedTuple, Generic[T]):
    """A possible answer that occurs in a reply, such as the option "B" or the number 42."""

    value: T
    span: Span


def is_denied(text: str, span: Span) -> bool:
    """Whether the text rules this out, as in "not Canberra" or "B is wrong"."""
    start, end = span
    before = text[max(0, start - _MOST_CHARACTERS) : start]
    return bool(
        _DENIED_BEFORE.search(before) or _DENIED_AFTER.match(text, end, end + _MOST_CHARACTERS)
    )


def asserted(reply: Reply, mentions: Sequence[Mention[T]], span: Span) -> list[Mention[T]]:
    """Return the mentions that start inside a span of the reply and are not denied."""
    inside = (each for each in mentions if span[0] <= each.span[0] < span[1])
    return [each for each in inside if not is_denied(reply.text, each.span)]


def main_clause(reply: Reply, sentence: Span) -> Span:
    """Return the part of a sentence after its last "but", or after an opening "Although ...,"."""
    contrasts = [found.end() for found in _CONTRAST.finditer(reply.text_at(sentence))]
    return sentence[0] + max(contrasts, default=0), sentence[1]


def first_list(text: str, mentions: Sequence[Mention[T]]) -> list[Mention[T]]:
    """Return the first mention and those that are listed with it, as in "A, C and D"."""
    listed = list(mentions[:1])
    for mention in mentions[1:]:
        if not _list_separator(text, listed[-1], mention):
            break
        listed.append(mention)
    return listed


def are_alternatives(text: str, one: Mention[T], other: Mention[T]) -> bool:
    """Whether nothing but an "or" stands between two mentions."""
    separator = _list_separator(text, one, other)
    return bool(separator and separator["or"])


def span_of(mentions: Sequence[Mention[T]]) -> Span:
    """Return the span from the first mention to the last."""
    return mentions[0].span[0], mentions[-1].span[1]


def _list_separator(text: str, one: Mention[T], other: Mention[T]) -> re.Match[str] | None:
    """Match the text between two mentions, if it is only a comma, an "and", an "or" or the like."""
    between = text[one.span[1] : other.span[0]]
    return _LISTED.fullmatch(between) if len(between) < _MOST_CHARACTERS else None
