"""Picks the items and sentences that stand behind a number."""

from collections import Counter

import numpy as np

from .evaluation import SpanScores
from .model import Labelling
from .spans import Outcome


def commonest_confusion(confusion: Counter[tuple[str, str]]) -> tuple[str, str]:
    """(gold, predicted) of the commonest error, or of the commonest pair if there is none."""
    return max(confusion, key=lambda pair: (pair[0] != pair[1], confusion[pair]))


def items_with(labelling: Labelling, system: str, pair: tuple[str, str]) -> list[int]:
    pairs = zip(labelling.gold, labelling.systems[system], strict=True)
    return [item for item, each in enumerate(pairs) if each == pair]


def largest_errors(labelling: Labelling, system: str) -> list[int]:
    gold, predicted = (
        np.array(side, dtype=float) for side in (labelling.gold, labelling.systems[system])
    )
    return list(map(int, np.argsort(-np.abs(predicted - gold), kind="stable")))


def sentences_with(labelling: Labelling, spans: SpanScores, wanted: set[Outcome]) -> list[int]:
    marked = zip(
        spans.gold + spans.predicted, spans.gold_outcomes + spans.predicted_outcomes, strict=True
    )
    return sorted(
        {int(labelling.unit_of[span.start]) for span, outcome in marked if outcome in wanted}
    )
