"""Compares names across the ways that they are put into Latin letters."""

import re
import unicodedata
from functools import lru_cache

from ..text.passage import Passage

FEWEST_CONSONANTS = 3  # with fewer, too many names are alike
_LONGEST_ENDING = 2  # consonants, as in the Polish "-owi" and the Russian "-ами"
# Only as exact as `consonants` needs: "ж" and "ш" are both "s".
_CYRILLIC = str.maketrans("бвгґджзклмнпрстфхцчшщ", "bvggdssklmnprstfhssss")
_STRUCK_THROUGH = str.maketrans("łđø", "ldo")
# Spellings that stand for about the same sound, each with the letter kept for it.
_SOUNDS = {
    "s": "shch|tsch|sch|tch|[cstz]h|[cs]z|t[sz]|z|c(?=[eiy])",
    "k": "q|ck|c",
    "h": "kh",
    "f": "ph",
    "v": "w",
    "ks": "x",
}
_SPELLING = re.compile("|".join(f"(?P<{sound}>{each})" for sound, each in _SOUNDS.items()))
_VOWEL_OR_DOUBLE = re.compile(r"[^bdfghklmnprstv]|(.)(?=\1)")


def without_accents(word: str) -> str:
    if word.isascii():
        return word
    return unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode() or word


@lru_cache(maxsize=1 << 14)
def consonants(word: str) -> str:
    """Reduce a lower-case name to its consonants: "slnsk" for both "zelensky" and "зеленський"."""
    latin = without_accents(word.translate(_CYRILLIC).translate(_STRUCK_THROUGH))
    return _VOWEL_OR_DOUBLE.sub("", _SPELLING.sub(lambda found: found.lastgroup or "", latin))


def is_in_source(word: str, source: Passage) -> bool:
    """Whether a source in Latin or Cyrillic letters has this name, with any case ending."""
    names = {source.words[at] for at in source.capitalised}
    stem = word.removesuffix("s")
    if word in names or (len(stem) > 3 and any(each.startswith(stem) for each in names)):
        return True
    ours = consonants(word)
    return len(ours) >= FEWEST_CONSONANTS and any(
        theirs.startswith(ours) and len(theirs) <= len(ours) + _LONGEST_ENDING
        for theirs in map(consonants, names)
    )
