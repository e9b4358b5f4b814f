"""The options of metrics that count tokens, and the choice of tokeniser by script."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ...core.corpus import Corpus
from ...core.metric import Metric
from ...core.options import option
from ...text.extra_tokenizers import EXTRA_TOKENIZERS, FLORES, is_ready
from ...text.tokenizers import Tokenizer

TOKENIZERS = {
    "auto": "By script",
    "13a": "13a (WMT's standard)",
    "intl": "International punctuation",
    "zh": "Chinese",
    "char": "Characters",
    "none": "Spaces only",
    **EXTRA_TOKENIZERS,
}
_SPLIT_UNSPACED_TEXT = ("zh", "tercom-zh", "char", "ja-mecab", FLORES)


def lowercase_option(default: bool) -> bool:
    return option(default, "Ignore letter case")


def tokenizer_option(choices: dict[str, str]) -> str:
    return option("auto", "Tokeniser", "'auto' goes by the references' script.", choices=choices)


@dataclass(frozen=True)
class Tokenised(Metric):
    """The base of the metrics that have the options `tokenizer` and `lowercase`."""

    by_script: ClassVar[dict[str, str]] = {"spaced": "13a", "han": "zh", "unspaced": "char"}

    tokenizer: str = tokenizer_option(TOKENIZERS)
    lowercase: bool = lowercase_option(False)

    @property
    def splitter(self) -> Tokenizer:
        return Tokenizer(self.tokenizer, self.lowercase)

    def splitter_for_marks(self, corpus: Corpus) -> Tokenizer:
        """Return the tokeniser to highlight with: its own, or the default if its own is not installed."""
        usable = self if is_ready(self.tokenizer) else replace(self, tokenizer="auto")
        return usable.fitted_to(corpus).splitter

    def fitted_to(self, corpus: Corpus) -> Self:
        if self.tokenizer != "auto":
            return self
        return replace(self, tokenizer=self.by_script[corpus.profile.script])

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        if not corpus.profile.has_unspaced_runs or self.tokenizer in _SPLIT_UNSPACED_TEXT:
            return []
        return [
            "Some references are in a script without spaces, and this tokeniser takes each "
            "unspaced stretch for one word. The character tokeniser splits them."
        ]
