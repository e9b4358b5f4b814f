"""Numbers that differ in value from the reference's."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from ...core.wording import shortened
from ...text.english import FUNCTION_WORDS, content_roots
from ...text.identification import ENGLISH
from ...text.number_words import number_words_in
from ...text.passage import Passage
from ...text.quantities import DIGIT
from ...text.quantity import Quantity
from ...text.units import MONEY, UNITS
from ..model import Difference, Kind
from ..numbers import StatedNumbers, stated_numbers
from ..output import CheckedOutput
from ..pairing import MOST_PAIRED, Context, best_pairs, shortest
from ..segment import Segment

_IMPLY_A_NUMBER = frozenset(
    "hour day week fortnight month year noon midnight half quarter twice dozen "
    "hourly daily weekly monthly yearly annually".split()
)
_MEASURES = _IMPLY_A_NUMBER | {*UNITS, "am", "pm", "once"}
_NOT_COUNTED = FUNCTION_WORDS | {"degrees", "cents", "business", "times"}
_OTHER_PLURALS = frozenset(["people", "men", "women", "children"])
_SMALL_COUNTS = range(2, 11)
_YEAR = re.compile(r"1\d{3}|20\d\d")
_SAME_CONTEXT = 4  # a score of `_pairing_score` that takes shared words around both numbers


def _check(output: CheckedOutput) -> Iterator[Difference]:
    answer, segment = output.answer, output.segment
    can_replace = bool(segment.references or segment.is_translation) and all(
        _numbers_of(each, output).quantities for each in segment.expected_texts
    )
    if not can_replace and not segment.is_summary:
        return
    if not DIGIT.search(answer.text) and not _has_number_words_to_check(output):
        return
    new_numbers = _new_numbers(output)
    if not new_numbers:
        return

    replaced = []
    if can_replace:
        replaced = shortest(_replaced(output, new_numbers, each) for each in segment.expected_texts)
    for ours, theirs in replaced:
        message = f"says {_written(answer, ours)} where {segment.expected_name} says {theirs}"
        yield Difference(ours.span, message)
    if replaced:
        return
    for ours in new_numbers:
        if not ours.is_vague and output.summarises_source_at(ours.span):
            yield Difference(ours.span, f"says {_written(answer, ours)}, which the source does not")


def _has_number_words_to_check(output: CheckedOutput) -> bool:
    """Whether an output without digits is checked. A lone "one" or "day" is often no number."""
    answer, segment = output.answer, output.segment
    number_words = number_words_in(answer, output.language or ENGLISH)
    if not number_words and not answer.vocabulary & _IMPLY_A_NUMBER:
        return False
    if len(number_words) > 1 or not segment.references:
        return True
    with_units = number_words | (answer.vocabulary & _MEASURES)
    if any(with_units <= each.vocabulary for each in segment.references):
        return False
    return segment.is_summary or all(
        _has_number_or_unit(each, segment) for each in segment.references
    )


def _has_number_or_unit(reference: Passage, segment: Segment) -> bool:
    if DIGIT.search(reference.text) or reference.vocabulary & _MEASURES:
        return True
    return bool(number_words_in(reference, segment.language or ENGLISH))


def _new_numbers(output: CheckedOutput) -> list[Quantity]:
    """Return the output's numbers that no reference or source has."""
    new = _numbers_of(output.answer, output).quantities
    for supporting in output.segment.supporting_texts:
        if new:
            new = _numbers_of(supporting, output).missing(new, output.answer)
    if output.segment.is_summary:
        new = [each for each in new if not _is_own_count(each, output)]
    return new


def _numbers_of(passage: Passage, output: CheckedOutput) -> StatedNumbers:
    """Read the numbers of the output, a reference or the source, each in its own language."""
    segment = output.segment
    if passage is output.answer:
        return stated_numbers(passage, output.language)
    if passage is segment.source:
        return stated_numbers(passage, segment.source_language or output.language)
    return stated_numbers(passage, segment.language)


def _replaced(
    output: CheckedOutput, new_numbers: list[Quantity], expected: Passage
) -> list[tuple[Quantity, str]]:
    """Pair each new number with the one that it replaces, as the expected text writes that."""
    our_numbers = _numbers_of(output.answer, output)
    their_quantities = _numbers_of(expected, output).quantities
    missing, least_score = our_numbers.missing(their_quantities, expected), 1
    if not missing:  # the expected text may have a number twice that the output has once
        missing = _said_more_often(their_quantities, our_numbers.quantities)
        least_score = _SAME_CONTEXT
    their_contexts = [Context(expected, each.span) for each in missing]
    scores = []
    for i, ours in enumerate(new_numbers[:MOST_PAIRED]):
        context = Context(output.answer, ours.span)
        for j, theirs in enumerate(missing):
            score = _pairing_score(ours, context, theirs, their_contexts[j])
            if score >= least_score and not _follows_source(
                ours, _written(expected, theirs), output
            ):
                scores.append((score, i, j))
    return [(new_numbers[i], _written(expected, missing[j])) for i, j in best_pairs(scores)]


def _follows_source(ours: Quantity, theirs: str, output: CheckedOutput) -> bool:
    """Whether a translation has its source's number, where the reference converts it or is wrong.

    Not if it has the reference's digits with another unit or scale: those of a source in another
    language may have gone unread.
    """
    source = output.segment.source
    if not output.segment.is_translation:
        return False
    if _digits(_written(output.answer, ours)) == _digits(theirs):
        return False
    return not _numbers_of(source, output).missing([ours], output.answer)


def _digits(written: str) -> str:
    return "".join(DIGIT.findall(written)).strip("0")


def _is_own_count(quantity: Quantity, output: CheckedOutput) -> bool:
    """Whether a summary counts what its source only lists, as in "mentions two actresses"."""
    answer = output.answer
    if quantity.values.isdisjoint(_SMALL_COUNTS) or not _is_a_count(quantity, answer):
        return False
    # If the source or a reference counts the same things, the summary has to agree with it.
    context, things = Context(answer, quantity.span), _words_after(quantity, answer)
    for passage in output.segment.supporting_texts:
        for other in _numbers_of(passage, output).quantities:
            if other.dimension or other.is_vague:
                continue
            if _is_a_count(other, passage) and things & _words_after(other, passage):
                return False
            if len(context.nearby & Context(passage, other.span).nearby) >= 2:
                return False
    return True


def _words_after(quantity: Quantity, passage: Passage) -> set[str]:
    return content_roots(passage.words_around(quantity.span, 3)[1])


def _is_a_count(quantity: Quantity, passage: Passage) -> bool:
    """Whether a plural follows, at once or after an adjective."""
    following = passage.words_around(quantity.span, 2)[1]
    if quantity.dimension or not passage.text.startswith(" ", quantity.span[1]):
        return False
    things = takewhile(lambda word: word not in _NOT_COUNTED, following)
    return any(word.endswith("s") or word in _OTHER_PLURALS for word in things)


def _said_more_often(theirs: list[Quantity], ours: list[Quantity]) -> list[Quantity]:
    """Return those of their quantities that they repeat, and have more often than we do."""
    their_counts = Counter(each.values for each in theirs)
    our_counts = Counter(each.values for each in ours)
    more_often = [
        each for each in theirs if their_counts[each.values] > max(1, our_counts[each.values])
    ]
    return more_often[:MOST_PAIRED]


def _pairing_score(
    ours: Quantity, our_context: Context, theirs: Quantity, their_context: Context
) -> int:
    """Score how surely two numbers are about the same fact. 0 means that they are not."""
    similarity = our_context.similarity(their_context)
    same_dimension = bool(ours.dimension) and ours.dimension == theirs.dimension
    are_both_money = {ours.dimension, theirs.dimension} <= MONEY
    if ours.differs_in_dimension(theirs) and not are_both_money:
        # These pair up only as the same number with the wrong unit: 5 ml for 5 mg.
        if ours.is_vague or theirs.is_vague or ours.values.isdisjoint(theirs.values):
            return 0
        return similarity if similarity >= 2 else 0
    if similarity < 2 and _is_a_year(ours, our_context) != _is_a_year(theirs, their_context):
        return 0
    if not similarity and theirs.dimension and _is_a_count(ours, our_context.passage):
        return 0  # "eight glasses" may be "2 litres"
    if not our_context.has_same_topic(their_context):
        return 0
    if ours.is_vague and theirs.is_vague:
        return similarity if similarity >= 3 else 0
    if ours.is_vague or theirs.is_vague:
        counts_the_same = our_context.next == their_context.next
        if similarity + same_dimension + counts_the_same < 2:
            return 0
    return 1 + similarity + 2 * same_dimension


def _is_a_year(quantity: Quantity, context: Context) -> bool:
    is_like_one = bool(_YEAR.fullmatch(context.passage.text, *quantity.span))
    return is_like_one and not _is_a_count(quantity, context.passage)


def _written(passage: Passage, quantity: Quantity) -> str:
    return shortened(passage.text_at(quantity.span))


NUMBER = Kind(
    id="number",
    name="Number",
    looks_for="A number that takes the place of one in the reference, or that a summary's source "
    'lacks. Numbers are compared by value: "twenty-five" is 25, "1,200" is 1200, "5 pm" is 17:00 '
    'and "two weeks" is 14 days. The same number in another unit or currency differs.',
    blind_spots="A number that is only added or only left out, two that change places, a unit that "
    "it does not know, and a count up to ten of things that the source does not count. Number "
    "words are read in English, French, German, Spanish, Portuguese, Italian, Dutch, Danish, "
    "Chinese and Japanese, and units in English.",
    check=_check,
    needs_references=True,
)
