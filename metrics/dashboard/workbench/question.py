"""The question that the verdict answers, the others that it could, and its track record."""

from functools import partial

from ...evaluation.evaluate import Evaluation
from ...evaluation.headline import questions_for
from ...evaluation.plan import Question
from ...evaluation.track_record import track_record
from ...reports.people_sheets import how_marked
from ...reports.score_sheets import without_column
from ...reports.verdict_sheets import track_record_note, track_record_sheet
from ...scorers.learned.costs import cost_of
from ..frame import notes
from ..scoring import cost_button
from ..tables import show_sheet
from .focus import Bench
from .view import change, menu


def show_question(bench: Bench, evaluation: Evaluation) -> None:
    asked = evaluation.verdict.question
    offered = questions_for(bench.corpus, [each.metric for each in bench.scored.values()])
    if evaluation.verdict.people and evaluation.verdict.people.can_decide:
        offered.append(Question.PEOPLE)
    titles = {str(each): each.asked for each in Question if each in offered or each == asked}
    menu("Question", titles, str(asked), _ask)
    notes(track_record_note(asked))
    if evaluation.verdict.people:
        notes(" ".join(how_marked(evaluation.verdict.people)))
    if records := track_record(asked):
        show_sheet(without_column(track_record_sheet(records), 0), "track record")


def offer_faithfulness(bench: Bench, evaluation: Evaluation) -> None:
    """A button that runs the model, while the findings stand in for it."""
    source = bench.source
    if evaluation.verdict.question == Question.FAITHFUL and not source.wants("faithfulness"):
        metrics = [each for each in source.plan.metrics if each.card.id == "faithfulness"]
        cost, accept = cost_of(bench.corpus, metrics), partial(source.agree_to, metrics)
        cost_button("Score faithfulness", cost, "score faithfulness", accept, type="primary")


def _ask(question: str) -> None:
    change(question=question, headline=(), only="", page=0)
