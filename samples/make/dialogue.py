"""Everyday exchanges continued by three instruction-tuned models."""

from .corpus import Segment, read_json
from .hub_models import FLAN_T5_BASE, FLAN_T5_SMALL, SMOLLM2, Chat, complete, continue_chats

FLAN_PROMPT = "Write the next line of this conversation.\n\n{}\nB:"
CHAT_INSTRUCTION = "You are chatting with a friend. Reply in one short sentence."
DECODING = {"num_beams": 1, "max_new_tokens": 60}


def as_transcript(turns: list[str]) -> str:
    return "\n".join(f"{'AB'[index % 2]}: {turn}" for index, turn in enumerate(turns))


def as_chat(turns: list[str]) -> Chat:
    # Every context starts and ends with speaker A, so the model always answers as B.
    roles = ("user", "assistant")
    messages = [{"role": roles[index % 2], "content": turn} for index, turn in enumerate(turns)]
    return [{"role": "system", "content": CHAT_INSTRUCTION}, *messages]


def build() -> list[Segment]:
    entries = read_json("dialogue.json")
    transcripts = [as_transcript(entry["turns"]) for entry in entries]
    prompts = [FLAN_PROMPT.format(transcript) for transcript in transcripts]
    chats = [as_chat(entry["turns"]) for entry in entries]
    outputs = {
        "flan-t5-small": complete(FLAN_T5_SMALL, prompts, **DECODING),
        "flan-t5-base": complete(FLAN_T5_BASE, prompts, **DECODING),
        "smollm2-135m": continue_chats(SMOLLM2, chats, **DECODING),
    }
    return [
        Segment(
            id=f"dialogue-{row + 1:02d}",
            source=transcripts[row],
            references=entry["references"],
            outputs={system: texts[row] for system, texts in outputs.items()},
            tags={"turn": entry["turn"]},
        )
        for row, entry in enumerate(entries)
    ]
