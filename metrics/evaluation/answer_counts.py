"""What became of each system's answers: right, wrong, not found or declined, and pass@k."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import comb
from statistics import fmean

import numpy as np

from ..core import progress
from ..core.measurement import Measurement
from ..scorers.answers.correct import Correct, majority_is_right
from ..scorers.answers.grade import Status


@dataclass(frozen=True)
class SampleFigures:
    k: int  # the fewest samples that any question has
    pass_at_k: float  # the chance that one of k samples is right
    majority: float  # the share of questions whose commonest answer is right


@dataclass(frozen=True)
class AnswerCounts:
    segments: Mapping[Status, tuple[int, ...]]
    samples: SampleFigures | None  # if its questions have several


def answer_counts(measurement: Measurement, system: int) -> AnswerCounts:
    """One system's, from a measurement of `correct` that has a score."""
    assert measurement.rows is not None
    corpus, rows = measurement.corpus, measurement.rows[system]
    name, sampling = list(corpus.systems)[system], corpus.sampling
    is_counted = rows[:, -1] > 0
    figures = None
    if sampling:
        questions = np.flatnonzero(is_counted[sampling.starts]).tolist()
        samples = [sampling.segments_of(name, question) for question in questions]
        is_counted = np.isin(np.arange(len(corpus)), np.concatenate(samples))
        figures = _sample_figures(measurement, name, samples)
    segments = {
        status: tuple(np.flatnonzero(is_counted & (rows[:, status] > 0)).tolist())
        for status in Status
    }
    return AnswerCounts(segments, figures)


def pass_at_k(samples: int, right: int, k: int) -> float:
    """The unbiased estimate of Chen et al. 2021: 1 - C(samples - right, k) / C(samples, k)."""
    return 1 - comb(samples - right, k) / comb(samples, k)


def _sample_figures(measurement: Measurement, system: str, samples: list[range]) -> SampleFigures:
    metric, corpus = measurement.metric, measurement.corpus
    assert isinstance(metric, Correct)
    outputs, k = corpus.systems[system], min(map(len, samples))
    passes, votes = [], []
    for segments in progress.with_checkpoints(samples):
        grades = list(metric.grades(corpus, segments[0], (outputs[at] for at in segments)))
        right = sum(grade.status == Status.RIGHT for grade in grades)
        passes.append(pass_at_k(len(grades), right, k))
        votes.append(majority_is_right(grades))
    return SampleFigures(k, fmean(passes), fmean(votes))
