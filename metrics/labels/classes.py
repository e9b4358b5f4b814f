"""Accuracy, precision, recall and F1 from scikit-learn, with intervals from counts per unit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..core.arrays import Floats, Ints, f_score, ratio
from ..evaluation.bootstrap import Bootstrap, Estimate

NOTHING = ""  # the label of a span that only the other side has
MEANS = ("micro", "macro", "weighted")
PARTS = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Row:
    precision: Estimate
    recall: Estimate
    f1: Estimate
    support: int
    predicted: int
    correct: int

    @property
    def parts(self) -> dict[str, Estimate]:
        return dict(zip(PARTS, (self.precision, self.recall, self.f1), strict=True))


@dataclass(frozen=True)
class ClassScores:
    accuracy: Estimate
    labels: dict[str, Row]  # the commonest in gold first
    means: dict[str, Row]
    confusion: Counter[tuple[str, str]]  # by (gold, predicted)


def score_classes(
    gold: Sequence[str], predicted: Sequence[str], unit_of: Ints, units: int, bootstrap: Bootstrap
) -> ClassScores:
    from scipy.sparse import csr_array  # late: these two are slow to import
    from sklearn.metrics import accuracy_score, precision_recall_fscore_support

    support, found = Counter(gold), Counter(predicted)
    confusion = Counter(zip(gold, predicted, strict=True))
    labels = sorted(set(chain(support, found)) - {NOTHING}, key=lambda each: (-support[each], each))
    code = {label: at for at, label in enumerate([*labels, NOTHING])}
    true, said = (np.array([code[label] for label in side]) for side in (gold, predicted))

    # Counts weigh the distinct pairs, which spares scikit-learn passes over every token. Each
    # is repeated with no weight, or it would warn that so few repeats look like a regression.
    pairs = np.array([[code[one], code[other]] for one, other in confusion] * 3).T
    weights = np.array([*confusion.values(), *[0] * 2 * len(confusion)])
    settings = {"labels": range(len(labels)), "sample_weight": weights, "zero_division": 0}
    points = np.column_stack(
        [
            precision_recall_fscore_support(*pairs, average=mean, **settings)[:3]
            for mean in (None, *MEANS)
        ]
    )

    tallies = [
        csr_array((counted.astype(float), (codes, unit_of)), shape=(len(code), units))[:-1]
        for codes, counted in ((true, true == said), (said, said >= 0), (true, true >= 0))
    ]
    resampled = bootstrap.run(
        units, lambda drawn: _from_counts(*((t @ drawn.T).T for t in tallies))
    )

    def row(at: int, its_labels: list[str]) -> Row:
        precision, recall, f1 = (
            Estimate(float(points[part, at]), resampled[name][:, at])
            for part, name in enumerate(PARTS)
        )
        counts = [(support[each], found[each], confusion[each, each]) for each in its_labels]
        return Row(precision, recall, f1, *map(sum, zip(*counts, strict=True)))

    accuracy = float(accuracy_score(*pairs, sample_weight=weights))
    return ClassScores(
        Estimate(accuracy, resampled["recall"][:, len(labels)]),  # micro recall is accuracy
        {label: row(at, [label]) for at, label in enumerate(labels)},
        {mean: row(at, labels) for at, mean in enumerate(MEANS, len(labels))},
        confusion,
    )


def _from_counts(correct: Floats, found: Floats, support: Floats) -> dict[str, Floats]:
    """Precision, recall and F1 from resampled counts.

    A row for each resample; a column for each label, then for each of MEANS.
    """

    def parts(correct: Floats, found: Floats, support: Floats) -> list[Floats]:
        precision, recall = ratio(correct, found), ratio(correct, support)
        return [precision, recall, f_score(precision, recall)]

    is_drawn = found + support > 0
    micro = parts(correct.sum(1), found.sum(1), support.sum(1))
    values = {}
    for name, each, pooled in zip(PARTS, parts(correct, found, support), micro, strict=True):
        macro = ratio(each.sum(1), is_drawn.sum(1))
        weighted = ratio((each * support).sum(1), support.sum(1))
        means = np.where(is_drawn.any(1), [pooled, macro, weighted], np.nan)
        values[name] = np.column_stack([np.where(is_drawn, each, np.nan), means.T])
    return values
