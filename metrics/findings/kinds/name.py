"""Names that take the place of the reference's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.wording import quoted
from ...text.declining import declining_span
from ...text.english import MONTHS
from ...text.passage import Passage
from ...text.synonyms import is_adjective
from ...text.tokenizers import Span
from ..model import Difference, Kind
from ..names import (
    NEVER_NAMES,
    doubtful_names_in,
    is_known_name,
    is_proper_noun,
    name_index,
    names_in,
)
from ..output import CheckedOutput
from ..pairing import MOST_PAIRED, Context, best_pairs, shortest
from ..polarity import negators_of
from ..segment import Segment
from ..transliteration import is_in_source

# It also finds a name that has lost the space before it, as in "theIndo".
_CAPITALISED = re.compile(r"[A-ZÀ-ÖØ-ÞĆČĐŁŚŠŻŽ][^\W_]+")
_ABBREVIATION = re.compile(r"[A-ZÀ-ÖØ-ÞĆČŁŚŠŻŽ]{2,6}s?")
_NAMES_IN_AN_ANSWER = 2
_RULED_OUT = re.compile(r"\b(?:not|unlike|rather than|instead of) (?:[A-Z]\w+,? (?:n?or )?)*$")
_DATE_WORDS = MONTHS | set("monday tuesday wednesday thursday friday saturday sunday".split())


class _Name(NamedTuple):
    """A name that one text has and another lacks."""

    span: Span
    words: list[str]  # in lower case
    is_proper: bool  # it has a word that English does not write in lower case
    is_part: bool  # of a longer name, whose other words the other text has
    is_abbreviation: bool
    is_doubtful: bool = False  # it may have its capital only for opening a sentence


def _check(output: CheckedOutput) -> Iterator[Difference]:
    answer, segment = output.answer, output.segment
    if output.language != segment.language or (segment.is_translation and not segment.references):
        return
    if not _may_replace_a_name(answer, segment):
        return
    new_names = _new_names(output)
    if not new_names or declining_span(answer.text):
        return
    if segment.references:
        replaced = shortest(_replaced(output, new_names, each) for each in segment.references)
        for name, theirs in replaced:
            message = f"names {_quote(answer, name)} where the reference names {theirs}"
            yield Difference(name.span, message)
    else:
        for name in new_names:
            if name.is_proper and not name.is_part and output.summarises_source_at(name.span):
                yield Difference(
                    name.span, f"names {_quote(answer, name)}, which the source does not"
                )


def _new_names(output: CheckedOutput) -> list[_Name]:
    """Return the names that the output asserts, and that no reference or source has."""
    answer, segment = output.answer, output.segment
    # A short answer is among an output's first new names. The rest belong to its explanation.
    most = _NAMES_IN_AN_ANSWER if segment.has_short_answers else MOST_PAIRED
    names = _missing_from(segment.supporting_texts, answer, names_in(answer), most)
    names = [name for name in names if not _is_ruled_out(name, answer, segment.references)]
    if segment.is_translation:
        names = [name for name in names if not _is_from_source(name, segment)]
    return names


def _may_replace_a_name(answer: Passage, segment: Segment) -> bool:
    """Whether the output lacks a capitalised word of each reference, and has one that they lack."""
    for reference in segment.references:
        if all(reference.words[at] in answer.vocabulary for at in reference.capitalised):
            return False
    capitalised = {word.lower() for word in _CAPITALISED.findall(answer.text)}
    return bool(capitalised - segment.reference_words - NEVER_NAMES)


def _is_from_source(name: _Name, segment: Segment) -> bool:
    return all(is_in_source(word, segment.source) for word in name.words)


def _is_ruled_out(name: _Name, answer: Passage, references: list[Passage]) -> bool:
    """Whether the output names it only to deny it, as in "weekdays, not Saturday"."""
    before = answer.text[max(0, name.span[0] - 40) : name.span[0]]
    return bool(_RULED_OUT.search(before)) and not any(map(negators_of, references))


def _replaced(
    output: CheckedOutput, new_names: list[_Name], reference: Passage
) -> list[tuple[_Name, str]]:
    """Pair each new name with the reference's name that it replaces, which is returned in quotes."""
    answer, segment = output.answer, output.segment
    missing = _missing_from([answer], reference, names_in(reference))
    if not missing:
        doubtful = _missing_from([answer], reference, doubtful_names_in(reference))
        missing = [each._replace(is_doubtful=True) for each in doubtful]
    if not missing:
        return []
    their_contexts = [Context(reference, each.span) for each in missing]
    scores = []
    for i, ours in enumerate(new_names):
        context = Context(answer, ours.span)
        for j, theirs in enumerate(missing):
            if segment.is_translation and _may_be_one_name(ours, theirs, segment):
                continue
            similarity = context.similarity(their_contexts[j])
            if similarity < _similarity_needed(ours, theirs):
                continue
            if context.has_same_topic(their_contexts[j]):
                scores.append((similarity + ours.is_proper + theirs.is_proper, i, j))
    return [(new_names[i], _quote(reference, missing[j])) for i, j in best_pairs(scores)]


def _may_be_one_name(ours: _Name, theirs: _Name, segment: Segment) -> bool:
    """Whether these may be two translations of one name in the source.

    One translator puts a title or an office into English words, and another picks different words
    or leaves it as it is.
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
    """Whether a name was translated into ordinary English words, unlike "Bush" or "China"."""
    if name.is_proper or name.is_doubtful or is_known_name(name.words[-1]):
        return False
    return not _is_from_source(name, segment)


def _similarity_needed(ours: _Name, theirs: _Name) -> int:
    """Return how similar two names' contexts must be, for one to count as replacing the other.

    The less certain it is that both are whole names of one sort, the more is needed.
    """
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


def _missing_from(
    others: list[Passage], passage: Passage, names: list[list[int]], most: int = MOST_PAIRED
) -> list[_Name]:
    """Return those of a passage's names, or the parts of them, that none of the others has."""
    missing: dict[str, _Name] = {}
    for positions in names:
        new = [at for at in positions if not _is_in_any(passage.words[at], others)]
        whole_name = [passage.words[at] for at in positions]
        if not new or any(name_index(each).has_initials_of(whole_name) for each in others):
            continue
        words = [passage.words[at] for at in new]
        span = passage.span_of(new[0], new[-1])
        name = _Name(
            span,
            words,
            is_proper=any(map(is_proper_noun, words)),
            is_part=len(new) < len(positions),
            is_abbreviation=bool(_ABBREVIATION.fullmatch(passage.text, *span)),
        )
        missing.setdefault(" ".join(words), name)
        if len(missing) == most:
            break
    return list(missing.values())


def _is_in_any(word: str, passages: list[Passage]) -> bool:
    """Whether a passage has this word of a name, exactly or else in another form."""
    if any(word in each.vocabulary for each in passages):
        return True
    return any(name_index(each).has_word(word) for each in passages)


def _quote(passage: Passage, name: _Name) -> str:
    return quoted(passage.text_at(name.span))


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
