"""Reads a corpus from files: suggests a spec, follows it, and asks where it is unsure."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from ..core.corpus import Corpus
from ..core.errors import InputError, ReadWarning, Setting
from ..core.file import File
from ..core.read_spec import FileSpec, Missing, ReadSpec
from .asking import ask_about_texts, is_sound, with_tried_answers
from .assembly import assemble
from .files import FilePath, distinct_stems, load_file
from .formats.frames import frame_as_file, is_frame
from .input_file import InputFile, input_files
from .names import role_by_file_name
from .runs import is_alphabetical
from .suggesting import suggest, with_columns
from .table import Role

Input = FilePath | Any  # or a pandas DataFrame, or a Hugging Face Dataset


def read_files(
    files: Sequence[File],
    asked: ReadSpec,
    columns: Mapping[str, str] | None = None,
    cells: Mapping[str, str] | None = None,
) -> Corpus:
    """Reads a corpus, guessing what `asked` leaves open.

    A key of `columns` or `cells` is a column of any file, or of one file, as in "a.csv:text".
    """
    inputs = input_files(files, asked.files)
    settings = [*_settings("column", columns, inputs), *_settings("cells", cells, inputs)]
    return read_inputs(inputs, answered(inputs, asked, settings))


def read_inputs(
    inputs: Sequence[InputFile], asked: ReadSpec, suggested: ReadSpec | None = None
) -> Corpus:
    """Reads a corpus, or raises an InputError whose answers have all been tried and found to work.

    `suggested` is the suggestion for `asked`, if the caller has one already.
    """

    def read(spec: ReadSpec, suggested: ReadSpec | None = None) -> Corpus:
        corpus = assemble(inputs, suggested or suggest(inputs, spec))
        ask_about_texts(corpus, spec)
        return corpus

    def attempt(settings: Sequence[Setting]) -> None:
        if not is_sound(read(answered(inputs, asked, settings)), settings):
            raise InputError("This reading is of no use.")

    try:
        return read(asked, suggested)
    except InputError as error:
        raise with_tried_answers(error, attempt) from None


def answered(inputs: Sequence[InputFile], asked: ReadSpec, settings: Sequence[Setting]) -> ReadSpec:
    """`asked`, with these settings applied."""
    for option, value, *_ in settings:
        if option == "missing":
            asked = replace(asked, missing=value)
        elif option == "history":
            asked = replace(asked, history=True)
        elif option in ("join", "sheet"):
            change: Any = {option: value}
            asked = replace(asked, files=tuple(replace(each, **change) for each in asked.files))
        elif option == "split-references":
            files = (replace(f, splits={**f.splits, Role.REFERENCE: value}) for f in asked.files)
            asked = replace(asked, files=tuple(files))
    by_column = [each for each in settings if each.column]
    return with_columns(inputs, asked, by_column) if by_column else asked


def _settings(
    option: str, given: Mapping[str, str] | None, inputs: Sequence[InputFile]
) -> Iterator[Setting]:
    names = [name for each in inputs for name in each.names]
    for column, value in (given or {}).items():
        file = next((name for name in names if column.startswith(f"{name}:")), "")
        yield Setting(option, value, column.removeprefix(f"{file}:") if file else column, file)


def roles_of_paths(
    paths: Sequence[Input], references: Sequence[Input], source: Input | None
) -> list[tuple[Input, Role | None]]:
    """Pairs each path with its role, which is None where it must be guessed."""
    given = [(path, Role.OUTPUT if references else None) for path in paths]
    given += [(path, Role.REFERENCE) for path in references]
    return [*given, (source, Role.SOURCE)] if is_frame(source) or source else given


def in_given_order(files: Sequence[File], asked: ReadSpec) -> ReadSpec:
    """Keeps the order of a history's files, unless it is only that of a wildcard, as in run-*.csv."""
    runs = [at for at, each in enumerate(asked.files) if each.role in (None, Role.OUTPUT)]
    runs = [at for at in runs if not role_by_file_name(files[at].path.name)]
    if asked.history is False or asked.order or is_alphabetical([files[at].name for at in runs]):
        return asked
    return replace(asked, order=tuple(distinct_stems(files)))


def read_corpus(
    *paths: Input,
    references: Input | Sequence[Input] = (),
    source: Input | None = None,
    columns: Mapping[str, str] | None = None,
    cells: Mapping[str, str] | None = None,
    pool: bool = False,
    encoding: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    layout: str | None = None,
    join: str | None = None,
    missing: str = Missing.AUTO,
    clean: bool = True,
    history: bool = False,
    spec: ReadSpec | None = None,
) -> Corpus:
    """Read tables, line files, tools' logs, DataFrames or Datasets, and join them into one corpus.

    `columns` gives columns a role, as in {"gold_v2": "reference", "choices.0.text": "output"}.
    `cells` says how to read one, as in {"gold_v2": ";", "replies": "samples"}. Where a guess is
    unsure, the InputError's `answers` has the settings that would settle it.
    A failed request counts as an empty answer, and an absent row is left out; `missing` can "skip"
    both or count both as "empty". `clean=False` keeps reasoning blocks and marks such as "<pad>".
    With `history`, the systems are runs of one test set, oldest first, for the function `history`.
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
        corpus = assemble(input_files(files, spec.files), spec)
    else:
        asked = tuple(
            FileSpec("", role, layout, encoding, sheet=sheet, header=header, join=join)
            for _, role in given
        )
        whole = ReadSpec(asked, 0, missing, pool, clean, history=history)
        corpus = read_files(files, in_given_order(files, whole), columns, cells)
    for warning in corpus.reading.warnings if corpus.reading else ():
        warnings.warn(warning, ReadWarning, stacklevel=2)
    return corpus
