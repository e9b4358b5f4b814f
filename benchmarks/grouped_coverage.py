"""How often 95% intervals hold the true score, and equal systems differ, when segments come in groups.

python -m benchmarks.grouped_coverage [--trials 1000]
"""

import argparse
from collections.abc import Iterator, Sequence

import numpy as np

from metrics import Corpus
from metrics.core.arrays import Ints, seeded
from metrics.core.measurement import Measurement
from metrics.evaluation.groups import groups_of
from metrics.evaluation.significance import SIGNIFICANT, TESTS, MetricComparison, compare_systems
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

from .measuring import public_corpus

GROUPS = (3, 5, 10, 20, 50, 200)
_POPULATION = 2000  # documents
_USUAL_LENGTH = 12


class Population:
    """Documents to draw test sets from. The true score is that of them all."""

    def __init__(self, measurement: Measurement, documents: Sequence[Ints]) -> None:
        self.measurement, self.documents = measurement, documents
        sums = measurement.scored_rows[:, np.concatenate(documents)].sum(axis=(0, 1))
        self.true_score = float(measurement.combine(sums))

    def test_sets(self, groups: int, trials: int) -> Iterator[Measurement]:
        """Two equal systems: each takes a whole document from a random system of the corpus."""
        random, rows = seeded(groups), self.measurement.scored_rows
        for _ in range(trials):
            drawn = [self.documents[at] for at in random.integers(len(self.documents), size=groups)]
            document_of = np.repeat(np.arange(groups), list(map(len, drawn)))
            systems = random.integers(len(rows), size=(2, groups))[:, document_of]
            # The tests read rows and tags, so the texts need not be scored again.
            blanks, tags = [""] * len(document_of), {"doc": list(map(str, document_of.tolist()))}
            corpus = Corpus({"a": blanks, "b": blanks}, blanks, tags=tags)
            yield Measurement(self.measurement.metric, corpus, rows[systems, np.concatenate(drawn)])

    def rates(self, groups: int, trials: int, tag: str, test: str) -> tuple[float, float]:
        """The share of intervals that hold the true score, and of tests that find a gap."""
        compared: list[MetricComparison] = []
        for seed, test_set in enumerate(self.test_sets(groups, trials)):
            compared += compare_systems([test_set], "a", test, seed=seed, resample_by=tag).values()
        covered = sum(each.low[0] <= self.true_score <= each.high[0] for each in compared)
        return covered / trials, sum(each.p[1] < SIGNIFICANT for each in compared) / trials


def stretches(measurement: Measurement, spread: float) -> Population:
    """Documents that are runs of neighbouring segments, with log-normal lengths."""
    random, size = seeded(0), len(measurement.corpus)
    lengths = np.ceil(_USUAL_LENGTH * random.lognormal(0, spread, _POPULATION)).astype(int)
    starts = random.integers(size, size=_POPULATION)
    documents = [(start + np.arange(n)) % size for start, n in zip(starts, lengths, strict=True)]
    return Population(measurement, documents)


def _populations() -> Iterator[tuple[str, Population]]:
    news = measure(public_corpus("wmt22-en-zh"), configure("bleu"))["bleu"]
    yield "BLEU, WMT22, runs of 12", stretches(news, 0)
    yield "BLEU, WMT22, uneven runs", stretches(news, 0.8)
    ted = measure(public_corpus("ted-zh-en-mqm"), configure("chrf"))["chrf"]
    talks = groups_of(ted.corpus, "doc")
    assert talks
    documents = [np.flatnonzero(talks.group_of == at) for at in range(len(talks))]
    yield "chrF, TED, whole talks", Population(ted, documents)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    trials = parser.parse_args().trials
    print(f"| Test set | Figure | {' | '.join(map(str, GROUPS))} |")
    print("|---" * (len(GROUPS) + 2) + "|")
    for title, population in _populations():
        rows: dict[str, list[float]] = {}
        for groups in GROUPS:
            # By segment, the many long documents would take minutes and show nothing new.
            if groups * np.mean(list(map(len, population.documents))) < 1200:
                covered, _ = population.rates(groups, trials, "", "bootstrap")
                rows.setdefault("Covered, by segment", []).append(covered)
            for test in TESTS:
                covered, gaps = population.rates(groups, trials, "doc", test)
                rows.setdefault(f"False gaps, `{test}` by group", []).append(gaps)
            rows.setdefault("Covered, by group", []).append(covered)
        for name, rates in sorted(rows.items()):
            cells = [f"{rate:.1%}" for rate in rates] + [""] * (len(GROUPS) - len(rates))
            print(f"| {title} | {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
