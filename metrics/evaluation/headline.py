"""Chooses the question that a verdict answers, and the few metrics that it rests on."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.metric import COLUMN_PREFIX, OWN_FAMILIES, Metric
from ..scorers.answers import shapes
from ..scorers.learned.faithfulness import Faithfulness
from .plan import Plan, Question

_DOCUMENT_WORDS = 35
_OF_CORRECTNESS = ("correct", "number-match", "json-fields", "json-valid")
# Model metrics of meaning, in the order in which they take the headline's places for them.
_OF_MEANING = (
    "comet faithfulness meaning entailment pyramid bleurt bertscore yisi moverscore "
    "sentence-mover meant spice wmd greedy-matching embedding-average vector-extrema"
).split()
_PLACES_FOR_MEANING = 2
_NEEDS = {
    Question.OWN: "a column, a function or a judge of your own as a metric",
    Question.CORRECT: "references",
    Question.FAITHFUL: "sources",
    Question.MEANING: "references",
    Question.WORDING: "references",
}


class Headline(NamedTuple):
    question: Question
    deciding: tuple[Metric, ...]
    beside: tuple[Metric, ...]  # shown, but without a vote

    @property
    def metrics(self) -> tuple[Metric, ...]:
        return self.deciding + self.beside


def headline_for(corpus: Corpus, plan: Plan, scored: Collection[str] = ()) -> Headline:
    """The first question that fits, unless the plan names one or names metrics.

    `scored` holds the ids of metrics that have a score already. Models of meaning, a judge and
    the user's columns join the headline if they are among them.
    """
    if (
        plan.question == Question.PEOPLE
    ):  # their marks are helped by the metrics of the next question
        plan = replace(plan, question=None)
    by_id = {metric.card.id: metric for metric in plan.metrics}

    def available(ids: Sequence[str]) -> list[Metric]:
        return [by_id[name] for name in dict.fromkeys(ids) if name in by_id]

    joining = [name for name in scored if name == "judge" or name.startswith(COLUMN_PREFIX)]
    own = available([*plan.added, *([] if plan.headline else joining)])
    if plan.question and not _can_ask(plan.question, corpus, [*available(plan.headline), *own]):
        raise InputError(f"The question “{plan.question}” needs {_NEEDS[plan.question]}.")
    named = available(plan.headline)
    if plan.question and plan.question not in map(question_of, named):
        named, own = [], [*own, *(each for each in named if question_of(each) == Question.OWN)]
    if not named:
        question = plan.question or _question_for(corpus, scored)
        deciding, beside = _usual_metrics(question, corpus, scored)
        if available(deciding) or not deciding:
            voters = tuple(dict.fromkeys([*available(deciding), *own]))
            question = Question.OWN if own and not deciding else question
            return Headline(question, voters, tuple(available(beside)))
        named = list(plan.metrics)  # the user has scored only other metrics
    return _of_named_metrics(list(dict.fromkeys([*named, *own])), corpus, plan.question)


def question_of(metric: Metric) -> Question:
    """The question that a metric can answer."""
    card = metric.card
    if card.family in OWN_FAMILIES or metric.sends_text:
        return Question.OWN
    if card.id in _OF_CORRECTNESS:
        return Question.CORRECT
    if isinstance(metric, Faithfulness):
        return Question.FAITHFUL
    return Question.MEANING if metric.checks_meaning else Question.WORDING


def questions_for(corpus: Corpus, scored: Sequence[Metric]) -> list[Question]:
    """The questions that these metrics, which have scores, can answer about the corpus."""
    answerable = {question_of(each) for each in scored if each.card.judges_quality}
    if Faithfulness().suits(corpus):
        answerable.add(Question.FAITHFUL)
    return [each for each in Question if each in answerable and _can_ask(each, corpus, scored)]


def has_long_references(corpus: Corpus) -> bool:
    """Whether the references are documents, such as summaries, and not sentences."""
    is_spaced = corpus.profile.script == "spaced"
    return is_spaced and shapes.typical_reference_words(corpus) >= _DOCUMENT_WORDS


def _can_ask(question: Question, corpus: Corpus, metrics: Sequence[Metric]) -> bool:
    if question == Question.OWN:
        return Question.OWN in map(question_of, metrics)
    return any(corpus.sources or ()) if question == Question.FAITHFUL else any(corpus.references)


def _question_for(corpus: Corpus, scored: Collection[str]) -> Question:
    if not any(corpus.references):
        if shapes.attempts_json(corpus):
            return Question.CORRECT
        return Question.FAITHFUL if Faithfulness().suits(corpus) else Question.WORDING
    if shapes.expects_answers(corpus) or shapes.expects_worked_sums(corpus):
        return Question.CORRECT
    return Question.WORDING if set(_OF_MEANING).isdisjoint(scored) else Question.MEANING


def _usual_metrics(
    question: Question, corpus: Corpus, scored: Collection[str]
) -> tuple[list[str], list[str]]:
    """The ids of the metrics that decide a question, and of those that are shown beside them."""
    if question == Question.OWN:
        return [], []
    if question == Question.FAITHFUL:
        return ["faithfulness"], []
    of_meaning = [name for name in _OF_MEANING if name in scored][:_PLACES_FOR_MEANING]
    if question == Question.CORRECT:
        if not any(corpus.references):
            return ["json-valid"], []
        if shapes.expects_worked_sums(corpus) and not shapes.expects_answers(corpus):
            return ["number-match"], of_meaning
        return ["correct"], ["json-fields"] if shapes.expects_json(corpus) else of_meaning
    if not any(corpus.references):
        return [], ["distinct", "self-bleu"]
    # Of the overlap metrics that work in any language, chrF reverses people's order least.
    wording, beside = "chrf", "rouge2" if has_long_references(corpus) else "bleu"
    if corpus.pool:
        wording, beside = "bleu", "self-bleu"
    if question == Question.MEANING:
        return [*(of_meaning or ["meaning"]), wording], []
    return [wording], [beside]


def _of_named_metrics(named: list[Metric], corpus: Corpus, asked: Question | None) -> Headline:
    """The best question that the metrics answer. The user's own measures always have a vote."""
    judging = [each for each in named if each.card.judges_quality]
    built_in = [each for each in judging if question_of(each) != Question.OWN]
    rows = {question_of(each) for each in [m for m in built_in if m.suits(corpus)] or built_in}
    otherwise = Question.OWN if judging else Question.WORDING
    question = asked or next((each for each in Question if each in rows), otherwise)
    voting = {question, Question.OWN} | (
        {Question.WORDING} if question == Question.MEANING else set()
    )
    deciding = [each for each in judging if question_of(each) in voting]
    deciding.sort(key=lambda each: (question_of(each) != question, not each.suits(corpus)))
    return Headline(
        question, tuple(deciding), tuple(each for each in named if each not in deciding)
    )
