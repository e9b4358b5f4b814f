"""Notes that say how intervals and tests were made, and what they cannot show."""

from collections.abc import Iterable, Sequence

from ..core.wording import counted, listed, quoted
from ..evaluation.significance import SIGNIFICANT, Method, MetricComparison
from .sheet import format_value

AGAINST_BASELINE = "against the baseline, two-sided, with Holm's correction over the systems"
SIZE_IGNORES_GROUPS = (
    "These figures take segments as independent. Where they come in groups, more are needed."
)


def method_notes(comparisons: Sequence[MetricComparison], tested: str, tests: int) -> list[str]:
    """Say how the intervals and tests were made.

    `tested` says what was tested, after the test's name. `tests` is how many the correction covers.
    """
    labels: dict[Method, list[str]] = {}
    for each in comparisons:
        labels.setdefault(each.method, []).append(each.measurement.metric.label)
    notes = []
    for method, metrics in labels.items():
        # Metrics that leave out segments may have fewer groups than the others.
        whose = f"{listed(metrics)}: " if len(labels) > 1 else ""
        notes.append(
            f"{whose}95% bootstrap intervals. {method.test_name} {tested}; "
            f"{method.resamples:,} resamples, seed {method.seed}."
        )
        notes += grouping_note(method) + least_p_note(method, tests)
    return notes


def method_with_most_groups(comparisons: Iterable[MetricComparison]) -> Method | None:
    """Return one method to describe them all. They differ only in their number of groups."""
    methods = (each.method for each in comparisons)
    return max(methods, key=lambda method: method.groups, default=None)


def grouping_note(method: Method) -> list[str]:
    """Say which groups were resampled whole. There is no note if single segments were."""
    if not method.groups:
        return []
    if not method.resample_by:
        return [f"The samples of each of the {method.groups:,} questions are resampled together."]
    return [
        f"Resampled by {quoted(method.resample_by)}: intervals and tests take its {method.groups:,} "
        "groups whole, and the bootstrap is widened by Student's t for their number."
    ]


def least_p_note(method: Method, tests: int) -> list[str]:
    """Warn if there are too few groups or resamples for any gap to be significant."""
    if tests * method.least_p < SIGNIFICANT:
        return []
    least = format_value(min(1.0, tests * method.least_p), "p")
    few = "resamples"
    if method.is_exact:
        few = "groups" if method.resample_by else "questions"
    return [f"With so few {few} for {counted(tests, 'test')}, p cannot fall below {least}."]
