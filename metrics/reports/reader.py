"""Outputs side by side with their source and references, with differences and findings marked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from ..core.measurement import Measurement, number_or_none
from ..evaluation.evaluate import Evaluation
from ..findings.findings import Findings
from ..findings.model import Finding
from ..scorers.answers.grade import Status
from ..text.diff import differing_spans
from ..text.reasoning import reasoning_spans
from ..text.tokenizers import Span
from .grades import answer_tags, grade_html, grade_of
from .marked_text import finding_html, marked_html
from .markup import system_labels
from .sheet import format_value, kind_of

_MOST_REFERENCES = 3
_LONGEST_SOURCE = 3000


@dataclass(frozen=True)
class Reader:
    """Draws the systems' outputs side by side.

    The first of `systems` is the baseline, which the others' words are set against.
    """

    findings: Findings
    systems: Sequence[int]
    lead: Measurement | None  # the metric whose score stands under each output
    x100: bool = False
    shows_diff: bool = True
    # What the dashboard adds: a link in each row's heading, and a button after each finding.
    segment_action: Callable[[int], str] = lambda segment: ""
    finding_action: Callable[[Finding], str] = lambda finding: ""
    measurements: Sequence[Measurement] = ()  # the reasons of any that has some are shown
    graded: Sequence[Measurement] = ()  # if `correct` is among them, each answer is marked

    def html(self, segments: Sequence[int], attributes: Mapping[int, str] | None = None) -> str:
        corpus = self.findings.corpus
        labels = system_labels(list(corpus.systems))
        head = [f"<span>{title}</span>" for title in self._shared_columns()]
        head += (f'<span data-system="{at}">{labels[at]}</span>' for at in self.systems)
        rows = (self._row(each, (attributes or {}).get(each, "")) for each in segments)
        return (
            f'<section class="reader" aria-label="Outputs"><div class="columns titles" '
            f'aria-hidden="true">{"".join(head)}</div>{"".join(rows)}</section>'
        )

    def _shared_columns(self) -> list[str]:
        corpus, titles = self.findings.corpus, []
        if corpus.sources:
            titles.append("Source")
        if any(corpus.references) and not corpus.pool:
            titles.append("Reference")
        return titles

    def _row(self, segment: int, attributes: str) -> str:
        corpus = self.findings.corpus
        tags = "".join(
            f"<span>{escape(tag)}: {escape(values[segment])}</span>"
            for tag, values in corpus.tags.items()
            if values[segment]
        )
        heading = f"<b>{escape(corpus.ids[segment])}</b>{tags}{self.segment_action(segment)}"
        texts = {"Source": self._source, "Reference": self._references}
        cells = [_cell(title, texts[title](segment)) for title in self._shared_columns()]
        names, outputs = list(corpus.systems), list(corpus.systems.values())
        differences = self._differences([outputs[at][segment] for at in self.systems])
        for system, spans in zip(self.systems, differences, strict=True):
            content = self._output(system, segment, outputs[system][segment], spans)
            cells.append(_cell(names[system], content, f' data-system="{system}"'))
        return (
            f'<article class="segment" tabindex="-1"{attributes}><header>{heading}</header>'
            f'<div class="columns">{"".join(cells)}</div></article>'
        )

    def _source(self, segment: int) -> str:
        text = (self.findings.corpus.sources or ())[segment]
        return _typed(
            escape(text if len(text) <= _LONGEST_SOURCE else f"{text[:_LONGEST_SOURCE]}…")
        )

    def _references(self, segment: int) -> str:
        references = self.findings.corpus.references[segment]
        shown = "".join(_typed(escape(each)) for each in references[:_MOST_REFERENCES])
        if rest := references[_MOST_REFERENCES:]:
            more = "".join(_typed(escape(each)) for each in rest)
            shown += f"<details><summary>{len(rest)} more</summary>{more}</details>"
        return shown or '<p class="quiet">No reference</p>'

    def _differences(self, texts: list[str]) -> list[list[Span]]:
        """Finds the words in which the outputs differ from the baseline's.

        The baseline's own words are marked only when there is one other system to differ from.
        """
        if not self.shows_diff or len(texts) < 2:
            return [[] for _ in texts]
        pairs = [differing_spans(texts[0], other) for other in texts[1:]]
        return [pairs[0][0] if len(pairs) == 1 else [], *(added for _, added in pairs)]

    def _output(self, system: int, segment: int, text: str, differing: list[Span]) -> str:
        found = self.findings.of(system, segment)
        grade = grade_of(self.graded, system, segment)
        tag = "del" if system == self.systems[0] else "ins"
        wrapped = [(span, (f"<{tag}>", f"</{tag}>")) for span in differing]
        if grade:  # in an answer, it is not the wording that matters
            wrapped = (
                [(grade.span, answer_tags(grade.status == Status.RIGHT))] if grade.span else []
            )
        content = self._reasoning(system, segment)
        if text.strip():
            content += _typed(marked_html(text, found, wrapped))
        else:
            corpus = self.findings.corpus
            has_failed = segment in corpus.failed.get(list(corpus.systems)[system], ())
            content += f'<p class="quiet">{"Failed or missing" if has_failed else "Empty"}</p>'
        if grade:
            content += grade_html(grade)
        if found:
            lines = (f"<li>{finding_html(each)} {self.finding_action(each)}</li>" for each in found)
            content += f"<ul>{''.join(lines)}</ul>"
        for each in (each for each in self.measurements if each.reasons):
            said = f"<b>{escape(each.metric.label)}</b> {escape(each.reasons[system][segment])}"
            content += f'<p class="said" dir="auto">{said}</p>'
        is_the_grade = grade and self.lead and self.lead.metric.card.id == "correct"
        if self.lead and not self.lead.reasons and not is_the_grade:
            metric, score = self.lead.metric, self.lead.segment_scores[system, segment]
            shown = format_value(number_or_none(score), kind_of(metric.card), self.x100)
            content += f'<p class="score">{escape(metric.title)} {shown}</p>'
        return content

    def _reasoning(self, system: int, segment: int) -> str:
        """The reasoning that was left out of the scores, folded."""
        corpus = self.findings.corpus
        written = corpus.as_written.get((list(corpus.systems)[system], segment), "")
        blocks = "".join(
            _typed(escape(written[start:end])) for start, end in reasoning_spans(written)
        )
        summary = "<summary>Reasoning, not scored</summary>"
        return f'<details class="reasoning">{summary}{blocks}</details>' if blocks else ""


def legend(evaluation: Evaluation) -> str:
    """What the marks in the outputs mean."""
    if any(each.metric.card.id == "correct" for each in evaluation.verdict.evidence.voting):
        return "The answer that was graded is underlined."
    return "Shaded words differ between the systems."


def _typed(html: str) -> str:
    return f'<p class="typed" dir="auto">{html}</p>'


def _cell(title: str, content: str, attributes: str = "") -> str:
    """One cell of a segment's row.

    The title is for a phone, where the columns are stacked, and for screen readers.
    """
    return f'<div{attributes}><span class="title">{escape(title)}</span>{content}</div>'
