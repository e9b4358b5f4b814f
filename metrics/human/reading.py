"""Ratings and choices, from a table of their own or from columns of the corpus."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..core.corpus import Corpus
from ..core.errors import Answer, InputError
from ..core.file import File
from ..core.read_spec import FileSpec
from ..core.wording import counted, quoted
from ..reading.names import as_part_of_a_name, role_by_name
from ..reading.opened import read_table
from ..reading.table import Column, Role, Table
from .columns import (
    RatingRole,
    guess_rating_roles,
    having,
    is_rank,
    is_score_name,
    missing_column,
    rater_in,
)
from .entries import Entry, studies_of
from .judgments import DEFAULT_DIMENSION, Judgments
from .lookup import Lookup, tidy

RATING_COLUMNS = ("id", "system", "rater", "dimension", "score")
CHOICE_COLUMNS = ("id", "system_a", "system_b", "rater", "dimension", "winner")
COLUMNS_TITLE = "The corpus's rating columns"
SKIP_UNKNOWN = "--skip-unknown"

_LAYOUT = f"{','.join(RATING_COLUMNS)}, or {','.join(CHOICE_COLUMNS)} for A/B choices"
_MOST_OTHER_TEXTS = 0.1  # a few may have been garbled on their way to the raters

Subject = tuple[int, int, int | None]  # segment, system, and the rival system of a choice


def read_judgments(
    file: File, corpus: Corpus, skip_unknown: bool = False, asked: FileSpec | None = None
) -> list[Judgments]:
    """Reads a file of ratings or choices, and gives the judgments of each study in it."""
    return judgments_from(*ratings_table(file, asked or FileSpec()), corpus, skip_unknown)


def ratings_table(file: File, asked: FileSpec) -> tuple[Table, FileSpec]:
    """The table, and a spec with each column's role."""
    table, spec = read_table(file, asked)
    return table, replace(spec, columns=guess_rating_roles(table, asked.columns))


def judgments_from(
    table: Table, spec: FileSpec, corpus: Corpus, skip_unknown: bool = False
) -> list[Judgments]:
    subjects, unknown = _subjects(table, spec, corpus)
    if not subjects:
        raise InputError(f"{unknown[0]} No row fits: are these the ratings of this corpus?")
    notes = table.notices + _check_texts(table, spec, corpus, subjects)
    if unknown and not skip_unknown:
        more = f" {counted(len(unknown), 'row')} in all do not fit." if unknown[1:] else ""
        skip = Answer.of("Skip the rows that do not fit", SKIP_UNKNOWN.removeprefix("--"), "")
        is_worth_it = len(unknown) <= len(subjects)
        raise InputError(unknown[0] + more, SKIP_UNKNOWN, [skip] if is_worth_it else [])
    if unknown:
        notes.append(f"Skipped {counted(len(unknown), 'row')}. {unknown[0]}")
    return studies_of(table.name, corpus, list(_entries(table, spec, subjects)), notes)


def _subjects(table: Table, spec: FileSpec, corpus: Corpus) -> tuple[dict[int, Subject], list[str]]:
    """What each row is about, and a complaint for each row that names what the corpus lacks."""
    needed = {RatingRole.ID: "id"}
    if having(table, spec, RatingRole.WINNER):
        needed |= {RatingRole.SYSTEM: "system_a", RatingRole.RIVAL: "system_b"}
    elif len(corpus.systems) > 1 or having(table, spec, RatingRole.SYSTEM):
        needed[RatingRole.SYSTEM] = "system"
    columns = []
    for role, name in needed.items():
        if not (found := having(table, spec, role)):
            raise missing_column(table, name, _LAYOUT, "--human-column")
        columns.append(found[0].texts)
    systems = Lookup(list(corpus.systems), "system")
    lookups = [Lookup(corpus.ids, "id"), systems, systems]
    subjects, unknown = {}, []
    for row, names in enumerate(zip(*columns, strict=True)):
        place, numbers = table.place(row), []
        for lookup, name in zip(lookups, names, strict=False):
            if (number := lookup.find(name, place)) is None:
                unknown.append(lookup.complaint(name, place))
                break
            numbers.append(number)
        else:
            system = numbers[1] if numbers[1:] else 0
            subjects[row] = numbers[0], system, numbers[2] if numbers[2:] else None
    return subjects, unknown


def _check_texts(
    table: Table, spec: FileSpec, corpus: Corpus, subjects: dict[int, Subject]
) -> list[str]:
    """Checks that the texts in a file of ratings are those of the corpus.

    Ids such as 1, 2, 3 fit any corpus. The texts in a file show whose ratings they are.
    """
    outputs, notes = list(corpus.systems.values()), []
    for column in having(table, spec, RatingRole.TEXT):
        role = role_by_name(column.name)
        if role == Role.SOURCE and (not corpus.sources or having(table, spec, RatingRole.TEXT)[1:]):
            continue  # raters are often shown a source in another form
        differing = []
        for row, (segment, system, rival) in subjects.items():
            ours = [outputs[at][segment] for at in (system, rival) if at is not None]
            if role != Role.OUTPUT:
                ours += [
                    *corpus.references[segment],
                    *(corpus.sources or ())[segment : segment + 1],
                ]
            if column.texts[row].strip() and not _is_among(column.texts[row], ours):
                differing.append(row)
        if differing:
            message = (
                f"{table.place(differing[0])}: {quoted(column.name)} is "
                f"{quoted(column.texts[differing[0]])}, which is not the corpus's text for that id. "
                f"The texts differ in {len(differing):,} of {counted(len(subjects), 'row')}."
            )
            if len(differing) > _MOST_OTHER_TEXTS * len(subjects):
                raise InputError(f"{message} These seem to be the ratings of another corpus.")
            notes.append(message)
    return notes


def _is_among(text: str, texts: list[str]) -> bool:
    """Whether a text is one of `texts`, going by its letters and digits alone.

    It may be cut short, or be several references in one.
    """
    given, *ours = (re.sub(r"[\W_]+", "", tidy(each).casefold()) for each in [text, *texts])
    return any(
        given == each or (min(len(given), len(each)) > 20 and (given in each or each in given))
        for each in ours
    )


def _entries(table: Table, spec: FileSpec, subjects: dict[int, Subject]) -> Iterator[Entry]:
    rated = (RatingRole.SCORE, RatingRole.RANK, RatingRole.NUMBER)
    columns: list[Column] = having(table, spec, RatingRole.WINNER)[:1] or [
        column for role in rated for column in having(table, spec, role)
    ]
    if not columns:
        raise missing_column(table, "score", _LAYOUT, "--human-column")
    details = [
        list(map(tidy, found[0].texts))
        if (found := having(table, spec, role))
        else [""] * len(table)
        for role in (RatingRole.RATER, RatingRole.DIMENSION, RatingRole.STUDY)
    ]
    meanings = [(each, spec.columns[each.name], *rater_in(each.name)) for each in columns]
    for row, subject in subjects.items():
        rater, dimension, study = (each[row] for each in details)
        for column, role, its_rater, name in meanings:
            if role == RatingRole.WINNER or is_score_name(name) or (dimension and not columns[1:]):
                name = dimension or DEFAULT_DIMENSION
            yield Entry(
                table.place(row), *subject, its_rater or rater, name, study, column.texts[row],
                is_rank=role == RatingRole.RANK, is_rating=role != RatingRole.NUMBER,
            )  # fmt: skip


def judgments_in(corpus: Corpus, turn_ranks: bool = True) -> list[Judgments]:
    """Reads judgments from the corpus's numeric columns.

    A column that cannot be used is named, and the others are still read.
    """
    by_column: dict[str, list[Entry]] = {}
    faults: dict[str, str] = {}
    number_of = {name: number for number, name in enumerate(corpus.systems)}
    meanings = {
        name: _parse_column_name(name, corpus) for name in {cell.column for cell in corpus.ratings}
    }
    for cell in corpus.ratings:
        place = f"Column {quoted(cell.column)}, segment {corpus.ids[cell.segment]}"
        system, rater, dimension = meanings[cell.column]
        if cell.system:
            system, (rater, dimension) = cell.system, rater_in(cell.column)
        if not system:
            faults[cell.column] = (
                f"Column {quoted(cell.column)} does not say which system it rates. Put the "
                f"system's name in it, as in {quoted(f'{next(iter(corpus.systems))} score')}."
            )
            continue
        entry = Entry(
            place, cell.segment, number_of[system], None, rater or cell.rater,
            cell.dimension or dimension or DEFAULT_DIMENSION, cell.study, cell.text,
            is_rank=turn_ranks and is_rank(cell.column), is_rating=cell.is_rating or bool(rater),
        )  # fmt: skip
        by_column.setdefault(cell.column, []).append(entry)
    for name, entries in by_column.items():
        try:
            studies_of(f"Column {quoted(name)}", corpus, entries, [])
        except InputError as error:
            faults[name] = str(error)
    usable = sorted((name for name in by_column if name not in faults), key=is_rank)
    entries = [entry for name in usable for entry in by_column[name]]
    if faults and not entries:
        raise InputError(next(iter(faults.values())))
    notes = [f"A column was left out. {fault}" for fault in faults.values()]
    return studies_of(COLUMNS_TITLE, corpus, entries, notes) if entries else []


def _parse_column_name(column: str, corpus: Corpus) -> tuple[str, str, str]:
    """The system, rater and dimension that a name such as "bart_fluency_rater1" stands for."""
    spellings = [(name, name) for name in sorted(corpus.systems, key=len, reverse=True)]
    for spelling, system in spellings + _own_parts(list(corpus.systems)):
        rest, found = as_part_of_a_name(spelling).subn("", column, count=1)
        if found:  # JSON's {"scores": {"bart": 4}} arrives as "bart (2)"
            rater, dimension = rater_in(re.sub(r"\(\d+\)$", "", rest).strip(" _-.:/"))
            return system, rater, dimension or "score"
    return next(iter(corpus.systems)) if len(corpus.systems) == 1 else "", *rater_in(column)


def _own_parts(systems: list[str]) -> list[tuple[str, str]]:
    """Each system by the part of its name that the others lack, so "judge_a" finds "answer_a"."""
    parts = [re.split(r"([_ .-])", name) for name in systems]
    shared = set.intersection(*(set(each[::2]) for each in parts))
    own = ["".join(part for part in each if part not in shared).strip("_ .-") for each in parts]
    pairs = [(part, name) for part, name in zip(own, systems, strict=True) if part]
    return sorted(pairs, key=lambda pair: -len(pair[0]))
