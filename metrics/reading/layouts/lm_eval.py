"""lm-evaluation-harness: the samples file that --log_samples writes."""

from typing import Any

from ...core.read_spec import FileSpec
from ...errors import InputError
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout, as_score, field, mapping


def _fits(file: Opened) -> bool:
    return {"doc_id", "filtered_resps"} <= set(file.first_record)


def _read(file: Opened, spec: FileSpec) -> Table:
    if str(field(file.first_record, "filtered_resps.0.1")) in ("True", "False"):
        raise InputError(
            f"{file.name} is from a task that ranks given choices by likelihood, so the model "
            "wrote no text. Give the samples of a generate_until task."
        )
    records, lines = file.records()
    by_record = [_rows(mapping(record)) for record in records]
    rows = [row for its_rows in by_record for row in its_rows]
    if len(rows) > len(records) and lines:
        lines = [line for line, its_rows in zip(lines, by_record, strict=True) for _ in its_rows]
    roles = {
        "doc_id": Role.ID,
        "prompt": Role.SOURCE,
        "target": Role.REFERENCE,
        "filtered_resps": Role.OUTPUT,
    }
    roles |= {f"scores.{name}": Role.RATING for row in rows for name in row["scores"]}
    if len({str(row.get("filter")) for row in rows}) > 1:  # each document comes once for each
        roles["filter"] = Role.SYSTEM
    if len(rows) > len(records):
        roles["repeat"] = Role.SAMPLE
    return records_table(file.name, rows, lines, spec.columns, roles)


def _rows(record: dict[str, Any]) -> list[dict[str, Any]]:
    """A row for each response. With `repeats`, and no filter that picks one, there are several."""
    scores = {key: as_score(value) for key, value in record.items() if key != "doc_id"}
    scores = {key: score for key, score in scores.items() if score and key != "target"}
    response = field(record, "filtered_resps.0")
    row = {key: value for key, value in record.items() if key not in scores} | {
        # Older versions wrote the arguments as a list of lists.
        "prompt": field(record, "arguments.gen_args_0.arg_0") or field(record, "arguments.0.0"),
        "scores": scores,
    }
    responses = (response if isinstance(response, list) else [response]) or [None]
    return [row | {"filtered_resps": text, "repeat": at} for at, text in enumerate(responses, 1)]


LM_EVAL = Layout("lm-eval", "lm-evaluation-harness samples", _fits, _read)
