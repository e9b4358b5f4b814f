"""Porter's stemmer (1980), with the amendments that NLTK applies by default.

Ours because importing NLTK takes seconds, and METEOR is on the first screen. A test holds it to
NLTK on every word of WordNet.
"""

from functools import lru_cache


def _table(pairs: str) -> dict[str, str]:
    """Parse "old:new" pairs into a dict, with the longest `old` first. "old" alone is deleted."""
    rules = [pair.partition(":")[::2] for pair in pairs.split()]
    return dict(sorted(rules, key=lambda rule: -len(rule[0])))


_IRREGULAR = _table(
    "sky:sky skies:sky dying:die lying:lie tying:tie news:news howe:howe inning:inning "
    "innings:inning outing:outing outings:outing canning:canning cannings:canning "
    "proceed:proceed exceed:exceed succeed:succeed"
)
_PLURALS = _table("sses:ss ies:i ss:ss s")
_DOUBLE_SUFFIXES = _table(
    "ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble entli:ent eli:e ousli:ous "
    "ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al "
    "iviti:ive biliti:ble fulli:ful"
)
_SUFFIXES = _table("icate:ic ative alize:al iciti:ic ical:ic ful ness")
_LAST_SUFFIXES = _table(
    "al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize"
)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The stem of a lower-case word."""
    if word in _IRREGULAR or len(word) <= 2:
        return _IRREGULAR.get(word, word)
    if len(word) == 4 and word.endswith(("ies", "ied")):
        word = word[:-1]
    else:
        word = _without_verb_ending(_replace_suffix(word, _PLURALS, least_measure=0))
    if word.endswith("y") and len(word) > 2 and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    return _without_last_letter(_without_suffixes(word))


def _shape(word: str) -> str:
    """The word as consonants and vowels: 'toy' is 'cvc', and 'try' is 'ccv'."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape[-1:] == "c") else "c"
    return shape


def _measure(word: str) -> int:
    """Porter's m: how often a vowel is followed by a consonant."""
    return _shape(word).count("vc")


def _ends_in_short_syllable(word: str) -> bool:
    shape = _shape(word)
    return shape == "vc" or (shape.endswith("cvc") and word[-1] not in "wxy")


def _replace_suffix(word: str, table: dict[str, str], least_measure: int) -> str:
    """Replace the longest suffix in the table, if what is left has at least this measure."""
    if not word.endswith(tuple(table)):  # the usual case, settled in one call
        return word
    for suffix, replacement in table.items():
        if word.endswith(suffix):
            base = word.removesuffix(suffix)
            return base + replacement if _measure(base) >= least_measure else word
    return word


def _without_verb_ending(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    base = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if base == word or "v" not in _shape(base):
        return word
    if base.endswith(("at", "bl", "iz")):
        return base + "e"
    if base[-1] == base[-2:-1] and _shape(base)[-1] == "c":
        return base if base[-1] in "lsz" else base[:-1]
    return base + "e" if _measure(base) == 1 and _ends_in_short_syllable(base) else base


def _without_suffixes(word: str) -> str:
    if word.endswith("alli") and _measure(word[:-4]):
        word = word[:-2]
    if word.endswith("logi") and _measure(word[:-3]):
        word = word[:-1]
    word = _replace_suffix(word, _DOUBLE_SUFFIXES, least_measure=1)
    word = _replace_suffix(word, _SUFFIXES, least_measure=1)
    if word.endswith(("sion", "tion")):
        return word[:-3] if _measure(word[:-3]) > 1 else word
    return _replace_suffix(word, _LAST_SUFFIXES, least_measure=2)


def _without_last_letter(word: str) -> str:
    if word.endswith("e"):
        measure = _measure(word[:-1])
        if measure > 1 or (measure == 1 and not _ends_in_short_syllable(word[:-1])):
            word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word
