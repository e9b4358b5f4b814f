"""Outputs that repeat their source."""

from collections.abc import Iterator

from ...text.passage import Passage
from ...text.tokenizers import Span
from ..model import Difference, Kind
from ..output import CheckedOutput
from ..segment import ends_a_sentence

_FEWEST_WORDS = 3
_LABEL_WORDS = 2  # such as "Question:" before the copy
_NEARLY_ALL = 0.7  # of the source, which may begin with an instruction


def _check(output: CheckedOutput) -> Iterator[Difference]:
    segment, answer = output.segment, output.answer
    source = segment.source
    if len(source.words) < _FEWEST_WORDS or len(answer.words) < _FEWEST_WORDS:
        return
    if any(each.has_phrase(source.words) for each in segment.references):
        return
    if answer.words == source.words or _is_nearly_all_of(source, output):
        yield Difference(answer.span_of(0, -1), "is a copy of the source")
    elif not segment.has_short_answers and (span := _echo(source, answer)):
        yield Difference(span, "repeats the source")


def _is_nearly_all_of(source: Passage, output: CheckedOutput) -> bool:
    """Whether the output is the source without its instruction, and no reference is as close."""
    words, segment = output.answer.words, output.segment
    if len(words) < _NEARLY_ALL * len(source.words) or not source.has_phrase(words):
        return False
    if segment.is_translation:
        return True
    vocabulary = output.answer.vocabulary
    in_references = vocabulary & segment.reference_words
    return bool(segment.references) and len(in_references) < len(vocabulary) / 2


def _echo(source: Passage, answer: Passage) -> Span | None:
    """Find the source at the answer's start, letter for letter, as when a decoder returns its prompt.

    A model that only restates a question writes it in its own way, or runs on into the answer.
    """
    start = answer.text.find(source.text)
    if start < 0 or len(answer.text[:start].split()) > _LABEL_WORDS:
        return None
    end = start + len(source.text)
    runs_on = answer.text[end : end + 4].lstrip(" ")[:1].isalnum()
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
