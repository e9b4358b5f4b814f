"""Looks at a corpus's files and suggests how to read them. All guessing starts here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..core.errors import AmbiguousInput, InputError, Setting
from ..core.read_spec import FileSpec, Group, Join, ReadSpec
from ..core.wording import listed, quoted
from .guessing.by_name import guess_by_name
from .guessing.cells import guess_cells
from .guessing.draft import Draft
from .guessing.files import better_layout, guess_file_roles, with_format
from .guessing.history import guess_run_column, join_of_runs, looks_like_history, order_by_dates
from .guessing.joins import checked_join
from .guessing.keys import group_beside, is_shuffled, lead_of, share_ids, usual_join
from .guessing.neighbours import Neighbours
from .guessing.outputs import guess_outputs
from .guessing.references import guess_file_of_texts, guess_unnamed_references
from .guessing.repeats import guess_repeats
from .input_file import InputFile
from .parts import part_of
from .table import Column, Role, Table


def suggest(inputs: Sequence[InputFile], asked: ReadSpec) -> ReadSpec:
    """Fills in all that `asked` leaves open. Raises an AmbiguousInput where a guess is unsure."""
    drafts, lead, others = _guess_columns(inputs, asked)
    for draft in drafts:
        if draft.questions:
            raise _for_similar_files(draft.questions[0], draft, drafts)
    is_history = looks_like_history(drafts) if asked.history is None else asked.history
    _guess_joins(lead, others, is_history)
    for draft in drafts:
        if draft.group == Group.SAMPLES:
            draft.note("rows that repeat a question with another output were read as samples.")
        if draft.holds == Role.OUTPUT and any(each.holds == Role.REFERENCE for each in drafts):
            _leave_out_own_references(draft, lead, others)
    return replace(
        asked,
        files=tuple(each.finished() for each in drafts),
        lead=drafts.index(lead),
        guesses=tuple(note for each in drafts for note in each.notes),
        history=is_history,
        order=asked.order or (order_by_dates(drafts) if is_history else ()),
    )


def suggest_for_added(
    inputs: Sequence[InputFile], asked: ReadSpec, earlier: ReadSpec
) -> ReadSpec | None:
    """Extends `earlier`, a history's spec, to the files that were added since.

    None if they would change an earlier guess, or cannot be read.
    """
    known = len(earlier.files)
    shared = [
        at for at, each in enumerate(earlier.files) if Role.OUTPUT not in each.columns.values()
    ]
    beside = sorted({earlier.lead, *shared, known - 1})
    some = [*beside, *range(known, len(inputs))]
    try:
        files = tuple(asked.files[at] for at in some)
        spec = suggest([inputs[at] for at in some], replace(asked, files=files, history=True))
    except InputError:
        return None
    is_unchanged = list(spec.files[: len(beside)]) == [earlier.files[at] for at in beside]
    if not is_unchanged or not earlier.order == spec.order == asked.order:
        return None
    guesses = tuple(dict.fromkeys(earlier.guesses + spec.guesses))
    return replace(earlier, files=earlier.files + spec.files[len(beside) :], guesses=guesses)


def first_look(inputs: Sequence[InputFile], asked: ReadSpec) -> list[tuple[FileSpec, Table | None]]:
    """Each file's likeliest spec and its table, for the preview of files that cannot be read yet."""
    try:
        return [(each.finished(), each.table) for each in _guess_columns(inputs, asked)[0]]
    except InputError:
        if len(inputs) == 1:
            return [(FileSpec(), None)]
    pairs = zip(inputs, asked.files, strict=False)
    return [first_look([file], ReadSpec((spec,)))[0] for file, spec in pairs]


def with_columns(inputs: Sequence[InputFile], asked: ReadSpec, settings: list[Setting]) -> ReadSpec:
    """Hands each "column" and "cells" setting to the files that have its column."""
    specs = list(asked.files)
    formats = [with_format(*pair, len(specs) == 1) for pair in zip(inputs, specs, strict=True)]
    for option, value, name, file_name in settings:
        tables, is_taken = [], False
        for at, file in enumerate(inputs):
            if file_name and file_name not in file.names:
                continue
            table = file.table(replace(formats[at], columns={**specs[at].columns, name: value}))
            tables.append(table)
            # Line files are numbered as if they were the columns of one table.
            is_by_number = table.lines is None and name.isdecimal() and name != file.stem
            if name == str(at + 1) if is_by_number else table.column(name):
                key = file.stem if table.lines is None else name
                field = "columns" if option == "column" else "splits"
                changed: Any = {field: {**getattr(specs[at], field), key: value}}
                specs[at], is_taken = replace(specs[at], **changed), True
        if not is_taken:
            has = listed((each.column_list for each in tables), most=20)
            subject = tables[0].name if len(tables) == 1 else "The input"
            raise InputError(f"{subject} has no column {quoted(name, 80)}. It has {has}.")
    return replace(asked, files=tuple(specs))


def _guess_columns(
    inputs: Sequence[InputFile], asked: ReadSpec
) -> tuple[list[Draft], Draft, list[Draft]]:
    """Every file's draft; the one that leads; and those that are to be joined to it."""
    drafts = _drafts(inputs, asked)
    _guess_roles(drafts)
    joined = [each for each in drafts if not asked.pool or each.holds != Role.REFERENCE]
    joined = [each for each in joined if not each.is_left_out] or drafts
    lead = lead_of(joined)
    others = [each for each in joined if each is not lead]
    share_ids(lead, others)
    _guess_rows(drafts)
    return drafts, lead, others


def _drafts(inputs: Sequence[InputFile], asked: ReadSpec) -> list[Draft]:
    """Each file in its layout, and with the role that it has as a whole."""
    pairs = list(zip(inputs, asked.files, strict=True))
    drafts = [Draft(file, with_format(file, spec, len(pairs) == 1)) for file, spec in pairs]
    if drafts[1:]:
        guess_file_roles(drafts, list(map(_alone, drafts)))
    has_gold = any(each.holds == Role.REFERENCE for each in drafts)
    for draft in drafts:
        draft.holds = draft.holds or (Role.OUTPUT if has_gold or draft.is_lines else None)
    layouts = [None if asked.pool else better_layout(each, drafts) for each in drafts]
    for at, (file, spec) in enumerate(pairs):
        if layouts[at] and not spec.layout:
            drafts[at] = Draft(
                file, replace(drafts[at].spec, layout=layouts[at], role=drafts[at].holds)
            )
        drafts[at].notes[:0] = file.opened.guesses(spec, drafts[at].spec)
    return drafts


def _alone(draft: Draft) -> Draft:
    """With the roles that its columns would have if it were the only file."""
    alone = Draft(draft.file, replace(draft.spec, role=None))
    if not draft.is_lines and not (draft.holds and draft.spec.layout == "table"):
        _guess_roles([alone])
    return alone


def _guess_roles(drafts: list[Draft]) -> None:
    """Gives every column a role: by names, then in files of references, and last in the runs."""
    for draft in drafts:
        if draft.is_lines:
            draft.give(draft.holds or Role.OUTPUT, *draft.table.columns)
        else:
            guess_by_name(draft)
            guess_run_column(draft)
    tables = [each for each in drafts if not each.is_lines]
    for draft in tables[1:]:
        Neighbours(tables[0], draft).share_keys()
    runs = [each for each in drafts if each.holds in (None, Role.OUTPUT)]
    for draft in tables:
        if draft not in runs:
            guess_file_of_texts(draft, Neighbours(draft, runs[0]) if runs else None)
    gold = next((each for each in drafts if each.holds == Role.REFERENCE), None)
    with_references = [each for each in runs if each.having(Role.REFERENCE)]
    for draft in tables:
        if draft not in runs or draft.is_left_out:
            continue
        other_run = next((Neighbours(draft, each) for each in runs if each is not draft), None)
        if gold:
            its_gold = gold
        elif with_references:
            its_gold = draft if draft in with_references else with_references[0]
        else:
            its_gold = draft
            guess_unnamed_references(draft, other_run)
        beside_gold = Neighbours(draft, its_gold) if its_gold is not draft else None
        reference = _first_references(its_gold)
        if reference and beside_gold:
            reference = beside_gold.aligned(reference)
        guess_outputs(draft, reference, [each for each in (beside_gold, other_run) if each])


def _first_references(draft: Draft) -> Column | None:
    for column in draft.having(Role.REFERENCE):
        cells = [cell if isinstance(cell, str) else "".join(cell[:1]) for cell in column.cells]
        return Column(column.name, cells)
    return None


def _guess_rows(drafts: list[Draft]) -> None:
    """Guesses which rows are one segment, and which cells hold several texts."""
    runs = [each for each in drafts if each.having(Role.OUTPUT)]
    outputs = [text for run in runs for c in run.having(Role.OUTPUT) for text in c.sample(50)]
    for draft in runs:
        if not draft.is_lines:
            guess_repeats(draft)
    for draft in drafts:
        if draft not in runs and not draft.is_lines:
            group_beside(draft, runs)
        guess_cells(draft, outputs)


def _guess_joins(lead: Draft, others: list[Draft], is_history: bool) -> None:
    """Chooses how each of the other files is joined to the lead."""
    if not others:
        return
    ours = part_of(lead.table, lead.finished(), is_history)
    before, is_by_source = ours, False
    for draft in others:
        if draft.join or (lead.is_lines and draft.is_lines):
            draft.join = draft.join or Join.ORDER
            continue
        theirs, usual = part_of(draft.table, draft.finished(), is_history), usual_join(lead, draft)
        if is_history:
            # Once the rows have been renumbered, no later run's ids are those of the lead.
            is_by_source = is_by_source and bool(theirs.sources)
            draft.join = Join.SOURCE if is_by_source else join_of_runs(before, theirs, usual)
            before = theirs if ours.outputs and theirs.outputs else before
        draft.join = draft.join or checked_join(ours, theirs, usual, draft.notes)
        is_by_source = draft.join == Join.SOURCE
        for each in (ours, theirs):
            if draft.join == Join.ORDER and each.outputs and is_shuffled(each):
                draft.notes.append(
                    f"{each.name} was matched by the order of its rows, though its ids are not in "
                    "order."
                )


def _leave_out_own_references(run: Draft, lead: Draft, others: list[Draft]) -> None:
    """Ignores a run's own references beside a file of them, unless the files are joined by them."""
    joins = [each.join for each in others] if run is lead else [run.join]
    own = [each for each in run.having(Role.REFERENCE) if each not in run.chosen]
    if own:
        run.notes.append(f"{run.table.name} has references too; those of the other file are used.")
    if Join.REFERENCE not in joins:
        run.give(Role.IGNORE, *own)


def _for_similar_files(question: AmbiguousInput, draft: Draft, drafts: list[Draft]) -> InputError:
    """Applies each answer to all files that have the column and the same role, and to no others."""

    def spread(setting: Setting) -> Iterator[Setting]:
        having = [
            each for each in drafts if not each.is_lines and each.table.column(setting.column)
        ]
        alike = [each for each in having if each.holds == draft.holds]
        for file in [""] if alike == having else [each.table.name for each in alike]:
            yield setting._replace(file=file)

    question.answers = [
        replace(answer, settings=tuple(new for old in answer.settings for new in spread(old)))
        for answer in question.answers
    ]
    return question
