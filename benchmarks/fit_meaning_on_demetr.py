"""Fixes the weights of `meaning.variant=fitted`, on DEMETR and nothing else. About 7 CPU minutes.

Each fault makes two contests. In the plain one the correct translation faces its changed twin. In
the hard one the correct translation is the reference, so the human translation, a paraphrase, faces
a near copy with a fault. The even lines fix the weights, and the odd lines are held out.
"""

import numpy as np
from scipy.optimize import minimize

from metrics import Corpus
from metrics.core.arrays import Floats
from metrics.scorers.engine import measure
from metrics.scorers.learned.meaning_fitted import WEIGHTS
from metrics.scorers.registry import configure

from .finding_data import HARMLESS_CHANGES, demetr_items


def rows_of(variant: str, corpus: Corpus) -> Floats:
    """Good and bad, by contest: the score, its parts, and a 1."""
    metrics = configure("meaning", {"meaning.variant": variant})
    return measure(corpus, metrics)["meaning"].scored_rows


def main() -> None:
    contests = [
        (line, is_hard, reference, good, bad)
        for line, item in enumerate(demetr_items())
        if line % 5 < 2  # 200 of the 500
        for change, bad in item["changed"].items()
        if change not in HARMLESS_CHANGES
        for is_hard, reference, good in [
            (False, item["reference"], item["correct"]),
            (True, item["correct"], item["reference"]),
        ]
    ]
    lines, hard, references, goods, bads = zip(*contests, strict=True)
    corpus = Corpus({"good": goods, "bad": bads}, references)
    is_held_out, is_hard = np.array(lines) % 2 == 1, np.array(hard)
    rows = {variant: rows_of(variant, corpus) for variant in ("blend", "fitted")}
    good, bad = rows["fitted"][:, ~is_held_out, 1:]

    def loss(weights: Floats) -> float:
        return float(np.mean(np.logaddexp(0, -good @ weights) + np.logaddexp(0, bad @ weights)))

    fitted = minimize(loss, np.zeros(good.shape[1])).x
    for name, weight in zip([*WEIGHTS, "intercept"], fitted, strict=True):
        print(f"{name}: {weight:.2f}")
    for variant, each in rows.items():
        wins = each[0, :, 0] > each[1, :, 0]
        for name, chosen in (("plain", is_held_out & ~is_hard), ("hard", is_held_out & is_hard)):
            print(
                f"{variant} wins {wins[chosen].mean():.1%} of {chosen.sum()} held-out {name} ones"
            )


if __name__ == "__main__":
    main()
