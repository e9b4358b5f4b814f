"""A verdict on a random sample, to show while a large corpus is still being scored."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import seeded
from ..corpus.model import Corpus
from ..engine import measure
from ..findings.findings import Findings
from ..findings.registry import default_kinds
from ..findings.search import find
from ..metric import Metric
from .verdict import Verdict, verdict_on

_SAMPLE_CHARACTERS = 250_000  # of outputs: about a second's work
_FEWEST_SEGMENTS = 50
_LEAST_SAVING = 3  # the corpus must be so many times the sample


@dataclass(frozen=True)
class FirstLook:
    verdict: Verdict
    findings: Findings
    segments: int  # of the whole corpus

    @property
    def caveat(self) -> str:
        sampled = len(self.findings.corpus)
        return (
            f"An estimate from a random {sampled:,} of the {self.segments:,} segments. "
            "The verdict on all of them will take its place, and may differ."
        )


def sample_size(corpus: Corpus) -> int:
    """The segments of a first look, or 0 if the whole verdict comes soon enough."""
    characters = sum(sum(map(len, outputs)) for outputs in corpus.systems.values())
    size = max(_FEWEST_SEGMENTS, len(corpus) * _SAMPLE_CHARACTERS // max(1, characters))
    return size if size * _LEAST_SAVING <= len(corpus) and not corpus.pool else 0


def first_look(
    corpus: Corpus, headline: Sequence[Metric], baseline: str, kinds_off: Collection[str] = ()
) -> FirstLook:
    drawn = seeded(0).choice(len(corpus), sample_size(corpus), replace=False)
    sample = corpus.with_segments(np.sort(drawn).tolist())
    measured = measure(sample, [metric.fitted_to(corpus) for metric in headline])
    findings = find(sample, [kind for kind in default_kinds() if kind not in kinds_off])
    return FirstLook(verdict_on(measured.values(), findings, baseline), findings, len(corpus))
