"""Statements that are negated on one side only."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...text.declining import declining_span
from ...text.english import FUNCTION_WORDS, root
from ...text.kept import kept
from ...text.passage import Passage, Span
from ...text.retrieval import closest_sentences
from ...wording import quoted
from ..case import Case, Segment
from ..model import Difference, Kind
from ..pairing import MOST_PAIRED
from ..polarity import (
    CONDITIONS,
    Negation,
    negations_in,
    negators_of,
    says_the_opposite_otherwise,
)
from ..reversals import reversals

_YES_OR_NO = re.compile(r"[\s*\"]*(yes|no)\b\**\s*(?:[,.!;:—–]|- |$)", re.IGNORECASE)
_SCOPE_WORDS = 3
_QUOTED_BEFORE = 2  # words
# Where the negated word is not in the other sentence, so many other words of meaning must be.
_SHARED_BY_TRANSLATIONS = 3
_SHARED_BY_RESTATEMENTS = 5
_CLOSE = 0.5  # of two sentences' words of meaning


class _Clash(NamedTuple):
    """A negation, and the place where the other text says the same without one."""

    negation: Negation
    affirmed: Span


def _check(case: Case) -> Iterator[Difference]:
    output, segment = case.output, case.segment
    negators = negators_of(output)
    differences = []
    if negators not in map(negators_of, segment.standards):
        if segment.references or not segment.is_translation:
            differences = list(_opposite_answers(case))
            if not differences and not _has_as_many_negations(case):
                differences = [*_added(case), *_dropped(case)]
    if not differences and not segment.has_short_answers:  # those have no wording to keep
        differences = list(_opposite_words(case))
    if differences and not declining_span(output.text):
        yield from differences


def _opposite_words(case: Case) -> Iterator[Difference]:
    """Such as "unsafe" where a reference, in the same wording, has "safe"."""
    output, segment = case.output, case.segment
    for reference in segment.references:
        found = reversals(output, reference)
        for ours, theirs in found:
            before, after = output.words_around(ours, 1)
            phrase = [*before, *Passage(output.text[ours[0] : ours[1]]).words, *after]
            others = segment.witnesses if segment.has_document else segment.references
            if not any(each.has_phrase(phrase) for each in others if each is not reference):
                said, expected = _quote(output, ours), _quote(reference, theirs)
                yield Difference(ours, f"says {said} where the reference says {expected}")
        if found:
            return


def _opposite_answers(case: Case) -> Iterator[Difference]:
    if ours := _YES_OR_NO.match(case.output.text):
        theirs = [_YES_OR_NO.match(each.text) for each in case.segment.references]
        answers = {each[1].lower() for each in theirs if each}
        if answers and ours[1].lower() not in answers:
            message = f'answers "{ours[1].lower()}" where the reference answers "{answers.pop()}"'
            yield Difference(ours.span(1), message)


def _added(case: Case) -> Iterator[Difference]:
    """Negations in the output of what a standard affirms, and that no witness has."""
    output, segment = case.output, case.segment
    for negation in negations_in(output)[:MOST_PAIRED]:
        for standard in segment.standards:
            if affirmed := _affirmed(negation, standard, segment):
                if not _is_borne_out(negation, segment):
                    ours, theirs = _quote(output, negation.phrase), _quote(standard, affirmed)
                    message = f"says {ours} where {segment.standard_name} says {theirs}"
                    yield Difference(negation.span, message)
                break


def _is_borne_out(negation: Negation, segment: Segment) -> bool:
    if any(_also_negates(negation, each) for each in segment.references):
        return True
    if segment.has_document:
        return _also_negates(negation, segment.source)
    return not segment.is_translation and _negates_the_same_words(negation, segment.source)


def _dropped(case: Case) -> Iterator[Difference]:
    """What the output affirms although every standard negates it."""
    output, segment = case.output, case.segment
    clashes = _clashes(segment.standards[0], case)
    if not clashes or not all(_clashes(each, case) for each in segment.standards[1:]):
        return
    for negation, affirmed in {each.affirmed: each for each in clashes}.values():
        if segment.has_document and _affirmed(negation, segment.source, segment):
            continue
        ours, theirs = _quote(output, affirmed), _quote(segment.standards[0], negation.phrase)
        yield Difference(affirmed, f"says {ours} where {segment.standard_name} says {theirs}")


def _has_as_many_negations(case: Case) -> bool:
    count = len(negations_in(case.output))
    return any(len(negations_in(each)) == count for each in case.segment.references)


def _clashes(standard: Passage, case: Case) -> list[_Clash]:
    return [
        _Clash(negation, affirmed)
        for negation in negations_in(standard)[:MOST_PAIRED]
        if (affirmed := _affirmed(negation, case.output, case.segment))
        and not _also_negates(negation, case.output)
    ]


def _also_negates(negation: Negation, other: Passage) -> bool:
    """Whether the other text negates the same words, or the same statement in other words."""
    return _negates_the_same_words(negation, other) or any(
        says_the_opposite_otherwise(negation, sentence)
        for _, sentence in _counterparts(negation, other)
    )


def _negates_the_same_words(negation: Negation, other: Passage) -> bool:
    return not _negated_roots(other).isdisjoint(map(root, negation.scope[:_SCOPE_WORDS]))


@kept
def _negated_roots(passage: Passage) -> set[str]:
    return {root(word) for each in negations_in(passage) for word in each.scope[:_SCOPE_WORDS]}


def _counterparts(negation: Negation, other: Passage) -> list[tuple[Span, Passage]]:
    return [other.sentences[at] for at in closest_sentences(negation.sentence, other, 1)]


def _affirmed(negation: Negation, other: Passage, segment: Segment) -> Span | None:
    """Where the other text states what is negated, with no negation."""
    ours = negation.sentence
    if ours.roots.isdisjoint(other.roots):
        return None
    for (start, _), theirs in _counterparts(negation, other):
        if theirs.text.endswith("?") != ours.text.endswith("?"):
            continue
        shared, is_translation = len(ours.roots & theirs.roots), segment.is_translation
        if not is_translation and 2 * shared < min(len(ours.roots), len(theirs.roots)):
            continue
        if len(negations_in(theirs)) >= len(negations_in(ours)):
            continue
        # Two renderings of one sentence agree in polarity, whatever verbs they choose.
        if shared >= (_SHARED_BY_TRANSLATIONS if is_translation else _SHARED_BY_RESTATEMENTS):
            # Sentences that only share a subject must share the negated word itself.
            is_close = is_translation or shared >= _CLOSE * len(ours.roots | theirs.roots)
            at = _place_of(negation.scope if is_close else negation.scope[:1], theirs)
        elif _is_about_the_same(negation, theirs):
            at = _place_of(negation.scope[:1], theirs)
        else:
            continue
        if at is not None and not _is_affirmed_too(negation, theirs):
            first, last = theirs.span_of(max(0, at - _QUOTED_BEFORE), at)
            return start + first, start + last
    return None


def _is_about_the_same(negation: Negation, theirs: Passage) -> bool:
    """Not so "we accept cards" and "we do not accept cheques", nor a statement and a condition."""
    ours, objects = negation.sentence, set(map(root, negation.scope[1:]))
    if objects and objects.isdisjoint(theirs.roots):
        return False
    if negation.is_condition and CONDITIONS.isdisjoint(theirs.vocabulary):
        return False
    if (ours.vocabulary ^ theirs.vocabulary) & {"after", "once"}:
        return False
    shared = len(ours.roots & theirs.roots)
    return shared >= 2 or 2 * shared >= max(len(ours.roots), len(theirs.roots))


def _is_affirmed_too(negation: Negation, theirs: Passage) -> bool:
    """Whether the negation's own sentence has the negated word elsewhere as often as theirs does."""
    word = root(negation.scope[0])
    ours, others = (list(map(root, each.words)).count(word) for each in (negation.sentence, theirs))
    return ours > others > 0


def _place_of(words: list[str], sentence: Passage) -> int | None:
    """Where the sentence has the first of these words that it has at all, in any form."""
    for word in words:
        if root(word) in sentence.roots:
            for at, other in enumerate(sentence.words):
                if other not in FUNCTION_WORDS and root(other) == root(word):
                    return at
    return None


def _quote(passage: Passage, span: Span) -> str:
    return quoted(passage.text[span[0] : span[1]], most=60)


NEGATION = Kind(
    id="negation",
    name="Negation",
    looks_for='A statement with "not", "no" or "never" that the reference makes without, or the '
    'reverse, a "yes" for a "no", and an opposite such as "unsafe" or "after" in wording that is '
    'otherwise kept. It leaves alone a negation put another way, as "excluded" is for "not covered".',
    blind_spots="Opposites that are rare or in a reworded sentence, a negation that changes clause, "
    "and one in a sentence that shares few words with the reference.",
    check=_check,
    needs_references=True,
    english_only=True,
)
