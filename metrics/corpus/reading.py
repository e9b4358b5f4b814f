"""Files to a table: picks the reader that suits each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path, PurePath

from ..errors import InputError
from ..wording import listed, quoted
from . import limits
from .assembly import assemble
from .decoding import decode, split_lines
from .delimited import read_delimited, separator_of
from .model import Corpus
from .records import read_json
from .roles import assign_roles
from .table import Column, File, Role, Table, unique_names
from .workbook import read_workbook

FilePath = str | PathLike[str]

TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson", ".xlsx", ".xlsm"}


@dataclass(frozen=True)
class Format:
    """What a user may have to say about a file. None leaves it to be recognised."""

    encoding: str | None = None
    header: bool | None = None
    sheet: str | None = None


def load_file(path: FilePath) -> File:
    try:
        limits.refuse_beyond(limits.FILE_BYTES, Path(path).stat().st_size, str(path), "bytes")
        with Path(path).open("rb") as stream:  # a pipe has no size, so the read is capped too
            return File(str(path), stream.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def read_table(file: File, how: Format) -> Table:
    limits.refuse_beyond(limits.FILE_BYTES, len(file.data), file.name, "bytes")
    suffix = PurePath(file.name).suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        return read_workbook(file, how.header, how.sheet)
    text, notices = decode(file.name, file.data, how.encoding)
    limits.refuse_beyond(limits.LINES, text.count("\n"), file.name, "lines")
    is_json = "json" in suffix or (suffix not in TABLE_SUFFIXES and starts_like_json(text))
    table = read_json(file.name, text) if is_json else read_delimited(file.name, text, how.header)
    return replace(table, notices=notices + table.notices)


def read_line_files(files: Sequence[tuple[File, Role | None]], how: Format) -> Table:
    columns, notices = [], []
    limits.refuse_beyond(limits.COLUMNS, len(files), "The input", "files")
    names = _system_names([file.name for file, _ in files])
    for (file, role), name in zip(files, names, strict=True):
        if PurePath(file.name).suffix.lower() in TABLE_SUFFIXES:
            raise InputError(f"{file.name} is a table. Give one table alone, or only line files.")
        limits.refuse_beyond(limits.FILE_BYTES, len(file.data), file.name, "bytes")
        text, its_notices = decode(file.name, file.data, how.encoding)
        limits.refuse_beyond(limits.SEGMENTS, text.rstrip().count("\n") + 1, file.name, "lines")
        notices += its_notices
        columns.append(Column(name, [*split_lines(text)[: limits.SEGMENTS]], role, file.name))
    return Table(listed(file.name for file, _ in files), columns, notices=notices)


def read_files(files: Sequence[tuple[File, Role | None]], how: Format) -> Table:
    """One table, or any number of line files, each with its role where that is known."""
    if not files:
        raise InputError("There is nothing to read: give line files or a table.")
    if len(files) == 1 and _is_table(files[0][0], how):
        return read_table(files[0][0], how)
    return read_line_files(files, how)


def describe(roles: Mapping[str, str]) -> str:
    """How the columns were understood, in one line."""
    names_of: dict[str, list[str]] = {}
    for name, role in roles.items():
        names_of.setdefault(role, []).append(quoted(name))
    return f"Read as {'; '.join(f'{role}: {listed(names, most=8)}' for role, names in names_of.items())}."


def read_paths(
    paths: Sequence[FilePath], references: Sequence[FilePath], source: FilePath | None, how: Format
) -> Table:
    given: list[tuple[FilePath, Role | None]] = [(path, Role.OUTPUT) for path in paths]
    given += [(path, Role.REFERENCE) for path in references]
    given += [(source, Role.SOURCE)] if source else []
    return read_files([(load_file(path), role) for path, role in given], how)


def read_corpus(
    *paths: FilePath,
    references: FilePath | Sequence[FilePath] = (),
    source: FilePath | None = None,
    columns: Mapping[str, str] | None = None,
    pool: bool = False,
    encoding: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
) -> Corpus:
    """Read one table, or a line file for each system with line files of `references`.

    `columns` gives columns a role, as in {"gold_v2": "reference", "notes": "ignore"}.
    """
    several = [references] if isinstance(references, str | PathLike) else references
    table = read_paths(paths, several, source, Format(encoding, header, sheet))
    return assemble(table, assign_roles(table, columns), pool)


def _is_table(file: File, how: Format) -> bool:
    if PurePath(file.name).suffix.lower() in TABLE_SUFFIXES or how.header is not None:
        return True
    text = decode(file.name, file.data, how.encoding)[0]
    lines = list(filter(str.strip, text[:5000].split("\n")))[:5]
    has_tabs = bool(lines) and all("\t" in line for line in lines)
    return starts_like_json(text) or has_tabs or separator_of(text) is not None


def starts_like_json(text: str) -> bool:
    return "".join(text[:100].split()).startswith(('{"', "[{"))


def _system_names(paths: list[str]) -> list[str]:
    """Each file's stem; where stems clash, its name, and then its folder too."""
    files = [PurePath(path) for path in paths]
    ways = [[file.stem, file.name, f"{file.parent.name}/{file.stem}"] for file in files]
    return unique_names(
        [
            next((n for at, n in enumerate(own) if sum(w[at] == n for w in ways) == 1), own[0])
            for own in ways
        ]
    )
