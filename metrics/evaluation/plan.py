"""What a verdict is asked, and by which rules."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from ..core.metric import Metric
from ..findings.registry import default_kinds
from ..scorers.answers.corrections import NO_CORRECTIONS, Corrections
from .bootstrap import DEFAULT_RESAMPLES
from .marks import Marks
from .significance import DEFAULT_TEST


class Question(StrEnum):
    """The questions that a verdict can answer, from the best evidence to the weakest."""

    PEOPLE = "people"
    OWN = "own"
    CORRECT = "correct"
    FAITHFUL = "faithful"
    MEANING = "meaning"
    WORDING = "wording"

    @property
    def asked(self) -> str:
        return _ASKED[self]


_ASKED = {
    Question.PEOPLE: "Which do people find better?",
    Question.OWN: "Which does better on your own measures?",
    Question.CORRECT: "Which gives the right answer more often?",
    Question.FAITHFUL: "Which is truer to its sources?",
    Question.MEANING: "Which is closer to the references in meaning?",
    Question.WORDING: "Which is closer to the references in wording?",
}


@dataclass(frozen=True)
class Plan:
    """Every choice that an evaluation depends on. What is left empty is decided by the corpus."""

    metrics: tuple[Metric, ...]  # those that it may score, with their settings
    baseline: str = ""  # by default, the first system
    question: Question | None = None
    headline: tuple[str, ...] = ()  # metric ids, in place of those that suit the data
    added: tuple[str, ...] = ()  # the ids of the user's columns, judge or modules, beside those
    runs_models: bool = False  # whether a headline metric may download and run its model
    kinds: tuple[str, ...] = field(default_factory=default_kinds)  # of finding
    fine: Collection[str] = ()  # the findings that are marked as fine, by `finding_name`
    marks: Marks | None = None
    corrections: Corrections = NO_CORRECTIONS  # of the grades of `correct`
    tag: tuple[str, ...] = ()  # a tag's name and value, to judge only those segments
    test: str = DEFAULT_TEST
    resamples: int = DEFAULT_RESAMPLES
    seed: int = 0
    resample_by: str = ""  # see groups.grouping_tag
