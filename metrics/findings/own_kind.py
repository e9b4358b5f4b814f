"""A user's function as a kind of finding."""

from functools import partial
from typing import Any

from ..core.own_function import OwnFunction
from .model import Difference, Kind
from .output import CheckedOutput


def own_kind(function: OwnFunction) -> Kind:
    def check(output: CheckedOutput) -> list[Difference]:
        references = [each.text for each in output.segment.references]
        read = partial(_differences, len(output.text))
        found = function.results(output.text, references, output.segment.source.text, read)
        # As with the built-in kinds, an output only has to agree with one reference.
        return min(found, key=len, default=[])

    return Kind(
        id=function.id.lower(),
        name=function.name,
        looks_for=function.about,
        blind_spots="It is your own function, which ScoreLens has not measured.",
        check=check,
        needs_references=function.takes("reference", "references"),
    )


def _differences(output_length: int, result: Any) -> list[Difference]:
    """Read what the function returned: nothing, a message, a (span, message), or several of them."""
    if isinstance(result, str | tuple):
        result = [result]
    differences = []
    for each in result or ():
        span, message = (None, each) if isinstance(each, str) else each
        if span is not None:
            if not 0 <= span[0] < span[1] <= output_length:
                raise ValueError(f"the span {span} is not within the output")
            span = int(span[0]), int(span[1])
        differences.append(Difference(span, str(message)))
    return differences
