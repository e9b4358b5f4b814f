"""Rewrites text so that an error rate does not charge for how the same words were written down."""

from collections.abc import Callable
from functools import cache

import regex

from ..core.errors import NoScore

NORMALIZERS = {
    "none": "None",
    "plain": "Ignore case, punctuation and numbers in words",
    "whisper-english": "Whisper's, for English",
    "whisper-basic": "Whisper's, for other languages",
}

_CURLY_APOSTROPHES = str.maketrans("’‘ʼ", "'''")
_THOUSANDS_COMMA = regex.compile(r"(?<=\d),(?=\d{3}\b)")
# Not the apostrophe in don't, nor the marks in 3.5, 9:30 and -4.
_PUNCTUATION = regex.compile(r"(?!(?<=\w)'\w|(?<=\d)[.,:/]\d|(?<!\S)-\d)\p{P}")
# The package rewrites these words too, which Whisper itself does not.
_NOT_WHISPERS = (r"\bkinda\b", r"\bsorta\b", r"\bdunno\b", r"\bcause\b")


def normalized(name: str, text: str) -> str:
    try:
        return " ".join(_normalizer(name)(text).split())
    except (AssertionError, ValueError):  # Whisper's fails on a number of thousands of digits
        raise NoScore(f"The normaliser {name} cannot read {text[:40]!r}.") from None


@cache
def _normalizer(name: str) -> Callable[[str], str]:
    if name == "whisper-english":
        from whisper_normalizer.english import EnglishTextNormalizer

        english = EnglishTextNormalizer()
        for pattern in _NOT_WHISPERS:
            english.replacers.pop(pattern, None)
        return lambda text: str(english(text))
    if name == "whisper-basic":
        from whisper_normalizer.basic import BasicTextNormalizer

        basic = BasicTextNormalizer()
        return lambda text: str(basic(text))
    return _plain


def _plain(text: str) -> str:
    from text_to_num import alpha2digit

    text = _THOUSANDS_COMMA.sub("", text.lower().translate(_CURLY_APOSTROPHES))
    return str(alpha2digit(" ".join(_PUNCTUATION.sub(" ", text).split()), "en", 0))
