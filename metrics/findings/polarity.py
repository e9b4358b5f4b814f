"""English negations: where they are, what they negate, and other ways to say them."""

import re

from ..text.english import FUNCTION_WORDS, root
from ..text.kept import kept, kept_property
from ..text.opposites import denies_any
from ..text.passage import Passage, Span
from ..text.stemmer import stem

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
_LOOK_AHEAD = 120  # characters

# Words that can stand for a negation: "excluded" for "not covered", "only" for "no other".
_NEGATIVE_WORDS = """
    without unable impossible hardly barely scarcely rarely seldom few little zero free except
    exclude exclusive exempt waive lack fail refuse reject deny decline ban forbid prohibit prevent
    avoid stop cease discontinue absent miss lose closed shut void forfeit ineligible optional final
    outside beyond nonetheless instead rather restrict limit reserved ignore omit skip disabled
    offline false wrong difficult hard forever permanent indefinitely complimentary out off same
    """
_NEGATIVE_ROOTS = frozenset(map(stem, _NEGATIVE_WORDS.split()))
# Words that turn a statement round: "can until it ships" is "cannot once it ships".
_TURNING_WORDS = frozenset("only unless until till before without must".split())
# These do so only where there is no negation: "too hot to eat", "has yet to arrive".
_IMPLY_A_NEGATION = frozenset("too yet still non".split())
_NEGATIVE_AFFIX = re.compile(r"(?:un|non|in|im|il|ir|dis)(.{3,})|(.{3,})less")


class Negation:
    """A negator in a sentence. What it negates is read only when asked for."""

    def __init__(self, sentence: Passage, place: Span, offset: int) -> None:
        self.sentence = sentence
        self._start, self._end = place  # in the sentence
        self.span = offset + self._start, offset + self._end

    @kept_property
    def scope(self) -> list[str]:
        """The words of meaning that follow in its clause, or else those before it."""
        scope = [word for word in self._following.words if word not in FUNCTION_WORDS]
        return scope or [w for w in reversed(self._preceding.words) if w not in FUNCTION_WORDS]

    @property
    def phrase(self) -> Span:
        """With the words around it, to quote."""
        (start, end), before, after = self.span, self._preceding, self._following
        if before.words:
            start -= len(before.text) - before.spans[-1][0]
        places = [at for at, word in enumerate(after.words) if word not in FUNCTION_WORDS]
        return start, end + after.spans[places[0]][1] if places else end

    @property
    def is_condition(self) -> bool:
        """As in "if it has not arrived"."""
        return not CONDITIONS.isdisjoint(self._preceding.vocabulary)

    @kept_property
    def _preceding(self) -> Passage:
        text = self.sentence.text[max(0, self._start - _LOOK_AHEAD) : self._start]
        return Passage(_CLAUSE_END.split(text)[-1])

    @kept_property
    def _following(self) -> Passage:
        text = self.sentence.text[self._end : self._end + _LOOK_AHEAD]
        return Passage(_CLAUSE_END.split(text, 1)[0])


def negators_of(passage: Passage) -> list[str]:
    """Its negating words, with "not" for its other forms. Quicker than `negations_in`."""
    if _NEGATOR_WORDS.isdisjoint(passage.vocabulary):
        return []
    negators = [word for word in passage.words if word in _NEGATOR_WORDS]
    return ["not" if word.endswith("t") else word for word in negators]


@kept
def negations_in(passage: Passage) -> list[Negation]:
    if _NEGATOR_WORDS.isdisjoint(passage.vocabulary):
        return []
    return [
        Negation(sentence, negator.span(), start)
        for (start, _), sentence in passage.sentences
        if not _NEGATOR_WORDS.isdisjoint(sentence.vocabulary)
        for negator in _NEGATOR.finditer(sentence.text)
        if not _is_idiom(negator)
    ]


def says_the_opposite_otherwise(negation: Negation, other: Passage) -> bool:
    """Whether the other sentence may carry this negation in a word such as "excluded" or "only"."""
    ours = negation.sentence
    if (ours.vocabulary ^ other.vocabulary) & _TURNING_WORDS:
        return True
    for word in ours.vocabulary ^ other.vocabulary:
        rest = other if word in ours.vocabulary else ours
        if root(word) in _NEGATIVE_ROOTS and root(word) not in rest.roots:
            if rest is ours or word in negation.scope[:2]:
                return True
        if affixed := _NEGATIVE_AFFIX.fullmatch(word):
            if root(affixed[1] or affixed[2]) in rest.roots or (rest is ours and _is_un_word(word)):
                return True
    new = other.vocabulary - ours.vocabulary  # "never while it is hot" is "when it is cold"
    own = ours.vocabulary - other.vocabulary - FUNCTION_WORDS
    if denies_any(own, new) or denies_any(new, own):
        return True
    if "than" in ours.vocabulary - other.vocabulary:  # "no room costs less than" is "the cheapest"
        return True
    return not _IMPLY_A_NEGATION.isdisjoint(new)


def _is_un_word(word: str) -> bool:
    return word.startswith(("un", "non")) and not word.startswith(("uni", "under"))


def _is_idiom(negator: re.Match[str]) -> bool:
    text, end = negator.string, negator.end()
    if negator[0].lower() == "no" and _INTERJECTION.match(text, end):
        return True
    if negator[0].lower() == "nor" and _NEGATOR.search(text, max(0, end - _LOOK_AHEAD), end - 3):
        return True  # it carries on an earlier negation
    return bool(_IDIOM.match(text, end)) or text.endswith(" or ", 0, negator.start())
