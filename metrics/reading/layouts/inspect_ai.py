"""Inspect's logs: a .json file, or a .eval archive with a member for each sample."""

from typing import Any

from ...core import limits
from ...core.errors import InputError
from ...core.read_spec import FileSpec
from ..cells import natural_order
from ..files import Archive
from ..formats.json_text import json_values
from ..formats.records import records_table
from ..numbers import is_number
from ..opened import Format, Opened
from ..table import Role, Table
from .chat import message_text, prompt_text
from .layout import Layout, as_score, field, mapping, objects

# As Inspect's value_to_float reads them: correct, partial, incorrect and no answer.
_GRADES = {"C": "1", "P": "0.5", "I": "0", "N": "0"}
_TRUTHS = {"yes": "1", "true": "1"}


def _fits(file: Opened) -> bool:
    is_json_log = field(file.first_record, "eval.task") and field(file.first_record, "eval.model")
    return file.format == Format.ARCHIVE or bool(is_json_log)


def _read(file: Opened, spec: FileSpec) -> Table:
    if file.format == Format.ARCHIVE:
        rows = _archived_rows(file)
    else:
        rows = list(map(_row, objects(file.first_record.get("samples"))))
    if not rows:
        raise InputError(f"{file.name} is an Inspect log without samples. Run with log_samples on.")
    rows.sort(key=lambda row: (natural_order(str(row["id"])), natural_order(str(row["epoch"]))))
    model = next((row["model"] for row in rows if row["model"]), file.path.stem)
    roles = {
        "id": Role.ID,
        "model": Role.SYSTEM,
        "input": Role.SOURCE,
        "output": Role.OUTPUT,
        "stop_reason": Role.FINISH,
    }
    for key, role in ("target", Role.REFERENCE), ("choices", Role.OPTIONS):
        roles |= {key: role} if any(row[key] for row in rows) else {}
    roles |= {f"scores.{name}": Role.RATING for row in rows for name in row["scores"]}
    if len({str(row["epoch"]) for row in rows}) > 1:
        roles["epoch"] = Role.SAMPLE
    for row in rows:
        row["model"] = model
    return records_table(file.name, rows, None, spec.columns, roles)


def _archived_rows(file: Opened) -> list[dict[str, Any]]:
    archive = Archive(file.name, file.data, "an Inspect log")
    members = [each for each in archive.members if each.startswith("samples/")]
    limits.refuse_beyond(limits.SEGMENTS, len(members), file.name, "samples")
    return [
        _row(mapping(sample))
        for member in members
        for sample in json_values(file.name, archive.read(member).decode(errors="replace"))[0]
    ]


def _row(sample: dict[str, Any]) -> dict[str, Any]:
    choice = field(sample, "output.choices.0")
    # Scorers read the completion, where an agent puts the answer that it submits.
    reply = field(sample, "output.completion") or message_text(field(choice, "message"))
    has_failed = choice is None and not reply  # an error after the model answered leaves its answer
    letters = field(sample, "scores.choice.answer")  # what the choice scorer found in "ANSWER: B"
    return {
        "id": sample.get("id"),
        "epoch": sample.get("epoch"),
        "model": field(sample, "output.model"),
        "input": prompt_text(sample.get("input")),
        "target": sample.get("target"),
        "output": None if has_failed else letters or reply or "",
        "completion": reply,
        "choices": sample.get("choices"),
        "stop_reason": field(choice, "stop_reason"),
        "scores": _scores(mapping(sample.get("scores"))),
        "metadata": sample.get("metadata"),
    }


def _scores(by_scorer: dict[str, Any]) -> dict[str, str]:
    values: dict[str, Any] = {}
    for scorer, score in by_scorer.items():
        value = field(score, "value")
        if isinstance(value, dict):
            values |= {f"{scorer} {name}": each for name, each in value.items()}
        else:
            values[scorer] = value
    return {name: number for name, value in values.items() if (number := _as_number(value))}


def _as_number(value: Any) -> str | None:
    if not isinstance(value, str):
        return as_score(value)
    return _GRADES.get(value) or _TRUTHS.get(value.lower(), value if is_number(value) else "0")


INSPECT = Layout("inspect", "Inspect log", _fits, _read)
