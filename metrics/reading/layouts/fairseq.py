"""The log of fairseq-generate: numbered S-, T-, H- and D- lines, in any order."""

import re

from ...core import limits
from ...core.read_spec import FileSpec
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout

_LINE = re.compile(r"^([STHD])-(\d{1,9})\t(.*)", re.MULTILINE)


def _fits(file: Opened) -> bool:
    return file.is_text and bool(re.search(r"^[HD]-\d+\t-?\d", file.text[:200_000], re.MULTILINE))


def _read(file: Opened, spec: FileSpec) -> Table:
    segments: dict[int, dict[str, str]] = {}
    for found in _LINE.finditer(file.text):
        kind, number, text = found.groups()
        if kind in "HD":
            text = text.partition("\t")[2]  # after the model's score
        # With --nbest, the best hypothesis comes first.
        segments.setdefault(int(number), {"id": number}).setdefault(kind, text)
        limits.refuse_beyond(limits.SEGMENTS, len(segments), file.name, "or more segments")
    rows = [segments[number] for number in sorted(segments)]
    output = "D" if any("D" in row for row in rows) else "H"  # D is H, detokenised
    roles = {"id": Role.ID, "S": Role.SOURCE, "T": Role.REFERENCE, output: Role.OUTPUT}
    return records_table(file.name, rows, None, spec.columns, roles)


FAIRSEQ = Layout("fairseq", "fairseq log", _fits, _read)
