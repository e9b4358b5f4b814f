"""Multiple choice: one or several options, named by letter or by their text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ....text.tokenizers import Span
from ..grade import Grade, grade_answer, grade_hedge
from ..mentions import Mention, are_alternatives, asserted, first_list, main_clause, span_of
from ..reply import Reply

_USUAL_LETTERS = "ABCDEFGHIJ"
_LONGEST_SHORT_REPLY = 400  # characters
_MOST_SHORT_SENTENCES = 4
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
_CHOOSING_WORD = re.compile(
    r"\b(?:correct|right|best|most|choose|chose|pick|select|go with|say|matches|fits|closest"
    r"|corresponds|therefore|thus|hence|so)\b",
    re.IGNORECASE,
)
_REJECTING_WORD = re.compile(r"\b(?:incorrect|wrong|not|trap)\b|n['’]t\b", re.IGNORECASE)
_NAMES_AN_OPTION = re.compile(r"(?:\(|\*\*|\b(?:option|choice|letter) )$", re.IGNORECASE)
_FINISHED = re.compile(r"""[.!。)\]*"”]\s*$""")


@dataclass(frozen=True)
class Choice:
    keys: tuple[frozenset[str], ...]  # each set of letters that is right
    options: Mapping[str, str]  # empty if the source lists none

    @classmethod
    def of(cls, references: Sequence[str], options: Mapping[str, str]) -> "Choice | None":
        """Return the form for these references, or None if none of them names an option."""
        keys = tuple(filter(None, (_letters_of(each, options) for each in references)))
        return cls(keys, options) if keys else None

    @property
    def expected(self) -> str:
        return _as_text(self.keys[0])

    def grade(self, reply: Reply) -> Grade | None:
        chosen = next(filter(None, self._possible_answers(reply)), None)
        if not chosen:
            return None
        letters, span = frozenset(each.value for each in chosen), span_of(chosen)
        offers_either = any(are_alternatives(reply.text, *pair) for pair in pairwise(chosen))
        if len(letters) > 1 and (offers_either or max(map(len, self.keys)) == 1):
            return grade_hedge(reply, span)
        return grade_answer(letters in self.keys, _as_text(letters), self.expected, span)

    def _possible_answers(self, reply: Reply) -> Iterator[list[Mention[str]]]:
        """Yield what each rule takes for the reply's choice, the surest rule first. Most find nothing."""
        sentences = reply.sentences
        if not sentences:
            return
        letters = self._letter_mentions(reply)
        # "The answer is B", or nothing but "B".
        for stated in reply.stated_answers:
            yield self._stated(reply, letters, stated)
        yield self._stated_alone(reply, reply.whole)

        # "B. Kiwi" at the start, unless the reply goes through the options from A on.
        labels = [each for each in letters if _labels_a_line(reply.text, each)]
        reviews_the_options = [each.value for each in labels[:2]] == ["A", "B"]
        opening = [] if reviews_the_options else self._opening(reply, letters)
        if opening and labels and opening[0].span[0] == labels[0].span[0]:
            yield opening

        # "So I would pick B", the last such sentence first.
        for sentence in reversed(sentences):
            if _CHOOSING_WORD.search(reply.text_at(sentence)):
                yield self._picked_in(reply, letters, sentence)

        # Work that breaks off has no conclusion, whatever its last sentence mentions.
        is_finished = len(sentences) == 1 or bool(_FINISHED.search(reply.text[-20:]))
        conclusion = self._only_one_in(reply, letters, sentences[-1]) if is_finished else []
        if reviews_the_options:
            last_line_start = reply.text.rfind("\n", 0, reply.whole[1])
            if labels[-1].span[0] < last_line_start:
                yield conclusion
            yield labels

        # The one option that the first or the last sentence names.
        first = reply.text_at(sentences[0])
        is_short = len(sentences) <= _MOST_SHORT_SENTENCES
        if not _REJECTING_WORD.search(first):
            yield opening
            if is_short and "**" in first:
                yield self._only_one_in(reply, letters, sentences[0])
        yield conclusion
        if is_short and len(sentences) > 1:
            yield self._only_one_in(reply, letters, sentences[0])
        if len(labels) == 1:
            yield labels

    def _stated(self, reply: Reply, letters: list[Mention[str]], span: Span) -> list[Mention[str]]:
        """Find the choice in the span after "the answer is", by letter or by text."""
        if alone := self._stated_alone(reply, span):
            return alone
        named = asserted(reply, letters, span)
        texts = asserted(reply, self._text_mentions(reply, span), span)
        if texts and (not named or texts[0].span[0] < named[0].span[0]):
            return self._listed(reply, texts)
        return self._listed(reply, named)

    def _stated_alone(self, reply: Reply, span: Span) -> list[Mention[str]]:
        """Find the choice in a span that holds nothing but letters, in either case, or one option's text."""
        letters = _letters_of(reply.text_at(span), self.options)
        if len(letters) > 1 and " or " in reply.text_at(span):
            return []
        return [Mention(letter, span) for letter in sorted(letters)]

    def _opening(self, reply: Reply, letters: list[Mention[str]]) -> list[Mention[str]]:
        """Find the letters that the reply starts with, if it does."""
        opening = _OPENING.match(reply.text)
        assert opening
        if not letters or letters[0].span[0] != opening.end():
            return []
        return self._listed(reply, asserted(reply, letters, reply.whole))

    def _picked_in(
        self, reply: Reply, letters: list[Mention[str]], span: Span
    ) -> list[Mention[str]]:
        """Find the choice in a sentence such as "I would pick (C), since A is solid"."""
        named = self._surely_options(reply, asserted(reply, letters, span))
        rejection = _REJECTING_WORD.search(reply.text, *span)
        choosing = _CHOOSING_WORD.search(reply.text, *span)
        if not named or not choosing or (rejection and rejection.start() < choosing.start()):
            return []
        later = [each for each in named if each.span[0] > choosing.start()]
        # The choice comes before some of these words: "B is correct", but "I pick B".
        choice_comes_first = choosing[0].lower() in ("correct", "right", "best", "fits", "matches")
        return self._listed(reply, named if choice_comes_first or not later else later)

    def _only_one_in(
        self, reply: Reply, letters: list[Mention[str]], span: Span
    ) -> list[Mention[str]]:
        """Find the option or list of options that a sentence names, if it names no other."""
        named = self._surely_options(reply, asserted(reply, letters, span))
        named = named or asserted(reply, self._text_mentions(reply, span), span)
        listed = self._listed(reply, named)
        if {each.value for each in listed} == {each.value for each in named}:
            return listed
        if (clause := main_clause(reply, span)) != span:
            return self._only_one_in(reply, letters, clause)
        # "Mercury, since iron is solid" answers first, and explains after.
        before = reply.text[span[0] : named[0].span[0]].strip(" *").lower()
        return listed if before in ("", "the", "a", "an", "it is", "it's") else []

    def _surely_options(self, reply: Reply, named: list[Mention[str]]) -> list[Mention[str]]:
        """In a long reply, drop bare capitals. There they are more often variables, units or names."""
        if (
            len(reply.sentences) <= _MOST_SHORT_SENTENCES
            and len(reply.text.strip()) <= _LONGEST_SHORT_REPLY
        ):
            return named
        return [
            each
            for each in named
            if _NAMES_AN_OPTION.search(reply.text[max(0, each.span[0] - 8) : each.span[0]])
            or _labels_a_line(reply.text, each)
            or not reply.text[each.span[1] :].strip(" .*\n")
        ]

    def _listed(self, reply: Reply, named: list[Mention[str]]) -> list[Mention[str]]:
        """Return the first list of options. Each letter may be followed by its option's text."""
        return first_list(reply.text, [self._with_its_text(reply.text, each) for each in named])

    def _with_its_text(self, text: str, mention: Mention[str]) -> Mention[str]:
        """Extend the mention of "B" to "B. Kiwi", if the option's text follows."""
        start, end = mention.span
        option = self.options.get(mention.value, "")
        offset = text.find(option, end, end + 5 + len(option)) if option else -1
        return Mention(mention.value, (start, offset + len(option))) if offset >= 0 else mention

    def _letter_mentions(self, reply: Reply) -> list[Mention[str]]:
        """Find the capitals that may be options' letters."""
        known = self.options or _USUAL_LETTERS
        # A capital inside an option's text, as in "vitamin C", is no label.
        inside_options = {
            offset
            for option in self.options.values()
            if _ENDS_IN_A_CAPITAL.fullmatch(option)
            for found in _as_words(option).finditer(reply.text)
            for offset in range(*found.span())
        }
        return [
            Mention(found[0], found.span())
            for found in _CAPITAL.finditer(reply.text)
            if found[0] in known
            and found.start() not in inside_options
            and not _AS_A_WORD.match(reply.text, found.start())
        ]

    def _text_mentions(self, reply: Reply, span: Span) -> list[Mention[str]]:
        """Find the options' texts in a span. Of two that overlap, the longer counts."""
        lowered = reply.text_at(span).lower()
        found: list[Mention[str]] = []
        for letter, option in self.options.items():
            wanted = option.rstrip(".")
            if wanted and wanted.lower() in lowered:
                matches = _as_words(wanted).finditer(reply.text, *span)
                found += [Mention(letter, match.span()) for match in matches]
        mentions: list[Mention[str]] = []
        for mention in sorted(found, key=lambda each: (each.span[0], -each.span[1])):
            if not mentions or mention.span[0] >= mentions[-1].span[1]:
                mentions.append(mention)
        return mentions


def _as_words(text: str) -> re.Pattern[str]:
    """Make a pattern that finds "6" in "It has 6.", but not in "16", "-6" or "6.5"."""
    return re.compile(
        rf"(?<![a-z\d-])(?<!\d[.,/]){re.escape(text)}(?![a-z\d]|[.,/]\d)", re.IGNORECASE
    )


def _labels_a_line(text: str, mention: Mention[str]) -> bool:
    """Whether a letter opens its line as an option's label does: "B.", "(B)" or "**B**"."""
    start, end = mention.span
    before = text[max(0, start - 16) : start].rpartition("\n")[2]
    return bool(_OPENING.fullmatch(before) and _ENDS_A_LABEL.match(text, end))


def _letters_of(text: str, options: Mapping[str, str]) -> frozenset[str]:
    """Return the options that a whole text names: "B", "(b)", "A, C", "AC", "B. Tin" or "Tin"."""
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


def _as_text(letters: frozenset[str]) -> str:
    return ", ".join(sorted(letters))
