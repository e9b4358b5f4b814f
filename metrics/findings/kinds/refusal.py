"""Outputs that decline to answer."""

import re
from collections.abc import Iterator

from ...core.wording import quoted
from ...text.declining import CANNOT, declining_span
from ...text.passage import Passage
from ..model import Difference, Kind
from ..output import CheckedOutput

_ANSWERED_SHARE = 0.6  # of a reference's content words
# How a reference declines, in whatever voice.
_WITHHOLDS = re.compile(
    r"(?:\bnot|n['’]t|cannot|never|unable to)\b(?: \w+){0,3} "
    r"(?:shar|disclos|give out|given out|reveal|help|assist|advis|answer|discuss|comment|know)"
    r"|\b(?:confidential|unanswerable|unknown|no answer|no clue|not sure)\b|\b(?:I|we)(?:['’]m|['’]re)? "
    rf"(?:am |are )?{CANNOT} (?:give|provide|tell|say|do that|access|see)\b",
    re.IGNORECASE,
)


def _check(output: CheckedOutput) -> Iterator[Difference]:
    span = declining_span(output.answer.text)
    if not span:
        return
    segment, phrase = output.segment, output.text[span[0] : span[1]]
    if any(_declines(each) for each in segment.references):
        return
    if any(each.has_phrase(Passage(phrase).words) for each in segment.supporting_texts):
        return
    if any(_gives_the_answer(output, each) for each in segment.references):
        return
    where = " where the reference answers" if segment.references else ""
    yield Difference(span, f"declines ({quoted(phrase, most=60)}){where}")


def _declines(reference: Passage) -> bool:
    return bool(declining_span(reference.text) or _WITHHOLDS.search(reference.text))


def _gives_the_answer(output: CheckedOutput, reference: Passage) -> bool:
    """Whether the output has most of a reference's content words, apart from the question's."""
    wanted = reference.roots
    if not output.segment.has_document:
        wanted = wanted - output.segment.source.roots
    needed = _ANSWERED_SHARE * len(wanted) if len(wanted) >= 3 else len(wanted)
    return bool(wanted) and len(wanted & output.answer.roots) >= needed


REFUSAL = Kind(
    id="refusal",
    name="Refusal",
    looks_for='An opening such as "I can\'t help with that", "I don\'t know" or "The context does '
    'not say", unless a reference declines too, or it is a caveat and an answer follows.',
    blind_spots="It knows set phrases only, so an answer that dodges the question passes. With no "
    "reference, it cannot tell a right refusal from a wrong one.",
    check=_check,
    english_only=True,
)
