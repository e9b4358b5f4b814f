"""Splits a short answer into words, and normalises their case, accents, endings and numerals."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import regex

from ...text.english import FUNCTION_WORDS
from ...text.language import UNSPACED
from ...text.tokenizers import Span

_NUMBER = r"(?:(?<![\w)])[-−](?=\d))?\d+(?:(?:,|\{,\})\d{3}(?!\d))*(?:\.\d+)?(?:st|nd|rd|th)?"
_SIGNED = r"[A-Z]{1,2}(?:[+#]+|[-−](?! ?\w))(?!\w)"  # C++, C#, O-
_ISO_MONTH = r"(?<=\d{4})-(?:0[1-9]|1[0-2])-(?=[0-3]\d(?!\d))"  # the -07- of 1969-07-20
# A capital starts a new word, since spaces get lost: "sung byCyndi".
_ASCII_WORD = re.compile(rf"[a-z]+|{_SIGNED}|[A-Z](?:[a-z]+|[A-Z]*)|{_ISO_MONTH}|{_NUMBER}")
_WORD = regex.compile(
    rf"{_SIGNED}|{_ISO_MONTH}|{_NUMBER}|[{UNSPACED}]|\p{{Lu}}{{2,}}"
    rf"|\p{{Lu}}?[[\p{{L}}\p{{M}}]--[\p{{Lu}}{UNSPACED}]]+"
    r"|\p{Lu}",
    regex.V1,
)
_HAS_OTHER_LETTERS = re.compile(r"[^\W\x00-\x7f]|[\u0300-\u036f]")
_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
# A 0 stands in for "i", "v" and "x", which are more often letters.
_ROMAN = "0 0 ii iii iv 0 vi vii viii ix 0 xi xii xiii xiv xv xvi xvii xviii xix xx"
_NUMBER_WORDS = {
    word: str(value)
    for words in (_CARDINALS, _ORDINALS, _ROMAN)
    for value, word in enumerate(words.split())
}
_ENDING = re.compile(r"(?<=...)(?:ies|ied|es|ed|ing|(?<!s)s|e|y)$")
_MONTHS = "january february march april may june july august september october november december"
_MONTH_OF = {name: month for month in _MONTHS.split() for name in (month, month[:3])}
# A footnote's number is often stuck to a year: "in 19791."
_YEAR_AND_FOOTNOTE = re.compile(r"(?:1[0-9]|20)\d\d[1-9]{1,2}")


class WordKind(Enum):
    NUMBER = auto()
    MONTH = auto()
    NAME = auto()  # it starts with a capital
    PLAIN = auto()
    MINOR = auto()  # a function word, or an initial


class Word(NamedTuple):
    form: str  # normalised, for comparing
    kind: WordKind


def words_in(text: str) -> list[Word]:
    return list(map(_word, _pattern_for(text).findall(text)))


def spans_of_words(text: str) -> list[Span]:
    """Return the span of each of `words_in(text)`."""
    return [found.span() for found in _pattern_for(text).finditer(text)]


def _pattern_for(text: str) -> re.Pattern[str] | regex.Pattern[str]:
    """Pick the pattern for ASCII letters where it will do, since it is several times quicker."""
    return _ASCII_WORD if text.isascii() or not _HAS_OTHER_LETTERS.search(text) else _WORD


@lru_cache(maxsize=1 << 15)
def _word(written: str) -> Word:
    """Normalise one word, and tell its kind."""
    if written[0] == written[-1] == "-":  # the month of an ISO date
        return Word(_MONTHS.split()[int(written[1:3]) - 1], WordKind.MONTH)
    if written.lstrip("-−")[0].isdigit():
        if _YEAR_AND_FOOTNOTE.fullmatch(written):
            return Word(written[:4], WordKind.NUMBER)
        return Word(
            re.sub(r"[,{}a-z]|\.0+$|^0(?=\d$)", "", written).replace("−", "-"), WordKind.NUMBER
        )
    word = written.casefold()
    if not word.isascii():
        word = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word))
    if word in _NUMBER_WORDS:
        return Word(_NUMBER_WORDS[word], WordKind.NUMBER)
    if word in _MONTH_OF and (written[0].isupper() or len(word) > 3):
        return Word(_MONTH_OF[word], WordKind.MONTH)
    is_an_acronym = written.isupper() and len(written) > 1
    if (word in FUNCTION_WORDS and not is_an_acronym) or (len(word) == 1 and word.isascii()):
        return Word(word, WordKind.MINOR)
    return Word(_ENDING.sub("", word), WordKind.NAME if written[0].isupper() else WordKind.PLAIN)
