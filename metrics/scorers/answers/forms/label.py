"""One label of a closed set: yes or no, a class, or an alternative that the question offers."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ....text.english import FUNCTION_WORDS
from ....text.passage import Passage
from ..grade import Grade, grade_answer, grade_hedge
from ..mentions import Mention, asserted, first_list, main_clause, span_of
from ..reply import Reply

_YES = "yes yeah yep true ja oui sí sim да 是 是的 はい 예 네".split()
_NO = "no nope false nein non não нет 否 不是 いいえ 아니요".split()
_YES_OR_NO = dict.fromkeys(_YES, "yes") | dict.fromkeys([*_NO, "not true"], "no")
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
    """Normalise a label: lower case, spaces for underscores, and no punctuation around it."""
    return " ".join(text.replace("_", " ").casefold().split()).strip(" .!\"'*")


@dataclass(frozen=True)
class Label:
    keys: frozenset[str]  # the labels that are right
    label_of: Mapping[str, str]  # by each way to write one
    expected: str
    question: str = ""

    @classmethod
    def yes_or_no(cls, references: Sequence[str], question: str) -> "Label | None":
        keys = {_YES_OR_NO.get(plain_label(each), "") for each in references}
        return None if "" in keys else cls(frozenset(keys), _YES_OR_NO, references[0], question)

    @classmethod
    def among(cls, references: Sequence[str], labels: Collection[str]) -> "Label | None":
        """Return the form for a classification task, or None unless every reference is one of its labels."""
        keys = frozenset(map(plain_label, references))
        label_of = {each: each for each in labels}
        return cls(keys, label_of, references[0]) if keys <= set(labels) else None

    @classmethod
    def offered_by(cls, references: Sequence[str], question: str) -> "Label | None":
        """Return the form for a question such as "Mars or Venus?", if the reference is one of the two."""
        if " or " not in question:
            return None
        key = plain_label(references[0])
        offered = [_without_article(plain_label(each)) for each in _offered(question, key)]
        if _without_article(key) not in offered or len(set(offered)) < 2:
            return None
        label_of = {each: each for each in offered}
        return cls(frozenset([_without_article(key)]), label_of, references[0], question)

    def grade(self, reply: Reply) -> Grade | None:
        chosen = next(filter(None, self._possible_answers(reply)), None)
        if not chosen:
            return None
        if len({each.value for each in chosen}) > 1:
            return grade_hedge(reply, span_of(chosen))
        label, span = chosen[0]
        grade = grade_answer(label in self.keys, reply.text_at(span), self.expected, span)
        return grade._replace(value=label)

    def _possible_answers(self, reply: Reply) -> Iterator[list[Mention[str]]]:
        """Yield what each rule takes for the reply's label, the surest rule first. Most find nothing."""
        mentions = self._mentions(reply)
        for stated in reply.stated_answers:
            yield first_list(reply.text, asserted(reply, mentions, stated))
        opening = _OPENING.match(reply.text)
        assert opening
        named = asserted(reply, mentions, reply.whole)
        if named and named[0].span[0] <= opening.end():
            yield first_list(reply.text, named)
        sentences = [each for each in reply.sentences if not reply.text_at(each).endswith("?")]
        concluding = [each for each in sentences if _CONCLUDES.search(reply.text_at(each))]
        for sentence in [*reversed(concluding), *sentences]:
            for span in (main_clause(reply, sentence), sentence):
                yield first_list(reply.text, asserted(reply, named, span))
        if self.label_of is _YES_OR_NO and sentences:
            yield self._restated(reply, sentences[0])
            yield self._restated(reply, sentences[-1])
            if found := _IN_OTHER_WORDS.match(reply.text):
                yield [Mention("no" if found["no"] else "yes", found.span())]

    def _mentions(self, reply: Reply) -> list[Mention[str]]:
        mentions, asks_itself = [], reply.text.count("?") > 1
        for found in _pattern_of(tuple(self.label_of)).finditer(reply.text):
            written = plain_label(found[0])
            is_a_plain_word = self.label_of is _YES_OR_NO and written not in _ALWAYS_AN_ANSWER
            if is_a_plain_word and not _STANDS_APART.match(reply.text, found.end()):
                continue
            if asks_itself and reply.text.endswith("? ", 0, found.start()):  # "By 3? No. By 5? No."
                continue
            if label := self.label_of.get(written):
                mentions.append(Mention(label, found.span()))
        return mentions

    def _restated(self, reply: Reply, sentence: tuple[int, int]) -> list[Mention[str]]:
        """Read a sentence that restates the question as an answer: "Penguins cannot fly" says no."""
        said, asked = Passage(reply.text_at(sentence)), Passage(self.question)
        if not said.roots or said.roots != asked.roots or _NEGATION.search(self.question):
            return []
        if said.vocabulary & {"whether", "if", "may", "might"}:
            return []
        return [Mention("no" if _NEGATION.search(said.text) else "yes", sentence)]


@lru_cache(maxsize=64)
def _pattern_of(labels: tuple[str, ...]) -> re.Pattern[str]:
    """Make a pattern for whole labels, the longest first, so that "very good" is not taken for "good"."""
    longest_first = sorted(labels, key=len, reverse=True)
    spellings = ("[ _]".join(map(re.escape, each.split())) for each in longest_first)
    edge = r"[a-zà-ÿа-я\d]"
    return re.compile(rf"(?<!{edge})(?<!\w-)(?:{'|'.join(spellings)})(?!{edge}|-\w)", re.IGNORECASE)


def _offered(question: str, key: str) -> list[str]:
    """Return the items of a question's "X, Y or Z", from the last to the first."""
    before, _, after = question.rpartition(" or ")
    last = re.split(r"[?.:;,]", after)[0].strip()
    pieces = [each.strip() for each in re.split(r"[:,–—?]", before) if each.strip()]
    if not pieces:
        return []
    longest_item = max(len(last.split()), len(key.split())) + 1
    items = [last]
    while len(pieces) > 1 and len(pieces[-1].split()) <= longest_item:
        items.append(pieces.pop())
    # The next piece holds the start of the question, and may end in the first item.
    if plain_label(pieces[-1]).endswith(key):
        items.append(key)
    elif len(items) == 1:
        items.append(" ".join(pieces[-1].split()[-len(last.split()) :]))
    return [each for each in items if not set(each.lower().split()) <= FUNCTION_WORDS]


def _without_article(label: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", label)
