"""Trains the scene describer and hands back copies of it along the way."""

import copy
import logging
from collections.abc import Collection, Sequence

import torch
from torch import nn

from .lstm import PAD, SceneDescriber
from .scenes import Scene

BATCH_SIZE = 32
LEARNING_RATE = 3e-3

log = logging.getLogger(__name__)


def train(
    scenes: Sequence[Scene], texts: Sequence[str], checkpoint_steps: Collection[int], seed: int
) -> dict[int, SceneDescriber]:
    """Train one model and return its state after each of the given numbers of updates."""
    torch.manual_seed(seed)
    model = SceneDescriber(scenes, texts)
    attributes, words = model.encode_scenes(scenes), model.encode_texts(texts)
    optimiser = torch.optim.Adam(model.parameters(), lr=LEARNING_RATE)
    cross_entropy = nn.CrossEntropyLoss(ignore_index=PAD)

    checkpoints = {}
    for step in range(1, max(checkpoint_steps) + 1):
        batch = torch.randint(len(scenes), (BATCH_SIZE,))
        logits, _ = model(attributes[batch], words[batch, :-1])
        loss = cross_entropy(logits.flatten(0, 1), words[batch, 1:].flatten())
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), max_norm=1.0)
        optimiser.step()
        if step in checkpoint_steps:
            log.info("LSTM step %d: loss %.2f", step, loss.item())
            checkpoints[step] = copy.deepcopy(model)
    return checkpoints
