"""Reads a run's corpus from its saved files. Guesses are made once, and then kept in the run."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, replace

from ..core.corpus import Corpus, RatingCell
from ..core.file import File
from ..core.read_spec import FileSpec, ReadSpec
from ..errors import InputError
from ..reading.assembly import assemble
from ..reading.suggesting import suggest
from ..reading.table import Role, Table
from ..reading.tabling import Source, sources_of
from ..store.codec import encoded
from ..store.files import StoredFile
from ..store.workspace import Workspace
from .model import Run, Way

REFERENCE_BOX, SYSTEM_BOX = "references", "system"  # how the names of pasted lines start


@dataclass(frozen=True)
class Attempt:
    """As much as could be done: each file's spec and table, and then a corpus or the cause."""

    tables: tuple[tuple[FileSpec, Table | None], ...] = ()
    corpus: Corpus | None = None
    error: InputError | None = None


def files_to_read(run: Run) -> list[StoredFile]:
    """Of pasted lines, the first box of each kind always counts, so that an empty one is named."""
    files = list(run.inputs.files)
    if run.way != Way.LINES or not files:
        return files
    firsts = [StoredFile.of(File(f"{stem}-1.txt", b"")) for stem in (REFERENCE_BOX, SYSTEM_BOX)]
    by_name = {file.name: file for file in (*firsts, *files)}
    return [by_name[name] for name in sorted(by_name)]


def asked_spec(run: Run) -> ReadSpec:
    """What the user has said about reading the run's files."""
    specs = []
    for file in files_to_read(run):
        spec = run.inputs.asked_for(file.key)
        if run.way == Way.LINES:
            is_reference = file.name.startswith(REFERENCE_BOX)
            spec = replace(spec, role=Role.REFERENCE if is_reference else Role.OUTPUT)
        specs.append(spec)
    return replace(run.options, files=tuple(specs))


def reading_key(run: Run) -> str:
    """Changes whenever the run would be read differently."""
    written = json.dumps(encoded([files_to_read(run), asked_spec(run)]), sort_keys=True)
    return hashlib.sha256(written.encode()).hexdigest()


def read_run(workspace: Workspace, run: Run) -> Attempt:
    key, asked, attempt = reading_key(run), asked_spec(run), Attempt()
    sources: list[Source] = []
    try:
        files = list(map(workspace.file, files_to_read(run)))
        if run.way == Way.FOUND:
            found = _corpus_in(files[0])
            run.summary = found.summary
            return Attempt(corpus=found)
        spec = run.spec if run.spec_is_for == key else None
        sources = sources_of(files, (spec or asked).files)
        spec = spec or suggest(sources, asked)
        tables = [
            (each, source.table(each)) for source, each in zip(sources, spec.files, strict=True)
        ]
        attempt = replace(attempt, tables=tuple(tables))
        corpus = assemble(sources, spec)
    except InputError as error:
        tables_alone = attempt.tables or tuple(map(_table_alone, sources, asked.files))
        return replace(attempt, tables=tables_alone, error=error.with_traceback(None))
    if key == reading_key(run):  # else another tab has changed the run meanwhile
        run.spec, run.spec_is_for, run.summary = spec, key, corpus.summary
        _note_systems(run, list(corpus.systems))
    return replace(attempt, corpus=corpus)


def _note_systems(run: Run, systems: list[str]) -> None:
    """A system that a file has added is compared with the one that came last before it."""
    earlier = [name for name in run.systems if name in systems]
    added = [name for name in systems if name not in earlier]
    has_grown = set(run.systems_came_from) < {file.name for file in run.inputs.files}
    if earlier and added and has_grown and run.way == Way.FILES:
        turned = {"baseline": earlier[-1], "system": added[-1], "only": "", "page": 0}
        run.view = run.view | turned
    run.systems, run.systems_came_from = earlier + added, [file.name for file in run.inputs.files]


def _table_alone(source: Source, asked: FileSpec) -> tuple[FileSpec, Table | None]:
    """For the preview, where files that cannot be joined are given their columns' roles."""
    with suppress(InputError):
        (spec,) = suggest([source], ReadSpec((asked,))).files
        return spec, source.table(spec)
    return FileSpec(), None


def corpus_as_file(corpus: Corpus, name: str) -> File:
    """For a corpus that did not come from the user's files."""
    references = corpus.references[0] if corpus.pool else corpus.references
    fields = "systems ids sources tags pool ratings units finish_reasons".split()
    written = {"references": references} | {each: getattr(corpus, each) for each in fields}
    written |= {"systems": corpus.outputs_with_reasoning(), "clean": bool(corpus.as_written)}
    return File(name, json.dumps(encoded(written)).encode())


def _corpus_in(file: File) -> Corpus:
    fields = json.loads(file.data)
    ratings = [RatingCell(*cell) for cell in fields["ratings"]]
    return Corpus(**{"clean": False} | fields | {"ratings": ratings})
