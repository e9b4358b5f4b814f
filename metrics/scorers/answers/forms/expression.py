"""A mathematical expression, compared by Math-Verify."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ....core.workers import StoppableWorker
from ....text.tokenizers import Span
from ..grade import Grade, Status, grade_answer, grade_hedge
from ..numerals import numbers_in
from ..reply import BETWEEN_BOXES, Reply, trimmed

_SECONDS = 5  # for one comparison; SymPy can take for ever over a tower of powers
_COMMAND = re.compile(r"\\[A-Za-z]+|\b(?:sqrt|sin|cos|tan|log|ln|exp|pi)\b")
_TEXT = re.compile(r"\\(?:text|textbf|mathrm|mbox)\{[^{}]*\}")
_PROSE = re.compile(r"[^\W\d_]{3}")
_MATHEMATICS = re.compile(
    r"\\[A-Za-z]|[√π∞]|\b(?:sqrt|pi)\b|[\w)}] ?(?:\^|\*\*) ?[-\w({]|[a-z] ?[=<>]"
    r"|\d[a-z]? ?[+*] ?\w|[a-z] ?[+/] ?\d|\d[a-z] ?- ?\w|\b[a-z] - \d|^[(\[] ?-?\d.*,.*[)\]]$"
)
_DELIMITED = re.compile(
    r"\$\$([^$]+)\$\$|\$([^$\n]+)\$|\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]", re.S
)
_PROSE_WORD = re.compile(
    r"(?<![\\\w{])(?!sqrt|sin|cos|tan|log|ln|exp|pi\b)[^\W\d_²³]{2,}(?![\w}^(])"
)
_DECORATION = re.compile(r"\\(?:boxed|circ|approx|[()\[\]!,; $%])|[\s${}]")
_MARKS = " \n.,:;*$"


def is_a_formula(text: str) -> bool:
    """Whether a whole text is mathematics, and more than one plain number."""
    text = _TEXT.sub("", text).strip(_MARKS)
    if not _MATHEMATICS.search(text) or _PROSE.search(_COMMAND.sub("", text)):
        return False
    result = text.rpartition("=")[2]
    numbers = numbers_in(result)
    if len(numbers) != 1:
        return True
    start, end = numbers[0].span
    rest = _DECORATION.sub("", result[:start] + result[end:])
    return rest not in ("", "^")  # a lone ^ is left of degrees


@dataclass(frozen=True)
class Expression:
    keys: tuple[str, ...]

    @classmethod
    def of(cls, references: Sequence[str]) -> "Expression | None":
        return cls(tuple(references)) if any(map(is_a_formula, references)) else None

    @property
    def expected(self) -> str:
        return self.keys[0]

    def grade(self, reply: Reply) -> Grade | None:
        parts = [*reply.stated_answers, *reversed(reply.sentences)]
        part = next((each for each in parts if _formulas_in(reply, each)), None)
        if part is None:
            return None
        formulas = _formulas_in(reply, part)
        span = formulas[0] if part in reply.stated_answers else formulas[-1]
        has_an_or = re.search(r"\bor\b", reply.text_at(part))
        if len(formulas) > 1 and (has_an_or or BETWEEN_BOXES.search(reply.text, *part)):
            span = formulas[0][0], formulas[-1][1]
            if "," not in self.expected and "\\pm" not in self.expected:  # unless it has two roots
                return grade_hedge(reply, span)
        given = BETWEEN_BOXES.sub(", ", reply.text_at(span)).replace("²", "^2").replace("³", "^3")
        if _without_layout(given) in map(_without_layout, self.keys):  # no need to load SymPy
            return grade_answer(True, given, self.expected, span)
        is_right = _MATH_VERIFY.ask((self.keys, given), _SECONDS)
        if is_right is None:
            return Grade(Status.WRONG, f"Math-Verify gave up after {_SECONDS} seconds.", span)
        return grade_answer(is_right, given, self.expected, span)


def _formulas_in(reply: Reply, span: Span) -> list[Span]:
    """Find the formulas in a span: in boxes, else between dollar signs, else between words."""
    text = reply.text
    if text[: span[0]].rstrip().endswith("{"):  # one box or several
        return _between(BETWEEN_BOXES, text, span)
    if delimited := list(_DELIMITED.finditer(text, *span)):
        return [trimmed(text, found.span(found.lastindex or 0)) for found in delimited]
    pieces = (trimmed(text, each, _MARKS) for each in _between(_PROSE_WORD, text, span))
    return [each for each in pieces if re.search(r"[\d\\π√=^+²³]|\bpi\b", reply.text_at(each))]


def _between(separator: re.Pattern[str], text: str, span: Span) -> list[Span]:
    """Split a span at a separator, and return the spans of the pieces."""
    inner = [edge for found in separator.finditer(text, *span) for edge in found.span()]
    edges = [span[0], *inner, span[1]]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _without_layout(formula: str) -> str:
    return re.sub(r"\s|\\left|\\right|\$", "", formula).replace("\\dfrac", "\\frac")


def _is_equal(question: tuple[tuple[str, ...], str]) -> bool:
    """Whether an answer equals any of the keys. It runs in the worker, which has the time limit."""
    from math_verify import LatexExtractionConfig, parse, verify  # late: takes two seconds

    logging.disable(logging.WARNING)  # about its own time limit, which we replace

    def parsed(formula: str) -> object:
        latex = re.sub(r"(?<!\\)(?:sqrt|√) ?(?:\(([^()]*)\)|(\w+))", r"\\sqrt{\1\2}", formula)
        latex = re.sub(r"π|(?<![\\a-z])pi\b", r"\\pi ", latex).replace("**", "^").replace("$", "")
        # Only its LaTeX parser: the one for plain expressions hands the text to `eval`.
        return parse(f"\\boxed{{{latex}}}", [LatexExtractionConfig()], parsing_timeout=None)

    keys, given = question
    return any(verify(parsed(key), parsed(given), timeout_seconds=None) for key in keys)


_MATH_VERIFY: StoppableWorker[tuple[tuple[str, ...], str], bool] = StoppableWorker(
    _is_equal, warm_up=partial(_is_equal, (("1",), "1"))
)
