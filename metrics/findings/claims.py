"""Splits an output into the claims that the entailment model judges one at a time."""

from ..text.passage import Passage
from ..text.tokenizers import Span

_FEWEST_ROOTS = 2


def claims_in(answer: Passage) -> list[tuple[Span, Passage]]:
    """Return the sentences, without questions, lead-ins and those too short to state anything."""
    return [
        (span, sentence)
        for span, sentence in answer.sentences
        if len(sentence.roots) >= _FEWEST_ROOTS and not sentence.text.endswith(("?", ":"))
    ]
