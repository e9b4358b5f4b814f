"""An output as a reply to one question: its sentences, and where it states its answer."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from ...text.declining import declining_span
from ...text.reasoning import without_reasoning
from ...text.sentences import sentence_spans, sentence_spans_by_line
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
# Every match of that slow pattern has one of these.
_ANNOUNCEMENT_HINT = re.compile(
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
# Every match of that slow pattern has one of these.
_RETRACTION_HINT = re.compile(
    "oops|wait|second thought|scratch|meant|i made|mistake|correction|hmm|sorry"
)
# Between the boxes of one answer: "$\boxed{2}$ and $\boxed{3}$".
BETWEEN_BOXES = re.compile(r"\}(?:[$, ]|\\[()]|\band\b|\bor\b){1,12}\\boxed\{")
_BOX = re.compile(r"\\(?:boxed|fbox) ?\{")
_BRACE = re.compile(r"[{}]")
_BEFORE_AN_ANSWER = re.compile(r"(?:[\s:：*_…]|\.{3}|\\\[|\$\$)*")
_PARAGRAPH_END = re.compile(r"\n\s*\n|</answer>|\Z")
_LINE_END = re.compile(r"\n|</answer>|\Z")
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
_LONGEST_STATED_ANSWER = 1000  # characters
_MOST_STATED_ANSWERS = 50


class Reply:
    """An output, read as the answer to one question.

    In `text`, spaces replace the output's reasoning and any clause that declines, and answers to
    other questions are cut off. So a span of `text` is the same span of the output.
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

    def text_at(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    @property
    def answers_after_declining(self) -> bool:
        """Whether it turns to an answer after declining: "I cannot be sure, but ..."."""
        return bool(self.declining and _TURNS_TO_AN_ANSWER.search(self.text, self.declining[1]))

    def narrowed_to(self, span: Span) -> "Reply":
        """Return a reply that has only this span, as its stated answer."""
        narrowed = Reply("")
        narrowed.text, narrowed.declining = " " * span[0] + self.text_at(span), self.declining
        narrowed.stated_answers = [span] if span[0] < span[1] else []
        return narrowed

    def after_retraction(self) -> "Reply | None":
        """Return what follows its last change of mind, such as "Wait, no", or None if it has none."""
        if not _RETRACTION_HINT.search(self.text.lower()):
            return None
        retractions = list(_RETRACTION.finditer(self.text))
        if not retractions:
            return None
        end = retractions[-1].end()
        return Reply(" " * end + self.text[end:])

    @property
    def whole(self) -> Span:
        """The span of all the text, without the white space around it."""
        return trimmed(self.text, (0, len(self.text)))

    @cached_property
    def stated_answers(self) -> list[Span]:
        """The spans after "the answer is" and the like, or in a LaTeX box. The last comes first."""
        found = [*_join_boxes(self.text, _boxes(self.text)), *self._announced()]
        return sorted((span for span in found if span[0] < span[1]), reverse=True)

    @cached_property
    def sentences(self) -> list[Span]:
        return sentence_spans_by_line(self.text)

    def sentence_at(self, offset: int) -> Span:
        """Return the span of the sentence that holds the character at this offset."""
        line_start = self.text.rfind("\n", 0, offset) + 1
        line = self.text[line_start:].partition("\n")[0]
        for start, end in sentence_spans(line):
            if offset < line_start + end:
                return line_start + start, line_start + end
        return self.whole

    def _announced(self) -> Iterator[Span]:
        """Yield the span after each "the answer is": to the end of its sentence, or of its block."""
        text = self.text
        if not _ANNOUNCEMENT_HINT.search(text.lower()):
            return
        for found in list(_ANNOUNCEMENT.finditer(text))[-_MOST_STATED_ANSWERS:]:
            if _NOT_ITS_OWN.search(text[max(0, found.start() - 80) : found.start()]):
                continue
            gap = _BEFORE_AN_ANSWER.match(text, found.end())
            assert gap
            start = gap.end()
            # An answer that begins on a new line may be a list, or a displayed formula.
            is_a_block = "\n" in gap[0]
            ending = _PARAGRAPH_END if is_a_block else _LINE_END
            stop = ending.search(text, start, start + _LONGEST_STATED_ANSWER)
            assert stop
            end = stop.start()
            if not is_a_block and (sentences := sentence_spans(text[start:end])):
                end = start + sentences[0][1]
            yield trimmed(text, (start, end))


def trimmed(text: str, span: Span, marks: str | None = None) -> Span:
    """Shrink a span by the white space at its ends, or by `marks` if they are given."""
    part = text[span[0] : span[1]]
    start = span[0] + len(part) - len(part.lstrip(marks))
    return start, start + len(part.strip(marks))


def _boxes(text: str) -> Iterator[Span]:
    """Yield the span of the contents of each LaTeX box."""
    for opening in list(_BOX.finditer(text))[-_MOST_STATED_ANSWERS:]:
        depth = 1
        for brace in _BRACE.finditer(text, opening.end(), opening.end() + _LONGEST_STATED_ANSWER):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                yield trimmed(text, (opening.end(), brace.start()))
                break


def _join_boxes(text: str, boxes: Iterable[Span]) -> list[Span]:
    """Join neighbouring boxes that make up one answer into one span."""
    joined: list[Span] = []
    for start, end in boxes:
        if joined and BETWEEN_BOXES.fullmatch(text, joined[-1][1], start):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _start_of_another_question(text: str, question: str) -> int:
    """Return the offset at which the output goes on to another question, or else its length."""
    for found in _ANOTHER_QUESTION.finditer(text):
        words = set(_WORD.findall((found["asked"] or found["with_options"] or "").lower()))
        is_restated = bool(words) and words <= set(_WORD.findall(question.lower()))
        if text[: found.start()].strip() and not is_restated:
            return found.start()
    return len(text)
