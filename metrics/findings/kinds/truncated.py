"""Outputs that stop before their end."""

import re
from collections.abc import Iterator

from ...text.english import FUNCTION_WORDS, root
from ...text.passage import Passage
from ...text.synonyms import is_english_word, parts_of_speech
from ...wording import quoted
from ..case import Case, ends_a_sentence
from ..model import Difference, Kind

# Finish reasons as tools write them, in lower case and without separators.
_AT_THE_LIMIT = re.compile(r"length|max.*token|tokenlimit|context|truncat|incomplete")
_BY_A_FILTER = re.compile(r"filter|safety|recitation|guardrail")
_OF_ITS_OWN_ACCORD = re.compile(r"stop|end|eos|complete|tool|function")

_NEVER_LAST = frozenset("a an the and or but because your their our my its than whose".split())
_SELDOM_LAST = frozenset(
    "of to for with from by at as into within if when that which is are was were will can "
    "be has have you we they".split()
)
_OFTEN_LAST = frozenset(
    "it them me us him her this these those here there up down out off on in over too now yet "
    "again all both more much please no yes not anything anyone everything everyone something "
    "someone yourself itself yours already though only".split()
)
_BEFORE_A_VERB = frozenset("then simply just".split())
_BEFORE_AN_OBJECT = frozenset("for to with from by on thank suits helps".split())
_BEFORE_A_NOUN = frozenset("a an the your their our my its".split())
_LONG_PROSE = 30  # words; so long a text that has full stops seldom forgets its last
_ITEM_OR_HEADING = re.compile(r"\s*(?:[-*•+#>|]|\d+[.)]|\w[\w ]{0,25}:\s)")
_ADDRESS_OR_CODE = re.compile(r"[/@=_`{}<>\\]|\w\.[a-z]")
_FEWEST_WORDS = 4
_SHOWN_WORDS = 3
_SHOWN_CHARACTERS = 40


def _check(case: Case) -> Iterator[Difference]:
    if message := _by_the_tool(case.ending.reason) if case.ending.reason else None:
        yield Difference(_last_words(case.text), message)
    elif message is None and _stops_midway(case):
        span = _last_words(case.output.text)
        ending = quoted(case.text[span[0] : span[1]]) if span else "nothing"
        yield Difference(span, f"stops without closing, at {ending}")


def _by_the_tool(reason: str) -> str | None:
    """The message for a finish reason. Empty if the output ended by itself, None if it is unclear."""
    plain = re.sub(r"[\W_]", "", reason.lower())
    if _AT_THE_LIMIT.search(plain):
        return f"stops at the length limit (finish reason {quoted(reason)})"
    if _BY_A_FILTER.search(plain):
        return f"was stopped by a filter (finish reason {quoted(reason)})"
    return "" if _OF_ITS_OWN_ACCORD.search(plain) else None


def _stops_midway(case: Case) -> bool:
    output, references = case.output, case.segment.references
    text = output.text.strip()
    if text.count("```") % 2:
        return all(each.text.count("```") % 2 == 0 for each in references)
    if not text or not (text[-1].isalnum() or text[-1] in ",，、(-"):
        return False
    if len(output.words) < 3 or text[0] in "{[":  # broken JSON is a matter of format
        return False
    if any(each.words[-1:] == output.words[-1:] for each in references):
        return False
    if case.segment.is_translation and not ends_a_sentence(case.segment.source_text):
        return False
    last_line = text.rpartition("\n")[2]
    last_word = last_line.split()[-1]
    if _ADDRESS_OR_CODE.search(last_word):
        return False
    if last_word in _NEVER_LAST and case.is_english:
        return True
    if case.segment.has_short_answers:  # which say nothing of how a long answer should end
        return _stops_inside_prose(case, last_line)
    if not all(ends_a_sentence(each.text) for each in references):
        return False
    if text[-1] in ",，、(":
        return True
    if last_word in _SELDOM_LAST and case.is_english and references:
        return last_word != "you" or output.words[-2] not in _BEFORE_AN_OBJECT
    if len(output.words) < _FEWEST_WORDS:
        return False
    if any(_begins(each, output) or _lacks_the_end_of(each, case) for each in references):
        return True
    return _breaks_its_habit(case, last_line)


def _stops_inside_prose(case: Case, last_line: str) -> bool:
    """Whether a long answer in whole sentences ends on a comma or an unfinished phrase."""
    output = case.output
    if len(output.words) < _LONG_PROSE or ". " not in output.text or not case.is_english:
        return False
    if _ITEM_OR_HEADING.match(last_line) or " " not in last_line:
        return False
    if len(output.words[-1]) == 1:  # as in "The answer is b"
        return False
    return last_line.endswith(",") or _awaits_a_word(output)


def _begins(reference: Passage, output: Passage) -> bool:
    """Whether the output is the reference's beginning, cut inside a clause or a word."""
    *whole, last = output.words
    at = len(whole)
    if reference.words[:at] != whole or len(reference.words) <= at:
        return False
    following = reference.text[reference.spans[at][1] :].lstrip()[:1]
    if reference.words[at] == last:
        return following not in ".!?;,。！？；，"
    return reference.words[at].startswith(last)


def _lacks_the_end_of(reference: Passage, case: Case) -> bool:
    """Whether one line follows the reference's words, and has none of its last few."""
    output = case.output
    if (
        not case.is_english
        or "\n" in output.text.strip()
        or len(output.words) >= len(reference.words)
    ):
        return False
    shared = len(output.roots & reference.roots)
    ending = [word for word in reference.words if word not in FUNCTION_WORDS][-2:]
    is_close = shared >= _FEWEST_WORDS and 2 * shared > len(output.roots)
    return is_close and output.roots.isdisjoint(map(root, ending))


def _breaks_its_habit(case: Case, last_line: str) -> bool:
    """Whether it ends in prose with no full stop, though its system or its own text uses them."""
    if _ITEM_OR_HEADING.match(last_line):
        return False
    sentences = [each for _, each in Passage(last_line).sentences]
    if "\n" in case.output.text.strip() and len(sentences) == 1:
        if len(sentences[0].words) < 2 * _FEWEST_WORDS:  # a signature
            return False
    is_prose = len(sentences) > 1 and len(sentences[-2].words) >= _FEWEST_WORDS
    size = len(case.output.words)
    is_short = all(size < len(each.words) for each in case.segment.references)
    if is_prose and size >= _LONG_PROSE:
        return True
    if not is_prose and not (case.ending.is_usually_closed and is_short and size > _FEWEST_WORDS):
        return False
    # A translation's source ends in a full stop here, and only English can be read for more.
    return case.segment.is_translation or not case.is_english or _awaits_a_word(case.output)


def _awaits_a_word(output: Passage) -> bool:
    """Whether its last words call for another, as "then choose" and "a large" do."""
    previous, last = output.words[-2:]
    if not output.text.rstrip().endswith(last) or not last.isalpha():  # a name or a number
        return False
    if last in FUNCTION_WORDS:
        return last not in _OFTEN_LAST
    if not is_english_word(last):  # a piece of one
        return True
    parts = parts_of_speech(last)
    if previous in _BEFORE_A_VERB:
        return "v" in parts or parts == {"r"}
    return previous in _BEFORE_A_NOUN and "a" in parts


def _last_words(text: str) -> tuple[int, int] | None:
    end = len(text.rstrip())
    start = max(0, end - _SHOWN_CHARACTERS)
    if words := Passage(text[start:end]).spans[-_SHOWN_WORDS:]:
        start += words[0][0]
    return (start, end) if end else None


TRUNCATED = Kind(
    id="truncated",
    name="Cut off",
    looks_for="An output that the tool's finish reason says was cut. Where the file has none: one "
    'that ends on a word such as "the", inside a code block, part-way through the reference\'s '
    "wording, or on an unfinished phrase without the full stop that its system usually writes.",
    blind_spots="With no finish reason, a cut at the end of a sentence or in a list item is "
    "missed, as is one that leaves a whole sentence. A forgotten full stop may be flagged in a "
    "long text or a translation.",
    check=_check,
)
