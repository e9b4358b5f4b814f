"""The roles that the user gave to columns, for the next file that has the same columns."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..core.read_spec import FileSpec
from ..reading.table import Table
from ..store.workspace import Document

_MOST_KEPT = 200


@dataclass
class KnownColumns(Document):
    """There is one for each purpose, since a corpus and labels have different roles."""

    stored_as = "columns"
    roles: dict[str, dict[str, str]] = field(default_factory=dict)  # by a hash of all the names

    def remember(self, table: Table | None, spec: FileSpec, roles: Mapping[str, str]) -> None:
        if table and _has_names(table, spec):
            self.roles.pop(_shape(table), None)
            self.roles = dict([*self.roles.items(), (_shape(table), dict(roles))][-_MOST_KEPT:])

    def roles_for(self, table: Table | None, spec: FileSpec) -> dict[str, str]:
        if not (table and _has_names(table, spec)):
            return {}
        known = self.roles.get(_shape(table), {})
        return {name: role for name, role in known.items() if table.column(name)}


def _has_names(table: Table, spec: FileSpec) -> bool:
    return table.lines is not None and spec.header is not False


def _shape(table: Table) -> str:
    """By the top-level names: which nested fields a table shows depends on the roles."""
    names = {str(column.path[0]) if column.path else column.name for column in table.columns}
    return hashlib.sha256(json.dumps(sorted(names)).encode()).hexdigest()[:16]
