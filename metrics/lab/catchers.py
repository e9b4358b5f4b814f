"""Counts which metrics and kinds of finding catch each phenomenon of the bundled suite.

The counts are saved, so that a page can show them for models that are not installed.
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
    """Run the bundled suite, and count the cases that each metric and kind catches."""
    cases = bundled_cases()
    catchers = []
    for metric_id, outcome in run_suite(cases, metrics).items():
        caught = {phenomenon: outcome.tally(phenomenon)[0] for phenomenon in phenomena(cases)}
        metric = outcome.metric
        catchers.append(Catcher(metric_id, metric.label, False, metric.card.needs_model, caught))
    findings = find(corpus_of(cases), kinds)
    for kind_id in findings.kinds:
        caught = dict.fromkeys(phenomena(cases), 0)
        for case, in_good, in_bad in zip(cases, *findings.flags(kind_id), strict=True):
            if in_bad and not in_good:
                caught[case.phenomenon] += 1
        kind = KINDS[kind_id]
        catchers.append(Catcher(kind_id, kind.name, True, kind.needs_model, caught))
    return catchers


@cache
def saved_catchers() -> list[Catcher]:
    return [Catcher(*each) for each in json.loads(COUNTS_FILE.read_text("utf-8"))["catchers"]]


def best_catchers(phenomenon: str, most: int = 3) -> list[tuple[Catcher, int, int]]:
    """Return the best catchers of a phenomenon as (catcher, cases caught, cases).

    Each catches over half of the cases. For a phenomenon that the suite lacks, all cases count.
    """
    cases = [case for case in bundled_cases() if case.phenomenon == phenomenon]
    total = len(cases or bundled_cases())

    def caught(catcher: Catcher) -> int:
        return catcher.caught[phenomenon] if cases else sum(catcher.caught.values())

    ranked = sorted(
        saved_catchers(), key=lambda each: (-caught(each), each.needs_model, each.is_finding)
    )
    return [(each, caught(each), total) for each in ranked[:most] if caught(each) > total / 2]
