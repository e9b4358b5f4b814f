"""People's marks as a table, and the sentences that say who marked what, and how it was drawn."""

from collections.abc import Sequence

import numpy as np

from ..core.wording import counted, quoted
from ..evaluation.marks import Scale
from ..evaluation.people import People
from .sheet import Heading, Kind, Sheet, Value

_SCORE_TITLES = {
    Scale.RIGHT_OR_WRONG: "Right",
    Scale.CHOICE: "Preferred",
    Scale.RATING: "Rating",
}
_ASKED = {
    Scale.RIGHT_OR_WRONG: "right or wrong",
    Scale.CHOICE: "the better of two outputs, or equal",
    Scale.RATING: "a rating",
}


def kind_of_marks(people: People) -> Kind:
    return "number" if people.marks.scale == Scale.RATING else "fraction"


def score_title(people: People) -> str:
    return f"{_SCORE_TITLES[people.marks.scale]}, by people"


def people_sheet(people: People, order: Sequence[int]) -> Sheet:
    """A row for each system. The interval is that of its gap to the baseline."""
    kind, names = kind_of_marks(people), list(people.corpus.systems)
    headings = [Heading("System"), Heading("Marked", "count"), Heading(score_title(people), kind)]
    headings += [Heading(title, kind) for title in ("Gap", "95% low", "95% high")]
    rows: list[list[Value]] = []
    for system in order:
        its = people.figures[system]
        rows.append(
            [names[system], its.marked, its.score, its.gap, *(its.interval or (None, None)), its.p]
        )
    return Sheet("People's marks", [*headings, Heading("p", "p")], rows, how_marked(people))


def how_marked(people: People) -> list[str]:
    """Who marked how many, how the segments were drawn, and how the gaps are estimated."""
    marks, corpus = people.marks, people.corpus
    who = counted(marks.raters, "rater") if marks.raters else "Unnamed raters"
    where = "" if marks.were_dealt else f" ({marks.source}, {quoted(marks.dimension)})"
    sentences = [
        f"{who} gave {counted(marks.count, 'mark')}, each {_ASKED[marks.scale]}, on "
        f"{int(marks.segments.sum()):,} of the {counted(len(corpus), 'segment')}{where}."
    ]
    if people.doubt:
        return [*sentences, f"They are not taken for a sample: {people.doubt}."]
    if people.is_complete:
        return [*sentences, "The gaps are those of the marks alone, with a paired t-test."]
    if marks.were_dealt:
        skipped = f" They skipped {marks.skipped:,}." if marks.skipped else ""
        sentences.append(
            f"The segments were drawn at random, and the systems' names hidden.{skipped}"
        )
    else:
        sentences.append(
            "How those were chosen is not recorded. They are taken for a random sample, as they do "
            "not differ plainly from the rest."
        )
    if people.helper:
        sentences.append(
            f"The gaps combine the marks with {people.helper.metric.label} on the rest, by "
            "prediction-powered inference."
        )
    return [*sentences, "Their intervals and tests hold whenever the marking stops."]


def said_of(people: People, system: int, segment: int) -> str:
    """An output's mark and any note, in a few words. "" if it has neither."""
    marks = people.marks
    value = marks.values[system, segment]
    if marks.scale == Scale.CHOICE:
        chosen = marks.choices.get((system, people.baseline))
        value = np.nan if chosen is None else chosen[segment]
    note = marks.notes.get((system, segment), "")
    if np.isnan(value):
        return note
    if marks.scale == Scale.CHOICE:
        words = {1: "Marked better.", 0: "Marked equal.", -1: "Marked worse."}[int(np.sign(value))]
    elif marks.scale == Scale.RIGHT_OR_WRONG:
        words = {1: "Marked right.", 0: "Marked both ways.", -1: "Marked wrong."}[
            int(np.sign(value - 0.5))
        ]
    else:
        words = f"Rated {value:.3g}."
    return f"{words} {note}".strip()
