"""A ragas data set or result, with the column names of version 0.2 and later, or of 0.1."""

from dataclasses import replace

from ...core.read_spec import FileSpec
from ..names import role_by_name
from ..numbers import are_numbers
from ..opened import Opened
from ..table import Column, Role, Table
from .layout import Layout

_SIGNATURES = [{"user_input", "response"}, {"question", "contexts", "answer", "ground_truth"}]
_ROLES = {
    "user_input": Role.SOURCE,
    "question": Role.SOURCE,
    "retrieved_contexts": Role.SOURCE,
    "contexts": Role.SOURCE,
    "response": Role.OUTPUT,
    "answer": Role.OUTPUT,
    "reference_contexts": Role.IGNORE,
    "retrieved_context_ids": Role.IGNORE,
    "reference_context_ids": Role.IGNORE,
    "multi_responses": Role.IGNORE,
}


def _fits(file: Opened) -> bool:
    names = set(file.first_record) or set("".join(file.head[:1]).replace('"', "").split(","))
    return any(signature <= names for signature in _SIGNATURES)


def _read(file: Opened, spec: FileSpec) -> Table:
    table = file.table(spec)
    return replace(table, columns=[replace(each, role=_role(each)) for each in table.columns])


def _role(column: Column) -> Role | None:
    if column.name in _ROLES:
        return _ROLES[column.name]
    is_open = role_by_name(column.name) != Role.ID and column.name not in ("column 1", "reference")
    is_score = is_open and column.name != "ground_truth" and are_numbers(column.sample())
    return Role.RATING if is_score else None


RAGAS = Layout("ragas", "ragas", _fits, _read, is_table=True)
