"""Inspect's logs: a .json file, or a .eval archive with a member for each sample."""

from typing import Any

from ...core import limits
from ...core.read_spec import FileSpec
from ...errors import InputError
from ..cells import natural_order
from ..files import Archive
from ..formats.json_text import json_values
from ..formats.records import records_table
from ..opened import Format, Opened
from ..table import Role, Table
from .chat import message_text, prompt_text
from .layout import Layout, as_score, field, mapping, objects

# As Inspect's value_to_float reads them: correct, partial, incorrect and no answer.
_GRADES = {"C": "1", "P": "0.5", "I": "0", "N": "0", "yes": "1", "no": "0"}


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
        "target": Role.REFERENCE,
        "output": Role.OUTPUT,
        "stop_reason": Role.FINISH,
    }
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
        for _, sample in json_values(file.name, archive.read(member).decode(errors="replace"))
    ]


def _row(sample: dict[str, Any]) -> dict[str, Any]:
    choice = field(sample, "output.choices.0")
    has_failed = choice is None  # an error after the model answered leaves its answer
    return {
        "id": sample.get("id"),
        "epoch": sample.get("epoch"),
        "model": field(sample, "output.model"),
        "input": prompt_text(sample.get("input")),
        "target": sample.get("target"),
        "output": None if has_failed else message_text(field(choice, "message")) or "",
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
    numbers = {name: as_score(value) or _GRADES.get(str(value)) for name, value in values.items()}
    return {name: number for name, number in numbers.items() if number}


INSPECT = Layout("inspect", "Inspect log", _fits, _read)
