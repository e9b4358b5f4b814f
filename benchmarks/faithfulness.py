"""How far `faithfulness` agrees with people, on QAGS and SummEval. About five CPU minutes.

python -m benchmarks.faithfulness [--save]      --save renews the figures in the Guide
"""

import argparse
from itertools import pairwise

import numpy as np
from scipy.stats import kendalltau, mannwhitneyu, spearmanr

from metrics import Corpus
from metrics.core.arrays import Flags, Floats, seeded
from metrics.core.metric import Metric
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure
from metrics.text.passage import Passage

from . import faithfulness_data as data
from .correlations import tau_of
from .finding_data import qags_support
from .measuring import public_corpus
from .saving_figures import save_figures

FAITHFULNESS, ENTAILMENT = configure("faithfulness,entailment", {"entailment.against": "source"})
_RESAMPLES = 1000


def scores_of(corpus: Corpus, metric: Metric) -> Floats:
    return measure(corpus, [metric])[metric.card.id].segment_scores.ravel()


def copied_shares(corpus: Corpus) -> Floats:
    """For each output, the share of its pairs of words that the source has."""
    sources = [set(pairwise(Passage(each).words)) for each in corpus.sources or ()]
    return np.array(
        [
            np.mean([pair in source for pair in pairwise(Passage(output).words)] or [False])
            for outputs in corpus.systems.values()
            for output, source in zip(outputs, sources, strict=True)
        ]
    )


def auc(scores: Floats, supported: Flags) -> float:
    """The chance that a supported sentence outscores an unsupported one. A tie counts half."""
    good, bad = scores[supported], scores[~supported]
    return float(mannwhitneyu(good, bad, method="asymptotic").statistic / len(good) / len(bad))


def auc_cell(scores: Floats, supported: Flags) -> str:
    draws = seeded(0).integers(len(scores), size=(_RESAMPLES, len(scores)))
    low, high = np.quantile([auc(scores[each], supported[each]) for each in draws], [0.025, 0.975])
    return f"{auc(scores, supported):.3f} ({low:.2f} to {high:.2f})"


def print_qags() -> None:
    qags = public_corpus("qags-cnndm")
    scores, copied = scores_of(qags, FAITHFULNESS), copied_shares(qags)
    supported = qags_support(qags)
    subsets = {"All": np.full(len(qags), True), "Held out": np.arange(len(qags)) % 2 == 1}
    for name, share in ("third", 1 / 3), ("tenth", 1 / 10):
        most = np.quantile(copied, share)
        subsets[f"The {name} that copies least: {most:.0%} of word pairs or less"] = copied <= most
    print("| Sentences | Number | Supported | Faithfulness | Copied word pairs |")
    print("|---|--:|--:|--:|--:|")
    for name, kept in subsets.items():
        cells = " | ".join(auc_cell(each[kept], supported[kept]) for each in (scores, copied))
        print(f"| {name} | {kept.sum()} | {supported[kept].sum()} | {cells} |", flush=True)


def print_summeval() -> None:
    print("\n| Source | Summaries | Method | Kendall | Spearman |\n|---|--:|---|--:|--:|")
    for source, corpus in [
        ("The article", data.summeval_with_articles()),
        ("The references", data.summeval_with_references(10)),
    ]:
        human = data.mean_ratings("summeval", "consistency", corpus).ravel()
        for method, scores in [
            (FAITHFULNESS.label, scores_of(corpus, FAITHFULNESS)),
            ("Copied word pairs", copied_shares(corpus)),
        ]:
            tau, rho = (each(scores, human).statistic for each in (kendalltau, spearmanr))
            print(f"| {source} | {len(human)} | {method} | {tau:.3f} | {rho:.3f} |", flush=True)


def print_beside_entailment(save: bool) -> None:
    sample = data.qags_sample()
    supported, votes = qags_support(sample), data.mean_ratings("qags-cnndm", "supported", sample)
    taus = {}
    print("\n| Metric | AUC | Kendall |\n|---|--:|--:|")
    for metric in FAITHFULNESS, ENTAILMENT:
        scores = scores_of(sample, metric)
        taus[metric] = tau_of(scores, votes.ravel(), np.arange(len(sample)))
        print(f"| {metric.label} | {auc_cell(scores, supported)} | {taus[metric].value:.4f} |")
    if save:
        save_figures(
            "qags-cnndm",
            "source",
            f"{len(sample)} sentences of news summaries, checked against their articles by crowd "
            "workers (Wang et al. 2020)",
            {metric: each.value for metric, each in taus.items()},
            {metric: each.interval for metric, each in taus.items()},
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true")
    arguments = parser.parse_args()
    print_qags()
    print_summeval()
    print_beside_entailment(arguments.save)


if __name__ == "__main__":
    main()
