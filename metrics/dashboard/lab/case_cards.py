"""What a candidate's card shows of one metric: a large bar, and marks on the words that matched."""

from ...core.batch import Batch
from ...core.evidence import AnswerView, LinkView, NgramView, View
from ...core.measurement import Measurement
from ...reports.highlight import token_pieces
from ...text.tokenizers import Span
from ..pair.live import LiveScores
from ..pair.score_table import MetricRow
from ..templating import render


def card_scores(live: LiveScores, row: MetricRow) -> list[dict[str, str]]:
    """Give the editor each candidate's bar and marks, and the text that they were made for."""
    measurement, cards = live.measured.get(row.id), []
    for number, (name, (text,)) in enumerate(live.corpus.systems.items()):
        spans = _matched_spans(measurement, name) if measurement and not live.is_long else []
        bar = row.bars[number] if row.bars else None
        cards.append(
            {
                "text": text,
                "marks": render("failures.html", "marks", token_pieces(text, spans)),
                "bar": render("failures.html", "large_bar", bar, number, row.status),
            }
        )
    return cards


def _matched_spans(measurement: Measurement, system: str) -> list[Span]:
    """Find the parts of an output that earned its score. A model's score has no such parts."""
    metric = measurement.metric
    if measurement.reason or metric.card.needs_model or metric.sends_text:
        return []
    output = Batch.of_output(measurement.corpus, system, 0, metric.uses_references)
    views = metric.working(output).views
    return sorted(set(_spans_in(views[0], output.texts[-1]))) if views else []


def _spans_in(view: View, text: str) -> list[Span]:
    if isinstance(view, NgramView):
        tokens = view.tokenizer.spans(text)
        counted = [mark for mark in view.matches.marks if not mark.clipped]
        return [span for mark in counted for span in tokens[mark.start : mark.start + mark.order]]
    if isinstance(view, LinkView) and not view.texts:  # or its spans are of a rewritten text
        return [view.candidate_spans[link.here] for link in view.links if link.kind != "substitute"]
    if isinstance(view, AnswerView) and view.span and view.is_right:
        return [view.span]
    return []
