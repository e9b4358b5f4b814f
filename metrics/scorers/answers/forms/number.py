"""A number, with its unit if it has one."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ....text.quantities import DIGIT
from ....text.tokenizers import Span
from ..grade import Grade, Status, grade_answer, grade_hedge
from ..mentions import Mention, are_alternatives, asserted, first_list, span_of
from ..numerals import Amount, numbers_in
from ..question import AskedQuestion
from ..reply import Reply
from .expression import Expression, is_a_formula

Numbers = list[Mention[Amount]]

_AROUND_A_NUMBER = re.compile(r"""[\s$*_.!"'`]*""")
_BEFORE_A_REFERENCE = re.compile(
    r"\W*(?:(?:about|around|approximately|roughly|nearly|almost) |[a-z] ?= ?)?", re.IGNORECASE
)
_AFTER_A_REFERENCE = re.compile(r"[\s$°.}]*(?:(?!(?:BC|AD|BCE|CE|[ap]m)\b)[a-z/]{2,15}\.?)?")
_EQUALS = re.compile(r"[=≈]|\\approx|\bequals\b")
# The number of a step, a list's item, a footnote or a question.
_BEFORE_A_LABEL = re.compile(r"(?:\b(?:step|part|case|question|season|no\.) |\[\^)$", re.I)
_LIST_ITEM = re.compile(r"^[ \t#*]*(\d{1,2})[.)][ *]+\S", re.MULTILINE)
# "It goes 180 km in 3 hours": a number after one of these words is a circumstance.
_CIRCUMSTANCE = re.compile(
    r"\b(?:in|for|after|over|per|from|within|across|among|between|since|than|out of|each|every"
    r"|these|those|all|the)(?: the| all)? [*$]*$",
    re.IGNORECASE,
)
_AN_ASIDE = re.compile(r"\W*(?:check|to check|verif|to verify|note|let me know|i hope)", re.I)
_BOLD = re.compile(r"\*\*[^*\n]{1,80}\*\*")
_EXPLANATION = re.compile(
    r"\W*(?:explanation|reasoning|working|steps|here(?: is|['’]s) (?:how|why|the \w+))\b", re.I
)
_CONCLUDES = re.compile(r"\b(?:so|therefore|thus|hence)\b", re.IGNORECASE)
_A_RESULT = re.compile(r"\b(?:is|makes?|gives?|total of|leaves|gets?) [*$]*$")
_COUNTED_THING = re.compile(r"\b(?:how many|number of) (\w{3,})", re.IGNORECASE)
_ARITHMETIC = re.compile(r"\d\)? ?(?:[-+*/×÷^=]|times|plus|minus|less|divided|% of)")
_YEAR = re.compile(r"1\d{3}|20\d\d")
_A_MONTH = re.compile(
    r"\b(?:January|February|March|April|May|June|July|August|September|October|November|December)"
)
_WORD_OR_COMMA = re.compile(r"(?<![\\a-z])[a-z]{3}|[,;]")
_RANGE = re.compile(r" ?(?:[-–]|to) ?")


@dataclass(frozen=True)
class Number:
    keys: tuple[Amount, ...]
    expected: str
    question: AskedQuestion
    language: str

    @classmethod
    def of(
        cls, references: Sequence[str], question: AskedQuestion, language: str
    ) -> "Number | None":
        """Return the form if every reference is a number, with at most a unit or a noun beside it."""
        keys = []
        for reference in references:
            numbers = numbers_in(reference, language)
            if len(numbers) != 1 or numbers[0].value.is_ordinal:
                return None
            start, end = numbers[0].span
            if not _BEFORE_A_REFERENCE.fullmatch(reference, 0, start):
                return None
            if not _AFTER_A_REFERENCE.fullmatch(reference, end):
                return None
            keys.append(numbers[0].value)
        return cls(tuple(keys), references[0], question, language)

    def grade(self, reply: Reply) -> Grade | None:
        if reply.stated_answers and is_a_formula(reply.text_at(reply.stated_answers[0])):
            return Expression(tuple(str(key.value) for key in self.keys)).grade(reply)
        chosen = _committed_number(reply, self._clues, self.language)
        if not chosen:
            return None
        if not all(each.value.equals(chosen[0].value) for each in chosen):
            return grade_hedge(reply, span_of(chosen))
        amount, span = chosen[0]
        grade = grade_answer(
            any(map(amount.equals, self.keys)), reply.text_at(span), self.expected, span
        )
        return grade if grade.status == Status.RIGHT else grade._replace(value=str(amount.value))

    @cached_property
    def _clues(self) -> "_QuestionClues":
        prompt = self.question.prompt.strip()
        given = [each.value for each in numbers_in(prompt, self.language)]
        thing = _COUNTED_THING.search(self.question.text)
        tells_a_story = bool(given) and len(prompt) > len(self.question.text) + 10
        has_arithmetic = len(given) > 1 or bool(_ARITHMETIC.search(prompt))
        return _QuestionClues(
            given,
            thing[1].lower().removesuffix("s") if thing else "",
            is_a_calculation=not prompt or tells_a_story or has_arithmetic,
            wants_a_year=any(_YEAR.fullmatch(str(key.value)) for key in self.keys),
        )


def final_number(reference: str, language: str) -> Mention[Amount] | None:
    """Find the number that a reference is, or that its working ends on. In prose, only digits count."""
    if len(reference.split()) > 4 and not DIGIT.search(reference):
        return None
    numbers = _committed_number(Reply(reference), _QuestionClues(), language)
    return numbers[0] if numbers else None


def _committed_number(reply: Reply, clues: "_QuestionClues", language: str) -> Numbers:
    """Find the number that a reply gives as its answer, with any alternatives that it offers."""
    text = reply.text
    numbers = [each for each in numbers_in(text, language) if not _is_a_label(text, each)]
    list_items = {found.start(1) for found in _LIST_ITEM.finditer(text)}
    if len(list_items) > 1:
        numbers = [each for each in numbers if each.span[0] not in list_items]
    for span in _spans_to_search(reply, numbers, clues):
        if named := asserted(reply, numbers, span):
            return _with_alternatives(text, named, _likeliest(reply, named, span, clues))
    return []


def _is_a_label(text: str, number: Mention[Amount]) -> bool:
    start = number.span[0]
    return bool(_BEFORE_A_LABEL.search(text[max(0, start - 10) : start]))


def _spans_to_search(reply: Reply, numbers: Numbers, clues: "_QuestionClues") -> Iterator[Span]:
    """Yield the spans that may hold the answer, the surest first."""
    yield from reply.stated_answers
    text = reply.text
    sentences = [
        each
        for each in reply.sentences
        if not reply.text_at(each).endswith("?") and not _AN_ASIDE.match(text, *each)
    ]
    if not numbers or not sentences:
        return
    start, end = numbers[0].span
    if _AROUND_A_NUMBER.fullmatch(text[:start] + text[end : sentences[0][1]]):
        yield sentences[0]  # the bare answer, with any explanation after it
    last_equation = max((found.end() for found in _EQUALS.finditer(text)), default=0)
    yield from reversed([found.span() for found in _BOLD.finditer(text, last_equation)])
    if _answers_before_working(reply, numbers, sentences[0], clues):
        yield sentences[0]
    # A calculation ends in its result, while a fact is stated first and explained after.
    if clues.is_a_calculation or last_equation:
        sentences.reverse()
    offsets = [each.span[0] for each in numbers if not clues.is_background(text, each)]
    if last_equation:  # a result may happen to be a number of the question
        offsets.append(last_equation - 1)
    offsets.sort()
    for start, end in sentences:
        has_a_new_number = bisect_left(offsets, start) < bisect_left(offsets, end)
        if has_a_new_number:
            yield start, end
    yield from sentences


def _answers_before_working(
    reply: Reply, numbers: Numbers, first: Span, clues: "_QuestionClues"
) -> bool:
    """Whether the first sentence has a new number, in the only bold type or above an explanation."""
    text = reply.text
    if _EQUALS.search(text, *first):
        return False
    new = [each for each in asserted(reply, numbers, first) if not clues.is_background(text, each)]
    bold = [found.span() for found in _BOLD.finditer(text) if DIGIT.search(found[0])]
    if len(bold) == 1 and asserted(reply, new, bold[0]):
        return not _CONCLUDES.search(text, first[1])
    return bool(new and _EXPLANATION.match(text, first[1]))


def _likeliest(
    reply: Reply, named: Numbers, span: Span, clues: "_QuestionClues"
) -> Mention[Amount]:
    """Pick the one of a span's numbers that is its answer."""
    text = reply.text
    equations = [found.end() for found in _EQUALS.finditer(text, *span)]
    if span in reply.stated_answers and not _is_an_operand(text, named[0], equations):
        return named[0]
    if equations and (results := [each for each in named if each.span[0] >= equations[-1]]):
        return results[0]
    # In "3 red and 4 blue, so 7" and "3 times 4 is 12", the last such word brings the result.
    conclusions = [found.end() for found in _CONCLUDES.finditer(text, *span)]
    named = [each for each in named if each.span[0] >= max(conclusions, default=0)] or named
    results = [each for each in named if _A_RESULT.search(_before(text, each))]
    if results and clues.is_a_calculation:
        return results[-1]

    def doubts(number: Mention[Amount]) -> tuple[bool, bool, bool]:
        before = _before(text, number)
        is_aside = before.count("(") > before.count(")") or bool(_CIRCUMSTANCE.search(before))
        return clues.is_background(text, number), not clues.counts(text, number), is_aside

    return min(named, key=doubts)


def _before(text: str, number: Mention[Amount]) -> str:
    return text[max(0, number.span[0] - 20) : number.span[0]]


@dataclass(frozen=True)
class _QuestionClues:
    """What a question shows about the numbers in its answers."""

    given: Sequence[Amount] = ()
    thing: str = ""  # what it asks to count, without a plural's s
    is_a_calculation: bool = True
    wants_a_year: bool = True

    def is_background(self, text: str, number: Mention[Amount]) -> bool:
        """Whether a number is from the question, part of a date, or the "one" of "one of them"."""
        amount, (start, end) = number
        if any((amount.value, amount.unit) == (each.value, each.unit) for each in self.given):
            return True
        if self.counts(text, number):
            return False
        written = text[start:end].lower()
        is_a_year = not self.wants_a_year and bool(_YEAR.fullmatch(written))
        is_a_day = bool(_A_MONTH.search(text[max(0, start - 11) : end + 11])) and amount.value <= 31
        return is_a_year or is_a_day or written in ("one", "first", "second")

    def counts(self, text: str, number: Mention[Amount]) -> bool:
        """Whether the thing that the question counts follows a number."""
        following = text[number.span[0] : number.span[1] + 40].lower().split()[1:3]
        return bool(self.thing) and any(word.startswith(self.thing) for word in following)


def _is_an_operand(text: str, number: Mention[Amount], equations: list[int]) -> bool:
    """Whether a number starts a calculation, as the 6 does in "the answer is 6 × 7 = 42"."""
    if not equations:
        return False
    return not _WORD_OR_COMMA.search(text[number.span[1] : equations[0]])


def _with_alternatives(text: str, named: Numbers, chosen: Mention[Amount]) -> Numbers:
    """Return the chosen number, or all of the "45 or 54", "3 to 5" or bare list that it is in."""
    at = named.index(chosen)
    for one, other in pairwise(named[max(0, at - 1) : at + 2]):
        between = text[one.span[1] : other.span[0]]
        is_a_range = _RANGE.fullmatch(between) and not _before(text, one).endswith("from ")
        is_a_range = is_a_range or _before(text, one).lower().endswith("between ")
        # "5 litres (or 1.3 gallons)" gives one amount twice.
        if "(" not in between and (is_a_range or are_alternatives(text, one, other)):
            return [one, other]
    listed = first_list(text, named[at:])
    return listed if len(listed) > 2 else [chosen]
