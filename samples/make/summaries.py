"""Short articles summarised by a first-sentences baseline and three models."""

import re

from .corpus import Segment, read_json
from .hub_models import BART_LARGE_CNN, FLAN_T5_BASE, T5_SMALL, complete

# Each model gets the prompt it was trained with; BART was fine-tuned on bare articles.
MODELS_AND_PROMPTS = {
    "t5-small": (T5_SMALL, "summarize: {}"),
    "flan-t5-base": (FLAN_T5_BASE, "Summarize this article:\n\n{}"),
    "bart-large-cnn": (BART_LARGE_CNN, "{}"),
}
# The same for every model, so that no model's own length defaults decide the comparison.
DECODING = {
    "num_beams": 4,
    "min_length": 30,
    "max_length": 120,
    "length_penalty": 1.0,
    "no_repeat_ngram_size": 3,
}


def first_sentences(article: str, count: int) -> str:
    # A plain split is safe: the articles have no abbreviations or quoted speech.
    return " ".join(re.split(r"(?<=[.!?]) ", article)[:count])


def build() -> list[Segment]:
    entries = read_json("summaries.json")
    articles = [entry["article"] for entry in entries]
    outputs = {"lead-3": [first_sentences(article, 3) for article in articles]}
    for system, (model, prompt) in MODELS_AND_PROMPTS.items():
        outputs[system] = complete(model, [prompt.format(text) for text in articles], **DECODING)
    return [
        Segment(
            id=f"summaries-{row + 1:02d}",
            source=entry["article"],
            references=entry["references"],
            outputs={system: texts[row] for system, texts in outputs.items()},
            tags={"topic": entry["topic"]},
        )
        for row, entry in enumerate(entries)
    ]
