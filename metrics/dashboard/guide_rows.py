"""The metrics that the Guide lists for a task, and the sentences above them."""

from dataclasses import dataclass, field

from ..core.metric import Card
from ..core.wording import listed
from ..evaluation.agreement_figures import Figure
from ..evaluation.recommendations import Recommendation, is_clearly_better
from ..scorers import answers
from ..scorers.judge.metric import Judge
from ..scorers.registry import METRICS

_SOURCE_CHECK = "faithfulness"
_WITHOUT_REFERENCES = {  # what each family looks at in their place
    "Entailment": "Checks against the source",
    Judge.card.family: "Follows your rubric",
    answers.FAMILY: "Checks the format",
    "No reference": "Fluency or variety",
}


@dataclass
class GuideRow:
    card: Card
    figure: Figure | None
    reasons: list[str] = field(default_factory=list)
    is_prominent: bool = False  # listed before "Show all" is on

    @property
    def label(self) -> str:
        return self.figure.label if self.figure else self.card.name

    @property
    def setting(self) -> str:
        return self.figure.setting if self.figure else ""

    @property
    def key(self) -> str:
        return f"{self.card.id} {self.setting}".strip()


def rows_for(advice: Recommendation) -> list[GuideRow]:
    """List the metric to start with, then the measured ones, best first, and then the others."""
    rows = {
        row.key: row for row in (GuideRow(METRICS[it.metric].card, it) for it in advice.ranking)
    }
    for row in rows.values():
        if row.figure == advice.best:
            row.reasons.append("Highest τ")
        elif row.figure == advice.best_without_model:
            row.reasons.append("Highest with no model")
        elif row.figure == advice.rival and not advice.usual:
            row.reasons.append("Runner-up")
        row.is_prominent = bool(row.reasons) or row.figure == advice.start
    for name in dict.fromkeys([*(advice.usual or [_SOURCE_CHECK, Judge.card.id]), *METRICS]):
        card = METRICS[name].card
        if reason := _reason_to_list(card, advice):
            row = rows.setdefault(name, GuideRow(card, None))
            row.reasons.append(reason)
            # The judge and the checks of an answer suit so many cases that they say little.
            is_general = card.family in (Judge.card.family, answers.FAMILY)
            row.is_prominent |= name in advice.usual or not advice.usual or not is_general
    return sorted(rows.values(), key=lambda row: not (row.figure and row.figure == advice.start))


def _reason_to_list(card: Card, advice: Recommendation) -> str:
    if card.id in advice.usual:
        return "Usual in papers"
    if advice.task == "short answer" and card.family == answers.FAMILY:
        return "Checks an answer"
    if advice.task == "no reference" and not card.needs_references:
        return _WITHOUT_REFERENCES.get(card.family, "Needs no reference")
    if advice.task in ("summary", "simplification") and card.id == _SOURCE_CHECK:
        return _WITHOUT_REFERENCES[card.family]
    if card.family == Judge.card.family:
        return _WITHOUT_REFERENCES[card.family]
    return ""


def where_to_start(advice: Recommendation) -> list[str]:
    """Name the metric to start with, and say what the measurements show of it."""
    start, usual = advice.start, advice.usual_figure
    names = [METRICS[name].card.name for name in advice.usual]
    if not start:
        if names:
            return [f"Start with {names[0]}, as papers do.", advice.sentence]
        check = METRICS[_SOURCE_CHECK].card.name
        return [f"With a source, start with {check}. Without one, give the judge a rubric."]
    if start == usual:
        opening = f"Start with {start.label}, as papers do."
        return [opening, "No other metric clearly agrees better with people."]
    if usual:
        reason = f"It agrees with people clearly better than {usual.label} does."
        return [
            f"Start with {start.label}.",
            f"{reason} To compare with papers, add {listed(names)}.",
        ]
    reason = "It agreed best with people"
    if advice.rival and not is_clearly_better(start, advice.rival):
        reason += f", though not clearly better than {advice.rival.label}"
    return [f"Start with {start.label}.", f"{reason}."]
