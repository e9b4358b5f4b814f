"""English negations: where they are, what they negate, and other ways to say them."""

import re
from functools import cached_property, lru_cache

from ..text.english import FUNCTION_WORDS, root
from ..text.opposites import has_opposite_in
from ..text.passage import CACHED_PASSAGES, Passage
from ..text.stemmer import stem
from ..text.tokenizers import Span

# "t" is what is left of "n't" once words are split at apostrophes.
_NEGATOR_WORDS = frozenset(
    "not no never cannot t none nothing nobody nowhere neither nor "
    "dont doesnt didnt isnt cant wont".split()
)
_NEGATOR = re.compile(
    r"\b(?:[a-z]{1,6} ?n ?['’] ?t|" + "|".join(sorted(_NEGATOR_WORDS - {"t"})) + r")\b",
    re.IGNORECASE,
)
# What follows a negator that denies nothing: "not only", "no problem", "No, ...", "No. 1".
_IDIOM = re.compile(
    r"\s*(?:(?:only|just|merely|(?:much |really )?matter|doubt|wonder|problem|worry|worries|hesitate|forget|but|"
    r"(?:more|less|fewer|later|earlier|longer|sooner) than|to mention|at all\b[,.!])\b)",
    re.IGNORECASE,
)
_INTERJECTION = re.compile(r"\**\s*(?:[,.!;:—–]|- |\d|$)")
_CLAUSE_END = re.compile(r"[,;:()—–]| - | (?:but|because|so|although|though|while) ")
CONDITIONS = frozenset("if unless provided providing long when whether".split())
_LONGEST_CLAUSE = 120  # characters

# Words that can stand for a negation: "excluded" for "not covered", "only" for "no other".
_NEGATIVE_WORDS = """
    without unable impossible hardly barely scarcely rarely seldom few little zero free except
    exclude exclusive exempt waive lack fail refuse reject deny decline ban forbid prohibit prevent
    avoid stop cease discontinue absent miss lose closed shut void forfeit ineligible optional final
    outside beyond nonetheless instead rather restrict limit reserved ignore omit skip disabled
    offline false wrong difficult hard forever permanent indefinitely complimentary out off same
    """
_NEGATIVE_ROOTS = frozenset(map(stem, _NEGATIVE_WORDS.split()))
# Words that reverse a statement: "can until it ships" is "cannot once it ships".
_REVERSING_WORDS = frozenset("only unless until till before without must".split())
# These do so only where there is no negation: "too hot to eat", "has yet to arrive".
_IMPLY_A_NEGATION = frozenset("too yet still non".split())
_NEGATIVE_AFFIX = re.compile(r"(?:un|non|in|im|il|ir|dis)(.{3,})|(.{3,})less")


class Negation:
    """A negator, such as "not" or "never", in its sentence."""

    def __init__(self, sentence: Passage, span: Span, sentence_start: int) -> None:
        self.sentence = sentence
        self._start, self._end = span  # in the sentence
        self.span = sentence_start + self._start, sentence_start + self._end  # in the whole text

    @cached_property
    def scope(self) -> list[str]:
        """The content words that it negates, the nearest first.

        They are those after it in its clause or, if there are none, those before it.
        """
        after = [word for word in self._following.words if word not in FUNCTION_WORDS]
        before = [word for word in self._preceding.words if word not in FUNCTION_WORDS]
        return after or before[::-1]

    @property
    def phrase(self) -> Span:
        """The span to quote: from the word before the negator to the first content word after it."""
        start, end = self.span
        before, after = self._preceding, self._following
        if before.words:
            start -= len(before.text) - before.spans[-1][0]
        for word, (_, word_end) in zip(after.words, after.spans, strict=True):
            if word not in FUNCTION_WORDS:
                return start, end + word_end
        return start, end

    @property
    def is_condition(self) -> bool:
        """Whether it is in a clause such as "if it has not arrived"."""
        return not CONDITIONS.isdisjoint(self._preceding.vocabulary)

    @cached_property
    def _preceding(self) -> Passage:
        text = self.sentence.text[max(0, self._start - _LONGEST_CLAUSE) : self._start]
        return Passage(_CLAUSE_END.split(text)[-1])

    @cached_property
    def _following(self) -> Passage:
        text = self.sentence.text[self._end : self._end + _LONGEST_CLAUSE]
        return Passage(_CLAUSE_END.split(text, 1)[0])


def negators_of(passage: Passage) -> list[str]:
    """Return a passage's negating words in order, with "not" for "cannot", "n't" and the like."""
    negators = [word for word in passage.words if word in _NEGATOR_WORDS]
    return ["not" if word.endswith("t") else word for word in negators]


@lru_cache(maxsize=CACHED_PASSAGES)
def negations_in(passage: Passage) -> list[Negation]:
    """Find a passage's negations. Idioms such as "not only" and "no problem" are left out."""
    if not negators_of(passage):
        return []
    negations = []
    for (start, _), sentence in passage.sentences:
        if not negators_of(sentence):
            continue
        for negator in _NEGATOR.finditer(sentence.text):
            if not _is_idiom(negator):
                negations.append(Negation(sentence, negator.span(), start))
    return negations


def is_implied_by(negation: Negation, other: Passage) -> bool:
    """Whether another sentence may express this negation with a word such as "excluded" or "only"."""
    ours = negation.sentence
    only_ours = ours.vocabulary - other.vocabulary
    only_theirs = other.vocabulary - ours.vocabulary
    if (only_ours | only_theirs) & _REVERSING_WORDS or only_theirs & _IMPLY_A_NEGATION:
        return True
    if "than" in only_ours:  # "no room costs less than" is "the cheapest"
        return True
    for word in only_theirs:
        if _is_negative_word(word, ours) or _negates_by_affix(word, ours) or _is_un_word(word):
            return True
    for word in only_ours:  # a double negative: "not excluded" is "covered"
        if word in negation.scope[:2] and _is_negative_word(word, other):
            return True
        if _negates_by_affix(word, other):
            return True
    # "never while it is hot" is "when it is cold"
    our_words = only_ours - FUNCTION_WORDS
    return has_opposite_in(our_words, only_theirs) or has_opposite_in(only_theirs, our_words)


def _is_negative_word(word: str, other: Passage) -> bool:
    """Whether it is a word such as "excluded", which the other sentence has in no form."""
    return root(word) in _NEGATIVE_ROOTS and root(word) not in other.roots


def _negates_by_affix(word: str, other: Passage) -> bool:
    """Whether it is a word such as "unpaid", and the other sentence has "paid"."""
    affixed = _NEGATIVE_AFFIX.fullmatch(word)
    return affixed is not None and root(affixed[1] or affixed[2]) in other.roots


def _is_un_word(word: str) -> bool:
    """Whether a word starts with a negating "un" or "non", whatever follows."""
    if not word.startswith(("un", "non")) or word.startswith(("uni", "under")):
        return False
    return bool(_NEGATIVE_AFFIX.fullmatch(word))


def _is_idiom(negator: re.Match[str]) -> bool:
    text, end = negator.string, negator.end()
    if negator[0].lower() == "no" and _INTERJECTION.match(text, end):
        return True
    if negator[0].lower() == "nor":
        if _NEGATOR.search(text, max(0, end - _LONGEST_CLAUSE), negator.start()):
            return True  # it carries on an earlier negation
    return bool(_IDIOM.match(text, end)) or text.endswith(" or ", 0, negator.start())
