"""One file while it is being read: each step from bytes to a table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from itertools import islice
from typing import Any

from ..core import limits
from ..core.errors import InputError
from ..core.file import File
from ..core.read_spec import FileSpec
from ..core.wording import quoted
from .files import unpacked
from .formats.decoding import decode, guess_encoding, split_lines, without_fence
from .formats.delimited import delimited_rows, guess_quoting, guess_separator
from .formats.grid import Row, filled, table_from_rows, with_header
from .formats.json_document import records_in
from .formats.json_paths import ROOT, record_paths, records_at, stray_ends
from .formats.json_text import json_values, starts_like_json
from .formats.parquet import parquet_records
from .formats.records import records_table
from .formats.workbook import Workbook
from .names import GOLD, TARGET, is_usual_name, words_of
from .table import Column, Table

_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
TABLE_SUFFIXES = _JSON_SUFFIXES | {".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".parquet"}
_HEAD = 100_000  # characters that are enough to recognise a file


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    WORKBOOK = "workbook"
    PARQUET = "parquet"
    ARCHIVE = "archive"


class Opened:
    def __init__(self, file: File, encoding: str | None = None) -> None:
        self.name, self.path, self.data = file.name, file.path, unpacked(file)
        self.suffix = self.path.suffix.lower()
        self._named_encoding = encoding

    @cached_property
    def format(self) -> Format:
        is_zip = self.data.startswith(b"PK\x03\x04")
        if self.suffix == ".eval" and is_zip:
            return Format.ARCHIVE
        if self.suffix in (".xlsx", ".xlsm") or (is_zip and b"xl/workbook" in self.data):
            return Format.WORKBOOK
        if self.suffix == ".parquet" or self.data[:4] == self.data[-4:] == b"PAR1":
            return Format.PARQUET
        is_json = self.suffix not in TABLE_SUFFIXES and starts_like_json(self.text)
        return Format.JSON if is_json or self.suffix in _JSON_SUFFIXES else Format.TEXT

    @property
    def is_text(self) -> bool:
        return self.format in (Format.TEXT, Format.JSON)

    @cached_property
    def encoding(self) -> str:
        return self._named_encoding or guess_encoding(self.name, self.data)

    @cached_property
    def text(self) -> str:
        text = decode(self.name, self.data, self.encoding)
        limits.refuse_beyond(limits.LINES, text.count("\n"), self.name, "lines")
        return without_fence(text, may_have_prose=self.suffix in TABLE_SUFFIXES | {".md"})

    @cached_property
    def head(self) -> list[str]:
        """The first whole lines that are not blank."""
        if not self.is_text:
            return []
        lines = self.text[:_HEAD].split("\n")
        whole = lines[:-1] if len(self.text) > _HEAD and lines[1:] else lines
        return [line for line in whole if line.strip()][:200]

    def lines(self) -> list[str]:
        """For a file with a segment a line."""
        count = self.text.rstrip().count("\n") + 1
        limits.refuse_beyond(limits.SEGMENTS, count, self.name, "lines")
        return split_lines(self.text)[: limits.SEGMENTS]

    def line_column(self, name: str) -> Column:
        return Column(name, self.lines(), file=self.name)

    @cached_property
    def records(self) -> tuple[list[Any], list[int] | None]:
        """The values in a JSON or Parquet file, and their lines if it has one a line."""
        if self.format == Format.PARQUET:
            return parquet_records(self.name, self.data), None
        return json_values(self.name, self.text)

    @cached_property
    def first_record(self) -> dict[str, Any]:
        """What a tool's layout is recognised by. Empty if the file does not start with an object."""
        first: list[Any] = []
        with suppress(InputError):  # reading it will say why
            if self.format == Format.JSON and self.head and self.head[0].endswith("}"):
                first = json_values(self.name, self.head[0])[0]
            elif self.format in (Format.JSON, Format.PARQUET):
                first = self.records[0][:1]
        return next((each for each in first if isinstance(each, dict)), {})

    @cached_property
    def _workbook(self) -> Workbook:
        return Workbook(self.name, self.data)

    @cached_property
    def _json_root(self) -> Any:
        """The file's only object, or else the list of its values. In JSONL, one is likely a record."""
        values, lines = self.records
        if not lines or values[1:] or not isinstance(only := values[0], dict):
            return values
        is_mixed = len(set(map(type, only.values()))) > 1 or dict in map(type, only.values())
        is_record = self.suffix == ".jsonl" and is_mixed and any(map(is_usual_name, only))
        return values if is_record else only

    @cached_property
    def sheets(self) -> list[str]:
        """The tables in the file: a workbook's sheets, or the paths to a JSON file's records."""
        if self.format == Format.WORKBOOK:
            return self._workbook.sheets
        return record_paths(self.name, self._json_root) if self.format == Format.JSON else []

    def _rows(self, spec: FileSpec) -> Iterator[Row]:
        if self.format == Format.WORKBOOK:
            return filled(self._workbook.rows(spec.sheet or self.sheets[0]))
        return filled(
            delimited_rows(self.name, self.text, spec.separator or ",", bool(spec.quoted))
        )

    def suggest(self, asked: FileSpec) -> FileSpec:
        """Fills in what `asked` leaves open about reading the file as a table."""
        spec = replace(asked, name=self.name, encoding=self.encoding if self.is_text else None)
        if self.format == Format.JSON:
            path = spec.sheet or (self.sheets[0] if self.sheets[0] != ROOT else None)
            has_strays = spec.header is not False and stray_ends(self.records[0])
            return replace(spec, sheet=path, header_line=1 if has_strays else None)
        if self.format == Format.WORKBOOK:
            spec = replace(spec, sheet=spec.sheet or self._likeliest_sheet(spec))
        elif self.format == Format.TEXT:
            spec = replace(spec, separator=spec.separator or guess_separator(self.text))
            if spec.quoted is None:
                spec = replace(spec, quoted=spec.separator != "\t" or guess_quoting(self.text))
        else:
            return spec
        return with_header(spec, self._rows(spec))

    def table(self, spec: FileSpec) -> Table:
        if self.format in (Format.TEXT, Format.WORKBOOK):
            return table_from_rows(spec, list(self._rows(spec)), "line" if self.is_text else "row")
        records, lines = self.records
        if self.format == Format.JSON:
            root = self._json_root
            if spec.sheet and (found := records_at(self.name, root, spec.sheet)):
                records, lines = found, None
            elif isinstance(root, dict):
                records = records_in(self.name, root)
                lines = lines if records and records[0] is root else None
            elif spec.header_line:
                kept = sorted(set(range(len(records))) - stray_ends(records))
                records, lines = [records[at] for at in kept], lines and [lines[at] for at in kept]
        return records_table(self.name, records, lines, spec.columns)

    def guesses(self, asked: FileSpec, spec: FileSpec) -> Iterator[str]:
        """What was guessed about a table's format that the user could not take for granted."""
        if spec.sheet and not asked.sheet and self.format == Format.JSON:
            yield f"The records of {self.name} were found at {quoted(spec.sheet, 80)}."
        elif spec.sheet and not asked.sheet and self.sheets[1:]:
            yield f"{self.name} has {len(self.sheets)} sheets; {quoted(spec.sheet)} was read."
        if spec.header_line and self.format == Format.JSON:
            yield f"{self.name}: a first or last record that holds no segment was skipped."
        if asked.header is None and spec.header is False:
            yield f"{self.name} seems to have no header, so its columns are numbered."

    @property
    def encoding_guess(self) -> list[str]:
        """Names the encoding, where it is a guess that changes how the text reads."""
        if self._named_encoding or not self.is_text or self.data.isascii():
            return []
        if self.encoding.lower().startswith("utf"):
            return []
        return [f"{self.name} is not UTF-8, and was read as {self.encoding}, which is a guess."]

    def _likeliest_sheet(self, spec: FileSpec) -> str:
        """The first whose header names a reference beside something else; or else the longest."""
        for sheet in self.sheets:
            its_spec = replace(spec, sheet=sheet, header=None)
            rows = dict(islice(self._rows(its_spec), 15))
            cells = rows.get(with_header(its_spec, rows.items()).header_line or 0, ())
            words = {word for cell in cells if is_usual_name(cell) for word in words_of(cell)}
            if len(cells) > 1 and words & (GOLD | TARGET):
                return sheet
        rows_of = self._workbook.rows
        return max(self.sheets, key=lambda sheet: len(list(islice(filled(rows_of(sheet)), 10_000))))


def read_table(file: File, asked: FileSpec) -> tuple[Table, FileSpec]:
    """Reads a table of numbers or labels whole, with notices of what was guessed."""
    opened = Opened(file, asked.encoding)
    spec = opened.suggest(asked)
    table = opened.table(spec).with_exact_numbers()
    notices = [*opened.encoding_guess, *opened.guesses(asked, spec), *table.notices]
    return replace(table, notices=notices), spec
