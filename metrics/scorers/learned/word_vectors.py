"""One fixed vector for each word: from an encoder's input layer, or from a GloVe or word2vec file."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Protocol

import numpy as np

from ...core import progress
from ...core.arrays import Floats
from ...core.errors import NoScore
from .encoder import Encoder

_MOST_WORDS = 1_000_000  # such files list words from the commonest down


class WordVectors(Protocol):
    def look_up(self, words: list[str]) -> dict[str, Floats]:
        """The vectors of those lower-case words that have one."""


@dataclass(frozen=True)
class EncoderVectors:
    """Word vectors from an encoder: the mean of the input embeddings of a word's pieces."""

    encoder: Encoder

    def look_up(self, words: list[str]) -> dict[str, Floats]:
        if not words:
            return {}
        network = self.encoder.network
        table, unknown = self.encoder.input_embeddings, network.tokenizer.unk_token_id
        pieces = network.tokenize(words, add_special_tokens=False)["input_ids"]
        return {
            w: table[ids].mean(axis=0)
            for w, ids in zip(words, pieces, strict=True)
            if ids and unknown not in ids
        }


class FileVectors:
    """Word vectors from a file: GloVe's text, or word2vec's text or .bin; gzipped or not."""

    def __init__(self, name: str) -> None:
        path = Path(name).expanduser()
        self._vectors: dict[str, Floats] = {}
        try:
            with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
                entries = _binary_entries if ".bin" in path.suffixes else _text_entries
                for number, (word, vector) in zip(range(_MOST_WORDS), entries(file), strict=False):  # type: ignore[arg-type]
                    if number % 10_000 == 0:
                        progress.report(f"Reading {path.name}: {number:,} words")
                    self._add(word, vector)
        except OSError as error:
            raise NoScore(
                f"The word vectors in {name} cannot be read: {error.strerror or error}."
            ) from None
        except (ValueError, EOFError):
            place = f"entry {len(self._vectors) + 1:,}"
            raise NoScore(f"{name} is not a GloVe or word2vec file: see {place}.") from None
        if not self._vectors:
            raise NoScore(f"{name} holds no word vectors.")

    def look_up(self, words: list[str]) -> dict[str, Floats]:
        return {word: self._vectors[word] for word in words if word in self._vectors}

    def _add(self, word: str, vector: Floats) -> None:
        if not np.isfinite(vector).all() or not vector.any():
            return
        # The lower-case form wins; failing that, the commonest other one.
        if word.islower() or word.lower() not in self._vectors:
            self._vectors[word.lower()] = vector


def _text_entries(file: IO[bytes]) -> Iterator[tuple[str, Floats]]:
    size = 0
    for line in filter(bytes.strip, file):
        fields = line.decode("utf-8-sig", "replace").rstrip().split(" ")
        if not size and len(fields) == 2 and all(map(str.isdecimal, fields)):  # word2vec's header
            size = int(fields[1])
            continue
        size = size or len(fields) - 1
        if not 0 < size < len(fields):
            raise ValueError
        yield " ".join(fields[:-size]), np.array(fields[-size:], dtype=np.float32)


def _binary_entries(file: IO[bytes]) -> Iterator[tuple[str, Floats]]:
    count, size = map(int, file.readline().split())
    for _ in range(count):
        word = bytearray()
        while (byte := file.read(1)) not in (b" ", b""):
            word += byte
        yield (
            word.decode("utf-8", "replace").strip(),
            np.frombuffer(file.read(4 * size), "<f4", size),
        )
