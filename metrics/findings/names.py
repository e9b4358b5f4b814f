"""Finds the names in an English text, and looks a name up in another text in any of its forms."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz

from ..text.english import FUNCTION_WORDS, root
from ..text.passage import CACHED_PASSAGES, Passage
from ..text.peoples import related_names
from ..text.synonyms import is_english_word, synonyms_of, synsets_of
from ..text.units import UNITS
from .transliteration import FEWEST_CONSONANTS, consonants, without_accents

_SENTENCE_START = re.compile(r"""(?:^|[.!?:\n>|•"“]|\d\)| [-–—] )[\s"'“‘(\[*_#`-]*$""")
_NOT_NAMES = frozenset(
    "mr mrs ms miss dr prof sir st jr oh ok okay am pm tv ai id faq "
    "bc bce ad ce celsius centigrade fahrenheit".split()
)
NEVER_NAMES = (FUNCTION_WORDS | _NOT_NAMES) - {"us", "may"}
_COUNTRY_INITIALS = {"us", "uk"}
_MOST_INITIALS = 6
_SAME_SPELLING = 75  # of 100
_PREFIX = 3  # letters that any two forms of a name share
_SHARED_BEGINNING = 4  # letters, as in "Norway" and "Norwegian"
_NATIONALITY_ENDINGS = ("an", "ans", "ish", "ese", "i", "is", "ic")


@lru_cache(maxsize=CACHED_PASSAGES)
def names_in(passage: Passage) -> list[list[int]]:
    """Find the names in a passage. Each is a list of the positions of its words."""
    names: list[list[int]] = []
    previous_end = 0
    for at in passage.capitalised:
        if not _is_name_word(passage, at):
            continue
        start, end = passage.spans[at]
        if names and passage.text[previous_end:start] in (" ", "-", " - "):
            names[-1].append(at)
        else:
            names.append([at])
        previous_end = end
    return names


def _is_name_word(passage: Passage, at: int) -> bool:
    """Whether the capitalised word at this position is a name, or part of one."""
    word = passage.words[at]
    if word in NEVER_NAMES or len(word) == 1 or not word.isalpha():
        return False
    if word in UNITS and at > 0 and passage.words[at - 1].isdigit():  # "2 GB"
        return False
    start, end = passage.spans[at]
    if word in FUNCTION_WORDS and passage.text[start:end] not in ("US", "May"):
        return False
    starts_a_sentence = _SENTENCE_START.search(passage.text[max(0, start - 8) : start])
    return not starts_a_sentence or is_proper_noun(word)


def doubtful_names_in(passage: Passage) -> list[list[int]]:
    """Find the words that `names_in` leaves out because they start a sentence, such as "Bush"."""
    in_names = {at for name in names_in(passage) for at in name}
    doubtful = []
    for at in passage.capitalised:
        word = passage.words[at]
        if at not in in_names and len(word) > 2 and word.isalpha() and word not in NEVER_NAMES:
            doubtful.append([at])
    return doubtful


def is_known_name(word: str) -> bool:
    """Whether WordNet has the word with a capital, as it has "China" beside "china"."""
    return word.capitalize() in synonyms_of(word)


@lru_cache(maxsize=1 << 14)
def is_proper_noun(word: str) -> bool:
    """Whether WordNet lacks the lower-case word, or has it only with a capital."""
    if word == "us":
        return True
    lower_case = (each for each in synonyms_of(word) if each[0] == word[0])
    return not any(root(each) == root(word) or word.startswith(each[:-1]) for each in lower_case)


class NameIndex:
    """A passage's capitalised words, with the other ways to write them."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        capitalised = [passage.words[at] for at in passage.capitalised]
        self._first_letters = "".join(word[0] for word in capitalised)
        self._names = set(capitalised) - FUNCTION_WORDS
        for initials in _COUNTRY_INITIALS:
            if initials in self._first_letters or initials in capitalised:
                self._names.add(initials)
        self._synsets = frozenset[int]().union(*map(synsets_of, self._names))

        # "Mac Donald" may be written "MacDonald".
        joined = ["".join(passage.words[at] for at in name) for name in names_in(passage)]
        self._spellings = set(map(without_accents, [*self._names, *joined]))
        aliases = set(map(without_accents, self._names))
        for name in self._names:
            aliases.update(each.lower() for each in synonyms_of(name) if each.istitle())
        self._aliases = _by_prefix(aliases)
        self._words = _by_prefix(passage.vocabulary)

    def has_word(self, word: str) -> bool:
        """Whether the passage has this lower-case word of a name, in any form or spelling."""
        if not self._names.isdisjoint(related_names(word)):  # "Dutch", "Netherlands"
            return True
        if not self._synsets.isdisjoint(synsets_of(word)):  # "Burma", "Myanmar"
            return True
        plain = without_accents(word)
        if 2 <= len(plain) <= _MOST_INITIALS and plain in self._first_letters:  # "EU"
            return True
        if any(root(each) == root(word) for each in self._words.get(word[:_PREFIX], ())):
            return True
        if any(_is_form_of(plain, each) for each in self._aliases.get(plain[:_PREFIX], ())):
            return True
        return self._has_transliteration(word) or self._has_similar_spelling(plain)

    def has_initials_of(self, words: list[str]) -> bool:
        """Whether the passage has the initials of this name, as "US" or "U.S."."""
        initials = "".join(word[0] for word in words)
        if len(initials) < 2:
            return False
        if initials.upper() in self._passage.text or self._passage.has_phrase(list(initials)):
            return True
        return initials in _COUNTRY_INITIALS and not self._synsets.isdisjoint(synsets_of(initials))

    def _has_transliteration(self, word: str) -> bool:
        """Match by consonants alone, as "Khodorkovskiy" and "Hodorkovski" do."""
        key = consonants(word)
        if len(key) < FEWEST_CONSONANTS or is_english_word(without_accents(word)):
            return False
        return key in map(consonants, self._spellings)

    def _has_similar_spelling(self, word: str) -> bool:
        similar = [each for each in self._spellings if fuzz.ratio(word, each) >= _SAME_SPELLING]
        # Two words of the dictionary are two names, however alike: "Tuesday" and "Thursday".
        return any(not (is_english_word(word) and is_english_word(each)) for each in similar)


@lru_cache(maxsize=CACHED_PASSAGES)
def name_index(passage: Passage) -> NameIndex:
    return NameIndex(passage)


def _by_prefix(words: Iterable[str]) -> dict[str, list[str]]:
    """Group words by their first letters, so that a look-up need not try them all."""
    groups: dict[str, list[str]] = {}
    for word in words:
        groups.setdefault(word[:_PREFIX], []).append(word)
    return groups


def _is_form_of(word: str, other: str) -> bool:
    """Whether one is short for the other or derived from it: "Tue", "Tuesday"; "Norway", "Norwegian"."""
    if word.startswith(other) or other.startswith(word):
        return True
    is_derived = word.endswith(_NATIONALITY_ENDINGS) or other.endswith(_NATIONALITY_ENDINGS)
    return is_derived and word[:_SHARED_BEGINNING] == other[:_SHARED_BEGINNING]
