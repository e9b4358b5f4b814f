"""Builds studies from cells of ratings or choices, wherever they were found."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.wording import counted, listed, quoted
from ..reading import names
from ..reading.cells import is_blank, tidied
from ..reading.numbers import numbers_of
from ..reading.rating_words import rating_values
from .judgments import UNNAMED, WINS, Judgment, Judgments
from .off_scale import off_scale

_TIES = {"tie", "draw", "equal", "same", "=", "tie (bothbad)"}
# The Rate page names raters so, which keeps two exports apart even when they are pasted together.
RATER_OF_STUDY = re.compile(r"(study-[0-9a-f]+)/")
_TOP_OF_A_SCALE = 10


class Entry(NamedTuple):
    place: str
    segment: int
    system: int
    rival: int | None
    rater: str
    dimension: str
    study: str
    text: str
    is_rank: bool = False  # then lower is better
    is_rating: bool = True  # False for a column that is only known to be numeric


def studies_of(title: str, corpus: Corpus, rows: list[Entry], notes: list[str]) -> list[Judgments]:
    blank = [row for row in rows if is_blank(row.text)]
    if len(blank) == len(rows):
        raise InputError(f"{title} has no judgments: every cell for one is empty.")
    notes = list(notes)
    if blank:
        notes.append(f"Skipped {counted(len(blank), 'empty cell')}, first at {blank[0].place}.")
    if ranks := dict.fromkeys(quoted(row.dimension) for row in rows if row.is_rank):
        notes.append(f"In {listed(ranks)}, lower is taken as better, so its sign is turned.")
    by_study: dict[str, list[Entry]] = {}
    for row in rows:
        if not is_blank(row.text):
            marked = RATER_OF_STUDY.match(row.rater)
            by_study.setdefault(row.study or (marked[1] if marked else ""), []).append(row)
    studies = []
    for study, its_rows in by_study.items():
        its_notes = list(notes)
        place_of = _judgments(corpus, its_rows, its_notes)
        if repeats := len(its_rows) - len(place_of):
            its_notes.append(f"{counted(repeats, 'repeated row')} counted once.")
        name = f"{title}: {study or 'no study'}" if len(by_study) > 1 else title
        entries, unsure = list(place_of), _unsure_dimensions(its_rows, list(place_of))
        sure = {entry: place for entry, place in place_of.items() if entry.dimension not in unsure}
        studies.append(
            Judgments(name, corpus, entries, its_notes, (), unsure, off_scale=off_scale(sure))
        )
    return studies


def _unsure_dimensions(rows: list[Entry], entries: list[Judgment]) -> frozenset[str]:
    """The dimensions that may not be ratings.

    If that is true of all, and just one is on a scale such as 1 to 5, that one counts as a rating.
    """
    unsure = {row.dimension for row in rows if not row.is_rating}
    if any(row.is_rating for row in rows):
        return frozenset(unsure)
    fractional = {e.dimension for e in entries if abs(e.value) > _TOP_OF_A_SCALE or e.value % 0.5}
    scales = {
        n for n in unsure - fractional if names.may_be_rated(n) and not names.names_a_grade(n)
    }
    return frozenset(unsure - scales if len(scales) == 1 else unsure)


def _keyword(text: str) -> str:
    """Normalises a word's case and character width, for matching."""
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".")


def _ratings(rows: list[Entry], notes: list[str]) -> list[float]:
    """Each row's number. A dimension may be rated in words, and `notes` then says how they count."""
    texts: dict[str, set[str]] = {}
    for row in rows:
        texts.setdefault(row.dimension, set()).add(row.text)
    words = {dimension: rating_values(each) or {} for dimension, each in texts.items()}
    for values in filter(None, words.values()):
        pairs = (
            f"{quoted(text)} as {values[text]:g}" for text in sorted(values, key=values.__getitem__)
        )
        notes.append(f"Read {listed(pairs, most=7)}.")
    written = [str(words[row.dimension].get(row.text, row.text)) for row in rows]
    return numbers_of(written, lambda at: rows[at].place)


def _judgments(corpus: Corpus, rows: list[Entry], notes: list[str]) -> dict[Judgment, str]:
    """The entries as judgments, each with its place in the file."""
    systems = list(corpus.systems)
    if rows[0].rival is None:
        values = _ratings(rows, notes)
    else:
        values = [_win(row, systems[row.system], systems[row.rival or 0]) for row in rows]
    seen: dict[object, tuple[Judgment, str]] = {}
    slots: Counter[object] = Counter()
    spellings: dict[str, str] = {}
    for row, value in zip(rows, values, strict=True):
        dimension = spellings.setdefault(_keyword(row.dimension), row.dimension)
        subject = row.segment, row.system, row.rival, dimension
        slots[subject] += 1
        rater = row.rater or f"{UNNAMED}{slots[subject]}"
        signed = -value if row.is_rank else value
        entry = Judgment(row.segment, row.system, rater, dimension, signed, row.rival)
        earlier, place = seen.setdefault((subject, rater), (entry, row.place))
        if earlier != entry:
            raise InputError(
                f"{row.place}: {quoted(rater)} judged the same output otherwise at {place}. "
                'Keep one of the two or, if they are from two studies, add a column "study".'
            )
    return dict(seen.values())


def _win(row: Entry, first: str, second: str) -> float:
    if first == second:
        raise InputError(f"{row.place}: {quoted(first)} is compared with itself.")
    word = _keyword(tidied(row.text).removeprefix("'"))
    # The letters come last, so they mean the sides even where systems are called A and B.
    meanings = {_keyword(first): WINS["a"], _keyword(second): WINS["b"]}
    meanings |= dict.fromkeys(_TIES, WINS["tie"])
    meanings |= {f"{kind}{side}": WINS[side] for kind in ("", "system_", "model_") for side in "ab"}
    if word not in meanings:
        raise InputError(
            f"{row.place}: the winner {quoted(row.text)} is none of "
            f"{listed(['a', 'b', 'tie', quoted(first), quoted(second)])}."
        )
    return meanings[word]
