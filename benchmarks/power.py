"""How often the leaderboard's test finds a gap at the two sizes that Corpus size gives.

python -m benchmarks.power
"""

from dataclasses import replace

import numpy as np

from metrics import Corpus
from metrics.core.measurement import Measurement
from metrics.evaluation.significance import DEFAULT_TEST, SIGNIFICANT, compare_systems
from metrics.evaluation.sufficiency import segments_needed
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

from .measuring import public_corpus

_TEST_SETS = 1000


def share_found(
    measurement: Measurement, size: int, test_sets: int, test: str = DEFAULT_TEST
) -> float:
    """Draws test sets from two systems' segments, with replacement, so that their gap is real."""
    random, names = np.random.default_rng(0), list(measurement.corpus.systems)
    stand_in = Corpus({name: ["x"] * size for name in names}, ["x"] * size)  # only rows are read
    found = 0
    for seed in range(test_sets):
        rows = measurement.scored_rows[:, random.choice(measurement.scored_segments, size)]
        drawn = replace(measurement, corpus=stand_in, rows=rows, reweigh=None)
        (tested,) = compare_systems([drawn], names[0], test, 399, seed).values()
        found += tested.p[1] < SIGNIFICANT
    return found / test_sets


def main() -> None:
    ted, summeval = public_corpus("ted-zh-en-mqm"), public_corpus("summeval")
    for title, corpus, metric, places in (
        ("TED", ted, "bleu", (0, 1)),
        ("TED", ted, "chrf", (0, 2)),
        ("TED", ted, "ter", (1, 5)),
        ("SummEval", summeval, "rouge1", (0, 1)),
    ):
        names = [list(corpus.systems)[at] for at in places]
        pair = Corpus({name: corpus.systems[name] for name in names}, corpus.references)
        measurement = measure(pair, configure(metric))[metric]
        need = segments_needed(measurement, 0, 1)
        results = [
            f"{size:,} segments: {share_found(measurement, size, _TEST_SETS):.0%}"
            for size in (need.segments, need.segments_for_power)
            if size
        ]
        print(f"{title}, {metric}, {' and '.join(names)}.", *results, sep="  ", flush=True)


if __name__ == "__main__":
    main()
