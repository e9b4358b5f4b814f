"""Removes what is no part of an answer: a model's reasoning, and the marks of its decoder."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..text.reasoning import reasoning_spans

_SPECIAL = r"</?s>|(?i:<(?:pad|eos|bos|sos|start|end|blank)>|\[(?:pad|cls|sep|eos|bos)\])"
_END_OF_TEXT = r"<\|(?:endoftext|end_of_text|begin_of_text|im_end|eot_id|end|pad)\|>|<end_of_turn>"
_PADDING = re.compile(rf"(?=[<\[])(?:{_SPECIAL}|{_END_OF_TEXT})")
_SENTENCE_MARK = re.compile(r"</?t>|<[qn]>")
_BPE = re.compile(r"@@(?<=\w@@)(?: (?=\S)|$)", re.MULTILINE)
_WORD_PIECE = re.compile(r" ##(?=[^\W\d_A-Z])")
_SENTENCE_PIECE = re.compile(r"▁\w")
# Every mark has one of these. Looking for them is far quicker than a pattern.
_SIGNS = re.compile(r"[<\[@#▁▷]|assistantfinal|^analysis")
_HABIT = 0.1  # of the texts


@dataclass(frozen=True)
class Leftover:
    id: str  # in the signature
    title: str
    example_in: Callable[[str], str]  # "" for a text that has none
    remove: Callable[[str], str]
    is_ambiguous: bool = False  # prose and code may hold it too, so it counts only as a habit


def _first_match(pattern: re.Pattern[str]) -> Callable[[str], str]:
    def example_in(text: str) -> str:
        is_markup = "`" in text or "</q>" in text  # code and HTML mean their tags
        return found[0] if not is_markup and (found := pattern.search(text)) else ""

    return example_in


def _start_of_reasoning(text: str) -> str:
    return next((text[start:end][:60] for start, end in reasoning_spans(text)), "")


def _without_reasoning(text: str) -> str:
    edges = [0, *(edge for span in reasoning_spans(text) for edge in span), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return "\n".join(filter(None, pieces))


def _without_padding(text: str) -> str:
    return " ".join(filter(None, (piece.strip(" ") for piece in _PADDING.split(text)))).strip()


def _joined_pieces(text: str) -> str:
    return text.replace(" ", "").replace("▁", " ").strip()


def _sentences_on_lines(text: str) -> str:
    """ROUGE-Lsum takes a line for a sentence."""
    return "\n".join(filter(None, map(str.strip, _SENTENCE_MARK.split(text))))


REASONING = Leftover("reasoning", "reasoning blocks", _start_of_reasoning, _without_reasoning)
_KINDS = [
    REASONING,
    Leftover("padding", "padding or end tokens", _first_match(_PADDING), _without_padding),
    Leftover("bpe", "BPE marks", _first_match(_BPE), lambda text: _BPE.sub("", text)),
    Leftover(
        "wordpiece",
        "WordPiece marks",
        _first_match(_WORD_PIECE),
        lambda text: _WORD_PIECE.sub("", text),
        is_ambiguous=True,
    ),
    Leftover("sentencepiece", "SentencePiece marks", _first_match(_SENTENCE_PIECE), _joined_pieces),
    Leftover(
        "sentences",
        "sentence marks",
        _first_match(_SENTENCE_MARK),
        _sentences_on_lines,
        is_ambiguous=True,
    ),
]


def leftovers_in(texts: Sequence[str]) -> dict[Leftover, str]:
    """Each kind that one system's outputs, or the references, hold, with an example."""
    found = {}
    suspects = list(filter(_SIGNS.search, texts))
    for kind in _KINDS if suspects else ():
        examples = list(filter(None, map(kind.example_in, suspects)))
        if examples and (not kind.is_ambiguous or len(examples) >= _HABIT * len(texts)):
            found[kind] = examples[0]
    return found


def without(kinds: Iterable[Leftover], text: str) -> str:
    for kind in kinds if _SIGNS.search(text) else ():
        if kind.example_in(text):
            text = kind.remove(text)
    return text
