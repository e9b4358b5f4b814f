"""A Moses or Marian n-best list: number ||| text ||| features ||| score, the best first."""

import re

from ...core import limits
from ...core.read_spec import FileSpec
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout

_LINE = re.compile(r"^ *(\d{1,9}) \|\|\|(.*?)(?:\|\|\||$)", re.MULTILINE)


def _fits(file: Opened) -> bool:
    return bool(file.head) and all(map(_LINE.match, file.head))


def _read(file: Opened, spec: FileSpec) -> Table:
    best: dict[int, str] = {}
    for found in _LINE.finditer(file.text):
        best.setdefault(int(found[1]), found[2].strip())
        limits.refuse_beyond(limits.SEGMENTS, len(best), file.name, "or more segments")
    rows = [{"id": number, "first entry": best[number]} for number in sorted(best)]
    roles = {"id": Role.ID, "first entry": Role.OUTPUT}
    return records_table(file.name, rows, None, spec.columns, roles)


N_BEST = Layout("n-best", "n-best list", _fits, _read)
