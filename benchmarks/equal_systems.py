"""How often two equal systems get a verdict other than "no clear difference".

python -m benchmarks.equal_systems [--trials 1000]
"""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from metrics import Corpus
from metrics.arrays import seeded
from metrics.corpus.samples import load_sample
from metrics.engine import measure
from metrics.evaluation.headline import headline_for
from metrics.evaluation.significance import SIGNIFICANT, compare_systems
from metrics.evaluation.standing import Outcome
from metrics.evaluation.verdict import verdict_on
from metrics.findings.findings import Findings
from metrics.findings.search import find
from metrics.measurement import Measurement
from metrics.registry import configure

from .measuring import public_corpus

SIZES = (5, 10, 20, 40, 200, 1000)
_CITIES = ("Paris", "New York", "Lima", "Cape Town", "Oslo", "Hong Kong")

Trial = tuple[list[Measurement], Findings]


class EqualSystems:
    """Draws test sets from a corpus. Both systems take each output from a random one of its own."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.headline = list(measure(corpus, configure(headline_for(corpus).ids)).values())
        self.findings = find(corpus)

    def trials(self, size: int, count: int) -> Iterator[Trial]:
        random = seeded(size)
        # The verdict reads rows and findings, so the texts need not be scored again.
        blank = Corpus({"a": [""] * size, "b": [""] * size}, ["x"] * size)
        for _ in range(count):
            segments = random.integers(len(self.corpus), size=size)
            systems = random.integers(len(self.corpus.systems), size=(2, size))
            headline = [
                Measurement(each.metric, blank, each.scored_rows[systems, segments])
                for each in self.headline
            ]
            items = tuple(
                replace(finding, system=side, segment=at)
                for at, segment in enumerate(segments.tolist())
                for side in (0, 1)
                for finding in self.findings.of(int(systems[side, at]), segment)
            )
            yield headline, Findings(blank, self.findings.kinds, items)

    def false_verdicts(self, size: int, count: int) -> float:
        verdicts = (
            verdict_on(*trial, seed=seed) for seed, trial in enumerate(self.trials(size, count))
        )
        return sum(each.systems[1].outcome != Outcome.UNCLEAR for each in verdicts) / count

    def false_gaps(self, size: int, count: int, test: str) -> float:
        """How often one test of the first metric alone, as on the leaderboard, finds a gap."""
        gaps = 0
        for seed, (headline, _) in enumerate(self.trials(size, count)):
            (tested,) = compare_systems(headline[:1], "a", test, seed=seed).values()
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
    cities = [_city, _city, lambda n: f"It is {_city(n)}.", lambda n: _city(n + 1)]
    yield "Short answers (generated)", _generated(_city, cities)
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
    ted = EqualSystems(public_corpus("ted-zh-en-mqm"))
    for test in ("randomization", "bootstrap"):
        show(f"chrF alone on TED, `{test}`", [ted.false_gaps(size, count, test) for size in SIZES])
    print(f"\nThe highest rate of a verdict is {np.max(rates):.1%}.")


if __name__ == "__main__":
    main()
