"""sacrebleu's tokenisers that need a dictionary or a vocabulary which is not installed with it."""

import secrets
import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path, PurePosixPath

from rapidfuzz.distance import Levenshtein

from ..core import downloads, progress
from ..core.errors import NoScore

FLORES = "flores200"
EXTRA_TOKENIZERS = {
    "ja-mecab": "Japanese words (MeCab)",
    "ko-mecab": "Korean morphemes (MeCab)",
    FLORES: "FLORES-200 pieces (spBLEU)",
}
_DOWNLOAD_SECONDS = 15
_WORD_START = "▁"  # how SentencePiece writes a space

_one_at_a_time = threading.Lock()  # MeCab keeps the sentence that it is parsing


def split(name: str, text: str) -> list[str]:
    """Tokenise a text. Raises NoScore, saying what to install, if the tokeniser is missing."""
    tokenizer = _tokenizer(name)
    with _one_at_a_time:
        return tokenizer(text.rstrip()).split()


def is_ready(name: str) -> bool:
    """Whether a tokeniser of any name can be used without installing or downloading anything."""
    if name not in EXTRA_TOKENIZERS:
        return True
    try:
        with downloads.permission(False):
            _tokenizer(name)
    except NoScore:
        return False
    return True


def aligned_spans(tokens: Sequence[str], text: str) -> list[tuple[int, int]]:
    """Where each token stands in the text, even if the tokeniser rewrote some characters."""
    pieces = [token.replace(_WORD_START, " ") for token in tokens]
    joined = "".join(pieces)
    ends = [0] * (len(joined) + 1)  # for each offset in `joined`, the matching offset in `text`
    for edit in Levenshtein.opcodes(joined, text):
        for step in range(1, edit.src_end - edit.src_start + 1):
            ends[edit.src_start + step] = min(edit.dest_start + step, edit.dest_end)
    spans, at = [], 0
    for piece in pieces:
        start, end = ends[at], ends[at + len(piece)]
        spans.append((end - len(text[start:end].lstrip()), end))
        at += len(piece)
    return spans


@cache
def _tokenizer(name: str) -> Callable[[str], str]:
    from sacrebleu.metrics import BLEU

    if name == FLORES:
        fetch_flores()
    try:
        tokenizer: Callable[[str], str] = BLEU(tokenize=name).tokenizer
    except (RuntimeError, AssertionError, OSError) as error:
        if name == FLORES:
            raise NoScore(f"{_flores_file()} is damaged. Delete it, and try again.") from error
        raise NoScore(
            f"The tokeniser {name} needs MeCab and its dictionary. In ScoreLens's environment, "
            f'run: pip install "sacrebleu[{name[:2]}]"'
        ) from error
    return tokenizer


def fetch_flores() -> None:
    """Downloads FLORES-200's vocabulary to where sacrebleu looks for it, unless it is there.

    sacrebleu's own download has no time limit, keeps half a file, and can end the process.
    """
    from http.client import HTTPException
    from urllib.request import urlopen

    import sentencepiece

    path, address = _flores_file(), _flores_address()
    if path.exists():
        return
    if not downloads.are_permitted():
        raise NoScore(
            f"The tokeniser {FLORES} needs its vocabulary. On the machine that runs ScoreLens, "
            f"run: scorelens fetch {FLORES}"
        )
    progress.report(f"Downloading the vocabulary of {FLORES}")
    try:
        with urlopen(address, timeout=_DOWNLOAD_SECONDS) as response:
            data = response.read()
        sentencepiece.SentencePieceProcessor().LoadFromSerializedProto(data)
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary = path.with_suffix(f".{secrets.token_hex(6)}.part")
        temporary.write_bytes(data)
        temporary.replace(path)
    except (OSError, HTTPException, RuntimeError) as error:
        cause = error if isinstance(error, OSError) else "what arrived is not a whole vocabulary"
        raise NoScore(
            f"The tokeniser {FLORES} needs its vocabulary, which could not be downloaded "
            f"({getattr(cause, 'reason', cause)}). Try again, or save {address} as {path}."
        ) from error


def _flores_address() -> str:
    from sacrebleu.tokenizers import tokenizer_spm

    return str(tokenizer_spm.SPM_MODELS[FLORES]["url"])


def _flores_file() -> Path:
    from sacrebleu.tokenizers import tokenizer_spm

    return Path(tokenizer_spm.SACREBLEU_DIR, "models", PurePosixPath(_flores_address()).name)
