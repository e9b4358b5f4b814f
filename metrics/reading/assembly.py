"""Builds a corpus from files, as a finished spec says. Nothing here guesses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.read_spec import FileSpec, Join, Missing, Reading, ReadSpec
from ..core.wording import counted, listed, quoted
from . import account
from .history import runs_of
from .input_file import InputFile
from .joining import join_parts, realign
from .layouts.plain import TABLE
from .names import is_usual_name
from .parts import Part, part_of
from .rows import TableRows
from .segmenting import MissingOutputs, corpus_of
from .table import Column, Role, Table, one_of, unique_names

_IN_ORDER = Join.ORDER, Join.REALIGNED


def assemble(inputs: Sequence[InputFile], spec: ReadSpec) -> Corpus:
    tables = [file.table(each) for file, each in zip(inputs, spec.files, strict=True)]
    rows = [TableRows(table, each) for table, each in zip(tables, spec.files, strict=True)]
    _check_roles(rows)
    parts, joins, lead = _parts(inputs, tables, spec)
    joined = join_parts(parts, joins, lead, is_history=bool(spec.history))
    whole = joined.part
    if any(each.join == Join.REALIGNED for each in spec.files):
        realign(whole)
    if spec.pool:
        whole.references = [texts for each in rows for texts in each.lists(Role.REFERENCE)]
    runs = None
    if spec.history:
        stems = {table.name: file.stem for table, file in zip(tables, inputs, strict=True)}
        runs, whole = runs_of(parts, joined, spec, stems)
        joined = replace(joined, part=whole)
    missing = MissingOutputs.of(
        whole, one_of(Missing, spec.missing, "way to treat missing outputs")
    )
    if len(missing.left_out) == whole.size:
        raise account.nothing_left(whole, missing)
    corpus = corpus_of(whole, missing, spec)
    corpus = corpus.with_runs(runs) if runs else corpus
    reading = Reading(
        spec,
        account.summary(corpus, spec, parts, joined, missing),
        (*account.notes(tables, spec), *account.removed(corpus)),
        (
            *(guess for file in inputs for guess in file.opened.encoding_guess),
            *(warning for table in tables for warning in table.warnings),
            *account.warnings(parts, joined, missing),
            *account.kept(corpus),
        ),
        absent=len(set(chain(*missing.absent.values()))),
        failed=sum(map(len, missing.failed.values())),
        left_out=len(missing.left_out),
        questions=whole.size,
    )
    return corpus.with_reading(reading)


def _check_roles(rows: list[TableRows]) -> None:
    if not any(each.having(Role.OUTPUT) for each in rows):
        raise InputError("There are references but no system's output to score.")
    references = [column for each in rows for column in each.having(Role.REFERENCE)]
    if references and not any(map(_filled_length, references)):
        empty = listed(column.file or quoted(column.title) for column in references)
        verb = "is" if len(references) == 1 else "are"
        raise InputError(f"There are no references: {empty} {verb} empty.")


def _parts(
    inputs: Sequence[InputFile], tables: list[Table], spec: ReadSpec
) -> tuple[list[Part], list[Join], int]:
    """A part for each table, and one for all line files, with its join and the one that leads."""
    specs = [_without_references(each) if spec.pool else each for each in spec.files]
    used = [at for at, each in enumerate(specs) if set(each.columns.values()) != {Role.IGNORE}]
    used = [at for at in used if not spec.pool or specs[at].role != Role.REFERENCE]
    parts = {
        at: part_of(
            _outputs_only(tables[at], specs[at]) if spec.pool else tables[at],
            specs[at],
            bool(spec.history),
        )
        for at in used
        if tables[at].lines is not None
    }
    _name_systems(parts, inputs, specs, is_alone=len(tables) == 1)
    lead = spec.lead if spec.lead in used else used[0]
    if line_files := [at for at in used if at not in parts]:
        in_order = [part for at, part in parts.items() if at == lead or specs[at].join in _IN_ORDER]
        table = _aligned([tables[at].columns[0] for at in line_files], in_order[:1])
        columns = {name: role for at in line_files for name, role in specs[at].columns.items()}
        splits = {name: how for at in line_files for name, how in specs[at].splits.items()}
        group = Role.ID if {Role.SYSTEM, Role.ID} <= set(columns.values()) else ""
        with_outputs = [at for at in line_files if specs[at].role == Role.OUTPUT]
        first = (with_outputs or line_files)[0]
        parts[first] = part_of(table, FileSpec(columns=columns, splits=splits, group=group))
        lead = first if lead in line_files else lead
        _keep_names_apart(parts)
    order = sorted(parts)
    joins = [one_of(Join, specs[at].join or Join.ORDER, "join") for at in order]
    return [parts[at] for at in order], joins, order.index(lead)


def _without_references(spec: FileSpec) -> FileSpec:
    kept = {n: Role.IGNORE if r == Role.REFERENCE else r for n, r in spec.columns.items()}
    return replace(spec, columns=kept)


def _outputs_only(table: Table, spec: FileSpec) -> Table:
    """Without the last rows, which hold only references of a pool."""
    size = max(_filled_length(c) for c in table.columns if spec.columns[c.name] != Role.IGNORE)
    rows = frozenset(range(size))
    columns = [
        replace(each, cells=each.cells[:size], absent=each.absent & rows, null=each.null & rows)
        for each in table.columns
    ]
    return replace(table, columns=columns)


def _name_systems(
    parts: dict[int, Part], inputs: Sequence[InputFile], specs: list[FileSpec], is_alone: bool
) -> None:
    """A file's one system is named after the file, unless a column names it or it stands alone."""
    counts = Counter(name for part in parts.values() for name in part.outputs)
    for at, part in parts.items():
        stem, spec = inputs[at].stem, specs[at]
        is_named = not {Role.SYSTEM, Role.RUN}.isdisjoint(spec.columns.values())
        if is_alone and (is_named or spec.layout in (TABLE.id, "ragas")):
            continue
        is_named = is_named or _keeps_its_column_name(part, spec)
        if len(part.outputs) == 1 and (not is_named or counts[next(iter(part.outputs))] > 1):
            part.rename_systems([stem])
        elif part.outputs:
            part.rename_systems([f"{stem}/{n}" if counts[n] > 1 else n for n in part.outputs])
    _keep_names_apart(parts)


def _keeps_its_column_name(part: Part, spec: FileSpec) -> bool:
    """A table with references and a column such as "monday" keeps that name as files are added."""
    is_whole = spec.layout == TABLE.id and Role.REFERENCE in spec.columns.values()
    return is_whole and bool(spec.header) and not any(map(is_usual_name, part.outputs))


def _keep_names_apart(parts: dict[int, Part]) -> None:
    names = iter(unique_names([name for part in parts.values() for name in part.outputs]))
    for part in parts.values():
        if (own := [next(names) for _ in part.outputs]) != list(part.outputs):
            part.rename_systems(own)


def _filled_length(column: Column) -> int:
    texts = column.texts
    return next((end for end in range(len(texts), 0, -1) if texts[end - 1].strip()), 0)


def _aligned(columns: list[Column], beside: list[Part]) -> Table:
    """Line files as one table. Blank last lines go, unless another file has text that far down."""
    sizes = {column.file: _filled_length(column) for column in columns}
    sizes |= {part.name: part.size for part in beside}
    longest = max(sizes, key=lambda name: sizes[name])
    size = sizes[longest]
    for column in columns:
        if not column.cells or not size:
            raise InputError(f"{column.file} is empty.")
        if len(column.cells) < size:
            has_words = any(all(" " not in text for text in each.texts) for each in columns)
            advice = (
                "If a file has one word a line, join each segment's words. " if has_words else ""
            )
            raise InputError(
                f"The counts differ: {column.file} has {counted(len(column.cells), 'line')}, but "
                f"{longest} has {size:,}. Line N of every file must be the same segment. "
                f"{advice}Look for a header line, a skipped segment, or a line break inside a text."
            )
    name = listed((column.file for column in columns), most=2)
    return Table(name, [replace(column, cells=column.cells[:size]) for column in columns])
