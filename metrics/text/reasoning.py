"""Finds the blocks of reasoning that a model wrote around its answer."""

import re
from collections.abc import Iterator

from .tokenizers import Span

_NAMES = "(?i:think|thinking|thought|reasoning|reflection|scratchpad|seed:think)"
# Each model's opening and closing tag, as patterns.
_TAGS = [
    (f"<{_NAMES}>", f"</{_NAMES}>"),  # DeepSeek, Qwen, Seed, and prompts that ask for tags
    (r"\[THINK\]", r"\[/THINK\]"),  # Mistral
    ("◁think▷", "◁/think▷"),  # Kimi
    (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),
    (r"<\|channel>thought", r"<channel\|>"),  # Gemma
    # gpt-oss: the analysis channel, up to the header of the final channel
    (
        r"(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>",
        r"<\|channel\|>final ?(?:<\|constrain\|>\w{1,20})?<\|message\|>",
    ),
    # The same, decoded without special tokens: "analysisWe add them.assistantfinal12"
    (r"\Aanalysis(?=(?:We|The|User|I|Need)\b)", "assistantfinal"),
]
_OPENING = "|".join(opening for opening, _ in _TAGS)
_CLOSING = "|".join(closing for _, closing in _TAGS)
# A tag between backticks is only being talked about.
_TAG = re.compile(f"`(?:{_OPENING}|{_CLOSING})`|(?P<opening>{_OPENING})|(?P<closing>{_CLOSING})")
# Every tag has one of these, so most texts need no search.
_SIGNS = (">", "THINK]", "▷", "analysis", "assistantfinal")


def reasoning_spans(text: str) -> Iterator[Span]:
    """Yield the span of each block, with its tags. A block may lack its opening or its closing tag."""
    return (span for span, _ in _blocks(text))


def unclosed_reasoning(text: str) -> Span | None:
    """The block that runs to the end of the text because it was never closed, if there is one."""
    return next((span for span, is_closed in _blocks(text) if not is_closed), None)


def without_reasoning(text: str) -> str:
    """Replace a text's reasoning by spaces, so that the offsets of the rest stay the same."""
    pieces, at = [], 0
    for (start, end), _ in _blocks(text):
        pieces += [text[at:start], " " * (end - start)]
        at = end
    return "".join(pieces) + text[at:]


def _blocks(text: str) -> Iterator[tuple[Span, bool]]:
    """Yield the span of each block, and whether it is closed."""
    if not any(sign in text for sign in _SIGNS):
        return
    opened, last_end = None, 0
    for tag in _TAG.finditer(text):
        if tag["closing"]:
            # The opening tag is missing where the chat template put it in the prompt.
            yield (last_end if opened is None else opened, tag.end()), True
            opened, last_end = None, tag.end()
        elif tag["opening"] and opened is None:
            opened = tag.start()
    if opened is not None and _starts_a_line(text[last_end:opened]):
        yield (opened, len(text)), False


def _starts_a_line(before: str) -> bool:
    """Whether a tag after this text is first on its line, chat markers such as <s> aside.

    In the middle of a line, a tag that is never closed is only being talked about.
    """
    line = before.rpartition("\n")[2].strip()
    return not line or (line.startswith("<") and line.endswith(">"))
