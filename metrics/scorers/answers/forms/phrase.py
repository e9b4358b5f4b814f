"""A short answer, such as a name, a date or a few words, inside a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ....core.wording import quoted
from ....text.tokenizers import Span
from ..grade import Grade, Status, grade_answer, grade_hedge
from ..mentions import is_denied
from ..phrase_matching import PhraseKey, ReplyWords
from ..reply import Reply, trimmed
from ..words import WordKind, words_in

_DOUBT = re.compile(
    r"\b(?:either|perhaps|maybe|possibly|probably|not sure|(?:could|might|may) (?:be|have been))\b",
    re.IGNORECASE,
)
_ALIAS = re.compile(r"\b(?:known|called|named|referred|also|simply)\b", re.IGNORECASE)
_OR_AFTER = re.compile(r"""(?:[*"”]*,[^,.;\n]{1,30}){0,8}?[*"”,]* or """)
_OR_BEFORE = re.compile(r"""\bor (?:(?:the|an?|maybe|perhaps|possibly) )*[*"“]*$""")
_A_BELIEF = re.compile(
    r"\b(?:many|most|some|people|you might|one might|often|commonly|mistakenly|wrongly|first)"
    r"(?: \w+)? (?:think|thought|believe|believed|assume|assumed|say|guess)\b"
    r".{1,200}?\b(?:but|however)\b",
    re.IGNORECASE,
)
# After one of these, a name only helps to describe another: "Emily, the sister of Charlotte".
_IN_PASSING = re.compile(
    r"\b(followed|brother|sister|son|daughter|father|mother|wife|husband|north|south|east|west"
    r"|ahead) (?:of|by) $"
)
_BARE_LIST = re.compile(r"\s*+(?:(?:[\w'’-]++ ?+){1,2}+[,;/] ?+){3,}+(?:[\w'’-]++ ?+){1,3}+\W*+")
_ASKS_FOR_SEVERAL = re.compile(r"\b(?:are|were|list|name|all|some)\b", re.IGNORECASE)
_POINTS_AHEAD = re.compile(r"\b(?:follows|following|below|depends|unclear)\b")
_MARKS = " \n.*_\"“”'…"


@dataclass(frozen=True)
class Phrase:
    references: Sequence[str]
    question: str

    @property
    def expected(self) -> str:
        return self.references[0]

    @cached_property
    def asked(self) -> frozenset[str]:
        """The question's words."""
        return frozenset(word.form for word in words_in(self.question))

    @cached_property
    def keys(self) -> list[PhraseKey]:
        return [key for each in self.references for key in PhraseKey.spellings_of(each, self.asked)]

    def grade(self, reply: Reply) -> Grade | None:
        stated = next(
            (each for each in reply.stated_answers if _holds_an_answer(reply, each)), None
        )
        words = ReplyWords(reply.text, stated or reply.whole)
        rejection = None
        for span in self._matches(words):
            rejection = (
                _ruled_out(reply, span) or self._in_passing(reply, span) or self._hedge(reply, span)
            )
            if not rejection:
                return grade_answer(True, reply.text_at(span), self.expected, span)
        if rejection:
            return rejection
        if reply.declining and not reply.answers_after_declining:
            return None
        return self._other_answer(reply, words, stated)

    def _other_answer(self, reply: Reply, words: ReplyWords, stated: Span | None) -> Grade | None:
        """Grade a reply without the reference as wrong, unless it only repeats the question."""
        new = [
            at
            for at, word in enumerate(words.items)
            if word.form not in self.asked and word.kind != WordKind.MINOR
        ]
        if not words.items or (not new and len(words.items) > 2):
            return None
        offset = words.span_of(new[0], new[0])[0] if new else words.start
        span = trimmed(reply.text, stated or reply.sentence_at(offset), _MARKS)
        value = " ".join(words.items[at].form for at in new[:12]) or reply.text_at(span)
        return Grade(Status.WRONG, f"Does not say {quoted(self.expected)}.", span, value)

    def _matches(self, words: ReplyWords) -> Iterator[Span]:
        """Yield the spans that give a reference: letter for letter, word for word, or else loosely."""
        for reference in self.references:
            yield from words.exact_matches(reference)  # most answers end here, and are never split
        has_it_whole = False
        for key in self.keys:
            for span in key.whole_matches(words):
                has_it_whole = True
                yield span
        if not has_it_whole:
            for key in self.keys:
                yield from key.loose_matches(words)

    def _in_passing(self, reply: Reply, span: Span) -> Grade | None:
        """Grade a reply as wrong if it gives another name or number, and the reference only beside it."""
        found = _IN_PASSING.search(reply.text, max(0, span[0] - 14), span[0])
        if not found or words_in(found[1])[0].form in self.asked:
            return None
        earlier = words_in(reply.text[: found.start()])[1:]  # the first has a capital anyway
        kinds = {word.kind for key in self.keys for word in key.words} & {
            WordKind.NAME,
            WordKind.NUMBER,
        }
        if any(word.kind in kinds and word.form not in self.asked for word in earlier):
            return Grade(
                Status.WRONG, f"Names {quoted(reply.text_at(span))} only in passing.", span
            )
        return None

    def _hedge(self, reply: Reply, span: Span) -> Grade | None:
        """Grade a reply as wrong if it offers the reference as one guess of several."""
        text = reply.text
        if _BARE_LIST.fullmatch(text) and "," not in "".join(self.references):
            if not _ASKS_FOR_SEVERAL.search(self.question):
                return grade_hedge(reply, reply.whole)
        if " or " not in text:
            return None
        sentence = reply.sentence_at(span[0])
        after = _OR_AFTER.match(text, span[1], sentence[1])
        before = _OR_BEFORE.search(text, max(sentence[0], span[0] - 30), span[0])
        if not (after or before) or _ALIAS.search(text, *sentence):
            return None
        known = self.asked.union(word.form for key in self.keys for word in key.words)
        words = words_in(reply.text_at(sentence))
        others = [word for word in words if word.kind != WordKind.MINOR and word.form not in known]
        # "A bank or a credit union" names two things that will do, but two names are two guesses.
        has_a_name = any(word.kind != WordKind.PLAIN for word in others[1:] or others)
        is_bare = len(reply.sentences) == 1 and len(others) <= (4 if has_a_name else 1)
        if others and (is_bare or _DOUBT.search(text, *sentence)):
            return grade_hedge(reply, sentence)
        return None


def _holds_an_answer(reply: Reply, stated: Span) -> bool:
    """Whether a stated answer says anything, unlike that of "the answer is as follows"."""
    said = reply.text_at(stated)
    return any(map(str.isalnum, said)) and not _POINTS_AHEAD.search(said)


def _ruled_out(reply: Reply, span: Span) -> Grade | None:
    """Grade a reply as wrong if it names the reference only to deny it."""
    text = reply.text
    belief = None
    if " but " in text or "however" in text:
        belief = _A_BELIEF.search(text, *reply.sentence_at(span[0]))
    if is_denied(text, span) or (belief and belief.start() < span[0] < belief.end()):
        return Grade(Status.WRONG, f"Rules out {quoted(reply.text_at(span))}.", span)
    return None
