"""Guesses which rows are one segment: within a table, and between several files."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.read_spec import FileSpec, Join
from .cells import loose_id, natural_order, tidied
from .file_spec import one_of
from .names import names_documents
from .rows import Rows
from .table import Column, Role, Table


def with_keys_by_value(
    tables: list[Table], specs: list[FileSpec], chosen: list[set[str]]
) -> list[FileSpec]:
    """A column before a file's texts is an id, or the source, if it holds another file's."""
    if sum(table.lines is not None for table in tables) < 2:
        return specs
    rows = [Rows(table, spec) for table, spec in zip(tables, specs, strict=True)]
    specs = list(specs)
    for role in (Role.ID, Role.SOURCE):
        lacking = [at for at, each in enumerate(rows) if each.table.lines and not each.having(role)]
        known = [_id_values(c) for each in rows for c in each.having(role)] if lacking else []
        for at in lacking:
            texts = rows[at].having(Role.REFERENCE) + rows[at].having(Role.OUTPUT)
            last = max((tables[at].columns.index(each) for each in texts), default=0)
            for column in tables[at].columns[:last]:
                its_role = specs[at].columns[column.name]
                if column.name in chosen[at] or its_role in (Role.ID, Role.REFERENCE, Role.SYSTEM):
                    continue
                values = _id_values(column)
                is_key = len(values) > max(1, len(tables[at]) / 2)
                if is_key and any(len(values & theirs) > 0.8 * len(values) for theirs in known):
                    specs[at] = replace(specs[at], columns={**specs[at].columns, column.name: role})
                    break
    return specs


def suggest_joins(
    tables: list[Table], specs: list[FileSpec], is_pool: bool, guesses: list[str]
) -> tuple[list[FileSpec], int]:
    """Fills in each file's grouping and join. Also returns the file that leads."""
    if len(tables) == 1:
        return [_grouped_alone(tables[0], specs[0], guesses)], 0
    specs = list(specs)
    rows = [Rows(table, spec) for table, spec in zip(tables, specs, strict=True)]
    joined = [at for at, spec in enumerate(specs) if not is_pool or spec.role != Role.REFERENCE]
    lead = _lead(rows, joined or [0])
    others = [at for at in joined if at != lead]
    id_columns = _shared_ids(rows[lead], [rows[at] for at in others])
    for at, columns in zip([lead, *others], id_columns, strict=True):
        if columns:
            specs[at] = _with_ids(specs[at], columns)
    for at, columns in zip(others, id_columns[1:], strict=True):
        asked = specs[at].join
        join = one_of(Join, asked, "join") if asked else _join(rows[lead], rows[at], columns)
        if (
            join == Join.ID
            and not asked
            and _ids_mislead(rows[lead], rows[at], id_columns[0], columns)
        ):
            join = Join.SOURCE
            guesses.append(
                f"{tables[at].name} gives its ids to other sources than {tables[lead].name} does, "
                "so they were joined by source."
            )
        specs[at] = replace(specs[at], join=join)
    joins = {specs[at].join for at in others}
    for at, each in enumerate(rows):
        its_joins = joins if at == lead else {specs[at].join}
        specs[at] = _grouped_beside(each, specs[at], its_joins, rows, guesses)
        if Join.ORDER in its_joins and each.having(Role.OUTPUT) and _is_shuffled(each):
            guesses.append(
                f"{each.table.name} was matched to the others by the order of its rows, though "
                "its ids are not in order."
            )
    return specs, lead


def _lead(rows: list[Rows], among: list[int]) -> int:
    """The first table of references, unless only other tables have ids to match each other by."""
    keyed = [at for at in among if rows[at].having(Role.ID) or _sources(rows[at])]
    gold = [at for at in among if rows[at].having(Role.REFERENCE)]
    if keyed_gold := [at for at in gold if at in keyed]:
        return keyed_gold[0]
    if len(keyed) > 1:
        return max(keyed, key=lambda at: len(rows[at].table))
    return (gold or among)[0]


def _sources(rows: Rows) -> set[str]:
    if rows.table.lines is None:
        return set()
    return set(map(tidied, rows.joined(Role.SOURCE, "\n"))) - {""}


def _id_values(column: Column) -> set[str]:
    return {loose_id(text.strip()) for text in set(column.texts)} - {""}


def _is_row_number(column: Column) -> bool:
    """pandas' index, which says where a row was in its own file and no more."""
    return column.name.lower().startswith(("column ", "unnamed"))


def _shared_ids(lead: Rows, others: list[Rows]) -> list[list[Column]]:
    """For the lead and each other file, the id columns that hold the same values, in one order."""
    ours = {column: _id_values(column) for column in lead.having(Role.ID)}
    matches: list[dict[Column, Column]] = []
    for other in others:
        theirs = {column: _id_values(column) for column in other.having(Role.ID)} if ours else {}
        pairs = [
            ((a.name.lower() == b.name.lower(), not _is_row_number(a), not _is_row_number(b)), share, a, b)
            for a, values in ours.items()
            for b, its_values in theirs.items()
            if (share := len(values & its_values) / max(1, min(len(values), len(its_values))))
        ]  # fmt: skip
        match: dict[Column, Column] = {}
        for _, _, a, b in sorted(pairs, key=lambda p: (p[1] > 0.5, *p[0], p[1]), reverse=True):
            if a not in match and b not in match.values():
                match[a] = b
        matches.append(match)
    matched = [match for match in matches if match]
    shared = [a for a in (matched[0] if matched else ()) if all(a in each for each in matched)]
    shared = [a for a in shared if not _is_row_number(a)] or shared
    # Further columns are part of the id only if they have one name, as doc_id and seg_id do.
    shared = shared[:1] + [
        a for a in shared[1:] if all(each[a].name.lower() == a.name.lower() for each in matched)
    ]
    if whole := [a for a in shared if len(ours[a]) == len(lead.table)]:
        shared = whole[:1]
    shared.sort(key=lead.table.columns.index)
    return [shared, *([match[a] for a in shared] if match else [] for match in matches)]


def _with_ids(spec: FileSpec, columns: Sequence[Column]) -> FileSpec:
    """Makes these columns, in this order, the only ids."""
    ids = dict.fromkeys((column.name for column in columns), str(Role.ID))
    rest = {name: role for name, role in spec.columns.items() if name not in ids}
    for name in [name for name, role in rest.items() if role == Role.ID]:
        rest[name] = Role.TAG if names_documents(name) else Role.IGNORE
    return replace(spec, columns=ids | rest)


def _join(lead: Rows, other: Rows, id_columns: list[Column]) -> Join:
    if id_columns and not _is_row_number(id_columns[0]):
        return Join.ID
    ours, theirs = _sources(lead), _sources(other)
    if len(ours & theirs) > min(len(ours), len(theirs)) / 2 and len(ours) > 1:
        return Join.SOURCE
    if lead.having(Role.OUTPUT) and other.having(Role.OUTPUT):
        ours, theirs = (set(each.joined(Role.REFERENCE, "\n")) for each in (lead, other))
        is_in_order = lead.joined(Role.REFERENCE, "\n") == other.joined(Role.REFERENCE, "\n")
        if ours & theirs and not is_in_order and len(ours) > 0.9 * len(lead.table):
            return Join.REFERENCE
    # Ids with nothing in common are refused: such files are seldom of one test set.
    has_ids = [any(not _is_row_number(c) for c in each.having(Role.ID)) for each in (lead, other)]
    return Join.ID if id_columns or all(has_ids) else Join.ORDER


def _ids_mislead(lead: Rows, other: Rows, our_ids: list[Column], their_ids: list[Column]) -> bool:
    """Whether two files have the same sources under other ids, as after shuffling and renumbering."""
    if not (their_ids and lead.having(Role.SOURCE) and other.having(Role.SOURCE)):
        return False

    def pairs(rows: Rows, ids: list[Column]) -> set[tuple[str, ...]]:
        keys = ((loose_id(text.strip()) for text in column.texts) for column in ids)
        return set(zip(map(tidied, rows.joined(Role.SOURCE, "\n")), *keys, strict=True))

    ours, theirs = pairs(lead, our_ids), pairs(other, their_ids)
    shared_sources = {pair[0] for pair in ours} & {pair[0] for pair in theirs}
    return len(shared_sources) > len(theirs) / 2 and len(ours & theirs) < 0.9 * len(shared_sources)


def _grouped_alone(table: Table, spec: FileSpec, guesses: list[str]) -> FileSpec:
    """Rows with one id, or one source, are one segment if they repeat its outputs."""
    rows = Rows(table, spec)
    if spec.group is not None or table.lines is None:
        return spec
    if rows.having(Role.SYSTEM) or rows.having(Role.SAMPLE):
        return replace(spec, group=Role.ID if rows.having(Role.ID) else "")
    role = Role.ID if rows.having(Role.ID) else Role.SOURCE
    keys = rows.ids() or rows.joined(role, "\n")
    count = len(set(keys))
    if count == len(keys) or (role == Role.SOURCE and count > len(keys) / 2):
        return replace(spec, group="")
    outputs, references = rows.joined(Role.OUTPUT, "\n"), rows.joined(Role.REFERENCE, "\n")
    repeats_outputs = len(set(zip(keys, outputs, strict=False))) == count
    adds_references = len(set(zip(keys, references, strict=False))) > count
    if not repeats_outputs or "" in keys or (role == Role.SOURCE and not adds_references):
        return replace(spec, group="")
    guesses.append(f"{table.name}: rows with the same {role} were read as one segment.")
    return replace(spec, group=role)


def _grouped_beside(
    rows: Rows, spec: FileSpec, joins: set[str | None], everyone: list[Rows], guesses: list[str]
) -> FileSpec:
    if spec.group is not None or rows.table.lines is None:
        return spec
    is_long = rows.having(Role.SYSTEM) or rows.having(Role.SAMPLE)
    if Join.ID in joins or (is_long and rows.having(Role.ID)):
        return replace(spec, group=Role.ID)
    if rows.having(Role.OUTPUT):
        return replace(spec, group="")
    # A table of references may have a row for each. Then some column has a value for each output.
    outputs = [each for each in everyone if each.having(Role.OUTPUT)]
    sizes = {len(each.table) // max(1, len(set(each.joined(Role.SYSTEM, "")))) for each in outputs}
    if len(rows.table) in sizes:
        return replace(spec, group="")
    keys = rows.having(Role.ID) + rows.having(Role.TAG) + rows.having(Role.NUMBER)
    if Join.SOURCE in joins or len(_sources(rows)) in sizes:
        spec = replace(spec, group=Role.SOURCE)
    elif key := next((each for each in keys if len(set(each.texts)) in sizes), None):
        spec = replace(_with_ids(spec, [key]), group=Role.ID)
    else:
        return replace(spec, group="")
    if Join.SOURCE not in joins:
        guesses.append(f"{rows.table.name}: rows with the same {spec.group} are one segment.")
    return spec


def _is_shuffled(rows: Rows) -> bool:
    """Whether its ids are numbered, and it does not follow their numbers."""
    ids = list(dict.fromkeys(rows.ids()))
    stems = {name.rstrip("0123456789") for name in ids}
    return len(stems) == 1 and ids != sorted(ids, key=natural_order)
