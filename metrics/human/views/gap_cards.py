"""The outputs on which a metric and the people disagree, with the errors that the people marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from ...core.measurement import Measurement
from ...core.wording import counted
from ...reports.brief import brief_score
from ...reports.marked_text import cut_at_marks
from ...reports.templating import render
from ..judgments import ErrorSpan, Verdicts
from ..outliers import FAR_APART, Outlier, count_far_apart


@dataclass(frozen=True)
class _Card:
    pick: str
    system: int
    name: str
    id: str
    score: str
    metric_rank: str
    rating: str
    human_rank: str
    output: Markup
    references: Sequence[str]


def gaps_verdict(measurement: Measurement, verdicts: Verdicts) -> list[str]:
    """Say on how many outputs the metric and the people are far apart."""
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
    """Return what a click on this output's card reports."""
    return f"{outlier.system} {outlier.segment}"


def gap_cards_html(
    measurement: Measurement, verdicts: Verdicts, found: Sequence[Outlier], picked: str, x100: bool
) -> Markup:
    cards = [_card(measurement, verdicts, outlier, x100) for outlier in found]
    return render("gap_cards.html", "gap_cards", measurement.metric.label, cards, picked)


def marked_output_html(verdicts: Verdicts, system: int, segment: int) -> Markup:
    """Draw an output with the errors that raters marked, and the source if they marked any there."""
    corpus, marks = verdicts.corpus, verdicts.marks.get((system, segment), ())
    output = list(corpus.systems.values())[system][segment]
    if not marks:
        return render("gap_cards.html", "unmarked_output", output, bool(verdicts.marks))
    in_output = [mark for mark in marks if not mark.is_in_source]
    in_source = [mark for mark in marks if mark.is_in_source]
    source = _pieces(corpus.sources[segment], in_source) if corpus.sources and in_source else []
    return render("gap_cards.html", "marked_output", _pieces(output, in_output), source, marks)


def _card(measurement: Measurement, verdicts: Verdicts, outlier: Outlier, x100: bool) -> _Card:
    corpus, system, segment = verdicts.corpus, outlier.system, outlier.segment
    score = measurement.segment_scores[system, segment]
    return _Card(
        pick_of(outlier),
        system,
        name=list(corpus.systems)[system],
        id=corpus.ids[segment],
        score=brief_score(score, measurement.metric.card, x100),
        metric_rank=_rank(outlier.metric_place),
        rating=f"{verdicts.means[system, segment]:z.3g}",
        human_rank=_rank(outlier.human_place),
        output=marked_output_html(verdicts, system, segment),
        references=() if corpus.pool else corpus.references[segment][:1],
    )


def _rank(place: float) -> str:
    """Put a place from 0 (worst) to 1 (best) into words."""
    end, share = ("top", 1 - place) if place >= 0.5 else ("bottom", place)
    return f"in the {end} {max(share, 0.01):.0%}"


def _pieces(text: str, marks: Sequence[ErrorSpan]) -> list[tuple[str, list[ErrorSpan]]]:
    return cut_at_marks(text, [((mark.start, mark.end), mark) for mark in marks], 0, len(text))
