"""An output's grade as HTML: its answer marked in its text, and one line of why."""

from collections.abc import Iterable
from html import escape

from ..core.measurement import Measurement
from ..scorers.answers.correct import Correct
from ..scorers.answers.grade import Grade, Status


def grade_of(measurements: Iterable[Measurement], system: int, segment: int) -> Grade | None:
    """The output's grade, if `correct` is among the measurements and has scored the segment."""
    for each in measurements:
        if isinstance(each.metric, Correct) and each.rows is not None and each.rows[0, segment, -1]:
            output = list(each.corpus.systems.values())[system][segment]
            return next(each.metric.grades(each.corpus, segment, [output]))
    return None


def answer_tags(is_right: bool) -> tuple[str, str]:
    """The tags that go around a graded answer."""
    return f'<b class="graded {"right" if is_right else "wrong"}">', "</b>"


def grade_html(grade: Grade) -> str:
    is_right = grade.status == Status.RIGHT
    sign, word = ("✓", "Right") if is_right else ("✗", "Wrong")
    return (
        f'<p class="grade {word.lower()}"><b><span aria-hidden="true">{sign}</span> {word}.</b> '
        f"{escape(grade.why)}</p>"
    )
