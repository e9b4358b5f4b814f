"""Every metric's segment-level Kendall tau with people, on the public human-judged sets.

python -m benchmarks.correlations [DATA_FOLDER] [-m IDS] [--set METRIC.OPTION=VALUE]
                                  [--only SET] [--no-model] [--save]

--save renews the figures that Agreement opens with, and that recommendations rest on.
"""

import argparse
import csv
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.stats import kendalltau

from metrics import Corpus, read_corpus
from metrics.core.arrays import Floats, Ints
from metrics.core.metric import Metric
from metrics.evaluation.bootstrap import DEFAULT_RESAMPLES, Estimate
from metrics.evaluation.segments import random_sample
from metrics.human.agreement import merits
from metrics.human.correlation import resampled_correlations
from metrics.human.resampling import estimate, segment_draws
from metrics.reports.formats import to_markdown
from metrics.reports.sheet import Heading, Sheet, Value
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

from .measuring import DATA
from .saving_figures import save_figures


@dataclass(frozen=True)
class Judged:
    name: str
    task: str  # see metrics/evaluation/recommendations.py
    description: str
    dimension: str | None = None  # None where there is only one
    segments: int | None = None  # a subsample with seed 0, where the models are slow
    references: int | None = None
    metrics: tuple[str, ...] = ()  # the only ones to measure, if the rest are not meant for it
    has_questions: bool = False  # its sources, which a metric for answers reads


SETS = [
    Judged(
        "ted-zh-en-mqm",
        "translation",
        "6,877 translations of TED talks from Chinese, marked by professional translators "
        "(Freitag et al. 2021)",
    ),
    Judged(
        "grade-dailydialog",
        "dialogue",
        "300 replies, rated by crowd workers (Huang et al. 2020)",
    ),
    Judged(
        "usr-topicalchat",
        "dialogue",
        "300 replies, rated overall by the annotators of Mehri and Eskenazi 2020",
        "overall",
    ),
    Judged(
        "realsumm",
        "summary",
        "250 summaries of 10 articles, rated for content by crowd workers (Bhandari et al. 2020)",
        segments=10,
    ),
    Judged(
        "summeval",
        "summary",
        "170 summaries of 10 articles, rated for relevance by three experts (Fabbri et al. 2021)",
        "relevance",
        segments=10,
        references=1,
    ),
    Judged(
        "news-pairwise",
        "summary",
        "60 pairs of summaries, compared by the evaluators of Zhang et al. 2023",
        "overall",
        segments=60,
        references=1,
    ),
    Judged(
        "evouna-nq",
        "short answer",
        "15,090 answers to Natural Questions, marked right or wrong by the annotators of Wang et "
        "al. 2023. Correct's rules were written on half of the questions",
        metrics=("correct", "exact-match", "token-f1", "chrf", "rouge1"),
        has_questions=True,
    ),
]


def corpus_of(folder: Path, judged: Judged) -> Corpus:
    whole = read_corpus(folder / "segments.jsonl")
    kept = np.sort(random_sample(np.arange(len(whole)), judged.segments or len(whole), 0))
    questions = whole.sources if judged.has_questions else None
    return Corpus(
        {name: [texts[at] for at in kept] for name, texts in whole.systems.items()},
        [whole.references[at][: judged.references] for at in kept],
        sources=[questions[at] for at in kept] if questions else None,
        ids=[whole.ids[at] for at in kept],
    )


def correlations(folder: Path, judged: Judged, metrics: list[Metric]) -> dict[Metric, Estimate]:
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
    segments, first, *second = np.transpose(sorted(given))
    human = np.array([np.mean(given[key]) for key in sorted(given)])

    taus = {}
    if judged.metrics:
        suited = [metric for metric in metrics if metric.card.id in judged.metrics]
    else:
        suited = [metric for metric in metrics if metric.suits(corpus)]
    for metric, each in zip(suited, measure(corpus, suited).values(), strict=True):
        if each.rows is not None:
            scores = merits(each)
            ours = scores[first, segments] - (scores[second[0], segments] if second else 0)
            taus[metric] = tau_of(ours, human, segments)
    return taus


def tau_of(ours: Floats, human: Floats, segments: Ints) -> Estimate:
    """With the resamples of whole segments that the Agreement page would draw."""
    scored = ~np.isnan(ours)
    judged, columns = np.unique(segments, return_inverse=True)
    draws = segment_draws(len(judged), DEFAULT_RESAMPLES, 0)
    resampled = resampled_correlations(ours[scored], human[scored], columns[scored], draws)
    return estimate(kendalltau(ours[scored], human[scored]).statistic, resampled["kendall"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    parser.add_argument("-m", "--metrics", default="all")
    parser.add_argument("--set", metavar="METRIC.OPTION=VALUE")
    parser.add_argument("--only", choices=[judged.name for judged in SETS])
    parser.add_argument("--no-model", action="store_true")
    parser.add_argument("--save", action="store_true")
    arguments = parser.parse_args()
    settings = dict([arguments.set.split("=", 1)]) if arguments.set else {}
    metrics = configure(arguments.metrics, settings)
    if arguments.no_model:
        metrics = [metric for metric in metrics if not metric.card.needs_model]
    sets = [judged for judged in SETS if arguments.only in (None, judged.name)]

    columns = []
    for judged in sets:
        found = correlations(arguments.data / judged.name, judged, metrics)
        columns.append({metric: each.value for metric, each in found.items()})
        print(f"Measured {judged.name}", file=sys.stderr, flush=True)
        if arguments.save:
            intervals = {metric: each.interval for metric, each in found.items()}
            save_figures(judged.name, judged.task, judged.description, columns[-1], intervals)
    measured = list(dict.fromkeys(metric for column in columns for metric in column))
    rows: list[list[Value]] = [
        [metric.label, *(each.get(metric) for each in columns)] for metric in measured
    ]
    best = {
        (int(np.argmax([each.get(metric, -1) for metric in measured])), column)
        for column, each in enumerate(columns, 1)
    }
    headings = [Heading("Metric"), *(Heading(judged.name, "number") for judged in sets)]
    print(to_markdown(Sheet("Kendall tau", headings, rows, best=frozenset(best))))


if __name__ == "__main__":
    main()
