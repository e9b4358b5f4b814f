"""The lecture's plan: its parts, as they are saved, and the steps that each part takes."""

import secrets
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ...core.limits import refuse_beyond
from ...store.documents import Document
from ..pair.examples import Example, addressable
from ..saved import saved
from ..settings import bleu_of, general_settings

PAGE = "lecture"  # its drafts are apart from those of Compare and Failure cases
_MOST_PARTS = 60


class PartKind(StrEnum):
    GUESS = "guess"
    NGRAMS = "ngrams"
    METRICS = "metrics"
    ANSWER = "answer"
    SIZE = "size"


KIND_TITLES = {
    PartKind.GUESS: "Guess, then one bar each",
    PartKind.NGRAMS: "BLEU, one order at a time",
    PartKind.METRICS: "The other metrics",
    PartKind.ANSWER: "Exact match, then the graded answer",
    PartKind.SIZE: "How scores settle as a test set grows",
}


class Slide(StrEnum):
    GUESS = "guess"
    BARS = "bars"
    NGRAMS = "ngrams"
    FORMULA = "formula"
    METRICS = "metrics"
    SIZE = "size"


@dataclass
class LecturePart:
    kind: PartKind
    example: Example | None = None  # corpus size has none
    has_roles: bool = False  # whether the last candidate is known to be bad, and the others good
    metric: str = "bleu"  # the one whose bars follow a guess

    @property
    def title(self) -> str:
        return self.example.title if self.example else "Corpus size"


@dataclass(frozen=True)
class LectureStep:
    part: LecturePart
    slide: Slide
    metric: str = "bleu"
    order: int = 0  # of the n-grams that are marked


def standard_parts() -> list[LecturePart]:
    known = addressable(PAGE)
    return [
        LecturePart(PartKind.GUESS, known["heck-yes"], has_roles=True),
        LecturePart(PartKind.NGRAMS, known["classroom"]),
        LecturePart(PartKind.METRICS, known["heck-yes"], has_roles=True),
        LecturePart(PartKind.METRICS, known["opposite"]),
        LecturePart(PartKind.ANSWER, known["chat-answer"], has_roles=True),
        LecturePart(PartKind.SIZE),
    ]


@dataclass
class LecturePlan(Document):
    stored_as = "lecture"
    parts: list[LecturePart] = field(default_factory=standard_parts)
    before: list[LecturePart] | None = None  # what Undo brings back

    @property
    def steps(self) -> list[LectureStep]:
        return [step for part in self.parts for step in steps_of(part)]

    def add(self, part: LecturePart) -> None:
        """Add a part at the end, but before corpus size, which closes the lecture."""
        refuse_beyond(_MOST_PARTS, len(self.parts) + 1, "The lecture", "parts")
        is_closed = bool(self.parts) and self.parts[-1].kind == PartKind.SIZE
        self.parts.insert(len(self.parts) - is_closed, part)
        self.before = None

    def move(self, at: int, to: int) -> None:
        if 0 <= to < len(self.parts):
            self.parts.insert(to, self.parts.pop(at))

    def remove(self, at: int) -> None:
        self.before, self.parts = self.parts, self.parts[:at] + self.parts[at + 1 :]

    def restore(self) -> None:
        self.before, self.parts = self.parts, standard_parts()

    def undo(self) -> None:
        if self.before is not None:
            self.parts, self.before = self.before, None


def plan() -> LecturePlan:
    return saved(LecturePlan)


def own_copy(example: Example) -> Example:
    """Give a text an id of its own, so that editing it in the lecture changes no other."""
    return replace(example, id=f"lecture-{secrets.token_hex(4)}")


def steps_of(part: LecturePart) -> list[LectureStep]:
    if part.example is None:
        return [LectureStep(part, Slide.SIZE)]
    if part.kind == PartKind.GUESS:
        return [
            LectureStep(part, Slide.GUESS, part.metric),
            LectureStep(part, Slide.BARS, part.metric),
        ]
    if part.kind == PartKind.ANSWER:
        return [
            LectureStep(part, Slide.BARS, "exact-match"),
            LectureStep(part, Slide.BARS, "correct"),
        ]
    if part.kind == PartKind.NGRAMS:
        bleu = bleu_of(replace(general_settings(), presets=part.example.settings).metrics())
        orders = [
            LectureStep(part, Slide.NGRAMS, order=order) for order in range(1, bleu.order + 1)
        ]
        return [*orders, LectureStep(part, Slide.FORMULA)]
    return [LectureStep(part, Slide.METRICS)]
