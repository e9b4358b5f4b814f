"""Loops: a word, phrase or sentence said again and again."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...core.wording import quoted
from ...text.passage import Passage
from ...text.tokenizers import Span
from ..model import Difference, Kind
from ..output import CheckedOutput

_LONGEST_UNIT = 100  # words
_LONG_UNIT = 6  # words; saying so much twice running is already a loop
_FEWEST_SENTENCE_WORDS = 6
_FEWEST_IN_DATA = 20  # repeats; code, tables and lists of figures repeat themselves for good reason
_DATA_MARKS = re.compile(r"[|{}\[\]=<>\t]| [*×+] ")
_SENTENCE_BREAK = re.compile(r"[.:?!\n]")
_FIGURES = re.compile(r"(?=.{0,30}[,.\n])[\d\W]+")
_LONG_RUN = re.compile(r"(?<!\S)\S{20}")
_CHARACTER_LOOP = re.compile(r"([^\s\d=_*#~.|+:─━═-]{1,8}?)\1{19,}+")


def _check(output: CheckedOutput) -> Iterator[Difference]:
    loops = []
    if _repeats_a_trigram(output.answer):
        loops = list(_word_loops(output)) or list(_repeated_sentences(output))
    yield from loops or _character_loops(output)


def _repeats_a_trigram(answer: Passage) -> bool:
    """Whether any three words in a row come twice, as they do in every loop of words."""
    words = answer.words
    if len(words) - len(answer.vocabulary) < 3:
        return False
    trigrams = set(zip(words, words[1:], words[2:], strict=False))
    return len(trigrams) < len(words) - 2


def _word_loops(output: CheckedOutput) -> Iterator[Difference]:
    """Find a word or phrase that comes several times in a row."""
    answer = output.answer
    for first, size, times in _runs(answer.words):
        if times == 2 and _picks_up_its_last_words(answer, first, size):
            continue
        first += _shift_to_a_sentence(answer, first, size, times)
        span = answer.span_of(first, first + size * times - 1)
        if times < _FEWEST_IN_DATA and _is_data(answer.text, span):
            continue
        nearly_as_often = answer.words[first : first + size] * max(2, times - 1)
        if not any(each.has_phrase(nearly_as_often) for each in output.segment.supporting_texts):
            unit = answer.text_at(answer.span_of(first, first + size - 1))
            yield Difference(span, f"says {quoted(unit)} {_times(times)} running")


def _picks_up_its_last_words(answer: Passage, first: int, size: int) -> bool:
    """Whether a sentence opens with the words that closed the one before, and goes on from there.

    As in "It rests on the useful life of the road. The useful life of the road is 20 years."
    """
    second, after = first + size, first + 2 * size
    if after == len(answer.words):
        return False
    starts = [answer.spans[at][0] for at in (first, second, after)]
    first_time, second_time = (answer.text[start:end] for start, end in pairwise(starts))
    return bool(_SENTENCE_BREAK.search(first_time)) and not _SENTENCE_BREAK.search(second_time)


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{count:,} times"


def _is_data(text: str, span: Span) -> bool:
    """Whether the span is code, a sum, a table, or figures with commas or line breaks between them."""
    return bool(_DATA_MARKS.search(text, *span) or _FIGURES.fullmatch(text, *span))


def _shift_to_a_sentence(answer: Passage, first: int, size: int, times: int) -> int:
    """Return how many words to move a loop so that it starts a sentence, or 0 if that cannot be done.

    In "Orders. See Orders. See Orders. See Orders." the unit is "See Orders", not "Orders. See".
    """
    words, shift = answer.words, 0
    after = first + size * times
    while after + shift < len(words) and words[after + shift] == words[first + shift]:
        shift += 1
    return shift if answer.text[answer.spans[first + shift][0]].isupper() else 0


def _runs(words: list[str]) -> Iterator[tuple[int, int, int]]:
    """Yield each loop as (its first word's position, the length of its unit, the number of repeats)."""
    seen: dict[tuple[str, ...], list[int]] = {}
    end_of_last_loop = 0
    for at, pair in enumerate(pairwise(words)):
        # A unit may hold the same pair twice, so its last few positions are all tried.
        earlier = seen.setdefault(pair, [])
        for first in reversed(earlier[-3:]):
            size = at - first
            if first < end_of_last_loop or size > _LONGEST_UNIT:
                break
            unit, times = words[first:at], 1
            while words[first + times * size : first + (times + 1) * size] == unit:
                times += 1
            if times >= _fewest_repeats(unit):
                yield first, size, times
                end_of_last_loop = first + times * size
        earlier.append(at)


def _fewest_repeats(unit: list[str]) -> int:
    if len(unit) == 1:
        return 4  # "no, no, no" is emphasis
    # Chinese counts by the character, so its units have to be longer.
    return 2 if len(unit) >= _LONG_UNIT and len("".join(unit)) >= 2 * _LONG_UNIT else 3


def _repeated_sentences(output: CheckedOutput) -> Iterator[Difference]:
    """Find sentences that come three times or more, with other text between them."""
    repeated_words = len(output.answer.words) - len(output.answer.vocabulary)
    if repeated_words < 2 * _FEWEST_SENTENCE_WORDS or "```" in output.text:
        return
    spans_by_sentence: dict[tuple[str, ...], list[Span]] = {}
    for span, sentence in output.answer.sentences:
        if len(sentence.words) >= _FEWEST_SENTENCE_WORDS and not _DATA_MARKS.search(sentence.text):
            spans_by_sentence.setdefault(tuple(sentence.words), []).append(span)
    for spans in spans_by_sentence.values():
        if len(spans) >= 3:
            said = output.text[spans[0][0] : spans[0][1]]
            if all(each.text.count(said) < 2 for each in output.segment.supporting_texts):
                yield Difference(spans[1], f"says {quoted(said)} {len(spans):,} times")


def _character_loops(output: CheckedOutput) -> Iterator[Difference]:
    """Find loops such as "!!!!!!!!", which have no words to count."""
    if not _LONG_RUN.search(output.answer.text):  # the pattern for loops is much slower
        return
    for loop in _CHARACTER_LOOP.finditer(output.answer.text):
        if not any(loop[1] * 10 in each.text for each in output.segment.supporting_texts):
            times = len(loop[0]) // len(loop[1])
            yield Difference(loop.span(), f"says {quoted(loop[1])} {times:,} times running")


REPETITION = Kind(
    id="repetition",
    name="Repetition",
    looks_for="A word four times running, a phrase three times, six words twice, or a "
    "sentence three times anywhere, unless a reference or the source repeats it too.",
    blind_spots="The same point made again in other words. In code, tables and figures, only 20 "
    "repeats or more count.",
    check=_check,
)
