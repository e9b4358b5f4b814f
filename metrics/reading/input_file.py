"""Each file of a corpus, and the table that its layout makes of it."""

from collections.abc import Sequence
from dataclasses import replace

from ..core import limits
from ..core.errors import InputError
from ..core.file import File
from ..core.read_spec import FileSpec
from .files import distinct_stems
from .layouts import layout_named
from .opened import Opened
from .table import Table


class InputFile:
    """One of a corpus's files. It keeps its last table, which guessing and reading both need."""

    def __init__(self, file: File, stem: str, encoding: str | None) -> None:
        self.opened = Opened(file, encoding)
        self.stem = stem  # no other file of the corpus has it
        self.names = file.name, stem, file.path.name  # that the user may call it by
        self._last: tuple[FileSpec, Table] | None = None

    def table(self, spec: FileSpec) -> Table:
        """Parses the file again only if the spec changes its format, or names a new nested field."""
        how = replace(spec, role=None, columns={}, splits={}, group=None, join=None)
        if self._last and self._last[0] == how:
            table = self._last[1]
            is_nested = any(column.path for column in table.columns)
            if not is_nested or all(table.column(name) for name in spec.columns if "." in name):
                return table
        table = layout_named(spec.layout).read(self.opened, spec)
        if table.lines is None:
            table = replace(table, columns=[replace(table.columns[0], name=self.stem)])
        self._last = how, table
        return table


def input_files(files: Sequence[File], specs: Sequence[FileSpec]) -> list[InputFile]:
    if not files:
        raise InputError("There is nothing to read: give line files or a table.")
    if len(files) != len(specs):
        raise InputError(f"The spec is for {len(specs):,} files, but there are {len(files):,}.")
    limits.refuse_beyond(limits.FILES, len(files), "The input", "files")
    stems = distinct_stems(files)
    return [InputFile(f, stem, s.encoding) for f, stem, s in zip(files, stems, specs, strict=True)]
