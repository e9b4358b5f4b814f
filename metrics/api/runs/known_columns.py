"""The roles that the user gave to columns, for the next file that has the same columns."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from ...core.read_spec import FileSpec
from ...reading.table import Table
from ...store.documents import Document
from ...store.files import FileSet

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

    def carry_over(self, held: FileSet, key: str, table: Table | None, spec: FileSpec) -> bool:
        """Gives a file that has no choices yet the roles of an earlier one. True if it got any.

        That is the last file with the same columns, or else the one whose place it has taken.
        """
        if key in held.choices or not (table and _has_names(table, spec)):
            return False
        known = self.roles.get(_shape(table)) or _roles_of_removed(held, key, table)
        if roles := {name: role for name, role in known.items() if table.column(name)}:
            held.ask(key, columns=roles)
        return bool(roles)


def _roles_of_removed(held: FileSet, name: str, table: Table) -> Mapping[str, str]:
    """The roles in a file that was removed just before this one came, if this has those columns."""
    present = {file.sha256 for file in held.files}
    for step in held.history[-2:]:
        if name not in [file.name for file in step.files]:
            for file in step.files:
                roles = held.asked_for(file.name).columns
                if file.sha256 not in present and roles and all(map(table.column, roles)):
                    return roles
    return {}


def _has_names(table: Table, spec: FileSpec) -> bool:
    return table.lines is not None and spec.header is not False


def _shape(table: Table) -> str:
    """By the top-level names: which nested fields a table shows depends on the roles."""
    names = {str(column.path[0]) if column.path else column.name for column in table.columns}
    return hashlib.sha256(json.dumps(sorted(names)).encode()).hexdigest()[:16]
