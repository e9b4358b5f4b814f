"""Tags words with a token-classification model, and keeps the word pieces that it saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...core.errors import InputError, NoScore
from .checkpoint import TAGGER
from .loading import loaded
from .network import Network

DEFAULT_TAGGER = "dslim/bert-base-NER"


@dataclass(frozen=True)
class TaggedPiece:
    text: str
    tag: str
    probability: float


@dataclass(frozen=True)
class TaggedWord:
    text: str
    pieces: list[TaggedPiece]

    @property
    def tag(self) -> str:
        """The word's tag, which is that of its first piece, as in BERT's training."""
        return self.pieces[0].tag


def tag_words(model: str, sentences: Sequence[Sequence[str]]) -> list[list[TaggedWord]]:
    """Tag each word of each sentence. Raises InputError if the model cannot be loaded."""
    try:
        network = loaded(Network, model, TAGGER)
    except NoScore as error:
        raise InputError(f"The sentences could not be tagged. {error}") from None
    tokenizer = network.tokenizer
    room = network.window - tokenizer.num_special_tokens_to_add()
    pieces: list[list[list[TaggedPiece]]] = [[[] for _ in words] for words in sentences]
    parts = [
        (sentence, start, part)
        for sentence, words in enumerate(sentences)
        for start, part in _parts_that_fit(network, words, room)
    ]
    if parts:
        encoded = network.tokenize(
            [part for _, _, part in parts],  # type: ignore[misc]
            is_split_into_words=True, truncation=True, max_length=network.window,
        )  # fmt: skip
        tags = network.model.config.id2label
        for numbers, output in network.run({"input_ids": encoded["input_ids"]}):
            chances, best = (each.tolist() for each in output.logits.softmax(-1).max(-1))
            for row, number in enumerate(numbers):
                sentence, start, _ = parts[number]
                texts = encoded.tokens(number)
                for at, word in enumerate(encoded.word_ids(number)):
                    if word is not None:
                        piece = TaggedPiece(texts[at], tags[best[row][at]], chances[row][at])
                        pieces[sentence][start + word].append(piece)
    return [
        [TaggedWord(*pair) for pair in zip(words, its_pieces, strict=True)]
        for words, its_pieces in zip(sentences, pieces, strict=True)
    ]


def _parts_that_fit(
    network: Network, words: Sequence[str], room: int
) -> Iterator[tuple[int, list[str]]]:
    """Cut a sentence into parts that fit the model. Yields (its first word's position, its words)."""
    if not words:
        return
    alone = network.tokenize(
        [[word] for word in words],  # type: ignore[misc]
        is_split_into_words=True, add_special_tokens=False,
    )["input_ids"]  # fmt: skip
    start, used, part = 0, 0, list[str]()
    for at, (word, ids) in enumerate(zip(words, alone, strict=True)):
        if part and used + max(1, len(ids)) > room:
            yield start, part
            start, used, part = at, 0, []
        # The tokeniser drops invisible characters, but every word needs a tag.
        part.append(word if ids else network.tokenizer.unk_token)
        used += max(1, len(ids))
    yield start, part
