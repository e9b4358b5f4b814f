"""One output, as the kinds of finding receive it."""

from typing import NamedTuple

from ..text.identification import ENGLISH, UNKNOWN
from ..text.passage import Passage
from ..text.reasoning import without_reasoning
from ..text.tokenizers import Span
from .segment import Segment

_SHARE_FROM_SOURCE = 0.6  # of the content words
_FEWEST_CONTENT_WORDS = 3  # for a sentence to be judged on its own


class Ending(NamedTuple):
    """What is known about how an output ended, apart from its text."""

    finish_reason: str  # as the tool that made the output gave it; "" if unknown
    system_uses_full_stops: bool  # nearly all the system's outputs end in one, or the like


class CheckedOutput:
    """An output with its segment. A kind's `check` gets one of these."""

    def __init__(
        self, text: str, segment: Segment, ending: Ending, allows_fences: bool, as_written: str
    ) -> None:
        self.text = text  # as it is scored
        self.as_written = as_written  # before reasoning and decoder marks were removed
        # The text with spaces in place of any reasoning, so that its spans are spans of `text`.
        self.answer = Passage(without_reasoning(text))
        self.segment = segment
        self.ending = ending
        self.allows_fences = allows_fences  # JSON may stand in a Markdown code fence
        self.language = self._detect_language()
        self.is_english = self.language in (ENGLISH, UNKNOWN)

    def _detect_language(self) -> str:
        """Return the segment's language if most words are the references', or if it is unclear."""
        words = self.answer.vocabulary
        if len(words & self.segment.reference_words) > len(words) / 2:
            return self.segment.language
        return self.segment.language_of(self.answer) or self.segment.language

    def summarises_source_at(self, span: Span) -> bool:
        """Whether most words of the output, or of this span's sentence, are from a source document."""
        if not self.segment.is_summary or "=" in self.answer.text:  # a sum has new numbers
            return False
        if self._is_mostly_from_source(self.answer):
            return True
        sentence = self.answer.sentence_at(span[0])
        return len(sentence.roots) >= _FEWEST_CONTENT_WORDS and self._is_mostly_from_source(
            sentence
        )

    def _is_mostly_from_source(self, passage: Passage) -> bool:
        shared = passage.roots & self.segment.source.roots
        return len(shared) >= _SHARE_FROM_SOURCE * len(passage.roots)
