"""Cuts a corpus into excerpts that can be searched apart, even in another process."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ..core.arrays import slices_within
from ..core.corpus import Corpus
from ..text.identification import UNKNOWN, language_of
from ..text.passage import Passage
from .output import CheckedOutput, Ending
from .segment import Segment, are_short_answers, ends_a_sentence

_EXCERPT_CHARACTERS = 150_000  # so that passing one to a worker costs little beside searching it
_SAMPLED_TEXTS = 30
_USUAL_SHARE = 0.8
_FEWEST_OUTPUTS = 5
_LATIN_LETTER = re.compile("[a-zA-Z]")

T = TypeVar("T")


class PlacedOutput(NamedTuple):
    """An output, and where it is in the corpus."""

    output: CheckedOutput
    segment: int
    systems: list[int]  # all that gave this output


class _CorpusFacts(NamedTuple):
    """What an excerpt needs to know about the whole corpus."""

    language: str
    uses_full_stops: list[bool]  # by system


class Excerpt:
    """The texts of some segments, as plain data that can be sent to another process."""

    def __init__(self, corpus: Corpus, segments: Sequence[int], facts: _CorpusFacts) -> None:
        def picked(column: Sequence[T] | None, blank: T) -> list[T]:
            return [column[at] for at in segments] if column else [blank] * len(segments)

        self.segments, self.facts = segments, facts
        self.references = picked(None if corpus.pool else corpus.references, ())
        self.sources = picked(corpus.sources, "")
        # These three are by system, and then by segment.
        self.texts = [picked(outputs, "") for outputs in corpus.systems.values()]
        self.as_written = [
            [corpus.as_written.get((name, at), "") for at in segments] for name in corpus.systems
        ]
        self.finish_reasons = [
            picked(corpus.finish_reasons.get(name), "") for name in corpus.systems
        ]

    def outputs(
        self, part: slice = slice(None), allows_fences: bool = False
    ) -> Iterator[PlacedOutput]:
        """Yield the outputs of these segments. One that several systems gave comes once."""
        for at in range(len(self.segments))[part]:
            segment = Segment(self.references[at], self.sources[at], self.facts.language)
            systems_by_output: dict[tuple[str, str, Ending], list[int]] = {}
            for system, uses_full_stops in enumerate(self.facts.uses_full_stops):
                ending = Ending(self.finish_reasons[system][at], uses_full_stops)
                key = self.texts[system][at], self.as_written[system][at], ending
                systems_by_output.setdefault(key, []).append(system)
            for (text, as_written, ending), systems in systems_by_output.items():
                output = CheckedOutput(text, segment, ending, allows_fences, as_written or text)
                yield PlacedOutput(output, self.segments[at], systems)


def excerpts_of(corpus: Corpus) -> list[Excerpt]:
    """Cut a corpus into excerpts with about the same number of characters."""
    sizes = np.sum([list(map(len, outputs)) for outputs in corpus.systems.values()], axis=0)
    if not corpus.pool:
        sizes += [sum(map(len, references)) for references in corpus.references]
    facts, segments = _facts_of(corpus), range(len(corpus))
    return [
        Excerpt(corpus, segments[part], facts) for part in slices_within(sizes, _EXCERPT_CHARACTERS)
    ]


def outputs_of(corpus: Corpus, segments: Sequence[int]) -> list[CheckedOutput]:
    """Return the distinct outputs of these segments."""
    return [each.output for each in Excerpt(corpus, segments, _facts_of(corpus)).outputs()]


def _facts_of(corpus: Corpus) -> _CorpusFacts:
    uses_full_stops = [_uses_full_stops(outputs) for outputs in corpus.systems.values()]
    return _CorpusFacts(_usual_language(corpus), uses_full_stops)


def _usual_language(corpus: Corpus) -> str:
    """Return the language of nearly all the references, or of the outputs if those show none."""
    references = _sample([text for texts in corpus.reference_sets for text in texts])
    if references and not are_short_answers([Passage(each) for each in references]):
        return _language_of_most(references)
    # Short answers show their language only by a script other than Latin.
    joined = " ".join(references)
    if not _LATIN_LETTER.search(joined) and (language := language_of(joined)):
        return language
    outputs = _sample([text for texts in corpus.systems.values() for text in texts])
    return _language_of_most(outputs)


def _language_of_most(sample: list[str]) -> str:
    counts = Counter(language for language in map(language_of, sample) if language != UNKNOWN)
    if not counts:  # each is too short to tell
        joined = " ".join(sample)
        return UNKNOWN if joined.isascii() else language_of(joined)
    language, count = counts.most_common(1)[0]
    return language if count >= _USUAL_SHARE * counts.total() else UNKNOWN


def _uses_full_stops(outputs: Sequence[str]) -> bool:
    """Whether nearly all of a system's outputs end as a sentence does."""
    closed = [ends_a_sentence(each) for each in _sample(outputs)]
    return len(closed) >= _FEWEST_OUTPUTS and sum(closed) >= _USUAL_SHARE * len(closed)


def _sample(texts: Sequence[str]) -> list[str]:
    # Sorted first, so that the order of the segments cannot change a finding.
    return sorted(texts)[:: max(1, len(texts) // _SAMPLED_TEXTS)]
