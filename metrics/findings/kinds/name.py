"""Names that take the place of the reference's."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from ...text.declining import declining_span
from ...text.english import FUNCTION_WORDS, root
from ...text.kept import kept
from ...text.passage import Passage, Span
from ...text.peoples import kindred_names
from ...text.synonyms import is_adjective, is_english_word, synonyms_of, synsets_of
from ...text.units import UNITS
from ...wording import quoted
from ..case import Case
from ..model import Difference, Kind
from ..pairing import MOST_PAIRED, Context, best_pairs, fewest
from ..polarity import negators_of

_CAPITALISED = re.compile(r"[A-ZÀ-ÖØ-ÞĆČĐŁŚŠŻŽ][^\W_]+")  # or the end of one, as in "macOS"
_RULED_OUT = re.compile(r"\b(?:not|unlike|rather than|instead of) (?:[A-Z]\w+,? (?:n?or )?)*$")
_OPENING = re.compile(r"""(?:^|[.!?:\n>|•"“]|\d\)| [-–—] )[\s"'“‘(\[*_#`-]*$""")
_NOT_NAMES = frozenset("mr mrs ms miss dr prof sir st jr oh ok okay am pm tv ai id faq".split())
_NEVER_NAMES = (FUNCTION_WORDS | _NOT_NAMES) - {"us", "may"}
_COUNTRY_INITIALS = {"us", "uk"}
_MOST_INITIALS = 6
_SAME_SPELLING = 75  # of 100
_SHARED_BEGINNING = 4  # letters, as in "Norway" and "Norwegian"
_PEOPLES = ("an", "ans", "ish", "ese", "i", "is", "ic")


class _Name(NamedTuple):
    span: Span
    words: list[str]  # in lower case
    is_proper: bool  # it has a word that English does not write in lower case
    is_part: bool = False  # of a longer name, whose other words the other text has


def _check(case: Case) -> Iterator[Difference]:
    output, segment = case.output, case.segment
    capitalised = set(map(str.lower, _CAPITALISED.findall(output.text)))
    if capitalised - segment.reference_words <= _NEVER_NAMES:
        return
    if case.language != segment.language or (segment.is_translation and not segment.references):
        return
    if not all(_has_new_name(output, each) for each in segment.references):
        return
    if not all(_has_new_name(each, output) for each in segment.references):
        return
    unmatched = [
        name
        for name in _lacking(output, list(segment.witnesses))
        if not _is_ruled_out(name, output, segment.references)
    ]
    if not unmatched or declining_span(output.text):
        return
    if not segment.references:
        for name in unmatched:
            if name.is_proper and not name.is_part and case.draws_on_its_source(name.span):
                message = f"names {_quote(output, name)}, which the source does not"
                yield Difference(name.span, message)
        return
    for name, theirs in fewest(_replaced(output, unmatched, each) for each in segment.references):
        yield Difference(
            name.span, f"names {_quote(output, name)} where the reference names {theirs}"
        )


def _has_new_name(passage: Passage, other: Passage) -> bool:
    """By the very words alone, which is much quicker than `_lacking`."""
    return any(passage.words[at] not in other.vocabulary for run in _runs(passage) for at in run)


def _is_ruled_out(name: _Name, output: Passage, references: list[Passage]) -> bool:
    """Whether the output names it only to deny it, as in "weekdays, not Saturday"."""
    before = output.text[max(0, name.span[0] - 40) : name.span[0]]
    return bool(_RULED_OUT.search(before)) and not any(map(negators_of, references))


def _replaced(
    output: Passage, unmatched: list[_Name], reference: Passage
) -> list[tuple[_Name, str]]:
    """Each of the output's names that takes the place of one in the reference, with that one."""
    missing = _lacking(reference, [output])
    contexts = [Context(reference, each.span) for each in missing]
    scores = []
    for ours, name in enumerate(unmatched):
        context = Context(output, name.span)
        for theirs, other in enumerate(missing):
            likeness = context.likeness(contexts[theirs])
            if likeness >= _likeness_needed(name, other) and context.is_on_the_subject_of(
                contexts[theirs]
            ):
                scores.append((likeness + name.is_proper + other.is_proper, ours, theirs))
    return [(unmatched[a], _quote(reference, missing[b])) for a, b in best_pairs(scores)]


def _likeness_needed(ours: _Name, theirs: _Name) -> int:
    """Ordinary words in capitals, and parts of names, must stand in more nearly the same place."""
    if is_adjective(ours.words[0]) != is_adjective(theirs.words[0]) and len(ours.words) == 1:
        return 2  # "Dutch" may stand for "the Netherlands"
    if theirs.is_part and not ours.is_part:
        return 2 if ours.is_proper else 4  # the output has that name, only shorter
    if ours.is_proper:
        return 1 if ours.is_part else 0
    return 4 if ours.is_part else 2


def _lacking(passage: Passage, others: list[Passage]) -> list[_Name]:
    """The passage's names, or the parts of them, that none of the others has."""
    lacking: dict[str, _Name] = {}
    for places in _runs(passage):
        words = [passage.words[at] for at in places]
        new = places
        for other in others:
            new = [at for at in new if passage.words[at] not in other.vocabulary]
        new = [at for at in new if not any(_has(each, passage.words[at]) for each in others)]
        if new and not any(_abbreviates(words, each) for each in others):
            words = [passage.words[at] for at in new]
            span = passage.span_of(new[0], new[-1])
            name = _Name(span, words, any(map(_is_proper, words)), len(new) < len(places))
            lacking.setdefault(" ".join(words), name)
        if len(lacking) == MOST_PAIRED:
            break
    return list(lacking.values())


@kept
def _runs(passage: Passage) -> list[list[int]]:
    """The places of the capitalised words, grouped into names."""
    runs: list[list[int]] = []
    text = passage.text
    for at in passage.capitalised:
        word = passage.words[at]
        if word in _NEVER_NAMES or len(word) == 1 or not word.isalpha():
            continue
        if word in UNITS and at and passage.words[at - 1].isdigit():  # "2 GB"
            continue
        start, end = passage.spans[at]
        if word in FUNCTION_WORDS and text[start:end] not in ("US", "May"):
            continue
        if _OPENING.search(text[max(0, start - 8) : start]) and not _is_proper(word):
            continue
        if runs and text[passage.spans[runs[-1][-1]][1] : start] in (" ", "-", " - "):
            runs[-1].append(at)
        else:
            runs.append([at])
    return runs


@lru_cache(maxsize=1 << 14)
def _is_proper(word: str) -> bool:
    """Whether the dictionary lacks the word, or has it only with a capital."""
    if word == "us":
        return True
    lower_case = (each for each in synonyms_of(word) if each[0] == word[0])
    return not any(root(each) == root(word) or word.startswith(each[:-1]) for each in lower_case)


@kept
def _has(passage: Passage, word: str) -> bool:
    """Whether it has this word of a name in another spelling or form, or as initials."""
    forms, plain = _forms(passage), _without_accents(word)
    if not forms.names.isdisjoint(kindred_names(word)):
        return True
    if any(root(each) == root(word) for each in forms.plain_words.get(word[:3], ())):
        return True
    if _are_initials(plain, forms.first_letters) or not forms.senses.isdisjoint(synsets_of(word)):
        return True
    if any(_is_form_of(plain, each) for each in forms.by_beginning.get(plain[:3], ())):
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
    joined = ["".join(passage.words[at] for at in run) for run in _runs(passage)]
    spellings = set(map(_without_accents, [*names, *joined]))
    other_names = {each.lower() for name in names for each in synonyms_of(name) if each.istitle()}
    by_beginning: dict[str, set[str]] = {}
    for each in {*map(_without_accents, names), *other_names}:
        by_beginning.setdefault(each[:3], set()).add(each)
    senses = frozenset[int]().union(*map(synsets_of, names))
    plain_words: dict[str, list[str]] = {}
    for word in passage.vocabulary:
        plain_words.setdefault(word[:3], []).append(word)
    return _Forms(names, sorted(spellings), by_beginning, senses, letters, plain_words)


def _abbreviates(words: list[str], other: Passage) -> bool:
    """Whether the other text has this name's initials, as "US" or "U.S."."""
    initials = "".join(word[0] for word in words)
    if len(initials) < 2:
        return False
    if initials.upper() in other.text or other.has_phrase(list(initials)):
        return True
    return initials in _COUNTRY_INITIALS and not _forms(other).senses.isdisjoint(
        synsets_of(initials)
    )


def _without_accents(word: str) -> str:
    if word.isascii():
        return word
    return unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode() or word


def _quote(passage: Passage, name: _Name) -> str:
    return quoted(passage.text[name.span[0] : name.span[1]])


NAME = Kind(
    id="name",
    name="Name",
    looks_for="A capitalised name that no reference or source has, in the place of one that the "
    'output lacks. Other spellings, initials such as "US", and "Trump" for "Donald Trump" match.',
    blind_spots="Names in lower case, names that change places, and a name that is only added or "
    "only left out. A nickname, or an office translated another way, may be flagged.",
    check=_check,
    needs_references=True,
    english_only=True,
)
