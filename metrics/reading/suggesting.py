"""Looks at a corpus's files and suggests how to read them. All guessing starts here."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..core.read_spec import FileSpec, ReadSpec
from ..errors import InputError
from ..garbage import collector_paused
from ..wording import listed, quoted
from .cells import as_list
from .file_spec import one_of
from .layouts import LAYOUTS
from .layouts.plain import GROUPS, LINES, TABLE, header_names, reference_groups
from .long_form import long_form_roles, repeat_roles
from .matching import suggest_joins, with_keys_by_value
from .names import role_by_file_name, role_by_name, words_of
from .opened import Format
from .roles import guess_roles
from .rows import PRINTED_LIST
from .table import Column, Role, Table
from .tabling import Source, layout_named

_BETWEEN_REFERENCES = ("|||", " || ", " | ", "<sep>", "[SEP]", "*#")


@collector_paused()
def suggest(
    sources: Sequence[Source], asked: ReadSpec, columns: Mapping[str, str] | None = None
) -> ReadSpec:
    """Fills in all that `asked` leaves open. `columns` are roles for any file that has them."""
    columns = columns or {}
    guesses: list[str] = []
    specs = []
    for source, its_own in zip(sources, asked.files, strict=True):
        spec = _with_format(source, its_own, is_alone=len(sources) == 1)
        guesses += source.opened.guesses(its_own, spec)
        specs.append(spec)
    specs = _with_chosen_columns(sources, specs, columns)
    given, specs = specs, _with_file_roles(sources, specs)
    for source, before, spec in zip(sources, given, specs, strict=True):
        is_guessed = not before.role and not before.columns and spec.layout == LINES.id
        if is_guessed and spec.role != Role.OUTPUT:
            guesses.append(f"By its name, {source.opened.name} holds the {spec.role}s.")
    if not asked.pool:
        specs = _with_reference_groups(sources, specs, asked.files)
    has_reference_file = any(spec.role == Role.REFERENCE for spec in specs)
    chosen = [set(spec.columns) for spec in specs]
    for at, source in enumerate(sources):
        specs[at] = _with_roles(source.table(specs[at]), specs[at], has_reference_file, guesses)
    tables = [source.table(spec) for source, spec in zip(sources, specs, strict=True)]
    specs = with_keys_by_value(tables, specs, chosen)
    specs = _with_splits(tables, specs, guesses)
    specs, lead = suggest_joins(tables, specs, asked.pool, guesses)
    return replace(asked, files=tuple(specs), lead=lead, guesses=tuple(guesses))


def _with_format(source: Source, asked: FileSpec, is_alone: bool) -> FileSpec:
    opened = source.opened
    layout = layout_named(
        asked.layout or next(n for n, each in LAYOUTS.items() if each.fits(opened))
    )
    if is_alone and not asked.layout and layout.id in (LINES.id, "kaldi"):
        # One file of lines has no references, so a table is the likelier reading.
        has_tabs = bool(opened.head) and all("\t" in line for line in opened.head[:5])
        is_table = opened.format == Format.JSON or has_tabs or header_names(opened)
        layout = TABLE if is_table or asked.header is not None else layout
    if layout.is_table:
        return replace(opened.suggest(asked), layout=layout.id)
    encoding = opened.encoding if opened.is_text else None
    return replace(
        asked, name=opened.name, layout=layout.id, encoding=encoding, header=None, sheet=None
    )


def _with_chosen_columns(
    sources: Sequence[Source], specs: list[FileSpec], columns: Mapping[str, str]
) -> list[FileSpec]:
    """Hands each choice to the files that have its column. "a.csv:text" names one file's."""
    chosen = [dict(spec.columns) for spec in specs]
    for name, role in columns.items():
        one_of(Role, role)
        prefix, _, rest = name.partition(":")
        named = [
            at
            for at, each in enumerate(sources)
            if rest and prefix in (each.stem, each.opened.name, each.opened.path.name)
        ]
        name, tables, taken = rest if named else name, [], False
        for at in named or range(len(sources)):
            table = sources[at].table(replace(specs[at], columns=chosen[at] | {name: role}))
            tables.append(table)
            # Line files are numbered as if they were the columns of one table.
            is_by_number = table.lines is None and name.isdecimal() and name != sources[at].stem
            if name == str(at + 1) if is_by_number else table.column(name):
                chosen[at][sources[at].stem if table.lines is None else name] = role
                taken = True
        if not taken:
            has = listed((each.column_list for each in tables), most=20)
            subject = tables[0].name if len(tables) == 1 else "The input"
            raise InputError(f"{subject} has no column {quoted(name, 80)}. It has {has}.")
    return [replace(spec, columns=each) for spec, each in zip(specs, chosen, strict=True)]


def _with_file_roles(sources: Sequence[Source], specs: list[FileSpec]) -> list[FileSpec]:
    """Finds the files of references and of sources: by name, and failing that by their columns."""
    tables = [source.table(spec) for source, spec in zip(sources, specs, strict=True)]
    held = [
        one_of(Role, spec.role) if spec.role else _chosen_for_lines(table, spec)
        for table, spec in zip(tables, specs, strict=True)
    ]
    if len(specs) > 1:
        found = [
            set(guess_roles(table, None, spec.columns).values()) if table.lines else set()
            for table, spec in zip(tables, specs, strict=True)
        ]
        is_open = [not {Role.REFERENCE, Role.OUTPUT} <= roles for roles in found]
        by_name = _roles_by_file_name(sources, specs)
        held = [
            role or (named if may else None)
            for role, named, may in zip(held, by_name, is_open, strict=True)
        ]
        if Role.REFERENCE not in held:
            for at in _reference_tables(tables, found, held):
                held[at] = Role.REFERENCE
        for at, roles in enumerate(found):
            is_layout_of_sources = specs[at].layout != TABLE.id and Role.SOURCE in roles
            if is_layout_of_sources and not roles & {Role.REFERENCE, Role.OUTPUT}:
                held[at] = Role.SOURCE
    has_reference_file = Role.REFERENCE in held
    return [
        replace(spec, role=role or (Role.OUTPUT if has_reference_file or not t.lines else None))
        for spec, role, t in zip(specs, held, tables, strict=True)
    ]


def _chosen_for_lines(table: Table, spec: FileSpec) -> Role | None:
    return one_of(Role, *spec.columns.values()) if table.lines is None and spec.columns else None


def _roles_by_file_name(sources: Sequence[Source], specs: list[FileSpec]) -> list[Role | None]:
    names = [each.opened.path.name for each in sources]
    roles = list(map(role_by_file_name, names))
    if all(roles) and len(names) > 1:  # "gold-set.ref" and "gold-set.a" share a word
        shared = set.intersection(*(set(words_of(name)) for name in names))
        own = [" ".join(w for w in words_of(name) if w not in shared) for name in names]
        if Role.REFERENCE in map(role_by_file_name, own):
            roles = list(map(role_by_file_name, own))
    return [
        Role.REFERENCE if spec.layout == "kaldi" and source.opened.path.stem == "text" else role
        for source, spec, role in zip(sources, specs, roles, strict=True)
    ]


def _reference_tables(
    tables: list[Table], found: list[set[Role]], held: list[Role | None]
) -> list[int]:
    """Tables with references and no outputs. If all are, "answer" is the output in some."""
    bare = [
        at
        for at, roles in enumerate(found)
        if not held[at] and Role.REFERENCE in roles and Role.OUTPUT not in roles
    ]
    if len(bare) < 2:
        return bare
    certain = [
        at
        for at in bare
        if any(Role.REFERENCE in (c.role, role_by_name(c.name)) for c in tables[at].columns)
    ]
    with_sources = [at for at in bare if Role.SOURCE in found[at]]
    return certain or (with_sources if len(with_sources) == 1 else [])


def _with_reference_groups(
    sources: Sequence[Source], specs: list[FileSpec], asked: Sequence[FileSpec]
) -> list[FileSpec]:
    """Too many lines of references are groups, if there is one between blank lines for each output."""
    pairs = list(zip(sources, specs, strict=True))
    sizes = [len(source.table(spec)) for source, spec in pairs if spec.role == Role.OUTPUT]
    for at, (source, spec) in enumerate(pairs):
        if spec.role == Role.REFERENCE and spec.layout == LINES.id and not asked[at].layout:
            is_too_long = source.opened.text.rstrip().count("\n") >= max(sizes, default=0)
            if (
                is_too_long
                and len(groups := reference_groups(source.opened)) in sizes
                and groups[1:]
            ):
                specs[at] = replace(spec, layout=GROUPS.id)
    return specs


def _with_roles(
    table: Table, spec: FileSpec, has_reference_file: bool, guesses: list[str]
) -> FileSpec:
    if table.lines is None:
        role = _chosen_for_lines(table, spec) or Role(spec.role or Role.OUTPUT)
        return replace(spec, role=role, columns={table.columns[0].name: role})
    roles = guess_roles(table, Role(spec.role) if spec.role else None, spec.columns)
    chosen = {column.name for name in spec.columns if (column := table.column(name))}
    guessed = [column for column in table.columns if column.name not in chosen]
    own = [column for column in guessed if roles[column.name] == Role.REFERENCE]
    if own and has_reference_file and spec.role == Role.OUTPUT:
        roles |= {column.name: Role.IGNORE for column in own}
        guesses.append(f"{table.name} has references too; those of the other file are used.")
    open_columns = [each for each in guessed if not each.role]
    if Role.SAMPLE not in roles.values():
        roles |= repeat_roles(table, roles, open_columns)
    changed, notes = long_form_roles(table, roles, open_columns)
    roles |= changed
    guesses += notes
    guesses += _doubtful_tags(table, guessed, roles)
    return replace(spec, columns=roles)


def _doubtful_tags(table: Table, guessed: list[Column], roles: dict[str, Role]) -> Iterator[str]:
    """Short labels that stand among the systems could be one more."""
    is_among_texts = False
    for column in guessed:
        role = roles[column.name]
        is_among_texts = is_among_texts or role in (Role.REFERENCE, Role.OUTPUT)
        is_named = column.role or column.path[1:] or role_by_name(column.name)
        if (
            role == Role.TAG
            and is_among_texts
            and not is_named
            and Role.SYSTEM not in roles.values()
        ):
            yield (
                f"{table.name}: {quoted(column.name)} holds a few short labels, so it was read as "
                "a tag. If it is a system, give it the role of an output."
            )


def _with_splits(tables: list[Table], specs: list[FileSpec], guesses: list[str]) -> list[FileSpec]:
    """Finds the columns with several texts in a cell, unless the outputs are written so too."""
    pairs = list(zip(tables, specs, strict=True))
    outputs = [
        text
        for table, spec in pairs
        for column in table.columns
        if spec.columns[column.name] == Role.OUTPUT
        for text in column.sample(50)
    ]
    changed = []
    for table, spec in pairs:
        splits = {}
        for column in table.columns:
            role = Role(spec.columns[column.name])
            asked = spec.splits.get(column.name, spec.splits.get(role))
            if how := _split_of(column, role, outputs) if asked is None else asked:
                splits[column.name] = how
            if how and how != PRINTED_LIST and asked is None:
                guesses.append(
                    f"{table.name}: {quoted(column.title)} was split into several references "
                    f"at {quoted(how)}."
                )
        changed.append(replace(spec, splits=splits))
    return changed


def _split_of(column: Column, role: Role, outputs: list[str]) -> str:
    if role not in (Role.REFERENCE, Role.UNITS, Role.SOURCE, Role.OUTPUT) or column.is_object:
        return ""
    sample = column.sample()
    lists = [items for text in sample if text[0] == "[" and (items := as_list(text))]
    if role == Role.OUTPUT:  # Python's quotes, on every row: pandas wrote these, not the model
        is_wrapped = len(lists) == len(sample) > 0 and all(len(items) == 1 for items in lists)
        return PRINTED_LIST if is_wrapped and any(text[1] == "'" for text in sample) else ""
    if role == Role.SOURCE:
        return PRINTED_LIST if column.role and len(lists) == len(sample) > 0 else ""
    answers_are_lists = sum(len(as_list(text) or ()) > 1 for text in outputs) > len(outputs) / 4
    if not answers_are_lists and any(re.match(r"\[\s*['\"]", text) for text in sample) and lists:
        return PRINTED_LIST
    for mark in _BETWEEN_REFERENCES if role == Role.REFERENCE else ():
        marked = [text for text in sample if mark in text and not re.search(r"^\||\n", text)]
        is_plural = column.name.lower().endswith("s") and not column.file
        is_usual = len(marked) > len(sample) / 2 or (is_plural and len(marked) > len(sample) / 10)
        if is_usual and sum(mark in text for text in outputs) <= len(outputs) / 10:
            return mark
    return ""
