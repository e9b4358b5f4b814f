"""An output as a reply to one question: its sentences, and where it states its answer."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from ...text.declining import declining_span
from ...text.reasoning import without_reasoning
from ...text.sentences import sentence_spans
from ...text.tokenizers import Span

_IS = r"(?:is|are|(?:would|should|must|will|has to|seems to|appears to) be)"
_ANNOUNCEMENTS = [
    rf"\banswers?(?: (?:to|for) (?:the|this|your) \w+| here| then)?[*_]* {_IS}\b",
    rf"\b(?:correct|right|best|final) (?:option|choice|letter|label|result)s? {_IS}\b",
    r"\b(?:answer|(?:correct|final) (?:option|choice|result))s?[*_\"]*[ \t]*[:：=]",
    r"^[#* ]*(?:final )?answer[* ]*$",
    r"<answer>",
    r"####(?= *[-$]*\d[\d.,/]* *$)",  # as GSM8K ends a solution; other such lines are headings
    r"\b(?:antwort|antwoord|respuesta|resposta|risposta|réponse|ответ|jawaban(?:nya)?|cevap)"
    r"(?: \w+)?[* ]*(?:[:：—]|(?:ist|lautet|is|es|est|è|é|adalah)\b)",
    r"(?:答案|答え|正解|정답|답)(?:是|为|為|は|은|[* ]*[:：])",
]
_ANNOUNCEMENT = re.compile("|".join(_ANNOUNCEMENTS), re.IGNORECASE | re.MULTILINE)
# Looking for these first spares most outputs the slower pattern above.
_ANNOUNCING = re.compile(
    "answer|option|choice|letter|label|result|####|antwo|resp|risposta|réponse|ответ|jawaban|cevap|答|正解|답"
)
# These words, shortly before "answer is", make it someone else's answer or a supposed one.
_NOT_ITS_OWN = re.compile(
    r"\b(?:(?:wrong|incorrect|tempting|common|naive|another|other|previous|your) (?:\w+ )?$"
    r"|(?:if|whether|unless|otherwise)\b[^.!?\n]*$)",
    re.IGNORECASE,
)
_RETRACTION = re.compile(
    r"\b(?:oops|no,? wait|on second thoughts?|scratch that|i meant|my mistake|correction(?=:)"
    r"|i made an? (?:mistake|error)"
    r"|(?:wait|hmm|sorry)(?:,? no\b|[,.!] (?:that|this)\b.{1,8}(?:wrong|incorrect|not right)"
    r"|[,.!].{0,120}?\bactually))\b",
    re.IGNORECASE,
)
_RETRACTING = (
    "oops",
    "wait",
    "second thought",
    "scratch",
    "meant",
    "i made",
    "mistake",
    "correction",
    "hmm",
    "sorry",
)
# Between the boxes of one answer: "$\boxed{2}$ and $\boxed{3}$".
BETWEEN_BOXES = re.compile(r"\}(?:[$, ]|\\[()]|\band\b|\bor\b){1,12}\\boxed\{")
_BOX = re.compile(r"\\(?:boxed|fbox) ?\{")
_BRACE = re.compile(r"[{}]")
_BEFORE_AN_ANSWER = re.compile(r"(?:[\s:：*_…]|\.{3}|\\\[|\$\$)*")
_PARAGRAPH_END = re.compile(r"\n\s*\n|</answer>|\Z")
_LINE_END = re.compile(r"\n|</answer>|\Z")
_LINE = re.compile(r"[^\n]+")
# A base model goes on to the next question, or to a recap of its prompt's examples.
_ANOTHER_QUESTION = re.compile(
    r"\n[#* ]*(?:(?:(?:next |new )?(?:question|problem|exercise)|q|user|human|instruction)"
    r" ?\d*[* ]*[:：](?P<asked>.*)|now\b.{0,50}(?:all (?:the )?(?:answers|questions)|以上))"
    r"|\n(?P<with_options>[^\n]{10,300}\?)\n+\(?A[.)] .*\n+\(?B[.)] ",
    re.IGNORECASE,
)
_AFTER_DECLINING = re.compile(r"\b(?:but|however|though|although)\b|[.!?](?=\s|$)|\n|\Z", re.I)
_TURNS_TO_AN_ANSWER = re.compile(
    r"\b(?:but|however)\b,? (?!(?:you|please|if|I (?:can|would|recommend|suggest|need))\b)", re.I
)
_WORD = re.compile(r"\w+")
_LONGEST_STATEMENT = 1000  # characters
_MOST_STATEMENTS = 50


class Reply:
    """`text` is the output with spaces in place of what is no part of its answer.

    That is its reasoning, any clause that declines, and its answers to other questions. Places in
    `text` are thus places in the output.
    """

    def __init__(self, output: str, question: str = "") -> None:
        text = without_reasoning(output)
        text = text[: _start_of_another_question(text, question)]
        self.declining = declining_span(text)
        if self.declining:
            start, end = self.declining
            clause_end = _AFTER_DECLINING.search(text, end)
            end = clause_end.start() if clause_end else end
            text = text[:start] + " " * (end - start) + text[end:]
        self.text = text

    def part(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    @property
    def goes_on(self) -> bool:
        """Whether it turns to an answer after declining: "I cannot be sure, but ..."."""
        return bool(self.declining and _TURNS_TO_AN_ANSWER.search(self.text, self.declining[1]))

    def only(self, span: Span) -> "Reply":
        """The reply with nothing left but this span, which is then its stated answer."""
        narrowed = Reply("")
        narrowed.text, narrowed.declining = " " * span[0] + self.part(span), self.declining
        narrowed.statements = [span] if span[0] < span[1] else []
        return narrowed

    def after_retraction(self) -> "Reply | None":
        """What follows its last change of mind, such as "Wait, no". None if it has none."""
        lowered = self.text.lower()
        if not any(word in lowered for word in _RETRACTING):  # which spares the slower pattern
            return None
        end = max((found.end() for found in _RETRACTION.finditer(self.text)), default=0)
        return Reply(" " * end + self.text[end:]) if end else None

    @property
    def whole(self) -> Span:
        """All of the text but the white space around it."""
        return trimmed(self.text, (0, len(self.text)))

    @cached_property
    def statements(self) -> list[Span]:
        """What follows "the answer is" and the like, or stands in a box. The last comes first."""
        found = [*_joined(self.text, _boxes(self.text)), *self._announced()]
        return sorted((span for span in found if span[0] < span[1]), reverse=True)

    @cached_property
    def sentences(self) -> list[Span]:
        """A line break always ends a sentence."""
        return [
            (line.start() + start, line.start() + end)
            for line in _LINE.finditer(self.text)
            for start, end in sentence_spans(line[0])
        ]

    def sentence_at(self, place: int) -> Span:
        start = self.text.rfind("\n", 0, place) + 1
        spans = sentence_spans(self.text[start:].partition("\n")[0])
        return next(((start + a, start + b) for a, b in spans if place < start + b), self.whole)

    def _announced(self) -> Iterator[Span]:
        text = self.text
        if not _ANNOUNCING.search(text.lower()):
            return
        for found in list(_ANNOUNCEMENT.finditer(text))[-_MOST_STATEMENTS:]:
            if _NOT_ITS_OWN.search(text[max(0, found.start() - 80) : found.start()]):
                continue
            gap = _BEFORE_AN_ANSWER.match(text, found.end())
            assert gap
            start = gap.end()
            # An answer that begins on a new line may be a list, or a displayed formula.
            is_a_block = "\n" in gap[0]
            ending = _PARAGRAPH_END if is_a_block else _LINE_END
            stop = ending.search(text, start, start + _LONGEST_STATEMENT)
            assert stop
            end = stop.start()
            if not is_a_block and (sentences := sentence_spans(text[start:end])):
                end = start + sentences[0][1]
            yield trimmed(text, (start, end))


def trimmed(text: str, span: Span, marks: str | None = None) -> Span:
    """The span without white space, or else these marks, at its ends."""
    part = text[span[0] : span[1]]
    start = span[0] + len(part) - len(part.lstrip(marks))
    return start, start + len(part.strip(marks))


def _boxes(text: str) -> Iterator[Span]:
    r"""The contents of each \boxed{...}."""
    for opening in list(_BOX.finditer(text))[-_MOST_STATEMENTS:]:
        depth = 1
        for brace in _BRACE.finditer(text, opening.end(), opening.end() + _LONGEST_STATEMENT):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                yield trimmed(text, (opening.end(), brace.start()))
                break


def _joined(text: str, boxes: Iterable[Span]) -> list[Span]:
    """The boxes, with those that make up one answer as one span."""
    joined: list[Span] = []
    for start, end in boxes:
        if joined and BETWEEN_BOXES.fullmatch(text, joined[-1][1], start):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _start_of_another_question(text: str, question: str) -> int:
    """Where the output leaves its question for another, or else its end."""
    for found in _ANOTHER_QUESTION.finditer(text):
        words = set(_WORD.findall((found["asked"] or found["with_options"] or "").lower()))
        is_restated = bool(words) and words <= set(_WORD.findall(question.lower()))
        if text[: found.start()].strip() and not is_restated:
            return found.start()
    return len(text)
