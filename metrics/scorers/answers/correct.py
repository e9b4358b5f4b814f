"""The metric `correct`: whether the answer that an output commits to is right."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from ...core.arrays import Floats
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import AnswerView, Working
from ...core.metric import Card, Metric, Rows
from ...core.options import Value, option
from . import FAMILY
from .corrections import NO_CORRECTIONS, Corrections
from .grade import Grade, Status
from .grading import Grader, Rules, compiled_pattern
from .shapes import class_labels, expects_answers, is_prose

_SHORT_ANSWER = 6  # words
_PROSE = "The reference is prose, and not an answer that can be checked."


@dataclass(frozen=True)
class Correct(Metric):
    card = Card(
        id="correct",
        name="Correct",
        family=FAMILY,
        idea="The share of candidates whose final answer is right. It finds the choice, yes or no, "
        "label, number, formula, JSON or few words that a candidate commits to.",
        formula="right answers / candidates",
        blind_spots="It reads by rule, and knows no facts: a right answer in other words than the "
        "references' is marked wrong. The reasoning behind an answer is not checked.",
        citation="ScoreLens's own rules; formulas are compared by Math-Verify",
        held_to="people's marks on Natural Questions (Wang et al. 2023), and worked examples",
        not_in_pool="an answer is right only for its own question",
    )

    pattern: str = option(
        "",
        "Pattern of the answer",
        "A regular expression. Its last match, or that match's first group, is the answer.",
        most_characters=300,
    )
    strict: bool = option(
        False, "Strict matching", "The stated answer must be a reference, apart from letter case."
    )
    labels: frozenset[str] = field(default=frozenset(), repr=False)  # of a classification task
    corrections: Corrections = field(default=NO_CORRECTIONS, repr=False)

    def __post_init__(self) -> None:
        compiled_pattern(self.pattern)  # refuses a bad one before anything is scored

    @property
    def variants(self) -> list[str]:
        variants = []
        if self.pattern:
            variants.append("own pattern")
        if self.strict:
            variants.append("strict")
        if self.corrections:
            variants.append(f"{len(self.corrections):,} marked by hand")
        return variants

    def signature_fields(self, segments: int) -> dict[str, Value]:
        by_hand = {"by-hand": len(self.corrections)} if self.corrections else {}
        return {"pattern": self.pattern or "none", "strict": self.strict, **by_hand}

    def suits(self, corpus: Corpus) -> bool:
        return expects_answers(corpus)

    def fitted_to(self, corpus: Corpus) -> Self:
        return replace(self, labels=class_labels(corpus))

    def rows(self, batch: Batch) -> Rows:
        """A row has a 1 in the column of its grade's status."""
        statuses: list[int] = []
        unchecked: list[bool] = []
        for (references, outputs), segment in zip(batch.groups, batch.segments, strict=True):
            if is_prose(references, batch.corpus.source_of(segment)):
                statuses += [Status.NO_ANSWER] * len(outputs)
                unchecked += [True] * len(outputs)
            else:
                statuses += [each.status for each in self.grades(batch.corpus, segment, outputs)]
                unchecked += [False] * len(outputs)
        return Rows(np.eye(len(Status))[statuses], left_out={_PROSE: np.array(unchecked)})

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        others = Status.WRONG, Status.NO_ANSWER, Status.DECLINED
        return {status.name.lower(): sums[status] / count for status in others}

    def working(self, output: Batch) -> Working:
        references, (text,) = output.groups[0]
        if is_prose(references, output.sources[0]):
            raise NoScore(_PROSE)
        (grade,) = self.grades(output.corpus, output.segments[0], [text])
        is_right = grade.status == Status.RIGHT
        working = Working([AnswerView(grade.span, is_right)], reason=grade.why)
        working.step(self.label, is_right)
        return working

    def answers(self, corpus: Corpus, system: str) -> list[str | None]:
        """Return the text that was graded in each of a system's outputs, or None where there is none."""
        outputs = enumerate(corpus.systems[system])
        return [self._graded_text(corpus, segment, output) for segment, output in outputs]

    def _graded_text(self, corpus: Corpus, segment: int, output: str) -> str | None:
        references = corpus.references[segment]
        if not references or corpus.pool or is_prose(references, corpus.source_of(segment)):
            return None
        span = next(self.grades(corpus, segment, [output])).span
        return output[span[0] : span[1]] if span else None

    def grades(self, corpus: Corpus, segment: int, outputs: Iterable[str]) -> Iterator[Grade]:
        """Grade each of these outputs as an answer to a segment, which must have a reference."""
        rules = Rules(self.labels, corpus.profile.language, self.pattern, self.strict)
        source = corpus.source_of(segment)
        grader = Grader(corpus.references[segment], source, rules)
        # Half of a whole sentence's words could be in any output, so a long answer must be matched whole.
        accepting = [
            Grader(
                [answer],
                source,
                replace(rules, is_strict=self.strict or len(answer.split()) > _SHORT_ANSWER),
            )
            for answer in self.corrections.accepted.get(segment, ())
        ]
        for output in outputs:
            grade = grader.grade(output)
            for by_accepted in (each.grade(output) for each in accepting):
                if grade.status != Status.RIGHT and by_accepted.status == Status.RIGHT:
                    grade = by_accepted._replace(
                        why=f"{by_accepted.why} That answer was accepted by hand."
                    )
            yield _as_marked(grade, self.corrections.grades.get((segment, output)))


def _as_marked(grade: Grade, is_right: bool | None) -> Grade:
    if is_right is None or is_right == (grade.status == Status.RIGHT):
        return grade
    status = Status.RIGHT if is_right else Status.WRONG
    return grade._replace(status=status, why=f"Marked by hand. The metric's reading: {grade.why}")


def majority_is_right(grades: Iterable[Grade]) -> float:
    """Return 1 if the commonest answer is right, else 0. In a tie, the share of the tied that are right."""
    votes = Counter((each.status, each.value) for each in grades if each.value)
    leaders = [status for (status, _), count in votes.items() if count == max(votes.values())]
    return leaders.count(Status.RIGHT) / len(leaders) if leaders else 0.0
