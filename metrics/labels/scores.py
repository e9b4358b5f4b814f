"""Columns of scores: which system and which label each belongs to."""

import re
from collections.abc import Mapping

import numpy as np

from ..arrays import Floats
from ..wording import quoted
from .columns import SCORE_WORDS

_POSITIVE = ("1", "+1", "true", "yes", "y", "positive", "pos", "spam")


def positive_label(labels: set[str]) -> str:
    """Of two classes. Failing a usual name it is the later one, as in scikit-learn."""
    return next((label for label in sorted(labels) if label.lower() in _POSITIVE), max(labels))


def decided(scores: Mapping[str, Floats], labels: set[str]) -> list[str]:
    """The label with the highest score. A lone score of two classes is cut at 0.5."""
    if len(scores) == 1:
        ((label, values),) = scores.items()
        return [label if value >= 0.5 else min(labels - {label}) for value in values]
    names = list(scores)
    return [names[best] for best in np.argmax(list(scores.values()), axis=0)]


def owner_and_label(
    name: str, systems: list[str], labels: set[str]
) -> tuple[str | None, str | None]:
    """From a column's name such as "bert:positive", "p_spam" or "svm_score"."""

    def found(options: list[str], text: str) -> str | None:
        ordered = sorted(options, key=lambda option: (-len(option), option))
        patterns = ((o, rf"(?<![^\W_]){re.escape(o)}(?![^\W_])") for o in ordered)
        return next((o for o, pattern in patterns if re.search(pattern, text, re.IGNORECASE)), None)

    owner = found(systems, name)
    rest = re.sub(re.escape(owner), " ", name, count=1, flags=re.IGNORECASE) if owner else name
    return owner, found([label for label in labels if label not in SCORE_WORDS], rest)


def of_two_classes(
    name: str, values: Floats, labels: set[str], predicted: list[str] | None
) -> tuple[str, Floats, str]:
    """A score that names no label: the label that it is for, its values, and how that is known."""
    positive = positive_label(labels)
    said = np.array(predicted or []) == positive
    if predicted and said.any() and not said.all():
        if values.min() >= 0.5 and values.max() <= 1 and _overlap(values[said], values[~said]):
            notice = f"{quoted(name)} was read as the confidence in the predicted label."
            return positive, np.where(said, values, 1 - values), notice
        if values[said].max() < values[~said].min():
            positive = min(labels - {positive})
    return positive, values, f"{quoted(name)} was read as the score of {quoted(positive)}."


def _overlap(one: Floats, other: Floats) -> bool:
    return bool(one.min() < other.max() and other.min() < one.max())
