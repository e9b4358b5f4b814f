"""How well the automatic pyramid ticks agree with the votes of REALSumm's crowd workers.

python -m benchmarks.pyramid_agreement ../shared/data/realsumm
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

from metrics import read_corpus, score
from metrics.human.correlation import correlations
from metrics.human.pyramid_files import read_pyramids
from metrics.reading.files import load_file
from metrics.scorers.pyramid.method import pyramid_score, ticked_scores
from metrics.scorers.pyramid.metric import AutomaticPyramid


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--summaries", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    corpus = read_corpus(arguments.folder / "segments.jsonl")
    pyramids = read_pyramids(load_file(arguments.folder / "content_units.jsonl"), corpus)
    everything = ticked_scores(corpus, pyramids)
    sample = random.Random(arguments.seed).sample(everything, arguments.summaries)
    summaries = [(corpus.systems[system][at], pyramids[at].units) for at, system, *_ in sample]

    started = time.perf_counter()
    suggested = AutomaticPyramid().suggested_ticks(summaries)
    seconds = time.perf_counter() - started

    voted, automatic, scores = [], [], []
    for (_, units), (_, _, votes, _), ticks in zip(summaries, sample, suggested, strict=True):
        voted += [unit.text in votes.expressed for unit in units]
        automatic += [unit.text in ticks.expressed for unit in units]
        scores.append(pyramid_score(units, ticks, 1).modified)
    precision, recall, f1, _ = precision_recall_fscore_support(voted, automatic, average="binary")
    print(f"{len(sample)} of {len(everything):,} summaries, {len(voted):,} ticks, {seconds:.0f} s")
    print(f"Ticked by people {np.mean(voted):.1%}, by the model {np.mean(automatic):.1%}")
    print(
        f"Same tick {np.mean(np.equal(voted, automatic)):.1%}, kappa {cohen_kappa_score(voted, automatic):.2f}"
    )
    print(f"Precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.2f}")

    human = np.array([each.modified for *_, each in sample])
    references = [corpus.references[at] for at, *_ in sample]
    recalls = [
        score(text, its_references, "rouge1")["rouge1"].parts["recall"]
        for (text, _), its_references in zip(summaries, references, strict=True)
    ]
    for name, values in (("Automatic pyramid", scores), ("ROUGE-1 recall", recalls)):
        found = correlations(np.array(values), human)
        print(f"{name} against the people's score:", *(f"{n} {v:.2f}" for n, v in found.items()))


if __name__ == "__main__":
    main()
