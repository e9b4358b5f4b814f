"""Cuts a corpus into excerpts that can be searched apart, even in another process."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ..arrays import slices_within
from ..core.corpus import Corpus
from ..text.identification import UNKNOWN, language_of
from ..text.passage import Passage
from .case import Case, Ending, Segment, are_short_answers, ends_a_sentence

_EXCERPT_CHARACTERS = 150_000  # so that passing one to a worker costs little beside searching it
_SAMPLED_TEXTS = 30
_USUAL_SHARE = 0.8
_FEWEST_FOR_A_HABIT = 5
_LATIN_LETTER = re.compile("[a-zA-Z]")

T = TypeVar("T")


class Placed(NamedTuple):
    case: Case
    segment: int
    systems: list[int]  # all that gave this output


class _Habits(NamedTuple):
    """What only the whole corpus can tell."""

    language: str
    is_usually_closed: list[bool]  # by system


class Excerpt:
    """The texts of some segments, as plain data."""

    def __init__(self, corpus: Corpus, segments: Sequence[int], habits: _Habits) -> None:
        def picked(column: Sequence[T] | None, blank: T) -> list[T]:
            return [column[at] for at in segments] if column else [blank] * len(segments)

        self.segments, self.habits = segments, habits
        self.references = picked(None if corpus.pool else corpus.references, ())
        self.sources = picked(corpus.sources, "")
        self.outputs = [picked(outputs, "") for outputs in corpus.systems.values()]
        self.as_written = [
            [corpus.as_written.get((name, at), "") for at in segments] for name in corpus.systems
        ]
        self.reasons = [picked(corpus.finish_reasons.get(name), "") for name in corpus.systems]

    def cases(self, part: slice = slice(None), allows_fences: bool = False) -> Iterator[Placed]:
        """Each segment's distinct outputs."""
        for at in range(len(self.segments))[part]:
            segment = Segment(self.references[at], self.sources[at], self.habits.language)
            systems: dict[tuple[str, str, Ending], list[int]] = {}
            for system, is_closed in enumerate(self.habits.is_usually_closed):
                ending = Ending(self.reasons[system][at], is_closed)
                given = self.outputs[system][at], self.as_written[system][at], ending
                systems.setdefault(given, []).append(system)
            for (text, as_written, ending), each in systems.items():
                case = Case(text, segment, ending, allows_fences, as_written or text)
                yield Placed(case, self.segments[at], each)


def excerpts_of(corpus: Corpus) -> list[Excerpt]:
    sizes = np.sum([list(map(len, outputs)) for outputs in corpus.systems.values()], axis=0)
    if not corpus.pool:
        sizes += [sum(map(len, references)) for references in corpus.references]
    habits, segments = _habits_of(corpus), range(len(corpus))
    return [
        Excerpt(corpus, segments[part], habits)
        for part in slices_within(sizes, _EXCERPT_CHARACTERS)
    ]


def cases_of(corpus: Corpus, segments: Sequence[int]) -> list[Case]:
    return [each.case for each in Excerpt(corpus, segments, _habits_of(corpus)).cases()]


def _habits_of(corpus: Corpus) -> _Habits:
    closed = [_is_usually_closed(outputs) for outputs in corpus.systems.values()]
    return _Habits(_usual_language(corpus), closed)


def _usual_language(corpus: Corpus) -> str:
    """The language of nearly all the references, or of the outputs if those cannot show one."""
    references = _sample([text for texts in corpus.reference_sets for text in texts])
    if references and not are_short_answers([Passage(each) for each in references]):
        return _language_of_most(references)
    # Of short answers, only the script can be trusted.
    if not _LATIN_LETTER.search(joined := " ".join(references)):
        if language := language_of(joined):
            return language
    return _language_of_most(_sample([text for texts in corpus.systems.values() for text in texts]))


def _language_of_most(sample: list[str]) -> str:
    told = Counter(filter(None, map(language_of, sample)))
    if not told:  # each is too short to tell
        return language_of(" ".join(sample)) if not "".join(sample).isascii() else UNKNOWN
    language, count = told.most_common(1)[0]
    return language if count >= _USUAL_SHARE * told.total() else UNKNOWN


def _is_usually_closed(outputs: Sequence[str]) -> bool:
    closed = [ends_a_sentence(each) for each in _sample(outputs)]
    return len(closed) >= _FEWEST_FOR_A_HABIT and sum(closed) >= _USUAL_SHARE * len(closed)


def _sample(texts: Sequence[str]) -> list[str]:
    # Sorted first, so that the order of the segments cannot change a finding.
    return sorted(texts)[:: max(1, len(texts) // _SAMPLED_TEXTS)]
