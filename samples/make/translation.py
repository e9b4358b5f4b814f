"""English sentences translated into German by three T5 models."""

import csv

from .corpus import TEXTS_DIR, Segment
from .hub_models import FLAN_T5_BASE, FLAN_T5_SMALL, T5_SMALL, complete

FLAN_PROMPT = "{}\n\nTranslate to German"
MODELS_AND_PROMPTS = {
    "t5-small": (T5_SMALL, "translate English to German: {}"),
    "flan-t5-small": (FLAN_T5_SMALL, FLAN_PROMPT),
    "flan-t5-base": (FLAN_T5_BASE, FLAN_PROMPT),
}
# Greedy, because with beam search Flan-T5 often returns the English sentence unchanged.
DECODING = {"num_beams": 1, "max_new_tokens": 80}


def build() -> list[Segment]:
    with (TEXTS_DIR / "translation.tsv").open(encoding="utf-8", newline="") as file:
        pairs = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    outputs = {
        system: complete(model, [prompt.format(pair["english"]) for pair in pairs], **DECODING)
        for system, (model, prompt) in MODELS_AND_PROMPTS.items()
    }
    return [
        Segment(
            id=f"translation-{row + 1:03d}",
            source=pair["english"],
            references=[pair["german"]],
            outputs={system: texts[row] for system, texts in outputs.items()},
            tags={"domain": pair["domain"]},
        )
        for row, pair in enumerate(pairs)
    ]
