"""ROC and precision-recall curves of one label against the rest."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Flags, Floats, ratio, run_starts
from ..evaluation.bootstrap import Bootstrap, Estimate


@dataclass(frozen=True)
class Line:
    x: Floats
    y: Floats
    thresholds: Floats


@dataclass(frozen=True)
class Curves:
    roc: Line
    precision_recall: Line
    auc: Estimate
    average_precision: Estimate
    share: float  # of items that have the label: the precision of guessing


def curves_of(has_label: Flags, scores: Floats, bootstrap: Bootstrap) -> Curves:
    """One label's ROC and precision-recall curves. Some items must have the label, and some not."""
    from sklearn import metrics  # late: slow to import

    order = np.argsort(-scores, kind="stable")
    cuts = np.flatnonzero(run_starts(scores[order]))  # type: ignore[arg-type]

    def areas(drawn: Floats) -> dict[str, Floats]:
        hits, alarms = (
            np.add.reduceat((drawn * side)[:, order], cuts, axis=1)
            for side in (has_label, ~has_label)
        )
        found, pairs = hits.cumsum(1), hits.sum(1) * alarms.sum(1)
        auc = ratio((alarms * (found - hits / 2)).sum(1), pairs)
        average = ratio((hits * ratio(found, found + alarms.cumsum(1))).sum(1), hits.sum(1))
        return {"auc": np.where(pairs, auc, np.nan), "average": np.where(pairs, average, np.nan)}

    resampled = bootstrap.run(len(scores), areas)
    precision, recall, thresholds = metrics.precision_recall_curve(has_label, scores)
    return Curves(
        Line(*metrics.roc_curve(has_label, scores)),
        Line(recall[::-1], precision[::-1], np.append(thresholds, np.inf)[::-1]),
        Estimate(float(metrics.roc_auc_score(has_label, scores)), resampled["auc"]),
        Estimate(float(metrics.average_precision_score(has_label, scores)), resampled["average"]),
        float(has_label.mean()),
    )
