"""English synonyms, from the bundled index of WordNet 3.0 (see scripts/build_synonym_index.py)."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from itertools import chain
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
_ANY_ENDING = {pos: tuple(ending for ending, _ in rules) for pos, rules in _DETACHMENTS.items()}


@cache
def _sections() -> list[list[str]]:
    """Load the lines of lemmas, exceptions and synsets. Parsing them all would delay a page."""
    header, *sections = gzip.decompress(INDEX_FILE.read_bytes()).decode().split("\n\n")
    if not header.startswith(FORMAT_LINE + "\n"):
        raise RuntimeError(f"{INDEX_FILE} is not in the format '{FORMAT_LINE}'.")
    return [section.split("\n") for section in sections]


def _entries(lines: list[str], word: str) -> dict[str, list[str]]:
    """Look a word up in a section's sorted lines. Returns its values by part of speech."""
    key, found = word + " ", {}
    at = bisect_left(lines, key)
    while at < len(lines) and lines[at].startswith(key):
        pos, *values = lines[at][len(key) :].split()
        found[pos] = values
        at += 1
    return found


def _look_up(lines: list[str], word: str, pos: str) -> list[str]:
    return _entries(lines, word).get(pos, [])


@lru_cache(maxsize=1 << 16)
def synsets_of(word: str) -> frozenset[int]:
    """The synsets of a lower-case word and of its base forms."""
    lemmas, exceptions, _ = _sections()
    found = list(chain.from_iterable(_entries(lemmas, word).values()))
    irregular = _entries(exceptions, word)
    for pos, rules in _DETACHMENTS.items():
        bases = irregular.get(pos, [])
        if not bases and word.endswith(_ANY_ENDING[pos]):
            bases = [word.removesuffix(old) + new for old, new in rules if word.endswith(old)]
        for base in bases:
            found += _look_up(lemmas, base, pos)
    return frozenset(map(int, found))


@lru_cache(maxsize=1 << 16)
def synonyms_of(word: str) -> frozenset[str]:
    """The one-word lemmas of a lower-case word's synsets, in WordNet's own letter case."""
    synsets = _sections()[2]
    lemmas = " ".join([synsets[synset] for synset in synsets_of(word)]).split()
    return frozenset(lemmas) - {"-"}


def base_form(word: str) -> str:
    """The base of an irregular verb, as "flee" is of "fled". Any other word stays as it is."""
    return _irregular_verbs().get(word, word)


@cache
def _irregular_verbs() -> dict[str, str]:
    entries = (line.split() for line in _sections()[1] if " v " in line)
    return {word: base for word, pos, base, *_ in entries if pos == "v"}


def is_adjective(word: str) -> bool:
    return bool(_look_up(_sections()[0], word, "a"))


def parts_of_speech(word: str) -> set[str]:
    """Return which of "n", "v", "a" and "r" (adverb) WordNet lists for exactly this form."""
    return {pos for pos in _DETACHMENTS if _look_up(_sections()[0], word, pos)}


def is_english_word(word: str) -> bool:
    return bool(synsets_of(word))
