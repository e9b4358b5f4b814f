"""The names in an English text, and whether another text has them in some other form."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from ..text.english import FUNCTION_WORDS, root
from ..text.kept import kept
from ..text.passage import Passage
from ..text.peoples import kindred_names
from ..text.synonyms import is_english_word, synonyms_of, synsets_of
from ..text.units import UNITS
from .transliteration import FEWEST_CONSONANTS, consonants, without_accents

_OPENING = re.compile(r"""(?:^|[.!?:\n>|•"“]|\d\)| [-–—] )[\s"'“‘(\[*_#`-]*$""")
_NOT_NAMES = frozenset(
    "mr mrs ms miss dr prof sir st jr oh ok okay am pm tv ai id faq "
    "bc bce ad ce celsius centigrade fahrenheit".split()
)
NEVER_NAMES = (FUNCTION_WORDS | _NOT_NAMES) - {"us", "may"}
_COUNTRY_INITIALS = {"us", "uk"}
_MOST_INITIALS = 6
_SAME_SPELLING = 75  # of 100
_SHARED_BEGINNING = 4  # letters, as in "Norway" and "Norwegian"
_PEOPLES = ("an", "ans", "ish", "ese", "i", "is", "ic")


@kept
def names_in(passage: Passage) -> list[list[int]]:
    """The places of the capitalised words, grouped into names."""
    runs: list[list[int]] = []
    text = passage.text
    for at in passage.capitalised:
        word = passage.words[at]
        if word in NEVER_NAMES or len(word) == 1 or not word.isalpha():
            continue
        if word in UNITS and at and passage.words[at - 1].isdigit():  # "2 GB"
            continue
        start, end = passage.spans[at]
        if word in FUNCTION_WORDS and text[start:end] not in ("US", "May"):
            continue
        if _OPENING.search(text[max(0, start - 8) : start]) and not is_proper(word):
            continue
        if runs and text[passage.spans[runs[-1][-1]][1] : start] in (" ", "-", " - "):
            runs[-1].append(at)
        else:
            runs.append([at])
    return runs


def opening_words(passage: Passage) -> list[list[int]]:
    """The capitalised words that `names_in` leaves out for opening a sentence, such as "Bush"."""
    named = {at for places in names_in(passage) for at in places}
    return [
        [at]
        for at in passage.capitalised
        if at not in named
        and len(word := passage.words[at]) > 2
        and word.isalpha()
        and word not in NEVER_NAMES
    ]


@lru_cache(maxsize=1 << 14)
def is_known_name(word: str) -> bool:
    """Whether the dictionary has the word with a capital, as it has "China" beside "china"."""
    return word.capitalize() in synonyms_of(word)


@lru_cache(maxsize=1 << 14)
def is_proper(word: str) -> bool:
    """Whether the dictionary lacks the word, or has it only with a capital."""
    if word == "us":
        return True
    lower_case = (each for each in synonyms_of(word) if each[0] == word[0])
    return not any(root(each) == root(word) or word.startswith(each[:-1]) for each in lower_case)


@kept
def has_name(passage: Passage, word: str) -> bool:
    """Whether it has this word of a name in another spelling or form, or as initials."""
    forms, plain = _forms(passage), without_accents(word)
    if not forms.names.isdisjoint(kindred_names(word)):
        return True
    if any(root(each) == root(word) for each in forms.plain_words.get(word[:3], ())):
        return True
    if _are_initials(plain, forms.first_letters) or not forms.senses.isdisjoint(synsets_of(word)):
        return True
    if any(_is_form_of(plain, each) for each in forms.by_beginning.get(plain[:3], ())):
        return True
    if len(key := consonants(word)) >= FEWEST_CONSONANTS and not is_english_word(plain):
        if key in map(consonants, forms.spellings):  # "Yuriy Khodorkovskiy", "Iouri Hodorkovski"
            return True
    alike = process.extract(plain, forms.spellings, scorer=fuzz.ratio, score_cutoff=_SAME_SPELLING)
    # Two words of the dictionary are two names, however alike: "Tuesday" and "Thursday".
    return any(not (is_english_word(plain) and is_english_word(each)) for each, *_ in alike)


def _are_initials(word: str, first_letters: str) -> bool:
    return 2 <= len(word) <= _MOST_INITIALS and word in first_letters


def _is_form_of(word: str, other: str) -> bool:
    """Such as "Tue" and "Tuesday", or "Norway" and "Norwegian"."""
    if word.startswith(other) or other.startswith(word):
        return True
    is_derived = word.endswith(_PEOPLES) or other.endswith(_PEOPLES)
    return is_derived and word[:_SHARED_BEGINNING] == other[:_SHARED_BEGINNING]


class _Forms(NamedTuple):
    """The ways that a passage's capitalised words can be written."""

    names: set[str]
    spellings: list[str]
    by_beginning: dict[str, set[str]]  # with the dictionary's other names, by their first letters
    senses: frozenset[int]
    first_letters: str
    plain_words: dict[str, list[str]]  # all its words, by their first letters


@kept
def _forms(passage: Passage) -> _Forms:
    words = [passage.words[at] for at in passage.capitalised]
    letters = "".join(word[0] for word in words)
    countries = {each for each in _COUNTRY_INITIALS if each in letters or each in words}
    names = (set(words) - FUNCTION_WORDS) | countries
    joined = ["".join(passage.words[at] for at in run) for run in names_in(passage)]
    spellings = set(map(without_accents, [*names, *joined]))
    other_names = {each.lower() for name in names for each in synonyms_of(name) if each.istitle()}
    by_beginning: dict[str, set[str]] = {}
    for each in {*map(without_accents, names), *other_names}:
        by_beginning.setdefault(each[:3], set()).add(each)
    senses = frozenset[int]().union(*map(synsets_of, names))
    plain_words: dict[str, list[str]] = {}
    for word in passage.vocabulary:
        plain_words.setdefault(word[:3], []).append(word)
    return _Forms(names, sorted(spellings), by_beginning, senses, letters, plain_words)


def abbreviates(words: list[str], other: Passage) -> bool:
    """Whether the other text has this name's initials, as "US" or "U.S."."""
    initials = "".join(word[0] for word in words)
    if len(initials) < 2:
        return False
    if initials.upper() in other.text or other.has_phrase(list(initials)):
        return True
    return initials in _COUNTRY_INITIALS and not _forms(other).senses.isdisjoint(
        synsets_of(initials)
    )
