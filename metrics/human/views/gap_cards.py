"""The outputs on which a metric and the people part ways, with the errors that the people marked."""

from collections.abc import Sequence
from html import escape
from itertools import pairwise

from ...core.measurement import Measurement
from ...core.wording import counted, shortened
from ...reports.markup import pick_attributes, system_html
from ...reports.sheet import format_value, kind_of
from ..judgments import Mark, Verdicts
from ..outliers import FAR_APART, Outlier, count_far_apart

_LONGEST_TEXT = 600  # of a card; the working beside it has the whole


def gaps_verdict(measurement: Measurement, verdicts: Verdicts) -> list[str]:
    label = measurement.metric.label
    too_high, too_low, total = count_far_apart(measurement, verdicts)
    places = f"more than {FAR_APART:.0%} of the ranking apart"
    if not too_high + too_low:
        return [f"{label} and the people put none of {counted(total, 'output')} {places}."]
    return [
        f"{label} and the people part ways on {too_high + too_low:,} of {counted(total, 'output')}: "
        f"it ranks {too_high:,} far higher than they do, and {too_low:,} far lower.",
        f"Far means {places}. The widest gaps come first.",
    ]


def pick_of(outlier: Outlier) -> str:
    return f"{outlier.system} {outlier.segment}"


def gap_cards_html(
    measurement: Measurement, verdicts: Verdicts, found: Sequence[Outlier], picked: str, x100: bool
) -> str:
    cards = (
        f'<div class="card gap" role="button"{pick_attributes(pick_of(each), pick_of(each) == picked)}>'
        f"{_card(measurement, verdicts, each, x100)}</div>"
        for each in found
    )
    return f'<div class="scroller gaps">{"".join(cards)}</div>'


def marked_output_html(verdicts: Verdicts, system: int, segment: int) -> str:
    """An output with the raters' spans and a label for each, and the source if they marked that."""
    corpus, marks = verdicts.corpus, verdicts.marks.get((system, segment), ())
    output = list(corpus.systems.values())[system][segment]
    if not marks:
        nothing = '<p class="errors">The raters marked no error.</p>' if verdicts.marks else ""
        return _line("", escape(shortened(output, _LONGEST_TEXT))) + nothing
    html = _line("", _marked(output, [mark for mark in marks if not mark.is_in_source]))
    if corpus.sources and (in_source := [mark for mark in marks if mark.is_in_source]):
        html += _line("Source", _marked(corpus.sources[segment], in_source))
    labels = "".join(
        f'<span><b class="{_look([mark])}">{escape(mark.title)}</b> '
        f"{escape(shortened(mark.text))}</span>"
        for mark in marks
    )
    return f'{html}<p class="errors">{labels}</p>'


def _card(measurement: Measurement, verdicts: Verdicts, gap: Outlier, x100: bool) -> str:
    corpus, metric = verdicts.corpus, measurement.metric
    place = gap.system, gap.segment
    score = format_value(float(measurement.segment_scores[place]), kind_of(metric.card), x100)
    name = system_html(shortened(list(corpus.systems)[gap.system]), gap.system)
    heading = (
        f'<p class="heading"><span>{escape(metric.label)} <b>{score}</b>, '
        f"{_rank(gap.metric_place)} · People <b>{verdicts.means[place]:z.3g}</b>, "
        f"{_rank(gap.human_place)}</span>"
        f'<span class="quiet">{name} · {escape(shortened(corpus.ids[gap.segment]))}</span></p>'
    )
    references = () if corpus.pool else corpus.references[gap.segment][:1]
    shown = (_line("Reference", escape(shortened(each, _LONGEST_TEXT))) for each in references)
    return heading + marked_output_html(verdicts, *place) + "".join(shown)


def _rank(place: float) -> str:
    end, share = ("top", 1 - place) if place >= 0.5 else ("bottom", place)
    return f"in the {end} {max(share, 0.01):.0%}"


def _line(title: str, html: str) -> str:
    if not title:
        return f'<p class="typed" dir="auto">{html}</p>'
    return f'<p class="typed aside">{title}: <span dir="auto">{html}</span></p>'


def _marked(text: str, marks: Sequence[Mark]) -> str:
    """Spans may overlap, so the text is cut at every edge."""
    cuts = sorted({0, len(text), *(edge for mark in marks for edge in (mark.start, mark.end))})
    pieces = []
    for start, end in pairwise(cuts):
        piece = escape(text[start:end])
        if here := [mark for mark in marks if mark.start <= start < mark.end]:
            hint = escape("\n".join(mark.title for mark in here))
            piece = f'<mark class="{_look(here)}" title="{hint}">{piece}</mark>'
        pieces.append(piece)
    return "".join(pieces)


def _look(marks: Sequence[Mark]) -> str:
    return "rated major" if any(mark.severity == "major" for mark in marks) else "rated minor"
