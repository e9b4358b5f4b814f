"""What a model run's sample suggests so far, marked as an estimate."""

from collections.abc import Sequence

from ..estimates import SampleEstimate
from ..wording import listed
from .sheet import NO_VALUE, Heading, Sheet, Value, format_value, kind_of

_SYSTEMS_NAMED = 4


def estimate_sheet(estimates: Sequence[SampleEstimate], x100: bool = False) -> Sheet:
    systems = list(dict.fromkeys(name for each in estimates for name in each.systems))
    headings = [Heading("System"), *(Heading(f"{e.metric.title}, estimated") for e in estimates)]
    rows: list[list[Value]] = [
        [name, *(_figure(each, name, x100) for each in estimates)] for name in systems
    ]
    smallest = min(estimates, key=lambda each: each.sampled)
    note = (
        f"Estimates from {_sample(smallest)}, with 95% intervals for the final scores. "
        "The verdict and the exports do not use them."
    )
    return Sheet("Estimates", headings, rows, [note])


def estimate_sentence(estimate: SampleEstimate) -> str:
    figures = (f"{name} {_figure(estimate, name, x100=False)}" for name in estimate.systems)
    label = estimate.metric.label
    return f"Estimate of {label} from {_sample(estimate)}: {listed(figures, _SYSTEMS_NAMED)}."


def _sample(estimate: SampleEstimate) -> str:
    return f"a random {estimate.sampled:,} of {estimate.segments:,} segments"


def _figure(estimate: SampleEstimate, system: str, x100: bool) -> str:
    if system not in estimate.systems:
        return NO_VALUE
    at, kind = estimate.systems.index(system), kind_of(estimate.metric.card)
    score, low, high = (
        format_value(float(each[at]), kind, x100)
        for each in (estimate.scores, estimate.low, estimate.high)
    )
    return f"≈ {score} ({low} to {high})"
