"""Reads a corpus from files: suggests a spec, and follows it."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from ..core.corpus import Corpus
from ..core.file import File
from ..core.read_spec import FileSpec, Missing, ReadSpec
from ..errors import ReadWarning
from .assembly import assemble
from .files import FilePath, load_file
from .formats.frames import frame_as_file, is_frame
from .suggesting import suggest
from .table import Role
from .tabling import sources_of

Input = FilePath | Any  # or a pandas DataFrame, or a Hugging Face Dataset


def read_files(
    files: Sequence[File], asked: ReadSpec, columns: Mapping[str, str] | None = None
) -> Corpus:
    sources = sources_of(files, asked.files)
    return assemble(sources, suggest(sources, asked, columns))


def roles_of_paths(
    paths: Sequence[Input], references: Sequence[Input], source: Input | None
) -> list[tuple[Input, Role | None]]:
    """Where no file is named as the references, the files' names and columns may tell."""
    given = [(path, Role.OUTPUT if references else None) for path in paths]
    given += [(path, Role.REFERENCE) for path in references]
    return [*given, (source, Role.SOURCE)] if is_frame(source) or source else given


def read_corpus(
    *paths: Input,
    references: Input | Sequence[Input] = (),
    source: Input | None = None,
    columns: Mapping[str, str] | None = None,
    pool: bool = False,
    encoding: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    layout: str | None = None,
    join: str | None = None,
    missing: str = Missing.AUTO,
    clean: bool = True,
    spec: ReadSpec | None = None,
) -> Corpus:
    """Read tables, line files, tools' logs, DataFrames or Datasets, and join them into one corpus.

    `columns` gives columns a role, as in {"gold_v2": "reference", "choices.0.text": "output"}.
    A failed request counts as an empty answer, and an absent row is left out; `missing` can "skip"
    both or count both as "empty". `clean=False` keeps reasoning blocks and marks such as "<pad>".
    The corpus's `reading` holds the spec that was followed and what was guessed; what may spoil
    the scores is also issued as a ReadWarning. With a `spec`, nothing is guessed.
    """
    is_one = isinstance(references, str | PathLike) or is_frame(references)
    several: Any = [references] if is_one else references
    given = roles_of_paths(paths, several, source)
    files = [
        frame_as_file(each, f"table {at}") if is_frame(each) else load_file(each)
        for at, (each, _) in enumerate(given, 1)
    ]
    if spec:
        corpus = assemble(sources_of(files, spec.files), spec)
    else:
        asked = tuple(
            FileSpec("", role, layout, encoding, sheet=sheet, header=header, join=join)
            for _, role in given
        )
        corpus = read_files(files, ReadSpec(asked, 0, missing, pool, clean), columns)
    for warning in corpus.reading.warnings if corpus.reading else ():
        warnings.warn(warning, ReadWarning, stacklevel=2)
    return corpus
