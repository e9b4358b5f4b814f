"""Saved studies, and who may do what with them.

A `browser` is a secret that one browser holds. With a study's invitation it may answer, and
read its own answers. Only a study's owners and the host may read everyone's, or delete it.
"""

import json
import secrets
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core.corpus import Corpus
from ..core.errors import InputError
from . import quota
from .database import reading, transaction
from .judgments import WINS, Judgment, Judgments
from .keepers import HOST, hashed
from .study import Design, Purpose
from .study_json import DAMAGED, packed_corpus, read_design, unpacked_corpus, written_design

_GONE = "This link leads to no study. It may be cut short, or the study may have been deleted."
_OWNED = "id IN (SELECT study FROM owners WHERE browser = ?)"

Answers = dict[tuple[int, int], float]  # by the numbers of the item and the dimension


class Remark(NamedTuple):
    """What a rater did with an item besides answering."""

    note: str = ""
    is_skipped: bool = False
    accepted: str = ""  # the output's answer, if it is to count as one more reference


class Response(NamedTuple):
    """One rater's answer to the first question about an item, if they gave one, and their remark."""

    item: int
    rater: int
    browser: str  # hashed
    value: float | None
    remark: Remark


@dataclass(frozen=True)
class Study:
    id: str
    invitation: str = field(repr=False)
    owner_key: str = field(repr=False)
    created: str
    design: Design = field(repr=False)
    expires: str | None = None  # only a visitor's does

    @property
    def label(self) -> str:
        return f"{self.design.title} (study-{self.id})"

    def fits(self, corpus: Corpus) -> bool:
        return corpus.text_fingerprint in (self.design.origin, self.design.corpus.text_fingerprint)


@dataclass(frozen=True)
class DamagedStudy:
    """What is left of a study that cannot be read: enough to name it and to delete it."""

    id: str
    owner_key: str = field(repr=False)
    title: str


def create_study(design: Design, keeper: str, origin: Corpus | None = None) -> Study:
    """Starts a study, or returns the keeper's identical one that nobody has answered yet.

    `origin` is the whole corpus, on which some metrics depend. It is kept if the quota allows.
    """
    written, who = written_design(design), hashed(keeper)
    is_part = design.corpus.text_fingerprint != design.origin
    packed = packed_corpus(origin) if origin and is_part else b""
    visitor, expires = (None, None) if keeper == HOST else (who, quota.expiry())
    keys = secrets.token_hex(3), secrets.token_hex(16), secrets.token_hex(16)
    study = Study(*keys, quota.now(), design, expires)
    with transaction() as db:
        is_twin = f"{_OWNED} AND design = ? AND id NOT IN (SELECT study FROM raters)"
        if twins := _sound(_studies(db, is_twin, who, written)):
            return twins[0]
        if visitor:
            quota.check_new_study(db, visitor, len(written))
        db.execute(
            "INSERT INTO studies VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*keys, study.created, design.title, written, visitor, expires),
        )
        db.execute("INSERT INTO owners VALUES (?, ?)", (study.id, who))
        if packed and (not visitor or len(written) + len(packed) <= quota.STUDY_BYTES):
            db.execute("INSERT INTO origins VALUES (?, ?)", (study.id, packed))
    return study


def studies_of(keeper: str) -> list[Study]:
    """The sound studies that the keeper owns, the newest first."""
    with reading() as db:
        return _sound(_studies(db, _OWNED, hashed(keeper)))


def all_seen_by(keeper: str) -> list[Study | DamagedStudy]:
    """A visitor's own studies or, for the host, everyone's. The newest first."""
    with reading() as db:
        return _studies(db, "1") if keeper == HOST else _studies(db, _OWNED, hashed(keeper))


def seen_by(keeper: str) -> list[Study]:
    """The same, without the damaged ones."""
    return _sound(all_seen_by(keeper))


def claim_study(owner_key: str, keeper: str) -> None:
    """Makes the keeper an owner. A study that the host owns never expires."""
    with transaction() as db:
        found = _studies(db, "owner_key = ?", owner_key)
        if not found:
            raise InputError(_GONE)
        study = found[0].id
        db.execute("INSERT OR IGNORE INTO owners VALUES (?, ?)", (study, hashed(keeper)))
        if keeper == HOST:
            db.execute("UPDATE studies SET visitor = NULL, expires = NULL WHERE id = ?", (study,))


def delete_study(study: Study | DamagedStudy) -> None:
    with transaction() as db:
        db.execute("DELETE FROM studies WHERE owner_key = ?", (study.owner_key,))


def corpus_of(study: Study) -> Corpus:
    """The whole corpus that the study was drawn from, if it was kept, or else its own segments."""
    with reading() as db:
        row = db.execute("SELECT corpus FROM origins WHERE study = ?", (study.id,)).fetchone()
    whole = unpacked_corpus(row[0]) if row else None
    return whole if whole and study.fits(whole) else study.design.corpus


def judgments_of(study: Study, corpus: Corpus | None = None) -> Judgments:
    """Everyone's answers, as being about `corpus`, which the study must fit."""
    design = study.design
    corpus = corpus or design.corpus
    with reading() as db:
        rows = db.execute(
            "SELECT rater, item, dimension, value FROM answers JOIN studies ON id = study "
            "WHERE owner_key = ? ORDER BY item, dimension, rater",
            (study.owner_key,),
        ).fetchall()
    number_of = {name: number for number, name in enumerate(corpus.ids)}
    entries = []
    for rater, item, dimension, value in rows:
        if not _is_answer(design, item, dimension, value):
            raise InputError(f"{study.label}: {DAMAGED}")
        segment, system, rival = design.items[item]
        place, name = number_of[design.corpus.ids[segment]], f"study-{study.id}/rater{rater}"
        entries.append(Judgment(place, system, name, design.dimensions[dimension], value, rival))
    return Judgments(study.label, corpus, entries, were_dealt=design.purpose == Purpose.RATE)


def invited_to(invitation: str) -> Design:
    """All that a rater's page gets of a study."""
    with reading() as db:
        return _invited(db, invitation)[1]


def is_the_hosts(invitation: str) -> bool:
    with reading() as db:
        return bool(_studies(db, "invitation = ? AND visitor IS NULL", invitation))


def origins_of(invitations: Sequence[str], but_for: str) -> set[str]:
    """The fingerprints of the corpora behind these links, but for studies that this keeper owns."""
    condition = f"invitation IN (SELECT value FROM json_each(?)) AND NOT {_OWNED}"
    with reading() as db:
        studies = _studies(db, condition, json.dumps(invitations), hashed(but_for))
    return {study.design.origin for study in _sound(studies)}


def answers_of(invitation: str, browser: str) -> Answers:
    with reading() as db:
        rows = db.execute(
            "SELECT item, dimension, value FROM answers JOIN raters USING (study) "
            "WHERE study = ? AND browser = ? AND rater = number",
            (_invited(db, invitation)[0], hashed(browser)),
        )
        return {(item, dimension): value for item, dimension, value in rows}


def responses_to(invitation: str) -> list[Response]:
    """Everyone's, by item. A rater's page may use them to share out the work, and must not show them."""
    with reading() as db:
        rows = db.execute(
            """SELECT item, rater, browser, value, note, is_skipped, accepted
            FROM (SELECT item, rater FROM answers WHERE study = :study AND dimension = 0
                UNION SELECT item, rater FROM remarks WHERE study = :study)
            JOIN (SELECT number AS rater, browser FROM raters WHERE study = :study) USING (rater)
            LEFT JOIN (SELECT * FROM answers WHERE study = :study AND dimension = 0) USING (item, rater)
            LEFT JOIN (SELECT * FROM remarks WHERE study = :study) USING (item, rater)
            ORDER BY item, rater""",
            {"study": _invited(db, invitation)[0]},
        ).fetchall()
    return [
        Response(item, rater, browser, value, Remark(note or "", bool(is_skipped), accepted or ""))
        for item, rater, browser, value, note, is_skipped, accepted in rows
    ]


def extend_study(study: Study, extended: Callable[[Design], Design]) -> Design:
    """Replaces a study's design by one with more items, which must leave the others in place."""
    with transaction() as db:
        design = extended(_invited(db, study.invitation)[1])
        written = written_design(design)
        if study.expires:
            quota.check_study_size(len(written))
        db.execute("UPDATE studies SET design = ? WHERE id = ?", (written, study.id))
    return design


def save_answers(
    invitation: str,
    browser: str,
    answers: Mapping[tuple[int, int], float | None],
    remarks: Mapping[int, Remark] | None = None,
    *,
    by_host: bool = False,
) -> None:
    """On disk when this returns. A second answer to a question replaces the first.

    None takes an answer back. `remarks` is by item.
    """
    given = {question: value for question, value in answers.items() if value is not None}
    with transaction() as db:
        study, design = _invited(db, invitation)
        if not all(_is_answer(design, *question, value) for question, value in given.items()):
            raise InputError("That is not an answer to a question of this study.")
        who = study, hashed(browser)
        db.execute(
            "INSERT OR IGNORE INTO raters SELECT ?, ?, count(*) + 1 FROM raters WHERE study = ?",
            (*who, study),
        )
        (rater,) = db.execute(
            "SELECT number FROM raters WHERE study = ? AND browser = ?", who
        ).fetchone()
        db.executemany(
            "DELETE FROM answers WHERE (study, rater, item, dimension) = (?, ?, ?, ?)",
            [(study, rater, *question) for question in answers],
        )
        rows = [(study, rater, *question, value) for question, value in given.items()]
        db.executemany("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", rows)
        for item, remark in (remarks or {}).items():
            _save_remark(db, (study, rater, item), remark)
        renewal = "UPDATE studies SET expires = ? WHERE id = ? AND expires IS NOT NULL"
        is_visitors = db.execute(renewal, (quota.expiry(), study)).rowcount > 0
        if not by_host:
            most = quota.ANSWERS if is_visitors else quota.ANSWERS_FOR_THE_HOST
            quota.check_answers(db, study, most)


def _save_remark(db: sqlite3.Connection, key: tuple[str, int, int], remark: Remark) -> None:
    if max(len(remark.note), len(remark.accepted)) > quota.LONGEST_REMARK:
        raise InputError(
            f"A note or an accepted answer may have {quota.LONGEST_REMARK} characters."
        )
    db.execute("DELETE FROM remarks WHERE (study, rater, item) = (?, ?, ?)", key)
    if any(remark):
        db.execute("INSERT INTO remarks VALUES (?, ?, ?, ?, ?, ?)", (*key, *remark))


def _is_answer(design: Design, item: int, dimension: int, value: float) -> bool:
    is_asked = item in range(len(design.items)) and dimension in range(len(design.dimensions))
    return is_asked and value in (WINS.values() if design.is_pairwise else design.scale)


def _invited(db: sqlite3.Connection, invitation: str) -> tuple[str, Design]:
    row = db.execute(
        "SELECT id, design FROM studies WHERE invitation = ?", (invitation,)
    ).fetchone()
    if row is None:
        raise InputError(_GONE)
    return row[0], read_design(row[1])


def _studies(db: sqlite3.Connection, condition: str, *values: str) -> list[Study | DamagedStudy]:
    columns = "id, invitation, owner_key, created, title, design, expires"
    rows = db.execute(
        f"SELECT {columns} FROM studies WHERE {condition} ORDER BY rowid DESC", values
    )
    found: list[Study | DamagedStudy] = []
    for name, invitation, owner_key, created, title, written, expires in rows:
        try:
            found.append(Study(name, invitation, owner_key, created, read_design(written), expires))
        except InputError:
            found.append(DamagedStudy(name, owner_key, str(title)))
    return found


def _sound(studies: list[Study | DamagedStudy]) -> list[Study]:
    return [study for study in studies if isinstance(study, Study)]
