"""A small word-level LSTM that describes a scene from its attributes."""

import re
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from .scenes import SLOTS, Scene

PAD, START, END = 0, 1, 2
WORD_SIZE, ATTRIBUTE_SIZE, HIDDEN_SIZE = 64, 24, 192
MAX_TOKENS = 50


def tokenise(text: str) -> list[str]:
    # Case is kept, so the model has to learn capital letters and nothing is fixed afterwards.
    return re.findall(r"[\w-]+|[.,]", text)


def detokenise(tokens: Iterable[str]) -> str:
    return re.sub(r" ([.,])", r"\1", " ".join(tokens))


# The two ignores apply when mypy is set to skip torch, which leaves it untyped.
class SceneDescriber(nn.Module):  # type: ignore[misc, unused-ignore]
    """Reads the previous word and the embeddings of all the scene's attributes at every step."""

    def __init__(self, scenes: Sequence[Scene], texts: Sequence[str]) -> None:
        super().__init__()
        seen_words = {word for text in texts for word in tokenise(text)}
        self.words = ["<pad>", "<start>", "<end>", *sorted(seen_words)]
        self.word_ids = {word: index for index, word in enumerate(self.words)}
        attributes = sorted({(slot, scene.get(slot, "")) for scene in scenes for slot in SLOTS})
        self.attribute_ids = {attribute: index for index, attribute in enumerate(attributes)}

        scene_size = len(SLOTS) * ATTRIBUTE_SIZE
        self.embed_word = nn.Embedding(len(self.words), WORD_SIZE)
        self.embed_attribute = nn.Embedding(len(attributes), ATTRIBUTE_SIZE)
        self.lstm = nn.LSTM(WORD_SIZE + scene_size, HIDDEN_SIZE, batch_first=True)
        self.predict_word = nn.Linear(HIDDEN_SIZE, len(self.words))

    def encode_scenes(self, scenes: Sequence[Scene]) -> Tensor:
        return torch.tensor(
            [[self.attribute_ids[slot, scene.get(slot, "")] for slot in SLOTS] for scene in scenes]
        )

    def encode_texts(self, texts: Sequence[str]) -> Tensor:
        rows = [
            torch.tensor([START, *(self.word_ids[word] for word in tokenise(text)), END])
            for text in texts
        ]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD)

    def forward(
        self, attributes: Tensor, words: Tensor, state: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        scene = self.embed_attribute(attributes).flatten(1)
        scene_at_each_step = scene.unsqueeze(1).expand(-1, words.size(1), -1)
        inputs = torch.cat([self.embed_word(words), scene_at_each_step], dim=-1)
        hidden, next_state = self.lstm(inputs, state)
        return self.predict_word(hidden), next_state

    @torch.no_grad()  # type: ignore[untyped-decorator, unused-ignore]
    def describe(self, scenes: Sequence[Scene]) -> list[str]:
        """Decode greedily."""
        attributes = self.encode_scenes(scenes)
        previous = torch.full((len(scenes), 1), START)
        state = None
        steps = []
        for _ in range(MAX_TOKENS):
            logits, state = self(attributes, previous, state)
            previous = logits.argmax(dim=-1)
            steps.append(previous)
        return [self._decode_text(row) for row in torch.cat(steps, dim=1).tolist()]

    def _decode_text(self, ids: list[int]) -> str:
        length = ids.index(END) if END in ids else len(ids)
        return detokenise(self.words[index] for index in ids[:length] if index > END)
