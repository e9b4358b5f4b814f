"""MQM annotations as Google publishes them: a row for each error, marked by <v> and </v>."""

import re
from collections import defaultdict
from dataclasses import replace

from ...core.errors import InputError
from ...core.read_spec import FileSpec
from ..cells import natural_order
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout

_NEEDED = {"system", "target", "severity"}
_HUMAN = re.compile(r"(ref(erence)?|human)([-_. ].*|[A-Z]|\d*)", re.IGNORECASE)
_ROLES = {
    "id": Role.ID,
    "doc": Role.TAG,
    "system": Role.SYSTEM,
    "source": Role.SOURCE,
    "target": Role.OUTPUT,
    "mqm": Role.RATING,
}


def penalty(category: str, severity: str) -> float:
    """The weights of Freitag et al. 2021."""
    if category.startswith("Non-translation"):
        return 25
    if severity.lower() == "minor":
        return 0.1 if category == "Fluency/Punctuation" else 1
    return 5 if severity.lower() == "major" else 0


def _fits(file: Opened) -> bool:
    return set("".join(file.head[:1]).split("\t")) >= _NEEDED


def _read(file: Opened, spec: FileSpec) -> Table:
    errors = _errors(file.table(replace(spec, separator="\t", quoted=False)))
    references: dict[str, dict[str, str]] = defaultdict(dict)
    targets: dict[tuple[str, str], str] = {}
    rated: dict[tuple[str, str, str], dict[str, str]] = {}
    penalties: dict[tuple[str, str, str], float] = defaultdict(float)
    for error in errors:
        segment, system = error["id"], error["system"]
        if _HUMAN.fullmatch(system):
            references[segment].setdefault(system, error["target"])
            continue
        key = segment, system, error.get("rater", "")
        rated.setdefault(key, error)["target"] = targets.setdefault(key[:2], error["target"])
        penalties[key] += penalty(error.get("category", ""), error["severity"])
    rows = [
        error
        | {"references": list(references.get(key[0], {}).values())}
        | {"mqm": f"{0 - round(penalties[key], 1):g}"}
        for key, error in sorted(rated.items(), key=lambda each: natural_order(each[0][0]))
    ]
    roles = _ROLES | ({"references": Role.REFERENCE} if references else {})
    return records_table(file.name, rows, None, spec.columns, roles)


def _errors(table: Table) -> list[dict[str, str]]:
    """Each row without its marks, and with an id that no other segment has."""
    names = [column.name for column in table.columns]
    number = next((n for n in ("globalSegId", "seg_id", "docSegId") if n in names), None)
    if number is None or not set(names) >= _NEEDED:
        raise InputError(
            f"{table.name} needs the columns system, seg_id, target and severity to be read as "
            f"MQM. It has {table.column_list}."
        )
    cells = ([re.sub("</?v>", "", text) for text in column.texts] for column in table.columns)
    errors = [dict(zip(names, row, strict=True)) for row in zip(*cells, strict=True)]
    places = {(error.get("doc"), error[number]) for error in errors}
    restarts = len({segment for _, segment in places}) < len(places)
    for error in errors:
        error["id"] = f"{error['doc']}/{error[number]}" if restarts else error[number]
    return errors


MQM = Layout("mqm", "MQM annotations", _fits, _read, is_table=True)
