"""How often two equal systems get a verdict other than "no clear difference".

python -m benchmarks.equal_systems [--trials 1000]
"""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from metrics import Corpus
from metrics.core.arrays import seeded
from metrics.core.measurement import Measurement
from metrics.core.sampling import Sampling
from metrics.evaluation.evaluate import evaluate
from metrics.evaluation.plan import Plan
from metrics.evaluation.significance import SIGNIFICANT, compare_systems
from metrics.evaluation.standing import Outcome
from metrics.evaluation.verdict import Evidence, verdict_on
from metrics.findings.findings import Findings
from metrics.reading.samples import load_sample
from metrics.scorers.registry import configure

from .measuring import public_corpus

SIZES = (5, 10, 20, 40, 200, 1000)
_CITIES = ("Paris", "New York", "Lima", "Cape Town", "Oslo", "Hong Kong")

_PLAN = Plan(tuple(configure()))


class EqualSystems:
    """Draws test sets from a corpus. Both systems take each output from a random one of its own."""

    def __init__(self, corpus: Corpus, samples: int = 1, run: int = 1) -> None:
        """A draw is repeated `samples` times as a question's, or takes a `run` as a document's."""
        self.corpus, self.samples, self.run = corpus, samples, run
        self.evidence = evaluate(corpus, _PLAN).verdict.evidence

    def trials(self, size: int, count: int) -> Iterator[Evidence]:
        random, each = seeded(size), self.samples * self.run
        blank = self._blank(size)  # the verdict reads rows and findings, and not the texts
        for _ in range(count):
            starts = random.integers(len(self.corpus) - self.run + 1, size=size).repeat(each)
            segments = starts + np.tile(np.arange(self.run), size * self.samples)
            systems = random.integers(len(self.corpus.systems), size=(2, size)).repeat(each, axis=1)
            deciding = [
                Measurement(measurement.metric, blank, measurement.scored_rows[systems, segments])
                for measurement in self.evidence.deciding
            ]
            items = tuple(
                replace(finding, system=side, segment=at)
                for at, segment in enumerate(segments.tolist())
                for side in (0, 1)
                for finding in self.evidence.findings.of(int(systems[side, at]), segment)
            )
            findings = Findings(blank, self.evidence.findings.kinds, items)
            yield Evidence(
                self.evidence.question, deciding, [], findings, np.ones(len(blank), bool)
            )

    def _blank(self, size: int) -> Corpus:
        groups = [str(group) for group in np.arange(size).repeat(self.samples * self.run)]
        outputs = dict.fromkeys("ab", [""] * len(groups))
        blank = Corpus(outputs, groups, tags={"doc": groups} if self.run > 1 else None)
        if self.samples == 1:
            return blank
        counts = dict.fromkeys("ab", (self.samples,) * size)
        return blank.with_sampling(Sampling(tuple(dict.fromkeys(groups)), counts))

    def false_verdicts(self, size: int, count: int) -> float:
        trials = enumerate(self.trials(size, count))
        verdicts = (verdict_on(trial, replace(_PLAN, seed=seed)) for seed, trial in trials)
        return sum(each.systems[1].outcome != Outcome.UNCLEAR for each in verdicts) / count

    def false_gaps(self, size: int, count: int, test: str) -> float:
        """How often one test of the first metric alone, as on the leaderboard, finds a gap."""
        gaps = 0
        for seed, trial in enumerate(self.trials(size, count)):
            (tested,) = compare_systems(trial.deciding[:1], "a", test, seed=seed).values()
            gaps += int(tested.p[1] < SIGNIFICANT)
        return gaps / count


def _generated(answer: Callable[[int], str], outputs: Sequence[Callable[[int], str]]) -> Corpus:
    numbers = range(1, 61)
    systems = {str(at): list(map(output, numbers)) for at, output in enumerate(outputs)}
    return Corpus(systems, list(map(answer, numbers)))


def _city(number: int) -> str:
    return _CITIES[number % len(_CITIES)]


def _order(number: int) -> str:
    return json.dumps({"city": _city(number), "count": number, "gift": number % 2 == 0})


def _corpora() -> Iterator[tuple[str, Corpus]]:
    yield "Support answers (the sample)", load_sample("support")
    yield "Sentences (TED)", public_corpus("ted-zh-en-mqm")
    yield "Documents (SummEval)", public_corpus("summeval")
    yield "Short answers (EVOUNA)", public_corpus("evouna-nq")
    sums = [str, lambda n: f"That makes {n}.", lambda n: str(n + 1), lambda n: "Many."]
    yield "Numbers (generated)", _generated(str, sums)
    orders = [_order, _order, lambda n: _order(n + 6), lambda n: _order(n)[:-1]]
    yield "JSON (generated)", _generated(_order, orders)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    count = parser.parse_args().trials

    def show(title: str, rates: Sequence[float]) -> None:
        print(f"| {title} | {' | '.join(f'{rate:.1%}' for rate in rates)} |", flush=True)

    print(f"| Segments | {' | '.join(f'{size:,}' for size in SIZES)} |")
    print("|---" * (len(SIZES) + 1) + "|")
    rates = []
    for title, corpus in _corpora():
        equal = EqualSystems(corpus)
        rates.append([equal.false_verdicts(size, count) for size in SIZES])
        show(title, rates[-1])
    repeated = EqualSystems(public_corpus("evouna-nq"), samples=10)
    rates.append([repeated.false_verdicts(size, count) for size in SIZES[:-1]])
    show("Questions with 10 equal samples (EVOUNA)", rates[-1])
    documents = EqualSystems(public_corpus("ted-zh-en-mqm"), run=12)
    rates.append([documents.false_verdicts(size, count) for size in SIZES[1:-1]])
    show("Documents of 12 segments (TED) |", rates[-1])
    ted = EqualSystems(public_corpus("ted-zh-en-mqm"))
    for test in ("randomization", "bootstrap"):
        show(f"chrF alone on TED, `{test}`", [ted.false_gaps(size, count, test) for size in SIZES])
    print(f"\nThe highest rate of a verdict is {max(map(max, rates)):.1%}.")


if __name__ == "__main__":
    main()
