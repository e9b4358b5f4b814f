"""Fixes the weight in `meaning`, on model-written contrasts that no reported figure uses.

The rule: the least weight, in steps of 0.05, that ranks as many paraphrases above their
corrupted twins as any weight does. The least, because similarity is what grades wording.
"""

import csv
from pathlib import Path

import numpy as np

from metrics import score

WEIGHTS = np.arange(21) / 20


def main() -> None:
    with Path(__file__).with_name("meaning_contrasts.tsv").open(encoding="utf-8") as file:
        contrasts = list(csv.DictReader(file, delimiter="\t"))
    leads = []
    for each in contrasts:
        good, bad = (
            score(each[side], each["reference"], "meaning")["meaning"].parts
            for side in ("good", "bad")
        )
        leads.append([good[part] - bad[part] for part in ("similarity", "agreement")])
    passed = (np.array(leads) @ [1 - WEIGHTS, WEIGHTS] > 0).sum(axis=0)
    for weight, count in zip(WEIGHTS, passed, strict=True):
        print(f"{weight:.2f}  {count} of {len(contrasts)}")
    print(f"Weight: {WEIGHTS[passed.argmax()]:.2f}")


if __name__ == "__main__":
    main()
