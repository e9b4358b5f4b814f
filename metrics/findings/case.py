"""One output, with all that it is checked against."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text.english import FUNCTION_WORDS
from ..text.identification import ENGLISH, UNKNOWN, language_of
from ..text.kept import kept_property
from ..text.passage import Passage, Span
from ..text.reasoning import without_reasoning
from ..text.source import QUESTION_MARKS, states_facts

_ONLY_ENGLISH = frozenset("the and you that this with it they".split())
_FUNCTION_WORD_SHARE = 1 / 3
_FEWEST_COUNTED = 12  # words
_MOST_COUNTED = 300  # about as far as the detector reads
_DRAWN_SHARE = 0.6
_FEWEST_DRAWN = 3  # words of meaning in a sentence
_LONGEST_SHORT_ANSWER = 12  # words
_FEWEST_IN_A_PHRASE = 4  # words in lower case
_LONGEST_PARTICLE = 3  # letters, as in "de" or "von"
_CLOSING = re.compile(r"""[.!?…。！？।؟]["'”’»)\]*_」』\s]*$""")


def ends_a_sentence(text: str) -> bool:
    return bool(_CLOSING.search(text.rstrip()[-8:]))


def is_short_answer(reference: Passage) -> bool:
    """Whether a reference is a name, number, letter or term, and not a sentence."""
    if len(reference.words) > _LONGEST_SHORT_ANSWER:
        return False
    ordinary = [
        word
        for at, word in enumerate(reference.words)
        if at not in reference.capitalised and not word[0].isdigit()
    ]
    if ends_a_sentence(reference.text):
        return len("".join(ordinary)) <= _LONGEST_PARTICLE
    return len(ordinary) < _FEWEST_IN_A_PHRASE


def are_short_answers(references: Sequence[Passage]) -> bool:
    """Whether most of these references are short answers."""
    return 2 * sum(map(is_short_answer, references)) > len(references)


def _is_plainly_english(passage: Passage) -> bool:
    """A quick look that spares asking the detector about a text that is expected to be English."""
    if len(passage.words) < _FEWEST_COUNTED or _ONLY_ENGLISH.isdisjoint(passage.vocabulary):
        return False
    words = passage.words[:_MOST_COUNTED]
    return sum(map(FUNCTION_WORDS.__contains__, words)) >= _FUNCTION_WORD_SHARE * len(words)


class Segment:
    """What the outputs of one segment share."""

    def __init__(self, references: Sequence[str], source: str, usual_language: str) -> None:
        self.references = [Passage(each) for each in references]
        self.source_text = source.strip()
        self.usual_language = usual_language
        self.reference_words = frozenset().union(*(each.vocabulary for each in self.references))
        self.language = self._expected_language()

    def _expected_language(self) -> str:
        if self.usual_language == ENGLISH and not _ONLY_ENGLISH.isdisjoint(self.reference_words):
            return ENGLISH  # which spares asking the detector
        if self.has_short_answers:  # "Raúl Esparza" is no sign that Spanish is wanted
            return self.usual_language
        told = (each.language for each in self.references if each.language)
        return next(told, self.usual_language)

    @kept_property
    def has_short_answers(self) -> bool:
        return are_short_answers(self.references)

    @kept_property
    def source(self) -> Passage:
        return Passage(self.source_text)

    @kept_property
    def source_language(self) -> str:
        may_be_english = self.language == ENGLISH and " the " in self.source_text
        if may_be_english and _is_plainly_english(self.source):
            return ENGLISH
        return language_of(self.source_text) if self.source_text else UNKNOWN

    @kept_property
    def is_translation(self) -> bool:
        languages = self.source_language, self.language
        return UNKNOWN not in languages and self.source_language != self.language

    @kept_property
    def has_document(self) -> bool:
        """Whether the source states facts in the outputs' language, and is not just a question."""
        return bool(self.source_text) and not self.is_translation and states_facts(self.source)

    @kept_property
    def retells_its_source(self) -> bool:
        """Whether outputs retell a document, as summaries do, and do not answer a question on it."""
        is_question = self.has_short_answers or self.source_text.endswith(QUESTION_MARKS)
        return not is_question and self.has_document

    @kept_property
    def standards(self) -> list[Passage]:
        """What an output is held to: the references, or without any, a source that states facts."""
        if self.references:
            return self.references
        return [self.source] if self.has_document or self.is_translation else []

    @property
    def witnesses(self) -> Iterator[Passage]:
        """What can bear an output out. A translation with references is held to those."""
        yield from self.references  # which often settle it, so that the source is not read
        if self.source_text and not (self.references and self.is_translation):
            yield self.source

    @property
    def standard_name(self) -> str:
        return "the reference" if self.references else "the source"


class Ending(NamedTuple):
    reason: str  # as the tool that made the output gave it; "" if unknown
    is_usually_closed: bool  # the system ends nearly all its outputs with a full stop or the like


class Case:
    def __init__(
        self, text: str, segment: Segment, ending: Ending, allows_fences: bool, as_written: str
    ) -> None:
        self.text = text
        self.as_written = as_written  # before reasoning and decoder marks were removed
        self.segment = segment
        self.ending = ending
        self.allows_fences = allows_fences  # JSON may stand in a Markdown code fence
        # The answer proper. Reasoning is blanked out, so that places in it are places in `text`.
        self.output = Passage(without_reasoning(text))
        vocabulary = self.output.vocabulary
        if 2 * len(vocabulary & segment.reference_words) > len(vocabulary):
            self.language = segment.language  # which spares asking the detector
        elif segment.language == ENGLISH and _is_plainly_english(self.output):
            self.language = ENGLISH
        else:
            self.language = self.output.language or segment.language
        self.is_english = self.language in (ENGLISH, UNKNOWN)

    def draws_on_its_source(self, span: Span) -> bool:
        """Whether most words of the output, or of this span's sentence, come from a source document."""
        segment = self.segment
        if not segment.retells_its_source or "=" in self.output.text:  # a sum has new numbers
            return False
        whole, sentence = self.output.roots, self.output.sentence_at(span[0]).roots
        return any(
            len(roots & segment.source.roots) >= _DRAWN_SHARE * len(roots)
            for roots in ([whole, sentence] if len(sentence) >= _FEWEST_DRAWN else [whole])
        )
