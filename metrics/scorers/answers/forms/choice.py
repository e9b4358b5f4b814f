"""Multiple choice: one or several options, named by letter or by their text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ....text.tokenizers import Span
from ..grade import Grade, compared, hedged
from ..mentions import Mention, are_alternatives, asserted, first_list, main_clause, span_of
from ..reply import Reply

_USUAL_LETTERS = "ABCDEFGHIJ"
_LONGEST_SHORT_REPLY = 400  # characters
_LETTERS = re.compile(r"\W*[A-Za-z](?:(?:\W+(?:and\W+)?)[A-Za-z])*\W*")
_LETTER = re.compile(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])")
_LETTER_AND_TEXT = re.compile(r"\(?([A-Z])[.):]\s+(.+)", re.DOTALL)
# A capital that is no part of a word, a unit such as °C or 5 J, or a formula such as P(A) or B = 2.
_CAPITAL = re.compile(
    r"(?<![A-Za-z\d°\\^_'’-])(?<![A-Za-z]\()(?:(?<!\d )|(?=.\)))"
    r"[A-Z](?![A-Za-z\d_^'’(-]|\.[A-Z]| ?[=+<>])"
)
# "A" and "I" are English words too, unless one of these follows.
_AS_A_WORD = re.compile(r"[AI] (?!(?:is|and|or|because|since|as|seems|fits|would be)\b)[a-z\d]")
_ENDS_IN_A_CAPITAL = re.compile(r"(?!Option|Choice)\w{3,} [A-Z]")
_OPENING = re.compile(r"[\W_]*(?:(?:option|choice) \W*)?", re.IGNORECASE)
_ENDS_A_LABEL = re.compile(r"[*_]*(?:[.):\]]|\s*$|\s+[-–—])", re.MULTILINE)
_CHOOSES = re.compile(
    r"\b(?:correct|right|best|most|choose|chose|pick|select|go with|say|matches|fits|closest"
    r"|corresponds|therefore|thus|hence|so)\b",
    re.IGNORECASE,
)
_REJECTS = re.compile(r"\b(?:incorrect|wrong|not|trap)\b|n['’]t\b", re.IGNORECASE)
_NAMES_AN_OPTION = re.compile(r"(?:\(|\*\*|\b(?:option|choice|letter) )$", re.IGNORECASE)
_FINISHED = re.compile(r"""[.!。)\]*"”]\s*$""")


@dataclass(frozen=True)
class Choice:
    keys: tuple[frozenset[str], ...]  # each set of letters that is right
    options: Mapping[str, str]  # empty if the source lists none

    @classmethod
    def of(cls, references: Sequence[str], options: Mapping[str, str]) -> "Choice | None":
        """None unless some reference names options."""
        keys = tuple(filter(None, (_letters_of(each, options) for each in references)))
        return cls(keys, options) if keys else None

    @property
    def expected(self) -> str:
        return _written(self.keys[0])

    def grade(self, reply: Reply) -> Grade | None:
        chosen = next(filter(None, self._candidates(reply)), None)
        if not chosen:
            return None
        letters, span = frozenset(each.value for each in chosen), span_of(chosen)
        offers_either = any(are_alternatives(reply.text, *pair) for pair in pairwise(chosen))
        if len(letters) > 1 and (offers_either or max(map(len, self.keys)) == 1):
            return hedged(reply, span)
        return compared(letters in self.keys, _written(letters), self.expected, span)

    def _candidates(self, reply: Reply) -> Iterator[list[Mention[str]]]:
        """What the reply may have chosen, the surest reading first."""
        if not reply.sentences:
            return
        letters = self._letter_mentions(reply)
        for statement in reply.statements:
            yield self._stated(reply, letters, statement)
        yield self._stated_alone(reply, reply.whole)
        labels = [each for each in letters if _labels_a_line(reply.text, each)]
        is_a_review = [each.value for each in labels[:2]] == ["A", "B"]
        opening = [] if is_a_review else self._opening(reply, letters)
        if opening and labels and opening[0].span[0] == labels[0].span[0]:
            yield opening
        for sentence in reversed(reply.sentences):
            if _CHOOSES.search(reply.part(sentence)):
                yield self._picked_in(reply, letters, sentence)
        # Work that breaks off has chosen nothing, whatever it mentions.
        is_finished = len(reply.sentences) == 1 or bool(_FINISHED.search(reply.text[-20:]))
        conclusion = self._only_one_in(reply, letters, reply.sentences[-1]) if is_finished else []
        if is_a_review:
            last_line = reply.text.rfind("\n", 0, reply.whole[1])
            yield conclusion if labels[-1].span[0] < last_line else []
            yield labels
        first = reply.part(reply.sentences[0])
        if opening and not _REJECTS.search(first):
            yield opening
        if len(reply.sentences) <= 4 and "**" in first and not _REJECTS.search(first):
            yield self._only_one_in(reply, letters, reply.sentences[0])
        yield conclusion
        if 1 < len(reply.sentences) <= 4:
            yield self._only_one_in(reply, letters, reply.sentences[0])
        if len(labels) == 1:
            yield labels

    def _stated(self, reply: Reply, letters: list[Mention[str]], span: Span) -> list[Mention[str]]:
        """The choice in a statement such as "the answer is ..."."""
        if alone := self._stated_alone(reply, span):
            return alone
        named = asserted(reply, letters, span)
        texts = asserted(reply, self._text_mentions(reply, span), span)
        if texts and (not named or texts[0].span[0] < named[0].span[0]):
            return self._listed(reply, texts)
        return self._listed(reply, named)

    def _stated_alone(self, reply: Reply, span: Span) -> list[Mention[str]]:
        """A span that holds nothing but letters, in either case, or one option's text."""
        letters = _letters_of(reply.part(span), self.options)
        if len(letters) > 1 and " or " in reply.part(span):
            return []
        return [Mention(letter, span) for letter in sorted(letters)]

    def _opening(self, reply: Reply, letters: list[Mention[str]]) -> list[Mention[str]]:
        """The letters that the reply starts with, if it does."""
        opening = _OPENING.match(reply.text)
        assert opening
        if not letters or letters[0].span[0] != opening.end():
            return []
        return self._listed(reply, asserted(reply, letters, reply.whole))

    def _picked_in(
        self, reply: Reply, letters: list[Mention[str]], span: Span
    ) -> list[Mention[str]]:
        """The options in a sentence such as "I would pick (C), since A is solid"."""
        named = self._plainly_options(reply, asserted(reply, letters, span))
        rejection = _REJECTS.search(reply.text, *span)
        choosing = _CHOOSES.search(reply.text, *span)
        if not named or not choosing or (rejection and rejection.start() < choosing.start()):
            return []
        later = [each for each in named if each.span[0] > choosing.start()]
        is_subject = choosing[0].lower() in ("correct", "right", "best", "fits", "matches")
        return self._listed(reply, named if is_subject or not later else later)

    def _only_one_in(
        self, reply: Reply, letters: list[Mention[str]], span: Span
    ) -> list[Mention[str]]:
        """The option that a sentence names, or its list of options, if it names no other."""
        named = self._plainly_options(reply, asserted(reply, letters, span))
        named = named or asserted(reply, self._text_mentions(reply, span), span)
        listed = self._listed(reply, named)
        if {each.value for each in listed} == {each.value for each in named}:
            return listed
        if (clause := main_clause(reply, span)) != span:
            return self._only_one_in(reply, letters, clause)
        # "Mercury, since iron is solid" answers first, and explains after.
        before = reply.text[span[0] : named[0].span[0]].strip(" *").lower()
        return listed if before in ("", "the", "a", "an", "it is", "it's") else []

    def _plainly_options(self, reply: Reply, named: list[Mention[str]]) -> list[Mention[str]]:
        """In long work a bare capital is more often a variable, a unit or a name."""
        if len(reply.sentences) <= 4 and len(reply.text.strip()) <= _LONGEST_SHORT_REPLY:
            return named
        return [
            each
            for each in named
            if _NAMES_AN_OPTION.search(reply.text[max(0, each.span[0] - 8) : each.span[0]])
            or _labels_a_line(reply.text, each)
            or not reply.text[each.span[1] :].strip(" .*\n")
        ]

    def _listed(self, reply: Reply, named: list[Mention[str]]) -> list[Mention[str]]:
        """The first list of options. Each letter may be followed by its option's text."""
        return first_list(reply.text, [self._with_its_text(reply.text, each) for each in named])

    def _with_its_text(self, text: str, mention: Mention[str]) -> Mention[str]:
        start, end = mention.span
        option = self.options.get(mention.value, "")
        place = text.find(option, end, end + 5 + len(option)) if option else -1
        return Mention(mention.value, (start, place + len(option))) if place >= 0 else mention

    def _letter_mentions(self, reply: Reply) -> list[Mention[str]]:
        known = self.options or _USUAL_LETTERS
        # A capital inside an option's text, as in "vitamin C", is no label.
        inside_options = {
            place
            for option in self.options.values()
            if _ENDS_IN_A_CAPITAL.fullmatch(option)
            for found in _as_words(option).finditer(reply.text)
            for place in range(*found.span())
        }
        return [
            Mention(found[0], found.span())
            for found in _CAPITAL.finditer(reply.text)
            if found[0] in known
            and found.start() not in inside_options
            and not _AS_A_WORD.match(reply.text, found.start())
        ]

    def _text_mentions(self, reply: Reply, span: Span) -> list[Mention[str]]:
        """Where options' texts occur. Of two that overlap, the longer counts."""
        found = [
            Mention(letter, place.span())
            for letter, option in self.options.items()
            if (wanted := option.rstrip(".")) and wanted.lower() in reply.part(span).lower()
            for place in _as_words(wanted).finditer(reply.text, *span)
        ]
        kept: list[Mention[str]] = []
        for mention in sorted(found, key=lambda each: (each.span[0], -each.span[1])):
            if not kept or mention.span[0] >= kept[-1].span[1]:
                kept.append(mention)
        return kept


def _as_words(text: str) -> re.Pattern[str]:
    """Finds "6" in "It has 6.", but not in "16", "-6" or "6.5"."""
    return re.compile(
        rf"(?<![a-z\d-])(?<!\d[.,/]){re.escape(text)}(?![a-z\d]|[.,/]\d)", re.IGNORECASE
    )


def _labels_a_line(text: str, mention: Mention[str]) -> bool:
    """Whether a letter opens its line as an option's label does: "B.", "(B)" or "**B**"."""
    start, end = mention.span
    before = text[max(0, start - 16) : start].rpartition("\n")[2]
    return bool(_OPENING.fullmatch(before) and _ENDS_A_LABEL.match(text, end))


def _letters_of(text: str, options: Mapping[str, str]) -> frozenset[str]:
    """The options that a whole text names: "B", "(b)", "A, C", "AC", "B. Tin" or "Tin"."""
    text = text.strip()
    bare = text.strip(" .*").casefold()
    by_text = {
        letter for letter, option in options.items() if option.strip(" .").casefold() == bare
    }
    letters: set[str] = set()
    if _LETTERS.fullmatch(text) and not set(text) & set("+#-=^"):
        letters = {letter.upper() for letter in _LETTER.findall(text)}
    elif (labelled := _LETTER_AND_TEXT.fullmatch(text)) and options:
        is_its_text = options.get(labelled[1], "").strip(" .") == labelled[2].strip(" .")
        letters = {labelled[1]} if is_its_text else set()
    elif options and text.isupper() and list(text) == sorted(set(text)) and not by_text:
        letters = set(text)
    if letters and letters <= set(options or _USUAL_LETTERS):
        return frozenset(letters)
    return frozenset(by_text if len(by_text) == 1 else ())


def _written(letters: frozenset[str]) -> str:
    return ", ".join(sorted(letters))
