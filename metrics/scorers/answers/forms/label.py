"""One label of a closed set: yes or no, a class, or an alternative that the question offers."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ....text.english import FUNCTION_WORDS, content_roots
from ....text.passage import Passage
from ..grade import Grade, compared, hedged
from ..mentions import Mention, asserted, first_list, main_clause, span_of
from ..reply import Reply

_YES = "yes yeah yep true ja oui sí sim да 是 是的 はい 예 네".split()
_NO = "no nope false nein non não нет 否 不是 いいえ 아니요".split()
_POLAR = dict.fromkeys(_YES, "yes") | dict.fromkeys([*_NO, "not true"], "no")
# "No" answers only where it stands apart: not in "no doubt".
_STANDS_APART = re.compile(r"""[*_"'”’ ]*(?:[^\w\s]|\n|$|(?:or|and|because|since|as|it)\b)""")
_ALWAYS_AN_ANSWER = ("true", "not true", "false", "yes")
_NEGATION = re.compile(r"\b(?:not|cannot|never)\b|n['’]t\b", re.IGNORECASE)
_OPENING = re.compile(r"[\W_]*(?:[^\W\d]+(?: \w+)?[*\"]*:[\W_]*)?")  # such as "Sentiment:"
_CONCLUDES = re.compile(r"\b(?:overall|therefore|thus|hence|so|classif\w+|label\w*)\b", re.I)
# These may also be a mere opening, as in "Absolutely! Let us see", so they are looked for last.
_IN_OTHER_WORDS = re.compile(
    r"\W*(?:that(?: is|['’]s) )?(?:(?P<no>not (?:at all|really|quite)|\w+ly not|of course not"
    r"|incorrect|wrong|a myth)|absolutely|definitely|indeed|correct|right)(?=[*]*(?:[.,!]|$))",
    re.IGNORECASE,
)


def plain_label(text: str) -> str:
    """A label without its case, its underscores and the marks around it."""
    return " ".join(text.replace("_", " ").casefold().split()).strip(" .!\"'*")


@dataclass(frozen=True)
class Label:
    keys: frozenset[str]  # the labels that are right
    label_of: Mapping[str, str]  # by each way to write one
    expected: str
    question: str = ""

    @classmethod
    def yes_or_no(cls, references: Sequence[str], question: str) -> "Label | None":
        keys = {_POLAR.get(plain_label(each), "") for each in references}
        return None if "" in keys else cls(frozenset(keys), _POLAR, references[0], question)

    @classmethod
    def among(cls, references: Sequence[str], labels: Collection[str]) -> "Label | None":
        """None unless every reference is one of the labels."""
        keys = frozenset(map(plain_label, references))
        label_of = {each: each for each in labels}
        return cls(keys, label_of, references[0]) if keys <= set(labels) else None

    @classmethod
    def offered_by(cls, references: Sequence[str], question: str) -> "Label | None":
        """For a question such as "Which is larger, Mars or Venus?", whose reference is one of them."""
        if " or " not in question:
            return None
        key = plain_label(references[0])
        offered = [_without_article(plain_label(each)) for each in _offered(question, key)]
        if _without_article(key) not in offered or len(set(offered)) < 2:
            return None
        label_of = {each: each for each in offered}
        return cls(frozenset([_without_article(key)]), label_of, references[0], question)

    def grade(self, reply: Reply) -> Grade | None:
        chosen = next(filter(None, self._candidates(reply)), None)
        if not chosen:
            return None
        if len({each.value for each in chosen}) > 1:
            return hedged(reply, span_of(chosen))
        label, span = chosen[0]
        return compared(label in self.keys, reply.part(span), self.expected, span)._replace(
            value=label
        )

    def _candidates(self, reply: Reply) -> Iterator[list[Mention[str]]]:
        """What the reply may have chosen, the surest reading first."""
        mentions = self._mentions(reply)
        for statement in reply.statements:
            yield first_list(reply.text, asserted(reply, mentions, statement))
        opening = _OPENING.match(reply.text)
        assert opening
        named = asserted(reply, mentions, reply.whole)
        if named and named[0].span[0] <= opening.end():
            yield first_list(reply.text, named)
        sentences = [each for each in reply.sentences if not reply.part(each).endswith("?")]
        concluding = [each for each in sentences if _CONCLUDES.search(reply.part(each))]
        for sentence in [*reversed(concluding), *sentences]:
            for span in (main_clause(reply, sentence), sentence):
                yield first_list(reply.text, asserted(reply, named, span))
        if self.label_of is _POLAR and sentences:
            yield self._restated(reply, sentences[0])
            yield self._restated(reply, sentences[-1])
            if found := _IN_OTHER_WORDS.match(reply.text):
                yield [Mention("no" if found["no"] else "yes", found.span())]

    def _mentions(self, reply: Reply) -> list[Mention[str]]:
        mentions, asks_itself = [], reply.text.count("?") > 1
        for found in _pattern_of(tuple(self.label_of)).finditer(reply.text):
            written = plain_label(found[0])
            is_a_plain_word = self.label_of is _POLAR and written not in _ALWAYS_AN_ANSWER
            if is_a_plain_word and not _STANDS_APART.match(reply.text, found.end()):
                continue
            if asks_itself and reply.text.endswith("? ", 0, found.start()):  # "By 3? No. By 5? No."
                continue
            if label := self.label_of.get(written):
                mentions.append(Mention(label, found.span()))
        return mentions

    def _restated(self, reply: Reply, sentence: tuple[int, int]) -> list[Mention[str]]:
        """A sentence that only turns the question round: "Penguins cannot fly" says no."""
        said, asked = Passage(reply.part(sentence)), Passage(self.question)
        roots = content_roots(said.words)
        if not roots or roots != content_roots(asked.words) or _NEGATION.search(self.question):
            return []
        if said.vocabulary & {"whether", "if", "may", "might"}:
            return []
        return [Mention("no" if _NEGATION.search(said.text) else "yes", sentence)]


@lru_cache(maxsize=64)
def _pattern_of(labels: tuple[str, ...]) -> re.Pattern[str]:
    """Finds whole labels, the longest first, so that "very good" is not taken for "good"."""
    longest_first = sorted(labels, key=len, reverse=True)
    spellings = ("[ _]".join(map(re.escape, each.split())) for each in longest_first)
    edge = r"[a-zà-ÿа-я\d]"
    return re.compile(rf"(?<!{edge})(?<!\w-)(?:{'|'.join(spellings)})(?!{edge}|-\w)", re.IGNORECASE)


def _offered(question: str, key: str) -> list[str]:
    """The items of a question's "X, Y or Z". The first is cut to the length of the last."""
    before, _, last = question.rpartition(" or ")
    last = re.split(r"[?.:;,]", last)[0].strip()
    pieces = [each.strip() for each in re.split(r"[:,–—?]", before) if each.strip()]
    if not pieces:
        return []
    size = max(len(last.split()), len(key.split()))
    items = [last]
    for piece in reversed(pieces):
        if len(piece.split()) > size + 1 or piece is pieces[0]:  # it holds the question's start
            if len(items) == 1 or plain_label(piece).endswith(key):
                is_key = plain_label(piece).endswith(key)
                items.append(key if is_key else " ".join(piece.split()[-len(last.split()) :]))
            break
        items.append(piece)
    return [each for each in items if not set(each.lower().split()) <= FUNCTION_WORDS]


def _without_article(label: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", label)
