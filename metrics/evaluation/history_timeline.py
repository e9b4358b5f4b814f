"""A history's runs and questions: which run had which question, and in what words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ..core.arrays import Flags, Ints
from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.read_spec import Missing
from ..core.wording import listed, quoted
from ..reading.cells import tidied
from ..reading.table import unique_names


class Outputs(NamedTuple):
    """Where one run's outputs for one question are."""

    edition: int
    system: int
    segments: range  # one for each sample


@dataclass(frozen=True, eq=False)
class Timeline:
    """Runs that were asked the same questions share an edition, which is an ordinary corpus."""

    runs: tuple[str, ...]  # oldest first
    editions: tuple[Corpus, ...]
    skips_failed: bool  # whether a failed request is left out, or counts as an empty answer

    @classmethod
    def of(cls, corpus: Corpus, order: Sequence[str] = ()) -> Self:
        """The corpus's history, or else its systems as runs. Those in `order` come first."""
        names, editions = corpus.runs or (tuple(corpus.systems), (corpus,))
        ordered = dict.fromkeys([*(name for name in order if name in names), *names])
        skips_failed = bool(corpus.reading and corpus.reading.spec.missing == Missing.SKIP)
        return cls(tuple(ordered), editions, skips_failed)

    @cached_property
    def ids(self) -> list[str]:
        """Of all the questions, in the order in which they came."""
        oldest_first = dict.fromkeys(self.edition_of)
        return list(dict.fromkeys(name for at in oldest_first for name in self._own_ids[at]))

    @cached_property
    def edition_of(self) -> list[int]:
        """By run, the number of its edition."""
        numbers = {name: at for at, each in enumerate(self.editions) for name in each.systems}
        return [numbers[name] for name in self.runs]

    def runs_in(self, edition: int) -> list[int]:
        """The run that each of an edition's systems is."""
        return [self._run_numbers[name] for name in self.editions[edition].systems]

    @cached_property
    def questions_in(self) -> list[Ints]:
        """By edition, the number of each of its questions."""
        numbers = {name: at for at, name in enumerate(self.ids)}
        return [np.array([numbers[name] for name in ids]) for ids in self._own_ids]

    @cached_property
    def is_asked(self) -> Flags:
        """Runs x questions."""
        asked: Flags = self._places[self.edition_of] >= 0
        return asked

    @cached_property
    def has_failed(self) -> Flags:
        """Runs x questions: whether any of its requests failed."""
        failed = np.zeros_like(self.is_asked)
        for edition, questions in zip(self.editions, self.questions_in, strict=True):
            own = edition.sampling.question_of if edition.sampling else np.arange(len(edition))
            for name, segments in edition.failed.items():
                failed[self._run_numbers[name], questions[own[list(segments)]]] = True
        return failed

    @cached_property
    def is_reworded(self) -> Flags:
        """Runs x questions: whether its source or references are not as they last were."""
        reworded = np.zeros_like(self.is_asked)
        last: dict[int, tuple[str, ...]] = {}
        for run, edition in enumerate(self.edition_of):
            if run and edition == self.edition_of[run - 1]:
                continue
            corpus = self.editions[edition]
            for question, at in zip(
                self.questions_in[edition].tolist(), _firsts(corpus), strict=True
            ):
                texts = (corpus.source_of(at), *(() if corpus.pool else corpus.references[at]))
                if texts != (before := last.get(question, texts)):
                    reworded[run, question] = set(map(tidied, texts)) != set(map(tidied, before))
                last[question] = texts
        return reworded

    @cached_property
    def questions(self) -> Corpus:
        """A segment for each question, with its texts and an output from the last run that had it."""
        last_runs = len(self.runs) - 1 - self.is_asked[::-1].argmax(axis=0)
        outputs, references, sources = [], [], []
        tags: dict[str, list[str]] = {name: [] for name in self.editions[0].tags}
        for question, run in enumerate(last_runs.tolist()):
            edition, _, segments = self.outputs_of(run, question)
            corpus, at = self.editions[edition], segments[0]
            outputs.append(corpus.systems[self.runs[run]][at])
            references.append(corpus.references[at])
            sources.append(corpus.source_of(at))
            for name, values in tags.items():
                values.append(corpus.tags[name][at])
        is_pool = self.editions[0].pool
        return Corpus(
            {"latest": outputs},
            references[:1] if is_pool else references,
            ids=self.ids,
            sources=sources if any(sources) else None,
            tags=tags,
            pool=is_pool,
            clean=False,
        )

    def outputs_of(self, run: int, question: int) -> Outputs:
        """For a question that the run had."""
        edition, name = self.edition_of[run], self.runs[run]
        corpus, at = self.editions[edition], int(self._places[edition, question])
        segments = corpus.sampling.segments_of(name, at) if corpus.sampling else range(at, at + 1)
        return Outputs(edition, corpus.system_number(name), segments)

    @cached_property
    def _run_numbers(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.runs)}

    @cached_property
    def _own_ids(self) -> list[list[str]]:
        return [unique_names(list(each.question_ids)) for each in self.editions]

    @cached_property
    def _places(self) -> Ints:
        """Editions x questions: the question's number in the edition, or -1."""
        places = np.full((len(self.editions), len(self.ids)), -1)
        for edition, questions in enumerate(self.questions_in):
            places[edition, questions] = np.arange(len(questions))
        return places


def check_order(order: Sequence[str], corpus: Corpus) -> None:
    """Refuses an order that does not name each run."""
    names = corpus.runs.names if corpus.runs else list(corpus.systems)
    if order and set(order) != set(names):
        raise InputError(f"The order must name each run: {listed(map(quoted, names), most=20)}.")


def _firsts(corpus: Corpus) -> Sequence[int]:
    """Each question's first segment."""
    return corpus.sampling.starts.tolist() if corpus.sampling else range(len(corpus))
