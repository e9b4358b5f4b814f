"""Chat `messages`, in OpenAI's form or ShareGPT's. The last assistant turn is the output."""

from dataclasses import replace
from typing import Any

from ...core.read_spec import FileSpec
from ..formats.records import records_table
from ..names import role_by_name
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout, mapping, objects

_KEYS = ("messages", "conversations", "conversation")
_PROMPT, _REPLY = "turns before", "last assistant turn"


def message_text(message: Any) -> str | None:
    """A message's words or its refusal, without its reasoning, images and tool calls."""
    message = mapping(message)
    content = message.get("content", message.get("value"))
    if not content and isinstance(message.get("refusal"), str):
        content = message["refusal"]
    if isinstance(content, list):
        parts = [part.get("text") for part in objects(content) if "text" in str(part.get("type"))]
        parts += [part.get("refusal") for part in objects(content) if part.get("type") == "refusal"]
        return "\n".join(map(str, parts)) if parts else None
    return None if content is None else str(content)


def prompt_text(messages: Any) -> str:
    """A conversation as one text, without the system prompt."""
    if isinstance(messages, str):
        return messages
    turns = [each for each in objects(messages) if _speaker(each) not in ("system", "developer")]
    return "\n".join(filter(None, map(message_text, turns)))


def _speaker(message: dict[str, Any]) -> str:
    return str(message.get("role") or message.get("from") or "")


def _messages(record: dict[str, Any]) -> list[dict[str, Any]]:
    turns = next((objects(record[key]) for key in _KEYS if key in record), [])
    return [each for each in turns if _speaker(each)]


def _read(file: Opened, spec: FileSpec) -> Table:
    records, lines = file.records
    rows = []
    for record in map(mapping, records):
        turns, reply = _messages(record), None
        if turns and _speaker(turns[-1]) in ("assistant", "gpt", "model"):
            reply = message_text(turns.pop())
        rows.append({**record, _PROMPT: prompt_text(turns), _REPLY: reply})
    table = records_table(file.name, rows, lines, spec.columns)
    # Beside a field with the model's own output, the conversation's last turn is the gold one.
    named = {role_by_name(key) for key in file.first_record}
    reply_role = Role.OUTPUT
    if Role.OUTPUT in named or "response" in file.first_record:
        reply_role = Role.IGNORE if Role.REFERENCE in named else Role.REFERENCE
    if all(row[_REPLY] is None for row in rows):
        reply_role = Role.IGNORE
    roles = {_PROMPT: Role.SOURCE, _REPLY: reply_role}
    return replace(table, columns=[replace(c, role=roles.get(c.name)) for c in table.columns])


CHAT = Layout("chat", "Chat messages", lambda file: bool(_messages(file.first_record)), _read)
