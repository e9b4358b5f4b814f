"""The grade of one output, and the interface of the answer forms in `forms/`."""

from enum import IntEnum
from typing import NamedTuple, Protocol

from ...core.wording import quoted
from ...text.tokenizers import Span
from .reply import Reply


class Status(IntEnum):
    RIGHT = 0
    WRONG = 1
    NO_ANSWER = 2
    DECLINED = 3


class Grade(NamedTuple):
    status: Status
    why: str  # one line
    span: Span | None = None  # of the answer in the output
    value: str = ""  # equal for two outputs that give the same answer, for a majority vote


class Form(Protocol):
    """A question's right answer in one form, such as a choice or a number. It grades replies."""

    @property
    def expected(self) -> str:
        """The right answer, as a message shows it."""

    def grade(self, reply: Reply) -> Grade | None:
        """Grade a reply, or return None if it gives no answer in this form."""


def grade_answer(is_right: bool, given: str, expected: str, span: Span) -> Grade:
    """Make the grade of a reply that commits to one answer."""
    if is_right:
        return Grade(Status.RIGHT, f"Answers {quoted(given)}.", span, expected)
    why = f"Answers {quoted(given)}, not {quoted(expected)}."
    return Grade(Status.WRONG, why, span, given.casefold())


def grade_hedge(reply: Reply, span: Span) -> Grade:
    """Make the grade of a reply that offers several answers where one is wanted."""
    return Grade(Status.WRONG, f"Offers several answers: {quoted(reply.text_at(span), 60)}.", span)
