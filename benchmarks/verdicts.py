"""The verdict's track record: how often it orders two systems as people did.

python -m benchmarks.verdicts            the record, and how well `correct` grades single outputs
python -m benchmarks.verdicts --gaps     the evidence for chrF, and for the smallest gap that counts
python -m benchmarks.verdicts --models   also the questions that need a model, which takes an hour
python -m benchmarks.verdicts --save     renews the figures that the product shows
"""

import argparse
import csv
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from scipy.stats import ttest_rel

from metrics import Corpus
from metrics.core.arrays import Floats
from metrics.core.measurement import Measurement
from metrics.evaluation.evaluate import evaluate
from metrics.evaluation.plan import Plan, Question
from metrics.evaluation.significance import SIGNIFICANT, compare_systems
from metrics.evaluation.standing import Outcome
from metrics.evaluation.track_record import RECORD_FILE, Record, track_record
from metrics.evaluation.verdict import Evidence
from metrics.findings.findings import Findings
from metrics.reports.formats import to_markdown
from metrics.reports.verdict_sheets import track_record_sheet
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

from .measuring import DATA, public_corpus

_GAPS = (0, 1, 1.5, 2, 3)  # points
_OVERLAP = "chrf,chrf++,bleu,meteor,rouge1,rouge2,rougeL,rougeLsum"


@dataclass(frozen=True)
class RatedSet:
    title: str
    folder: str
    dimension: str = ""  # where people rated several

    @cached_property
    def corpus(self) -> Corpus:
        return public_corpus(self.folder)

    @cached_property
    def ratings(self) -> Floats:
        """Systems x segments: the mean of people's ratings."""
        given = defaultdict(list)
        with (DATA / self.folder / "human.csv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file):
                if self.dimension in ("", row["dimension"]):
                    given[row["system"], row["id"]].append(float(row["score"]))
        corpus = self.corpus
        return np.array(
            [[np.mean(given[name, id_]) for id_ in corpus.ids] for name in corpus.systems]
        )

    @cached_property
    def separated_pairs(self) -> list[tuple[int, int]]:
        """The pairs that a paired t-test of the ratings tells apart, each with the better first."""
        means, ratings = self.ratings.mean(axis=1), self.ratings
        return [
            (one, other) if means[one] > means[other] else (other, one)
            for one, other in combinations(range(len(means)), 2)
            if ttest_rel(ratings[one], ratings[other]).pvalue < SIGNIFICANT
        ]


ANSWERS = RatedSet("Natural Questions (EVOUNA)", "evouna-nq")
TED = RatedSet("TED talks (MQM)", "ted-zh-en-mqm")
SUMMARIES = [
    RatedSet("SummEval (relevance)", "summeval", "relevance"),
    RatedSet("REALSumm", "realsumm"),
]
DIALOGUE = [
    RatedSet("Topical-Chat (USR)", "usr-topicalchat", "overall"),
    RatedSet("DailyDialog (GRADE)", "grade-dailydialog"),
]


def record_of(rated: RatedSet, question: Question | None = None) -> Record:
    """Gives each pair the verdict that it would get as a corpus of two systems."""
    plan = Plan(tuple(configure("all")), question=question, runs_models=bool(question))
    whole = evaluate(rated.corpus, plan).verdict
    results: Counter[str] = Counter()
    for better, worse in rated.separated_pairs:
        pair = sorted([better, worse])  # the first is the baseline, as by default
        measured, findings = _of_pair(whole.evidence, pair)
        outcome = evaluate(findings.corpus, plan, measured, findings).verdict.systems[1].outcome
        if outcome in (Outcome.BETTER, Outcome.WORSE):
            results[
                "right" if (outcome == Outcome.BETTER) == (pair[1] == better) else "reversed"
            ] += 1
        else:
            results["open"] += 1
    return Record(
        whole.question, rated.title, results["right"], results["open"], results["reversed"]
    )


def _of_pair(evidence: Evidence, pair: list[int]) -> tuple[dict[str, Measurement], Findings]:
    """Two systems' rows and findings, which spares scoring their text again."""
    findings = evidence.findings
    corpus = findings.corpus.with_systems([list(findings.corpus.systems)[at] for at in pair])
    measured = {
        each.metric.card.id: Measurement(
            each.metric, corpus, each.scored_rows[pair], left_out=each.left_out
        )
        for each in [*evidence.deciding, *evidence.beside]
    }
    items = [replace(f, system=pair.index(f.system)) for f in findings.items if f.system in pair]
    return measured, Findings(corpus, findings.kinds, tuple(items))


def gap_table() -> Iterator[str]:
    """Right and reversed pairs of TED and the summaries, by metric and by the gap that is asked."""
    yield f"| Right / reversed | {' | '.join(f'{gap} points' for gap in _GAPS)} |"
    yield "|---" * (len(_GAPS) + 1) + "|"
    # By metric, the significant gaps, which are above 0 where people agree.
    gaps: dict[str, list[float]] = defaultdict(list)
    for rated in [TED, *SUMMARIES]:
        measured = measure(rated.corpus, configure(_OVERLAP)).values()
        baseline = next(iter(rated.corpus.systems))
        for tested in compare_systems(measured, baseline, all_pairs=True).values():
            scores = tested.measurement.scores
            gaps[tested.measurement.metric.label] += [
                100 * (scores[better] - scores[worse])
                for better, worse in rated.separated_pairs
                if tested.pair_p[better, worse] < SIGNIFICANT
            ]
    for label, its_gaps in gaps.items():
        counts = (
            f"{sum(each >= gap for each in its_gaps)} / {sum(each <= -gap for each in its_gaps)}"
            for gap in _GAPS
        )
        yield f"| {label} | {' | '.join(counts)} |"


def grading_table() -> Iterator[str]:
    """How often `correct` agrees with people's marks, and with a pattern's reading of MMLU-Pro."""
    yield "| Outputs | Agreement | Right by `correct` | Right by them |\n|---|---|---|---|"
    grades = _grades(ANSWERS.corpus)
    rows = {f"`{name}`": [at] for at, name in enumerate(ANSWERS.corpus.systems)}
    for title, systems in {"All of EVOUNA": list(range(len(grades))), **rows}.items():
        yield _grading_row(title, grades[systems], ANSWERS.ratings[systems])
    corpus = public_corpus("mmlu-pro")
    grades, place = _grades(corpus), {id_: at for at, id_ in enumerate(corpus.ids)}
    with (DATA / "mmlu-pro" / "stated.csv").open(encoding="utf-8") as file:
        stated = [row for row in csv.DictReader(file) if row["letter"]]
    ours = [grades[corpus.system_number(row["system"]), place[row["id"]]] for row in stated]
    theirs = [(row["letter"],) == corpus.references[place[row["id"]]] for row in stated]
    yield _grading_row("MMLU-Pro, with a stated letter", np.array(ours), np.array(theirs))


def _grades(corpus: Corpus) -> Floats:
    return measure(corpus, configure("correct"))["correct"].segment_scores


def _grading_row(title: str, ours: Floats, theirs: Floats) -> str:
    return f"| {title} | {np.mean(ours == theirs):.1%} | {np.nanmean(ours):.1%} | {theirs.mean():.1%} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for flag in ("--gaps", "--models", "--save"):
        parser.add_argument(flag, action="store_true")
    arguments = parser.parse_args()
    if arguments.gaps:
        print("\n".join(gap_table()))
        return
    records = [record_of(each) for each in [ANSWERS, TED, *SUMMARIES, *DIALOGUE]]
    if arguments.models:
        records += [record_of(each, Question.MEANING) for each in [TED, *DIALOGUE]]
    else:
        records += track_record(Question.MEANING)
    print(to_markdown(track_record_sheet(records), False))
    print("\n".join(grading_table()))
    if arguments.save:
        RECORD_FILE.write_text(json.dumps(list(map(asdict, records)), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
