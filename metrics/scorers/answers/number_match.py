"""Whether an output's answer is the right number, whatever else the reference says."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import AnswerView, Working
from ...core.metric import Card, Metric, Rows
from . import FAMILY
from .forms.number import Number, final_number
from .grade import Grade, Status
from .question import AskedQuestion
from .reply import Reply
from .shapes import expects_numbers

_NO_NUMBER_TO_MATCH = "The references have no number."
_NO_NUMBER_GIVEN = "The candidate gives no number, which counts as wrong."


@dataclass(frozen=True)
class NumberMatch(Metric):
    card = Card(
        id="number-match",
        name="Number match",
        family=FAMILY,
        idea="The share of candidates whose final answer is the number that a reference ends on.",
        formula="candidates that give the right number / candidates",
        blind_spots="The reasoning is not read. A unit counts only where both texts have one.",
        citation="Cobbe et al. 2021",
        held_to="worked examples",
        departures="It finds the answer as Correct does, where GSM8K's scripts take the last "
        "number. Values are compared, so 18.00 equals 18, 1/2 equals 0.5 and 2 km equals 2,000 m.",
        not_in_pool="an answer is right only for its own question",
    )

    def suits(self, corpus: Corpus) -> bool:
        return expects_numbers(corpus)

    def rows(self, batch: Batch) -> Rows:
        statuses: list[Status | None] = []
        for (references, outputs), source in zip(batch.groups, batch.sources, strict=True):
            if form := _form_of(references, source, batch.corpus):
                statuses += [_grade(form, output).status for output in outputs]
            else:
                statuses += [None] * len(outputs)
        return Rows(
            np.array([[each == Status.RIGHT] for each in statuses], dtype=float),
            notes={_NO_NUMBER_GIVEN: np.array([each == Status.NO_ANSWER for each in statuses])},
            left_out={_NO_NUMBER_TO_MATCH: np.array([each is None for each in statuses])},
        )

    def working(self, output: Batch) -> Working:
        references, (text,) = output.groups[0]
        if not (form := _form_of(references, output.sources[0], output.corpus)):
            raise NoScore(_NO_NUMBER_TO_MATCH)
        grade = _grade(form, text)
        is_right = grade.status == Status.RIGHT
        working = Working([AnswerView(grade.span, is_right)], reason=grade.why)
        working.step(self.label, is_right)
        return working


def _form_of(references: Sequence[str], source: str, corpus: Corpus) -> Number | None:
    """Make the form from each reference's final number. None if no reference has one."""
    language = corpus.profile.language
    keys, as_written = [], []
    for reference in references:
        if number := final_number(reference, language):
            keys.append(number.value)
            as_written.append(reference[number.span[0] : number.span[1]])
    return Number(tuple(keys), as_written[0], AskedQuestion(source), language) if keys else None


def _grade(form: Number, output: str) -> Grade:
    reply = Reply(output, form.question.prompt)
    return form.grade(reply) or Grade(Status.NO_ANSWER, _NO_NUMBER_GIVEN)
