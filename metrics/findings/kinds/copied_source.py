"""Outputs that repeat their source."""

from collections.abc import Iterator

from ...text.passage import Passage, Span
from ..case import Case, ends_a_sentence
from ..model import Difference, Kind

_FEWEST_WORDS = 3
_LABEL_WORDS = 2  # such as "Question:" before the copy
_NEARLY_ALL = 0.7  # of the source, which may begin with an instruction


def _check(case: Case) -> Iterator[Difference]:
    segment, output = case.segment, case.output
    if not segment.source_text or len(output.words) < _FEWEST_WORDS:
        return
    # Any copy holds the source's end or, nearly all being copied, its middle.
    source_text = segment.source_text
    middle = len(source_text) // 2
    if source_text[middle : middle + 3].lower().strip() not in output.text.lower():
        return
    source = segment.source
    if len(source.words) < _FEWEST_WORDS:
        return
    if any(each.has_phrase(source.words) for each in segment.references):
        return
    if output.words == source.words or _is_nearly_all_of(source, case):
        yield Difference(output.span_of(0, -1), "is a copy of the source")
    elif not segment.has_short_answers and (span := _echo(source, output)):
        yield Difference(span, "repeats the source")


def _is_nearly_all_of(source: Passage, case: Case) -> bool:
    """Whether the output is the source without its instruction, and no reference is as close."""
    words, segment = case.output.words, case.segment
    if len(words) < _NEARLY_ALL * len(source.words) or not source.has_phrase(words):
        return False
    shared = len(case.output.vocabulary & segment.reference_words)
    return segment.is_translation or (bool(segment.references) and 2 * shared < len(set(words)))


def _echo(source: Passage, output: Passage) -> Span | None:
    """The source at the output's start, letter for letter, as a decoder returns its prompt.

    A model that restates a question writes it in its own way, or runs on into the answer.
    """
    start = output.text.find(source.text)
    if start < 0 or len(output.text[:start].split()) > _LABEL_WORDS:
        return None
    end = start + len(source.text)
    runs_on = output.text[end : end + 4].lstrip(" ")[:1].isalnum()
    return (start, end) if ends_a_sentence(source.text) or not runs_on else None


COPIED_SOURCE = Kind(
    id="copied-source",
    name="Copied source",
    looks_for="An output that is its source, as an untranslated sentence is, or that opens with it "
    "letter for letter, unless a reference does too. An answer may restate its question, and "
    "before a short answer even quote it.",
    blind_spots="A copy with a few words changed, and a summary made of some of its source's "
    "sentences. It needs a source.",
    check=_check,
)
