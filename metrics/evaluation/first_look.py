"""A verdict on a random sample, to show while a large corpus is still being scored."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import seeded
from ..core.corpus import Corpus
from .evaluate import Evaluation, evaluate
from .groups import SINGLE_SEGMENTS, grouping_tag
from .plan import Plan

_SAMPLE_CHARACTERS = 250_000  # of outputs: about a second's work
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


def sample_size(corpus: Corpus, plan: Plan) -> int:
    """The segments of a first look, or 0 if the whole verdict comes soon enough.

    There is none where a sample of segments would break up their groups.
    """
    if corpus.pool or corpus.sampling or plan.tag or grouping_tag(corpus, plan.resample_by):
        return 0
    characters = sum(sum(map(len, outputs)) for outputs in corpus.systems.values())
    size = max(_FEWEST_SEGMENTS, len(corpus) * _SAMPLE_CHARACTERS // max(1, characters))
    return size if size * _LEAST_SAVING <= len(corpus) else 0


def first_look(corpus: Corpus, plan: Plan) -> FirstLook:
    drawn = seeded(0).choice(len(corpus), sample_size(corpus, plan), replace=False)
    sample = corpus.with_segments(np.sort(drawn).tolist())
    quick = (each for each in plan.metrics if each.reads_text and not each.card.needs_model)
    metrics = tuple(each.fitted_to(corpus) for each in quick if not each.sends_text)
    plan = replace(plan, metrics=metrics, question=None, resample_by=SINGLE_SEGMENTS)
    return FirstLook(evaluate(sample, plan), len(corpus))
