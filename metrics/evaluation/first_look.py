"""An early estimate: the verdict on a random sample, to show while the rest is being scored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import seeded
from ..core.corpus import Corpus
from ..core.metric import Metric
from ..scorers.engine import measure
from .evaluate import Evaluation, evaluate
from .groups import SINGLE_SEGMENTS, grouping_tag
from .plan import Plan

_SAMPLE_CHARACTERS = 250_000  # of outputs: about a second's work
_MODEL_SAMPLE_CHARACTERS = 20_000  # a few seconds' work for a model
_FEWEST_SEGMENTS = 50
_LEAST_SAVING = 3  # the corpus must be so many times the sample


@dataclass(frozen=True)
class FirstLook:
    evaluation: Evaluation
    segments: int  # of the whole corpus

    @property
    def caveat(self) -> str:
        sampled = len(self.evaluation.corpus)
        return (
            f"An estimate from a random {sampled:,} of the {self.segments:,} segments. "
            "The verdict on all of them will take its place, and may differ."
        )


def sample_size(corpus: Corpus, plan: Plan, models: Sequence[Metric] = ()) -> int:
    """The number of segments in a first look, or 0 if the whole verdict comes soon enough.

    It is also 0 where a sample of segments would break up their groups.
    """
    if corpus.pool or corpus.sampling or plan.tag or grouping_tag(corpus, plan.resample_by):
        return 0
    characters = sum(sum(map(len, outputs)) for outputs in corpus.systems.values())
    budget = _MODEL_SAMPLE_CHARACTERS if models else _SAMPLE_CHARACTERS
    size = max(_FEWEST_SEGMENTS, len(corpus) * budget // max(1, characters))
    return size if size * _LEAST_SAVING <= len(corpus) else 0


def first_look(corpus: Corpus, plan: Plan, models: Sequence[Metric] = ()) -> FirstLook:
    """Evaluate a random sample, with the plan's quick metrics and these model metrics."""
    drawn = seeded(0).choice(len(corpus), sample_size(corpus, plan, models), replace=False)
    sample = corpus.with_segments(np.sort(drawn).tolist())
    quick = [
        each.fitted_to(corpus)
        for each in plan.metrics
        if each.reads_text and not each.card.needs_model and not each.sends_text
    ]
    slow = [each.fitted_to(corpus) for each in models]
    plan = replace(plan, metrics=(*quick, *slow), question=None, resample_by=SINGLE_SEGMENTS)
    return FirstLook(evaluate(sample, plan, measure(sample, slow)), len(corpus))
