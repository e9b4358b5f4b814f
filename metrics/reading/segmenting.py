"""Turns the joined rows into a corpus's segments, with a segment for each sample of a question."""

from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from ..core.corpus import Corpus, RatingCell
from ..core.read_spec import Missing, ReadSpec
from ..core.sampling import Sampling
from .parts import Part
from .rows import Output

T = TypeVar("T")

_FAILED = (Output(None),)


@dataclass(frozen=True)
class MissingOutputs:
    """By system, the questions that it has no row for, and those with a failed request."""

    absent: dict[str, list[int]]
    failed: dict[str, list[int]]  # a question comes once for each sample that failed
    treatment: Missing

    @classmethod
    def of(cls, whole: Part, treatment: Missing) -> "MissingOutputs":
        absent, failed = {}, {}
        for name, outputs in whole.outputs.items():
            absent[name] = [at for at, samples in enumerate(outputs) if not samples]
            failed[name] = [
                at for at, samples in enumerate(outputs) for each in samples if each.text is None
            ]
        return cls(_without_empty(absent), _without_empty(failed), treatment)

    @property
    def skips_absent(self) -> bool:
        return self.treatment != Missing.EMPTY

    @property
    def skips_failed(self) -> bool:
        return self.treatment == Missing.SKIP

    @property
    def left_out(self) -> set[int]:
        """The questions that are left out for every system."""
        absent = chain(*self.absent.values()) if self.skips_absent else ()
        return {*absent, *(chain(*self.failed.values()) if self.skips_failed else ())}


def corpus_of(whole: Part, missing: MissingOutputs, spec: ReadSpec) -> Corpus:
    left_out = missing.left_out
    questions = [at for at in range(whole.size) if at not in left_out]
    ids = tuple(whole.ids[at] if whole.ids else str(at + 1) for at in questions)
    samples = {
        name: [each[at] or _FAILED for at in questions] for name, each in whole.outputs.items()
    }
    sampling = Sampling(ids, {name: tuple(map(len, each)) for name, each in samples.items()})
    has_samples = sampling.sizes.max() > 1
    # Each segment's question, among those that are kept, and the number of its sample.
    places = [(at, n) for at, size in enumerate(sampling.sizes.tolist()) for n in range(size)]

    def by_segment(values: list[T]) -> list[T]:
        return [values[questions[at]] for at, _ in places] if values else []

    outputs = {
        name: [each[at][number % len(each[at])] for at, number in places]
        for name, each in samples.items()
    }
    reasons = {name: [output.finish_reason for output in each] for name, each in outputs.items()}
    corpus = Corpus(
        {name: [output.text for output in each] for name, each in outputs.items()},
        (whole.references if spec.pool else by_segment(whole.references)) or [()] * len(places),
        ids=[f"{ids[at]}/{number + 1}" for at, number in places] if has_samples else ids,
        sources=by_segment(whole.sources) or None,
        tags={name: by_segment(tags) for name, tags in whole.tags.items()},
        pool=spec.pool,
        ratings=_ratings(whole.ratings, questions, sampling),
        units=by_segment(whole.units) or None,
        finish_reasons={name: each for name, each in reasons.items() if any(each)},
        clean=spec.clean,
    )
    return corpus.with_sampling(sampling) if has_samples else corpus


def _ratings(cells: list[RatingCell], questions: list[int], sampling: Sampling) -> list[RatingCell]:
    """Each cell, moved to every segment that holds the output which it is about."""
    number_of = {question: number for number, question in enumerate(questions)} if cells else {}
    starts, sizes = sampling.starts.tolist(), sampling.sizes.tolist()
    moved = []
    for cell in cells:
        if (at := number_of.get(cell.segment)) is not None:
            step = sampling.counts[cell.system][at] if cell.system in sampling.counts else sizes[at]
            segments = range(starts[at] + cell.sample, starts[at] + sizes[at], step)
            moved += [cell._replace(segment=segment, sample=0) for segment in segments]
    return moved


def _without_empty(by_system: dict[str, list[int]]) -> dict[str, list[int]]:
    return {name: questions for name, questions in by_system.items() if questions}
