"""A score's working for one output: what to draw on the text, and the formula with its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..text.matches import Matches
from ..text.tokenizers import Span, Tokenizer
from .arrays import Floats

LinkKind = Literal["match", "stem", "synonym", "substitute", "shift", "crossing", "flow"]
Operation = Literal["kept", "added", "deleted"]


@dataclass(frozen=True)
class NgramView:
    """Matched n-grams. `references` are the numbers of those that the marks point into."""

    tokenizer: Tokenizer
    matches: Matches
    references: Sequence[int]


@dataclass(frozen=True)
class Link:
    """A line between a unit of the candidate and one of the reference. A unit is usually a word."""

    here: int  # a unit of the candidate
    there: int  # a unit of the reference
    kind: LinkKind = "match"
    weight: float = 1.0
    chunk: int | None = None


@dataclass(frozen=True)
class LinkView:
    """The candidate above one reference, with lines between their units."""

    reference: int
    candidate_spans: Sequence[Span]
    reference_spans: Sequence[Span]
    links: Sequence[Link]
    unlinked_are_edits: bool = False
    texts: Sequence[str] = ()  # the references and the candidate, if they were rewritten first


@dataclass(frozen=True)
class WordEdit:
    operation: Operation
    span: Span  # in the source if it was deleted, and otherwise in the candidate
    agreeing: int  # references that do the same


@dataclass(frozen=True)
class RewriteView:
    """The candidate above its source, with the words that were kept, added and deleted."""

    source: str
    edits: Sequence[WordEdit]


@dataclass(frozen=True)
class GridView:
    """The similarity of each candidate unit (a row) to each reference unit (a column)."""

    reference: int
    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats
    row_choices: dict[int, int]  # the column that each scored row takes
    column_choices: dict[int, int]

    @classmethod
    def of_best_matches(
        cls, reference: int, rows: Sequence[str], columns: Sequence[str], values: Floats
    ) -> "GridView":
        by_row, by_column = (dict(enumerate(values.argmax(axis).tolist())) for axis in (1, 0))
        return cls(reference, rows, columns, values, by_row, by_column)

    @property
    def chosen_by_rows(self) -> list[float]:
        return [float(self.values[cell]) for cell in self.row_choices.items()]

    @property
    def chosen_by_columns(self) -> list[float]:
        return [float(self.values[row, column]) for column, row in self.column_choices.items()]


@dataclass(frozen=True)
class HeatView:
    """The candidate with a figure for each of its units."""

    unit: str
    spans: Sequence[Span]
    values: Sequence[float]
    hottest: float


@dataclass(frozen=True)
class CheckedSentence:
    span: Span
    support: float
    is_supported: bool
    passage: str  # of the source: the one that supports it best


@dataclass(frozen=True)
class SupportView:
    """The candidate sentence by sentence, each above its passage of the source."""

    sentences: Sequence[CheckedSentence]
    threshold: float


@dataclass(frozen=True)
class AnswerView:
    """The candidate with the answer that was graded, if one was found."""

    span: Span | None
    is_right: bool


@dataclass(frozen=True)
class TableView:
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int | float]]


View = (
    NgramView | LinkView | RewriteView | GridView | HeatView | SupportView | AnswerView | TableView
)


@dataclass(frozen=True)
class Step:
    name: str
    formula: str  # arithmetic with this example's numbers in it, or "" for a plain figure
    value: float


@dataclass
class Working:
    """The views to draw, and the steps of arithmetic that lead from them to the score.

    The last step is the score. A test checks that it equals the metric's own.
    """

    views: list[View] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    reason: str = ""  # one sentence, where the score may surprise

    @property
    def score(self) -> float:
        return self.steps[-1].value

    def step(self, name: str, value: float | Floats, formula: str = "", *numbers: float) -> float:
        """Add a step and return its value. Each {} in the formula takes the next number."""
        self.steps.append(Step(name, formula.format(*map(figure, numbers)), float(value)))
        return float(value)

    def share(self, name: str, part: float, whole: float) -> float:
        if not whole:
            return self.step(name, 0)
        return self.step(name, part / whole, "{} / {}", part, whole)

    def mean(self, name: str, values: Sequence[float]) -> float:
        if not 1 < len(values) <= 8:
            return self.share(name, sum(values), len(values))
        terms = " + ".join(["{}"] * len(values))
        return self.step(name, sum(values) / len(values), f"({terms}) / {len(values)}", *values)

    def f_score(
        self, name: str, precision: float, recall: float, recall_weight: float = 0.5
    ) -> float:
        """Add the harmonic mean of precision and recall. `recall_weight` runs from 0 to 1."""
        bottom = recall_weight * precision + (1 - recall_weight) * recall
        if not bottom:
            return self.step(name, 0)
        value, both = precision * recall / bottom, (precision, recall)
        if recall_weight == 0.5:
            return self.step(name, value, "2 × {} × {} / ({} + {})", *both, *both)
        weighted = recall_weight, precision, 1 - recall_weight, recall
        return self.step(name, value, "{} × {} / ({} × {} + {} × {})", *both, *weighted)

    def precision_recall_f(self, name: str, shared: float, ours: float, theirs: float) -> float:
        return self.f_score(name, self.share("P", shared, ours), self.share("R", shared, theirs))


def figure(number: float) -> str:
    """Write a number for a formula: up to four decimals, or six if it is below 0.01."""
    text = f"{abs(number):.{4 if abs(number) >= 0.01 else 6}f}".rstrip("0").rstrip(".")
    return f"(−{text})" if number < 0 and text != "0" else text


def spelled(text: str, spans: Sequence[Span]) -> list[str]:
    """The text of each span."""
    return [text[start:end] for start, end in spans]
