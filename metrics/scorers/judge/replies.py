"""Reads a judge's reply. One that gives no single, valid answer is a problem, never a low score."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...core.wording import quoted, shortened
from .questions import ANSWERS, SCORE, JudgeRequest

UNREADABLE = "The judge's reply could not be read."
CUT_OFF = "The judge's reply was cut off. Raise judge.reply_tokens."
DECLINED = "The judge declined to answer."
FILTERED = "The server's content filter stopped this text."
TOO_LONG = "The text is too long for the judge. Give its model a longer context."

Answer = float | str  # a grade from 1 to 5, or "A", "B" or "tie"

_LONGEST_REPLY = 20_000  # characters that are searched for the answer, from the end
_LONGEST_REASON = 600
_LONGEST_QUOTE = 200
_LABELLED_LINE = r"^[\s*#>-]*{key}[\s*]*:[\s*]*(\w+(?:\.\d+)?)(?: ?/ ?5| out of 5)?[ .*]*$"


@dataclass(frozen=True)
class JudgeReply:
    """An answer with the judge's reason, or a problem with its details in `reason`."""

    answer: Answer | None = None
    reason: str = ""
    problem: str = ""
    is_final: bool = True  # False if asking again may help, as when the server failed
    note: str = ""  # how the request differed from the usual one
    model: str = ""  # that the server says answered

    @property
    def is_failure(self) -> bool:
        """Whether the server failed, through no fault of the text."""
        return not self.is_final and self.problem != TOO_LONG

    @property
    def said(self) -> str:
        """The reason, after the grade or the problem."""
        opening = f"{self.answer:g} of 5." if isinstance(self.answer, float) else self.problem
        return f"{opening} {self.reason}".strip() or "The judge gave no reason."


def read_reply(question: JudgeRequest, content: str, is_cut_off: bool = False) -> JudgeReply:
    """Find the answer and the reason in a model's message: in JSON, or else in labelled lines."""
    _, end_of_thinking, text = content.rpartition("</think>")
    if text.lstrip().startswith("<think>"):  # it never finished thinking
        text = ""
    text = text[-_LONGEST_REPLY:]
    # Some chat templates open the thinking themselves, so a reply that was cut off may be a draft.
    may_be_draft = is_cut_off and not end_of_thinking and not _is_json(text)
    found = [] if may_be_draft else list(_in_json(question, text))
    if not found and not is_cut_off:
        found = list(_in_prose(question, text))
    answers = {_valid(question, answer) for answer, _ in found}
    if len(answers) == 1 and None not in answers:
        return JudgeReply(answers.pop(), printable_line(found[-1][1], _LONGEST_REASON))
    said = printable_line(text, _LONGEST_QUOTE)
    detail = f"It said: {quoted(said, _LONGEST_QUOTE)}" if said else ""
    return JudgeReply(reason=detail, problem=CUT_OFF if is_cut_off else UNREADABLE)


def printable_line(text: str, most: int) -> str:
    """Shorten a server's text to one line, without control characters or lone surrogates."""
    return shortened(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text), most)


def _is_json(text: str) -> bool:
    try:
        json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return False
    return True


def _in_json(question: JudgeRequest, text: str) -> Iterator[tuple[Any, str]]:
    """Yield (answer, reason) for each JSON object in the text that has the answer's key."""
    decoder, end = json.JSONDecoder(strict=False), 0
    for opening in re.finditer(r'\{\s*"', text):
        if opening.start() < end:
            continue
        try:
            value, end = decoder.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            continue
        fields = {key.lower(): each for key, each in value.items()}
        if question.answer_key in fields and not _is_quoted(question, text[opening.start() : end]):
            reason = fields.get("reason")
            yield fields[question.answer_key], reason if isinstance(reason, str) else ""


def _in_prose(question: JudgeRequest, text: str) -> Iterator[tuple[Any, str]]:
    """Yield (answer, reason) for lines such as "Score: 4". Some servers cannot enforce JSON."""
    pattern = re.compile(_LABELLED_LINE.format(key=question.answer_key), re.IGNORECASE)
    lines = [line for line in text.splitlines() if line.strip()]
    matches = [pattern.match(line) if len(line) < 80 else None for line in lines]
    rest = " ".join(line for line, match in zip(lines, matches, strict=True) if not match)
    for match in filter(None, matches):
        if not _is_quoted(question, match[0]):
            yield match[1], re.sub(r"(?i)^\W*reason\W+", "", rest)


def _is_quoted(question: JudgeRequest, part: str) -> bool:
    """Whether the reply only repeats the judged text, which may hold a grade of its own."""
    judged = ["".join(text) for _, text in question.texts]  # references are a tuple of texts
    return any(_without_spaces(part) in _without_spaces(text) for text in judged)


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _valid(question: JudgeRequest, answer: Any) -> Answer | None:
    """Return the answer as a grade from 1 to 5 or as "A", "B" or "tie". None if it is neither."""
    if question.answer_key != SCORE:
        known = {str(each).lower(): str(each) for each in ANSWERS[question.answer_key]}
        return known.get(str(answer).strip().lower())
    try:
        grade = float(str(answer))
    except ValueError:
        return None
    return grade if 1 <= grade <= 5 else None
