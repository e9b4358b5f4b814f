"""What catches each kind of fault in the bundled suite.

The counts are saved, so that a page can give those of models that it does not have.
`python -m scripts.count_catchers` writes them.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..core.metric import Metric
from ..findings.registry import KINDS
from ..findings.search import find
from .cases import bundled_cases
from .suite import corpus_of, phenomena, run_suite

COUNTS_FILE = Path(__file__).with_suffix(".json")


class Catcher(NamedTuple):
    """A metric that prefers the good candidate, or a kind of finding that marks only the bad one."""

    id: str
    label: str
    is_finding: bool
    needs_model: bool
    caught: dict[str, int]  # by phenomenon


def count(metrics: Sequence[Metric], kinds: Iterable[str]) -> list[Catcher]:
    cases = bundled_cases()
    catchers = [
        Catcher(
            name,
            outcome.metric.label,
            False,
            outcome.metric.card.needs_model,
            {each: outcome.tally(each)[0] for each in phenomena(cases)},
        )
        for name, outcome in run_suite(cases, metrics).items()
    ]
    findings = find(corpus_of(cases), kinds)
    for kind in map(KINDS.__getitem__, findings.kinds):
        caught = dict.fromkeys(phenomena(cases), 0)
        for case, in_good, in_bad in zip(cases, *findings.flags(kind.id), strict=True):
            caught[case.phenomenon] += bool(in_bad and not in_good)
        catchers.append(Catcher(kind.id, kind.name, True, kind.needs_model, caught))
    return catchers


@cache
def saved_catchers() -> list[Catcher]:
    return [Catcher(*each) for each in json.loads(COUNTS_FILE.read_text("utf-8"))["catchers"]]


def best_catchers(phenomenon: str, most: int = 3) -> list[tuple[Catcher, int, int]]:
    """Those that catch over half of the cases, each with its count and the number of cases.

    For a phenomenon that the suite lacks, they are the best on the whole suite.
    """
    cases = [case for case in bundled_cases() if case.phenomenon == phenomenon]
    total = len(cases or bundled_cases())
    counted = [
        (each, each.caught[phenomenon] if cases else sum(each.caught.values()), total)
        for each in saved_catchers()
    ]
    counted.sort(key=lambda each: (-each[1], each[0].needs_model, each[0].is_finding))
    return [each for each in counted[:most] if 2 * each[1] > total]
