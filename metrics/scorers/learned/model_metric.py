"""What every metric that runs a model shares."""

from dataclasses import dataclass

from ...core.metric import Metric
from .catalogue import revision


@dataclass(frozen=True)
class ModelMetric(Metric):
    """Its signature says which revision of each of its models gave the score."""

    def revisions(self) -> list[str]:
        return list(filter(None, map(revision, self.models())))
