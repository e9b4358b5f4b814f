"""English synonyms, from the bundled index of WordNet 3.0 (see scripts/build_synonym_index.py)."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

INDEX_FILE = Path(__file__).parent / "wordnet" / "index.txt.gz"
FORMAT_LINE = "scorelens-synonyms 1"

# WordNet's rules of detachment, by part of speech, with the "ves" that NLTK adds.
_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_DETACHMENTS = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


@cache
def _sections() -> list[list[str]]:
    """Lemmas, exceptions and synsets. They stay as lines: parsing them all would delay a page."""
    header, *sections = gzip.decompress(INDEX_FILE.read_bytes()).decode().split("\n\n")
    if not header.startswith(FORMAT_LINE + "\n"):
        raise RuntimeError(f"{INDEX_FILE} is not in the format '{FORMAT_LINE}'.")
    return [section.split("\n") for section in sections]


def _look_up(lines: list[str], word: str, pos: str) -> list[str]:
    key = f"{word} {pos} "
    at = bisect_left(lines, key)
    return lines[at][len(key) :].split() if at < len(lines) and lines[at].startswith(key) else []


@lru_cache(maxsize=1 << 16)
def synsets_of(word: str) -> frozenset[int]:
    """The synsets of a lower-case word and of its base forms."""
    lemmas, exceptions, _ = _sections()
    found: set[int] = set()
    for pos, rules in _DETACHMENTS.items():
        bases = _look_up(exceptions, word, pos) or [
            word.removesuffix(ending) + base for ending, base in rules if word.endswith(ending)
        ]
        for form in (word, *bases):
            found.update(map(int, _look_up(lemmas, form, pos)))
    return frozenset(found)


@lru_cache(maxsize=1 << 16)
def synonyms_of(word: str) -> frozenset[str]:
    """The one-word lemmas of those synsets, in WordNet's own letter case."""
    synsets = _sections()[2]
    return frozenset(
        lemma for synset in synsets_of(word) for lemma in synsets[synset].split() if lemma != "-"
    )


def is_english_word(word: str) -> bool:
    return bool(synsets_of(word))


def usual_synonym(word: str) -> str | None:
    """Another word for the first sense of a lemma that has just one part of speech."""
    lemmas, _, synsets = _sections()
    senses = [found for pos in _DETACHMENTS if (found := _look_up(lemmas, word, pos))]
    if len(senses) != 1 or not synsets_of(word) <= set(map(int, senses[0])):
        return None
    others = synsets[int(senses[0][0])].split()
    return next(
        (each for each in others if each != word and each.isalpha() and each.islower()), None
    )
