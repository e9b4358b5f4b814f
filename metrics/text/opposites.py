"""English opposites: words with a negating affix, such as "unsafe", and a list of common pairs."""

import re
from collections.abc import Iterable, Set
from functools import lru_cache

from .english import FUNCTION_WORDS
from .synonyms import is_english_word, parts_of_speech, synsets_of

_PREFIXED = re.compile(
    r"(?:un|non|dis|de(?=activ|crypt)|a(?=sym|syn|typ)|ab(?=norm)|in|im(?=[mp])|il(?=l)|ir(?=r))"
    r"(.{3,})"
)
# These only look negated.
_LOOK_ALIKES = frozenset(
    "invaluable inflammable infamous indifferent intense inward inside inland inborn incoming "
    "indoor imprint impress import impart improve implant disclose discover display dismiss "
    "discount discourse dispose disposition dissolve disease unless until unravel unloosen".split()
)
# Any word on the left is the opposite of any on the right.
_PAIRS = """
    before/after, above over/below under, more/less fewer, most/least, maximum/minimum,
    higher/lower, highest/lowest, high/low, larger bigger/smaller, largest biggest/smallest,
    longer/shorter, faster quicker/slower, earlier/later, early/late, first/last, older/younger newer,
    increase raise rise rises rose/decrease reduce lower fall fell drop, open/close shut,
    include/exclude, allow permit/forbid forbidden prohibit ban, accept approve/reject refuse deny denied denies,
    enable/disable, on/off, required mandatory compulsory/optional, always/rarely seldom,
    safe/dangerous toxic, true/false, left/right, up/down, north/south, east/west,
    northern/southern, eastern/western, inside/outside, indoors/outdoors, hot warm/cold cool,
    wet/dry, win won/lose lost, pass succeed/fail, buy/sell, add/remove subtract, start/stop,
    positive/negative, public/private, better/worse, best/worst, cheaper/dearer, strong/weak,
    stronger/weaker, tighten/loosen, push/pull, with/without, import/export, profit gain/loss,
    clockwise/anticlockwise counterclockwise, ascending/descending, permanent/temporary,
    avoid stop/continue keep
"""


def _inflections(word: str) -> set[str]:
    """Return a word with its regular endings. Some results are no words, which does no harm."""
    if word in FUNCTION_WORDS:
        return {word}
    base = word.removesuffix("e")
    endings = ("ed", "ing", "es", f"{base[-1]}ed", f"{base[-1]}ing")
    return {word, f"{word}s", *(base + ending for ending in endings)}


def _opposites_by_word(pairs: str) -> dict[str, set[str]]:
    opposites: dict[str, set[str]] = {}
    for pair in pairs.split(","):
        left_words, right_words = pair.split("/")
        left = {form for word in left_words.split() for form in _inflections(word)}
        right = {form for word in right_words.split() for form in _inflections(word)}
        for word in left:
            opposites.setdefault(word, set()).update(right)
        for word in right:
            opposites.setdefault(word, set()).update(left)
    return opposites


_OPPOSITES = _opposites_by_word(_PAIRS)


def are_opposites(word: str, other: str) -> bool:
    return other in _opposites_of(word) or word in _opposites_of(other)


def has_opposite_in(words: Iterable[str], others: Set[str]) -> bool:
    """Whether one of the lower-case words is the opposite of one of the others.

    An affix counts only on this side: "unsafe" finds "safe", but "safe" does not find "unsafe".
    """
    return any(not _opposites_of(word).isdisjoint(others) for word in words)


@lru_cache(maxsize=1 << 16)
def _opposites_of(word: str) -> frozenset[str]:
    opposites = set(_OPPOSITES.get(word, ()))
    if base := _without_negating_affix(word):
        opposites |= {base, f"{base}ful"}
    return frozenset(opposites)


def _without_negating_affix(word: str) -> str:
    """Return "safe" for "unsafe" and "harm" for "harmless", or "" for a word with no such affix."""
    if word.endswith("less") and word not in ("unless", "priceless"):
        return word.removesuffix("less")
    found = _PREFIXED.fullmatch(word)
    if not found or word in _LOOK_ALIKES or not is_english_word(found[1]):
        return ""
    if word.startswith("i") and parts_of_speech(word).isdisjoint("ar"):  # "inform", "income"
        return ""
    return found[1] if synsets_of(word).isdisjoint(synsets_of(found[1])) else ""
