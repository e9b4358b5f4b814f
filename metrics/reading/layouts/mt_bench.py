"""MT-Bench's answers and questions. Each turn of a question is a segment."""

from typing import Any

from ...core.read_spec import FileSpec
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .chat import message_text
from .layout import Layout, field, mapping

_FAILED = ("$ERROR$", "ERROR")  # as FastChat marks a failed call to an API, and to a local model
_ROLES = {
    "id": Role.ID,
    "model_id": Role.SYSTEM,
    "category": Role.TAG,
    "question": Role.SOURCE,
    "reference": Role.REFERENCE,
    "answer": Role.OUTPUT,
}


def _fits(file: Opened) -> bool:
    first = file.first_record
    turns = field(first, "choices.0.turns") or first.get("turns")
    return "question_id" in first and isinstance(turns, list)


def _read(file: Opened, spec: FileSpec) -> Table:
    rows = [row for record in file.records[0] for row in _turns(mapping(record))]
    roles = {key: role for key, role in _ROLES.items() if any(row.get(key) for row in rows)}
    return records_table(file.name, rows, None, spec.columns, roles)


def _turns(record: dict[str, Any]) -> list[dict[str, Any]]:
    answers = field(record, "choices.0.turns")
    given = answers or record.get("turns")
    turns = given if isinstance(given, list) else []
    rows = []
    for at, turn in enumerate(turns):
        text = message_text(turn) if isinstance(turn, dict) else turn
        # A list of references has one for each turn.
        reference = field(record, f"reference.{at}") if turns[1:] else record.get("reference")
        row = {"id": f"{record.get('question_id')}/{at + 1}" if at else record.get("question_id")}
        if answers:
            row["answer"] = None if text in _FAILED else text
        else:
            row["question"] = text
        rows.append(record | row | {"reference": reference})
    return rows


MT_BENCH = Layout("mt-bench", "MT-Bench", _fits, _read)
