"""Outputs that stop before their end."""

import re
from collections.abc import Iterator

from ...core.wording import quoted
from ...text.english import FUNCTION_WORDS, root
from ...text.passage import Passage
from ...text.synonyms import is_english_word, parts_of_speech
from ..model import Difference, Kind
from ..output import CheckedOutput
from ..segment import ends_a_sentence

# Finish reasons as tools write them, in lower case and without separators.
_AT_THE_LIMIT = re.compile(r"length|max.*token|tokenlimit|context|truncat|incomplete")
_BY_A_FILTER = re.compile(r"filter|safety|recitation|guardrail")
_FINISHED = re.compile(r"stop|end|eos|complete|tool|function")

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


def _check(output: CheckedOutput) -> Iterator[Difference]:
    reason = output.ending.finish_reason
    plain_reason = "".join(filter(str.isalnum, reason.lower()))
    if _AT_THE_LIMIT.search(plain_reason):
        message = f"stops at the length limit (finish reason {quoted(reason)})"
        yield Difference(_last_words(output.text), message)
    elif _BY_A_FILTER.search(plain_reason):
        message = f"was stopped by a filter (finish reason {quoted(reason)})"
        yield Difference(_last_words(output.text), message)
    elif not _FINISHED.search(plain_reason) and _stops_midway(output):
        span = _last_words(output.answer.text)
        ending = quoted(output.text[span[0] : span[1]]) if span else "nothing"
        yield Difference(span, f"stops without closing, at {ending}")


def _stops_midway(output: CheckedOutput) -> bool:
    """Judge from the text alone whether an output was cut off. The first rule that applies decides."""
    answer, references = output.answer, output.segment.references
    text = answer.text.strip()
    if text.count("```") % 2:  # a code block is still open
        return all(each.text.count("```") % 2 == 0 for each in references)
    if not text or not (text[-1].isalnum() or text[-1] in ",，、(-"):
        return False
    if len(answer.words) < 3 or text[0] in "{[":  # broken JSON is a matter of format
        return False
    if any(each.words[-1:] == answer.words[-1:] for each in references):
        return False
    if output.segment.is_translation and not ends_a_sentence(output.segment.source.text):
        return False

    last_line = text.rpartition("\n")[2]
    last_word = last_line.split()[-1]
    if _ADDRESS_OR_CODE.search(last_word):
        return False
    if last_word in _NEVER_LAST and output.is_english:
        return True
    if output.segment.has_short_answers:  # which say nothing of how a long answer should end
        return _stops_inside_prose(output, last_line)
    if not all(ends_a_sentence(each.text) for each in references):
        return False

    # From here on, any references end in a full stop and the output does not.
    if text[-1] in ",，、(":
        return True
    if last_word in _SELDOM_LAST and output.is_english and references:
        is_an_object = last_word == "you" and answer.words[-2] in _BEFORE_AN_OBJECT  # "thank you"
        return not is_an_object
    if len(answer.words) < _FEWEST_WORDS:
        return False
    if any(_is_start_of(each, answer) or _lacks_the_end_of(each, output) for each in references):
        return True
    return _lacks_usual_full_stop(output, last_line)


def _stops_inside_prose(output: CheckedOutput, last_line: str) -> bool:
    """Whether a long answer in whole sentences ends on a comma or an unfinished phrase."""
    answer = output.answer
    if len(answer.words) < _LONG_PROSE or ". " not in answer.text or not output.is_english:
        return False
    if _ITEM_OR_HEADING.match(last_line) or " " not in last_line:
        return False
    if len(answer.words[-1]) == 1:  # as in "The answer is b"
        return False
    return last_line.endswith(",") or _ends_mid_phrase(answer)


def _is_start_of(reference: Passage, answer: Passage) -> bool:
    """Whether the output is the reference's beginning, cut inside a clause or a word."""
    *whole, last = answer.words
    at = len(whole)
    if reference.words[:at] != whole or len(reference.words) <= at:
        return False
    following = reference.text[reference.spans[at][1] :].lstrip()[:1]
    if reference.words[at] == last:
        return following not in ".!?;,。！？；，"
    return reference.words[at].startswith(last)


def _lacks_the_end_of(reference: Passage, output: CheckedOutput) -> bool:
    """Whether a one-line output has mostly the reference's words, but neither of its last two."""
    answer = output.answer
    if not output.is_english or "\n" in answer.text.strip():
        return False
    if len(answer.words) >= len(reference.words):
        return False
    shared = len(answer.roots & reference.roots)
    ending = [word for word in reference.words if word not in FUNCTION_WORDS][-2:]
    is_close = shared >= _FEWEST_WORDS and 2 * shared > len(answer.roots)
    return is_close and answer.roots.isdisjoint(map(root, ending))


def _lacks_usual_full_stop(output: CheckedOutput, last_line: str) -> bool:
    """Whether it ends in prose with no full stop, though its system or its own text uses them."""
    if _ITEM_OR_HEADING.match(last_line):
        return False
    sentences = [each for _, each in Passage(last_line).sentences]
    if "\n" in output.answer.text.strip() and len(sentences) == 1:
        if len(sentences[0].words) < 2 * _FEWEST_WORDS:  # a signature
            return False
    is_prose = len(sentences) > 1 and len(sentences[-2].words) >= _FEWEST_WORDS
    size = len(output.answer.words)
    if is_prose and size >= _LONG_PROSE:
        return True
    if not is_prose:
        is_shorter = all(size < len(each.words) for each in output.segment.references)
        if not output.ending.system_uses_full_stops or not is_shorter or size <= _FEWEST_WORDS:
            return False
    # A translation's source ends in a full stop here, and only English can be read for more.
    return output.segment.is_translation or not output.is_english or _ends_mid_phrase(output.answer)


def _ends_mid_phrase(answer: Passage) -> bool:
    """Whether the last words need another after them, as "then choose" and "a large" do."""
    previous, last = answer.words[-2:]
    if not answer.text.rstrip().endswith(last) or not last.isalpha():  # a name or a number
        return False
    if last in FUNCTION_WORDS:
        return last not in _OFTEN_LAST
    if not is_english_word(last):  # a piece of one
        return True
    parts = parts_of_speech(last)
    if previous in _BEFORE_A_VERB:
        return "v" in parts or parts == {"r"}  # a verb, or only an adverb
    return previous in _BEFORE_A_NOUN and "a" in parts  # an adjective


def _last_words(text: str) -> tuple[int, int] | None:
    """Return the span of a text's last few words, or None if it is blank."""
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
