"""Outputs with nothing in them."""

from collections.abc import Iterator

from ...text.reasoning import reasoning_spans
from ..model import Difference, Kind
from ..output import CheckedOutput

_BLANKS = " \t\r\n.…\"'`-\u00a0\u200b\u3000\ufeff"


def _check(output: CheckedOutput) -> Iterator[Difference]:
    text = output.answer.text.strip()
    if output.answer.words or text.strip(_BLANKS):
        return
    if any(text == each.text.strip() for each in output.segment.references):
        return
    has_reasoning = any(reasoning_spans(output.as_written))
    yield Difference(None, "says nothing but its reasoning" if has_reasoning else "says nothing")


EMPTY = Kind(
    id="empty",
    name="Empty",
    looks_for="An output with nothing in it but spaces, dots, quotation marks or reasoning.",
    blind_spots='A placeholder such as "N/A" counts as an answer.',
    check=_check,
)
