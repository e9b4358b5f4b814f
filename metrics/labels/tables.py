"""Gold values and predictions in files of their own, joined as a corpus's files are."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.errors import InputError
from ..core.read_spec import Join
from ..core.wording import counted
from ..reading import names
from ..reading.guessing.by_name import guess_by_name
from ..reading.guessing.draft import Draft
from ..reading.guessing.joins import checked_join
from ..reading.guessing.keys import share_ids, usual_join
from ..reading.guessing.neighbours import Neighbours
from ..reading.joining import places_of
from ..reading.parts import Part
from ..reading.table import Column, Role, Table, one_of, unique_names
from .columns import Use, assign_uses, names_gold
from .recognition import columns_for


def joined_tables(gold: Draft, runs: Sequence[Draft]) -> Table:
    """The gold file's columns, and then each other file's predictions and scores."""
    for draft in (gold, *runs):
        guess_by_name(draft)
    for run in runs:
        Neighbours(gold, run).share_keys()
    share_ids(gold, list(runs))
    notices: list[str] = []
    rows_of = {run: _rows_by_place(gold, run, notices) for run in runs}
    kept = [at for at in range(len(gold.table)) if all(at in each for each in rows_of.values())]
    if 2 * len(kept) < len(gold.table):
        raise InputError(
            f"Only {len(kept):,} of the {len(gold.table):,} rows of {gold.table.name} have a "
            "prediction in every file. Are they of the same test set?"
        )
    if lacking := len(gold.table) - len(kept):
        notices.append(f"Left out {counted(lacking, 'row')} that some file has no prediction for.")
    golds = _having(gold, Use.GOLD) or _having(gold, Use.PREDICTED)
    columns = [
        _picked(each, kept, each.name, Role.REFERENCE if [each] == golds else None)
        for each in gold.table.columns
    ]
    for run in runs:
        rows, stem = [rows_of[run][at] for at in kept], run.file.stem
        predicted = _predictions(run)
        for column in predicted:
            name = f"{stem}/{column.name}" if predicted[1:] else stem
            columns.append(_picked(column, rows, name, Role.OUTPUT))
        columns += [_picked(each, rows, each.name, None) for each in _having(run, Use.SCORE)]
    titles = unique_names([each.name for each in columns])
    columns = [replace(each, name=title) for each, title in zip(columns, titles, strict=True)]
    lines = [gold.table.lines[at] if gold.table.lines else at + 1 for at in kept]
    return Table(gold.table.name, columns, lines, gold.table.unit, notices)


def _picked(column: Column, rows: list[int], name: str, role: Role | None) -> Column:
    cells = column.with_exact_numbers().cells
    path = () if role else column.path
    return replace(column, name=name, cells=[cells[at] for at in rows], role=role, path=path)


def _having(draft: Draft, use: Use) -> list[Column]:
    if draft.is_lines:
        return draft.table.columns if use == Use.GOLD else []
    table = replace(draft.table, columns=[c for c in draft.table.columns if c not in draft.ids])
    return columns_for(table, assign_uses(table), use)


def _own_gold(run: Draft) -> list[Column]:
    """In a file of predictions, "label" holds them, unless another column does."""
    golds = _having(run, Use.GOLD) if _having(run, Use.PREDICTED) else []
    return [c for c in golds if names_gold(c.name) or names.plain_name(c.name) in names.LABEL]


def _predictions(run: Draft) -> list[Column]:
    values = _having(run, Use.GOLD) + _having(run, Use.PREDICTED)
    return [each for each in values if each not in _own_gold(run)]


def _rows_by_place(gold: Draft, run: Draft, notices: list[str]) -> dict[int, int]:
    ours, theirs = _part(gold, _having(gold, Use.GOLD)), _part(run, _own_gold(run))
    asked = one_of(Join, run.join, "join") if run.join else None
    join = asked or checked_join(ours, theirs, usual_join(gold, run), notices)
    places = places_of(ours, theirs, join)
    extra = f", without {counted(places.count(None), 'extra row')}" if None in places else ""
    notices.append(f"{theirs.name} was joined to {ours.name} by {join}{extra}.")
    return {place: row for row, place in enumerate(places) if place is not None}


def _part(draft: Draft, golds: list[Column]) -> Part:
    """What a join can go by: each row's id, text and gold value."""
    ids, texts = draft.ids or draft.having(Role.ID), _having(draft, Use.TEXT)[:1]
    keys = ["/".join(map(str.strip, row)) for row in zip(*(c.texts for c in ids), strict=True)]
    references = list(zip(*(each.texts for each in golds[:1]), strict=True))
    sources = texts[0].texts if texts else []
    return Part(draft.table.name, len(draft.table), keys, sources, references, {}, {}, [], [])
