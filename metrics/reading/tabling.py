"""Each file of a corpus as a table, by its layout, read no further than the limits allow."""

from collections.abc import Sequence
from dataclasses import replace

from ..core import limits
from ..core.file import File
from ..core.read_spec import FileSpec
from ..errors import InputError
from .files import distinct_stems
from .layouts import LAYOUTS
from .layouts.layout import Layout
from .long_form import distinct_rows, long_form_roles
from .opened import Opened
from .roles import guess_roles
from .table import Role, Table


class Source:
    """A file, and the last table made of it: suggesting and reading need the same one."""

    def __init__(self, file: File, stem: str, encoding: str | None) -> None:
        self.opened = Opened(file, encoding)
        # Already here, since recognising a JSON file's layout parses its first rows.
        self.opened.most_rows = limits.SEGMENTS + limits.SPARE_ROWS
        self.stem = stem  # no other file of the corpus has it
        self._last: tuple[FileSpec, Table] | None = None

    def table(self, spec: FileSpec) -> Table:
        how = replace(spec, role=None, columns={}, splits={}, group=None, join=None)
        if self._last and self._last[0] == how:
            table = self._last[1]
            is_nested = any(column.path for column in table.columns)
            if not is_nested or all(table.column(name) for name in spec.columns if "." in name):
                return table
        table = self._within_limits(layout_named(spec.layout), spec)
        if table.lines is None:
            table = replace(table, columns=[replace(table.columns[0], name=self.stem)])
        self._last = how, table
        return table

    def _within_limits(self, layout: Layout, spec: FileSpec) -> Table:
        """Only a table with several rows for a segment may have more rows than segments."""
        opened = self.opened
        opened.most_rows = limits.SEGMENTS + limits.SPARE_ROWS
        if opened.most_rows < opened.line_count < 2 * opened.most_rows:  # not worth a second turn
            opened.most_rows = opened.line_count
        while True:
            table = layout.read(opened, spec)
            if not opened.is_cut:
                return table
            limits.refuse_beyond(
                limits.SEGMENTS, _segments(table, spec), table.name, "or more segments"
            )
            opened.most_rows = min(2 * opened.most_rows, limits.ROWS)


def _segments(table: Table, spec: FileSpec) -> int:
    """How many segments a table has at least, to go by its first rows."""
    chosen = {name: role for name, role in spec.columns.items() if table.column(name)}
    roles = guess_roles(table, Role(spec.role) if spec.role else None, chosen)
    settled = [table.column(name) for name in chosen]
    guessed = [each for each in table.columns if not each.role and each not in settled]
    roles |= long_form_roles(table, roles, guessed, is_whole=False)[0]

    def distinct(role: Role) -> int:
        return distinct_rows([each for each in table.columns if roles[each.name] == role])

    if ids := distinct(Role.ID):
        return ids
    if systems := distinct(Role.SYSTEM):
        return len(table) // systems
    return len(table) if Role.OUTPUT in roles.values() else distinct(Role.SOURCE) or len(table)


def layout_named(name: str | None) -> Layout:
    if name not in LAYOUTS:
        raise InputError(f"There is no layout called {name!r}. Choose from {', '.join(LAYOUTS)}.")
    return LAYOUTS[name]


def sources_of(files: Sequence[File], specs: Sequence[FileSpec]) -> list[Source]:
    if not files:
        raise InputError("There is nothing to read: give line files or a table.")
    if len(files) != len(specs):
        raise InputError(f"The spec is for {len(specs):,} files, but there are {len(files):,}.")
    limits.refuse_beyond(limits.COLUMNS, len(files), "The input", "files")
    stems = distinct_stems(files)
    return [Source(f, stem, s.encoding) for f, stem, s in zip(files, stems, specs, strict=True)]
