"""Numbers that differ in value from the reference's."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from ...text.english import FUNCTION_WORDS, content_roots
from ...text.identification import ENGLISH
from ...text.kept import kept
from ...text.number_words import number_words_in
from ...text.passage import Passage
from ...text.quantities import DIGIT, quantities_in
from ...text.quantity import Quantity
from ...text.units import MONEY, UNITS
from ...wording import shortened
from ..case import Case
from ..model import Difference, Kind
from ..pairing import MOST_PAIRED, Context, best_pairs, fewest

_BEFORE_A_LABEL = re.compile(r"(?:(?:^|\n)[\s#*>(-]*|[.;!?] \(?)$")
_AFTER_A_LABEL = re.compile(r"[.)][\s*]+\S|、")
_NAMED_LABEL = re.compile(r"(?:\b(?:step|option|method|tip) |\w ?\[|[.\]] ?\[)$", re.IGNORECASE)
_HEDGES = frozenset("about around roughly approximately nearly almost over under than some".split())
_HEDGED_TOLERANCE = 0.1
_IMPLY_A_NUMBER = frozenset(
    "hour day week fortnight month year noon midnight half quarter twice dozen "
    "hourly daily weekly monthly yearly annually".split()
)
_MEASURES = _IMPLY_A_NUMBER | {*UNITS, "am", "pm", "once"}
_NOT_THINGS = FUNCTION_WORDS | {"degrees", "cents", "business", "times"}
_OTHER_PLURALS = frozenset(["people", "men", "women", "children"])
_COUNTED_BY_EYE = range(2, 11)
_YEAR = re.compile(r"1\d{3}|20\d\d")
_SAME_PLACE = 4  # a likeness that the words on both sides have to earn


def _check(case: Case) -> Iterator[Difference]:
    output, segment = case.output, case.segment
    if segment.has_short_answers:  # these are quick to read, and most hold no number to replace
        if not all(_stated(each, segment.language) for each in segment.references):
            return
    if not _may_have_a_new_number(case):
        return
    if not (unmatched := _stated(output, case.language)):
        return
    for witness in segment.witnesses:
        unmatched = _lacking(unmatched, output, witness, _language_of(witness, case))
        if not unmatched:
            return
    if segment.retells_its_source:
        unmatched = [each for each in unmatched if not _is_own_count(each, case)]
    if segment.references or segment.is_translation:
        replaced = fewest(_replaced(case, unmatched, each) for each in segment.standards)
        for quantity, theirs in replaced:
            ours_text = _written(output, quantity)
            yield Difference(
                quantity.span, f"says {ours_text} where {segment.standard_name} says {theirs}"
            )
        if replaced:
            return
    for quantity in unmatched:
        if not quantity.is_vague and case.draws_on_its_source(quantity.span):
            message = f"says {_written(output, quantity)}, which the source does not"
            yield Difference(quantity.span, message)


def _may_have_a_new_number(case: Case) -> bool:
    """A quick look that spares reading most outputs' numbers."""
    output, segment = case.output, case.segment
    if DIGIT.search(output.text):
        return True
    words = number_words_in(output, case.language or ENGLISH)
    if not words and _IMPLY_A_NUMBER.isdisjoint(output.vocabulary):
        return False
    if len(words) > 1 or not segment.references:  # several may be the same words in another order
        return True
    ours = words | (output.vocabulary & _MEASURES)
    if any(ours <= each.vocabulary for each in segment.references):
        return False
    return (
        all(_may_have_a_number(each, case) for each in segment.references)
        or segment.retells_its_source
    )


def _may_have_a_number(reference: Passage, case: Case) -> bool:
    if DIGIT.search(reference.text) or not _MEASURES.isdisjoint(reference.vocabulary):
        return True
    return bool(number_words_in(reference, case.segment.language or ENGLISH))


def _replaced(
    case: Case, unmatched: list[Quantity], standard: Passage
) -> list[tuple[Quantity, str]]:
    """Each of the output's numbers that takes the place of one in the standard, with that one."""
    output = case.output
    stated = _stated(standard, _language_of(standard, case))
    missing = _lacking(stated, standard, output, case.language)
    least = 1
    if not missing:  # it may have a number twice that the output has once
        missing, least = _said_more_often(stated, _stated(output, case.language)), _SAME_PLACE
    contexts = [Context(standard, each.span) for each in missing]
    scores = []
    for ours, quantity in enumerate(unmatched[:MOST_PAIRED]):
        context = Context(output, quantity.span)
        for theirs, other in enumerate(missing):
            score = _likeness(quantity, context, other, contexts[theirs])
            if score >= least and not _keeps_to_its_source(
                quantity, _written(standard, other), case
            ):
                scores.append((score, ours, theirs))
    return [(unmatched[a], _written(standard, missing[b])) for a, b in best_pairs(scores)]


def _keeps_to_its_source(quantity: Quantity, theirs: str, case: Case) -> bool:
    """Whether a translation has its source's number where the reference converts it, or slips.

    The same digits with another unit or scale do not count, since the source's may not be read.
    """
    segment = case.segment
    if not segment.is_translation or _digits(_written(case.output, quantity)) == _digits(theirs):
        return False
    return not _lacking([quantity], case.output, segment.source, segment.source_language)


def _digits(written: str) -> str:
    return "".join(DIGIT.findall(written)).strip("0")


def _is_own_count(quantity: Quantity, case: Case) -> bool:
    """Whether a summary counts what its source only lists, as in "mentions two actresses"."""
    if quantity.values.isdisjoint(_COUNTED_BY_EYE) or not _is_a_count(quantity, case.output):
        return False
    # Where the source or a reference counts the same things, the summary is held to that.
    context, things = Context(case.output, quantity.span), _words_after(quantity, case.output)
    for witness in case.segment.witnesses:
        for other in _stated(witness, _language_of(witness, case)):
            if other.dimension or other.is_vague:
                continue
            if _is_a_count(other, witness) and things & _words_after(other, witness):
                return False
            if len(context.nearby & Context(witness, other.span).nearby) >= 2:
                return False
    return True


def _words_after(quantity: Quantity, passage: Passage) -> set[str]:
    return content_roots(passage.words_around(quantity.span, 3)[1])


def _is_a_count(quantity: Quantity, passage: Passage) -> bool:
    """Whether a plural follows, at once or after an adjective."""
    following = passage.words_around(quantity.span, 2)[1]
    if quantity.dimension or not passage.text.startswith(" ", quantity.span[1]):
        return False
    things = takewhile(lambda word: word not in _NOT_THINGS, following)
    return any(word.endswith("s") or word in _OTHER_PLURALS for word in things)


def _said_more_often(theirs: list[Quantity], ours: list[Quantity]) -> list[Quantity]:
    surplus = Counter(each.values for each in theirs)
    repeated = {values for values, count in surplus.items() if count > 1}
    surplus.subtract(each.values for each in ours)
    return [each for each in theirs if each.values in repeated and surplus[each.values] > 0][
        :MOST_PAIRED
    ]


def _likeness(ours: Quantity, our_context: Context, theirs: Quantity, context: Context) -> int:
    """How surely two numbers give the same fact. 0 if they do not."""
    around = our_context.likeness(context)
    same_dimension = bool(ours.dimension) and ours.dimension == theirs.dimension
    if ours.differs_in_kind(theirs) and not {ours.dimension, theirs.dimension} <= MONEY:
        has_other_unit = around >= 2 and not ours.values.isdisjoint(theirs.values)  # 5 ml for 5 mg
        return around if has_other_unit and not (ours.is_vague or theirs.is_vague) else 0
    if around < 2 and _is_a_year(ours, our_context) != _is_a_year(theirs, context):
        return 0
    if not around and theirs.dimension and _is_a_count(ours, our_context.passage):
        return 0  # "eight glasses" may be "2 litres"
    if ours.is_vague and theirs.is_vague:
        return around if around >= 3 and our_context.is_on_the_subject_of(context) else 0
    if ours.is_vague or theirs.is_vague:
        counts_the_same = our_context.next == context.next
        if around + same_dimension + counts_the_same < 2:
            return 0
    return 1 + around + 2 * same_dimension if our_context.is_on_the_subject_of(context) else 0


def _is_a_year(quantity: Quantity, context: Context) -> bool:
    is_like_one = bool(_YEAR.fullmatch(context.passage.text, *quantity.span))
    return is_like_one and not _is_a_count(quantity, context.passage)


def _lacking(
    quantities: list[Quantity], passage: Passage, other: Passage, language: str
) -> list[Quantity]:
    """Those of a passage's quantities that the other passage does not have."""
    by_value, by_dimension = _index(other, language)
    lacking: list[Quantity] = []
    for quantity in quantities:
        likely = [each for value in quantity.values for each in by_value.get(value, ())]
        if any(map(quantity.equals, [*likely, *by_dimension.get(quantity.dimension, ())])):
            continue
        if len(lacking) == MOST_PAIRED:
            break
        if not _is_rounded_from(quantity, passage, list(by_value)):
            lacking.append(quantity)
    return lacking


@kept
def _index(
    passage: Passage, language: str
) -> tuple[dict[object, list[Quantity]], dict[str, list[Quantity]]]:
    """A passage's distinct quantities, by each value and by dimension."""
    by_value: dict[object, list[Quantity]] = {}
    by_dimension: dict[str, list[Quantity]] = {}
    stated = _stated(passage, language)
    for quantity in {(each.values, each.amounts): each for each in stated}.values():
        for value in quantity.values:
            by_value.setdefault(value, []).append(quantity)
        if quantity.dimension and len(by_dimension.get(quantity.dimension, ())) < 4 * MOST_PAIRED:
            by_dimension.setdefault(quantity.dimension, []).append(quantity)
    return by_value, by_dimension


def _is_rounded_from(quantity: Quantity, passage: Passage, exact: list[object]) -> bool:
    """Whether it is such as "about 1,200" and one of the exact values is such as 1,187."""
    if _HEDGES.isdisjoint(passage.words_around(quantity.span, 1)[0]):
        return False
    for value in quantity.values:
        for other in exact:
            if isinstance(value, float) and isinstance(other, float):
                step = _last_place(value)
                is_near = abs(value - other) < min(step, _HEDGED_TOLERANCE * abs(other))
                if is_near and _last_place(other) < step:
                    return True
    return False


def _last_place(value: float) -> float:
    """100 for 1,200, and 0.1 for 2.5."""
    digits, _, exponent = f"{abs(value):.12e}".partition("e")
    return 10.0 ** (int(exponent or 0) - len(digits[2:].rstrip("0")))


@kept
def _stated(passage: Passage, language: str) -> list[Quantity]:
    """Its quantities, without the labels of list items, steps and citations."""
    quantities = quantities_in(passage, language or ENGLISH)
    return [each for each in quantities if not _is_label(passage.text, each)]


def _is_label(text: str, quantity: Quantity) -> bool:
    start, end = quantity.span
    if end - start > 2:
        return False
    before = text[max(0, start - 10) : start]
    may_be_label = _BEFORE_A_LABEL.search(before) or (
        before.endswith(": ") and 1 in quantity.values
    )
    is_list_item = may_be_label and _AFTER_A_LABEL.match(text, end)
    return bool(is_list_item or _NAMED_LABEL.search(before))


def _language_of(passage: Passage, case: Case) -> str:
    segment = case.segment
    if passage in segment.references:
        return segment.language
    return segment.source_language or case.language


def _written(passage: Passage, quantity: Quantity) -> str:
    return shortened(passage.text[quantity.span[0] : quantity.span[1]])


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
