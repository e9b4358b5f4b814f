"""Ratings and choices, from a table of their own or from columns of the corpus."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..corpus.assembly import RATING_DETAILS
from ..corpus.cells import is_blank
from ..corpus.model import Corpus
from ..corpus.names import as_part_of_a_name
from ..corpus.reading import Format, read_table
from ..corpus.table import Column, File, Table
from ..errors import InputError
from ..wording import counted, listed, quoted
from . import cells
from .cells import Lookup, column_called, missing_column, tidy
from .judgments import DEFAULT_DIMENSION, UNNAMED, WINS, Judgment, Judgments
from .strays import stray_scores

RATING_COLUMNS = ("id", "system", "rater", "dimension", "score")
CHOICE_COLUMNS = ("id", "system_a", "system_b", "rater", "dimension", "winner")
SKIP_UNKNOWN = "--skip-unknown"

_LAYOUT = f"{','.join(RATING_COLUMNS)}, or {','.join(CHOICE_COLUMNS)} for A/B choices"
_SYSTEM_NAMES = {"system", "sys", "model"}
_SCORE_NAMES = {"score", "rating", "human", "human score", "human rating", "value", "grade"}
_WINNER_NAMES = {"winner", "choice", "preference", "preferred"}
_TIES = {"tie", "draw", "equal", "same", "="}
# The Rate page names raters so, which keeps two exports apart even when they are pasted together.
_RATER_OF_STUDY = re.compile(r"(study-[0-9a-f]+)/")


class _Row(NamedTuple):
    place: str
    segment: int
    system: int
    rival: int | None
    rater: str
    dimension: str
    study: str
    text: str


def read_judgments(
    file: File, corpus: Corpus, skip_unknown: bool = False, encoding: str | None = None
) -> list[Judgments]:
    """One for each study in the file."""
    try:
        table = read_table(file, Format(encoding))
    except InputError as error:
        if "contains the separator" in str(error):
            raise InputError(f'{error} So must a score with a decimal comma: "3,5".') from None
        raise
    unknown: list[str] = []
    rows = list(_table_rows(table, corpus, unknown))
    if unknown and not rows:
        raise InputError(f"{unknown[0]} No row fits: are these the ratings of this corpus?")
    if unknown and not skip_unknown:
        more = f" {counted(len(unknown), 'row')} in all do not fit." * (len(unknown) > 1)
        raise InputError(unknown[0] + more, flag=SKIP_UNKNOWN)
    skipped = [f"Skipped {counted(len(unknown), 'row')}. {first}" for first in unknown[:1]]
    return _studies(table.name, corpus, rows, table.notices + skipped)


def judgments_in(corpus: Corpus) -> list[Judgments]:
    """From the corpus's rating columns. One that cannot be used is named, and the others go on."""
    by_column: dict[str, list[_Row]] = {}
    faults: dict[str, str] = {}
    number_of = {name: number for number, name in enumerate(corpus.systems)}
    subjects = {name: _subject(name, corpus) for name in {cell.column for cell in corpus.ratings}}
    for cell in corpus.ratings:
        place = f"Column {quoted(cell.column)}, segment {corpus.ids[cell.segment]}"
        system, dimension = (cell.system, cell.column) if cell.system else subjects[cell.column]
        if not system:
            faults[cell.column] = (
                f"Column {quoted(cell.column)} does not say which system it rates. Put the "
                f"system's name in it, as in {quoted(f'{next(iter(corpus.systems))} score')}."
            )
            continue
        about = cell.rater, cell.dimension or dimension, cell.study
        row = _Row(place, cell.segment, number_of[system], None, *about, cell.text)
        by_column.setdefault(cell.column, []).append(row)
    for name, its_rows in by_column.items():
        try:
            _studies(f"Column {quoted(name)}", corpus, its_rows, [])
        except InputError as error:
            faults[name] = str(error)
    rows = [row for name, its_rows in by_column.items() if name not in faults for row in its_rows]
    if faults and not rows:
        raise InputError(next(iter(faults.values())))
    notes = [f"A column was left out. {fault}" for fault in faults.values()]
    return _studies("The corpus's rating columns", corpus, rows, notes) if rows else []


def _subject(column: str, corpus: Corpus) -> tuple[str, str]:
    """The system and the dimension that a name such as "bart_fluency" stands for."""
    for system in sorted(corpus.systems, key=len, reverse=True):
        rest, found = as_part_of_a_name(system).subn("", column, count=1)
        if found:  # JSON's {"scores": {"bart": 4}} arrives as "bart (2)"
            return system, re.sub(r"\(\d+\)$", "", rest).strip(" _-.:/") or "score"
    return next(iter(corpus.systems)) if len(corpus.systems) == 1 else "", column


def _table_rows(table: Table, corpus: Corpus, unknown: list[str]) -> Iterator[_Row]:
    """Rows that name a segment or a system that the corpus lacks go to `unknown`."""
    ids = cells.id_column(table)
    if ids is None:
        raise missing_column(table, "id", _LAYOUT)
    winners = column_called(table, _WINNER_NAMES)
    sides = _system_columns(table, corpus, is_pairwise=winners is not None)
    details = [column_called(table, names) for names in RATING_DETAILS.values()]
    blank = [""] * len(ids.cells)
    about = list(zip(*(map(tidy, each.texts) if each else blank for each in details), strict=True))
    scores = {"": winners} if winners else _score_columns(table, [ids, *sides, *details])
    texts = {name: column.texts for name, column in scores.items()}
    lookups = [Lookup(corpus.ids, "id"), *[Lookup(list(corpus.systems), "system")] * len(sides)]
    for at, names in enumerate(zip(*(column.texts for column in [ids, *sides]), strict=True)):
        place, numbers = table.place(at), []
        for lookup, name in zip(lookups, names, strict=True):
            if (number := lookup.find(name, place)) is None:
                unknown.append(lookup.complaint(name, place))
                break
            numbers.append(number)
        else:
            system, rival = numbers[1] if sides else 0, numbers[2] if winners else None
            rater, dimension, study = about[at]
            for name, its_texts in texts.items():
                judged = name or dimension or DEFAULT_DIMENSION
                yield _Row(place, numbers[0], system, rival, rater, judged, study, its_texts[at])


def _system_columns(table: Table, corpus: Corpus, is_pairwise: bool) -> list[Column]:
    found = []
    for endings in [(" a", " 1"), (" b", " 2")] if is_pairwise else [("",)]:
        if column := column_called(table, {name + e for name in _SYSTEM_NAMES for e in endings}):
            found.append(column)
        elif is_pairwise or len(corpus.systems) > 1:
            raise missing_column(table, "system" + endings[0].replace(" ", "_"), _LAYOUT)
    return found


def _score_columns(table: Table, taken: Sequence[Column | None]) -> dict[str, Column]:
    """The score column or, failing that, a column of numbers for each dimension."""
    if named := column_called(table, _SCORE_NAMES):
        return {"": named}
    numeric = {
        column.name: column
        for column in table.columns
        if column not in taken
        and (filled := [text for text in column.texts if not is_blank(text)])
        and sum(map(cells.is_number, filled)) > len(filled) / 2
    }
    if not numeric:
        raise missing_column(table, "score", _LAYOUT)
    return numeric


def _studies(title: str, corpus: Corpus, rows: list[_Row], notes: list[str]) -> list[Judgments]:
    blank = [row for row in rows if is_blank(row.text)]
    if len(blank) == len(rows):
        raise InputError(f"{title} has no judgments: every cell for one is empty.")
    if blank:
        notes = [*notes, f"Skipped {counted(len(blank), 'empty cell')}, first at {blank[0].place}."]
    by_study: dict[str, list[_Row]] = {}
    for row in rows:
        if not is_blank(row.text):
            marked = _RATER_OF_STUDY.match(row.rater)
            by_study.setdefault(row.study or (marked[1] if marked else ""), []).append(row)
    studies = []
    for study, its_rows in by_study.items():
        place_of = _entries(corpus, its_rows)
        repeats = len(its_rows) - len(place_of)
        its_notes = notes + [f"{counted(repeats, 'repeated row')} counted once."] * bool(repeats)
        name = f"{title}: {study or 'no study'}" if len(by_study) > 1 else title
        studies.append(Judgments(name, corpus, list(place_of), its_notes, stray_scores(place_of)))
    return studies


def _entries(corpus: Corpus, rows: list[_Row]) -> dict[Judgment, str]:
    """Each with its place in the file."""
    decimal_commas = cells.has_decimal_commas(row.text for row in rows)
    names = list(corpus.systems)
    seen: dict[object, tuple[Judgment, str]] = {}
    slots: Counter[object] = Counter()
    spellings: dict[str, str] = {}
    for row in rows:
        dimension = spellings.setdefault(cells.keyword(row.dimension), row.dimension)
        subject = row.segment, row.system, row.rival, dimension
        slots[subject] += 1
        rater = row.rater or f"{UNNAMED}{slots[subject]}"
        value = (
            cells.score_in(row.text, row.place, decimal_commas)
            if row.rival is None
            else _win(row, names[row.system], names[row.rival])
        )
        entry = Judgment(row.segment, row.system, rater, dimension, value, row.rival)
        earlier, place = seen.setdefault((subject, rater), (entry, row.place))
        if earlier != entry:
            raise InputError(
                f"{row.place}: {quoted(rater)} judged the same output otherwise at {place}. "
                'Keep one of the two or, if they are from two studies, add a column "study".'
            )
    return dict(seen.values())


def _win(row: _Row, first: str, second: str) -> float:
    if first == second:
        raise InputError(f"{row.place}: {quoted(first)} is compared with itself.")
    word = cells.keyword(tidy(row.text))
    # The letters come last, so they mean the sides even where systems are called A and B.
    meanings = {cells.keyword(first): WINS["a"], cells.keyword(second): WINS["b"]}
    meanings |= dict.fromkeys(_TIES, WINS["tie"])
    meanings |= {f"{kind}{side}": WINS[side] for kind in ("", "system_", "model_") for side in "ab"}
    if word not in meanings:
        raise InputError(
            f"{row.place}: the winner {quoted(row.text)} is none of "
            f"{listed(['a', 'b', 'tie', quoted(first), quoted(second)])}."
        )
    return meanings[word]
