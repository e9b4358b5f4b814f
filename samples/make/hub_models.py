"""Deterministic generation with pretrained models from the Hugging Face Hub."""

import logging
from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

T5_SMALL = "google-t5/t5-small"
FLAN_T5_SMALL = "google/flan-t5-small"
FLAN_T5_BASE = "google/flan-t5-base"
BART_LARGE_CNN = "facebook/bart-large-cnn"
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"

BATCH_SIZE = 8

log = logging.getLogger(__name__)

Chat = list[dict[str, str]]


def complete(model_name: str, prompts: Sequence[str], **decoding: float) -> list[str]:
    """Run an encoder-decoder model. `decoding` overrides the model's own generation settings."""
    log.info("%s: %d prompts", model_name, len(prompts))
    tokenizer: Any = AutoTokenizer.from_pretrained(model_name)
    model: Any = AutoModelForSeq2SeqLM.from_pretrained(model_name, dtype=torch.float32)
    # Batching prompts of like length wastes little time on padding.
    order = sorted(range(len(prompts)), key=lambda row: len(prompts[row]))
    outputs = [""] * len(prompts)
    for start in range(0, len(order), BATCH_SIZE):
        rows = order[start : start + BATCH_SIZE]
        inputs = tokenizer([prompts[row] for row in rows], padding=True, return_tensors="pt")
        generated = model.generate(**inputs, do_sample=False, **decoding)
        for row, token_ids in zip(rows, generated, strict=True):
            outputs[row] = _decode(tokenizer, token_ids)
    return outputs


def continue_chats(model_name: str, chats: Sequence[Chat], **decoding: float) -> list[str]:
    """Have a decoder-only chat model write the next turn of each chat."""
    log.info("%s: %d chats", model_name, len(chats))
    tokenizer: Any = AutoTokenizer.from_pretrained(model_name)
    model: Any = AutoModelForCausalLM.from_pretrained(model_name, dtype=torch.float32)
    outputs = []
    for chat in chats:
        inputs = tokenizer.apply_chat_template(
            chat, add_generation_prompt=True, return_dict=True, return_tensors="pt"
        )
        generated = model.generate(**inputs, do_sample=False, **decoding)
        outputs.append(_decode(tokenizer, generated[0, inputs["input_ids"].size(1) :]))
    return outputs


def _decode(tokenizer: Any, token_ids: torch.Tensor) -> str:
    # No space clean-up: a model's odd spacing is part of what the metrics should see.
    text: str = tokenizer.decode(
        token_ids, skip_special_tokens=True, clean_up_tokenization_spaces=False
    )
    return text.strip()
