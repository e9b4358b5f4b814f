"""Tokenisers, and where in the typed text each token stands."""

import string
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import regex
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_intl import TokenizerV14International
from sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer
from sacrebleu.tokenizers.tokenizer_zh import TokenizerZh

from .language import UNSPACED
from .stemmer import stem

Span = tuple[int, int]
Split = Callable[[str], list[str]]

_WORD = regex.compile(rf"[[{UNSPACED}]&&[\p{{L}}\p{{N}}]]\p{{M}}*|"
                      rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]][[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]*",
                      regex.V1)  # fmt: skip
# What mteval's tokeniser rewrites before it splits, in its order.
_13A_REWRITES = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_mteval = Tokenizer13a()


@lru_cache(maxsize=1 << 16)
def _split_word_13a(word: str) -> list[str]:
    return [word] if word.isalnum() else str(_mteval(word)).split()


def _split_13a(text: str) -> list[str]:
    if "\n" in text:
        return str(_mteval(text.rstrip())).split()
    # Within a line no rule of 13a looks past a space, so each distinct word is split only once.
    return [token for word in text.split() for token in _split_word_13a(word)]


def _split_for_chrf(text: str) -> list[str]:
    """chrF++ parts one punctuation mark from a word: the last, or else the first."""
    tokens: list[str] = []
    for word in text.split():
        cut = -1 if word[-1] in string.punctuation else int(word[0] in string.punctuation)
        tokens += filter(None, (word[:cut], word[cut:]))
    return tokens


def _spaced_by(tokenizer: Callable[[str], str]) -> Split:
    return lambda text: tokenizer(text.rstrip()).split()


_SPLITS: dict[str, Split] = {
    "13a": _split_13a,
    "intl": _spaced_by(TokenizerV14International()),
    "zh": _spaced_by(TokenizerZh()),
    "char": lambda text: list("".join(text.split())),
    "none": str.split,
    "tercom": _spaced_by(TercomTokenizer(normalized=True, case_sensitive=True)),
    "tercom-zh": _spaced_by(
        TercomTokenizer(normalized=True, asian_support=True, case_sensitive=True)
    ),
    "unicode-words": _WORD.findall,
    "chrf-words": _split_for_chrf,
}


@dataclass(frozen=True)
class Tokenizer:
    name: str
    lowercase: bool = False
    stemmed: bool = False  # as in ROUGE: only words of more than three letters
    punctuation: bool = True

    def __call__(self, text: str) -> list[str]:
        tokens = _SPLITS[self.name](text.lower() if self.lowercase else text)
        if not self.punctuation:
            tokens = [token for token in tokens if any(map(str.isalnum, token))]
        if self.stemmed:
            tokens = [stem(token) if len(token) > 3 else token for token in tokens]
        return tokens

    def ngrams(self, text: str, order: int) -> Counter[tuple[str, ...]]:
        """For one text, where the matcher's arrays would be overkill."""
        tokens = self(text)
        return Counter(zip(*(tokens[skip:] for skip in range(order)), strict=False))

    def spans(self, text: str) -> list[Span]:
        """For each token, the characters of `text` that it came from."""
        seen, origins = self._as_split(text)
        spans, at = [], 0
        for token in replace(self, stemmed=False)(text):
            start = seen.index(token, at)
            at = start + len(token)
            spans.append((origins[start][0], origins[at - 1][1]))
        return spans

    def _as_split(self, text: str) -> tuple[str, list[Span]]:
        """The text as the splitter sees it, and each of its characters' origin in `text`."""
        origins = [(at, at + 1) for at in range(len(text))]
        if self.lowercase:
            # One letter may become two, as İ does.
            origins = [origin for origin in origins for _ in text[origin[0]].lower()]
            text = text.lower()
        text = text.rstrip()
        for old, new in _13A_REWRITES.items() if self.name == "13a" else ():
            for found in reversed(list(regex.finditer(regex.escape(old), text))):
                start, end = found.span()
                origins[start:end] = [(origins[start][0], origins[end - 1][1])] * len(new)
            text = text.replace(old, new)
        return text, origins
