"""Outputs that decline to answer."""

import re
from collections.abc import Iterator

from ...text.declining import CANNOT, declining_span
from ...text.passage import Passage
from ...wording import quoted
from ..case import Case
from ..model import Difference, Kind

_ANSWERED_SHARE = 0.6  # of a reference's words of meaning
# How a reference declines, in whatever voice.
_WITHHOLDS = re.compile(
    r"(?:\bnot|n['’]t|cannot|never|unable to)\b(?: \w+){0,3} "
    r"(?:shar|disclos|give out|given out|reveal|help|assist|advis|answer|discuss|comment|know)"
    r"|\b(?:confidential|unanswerable|unknown|no answer|no clue|not sure)\b|\b(?:I|we)(?:['’]m|['’]re)? "
    rf"(?:am |are )?{CANNOT} (?:give|provide|tell|say|do that|access|see)\b",
    re.IGNORECASE,
)


def _check(case: Case) -> Iterator[Difference]:
    if not (span := declining_span(case.output.text)):
        return
    segment, said = case.segment, case.text[span[0] : span[1]]
    if any(
        declining_span(each.text) or _WITHHOLDS.search(each.text) for each in segment.references
    ):
        return
    if any(each.has_phrase(Passage(said).words) for each in segment.witnesses):
        return
    # An output that has most of a reference's words did answer, whatever else it says.
    roots = case.output.roots
    asked = segment.source.roots if not segment.has_document else set()
    for reference in segment.references:
        new = reference.roots - asked
        needed = _ANSWERED_SHARE * len(new) if len(new) >= 3 else len(new)
        if new and len(new & roots) >= needed:
            return
    where = " where the reference answers" if segment.references else ""
    yield Difference(span, f"declines ({quoted(said, most=60)}){where}")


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
