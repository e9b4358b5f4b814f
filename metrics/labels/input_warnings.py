"""Warns of mistakes in the input that would otherwise pass for a system's errors."""

from itertools import chain, groupby
from math import isclose

from ..core.wording import listed, quoted
from .model import Labelling, Task

_TOTALS = ("total", "sum", "mean", "average")


def input_warnings(labelling: Labelling) -> list[str]:
    """Warnings about a row of totals, labels that differ in case, and labels unknown to gold."""
    if labelling.task == Task.NUMBERS:
        *others, last = map(float, labelling.gold)
        is_sum = len(others) > 3 and last != 0 and isclose(sum(others), last)
        if is_sum or labelling.texts[-1].lower().rstrip(":") in _TOTALS:
            place = labelling.places[-1]
            return [f"The last row ({place}) may be a total, but it is scored as an item."]
        return []
    return _case_warnings(labelling) + _label_set_warnings(labelling)


def _case_warnings(labelling: Labelling) -> list[str]:
    labels = sorted(
        set(chain(labelling.gold, *labelling.systems.values())),
        key=lambda each: (each.lower(), each),
    )
    variants = [run for _, each in groupby(labels, str.lower) if len(run := list(each)) > 1]
    return [
        f"{listed(map(quoted, run))} differ only in case, and count as different labels."
        for run in variants[:3]
    ]


def _label_set_warnings(labelling: Labelling) -> list[str]:
    gold = set(labelling.gold)
    return [
        f"{quoted(name)} gives {listed(map(quoted, sorted(set(labels))))}, and none of these is a gold "
        f"label ({listed(map(quoted, sorted(gold)))}). It may be for another task, or name its labels otherwise."
        for name, labels in labelling.systems.items()
        if gold.isdisjoint(labels)
    ]
