"""Columns of scores: which system and which label each belongs to."""

import re
from collections.abc import Mapping

import numpy as np

from ..core.arrays import Floats
from ..core.errors import InputError
from ..core.wording import quoted
from ..reading.names import PROBABILITY, as_part_of_a_name
from ..reading.table import Table

_POSITIVE = ("1", "+1", "true", "yes", "y", "positive", "pos", "spam")


def attach_scores(
    table: Table, given: dict[str, Floats], labels: set[str], systems: dict[str, list[str]]
) -> tuple[dict[str, dict[str, Floats]], list[str]]:
    """Scores by system and label. Fills in the predictions of systems that have only scores."""
    scores: dict[str, dict[str, Floats]] = {}
    notices = []
    order = [column.name for column in table.columns]
    with_labels = [name for name in systems if systems[name]]
    for name, values in given.items():
        owner, label = _owner_and_label(name, with_labels, labels)
        if name in systems:
            owner, label = name, None
        elif not owner and (":" in name or not with_labels):
            owner = name.rpartition(":")[0].strip() or ("scores" if label else name)
        elif not owner:
            before = [each for each in with_labels if order.index(each) < order.index(name)]
            owner = (before or with_labels[:1])[-1]
        if label is None and len(labels) == 2 and ":" not in name:
            label, values, notice = _of_two_classes(name, values, labels, systems.get(owner))
            notices.append(notice)
        if label is None:
            notices.append(
                f"{quoted(name)} names no gold label, so it gives no curve. Name a column of scores "
                f"for its label, as in {quoted(f'{owner}:{min(labels)}', 80)}."
            )
        else:
            scores.setdefault(owner, {})[label] = values
    for owner, its_scores in scores.items():
        if not systems.get(owner):
            if len(labels) < 2 or (len(labels) > 2 and len(its_scores) < len(labels)):
                raise InputError(
                    f"{quoted(owner)} needs predicted labels, or a score for each of two or more gold labels."
                )
            systems[owner] = _top_labels(its_scores, labels)
            rule = "a score of 0.5 or more" if len(its_scores) == 1 else "the highest score"
            notices.append(f"{quoted(owner)} gives only scores, so {rule} decides its label.")
    if not systems:
        raise InputError(f"{table.name} has no predicted labels. {' '.join(notices[:1])}")
    return scores, notices


def _positive_label(labels: set[str]) -> str:
    """The positive one of two classes: by a usual name, or else the later, as in scikit-learn."""
    return next((label for label in sorted(labels) if label.lower() in _POSITIVE), max(labels))


def _top_labels(scores: Mapping[str, Floats], labels: set[str]) -> list[str]:
    """The label with the highest score. A lone score of two classes is cut at 0.5."""
    if len(scores) == 1:
        ((label, values),) = scores.items()
        return [label if value >= 0.5 else min(labels - {label}) for value in values]
    names = list(scores)
    return [names[best] for best in np.argmax(list(scores.values()), axis=0)]


def _owner_and_label(
    name: str, systems: list[str], labels: set[str]
) -> tuple[str | None, str | None]:
    """The system and label in a column's name, such as "bert:positive", "p_spam" or "svm_score"."""

    def found(options: list[str], text: str) -> str | None:
        ordered = sorted(options, key=lambda option: (-len(option), option))
        return next((each for each in ordered if as_part_of_a_name(each).search(text)), None)

    owner = found(systems, name)
    rest = re.sub(re.escape(owner), " ", name, count=1, flags=re.IGNORECASE) if owner else name
    return owner, found([label for label in labels if label not in PROBABILITY], rest)


def _of_two_classes(
    name: str, values: Floats, labels: set[str], predicted: list[str] | None
) -> tuple[str, Floats, str]:
    """A score that names no label: the label that it is for, its values, and how that is known."""
    positive = _positive_label(labels)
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
