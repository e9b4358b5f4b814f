"""An explanation as HTML: a card for each output, with its evidence and its formula."""

from dataclasses import dataclass

from markupsafe import Markup

from ..core.evidence import (
    AnswerView,
    GridView,
    LinkView,
    NgramView,
    Step,
    SupportView,
    TableView,
    figure,
)
from ..evaluation.explanation import Explanation
from .brief import brief_score
from .evidence_views import view_html
from .highlight import token_pieces
from .markup import message_html
from .templating import render

_MOST_VIEWS = 4
_LONGEST_ANCHOR = 300  # characters of its text, in a tooltip


@dataclass(frozen=True)
class _Card:
    role: str  # "good", "bad" or ""
    views: list[Markup]
    steps: list[tuple[str, str, str]]  # each one's name, formula and value
    reading: str | None
    reason: str


def explanation_html(explanation: Explanation, x100: bool, has_roles: bool = False) -> Markup:
    """Draw the working of each output's score.

    With `has_roles`, the last output is marked as the bad one, and the others as good.
    """
    if explanation.reason:
        return message_html("info", explanation.reason)
    systems, card = list(explanation.workings), explanation.measurement.metric.card
    roles = dict.fromkeys(systems, "good" if has_roles else "")
    if has_roles:
        roles[systems[-1]] = "bad"
    return render(
        "working.html",
        "explanation",
        cards=[_card(explanation, system, x100, roles[system]) for system in systems],
        card_width=round(max(_width_needed(explanation, each, has_roles) for each in systems)),
        anchors=[
            (name, anchor.text[:_LONGEST_ANCHOR], brief_score(anchor.score, card, x100))
            for name, anchor in explanation.anchors.items()
        ],
    )


def _texts(explanation: Explanation, system: str) -> list[str]:
    """Return the references and then the system's output."""
    corpus, segment = explanation.measurement.corpus, explanation.segment
    return [*corpus.references[segment], corpus.systems[system][segment]]


def _width_needed(explanation: Explanation, system: str, is_tight: bool) -> float:
    """Return the width that a card needs, in rem.

    Linked lines and heat maps cannot wrap, so their cards may need a row each. Marked text can,
    and with `is_tight` it does, to keep two cards side by side.
    """
    texts, needs = _texts(explanation, system), [9.0]
    for view in explanation.workings[system].views:
        if isinstance(view, NgramView):
            buttons = 5 + 4.2 * min(4, len(view.matches.counts))
            width = max(buttons, min(26, 0.5 * len(texts[-1])))
            needs.append(min(19, width) if is_tight else width)
        elif isinstance(view, LinkView):
            needs.append(4 + 0.5 * max(len(texts[-1]), len(texts[view.reference])))
        elif isinstance(view, GridView):
            needs.append(6 + 1.4 * len(view.columns))
        elif isinstance(view, SupportView | AnswerView):
            needs.append(24)
        elif isinstance(view, TableView):
            needs.append(5.5 * len(view.headings))
    return max(needs)


def _card(explanation: Explanation, system: str, x100: bool, role: str) -> _Card:
    measurement, working = explanation.measurement, explanation.workings[system]
    texts, number = _texts(explanation, system), measurement.corpus.system_number(system)
    title = render("working.html", "card_title", system, number, role)
    views = working.views[:_MOST_VIEWS]
    drawn = [view_html(view, texts, Markup() if at else title) for at, view in enumerate(views)]
    if not views or isinstance(views[0], GridView | TableView):
        drawn.insert(0, render("working.html", "plain_candidate", title, token_pieces(texts[-1])))
    is_scaled = x100 and measurement.metric.card.is_fraction
    steps = [_step(step, is_scaled and step is working.steps[-1]) for step in working.steps]
    return _Card(role, drawn, steps, explanation.reads_as(working.score), working.reason)


def _step(step: Step, shows_x100: bool) -> tuple[str, str, str]:
    value = figure(step.value).strip("()")
    if shows_x100:
        value += f" ({100 * step.value:.2f} at ×100)"
    return step.name, "" if step.formula == value else step.formula, value
