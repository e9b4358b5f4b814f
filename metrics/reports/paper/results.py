"""The results that a paper reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...core.corpus import Corpus
from ...core.errors import InputError
from ...core.measurement import Measurement
from ...evaluation.significance import Method, MetricComparison, compare_systems
from ...evaluation.verdict import Verdict
from ..method_notes import method_with_most_groups


@dataclass(frozen=True)
class Results:
    """The scores and tests for a paper. At least one measurement has a score."""

    measurements: Sequence[Measurement]
    comparisons: Mapping[str, MetricComparison]  # by metric id; empty for bare scores
    baseline: int | None  # a dagger marks a system that differs from this one
    ranking: MetricComparison | None  # of all pairs, for a column of rank ranges
    x100: bool = False
    shows_intervals: bool = True
    verdict: Verdict | None = None  # if people have marked outputs

    @property
    def scored(self) -> list[Measurement]:
        return [each for each in self.measurements if each.rows is not None]

    @property
    def corpus(self) -> Corpus:
        return self.measurements[0].corpus

    @property
    def method(self) -> Method | None:
        return method_with_most_groups(self.comparisons.values())

    @property
    def has_intervals(self) -> bool:
        return self.shows_intervals and bool(self.comparisons)

    @property
    def has_daggers(self) -> bool:
        return self.baseline is not None and bool(self.comparisons) and len(self.corpus.systems) > 1


def results_of(
    measurements: Sequence[Measurement],
    baseline: str,
    method: Method,
    all_pairs: bool,
    x100: bool,
    shows_intervals: bool,
) -> Results:
    """Test the systems against the baseline. With `all_pairs`, also rank them by the first metric."""
    scored = [each for each in measurements if each.rows is not None]
    if not scored:
        why = measurements[0].reason if measurements else "Name its metrics with -m."
        raise InputError(f"There is no score for a table. {why}")
    settings = baseline, method.test, method.resamples, method.seed, method.resample_by
    ranking = None
    if all_pairs:
        ranking = next(iter(compare_systems(scored[:1], *settings, all_pairs=True).values()), None)
    number = scored[0].corpus.system_number(baseline)
    return Results(
        measurements, compare_systems(scored, *settings), number, ranking, x100, shows_intervals
    )
