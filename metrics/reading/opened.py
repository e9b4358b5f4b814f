"""One file while it is being read: each step from bytes to a table, done at most once."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from ..core import limits
from ..core.file import File
from ..core.read_spec import FileSpec
from ..errors import InputError
from ..wording import quoted
from .files import unpacked
from .formats.decoding import decode, guess_encoding, split_lines
from .formats.delimited import delimited_rows, guess_quoting, guess_separator
from .formats.grid import Row, filled, table_from_rows, with_header
from .formats.header import ROWS_COMPARED
from .formats.json_document import records_in
from .formats.json_text import JsonValues, Record, is_one_list, starts_like_json
from .formats.parquet import parquet_records
from .formats.records import records_table
from .formats.stream import Stream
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
    """`most_rows` is where reading stops, and `is_cut` says that there were more."""

    def __init__(self, file: File, encoding: str | None = None) -> None:
        self.name, self.path, self.data = file.name, file.path, unpacked(file)
        self.suffix = self.path.suffix.lower()
        self._named_encoding = encoding
        self._rows: dict[object, Stream[Row]] = {}
        self._last_json: JsonValues | None = None
        self._line_ends = 0  # counted with `text`
        self._has_more_rows = False
        self.most_rows = limits.ROWS

    @property
    def is_cut(self) -> bool:
        return self._has_more_rows or (self.format == Format.JSON and self._json.is_shortened)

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
        self._line_ends = text.count("\n")
        limits.refuse_beyond(limits.LINES, self._line_ends, self.name, "lines")
        return text

    @property
    def line_count(self) -> int:
        return self._line_ends + 1 if self.is_text and self.text else 0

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
    def workbook(self) -> Workbook:
        return Workbook(self.name, self.data)

    @property
    def _json(self) -> JsonValues:
        last = self._last_json
        if last is None or (last.is_shortened and last.most_rows < self.most_rows):
            last = self._last_json = JsonValues(self.name, self.text, self.most_rows)
        return last

    @cached_property
    def _parquet(self) -> Stream[Record]:
        return Stream(parquet_records(self.name, self.data))

    @property
    def _values(self) -> Stream[Record]:
        return self._parquet if self.format == Format.PARQUET else self._json.stream

    @property
    def first_record(self) -> dict[str, Any]:
        """What a tool's layout is recognised by. Empty if the file does not start with an object."""
        if self.format not in (Format.JSON, Format.PARQUET):
            return {}
        try:
            return next((v for _, v in self._values.first(1) if isinstance(v, dict)), {})
        except InputError:  # reading it will say why
            return {}

    def records(self) -> tuple[list[Any], list[int] | None]:
        """The values in a JSON or Parquet file, and their lines if it has one a line."""
        found = self._taken(self._values)
        if not found and self.is_text and not self.text.strip():
            raise InputError(f"{self.name} is empty.")
        has_lines = self.is_text and not is_one_list(self.text)
        return [value for _, value in found], [line for line, _ in found] if has_lines else None

    def rows(self, spec: FileSpec) -> Stream[Row]:
        if self.format == Format.WORKBOOK:
            return self.workbook.rows(spec.sheet or self.workbook.sheets[0])
        how = spec.separator or ",", bool(spec.quoted)
        if how not in self._rows:
            self._rows[how] = Stream(filled(delimited_rows(self.name, self.text, *how)))
        return self._rows[how]

    def _taken(self, stream: Stream[Any]) -> list[Any]:
        taken = stream.first(self.most_rows + 1)
        self._has_more_rows = len(taken) > self.most_rows
        limits.refuse_beyond(limits.ROWS, len(taken), self.name, "or more rows")
        return taken

    def suggest(self, asked: FileSpec) -> FileSpec:
        """Fills in what `asked` leaves open about reading the file as a table."""
        spec = replace(asked, name=self.name, encoding=self.encoding if self.is_text else None)
        if self.format == Format.WORKBOOK:
            spec = replace(spec, sheet=spec.sheet or self._likeliest_sheet(spec))
        elif self.format == Format.TEXT:
            spec = replace(spec, separator=spec.separator or guess_separator(self.text))
            if spec.quoted is None:
                spec = replace(spec, quoted=spec.separator != "\t" or guess_quoting(self.text))
        else:
            return spec
        return with_header(spec, self.rows(spec).first(ROWS_COMPARED))

    def table(self, spec: FileSpec) -> Table:
        if self.format in (Format.TEXT, Format.WORKBOOK):
            if self.line_count > limits.OUTPUTS and '"' not in self.text:  # then a line is a row
                count = self.line_count - self.text.count("\n\n")
                limits.refuse_beyond(limits.ROWS, count, self.name, "rows")
            unit = "line" if self.is_text else "row"
            return table_from_rows(spec, self._taken(self.rows(spec)), unit)
        records, lines = self.records()
        if lines and len(records) == 1 and self._is_document(records[0]):
            whole = records[0]
            records = self._taken(Stream(records_in(self.name, whole, self._json)))
            lines = lines if records and records[0] is whole else None
        return records_table(self.name, records, lines, spec.columns)

    def _is_document(self, value: Any) -> bool:
        """Whether a file's only value may hold its records. In JSONL it is more likely one."""
        if not isinstance(value, dict):
            return False
        is_mixed = len(set(map(type, value.values()))) > 1 or dict in map(type, value.values())
        return not (self.suffix == ".jsonl" and is_mixed and any(map(is_usual_name, value)))

    def guesses(self, asked: FileSpec, spec: FileSpec) -> Iterator[str]:
        """What was guessed about a table's format that the user could not take for granted."""
        if self.format == Format.WORKBOOK and not asked.sheet and self.workbook.sheets[1:]:
            count = len(self.workbook.sheets)
            yield f"{self.name} has {count} sheets; {quoted(spec.sheet or '')} was read."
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

    def header_cells(self, spec: FileSpec) -> list[str]:
        rows = self.rows(spec).first(ROWS_COMPARED) if spec.header else []
        return next((list(cells) for line, cells in rows if line == spec.header_line), [])

    def _likeliest_sheet(self, spec: FileSpec) -> str:
        """The first whose header names a reference beside something else; or else the longest."""
        for sheet in self.workbook.sheets:
            its_spec = replace(spec, sheet=sheet, header=None)
            cells = self.header_cells(with_header(its_spec, self.rows(its_spec).first(15)))
            words = {word for cell in cells if is_usual_name(cell) for word in words_of(cell)}
            if len(cells) > 1 and words & (GOLD | TARGET):
                return sheet
        return max(self.workbook.sheets, key=lambda s: len(self.workbook.rows(s).first(10_000)))


def read_table(file: File, asked: FileSpec) -> tuple[Table, FileSpec]:
    """Reads a table of numbers or labels whole, with notices of what was guessed."""
    opened = Opened(file, asked.encoding)
    spec = opened.suggest(asked)
    table = opened.table(spec).with_exact_numbers()
    notices = [*opened.encoding_guess, *opened.guesses(asked, spec), *table.notices]
    return replace(table, notices=notices), spec
