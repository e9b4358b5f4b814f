"""An evaluation as tables, and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from ..core.wording import counted
from ..evaluation.evaluate import Evaluation
from ..evaluation.plan import Question
from ..evaluation.selections import STATUS_TITLES
from ..evaluation.significance import signature_of
from ..evaluation.track_record import Record, track_record
from ..evaluation.verdict import Verdict
from ..scorers.answers.grade import Status
from .formats import Json
from .method_notes import AGAINST_BASELINE, grouping_note, method_notes, method_with_most_groups
from .people_sheets import how_marked, kind_of_marks
from .score_sheets import TEST_HEADINGS, reasons_and_notes, signatures
from .sheet import Heading, Kind, Sheet, Value, kind_of

NOT_RIGHT = {
    Status.WRONG: "Outputs that give a wrong answer, or several",
    Status.NO_ANSWER: "Outputs in which no answer was found. They count as wrong",
    Status.DECLINED: "Outputs that decline to answer. They count as wrong",
}
PASS_AT_K = "The chance that at least one of k samples of a question is right"
MAJORITY = "The share of questions whose commonest answer is right"


def verdict_sheet(evaluation: Evaluation) -> Sheet:
    """List the verdicts, with a row for each system.

    Where several systems are judged, the notes hold a sentence on each.
    """
    verdict, corpus = evaluation.verdict, evaluation.corpus
    headings = [
        Heading("System"),
        Heading("Verdict"),
        Heading("Improved", "count", "Segments that are better than the baseline's"),
        Heading("Regressed", "count", "Segments that are worse than the baseline's"),
        Heading("With findings", "count", "Outputs that have a finding of any kind"),
    ]
    rows: list[list[Value]] = []
    for each in (verdict.systems[at] for at in sorted(verdict.shown)):
        if each.outcome:
            changed = (len(corpus.questions_of(some)) for some in (each.improved, each.regressed))
            rows.append([each.name, each.outcome.value, *changed, each.flagged])
        else:
            rows.append([each.name, "baseline", None, None, each.flagged])
    sentences = [each.sentence for each in verdict.systems if each.outcome]
    return Sheet("Verdicts", headings, rows, sentences if len(sentences) > 1 else [])


def answers_sheet(evaluation: Evaluation) -> Sheet:
    """Count each system's right and wrong answers, best first. The evaluation must have graded some."""
    statuses = [Status.RIGHT, *NOT_RIGHT]
    headings = [Heading("Answers")]
    headings += [
        Heading(STATUS_TITLES[each], "count", NOT_RIGHT.get(each, "")) for each in statuses
    ]
    if evaluation.corpus.sampling:
        headings += [Heading("k", "count"), Heading("pass@k", "share", PASS_AT_K)]
        headings.append(Heading("Majority vote", "share", MAJORITY))
    rows = []
    for system in evaluation.verdict.ranking:
        counts = evaluation.answers[system]
        row: list[Value] = [evaluation.verdict.systems[system].name]
        row += [len(counts.segments[status]) for status in statuses]
        if samples := counts.samples:
            row += [samples.k, samples.pass_at_k, samples.majority]
        rows.append(row)
    return Sheet("Answers", headings, rows)


def tasks_sheet(evaluation: Evaluation) -> Sheet:
    """List each task of a mixed test set, with its metric and each system's score and verdict."""
    names = list(evaluation.corpus.systems)
    headings = [Heading(evaluation.task_tag), Heading("Segments", "count"), Heading("Metric")]
    headings += [Heading(name, "number") for name in names]
    judged = [at for at, each in enumerate(evaluation.verdict.systems) if each.outcome]
    for system in judged:
        headings.append(Heading(f"Verdict on {names[system]}" if len(judged) > 1 else "Verdict"))
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for task, verdict in evaluation.tasks.items():
        if verdict.people and verdict.question == Question.PEOPLE:
            words = [verdict.systems[at].word for at in judged]
            by_marks = [each.score for each in verdict.people.figures]
            rows.append([task, _question_count(verdict), "People", *by_marks, *words])
            kinds.append(kind_of_marks(verdict.people))
            continue
        metric = next((each.metric for each in verdict.evidence.voting), None)
        scores = [
            each.metrics[metric.card.id].score if metric else None for each in verdict.systems
        ]
        about: list[Value] = [
            task,
            _question_count(verdict),
            metric.title if metric else "Findings",
        ]
        rows.append([*about, *scores, *(verdict.systems[at].word for at in judged)])
        kinds.append(kind_of(metric.card) if metric else "number")
    notes = (
        ["Each task is tested on its own, so of many, one may differ by chance."] if judged else []
    )
    return Sheet("Tasks", headings, rows, notes, row_kinds=kinds)


def headline_sheet(verdict: Verdict) -> Sheet:
    """List each system's score, interval, gap and p on each headline metric."""
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for measurement in verdict.measurements:
        card = measurement.metric.card
        for system in verdict.systems:
            figures = system.metrics[card.id]
            if figures.score is not None:
                low, high = figures.interval or (None, None)
                gap = figures.gap if system.outcome else None
                rows.append(
                    [measurement.title, system.name, figures.score, low, high, gap, figures.p]
                )
                kinds.append(kind_of(card))
    headings = [Heading("Metric"), Heading("System"), *TEST_HEADINGS]
    notes = reasons_and_notes(verdict.measurements)
    comparisons = list(verdict.comparisons.values())
    notes += method_notes(comparisons, AGAINST_BASELINE, len(verdict.systems) - 1)
    notes += signatures(verdict.measurements, verdict.resample_by)
    return Sheet("Headline metrics", headings, rows, notes, row_kinds=kinds)


def grouping_notes(verdict: Verdict) -> list[str]:
    """Say what the verdict resampled by, unless that was single segments."""
    method = method_with_most_groups(verdict.comparisons.values())
    return grouping_note(method) if method else []


def occurring_kinds(verdict: Verdict) -> list[str]:
    """Return the kinds of finding that at least one system has."""
    looked_for = verdict.evidence.findings.kinds
    return [kind for kind in looked_for if any(each.findings[kind] for each in verdict.systems)]


def finding_counts_sheet(verdict: Verdict) -> Sheet:
    """Count findings, with a row for each system and a column for each kind that occurs."""
    kinds = occurring_kinds(verdict)
    headings = [Heading("Outputs with findings"), *(Heading(kind, "count") for kind in kinds)]
    rows: list[list[Value]] = [
        [each.name, *(each.findings[kind] for kind in kinds)] for each in verdict.systems
    ]
    return Sheet("Findings", headings, rows)


def track_record_sheet(records: Sequence[Record]) -> Sheet:
    """List how often the verdict agreed with people on each public test set."""
    headings = [
        Heading("Question"),
        Heading("Test set"),
        Heading("Pairs", "count", "Pairs of systems that people tell apart"),
        Heading("Right", "count", "The verdict prefers the system that people do"),
        Heading("Open", "count", "The verdict is mixed, or finds no clear difference"),
        Heading("Reversed", "count", "The verdict prefers the other system"),
    ]
    rows: list[list[Value]] = [
        [each.question, each.test_set, each.pairs, each.right, each.open, each.reversed]
        for each in records
    ]
    return Sheet("Track record", headings, rows)


def track_record_note(question: Question) -> str:
    """Say how often verdicts on this question have agreed with people."""
    if question == Question.PEOPLE:
        return "People's marks decide. A metric only helps with the outputs that have none."
    if not (records := track_record(question)):
        return "Verdicts on this question have not been measured against people's."
    pairs, right = sum(each.pairs for each in records), sum(each.right for each in records)
    return (
        f"Of {counted(pairs, 'pair')} of systems that people tell apart in public test sets, the "
        f"default verdict on this question gets {right:,} right, leaves "
        f"{sum(each.open for each in records):,} open and reverses "
        f"{sum(each.reversed for each in records):,}."
    )


def evaluation_json(evaluation: Evaluation) -> Json:
    """Return the JSON of `scorelens compare`."""
    verdict, corpus = evaluation.verdict, evaluation.corpus
    document = {"version": 1, **_verdict_json(verdict)}
    for system, counts in zip(document["systems"].values(), evaluation.answers, strict=False):
        system["answers"] = {each.name.lower(): len(counts.segments[each]) for each in Status}
        system["samples"] = counts.samples and asdict(counts.samples)
    for name, system in document["systems"].items():
        system["failed_requests"] = len(corpus.failed.get(name, ()))
    scored = [each for each in verdict.measurements if each.rows is not None]
    notes = reasons_and_notes(verdict.measurements) + evaluation.findings.notes
    if verdict.people:
        notes += how_marked(verdict.people)
    return document | {
        "tasks": {task: _verdict_json(each) for task, each in evaluation.tasks.items()},
        "resample_by": verdict.resample_by or None,
        "signatures": [signature_of(each, verdict.resample_by) for each in scored],
        "notes": notes + grouping_notes(verdict),
        "warnings": evaluation.warnings,
    }


def _verdict_json(verdict: Verdict) -> Json:
    return {
        "question": verdict.question,
        "baseline": verdict.systems[verdict.baseline].name,
        "sentence": verdict.sentence,
        "ranking": [verdict.systems[at].name for at in verdict.ranking],
        "segments": _question_count(verdict),
        "meaning_unchecked": verdict.evidence.is_meaning_unchecked,
        "systems": {
            each.name: _system_json(verdict, at) for at, each in enumerate(verdict.systems)
        },
    }


def _system_json(verdict: Verdict, number: int) -> Json:
    corpus, system = verdict.evidence.findings.corpus, verdict.systems[number]
    people = {}
    if verdict.people:
        figures = asdict(verdict.people.figures[number])
        people = {"people_p": figures.pop("p"), "people": figures}
    improved = corpus.questions_of(system.improved)
    regressed = corpus.questions_of(system.regressed)
    return {
        "verdict": system.outcome,
        "sentence": system.sentence,
        "improved": len(improved),
        "regressed": len(regressed),
        "improved_ids": improved,
        "regressed_ids": regressed,
        "metrics": {name: asdict(figures) for name, figures in system.metrics.items()},
        "findings": dict(system.findings),
        "outputs_with_findings": system.flagged,
        "findings_p": system.findings_p,
        **people,
    }


def _question_count(verdict: Verdict) -> int:
    return len(verdict.evidence.question_ids)
