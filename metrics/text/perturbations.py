"""Ways to change a sentence by rule. All but shuffling and unrelated text are for English."""

import re
from itertools import chain, cycle, islice

from ..core.arrays import seeded
from .language import profile_of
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
_AFFIRMED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "never": "always"}
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()
_OTHER_AMOUNTS = dict(
    pair.split(":")
    for pair in "twenty:fifty thirty:sixty forty:ninety fifty:twenty hundred:thousand thousand:million "
    "million:thousand first:third second:fifth third:first twice:once half:all noon:midnight".split()
)
_NEGATION = re.compile(rf"\b(?:{'|'.join(_AFFIRMED)})\b|n't\b| not\b", re.IGNORECASE)
_AUXILIARY = re.compile(rf"(?<= )(?:{_AUXILIARIES}|{_PERFECT})\b|'(?:m|re|ll)\b")
_COMMON_OPENING = re.compile(r"(?:The|An?|We|He|She|They|It|You|My|Our|His|Her|Their|This|That)\b")
_AMOUNT = re.compile(rf"\b(?:{'|'.join([*_NUMBER_WORDS, *_OTHER_AMOUNTS])})\b", re.IGNORECASE)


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
    """Remove a negation if there is one, and otherwise add one."""
    plain = text.replace("’", "'")
    if found := _NEGATION.search(plain):
        return _replaced(text, found, _AFFIRMED.get(found[0].lower(), ""))
    if found := _AUXILIARY.search(plain):
        return _replaced(text, found, "cannot" if found[0] == "can" else f"{found[0]} not")
    if _COMMON_OPENING.match(text):  # any other first word may be a name, and keeps its capital
        text = text[0].lower() + text[1:]
    return f"It is not true that {text}"


def with_other_number(text: str) -> str:
    """Change the first number, or add one to a sentence that has none."""
    if found := re.search(r"\d{1,9}", text):
        return _replaced(text, found, str(int(found[0]) + 7))
    if found := _AMOUNT.search(text):
        word = found[0].lower()
        if word in _OTHER_AMOUNTS:
            return _replaced(text, found, _OTHER_AMOUNTS[word])
        other = 1 + (_NUMBER_WORDS.index(word) + 4) % 11  # never "one", which takes no plural
        return _replaced(text, found, _NUMBER_WORDS[other])
    body, ending = _without_ending(text)
    return f"{body} 17 times{ending}"


def with_synonyms(text: str, most: int = 2) -> str:
    """Swaps the first words that have a safe synonym. Many sentences have none."""
    for word, other in reversed(list(islice(safe_swaps(text), most))):
        text = _replaced(text, word, other)
        if article := re.search(r"\b[Aa]n? $", text[: word.start()]):
            text = _replaced(text, article, "an " if other[0] in "aeiou" else "a ")
    return text


def _replaced(text: str, found: re.Match[str], new: str) -> str:
    """Replace a match, and keep its first letter's case."""
    if found[0][0].isupper():
        new = new.capitalize()
    return text[: found.start()] + new + text[found.end() :]


def _without_ending(text: str) -> tuple[str, str]:
    body = text.rstrip(" .!?")
    return body, text[len(body) :].strip()
