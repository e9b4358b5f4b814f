"""Finds the main script and language of many texts, to choose a tokeniser or a model for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from .synonyms import is_english_word

# Scripts that put no spaces between words.
_OTHER_UNSPACED = r"\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
UNSPACED = r"\p{Han}" + _OTHER_UNSPACED

_HAN = regex.compile(r"\p{Han}")
_OTHER_UNSPACED_CHARACTER = regex.compile(f"[{_OTHER_UNSPACED}]")
_UNSPACED_RUN = regex.compile(f"[{UNSPACED}]{{8}}")
_SPACED_WORD = regex.compile(rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+", regex.V1)
_LATIN = regex.compile(r"\p{Latin}")

_SAMPLE_TEXTS = 500
_COMMON_WORDS = {
    "en": "the of and to is are was were it that this with for you we he she they not have has "
    "be at by from his her their would will can what which who there my your our yes",
    "de": "der das und ist nicht ein eine ich sie wir mit auf für von zu dem den sind im auch wird",
    "fr": "le les des est et une pas je nous vous dans pour qui sur au du cet cette elle été",
    "es": "el los las es y una por con para del está pero muy su lo más como",
    "it": "il gli è che di non per sono della nel una questo anche più ho",
    "pt": "os não uma é com para em ao da você são mais foi muito",
    "other": "het een van niet ik zijn och är att det jag og ikke się nie jest że je jsem "
    "bir ve bu için yang dan ja ei että și este của và",
}
_COMMON = {language: frozenset(words.split()) for language, words in _COMMON_WORDS.items()}


@dataclass(frozen=True)
class Profile:
    script: str  # "spaced", "han" or "unspaced"
    language: str  # a key of _COMMON_WORDS, or "zh"
    has_unspaced_runs: bool  # some text is unspaced, whatever most of it is
    is_mixed: bool = False  # some texts are in a script that wants another tokeniser


def profile_of(texts: Sequence[str]) -> Profile:
    """Find the script and language of most of the texts. One long text cannot outvote the rest."""
    # Sorted first, so that the order of the segments cannot change the result.
    sample = sorted(texts)[:: max(1, len(texts) // _SAMPLE_TEXTS)]
    spaced: list[_ScriptCounts] = []
    unspaced: list[_ScriptCounts] = []
    for text in sample:
        counts = _script_counts(text.lower())
        if counts.han + counts.other > len(counts.words) / 2:
            unspaced.append(counts)
        elif counts.words:
            spaced.append(counts)

    han = sum(each.han for each in unspaced)
    other = sum(each.other for each in unspaced)
    words = [word for each in spaced for word in each.words]
    # The number of texts decides, and their length breaks a tie.
    if (len(unspaced), han + other) > (len(spaced), len(words)):
        script, language = ("han", "zh") if other < han / 10 else ("unspaced", "other")
        is_mixed = len(spaced) > len(sample) / 10
        return Profile(script, language, has_unspaced_runs=True, is_mixed=is_mixed)
    has_runs = any(not text.isascii() and _UNSPACED_RUN.search(text) for text in texts)
    return Profile("spaced", _language_of(words), has_runs, is_mixed=bool(unspaced) or has_runs)


class _ScriptCounts(NamedTuple):
    words: list[str]  # of scripts with spaces
    han: int
    other: int  # characters of other scripts without spaces


def _script_counts(text: str) -> _ScriptCounts:
    words = _SPACED_WORD.findall(text)
    if text.isascii():
        return _ScriptCounts(words, 0, 0)
    han, other = _HAN.findall(text), _OTHER_UNSPACED_CHARACTER.findall(text)
    return _ScriptCounts(words, len(han), len(other))


def _language_of(words: list[str]) -> str:
    """Return the key of `_COMMON_WORDS` whose words are commonest among these."""
    counts = Counter(words)
    if sum(count for word, count in counts.items() if not _LATIN.match(word)) > len(words) / 5:
        return "other"
    votes = {language: sum(counts[word] for word in common) for language, common in _COMMON.items()}
    likeliest = max(votes, key=lambda language: votes[language])
    if likeliest == "en" and votes["en"] >= len(words) / 10:
        return "en"
    # Too few common words: ask the dictionary. Short words are English too often by chance.
    long_words = [word for word, _ in counts.most_common(300) if len(word) > 3]
    foreign = [word for word in long_words if word not in _COMMON["en"]]
    foreign = [word for word in foreign if not is_english_word(word)]
    if likeliest != "en":
        return likeliest if len(foreign) > len(long_words) / 4 else "en"
    has_enough_foreign = len(foreign) > 1 or not "".join(foreign).isascii()
    return "other" if has_enough_foreign and len(foreign) > len(long_words) / 2 else "en"
