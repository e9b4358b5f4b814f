"""Finds a reference's few words in a reply, allowing for other spellings and shorter names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Indel

from ...text.synonyms import is_english_word
from ...text.tokenizers import Span
from .words import Word, WordKind, spans_of_words, words_in

_LEAST_SIMILARITY = 0.82  # of two spellings of one word
_SHORTEST_RESPELT = 4  # letters
_SHARED_START = 6  # letters that make two words relatives, as "environment" and "environmental"
_PHRASE_END = re.compile(r"""[.,"”*]*(?: |$)""")
_BRACKETED = re.compile(r"\([^()]*\)")
_SHORT_RANGE = re.compile(r"\b(\d\d)(\d\d) ?[-–—/] ?(\d\d)\b(?![-/])")  # 1979-80


class ReplyWords:
    """The words of a reply, or of the part of it that states its answer."""

    def __init__(self, text: str, span: Span) -> None:
        self.text, self.start = text[span[0] : span[1]], span[0]

    @cached_property
    def items(self) -> list[Word]:
        return words_in(self.text)

    @cached_property
    def forms(self) -> set[str]:
        return {word.form for word in self.items}

    @cached_property
    def spans(self) -> list[Span]:
        return spans_of_words(self.text)

    def exact_matches(self, phrase: str) -> Iterator[Span]:
        """Yield the phrase's span, if it first occurs letter for letter between spaces or punctuation."""
        start = self.text.find(phrase)
        end = start + len(phrase)
        if (
            start >= 0
            and self.text[start - 1 : start] in ' "“*'
            and _PHRASE_END.match(self.text, end)
        ):
            yield self.start + start, self.start + end

    def span_of(self, first: int, last: int) -> Span:
        """Return the span in the reply from the word at one position to the word at another."""
        return self.start + self.spans[first][0], self.start + self.spans[last][1]

    def are_neighbours(self, one: int, other: int) -> bool:
        """Whether two words follow each other with no punctuation between them."""
        if one < 0 or other >= len(self.items):
            return False
        return self.text[self.spans[one][1] : self.spans[other][0]] in ("", " ", "-")


@dataclass(frozen=True)
class PhraseKey:
    """One reference, as the words that a right answer has to contain."""

    words: list[Word]
    needed: list[Word]  # for a loose match: all but minor words and those of the question
    asked: frozenset[str]  # the question's words

    @classmethod
    def spellings_of(cls, reference: str, asked: frozenset[str]) -> Iterator["PhraseKey"]:
        """Yield keys for the reference as it is, without its brackets, and with its numbers in full."""
        in_full = _SHORT_RANGE.sub(r"\1\2-\1\3", re.sub(r" I$", " 1", reference))
        for text in dict.fromkeys([reference, _BRACKETED.sub("", reference), in_full]):
            words = words_in(text)
            if not words:
                continue
            needed = [w for w in words if w.kind != WordKind.MINOR and w.form not in asked]
            # "Vitamin C" and a word of Chinese characters only match as a whole.
            if len(words[-1].form) == 1 and words[-1].kind != WordKind.NUMBER:
                needed = []
            yield cls(words, needed, asked)

    def whole_matches(self, reply: ReplyWords) -> Iterator[Span]:
        """Yield each span in which the reply has all of the reference's words, in order."""
        wanted = [word.form for word in self.words]
        if wanted[0] in ("the", "a", "an") and wanted[1:]:
            del wanted[0]
        if not reply.forms.issuperset(wanted):
            return
        forms = [word.form for word in reply.items]
        for at, form in enumerate(forms):
            if form == wanted[0] and forms[at : at + len(wanted)] == wanted:
                yield reply.span_of(at, at + len(wanted) - 1)

    def loose_matches(self, reply: ReplyWords) -> Iterator[Span]:
        """Yield each span with enough of the needed words, in any order or spelling. The fullest is first."""
        new_forms = sorted(reply.forms - self.asked)
        spellings = {word: _spelling_of(word, new_forms) for word in self.needed}
        found = {word: spelling for word, spelling in spellings.items() if spelling}
        if not found:
            return
        forms = {*found.values(), *(word.form for word in self.words)}
        runs = [
            run
            for run in _runs_of(forms, reply.items)
            if any(reply.items[at].form in found.values() for at in run)
        ]
        for run in sorted(runs, key=lambda run: -len({reply.items[at].form for at in run})):
            if self._is_enough(found, run, reply):
                yield reply.span_of(run[0], run[-1])

    def _is_enough(self, found: dict[Word, str], run: list[int], reply: ReplyWords) -> bool:
        """Whether the words that were found, of which some are in this run, give the answer."""
        missing = [word for word in self.needed if word not in found]
        if any(word.kind == WordKind.MONTH for word in self.needed):
            return self._is_the_date(run, reply)
        if not missing:
            return True
        if any(word.kind == WordKind.NUMBER for word in missing):
            return False
        if self._has_a_substitute(run, reply):
            return False
        names = [word for word in self.needed if word.kind == WordKind.NAME]
        if 0 < len(names) < len(self.needed):  # what matters in "of Norman origin" is "Norman"
            if all(name in found for name in names):
                return True
            if not any(name in found for name in names):
                return False
        if 2 * len(found) >= len(self.needed):
            return True
        # A person goes by their surname.
        return len(names) == len(self.needed) <= 4 and self.needed[-1] in found

    def _is_the_date(self, run: list[int], reply: ReplyWords) -> bool:
        """Whether a run gives the reference's date. It may give only the year, but not differ."""
        wanted = {word.form for word in self.words}
        given = {reply.items[at].form for at in run}
        if given.issuperset(
            w.form for w in self.needed if w.kind in (WordKind.NUMBER, WordKind.MONTH)
        ):
            return True
        around = reply.items[max(0, run[0] - 2) : run[-1] + 2]
        if any(
            w.kind in (WordKind.NUMBER, WordKind.MONTH) and w.form not in wanted for w in around
        ):
            return False
        years = [w.form for w in self.words if w.kind == WordKind.NUMBER and len(w.form) == 4]
        return bool(years) and given.issuperset(years)

    def _has_a_substitute(self, run: list[int], reply: ReplyWords) -> bool:
        """Whether another word takes a missing one's place: "Mount McKinley", "carbon monoxide"."""
        first, last = run[0], run[-1]
        if reply.are_neighbours(first - 1, first) and reply.items[first].form != self.words[0].form:
            if self._replaces(reply.items[first - 1], self.needed[0]):
                return True
        if reply.are_neighbours(last, last + 1) and reply.items[last].form != self.words[-1].form:
            return self._replaces(reply.items[last + 1], self.needed[-1])
        return False

    def _replaces(self, given: Word, wanted: Word) -> bool:
        """Whether the reply's word is a different name, or a different half of a compound."""
        if (
            given.form in self.asked or given.form[:2] == wanted.form[:2]
        ):  # "Thad" may be "Thaddeus"
            return False
        if given.kind == wanted.kind == WordKind.NAME:
            return True
        is_a_compound = (
            len(self.needed) == len(self.words) == 2 and self.words[1].kind == WordKind.PLAIN
        )
        return is_a_compound and given.kind != WordKind.MINOR


def _spelling_of(word: Word, forms: list[str]) -> str:
    """Return the one of a reply's forms that spells a word of the reference, or "" if none does.

    Two words of the dictionary are two words, however alike: Austria is not Australia.
    """
    if word.form in forms:
        return word.form
    if word.kind in (WordKind.NUMBER, WordKind.MONTH) or len(word.form) < _SHORTEST_RESPELT:
        return ""
    closest = process.extractOne(
        word.form, forms, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_SIMILARITY
    )
    if closest and not (is_english_word(word.form) and is_english_word(closest[0])):
        return closest[0]
    start = word.form[:_SHARED_START]
    if len(start) == _SHARED_START:
        return next((form for form in forms if form.startswith(start)), "")
    return ""


def _runs_of(forms: set[str], words: list[Word]) -> list[list[int]]:
    """Find the positions of the words with these forms, and group them into runs.

    Within a run, only minor words stand between them.
    """
    positions = [
        at for at, word in enumerate(words) if word.form in forms and word.kind != WordKind.MINOR
    ]
    runs = [positions[:1]] if positions else []
    for previous, at in pairwise(positions):
        if any(word.kind != WordKind.MINOR for word in words[previous + 1 : at]):
            runs.append([])
        runs[-1].append(at)
    return runs
