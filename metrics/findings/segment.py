"""A segment's references and source, and what they show about the task."""

import re
from collections.abc import Sequence
from functools import cached_property

from ..text.english import FUNCTION_WORDS
from ..text.identification import ENGLISH, UNKNOWN
from ..text.passage import Passage
from ..text.source_index import QUESTION_MARKS, states_facts

_ONLY_ENGLISH = frozenset("the and you that this with it they".split())
_FEWEST_ENGLISH_WORDS = 12
_FUNCTION_WORD_SHARE = 1 / 3  # of English prose, at the least
_LONGEST_SHORT_ANSWER = 12  # words
_FEWEST_IN_A_PHRASE = 4  # words in lower case
_LONGEST_PARTICLE = 3  # letters, as in "de" or "von"
_CLOSING = re.compile(r"""[.!?…。！？।؟]["'”’»)\]*_」』\s]*$""")


class Segment:
    """The texts that all the outputs of one segment are checked against."""

    def __init__(self, references: Sequence[str], source: str, corpus_language: str) -> None:
        self.references = [Passage(each) for each in references]
        self.source = Passage(source.strip())
        self.reference_words = frozenset().union(*(each.vocabulary for each in self.references))
        self.has_short_answers = are_short_answers(self.references)
        self.language = self._expected_language(corpus_language)

    def _expected_language(self, corpus_language: str) -> str:
        """Return the language that this segment's outputs should be in."""
        if corpus_language == ENGLISH and self.reference_words & _ONLY_ENGLISH:
            return ENGLISH
        if self.has_short_answers:  # "Raúl Esparza" is no sign that Spanish is wanted
            return corpus_language
        for reference in self.references:
            if reference.language != UNKNOWN:
                return reference.language
        return corpus_language

    def language_of(self, passage: Passage) -> str:
        """Return the language of an output or the source. Expected English needs no detector."""
        if self.language == ENGLISH and _is_english_prose(passage):
            return ENGLISH
        return passage.language

    @cached_property
    def source_language(self) -> str:
        return self.language_of(self.source)

    @cached_property
    def is_translation(self) -> bool:
        """Whether the source is in another language than the outputs should be."""
        if UNKNOWN in (self.source_language, self.language):
            return False
        return self.source_language != self.language

    @cached_property
    def has_document(self) -> bool:
        """Whether the source states facts in the outputs' language, and is not just a question."""
        return states_facts(self.source) and not self.is_translation

    @cached_property
    def is_summary(self) -> bool:
        """Whether the outputs retell a source document, and do not answer a question about it."""
        is_question = self.has_short_answers or self.source.text.endswith(QUESTION_MARKS)
        return not is_question and self.has_document

    @property
    def expected_texts(self) -> list[Passage]:
        """The texts that an output should agree with.

        They are the references. With none, they are a source that states facts or is translated.
        """
        if self.references:
            return self.references
        if self.has_document or self.is_translation:
            return [self.source]
        return []

    @property
    def expected_name(self) -> str:
        """What a message calls `expected_texts`."""
        return "the reference" if self.references else "the source"

    @property
    def supporting_texts(self) -> list[Passage]:
        """The references, and the source unless the task is a translation that has references.

        What any of these says is not reported as a finding.
        """
        if not self.source.text or (self.references and self.is_translation):
            return self.references
        return [*self.references, self.source]


def _is_english_prose(passage: Passage) -> bool:
    """Whether a text's opening is full of English function words."""
    words = passage.words[:300]
    if len(words) < _FEWEST_ENGLISH_WORDS or _ONLY_ENGLISH.isdisjoint(passage.vocabulary):
        return False
    return sum(word in FUNCTION_WORDS for word in words) >= _FUNCTION_WORD_SHARE * len(words)


def ends_a_sentence(text: str) -> bool:
    """Whether a text ends in a full stop or the like, with any closing quotes or brackets."""
    return bool(_CLOSING.search(text.rstrip()[-8:]))


def are_short_answers(references: Sequence[Passage]) -> bool:
    """Whether most of these references are short answers."""
    return sum(map(_is_short_answer, references)) > len(references) / 2


def _is_short_answer(reference: Passage) -> bool:
    """Whether a reference is a name, number, letter or term, and not a sentence."""
    if len(reference.words) > _LONGEST_SHORT_ANSWER:
        return False
    lower_case_words = [
        word
        for at, word in enumerate(reference.words)
        if at not in reference.capitalised and not word[0].isdigit()
    ]
    if ends_a_sentence(reference.text):
        return len("".join(lower_case_words)) <= _LONGEST_PARTICLE
    return len(lower_case_words) < _FEWEST_IN_A_PHRASE
