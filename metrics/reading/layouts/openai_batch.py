"""OpenAI's Batch API: a file of results, which come in any order, or the file of its requests."""

from typing import Any

from ...core.read_spec import FileSpec
from ..cells import natural_order
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .chat import message_text, prompt_text
from .layout import Layout, field, mapping, objects


def _fits(file: Opened) -> bool:
    first = file.first_record
    is_result = "response" in first and not isinstance(first["response"], str)
    return "custom_id" in first and (is_result or "body" in first)


def _read(file: Opened, spec: FileSpec) -> Table:
    records, lines = file.records
    if "body" in file.first_record:
        rows = [mapping(each) | {"prompt": _prompt(field(each, "body"))} for each in records]
        roles = {"custom_id": Role.ID, "prompt": Role.SOURCE}
        return records_table(file.name, rows, lines, spec.columns, roles)
    # In the order of their ids, which is the likeliest order of a line file beside them.
    ids = [natural_order(str(field(record, "custom_id"))) for record in records]
    order = sorted(range(len(records)), key=ids.__getitem__)
    rows = [mapping(records[at]) | _answer(field(records[at], "response")) for at in order]
    roles = {"custom_id": Role.ID, "output": Role.OUTPUT, "finish_reason": Role.FINISH}
    return records_table(
        file.name, rows, lines and [lines[at] for at in order], spec.columns, roles
    )


def _prompt(body: Any) -> str:
    return prompt_text(field(body, "messages") or field(body, "input") or field(body, "prompt"))


def _answer(response: Any) -> dict[str, Any]:
    body = field(response, "body")
    if choice := field(body, "choices.0"):
        text = message_text(field(choice, "message")) or field(choice, "text")
        return {"output": text or "", "finish_reason": field(choice, "finish_reason")}
    if isinstance(field(body, "output"), list) and not field(body, "error"):  # the Responses API
        messages = [each for each in objects(body["output"]) if each.get("type") == "message"]
        messages = [each for each in messages if each.get("phase") != "commentary"]
        text = "\n".join(filter(None, map(message_text, messages)))
        return {"output": text, "finish_reason": field(body, "incomplete_details.reason")}
    return {"output": None, "finish_reason": None}


OPENAI_BATCH = Layout("openai-batch", "OpenAI batch", _fits, _read)
