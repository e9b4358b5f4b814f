"""Picks the form of each question's answer, and grades outputs in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

from ...core.errors import InputError, NoScore
from ...core.wording import quoted
from ...text.declining import declining_span
from ...text.tokenizers import Span
from .forms.choice import Choice
from .forms.expression import Expression
from .forms.json_value import JsonValue
from .forms.label import Label
from .forms.number import Number
from .forms.phrase import Phrase
from .forms.sequence import OrderedItems
from .grade import Form, Grade, Status, grade_answer
from .question import AskedQuestion
from .reply import Reply, trimmed

_YEAR = re.compile(r"1\d{3}|20\d\d")
_ASKS_WHEN = re.compile(r"^\W*when\b|\b(?:what|which) (?:year|date)\b|\bwhen\W*$", re.IGNORECASE)
_ASKS_HOW_MUCH = re.compile(r"\bhow (?:many|much|far|old)\b", re.IGNORECASE)
_UNANSWERABLE = re.compile(
    r"\W*(?:unanswerable|no answer|not answerable|not enough info\w*|cannot be determined)\W*", re.I
)
_PLAIN_ANSWER = re.compile(r"[A-Za-z\d,.-]+(?: [A-Za-z\d,.-]+)?")  # too short to state another
_AROUND_AN_ANSWER = " \t\r\n.*"
_PATTERN_SECONDS = 1  # for one output


@dataclass(frozen=True)
class Rules:
    """The grading settings that all the questions of a corpus share."""

    labels: frozenset[str] = frozenset()  # the classes, in a classification task
    language: str = "en"
    pattern: str = ""
    is_strict: bool = False


class Grader:
    """Grades the outputs for one question."""

    def __init__(self, references: Sequence[str], source: str, rules: Rules) -> None:
        self._question, self._rules = AskedQuestion(source), rules
        # A key, as in an exam's answer key, is a reference without any working.
        self._keys = [final_answer(each) for each in references]
        self.form = form_of(self._keys, self._question, rules)
        self._is_unanswerable = any(
            _UNANSWERABLE.fullmatch(key) or (key.count(" ") > 1 and declining_span(key))
            for key in self._keys
        )

    def grade(self, output: str) -> Grade:
        reply = Reply(output, self._question.prompt)
        if self._rules.pattern:
            reply = reply.narrowed_to(_last_match(self._rules.pattern, reply.text))
        if reply.declining and self._is_unanswerable and not self._rules.is_strict:
            why = "Declines, as the reference does."
            return Grade(Status.RIGHT, why, reply.declining, self.form.expected)
        grade_of = self._strict_grade if self._rules.is_strict else self.form.grade
        corrected = None if self._rules.pattern else reply.after_retraction()
        if corrected and (grade := grade_of(corrected)):
            return grade
        if grade := grade_of(reply):
            return grade
        if reply.declining:
            return Grade(Status.DECLINED, "Declines to answer.")
        return Grade(Status.NO_ANSWER, "No answer found." if output.strip() else "Says nothing.")

    def _strict_grade(self, reply: Reply) -> Grade | None:
        stated = reply.stated_answers[0] if reply.stated_answers else reply.whole
        span = trimmed(reply.text, stated, _AROUND_AN_ANSWER)
        if not (given := reply.text_at(span)):
            return None
        keys = (key.strip(_AROUND_AN_ANSWER).casefold() for key in self._keys)
        return grade_answer(given.casefold() in keys, given, self._keys[0], span)


def final_answer(reference: str) -> str:
    """Return the reference or, if it is a worked solution, the answer that it ends on."""
    if _PLAIN_ANSWER.fullmatch(reference):
        return reference
    stated = Reply(reference).stated_answers
    if not stated:
        return reference.strip()
    start, end = trimmed(reference, stated[0], _AROUND_AN_ANSWER)
    return reference[start:end] or reference


def form_of(keys: Sequence[str], question: AskedQuestion, rules: Rules) -> Form:
    """Return the first form that fits a question's right answers."""
    # A year is looked for anywhere in a reply, as a name is, and not as the result of a sum.
    is_a_year = any(map(_YEAR.fullmatch, keys)) and _may_ask_for_a_year(question)
    return (
        Choice.of(keys, question.options)
        or Label.yes_or_no(keys, question.text)
        or JsonValue.of(keys)
        or (None if is_a_year else Number.of(keys, question, rules.language))
        or OrderedItems.of(keys, question.prompt)
        or Expression.of(keys)
        or Label.among(keys, rules.labels)
        or Label.offered_by(keys, question.text)
        or Phrase(keys, question.text)
    )


def _may_ask_for_a_year(question: AskedQuestion) -> bool:
    if not question.prompt or _ASKS_HOW_MUCH.search(question.text):
        return False
    return bool(_ASKS_WHEN.search(question.text)) or not any(map(str.isdigit, question.prompt))


@lru_cache(maxsize=16)
def compiled_pattern(pattern: str) -> regex.Pattern[str]:
    try:
        return regex.compile(pattern)
    except regex.error as error:
        raise InputError(
            f"correct.pattern is not a regular expression: {quoted(pattern)} has {error}."
        ) from None


def _last_match(pattern: str, text: str) -> Span:
    """Return the span of the last match, or of its first group that is not empty. (0, 0) if none."""
    try:
        matches = list(compiled_pattern(pattern).finditer(text, timeout=_PATTERN_SECONDS))
    except TimeoutError:
        raise NoScore(f"The pattern {quoted(pattern)} takes too long on an output.") from None
    if not matches:
        return 0, 0
    groups = [number for number, each in enumerate(matches[-1].groups(), 1) if each]
    start, end = matches[-1].span(groups[0] if groups else 0)
    return start, end
