"""Applies a person's corrections to the grades of `correct`."""

from dataclasses import replace

import numpy as np

from ..core.measurement import Measurement
from ..scorers.answers.correct import Correct
from ..scorers.answers.corrections import Corrections
from ..scorers.answers.grade import Status
from .marks import Scale
from .people import People
from .verdict import Evidence


def corrected(evidence: Evidence, corrections: Corrections) -> Evidence:
    deciding, beside = (
        [regraded(each, corrections) for each in some]
        for some in (evidence.deciding, evidence.beside)
    )
    return replace(evidence, deciding=deciding, beside=beside)


def corrections_with(people: People) -> Corrections:
    """The corrections, and also marks of right or wrong that are no sample, for their own outputs."""
    if not people.doubt or people.marks.scale != Scale.RIGHT_OR_WRONG:
        return people.corrections
    outputs, values = list(people.corpus.systems.values()), people.marks.values
    grades = {
        (segment, outputs[system][segment]): bool(values[system, segment] > 0.5)
        for system, segment in np.argwhere((values < 0.5) | (values > 0.5)).tolist()
    }
    return replace(people.corrections, grades=grades | dict(people.corrections.grades))


def regraded(measurement: Measurement, corrections: Corrections) -> Measurement:
    """Grades only the corrected segments again."""
    if (
        not corrections.segments
        or not isinstance(measurement.metric, Correct)
        or measurement.rows is None
    ):
        return measurement
    metric, corpus = replace(measurement.metric, corrections=corrections), measurement.corpus
    rows = measurement.rows.copy()
    for segment in corrections.segments.intersection(measurement.scored_segments.tolist()):
        grades = metric.grades(corpus, segment, [each[segment] for each in corpus.systems.values()])
        rows[:, segment, :-1] = np.eye(len(Status))[[grade.status for grade in grades]]
    return replace(measurement, metric=metric, rows=rows)
