"""Names that take the place of the reference's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...text.declining import declining_span
from ...text.passage import Passage, Span
from ...text.synonyms import is_adjective
from ...wording import quoted
from ..case import Case, Segment
from ..model import Difference, Kind
from ..names import (
    NEVER_NAMES,
    abbreviates,
    has_name,
    is_known_name,
    is_proper,
    names_in,
    opening_words,
)
from ..pairing import MOST_PAIRED, Context, best_pairs, fewest
from ..polarity import negators_of
from ..transliteration import is_in_source

_CAPITALISED = re.compile(r"[A-ZÀ-ÖØ-ÞĆČĐŁŚŠŻŽ][^\W_]+")  # or the end of one, as in "macOS"
_ABBREVIATION = re.compile(r"[A-ZÀ-ÖØ-ÞĆČŁŚŠŻŽ]{2,6}s?")
_NAMES_IN_AN_ANSWER = 2
_RULED_OUT = re.compile(r"\b(?:not|unlike|rather than|instead of) (?:[A-Z]\w+,? (?:n?or )?)*$")
_DATE_WORDS = frozenset(
    """january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday""".split()
)


class _Name(NamedTuple):
    span: Span
    words: list[str]  # in lower case
    is_proper: bool  # it has a word that English does not write in lower case
    is_part: bool  # of a longer name, whose other words the other text has
    is_abbreviation: bool
    is_doubtful: bool = False  # it may have its capital only for opening a sentence


def _check(case: Case) -> Iterator[Difference]:
    output, segment = case.output, case.segment
    capitalised = set(map(str.lower, _CAPITALISED.findall(output.text)))
    if capitalised - segment.reference_words <= NEVER_NAMES:
        return
    if case.language != segment.language or (segment.is_translation and not segment.references):
        return
    if not all(_has_new_capital(each, output) for each in segment.references):
        return
    if not all(_has_new_name(output, each) for each in segment.references):
        return
    # A short answer is given among an output's first new names. The rest only embroider it.
    most = _NAMES_IN_AN_ANSWER if segment.has_short_answers else MOST_PAIRED
    unmatched = [
        name
        for name in _lacking(output, names_in(output), list(segment.witnesses), most)
        if not _is_ruled_out(name, output, segment.references)
        and not (segment.is_translation and _is_from_source(name, segment))
    ]
    if not unmatched or declining_span(output.text):
        return
    if not segment.references:
        for name in unmatched:
            if name.is_proper and not name.is_part and case.draws_on_its_source(name.span):
                message = f"names {_quote(output, name)}, which the source does not"
                yield Difference(name.span, message)
        return
    for name, theirs in fewest(_replaced(case, unmatched, each) for each in segment.references):
        yield Difference(
            name.span, f"names {_quote(output, name)} where the reference names {theirs}"
        )


def _has_new_name(passage: Passage, other: Passage) -> bool:
    """By the very words alone, which is much quicker than `_lacking`."""
    return any(passage.words[at] not in other.vocabulary for run in names_in(passage) for at in run)


def _has_new_capital(passage: Passage, other: Passage) -> bool:
    return any(passage.words[at] not in other.vocabulary for at in passage.capitalised)


def _is_from_source(name: _Name, segment: Segment) -> bool:
    return all(is_in_source(word, segment.source) for word in name.words)


def _is_ruled_out(name: _Name, output: Passage, references: list[Passage]) -> bool:
    """Whether the output names it only to deny it, as in "weekdays, not Saturday"."""
    before = output.text[max(0, name.span[0] - 40) : name.span[0]]
    return bool(_RULED_OUT.search(before)) and not any(map(negators_of, references))


def _replaced(case: Case, unmatched: list[_Name], reference: Passage) -> list[tuple[_Name, str]]:
    """Each of the output's names that takes the place of one in the reference, with that one."""
    output = case.output
    missing = _lacking(reference, names_in(reference), [output])
    if not missing:
        openers = _lacking(reference, opening_words(reference), [output])
        missing = [each._replace(is_doubtful=True) for each in openers]
    if not missing:
        return []
    contexts = [Context(reference, each.span) for each in missing]
    scores = []
    for ours, name in enumerate(unmatched):
        context = Context(output, name.span)
        for theirs, other in enumerate(missing):
            if case.segment.is_translation and _may_be_one_name(name, other, case.segment):
                continue
            likeness = context.likeness(contexts[theirs])
            if likeness >= _likeness_needed(name, other) and context.is_on_the_subject_of(
                contexts[theirs]
            ):
                scores.append((likeness + name.is_proper + other.is_proper, ours, theirs))
    return [(unmatched[a], _quote(reference, missing[b])) for a, b in best_pairs(scores)]


def _may_be_one_name(ours: _Name, theirs: _Name, segment: Segment) -> bool:
    """Whether two translators may well have written these for the same name of the source.

    Each puts a title or an office into English words of their own, or leaves it as it is.
    """
    for name, other in ((ours, theirs), (theirs, ours)):
        if not _is_translated(name, segment):
            continue
        if name.is_part or not other.is_proper:
            return True
        is_a_title = other.is_abbreviation or min(len(name.words), len(other.words)) > 1
        if is_a_title and _is_from_source(other, segment):  # "Lega Nord" for "Northern League"
            return True
    return False


def _is_translated(name: _Name, segment: Segment) -> bool:
    """Whether it is in ordinary English words, and not a name such as "Bush" or "China"."""
    if name.is_proper or name.is_doubtful or is_known_name(name.words[-1]):
        return False
    return not _is_from_source(name, segment)


def _likeness_needed(ours: _Name, theirs: _Name) -> int:
    """Ordinary words in capitals, and parts of names, must stand in more nearly the same place."""
    if theirs.is_doubtful:
        return 2 if ours.is_proper and not ours.is_part else 5
    if _DATE_WORDS.isdisjoint(ours.words) != _DATE_WORDS.isdisjoint(theirs.words):
        return 2
    if is_adjective(ours.words[0]) != is_adjective(theirs.words[-1]) and len(ours.words) == 1:
        return 2  # "Dutch" may stand for "the Netherlands"
    if theirs.is_part and not ours.is_part:
        return 2 if ours.is_proper else 4  # the output has that name, only shorter
    if ours.is_proper:
        return 1 if ours.is_part else 0
    if ours.is_part:
        return 4
    return 1 if theirs.is_proper else 2


def _lacking(
    passage: Passage, names: list[list[int]], others: list[Passage], most: int = MOST_PAIRED
) -> list[_Name]:
    """Those of the passage's names, or the parts of them, that none of the others has."""
    lacking: dict[str, _Name] = {}
    for places in names:
        words = [passage.words[at] for at in places]
        new = places
        for other in others:
            new = [at for at in new if passage.words[at] not in other.vocabulary]
        new = [at for at in new if not any(has_name(each, passage.words[at]) for each in others)]
        if new and not any(abbreviates(words, each) for each in others):
            words = [passage.words[at] for at in new]
            span = passage.span_of(new[0], new[-1])
            is_abbreviation = bool(_ABBREVIATION.fullmatch(passage.text, *span))
            is_part = len(new) < len(places)
            name = _Name(span, words, any(map(is_proper, words)), is_part, is_abbreviation)
            lacking.setdefault(" ".join(words), name)
        if len(lacking) == most:
            break
    return list(lacking.values())


def _quote(passage: Passage, name: _Name) -> str:
    return quoted(passage.text[name.span[0] : name.span[1]])


NAME = Kind(
    id="name",
    name="Name",
    looks_for="A capitalised name that no reference or source has, in the place of one that the "
    'output lacks. Other spellings and transliterations, initials such as "US", and "Trump" for '
    '"Donald Trump" match. A translation may put a title or an office in its own words.',
    blind_spots="Names in lower case, names that change places, a name that is only added or only "
    "left out, and in a translation, one name of ordinary words for another. A nickname may be "
    "flagged.",
    check=_check,
    needs_references=True,
    english_only=True,
)
