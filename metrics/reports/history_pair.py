"""One run's output for a question beside the one before, with what differs marked."""

from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from ..evaluation.history import History
from ..scorers.answers.correct import Correct
from ..scorers.answers.grade import Status
from ..text.diff import differing_spans
from .marked_text import Button, Stretch, marked_runs
from .sheet import format_score
from .templating import render

_LONGEST_SOURCE = 3000
_MOST_SAMPLES = 10


class _Output(NamedTuple):
    text: str
    has_failed: bool
    is_right: bool | None
    remark: str  # why it is right or wrong, or else its score
    button: Button | None


class _Side(NamedTuple):
    name: str
    source: str
    references: str
    outputs: list[_Output]  # one for each sample


def pair_html(
    history: History, run: int, question: int, x100: bool, can_correct: bool = False
) -> Markup:
    """The one before is from the last run that had the question. The first run stands alone.

    With `can_correct`, each grade has a button that reports "RUN SEGMENT".
    """
    earlier = np.flatnonzero(history.timeline.is_asked[:run, question]).tolist()
    sides = [_side(history, each, question, x100, can_correct) for each in [*earlier[-1:], run]]
    texts = {
        "Source": [each.source for each in sides],
        "Reference": [each.references for each in sides],
    }
    said = [[output.text for output in each.outputs] for each in sides]
    samples = list(zip_longest(*(each.outputs for each in sides)))
    return render(
        "history.html",
        "pair",
        names=[each.name for each in sides],
        shared={title: both[0] for title, both in texts.items() if both[0] == both[-1] != ""},
        reworded={title: _marked(both) for title, both in texts.items() if both[0] != both[-1]},
        samples=[
            list(zip(both, _marked([each.text if each else "" for each in both]), strict=True))
            for both in samples
        ],
        is_unchanged=len(sides) > 1 and said[0] == said[1],
    )


def _marked(texts: list[str]) -> list[list[Stretch]]:
    if len(texts) < 2 or not all(texts):
        return [marked_runs(text) for text in texts]
    removed, added = differing_spans(*texts)
    return [
        marked_runs(texts[0], (), removed, "removed"),
        marked_runs(texts[1], (), added, "added"),
    ]


def _side(history: History, run: int, question: int, x100: bool, can_correct: bool) -> _Side:
    edition, system, segments = history.timeline.outputs_of(run, question)
    corpus, name = history.timeline.editions[edition], history.runs[run]
    measurement, metric = history.measured[edition], history.measured[edition].metric
    outputs = []
    for segment in segments[:_MOST_SAMPLES]:
        text, is_right, remark = corpus.systems[name][segment], None, "Not scored."
        if measurement.rows is not None and not np.isnan(history.values[run, question]):
            score = measurement.segment_scores[system, segment]
            remark = f"{metric.title} {format_score(score, metric.card, x100)}"
            if isinstance(metric, Correct):
                (grade,) = metric.grades(corpus, segment, [text])
                is_right, remark = grade.status == Status.RIGHT, grade.why
            elif measurement.reasons:
                remark += f". {measurement.reasons[system][segment]}"
        button = None
        if can_correct and is_right is not None:
            button = Button(f"Mark {'wrong' if is_right else 'right'}", f"{run} {segment}")
        has_failed = segment in corpus.failed.get(name, ())
        outputs.append(_Output(text, has_failed, is_right, remark, button))
    references = () if corpus.pool else corpus.references[segments[0]]
    source = corpus.source_of(segments[0])
    source = source if len(source) <= _LONGEST_SOURCE else f"{source[:_LONGEST_SOURCE]}…"
    return _Side(name, source, "\n".join(references), outputs)
