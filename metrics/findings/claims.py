"""The parts of an output that the entailment model judges, one at a time."""

from ..text.passage import Passage, Span

_FEWEST_ROOTS = 2


def claims_in(output: Passage) -> list[tuple[Span, Passage]]:
    """Its sentences, without questions, lead-ins, and those too short to state anything."""
    return [
        (span, sentence)
        for span, sentence in output.sentences
        if len(sentence.roots) >= _FEWEST_ROOTS and not sentence.text.endswith(("?", ":"))
    ]
