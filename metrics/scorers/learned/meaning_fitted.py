"""The fitted variant of `meaning`: a logistic regression on four features."""

from collections import Counter
from itertools import pairwise

import numpy as np

from ...core.arrays import Floats
from ...core.evidence import Working
from ...text.passage import Passage
from .inference import CONTRADICTS, ENTAILS

# From benchmarks/fit_meaning_on_demetr.py, which reads DEMETR and nothing else.
WEIGHTS = {"similarity": 3.94, "entails": 0.36, "contradicts": -0.7, "repeats": -2.8}
INTERCEPT = -7.78
_SUREST = 1e-6  # a probability is kept this far from 0 and 1


def repeats(candidate: str, reference: str) -> int:
    """Count the candidate's repeats of word pairs, beyond those that the reference has too."""
    ours, theirs = (Counter(pairwise(Passage(text).words)) for text in (candidate, reference))
    return sum(max(0, count - max(1, theirs[pair])) for pair, count in ours.items())


def features(similarity: Floats, forward: Floats, backward: Floats, repeated: list[int]) -> Floats:
    """A row for each pair, with a column for each of WEIGHTS.

    Log-odds keep the difference between 0.98 and 0.995, which is often all that marks a fault.
    """
    odds = (_log_odds(forward) + _log_odds(backward)) / 2
    return np.column_stack([similarity, odds[:, ENTAILS], odds[:, CONTRADICTS], np.log1p(repeated)])


def probability(features: Floats) -> Floats:
    """Apply the regression: the probability that each candidate keeps its reference's meaning."""
    evidence = features @ np.array(list(WEIGHTS.values())) + INTERCEPT
    return np.asarray(1 / (1 + np.exp(-evidence)))


def add_steps(working: Working, label: str, features: Floats) -> None:
    """Add the regression's arithmetic for one pair to a working."""
    names = "Similarity", "Log-odds of entails", "Log-odds of contradicts"
    values = [working.step(name, value) for name, value in zip(names, features, strict=False)]
    values.append(working.step("Repeats", features[3], "ln(1 + {})", round(np.expm1(features[3]))))
    terms = [number for pair in zip(WEIGHTS.values(), values, strict=True) for number in pair]
    total = np.dot(list(WEIGHTS.values()), values) + INTERCEPT
    evidence = working.step("Evidence", total, "{} × {} + " * len(values) + "{}", *terms, INTERCEPT)
    working.step(label, 1 / (1 + np.exp(-evidence)), "1 / (1 + exp({}))", -evidence)


def _log_odds(probabilities: Floats) -> Floats:
    kept = np.clip(probabilities, _SUREST, 1 - _SUREST)
    return np.asarray(np.log(kept / (1 - kept)))
