"""Outputs side by side with their source and references, with differences and findings marked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from ..core.measurement import Measurement
from ..evaluation.evaluate import Evaluation
from ..evaluation.people import People
from ..findings.findings import Findings
from ..findings.model import Finding
from ..scorers.answers.correct import Correct
from ..scorers.answers.grade import Grade, Status
from ..text.diff import differing_spans
from ..text.reasoning import reasoning_spans
from ..text.tokenizers import Span
from .brief import brief_score
from .marked_text import Button, Emphasis, FindingLine, Stretch, finding_line, marked_runs
from .markup import system_labels
from .people_sheets import said_of
from .sheet import format_score
from .templating import render

_LONGEST_SOURCE = 3000


@dataclass
class _Output:
    system: int
    name: str
    reasoning: list[str]  # the blocks that were left out of the scores
    runs: list[Stretch]  # none for an empty output
    has_failed: bool
    grade: Grade | None
    grade_buttons: list[Button]
    mark: str  # what people said of it
    findings: list[FindingLine]
    reasons: list[tuple[str, str]]  # each judge's label and words
    score: str


@dataclass
class _Row:
    id: str
    tags: list[tuple[str, str]]
    button: Button | None
    filter_keys: Sequence[str] | None
    source: str
    references: Sequence[str]
    accepted: Sequence[str]  # answers that count beside them
    outputs: list[_Output]


@dataclass(frozen=True)
class Reader:
    """Draws the systems' outputs side by side.

    The first of `systems` is the baseline. The others' words are compared with its words.
    """

    findings: Findings
    systems: Sequence[int]
    lead: Measurement | None  # the metric whose score is shown under each output
    x100: bool = False
    shows_diff: bool = True
    measurements: Sequence[Measurement] = ()  # a judge among them has its reasons shown
    graded: Sequence[Measurement] = ()  # if `correct` is among them, each answer is marked
    is_brief: bool = False  # whether scores are rounded as on a page
    people: People | None = None
    # The dashboard adds a button to each row's heading, one after each finding, and some after a grade.
    grade_buttons: Callable[[int, int, Grade], list[Button]] = lambda system, segment, grade: []
    segment_button: Callable[[int], Button | None] = lambda segment: None
    finding_button: Callable[[Finding], Button | None] = lambda finding: None

    def html(
        self, segments: Sequence[int], filter_keys: Mapping[int, Sequence[str]] | None = None
    ) -> Markup:
        """Draw these segments. `filter_keys` has the report's filters that each of them passes."""
        corpus, labels = self.findings.corpus, system_labels(self._names)
        return render(
            "reader.html",
            "reader",
            rows=(self._row(each, (filter_keys or {}).get(each)) for each in segments),
            labels=[(system, labels[system]) for system in self.systems],
            has_sources=bool(corpus.sources),
            has_references=any(corpus.references) and not corpus.pool,
        )

    @cached_property
    def _names(self) -> list[str]:
        return list(self.findings.corpus.systems)

    @cached_property
    def _correct(self) -> Correct | None:
        return next((each.metric for each in self.graded if isinstance(each.metric, Correct)), None)

    def _row(self, segment: int, filter_keys: Sequence[str] | None) -> _Row:
        corpus = self.findings.corpus
        source = corpus.sources[segment] if corpus.sources else ""
        if len(source) > _LONGEST_SOURCE:
            source = f"{source[:_LONGEST_SOURCE]}…"
        texts = [corpus.systems[self._names[system]][segment] for system in self.systems]
        outputs = zip(self.systems, texts, self._differences(texts), strict=True)
        return _Row(
            corpus.ids[segment],
            [(tag, values[segment]) for tag, values in corpus.tags.items() if values[segment]],
            self.segment_button(segment),
            filter_keys,
            source,
            corpus.references[segment],
            self._correct.corrections.accepted.get(segment, ()) if self._correct else (),
            [self._output(system, segment, text, spans) for system, text, spans in outputs],
        )

    def _differences(self, texts: list[str]) -> list[list[Span]]:
        """Find the words of each output that differ from the baseline's.

        The baseline's own words are marked only when there is one other system to differ from.
        """
        if not self.shows_diff or len(texts) < 2:
            return [[] for _ in texts]
        pairs = [differing_spans(texts[0], other) for other in texts[1:]]
        removed = pairs[0][0] if len(pairs) == 1 else []
        return [removed, *(added for _, added in pairs)]

    def _output(self, system: int, segment: int, text: str, differing: list[Span]) -> _Output:
        corpus, name = self.findings.corpus, self._names[system]
        found, grade = self.findings.of(system, segment), self._grade(segment, text)
        emphasis: Emphasis
        if grade:  # for an answer, the wording does not matter
            spans = [grade.span] if grade.span else []
            emphasis = "right" if grade.status == Status.RIGHT else "wrong"
        else:
            spans = differing
            emphasis = "removed" if system == self.systems[0] else "added"
        written = corpus.as_written.get((name, segment), "")
        judges = [each for each in self.measurements if each.reasons]
        return _Output(
            system,
            name,
            reasoning=[written[start:end] for start, end in reasoning_spans(written)],
            runs=marked_runs(text, found, spans, emphasis) if text.strip() else [],
            has_failed=segment in corpus.failed.get(name, ()),
            grade=grade,
            grade_buttons=self.grade_buttons(system, segment, grade) if grade else [],
            mark=said_of(self.people, system, segment) if self.people else "",
            findings=[finding_line(each, self.finding_button(each)) for each in found],
            reasons=[(judge.metric.label, judge.reasons[system][segment]) for judge in judges],
            score=self._score(system, segment, grade),
        )

    def _grade(self, segment: int, text: str) -> Grade | None:
        """Grade an output, if `correct` is in `graded` and has scored the segment."""
        for each in self.graded:
            is_scored = each.rows is not None and each.rows[0, segment, -1]
            if is_scored and isinstance(each.metric, Correct):
                return next(each.metric.grades(each.corpus, segment, [text]))
        return None

    def _score(self, system: int, segment: int, grade: Grade | None) -> str:
        """Write the lead metric's score, unless a grade or a judge's reason already gives it."""
        lead = self.lead
        if lead is None or lead.reasons or (grade and isinstance(lead.metric, Correct)):
            return ""
        write = brief_score if self.is_brief else format_score
        score = write(lead.segment_scores[system, segment], lead.metric.card, self.x100)
        return f"{lead.metric.title} " + score


def legend(evaluation: Evaluation) -> str:
    """Say what the marks in the outputs mean."""
    if any(isinstance(each.metric, Correct) for each in evaluation.verdict.evidence.voting):
        return "The answer that was graded is underlined."
    return "Shaded words differ between the systems."
