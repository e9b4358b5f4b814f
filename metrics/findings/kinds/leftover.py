"""Text that should have been stripped from an answer: reasoning, chat markers and preambles."""

import re
from collections.abc import Iterator

from ...core.wording import quoted
from ...text.reasoning import unclosed_reasoning, without_reasoning
from ..model import Difference, Kind
from ..output import CheckedOutput

_MARKER = re.compile(
    r"<[|｜][^<>|｜\n]{1,40}[|｜]>|</s>|<s>(?!.{0,200}</s>.)|<</?SYS>>|\[/?INST\]"
    r"|<(?:pad|unk|eos|bos|/?(?:start|end)_of_turn|extra_id_\d+|/?answer|/?tool_call)>"
    r"|\[(?:CLS|SEP|PAD|UNK|MASK)\]"
)
_END_OF_TURN = re.compile(r"<\|(?:im_end|eot_id|end)\|>|<end_of_turn>")
_PLACEHOLDER = re.compile(
    r"\{\{ ?[\w.]{1,40} ?\}\}|\[(?:(?:your|insert) [\w' ]{1,40}|(?:\w{1,20} )?name)\](?!\()",
    re.IGNORECASE,
)
_ROLE = re.compile(
    r"^[ \t]{0,8}(?:#{2,3} ?(?:Response|Instruction|Input|Human|Assistant)|Assistant|ASSISTANT"
    r"|assistant|Human|USER|User|AI) ?:",
    re.MULTILINE,
)
_RESULT_NOUNS = (
    r"(?:translat|summar|paraphras|rewrit|rephras|revis|correct|simplif)\w*"
    r"|answer|response|reply|output|json|text|sentence|version"
)
_PREAMBLE = re.compile(
    r"(?:(?:sure|certainly|of course|absolutely|okay|ok)(?: thing)?[,.!] {1,2})?"
    rf"(?:(?:here(?: is| are|['’]s)|below is) (?:[\w'’-]+ ){{0,4}}(?:{_RESULT_NOUNS})\b[^:\n.]{{0,60}}"
    r"|(?:english )?translation):",
    re.IGNORECASE,
)


def _check(output: CheckedOutput) -> Iterator[Difference]:
    text, segment = output.answer.text, output.segment
    if text != output.as_written:
        yield from _in_removed_text(output)
    for found, what in _matches(text):
        # A prompt often holds chat markers itself, so for those only a reference counts.
        supporting = segment.references if what == "chat marker" else segment.supporting_texts
        if not any(_also_has(each.text, found) for each in supporting):
            yield Difference(found.span(), f"has the {what} {quoted(found[0], most=60)}")


def _in_removed_text(output: CheckedOutput) -> Iterator[Difference]:
    """Check what was removed before scoring, since the model's users would still see it."""
    is_kept = output.text == output.as_written
    if span := unclosed_reasoning(output.as_written):
        if not any(unclosed_reasoning(each.text) for each in output.segment.references):
            yield Difference(
                span if is_kept else None, "has a block of reasoning that is never closed"
            )
    markers = _END_OF_TURN.findall(without_reasoning(output.as_written))
    if removed := [each for each in markers if each not in output.text]:
        yield Difference(None, f"had the chat marker {quoted(removed[0])}, which is not scored")


def _matches(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each leftover in a text, with the name that a message gives it."""
    if ":" in text:
        if preamble := _PREAMBLE.match(text, len(text) - len(text.lstrip())):
            yield preamble, "preamble"
        yield from ((each, "speaker's label") for each in _ROLE.finditer(text))
    if "<" in text or "[" in text or "{{" in text:
        yield from ((each, "chat marker") for each in _MARKER.finditer(text))
        if "`" not in text:  # code has templates of its own
            yield from ((each, "unfilled placeholder") for each in _PLACEHOLDER.finditer(text))


def _also_has(text: str, found: re.Match[str]) -> bool:
    """Whether a reference or source has the same leftover. For a preamble, any preamble will do."""
    return found[0].strip() in text or (found.re is _PREAMBLE and bool(_PREAMBLE.match(text)))


LEFTOVER = Kind(
    id="leftover",
    name="Leftover",
    looks_for="What should have been stripped from an answer: a chat marker such as <|im_end|>, a "
    'label such as "Assistant:", an unfilled [Your Name], a preamble such as "Here is the '
    'translation:", or a <think> block that is never closed.',
    blind_spots="Reasoning with no tags around it, closing remarks, and preambles that are not in "
    "English.",
    check=_check,
)
