"""How to read a corpus's files, as plain data, and what came of reading them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, Self

from .errors import InputError

_VERSION = 1


class Join(StrEnum):
    """What shows that a row of one file and a row of another are the same segment."""

    ID = "id"
    SOURCE = "source"
    REFERENCE = "reference"
    ORDER = "order"
    REALIGNED = "realigned"  # their order, once any shifted stretch of outputs is moved back


class Group(StrEnum):
    """Which rows of one file are one segment."""

    ID = "id"  # of a system's several outputs for an id, the first counts
    SOURCE = "source"
    SAMPLES = "samples"  # by id, or else by source, and each row is one more sample


class Missing(StrEnum):
    """What becomes of an output whose request failed, or whose row is absent."""

    AUTO = "auto"  # a failed request is an empty answer, and an absent row is left out
    SKIP = "skip"  # both are left out, so systems are compared on the segments that all answered
    EMPTY = "empty"  # both are empty answers


@dataclass(frozen=True)
class FileSpec:
    """What is None is still open: a suggestion fills it in, and reading then guesses nothing."""

    name: str = ""
    role: str | None = None  # what the whole file holds, where that is one thing
    layout: str | None = None  # "table", "lines", or a tool's own
    encoding: str | None = None
    separator: str | None = None
    quoted: bool | None = None  # whether the quotes around a cell are markup, in a TSV
    sheet: str | None = None  # or, in JSON, the path to the records
    header: bool | None = None
    header_line: int | None = None  # in JSON, 1 if a record of settings or totals is skipped
    columns: Mapping[str, str] = field(default_factory=dict)  # each column's role
    # For columns whose cells are not plain text: the mark between texts, or one of `Cells`.
    splits: Mapping[str, str] = field(default_factory=dict)
    group: str | None = None  # one of `Group`, or "" if each row is a segment
    join: str | None = None  # how its segments are found in the other files


@dataclass(frozen=True)
class ReadSpec:
    """Says how to read some files. Reading follows it and guesses nothing.

    `files` has each file's layout, encoding, header and column roles. The file numbered `lead`
    gives the segments their order. `guesses` says in words what was not certain.
    """

    files: tuple[FileSpec, ...]
    lead: int = 0
    missing: str = Missing.AUTO
    pool: bool = False
    clean: bool = True  # whether reasoning blocks and decoder marks are removed
    guesses: tuple[str, ...] = ()
    # Whether the systems are runs of one test set, which may change between them. None is open.
    history: bool | None = None
    order: tuple[str, ...] = ()  # of those runs or their files, oldest first; else by their names

    def as_json(self) -> dict[str, Any]:
        return {"version": _VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Self:
        if fields.get("version") != _VERSION:
            raise InputError(
                f"The spec has version {fields.get('version')}, and this ScoreLens reads {_VERSION}."
            )
        given = {key: value for key, value in fields.items() if key != "version"}
        try:
            files = tuple(FileSpec(**each) for each in given.pop("files"))
            guesses, order = (tuple(given.pop(key, ())) for key in ("guesses", "order"))
            return cls(files, guesses=guesses, order=order, **given)
        except (KeyError, TypeError) as error:
            raise InputError(f"The spec is not valid: {error}.") from None


@dataclass(frozen=True)
class Reading:
    """How a corpus was read. `warnings` tell of text that was left out or may be misread."""

    spec: ReadSpec
    summary: str  # such as "100 segments, 2 systems, joined by id; 3 rows of b are missing"
    notes: tuple[str, ...]  # each column's role, and what was guessed
    warnings: tuple[str, ...]
    absent: int = 0  # questions that some system has no row for
    failed: int = 0  # requests
    left_out: int = 0  # questions, for either cause
    questions: int = 0  # with those that were left out
