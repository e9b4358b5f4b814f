"""Statements that are negated on one side only."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...core.wording import quoted
from ...text.declining import declining_span
from ...text.english import FUNCTION_WORDS, root
from ...text.passage import CACHED_PASSAGES, Passage
from ...text.retrieval import closest_sentences
from ...text.tokenizers import Span
from ..model import Difference, Kind
from ..output import CheckedOutput
from ..pairing import MOST_PAIRED
from ..polarity import (
    CONDITIONS,
    Negation,
    is_implied_by,
    negations_in,
    negators_of,
)
from ..reversals import reversals
from ..segment import Segment

_YES_OR_NO = re.compile(r"[\s*\"]*(yes|no)\b\**\s*(?:[,.!;:—–]|- |$)", re.IGNORECASE)
_SCOPE_WORDS = 3
_QUOTED_BEFORE = 2  # words
# Two sentences that share so many content words are taken for two wordings of one statement.
_SHARED_BY_TRANSLATIONS = 3
_SHARED_BY_RESTATEMENTS = 5
_CLOSE = 0.5  # of two sentences' content words


class _Conflict(NamedTuple):
    """A negation, and the place where the other text says the same without one."""

    negation: Negation
    affirmed: Span


def _check(output: CheckedOutput) -> Iterator[Difference]:
    differences = _differing_negations(output)
    if not differences and not output.segment.has_short_answers:  # those have no wording to keep
        differences = _opposite_words(output)
    if differences and not declining_span(output.answer.text):
        yield from differences


def _differing_negations(output: CheckedOutput) -> list[Difference]:
    """Find a "yes" for a "no", or else negations that the output adds or drops."""
    segment = output.segment
    if segment.is_translation and not segment.references:  # the source is not in English
        return []
    if negators_of(output.answer) in map(negators_of, segment.expected_texts):
        return []
    if opposite := _opposite_answer(output):
        return [opposite]
    if all(output.answer.roots.isdisjoint(each.roots) for each in segment.expected_texts):
        return []  # the texts have no statement in common
    if _has_as_many_negations(output):
        return []
    return [*_added(output), *_dropped(output)]


def _opposite_words(output: CheckedOutput) -> list[Difference]:
    """Find words such as "unsafe" where a reference, in the same wording, has "safe"."""
    answer, segment = output.answer, output.segment
    for reference in segment.references:
        if found := reversals(answer, reference):
            break
    else:
        return []
    supporting = segment.supporting_texts if segment.has_document else segment.references
    differences = []
    for ours, theirs in found:
        before, after = answer.words_around(ours, 1)
        phrase = [*before, *Passage(answer.text_at(ours)).words, *after]
        if not any(each.has_phrase(phrase) for each in supporting if each is not reference):
            said, expected = _quote(answer, ours), _quote(reference, theirs)
            differences.append(Difference(ours, f"says {said} where the reference says {expected}"))
    return differences


def _opposite_answer(output: CheckedOutput) -> Difference | None:
    """Find an opening "yes" where the references open with "no", or the reverse."""
    ours = _YES_OR_NO.match(output.answer.text)
    if not ours:
        return None
    given = ours[1].lower()
    theirs = [_YES_OR_NO.match(each.text) for each in output.segment.references]
    expected = {each[1].lower() for each in theirs if each}
    if not expected or given in expected:
        return None
    message = f'answers "{given}" where the reference answers "{expected.pop()}"'
    return Difference(ours.span(1), message)


def _added(output: CheckedOutput) -> Iterator[Difference]:
    """Find the output's negations of what an expected text affirms."""
    answer, segment = output.answer, output.segment
    for negation in negations_in(answer)[:MOST_PAIRED]:
        for expected in segment.expected_texts:
            if affirmed := _find_affirmation(negation, expected, segment):
                if not _is_supported(negation, segment):
                    ours, theirs = _quote(answer, negation.phrase), _quote(expected, affirmed)
                    message = f"says {ours} where {segment.expected_name} says {theirs}"
                    yield Difference(negation.span, message)
                break


def _is_supported(negation: Negation, segment: Segment) -> bool:
    """Whether a reference or the source makes the same negation as the output."""
    if any(_also_negates(negation, each) for each in segment.references):
        return True
    if segment.has_document:
        return _also_negates(negation, segment.source)
    return not segment.is_translation and _negates_the_same_words(negation, segment.source)


def _dropped(output: CheckedOutput) -> Iterator[Difference]:
    """Find what the output affirms although every expected text negates it."""
    segment = output.segment
    first, *others = segment.expected_texts
    conflicts = _conflicts(first, output)
    if not conflicts or not all(_conflicts(each, output) for each in others):
        return
    one_per_span = {each.affirmed: each for each in conflicts}
    for negation, affirmed in one_per_span.values():
        if segment.has_document and _find_affirmation(negation, segment.source, segment):
            continue
        ours, theirs = _quote(output.answer, affirmed), _quote(first, negation.phrase)
        yield Difference(affirmed, f"says {ours} where {segment.expected_name} says {theirs}")


def _has_as_many_negations(output: CheckedOutput) -> bool:
    count = len(negations_in(output.answer))
    return any(len(negations_in(each)) == count for each in output.segment.references)


def _conflicts(expected: Passage, output: CheckedOutput) -> list[_Conflict]:
    """Find the negations of an expected text that the output affirms."""
    conflicts = []
    for negation in negations_in(expected)[:MOST_PAIRED]:
        affirmed = _find_affirmation(negation, output.answer, output.segment)
        if affirmed and not _also_negates(negation, output.answer):
            conflicts.append(_Conflict(negation, affirmed))
    return conflicts


def _also_negates(negation: Negation, other: Passage) -> bool:
    """Whether the other text negates the same words, or the same statement in other words."""
    if _negates_the_same_words(negation, other):
        return True
    closest = _closest_sentence(negation, other)
    return closest is not None and is_implied_by(negation, closest[1])


def _negates_the_same_words(negation: Negation, other: Passage) -> bool:
    return not _negated_roots(other).isdisjoint(map(root, negation.scope[:_SCOPE_WORDS]))


@lru_cache(maxsize=CACHED_PASSAGES)
def _negated_roots(passage: Passage) -> set[str]:
    return {root(word) for each in negations_in(passage) for word in each.scope[:_SCOPE_WORDS]}


def _closest_sentence(negation: Negation, other: Passage) -> tuple[Span, Passage] | None:
    """Return the other text's sentence that shares most words with the negation's."""
    numbers = closest_sentences(negation.sentence, other, 1)
    return other.sentences[numbers[0]] if numbers else None


def _find_affirmation(negation: Negation, other: Passage, segment: Segment) -> Span | None:
    """Return the span in which the other text states what is negated, without a negation."""
    ours = negation.sentence
    if ours.roots.isdisjoint(other.roots):
        return None
    closest = _closest_sentence(negation, other)
    if closest is None:
        return None
    (sentence_start, _), theirs = closest
    if theirs.text.endswith("?") != ours.text.endswith("?"):
        return None
    if len(negations_in(theirs)) >= len(negations_in(ours)):
        return None
    at = _position_of(_words_to_look_for(negation, theirs, segment.is_translation), theirs)
    if at is None or _is_affirmed_too(negation, theirs):
        return None
    start, end = theirs.span_of(max(0, at - _QUOTED_BEFORE), at)
    return sentence_start + start, sentence_start + end


def _words_to_look_for(negation: Negation, theirs: Passage, is_translation: bool) -> list[str]:
    """Return the negated words whose presence shows that the other sentence affirms the statement.

    In two wordings of one statement any of them will do, since the verbs may differ. Sentences
    that only share a topic must share the first. For sentences on different topics there are none.
    """
    ours = negation.sentence
    shared = len(ours.roots & theirs.roots)
    if is_translation:
        if shared >= _SHARED_BY_TRANSLATIONS:
            return negation.scope
    elif shared < min(len(ours.roots), len(theirs.roots)) / 2:
        return []
    elif shared >= _SHARED_BY_RESTATEMENTS:
        is_close = shared >= _CLOSE * len(ours.roots | theirs.roots)
        return negation.scope if is_close else negation.scope[:1]
    return negation.scope[:1] if _is_about_the_same(negation, theirs) else []


def _is_about_the_same(negation: Negation, theirs: Passage) -> bool:
    """Whether two sentences with few shared words can still be compared.

    "We accept cards" and "we do not accept cheques" cannot, nor can a statement and a condition.
    """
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
    """Whether the negation's own sentence also affirms the negated word, as often as theirs does."""
    negated = root(negation.scope[0])
    our_count = sum(root(word) == negated for word in negation.sentence.words)
    their_count = sum(root(word) == negated for word in theirs.words)
    return our_count > their_count > 0


def _position_of(words: list[str], sentence: Passage) -> int | None:
    """Return the position in the sentence of the first of these words that it has, in any form."""
    for word in words:
        for at, other in enumerate(sentence.words):
            if other not in FUNCTION_WORDS and root(other) == root(word):
                return at
    return None


def _quote(passage: Passage, span: Span) -> str:
    return quoted(passage.text_at(span), most=60)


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
