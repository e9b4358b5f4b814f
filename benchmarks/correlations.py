"""Every metric's segment-level Kendall tau with people, on the public human-judged sets.

python -m benchmarks.correlations [DATA_FOLDER]
"""

import csv
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.stats import kendalltau

from metrics import Corpus, read_corpus
from metrics.analysis.ranking import merit
from metrics.analysis.segments import random_sample
from metrics.engine import measure
from metrics.registry import configure
from metrics.report.formats import to_markdown
from metrics.report.sheet import Heading, Sheet, Value

from .measuring import DATA


@dataclass(frozen=True)
class Judged:
    name: str
    dimension: str | None = None  # None where there is only one
    segments: int | None = None  # a subsample with seed 0, where the models are slow
    references: int | None = None


SETS = [
    Judged("ted-zh-en-mqm"),
    Judged("grade-dailydialog"),
    Judged("usr-topicalchat", "overall"),
    Judged("realsumm", segments=10),
    Judged("summeval", "relevance", segments=10, references=1),
    Judged("news-pairwise", "overall", segments=60, references=1),
]


def corpus_of(folder: Path, judged: Judged) -> Corpus:
    whole = read_corpus(folder / "segments.jsonl")
    kept = np.sort(random_sample(np.arange(len(whole)), judged.segments or len(whole), 0))
    return Corpus(
        {name: [texts[at] for at in kept] for name, texts in whole.systems.items()},
        [whole.references[at][: judged.references] for at in kept],
        ids=[whole.ids[at] for at in kept],
    )


def correlations(folder: Path, judged: Judged) -> dict[str, float | None]:
    corpus = corpus_of(folder, judged)
    is_pairwise = (folder / "pairwise.csv").exists()
    with (folder / ("pairwise.csv" if is_pairwise else "human.csv")).open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if judged.dimension in (None, row["dimension"])]
    segment_of = {name: at for at, name in enumerate(corpus.ids)}
    given = defaultdict(list)
    for row in (row for row in rows if row["id"] in segment_of):
        systems = (row["system_a"], row["system_b"]) if is_pairwise else (row["system"],)
        rating = {"a": 1, "tie": 0, "b": -1}[row["winner"]] if is_pairwise else float(row["score"])
        given[segment_of[row["id"]], *map(corpus.system_number, systems)].append(rating)
    segments, first, *second = np.transpose(list(given))
    human = np.array([np.mean(ratings) for ratings in given.values()])

    taus: dict[str, float | None] = {}
    for each in measure(corpus, configure("all")).values():
        taus[each.metric.label] = None
        if each.rows is not None:
            scores = merit(each, each.segment_scores)
            ours = scores[first, segments] - (scores[second[0], segments] if second else 0)
            taus[each.metric.label] = kendalltau(ours, human, nan_policy="omit").statistic
    return taus


def main(data: Path) -> None:
    columns = []
    for judged in SETS:
        columns.append(correlations(data / judged.name, judged))
        print(judged.name, columns[-1], file=sys.stderr, flush=True)
    rows: list[list[Value]] = [
        [label, *(each.get(label) for each in columns)] for label in columns[0]
    ]
    best = {
        (int(np.argmax([each.get(label) or -1 for label in columns[0]])), column)
        for column, each in enumerate(columns, 1)
    }
    headings = [Heading("Metric"), *(Heading(judged.name, "number") for judged in SETS)]
    print(to_markdown(Sheet("Kendall tau", headings, rows, best=frozenset(best))))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DATA)
