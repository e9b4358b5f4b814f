"""Loops: a word, phrase or sentence said again and again."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...text.passage import Passage, Span
from ...wording import quoted
from ..case import Case
from ..model import Difference, Kind

_LONGEST_UNIT = 100  # words
_LONG_UNIT = 6  # words; saying so much twice running is already a loop
_FEWEST_SENTENCE_WORDS = 6
_FEWEST_IN_DATA = 20  # repeats; code, tables and lists of figures repeat themselves for good reason
_DATA_MARKS = re.compile(r"[|{}\[\]=<>\t]| [*×+] ")
_SENTENCE_BREAK = re.compile(r"[.:?!\n]")
_FIGURES = re.compile(r"(?=.{0,30}[,.\n])[\d\W]+")
_CHARACTER_LOOP = re.compile(r"([^\s\d=_*#~.|+:─━═-]{1,8}?)\1{19,}+")
_X_FOR_NO_SPACE = bytes(code if code == ord(" ") else ord("x") for code in range(256))


def _check(case: Case) -> Iterator[Difference]:
    words, loops = case.output.words, []
    # A loop repeats at least three words, and some three in a row. Most outputs stop here.
    if len(words) - len(case.output.vocabulary) >= 3:
        if len(set(zip(words, words[1:], words[2:], strict=False))) < len(words) - 2:
            loops = list(_word_loops(case)) or list(_repeated_sentences(case))
    yield from loops or _character_loops(case)


def _word_loops(case: Case) -> Iterator[Difference]:
    output = case.output
    for first, size, times in _runs(output.words):
        if times == 2 and _picks_up_its_last_words(output, first, size):
            continue
        first += _shift_to_a_sentence(output, first, size, times)
        unit = output.words[first : first + size]
        start, end = output.span_of(first, first + size * times - 1)
        is_loop = times >= _FEWEST_IN_DATA or not _is_data(output.text, (start, end))
        borne_out = unit * max(2, times - 1)
        if is_loop and not any(each.has_phrase(borne_out) for each in case.segment.witnesses):
            said = _quote(output, output.span_of(first, first + size - 1))
            yield Difference((start, end), f"says {said} {_times(times)} running")


def _picks_up_its_last_words(output: Passage, first: int, size: int) -> bool:
    """Whether a sentence opens with the words that closed the one before, and goes on from there.

    As in "It rests on the useful life of the road. The useful life of the road is 20 years."
    """
    second, after = first + size, first + 2 * size
    if after == len(output.words):
        return False
    starts = [output.spans[at][0] for at in (first, second, after)]
    first_time, second_time = (output.text[start:end] for start, end in pairwise(starts))
    return bool(_SENTENCE_BREAK.search(first_time)) and not _SENTENCE_BREAK.search(second_time)


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{count:,} times"


def _is_data(text: str, span: Span) -> bool:
    """Whether the span is code, a sum, a table, or figures with commas or line breaks between them."""
    return bool(_DATA_MARKS.search(text, *span) or _FIGURES.fullmatch(text, *span))


def _shift_to_a_sentence(output: Passage, first: int, size: int, times: int) -> int:
    """By how many words to move a loop so that it ends where its last repeat does."""
    words, shift = output.words, 0
    after = first + size * times
    while after + shift < len(words) and words[after + shift] == words[first + shift]:
        shift += 1
    return shift if output.text[output.spans[first + shift][0]].isupper() else 0


def _runs(words: list[str]) -> Iterator[tuple[int, int, int]]:
    """Each loop's first word, the words in its unit, and how many times the unit comes."""
    seen: dict[tuple[str, ...], list[int]] = {}
    covered = 0
    for at, pair in enumerate(pairwise(words)):
        # A unit may hold the same pair twice, so the last few places are all tried.
        earlier = seen.setdefault(pair, [])
        for first in reversed(earlier[-3:]):
            size = at - first
            if first < covered or size > _LONGEST_UNIT:
                break
            unit, times = words[first:at], 1
            while words[first + times * size : first + (times + 1) * size] == unit:
                times += 1
            if times >= _fewest_repeats(unit):
                yield first, size, times
                covered = first + times * size
        earlier.append(at)


def _fewest_repeats(unit: list[str]) -> int:
    if len(unit) == 1:
        return 4  # "no, no, no" is emphasis
    # Chinese counts by the character, so its units have to be longer.
    return 2 if len(unit) >= _LONG_UNIT and len("".join(unit)) >= 2 * _LONG_UNIT else 3


def _repeated_sentences(case: Case) -> Iterator[Difference]:
    """Sentences that come three times or more, with other text between them."""
    if len(case.output.words) < 3 * _FEWEST_SENTENCE_WORDS or "```" in case.text:
        return
    places: dict[tuple[str, ...], list[Span]] = {}
    for span, sentence in case.output.sentences:
        if len(sentence.words) >= _FEWEST_SENTENCE_WORDS and not _DATA_MARKS.search(sentence.text):
            places.setdefault(tuple(sentence.words), []).append(span)
    for spans in places.values():
        if len(spans) >= 3:
            said = case.text[spans[0][0] : spans[0][1]]
            if all(each.text.count(said) < 2 for each in case.segment.witnesses):
                yield Difference(spans[1], f"says {quoted(said)} {len(spans):,} times")


def _character_loops(case: Case) -> Iterator[Difference]:
    """Such as "!!!!!!!!", which has no words to count."""
    if b"x" * 20 not in case.output.text.encode("ascii", "replace").translate(_X_FOR_NO_SPACE):
        return
    for loop in _CHARACTER_LOOP.finditer(case.output.text):
        if not any(loop[1] * 10 in each.text for each in case.segment.witnesses):
            times = len(loop[0]) // len(loop[1])
            yield Difference(loop.span(), f"says {quoted(loop[1])} {times:,} times running")


def _quote(passage: Passage, span: Span) -> str:
    return quoted(passage.text[span[0] : span[1]])


REPETITION = Kind(
    id="repetition",
    name="Repetition",
    looks_for="A word four times running, a phrase three times, six words twice, or a "
    "sentence three times anywhere, unless a reference or the source repeats it too.",
    blind_spots="The same point made again in other words. In code, tables and figures, only 20 "
    "repeats or more count.",
    check=_check,
)
