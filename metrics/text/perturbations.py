"""Ways to change a sentence by rule. All but shuffling and unrelated text are for English."""

import re
from itertools import chain, cycle, islice

from ..core.arrays import seeded
from .english import FUNCTION_WORDS
from .language import profile_of
from .other_number import number_changes
from .safe_synonyms import safe_swaps

_UNRELATED = [
    "Granite forms when molten rock cools slowly far below ground, leaving coarse pale crystals.",
    "Whisk eggs with sugar until thick, then fold in sifted flour very gently.",
    "Violins need fresh rosin whenever their bows start slipping across old strings.",
]
_UNRELATED_UNSPACED = [
    "花岗岩由地下熔融物质缓慢冷却形成，晶体粗而颜色浅。",
    "鸡蛋加糖搅打至浓稠，再轻轻拌入面粉。",
]

_AUXILIARIES = "am|is|are|was|were|can|could|will|would|shall|should|may|might|must"
_PERFECT = r"(?:has|have|had)(?= (?:\w+ly |already |just )?(?:\w+(?:ed|en|wn)|been|done|gone|left|made|lost|won)\b)"
_AFFIRMED = {
    "can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "never": "always",
    "no one": "someone", "no-one": "someone", "nobody": "somebody", "nothing": "something",
    "nowhere": "somewhere", "none": "some", "no longer": "still",
}  # fmt: skip
_NEGATION = re.compile(
    rf"""(?<![\w-])(?:{"|".join(map(re.escape, _AFFIRMED))})(?![\w-])
    | (?<!\bai)n't\b | (?<!\bor)\ not(?![\w-]|\ only\b)""",
    re.IGNORECASE | re.VERBOSE,
)
# After these, "can", "will" and "might" are nouns, and "am" is a time of day.
_NOT_AFTER = "".join(rf"(?<!\b{word} )" for word in "a the his her my your our their of".split())
_AUXILIARY = re.compile(
    rf"(?<= ){_NOT_AFTER}(?!(?<=\d )am)(?:{_AUXILIARIES}|{_PERFECT})\b(?![-']| no\b| not\b)"
    r"|'(?:m|re|ll)\b(?! no\b| not\b)",
)
_VOWEL_SOUND = re.compile(r"[aeiou]|8|1[18](?!\d)")


def _units(text: str) -> tuple[list[str], str]:
    """Split a text into words, or characters if its script has no spaces. Also return the separator."""
    is_spaced = profile_of([text]).script == "spaced"
    return (text.split(), " ") if is_spaced else (list("".join(text.split())), "")


def shuffled(text: str) -> str:
    """Put the words in another order, which is the same at every call."""
    units, separator = _units(text)
    random = seeded(0)
    for _ in range(20):
        reordered = [units[at] for at in random.permutation(len(units))]
        if reordered != units:
            return separator.join(reordered)
    return separator.join(units)


def unrelated_to(text: str) -> str:
    """Return text of the same length on another subject."""
    units, separator = _units(text)
    known = set(map(str.lower, units))
    sentences = [_units(each)[0] for each in (_UNRELATED if separator else _UNRELATED_UNSPACED)]
    sentences.sort(key=lambda sentence: len(known.intersection(map(str.lower, sentence))))
    endless = cycle(chain.from_iterable(sentences))
    return separator.join(islice(endless, len(units)))


def truncated(text: str) -> str:
    """Drop the second half of the words."""
    words = text.split()
    return " ".join(words[: len(words) // 2])


def repeated(text: str) -> str:
    """Say the last three words twice more."""
    body, ending = _without_ending(text)
    return " ".join([body, *body.split()[-3:] * 2]) + ending


def negated(text: str) -> str:
    """Remove a negation if there is one, and otherwise add one. A question gets none added."""
    plain = text.replace("’", "'")
    for found in _NEGATION.finditer(plain):
        if not _is_in_a_title(found):
            return _replaced(text, found, _AFFIRMED.get(found[0].lower(), ""))
    if text.rstrip().endswith("?"):
        return text
    if verb := _AUXILIARY.search(plain):
        return _replaced(text, verb, "cannot" if verb[0] == "can" else f"{verb[0]} not")
    first = re.match(r"\w*", text)
    # Any other first word may be a name, and keeps its capital.
    if first and first[0].istitle() and first[0].lower() in FUNCTION_WORDS - {"i"}:
        text = text[0].lower() + text[1:]
    return f"It is not true that {text}"


def _is_in_a_title(found: re.Match[str]) -> bool:
    """Whether a word has a capital in mid-sentence, as in "We saw Much Ado About Nothing"."""
    follows_a_word = found.string[: found.start()].rstrip()[-1:].isalpha()
    return follows_a_word and found[0].strip().istitle()


def with_other_number(text: str) -> str:
    """Change the first number that is an amount. Many sentences have none."""
    for number, other in number_changes(text):
        return _replaced_with_article(text, number, other)
    return text


def with_added_number(text: str) -> str:
    """Say how often it happened."""
    body, ending = _without_ending(text)
    return f"{body} 17 times{ending}"


def with_synonyms(text: str, most: int = 2) -> str:
    """Swaps the first words that have a safe synonym. Many sentences have none."""
    for word, other in reversed(list(islice(safe_swaps(text), most))):
        text = _replaced_with_article(text, word, other)
    return text


def _replaced_with_article(text: str, found: re.Match[str], new: str) -> str:
    """Replace a match, and make an "a" or "an" before it fit the new word."""
    text = _replaced(text, found, new)
    if article := re.search(r"\b[Aa]n? $", text[: found.start()]):
        text = _replaced(text, article, "an " if _VOWEL_SOUND.match(new) else "a ")
    return text


def _replaced(text: str, found: re.Match[str], new: str) -> str:
    """Replace a match, and keep its first letter's case."""
    if found[0][0].isupper():
        new = new.capitalize()
    return text[: found.start()] + new + text[found.end() :]


def _without_ending(text: str) -> tuple[str, str]:
    body = text.rstrip(" .!?")
    return body, text[len(body) :].strip()
