"""Outputs with nothing in them."""

from collections.abc import Iterator

from ...text.reasoning import reasoning_spans
from ..case import Case
from ..model import Difference, Kind

_BLANKS = " \t\r\n.…\"'`-\u00a0\u200b\u3000\ufeff"


def _check(case: Case) -> Iterator[Difference]:
    answer = case.output.text.strip()
    if case.output.words or answer.strip(_BLANKS):
        return
    if any(answer == each.text.strip() for each in case.segment.references):
        return
    has_reasoning = any(reasoning_spans(case.as_written))
    yield Difference(None, "says nothing but its reasoning" if has_reasoning else "says nothing")


EMPTY = Kind(
    id="empty",
    name="Empty",
    looks_for="An output with nothing in it but spaces, dots, quotation marks or reasoning.",
    blind_spots='A placeholder such as "N/A" counts as an answer.',
    check=_check,
)
