"""A history as tables and as JSON."""

from collections.abc import Iterable

import numpy as np

from ..core.measurement import number_or_none
from ..core.wording import counted, shortened
from ..evaluation.history import History, RunStep
from ..evaluation.history_groups import QuestionGroup, grouped_questions, record_of
from ..evaluation.history_wording import caveats, changed_questions, rules, sentence
from ..evaluation.significance import signature_of
from ..evaluation.standing import Outcome
from .formats import Json
from .sheet import NO_VALUE, Heading, Interval, Sheet, Value, format_score, kind_of

_RUNS_IN_A_SUMMARY = 7
_QUESTIONS_IN_A_GROUP = 20


def history_json(history: History) -> Json:
    runs, ids, latest = history.runs, history.timeline.ids, history.latest

    def named(questions: Iterable[int]) -> list[str]:
        return [ids[question] for question in questions]

    def step_json(step: RunStep) -> Json:
        lists = ("fixed", "broken", "added", "removed", "reworded")
        figures = {"shared": step.shared, "gap": step.gap, "p": step.p, "verdict": step.outcome}
        return {name: named(getattr(step, name)) for name in lists} | figures

    return {
        "version": 1,
        "sentence": sentence(history),
        "runs": list(runs),
        "metric": history.metric.card.id,
        "scores": dict(zip(runs, map(number_or_none, history.scores), strict=True)),
        "intervals": {
            name: None if np.isnan(low) else [float(low), float(high)]
            for name, low, high in zip(runs, *history.intervals, strict=True)
        },
        "segments": {
            ids[question]: {"status": str(status), "since": None if since is None else runs[since]}
            for question, (status, since, _) in history.tracks.items()
        },
        "latest": {
            "fixed": named(latest.fixed if latest else ()),
            "broken": named(latest.broken if latest else ()),
        },
        "steps": {runs[step.run]: step_json(step) for step in history.steps},
        "least_change": None if history.is_graded else history.changes.threshold,
        "signature": history_signature(history),
        "notes": [*caveats(history), *rules(history)],
    }


def history_signature(history: History) -> str:
    return signature_of(history.measurement, history.method.resample_by)


def runs_sheet(history: History, x100: bool = False, most: int | None = None) -> Sheet:
    """A row for each run, or for the `most` latest."""
    card, is_scaled = history.metric.card, x100 and history.metric.card.is_fraction
    headings = [
        Heading("Run"),
        Heading("Questions", "count", "Those with a score"),
        Heading(history.metric.title, kind_of(card)),
        Heading("95% interval", "interval"),
        Heading("Fixed", "count"),
        Heading("Broken", "count"),
        Heading("p", "p", "Against the run before, after Holm's correction over the steps"),
        Heading("Change"),
    ]
    rows = []
    for run, step in enumerate([None, *history.steps]):
        low, high = (float(end[run]) * (100 if is_scaled else 1) for end in history.intervals)
        row: list[Value] = [
            history.runs[run],
            int((~np.isnan(history.values[run])).sum()),
            number_or_none(history.scores[run]),
            None if np.isnan(low) else Interval(low, high, ".2f" if is_scaled else ".4f"),
        ]
        if step is None:
            rows.append([*row, None, None, None, None])
            continue
        change = [step.outcome] * (step.outcome != Outcome.UNCLEAR) + [changed_questions(step)]
        rows.append(
            [*row, len(step.fixed), len(step.broken), step.p, "; ".join(filter(None, change))]
        )
    is_cut = most is not None and len(rows) > most
    notes = [f"The last {most} of {len(rows):,} runs."] if is_cut else []
    return Sheet("Runs", headings, rows[-most:] if most else rows, notes)


def questions_sheet(history: History) -> Sheet:
    """Every question, with its score in every run."""
    timeline, latest = history.timeline, history.latest
    headings = [Heading(name) for name in ("Id", "Question", "Status", "Since", "Latest", "Record")]
    headings += [Heading(name, kind_of(history.metric.card)) for name in history.runs]
    moved = (
        dict.fromkeys(latest.fixed, "fixed") | dict.fromkeys(latest.broken, "broken")
        if latest
        else {}
    )
    rows: list[list[Value]] = []
    for questions in grouped_questions(history).values():
        for question in questions:
            status, since, _ = history.tracks.get(question, (None, None, 0))
            rows.append(
                [
                    timeline.ids[question],
                    question_text(history, question),
                    status and str(status),
                    None if since is None else history.runs[since],
                    moved.get(question),
                    "; ".join(record_of(history, question)),
                    *map(number_or_none, history.values[:, question].tolist()),
                ]
            )
    return Sheet("Questions", headings, rows, [sentence(history), *caveats(history)])


def changes_sheet(history: History, x100: bool) -> Sheet:
    """The questions that need a look, in the latest runs, for people to read."""
    runs = range(len(history.runs))[-_RUNS_IN_A_SUMMARY:]
    groups = grouped_questions(history)
    steady = groups.pop(QuestionGroup.STEADY, [])
    names = ["Status", "Id", "Question", *(history.runs[run] for run in runs), "Record"]
    rows: list[list[Value]] = [
        [
            str(group),
            history.timeline.ids[question],
            shortened(question_text(history, question)),
            *(_in_words(history, run, question, x100) for run in runs),
            "; ".join(record_of(history, question)),
        ]
        for group, questions in groups.items()
        for question in questions[:_QUESTIONS_IN_A_GROUP]
    ]
    unlisted = [
        f"{len(questions) - _QUESTIONS_IN_A_GROUP:,} more {group.lower()}"
        for group, questions in groups.items()
        if len(questions) > _QUESTIONS_IN_A_GROUP
    ]
    unlisted += [counted(len(steady), "steady question")] if steady else []
    notes = [f"Not listed: {'; '.join(unlisted)}. A CSV has them all."] if unlisted else []
    return Sheet("Questions", list(map(Heading, names)), rows, notes)


def question_text(history: History, question: int) -> str:
    """Its source or, where it has none, its first reference."""
    corpus = history.timeline.questions
    return corpus.source_of(question) or (
        "" if corpus.pool else "".join(corpus.references[question][:1])
    )


def samples_right(history: History, run: int, question: int) -> str:
    """Such as "2/3", or "" for a question with one sample."""
    if not history.timeline.editions[history.timeline.edition_of[run]].sampling:
        return ""
    samples, share = (
        len(history.timeline.outputs_of(run, question).segments),
        history.values[run, question],
    )
    right = round(samples * (share if history.metric.card.higher_is_better else 1 - share))
    return f"{right}/{samples}" if samples > 1 else ""


def _in_words(history: History, run: int, question: int, x100: bool) -> str:
    value, is_right = history.values[run, question], history.changes.is_right
    failed = "failed" if history.timeline.has_failed[run, question] else ""
    if np.isnan(value):
        return failed or NO_VALUE
    if is_right is None:
        return failed or format_score(value, history.metric.card, x100)
    grade = "right" if is_right[run, question] else "wrong"
    return samples_right(history, run, question) or failed or grade
