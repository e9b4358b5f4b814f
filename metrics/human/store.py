"""Saved studies, and who may do what with them.

A `browser` is a secret that one browser holds. With a study's invitation it may answer, and
read its own answers. Only a study's owners may read everyone's, or delete it.
"""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache

from ..corpus.model import Corpus
from ..errors import InputError
from .database import transaction
from .judgments import WINS, Judgment, Judgments
from .study import SCALE, Design, Item

_GONE = "This link leads to no study. It may be cut short, or the study may have been deleted."
_COLUMNS = "id, invitation, owner_key, created, design"

Answers = dict[tuple[int, int], float]  # by the numbers of the item and the dimension


@dataclass(frozen=True)
class Study:
    id: str
    invitation: str = field(repr=False)
    owner_key: str = field(repr=False)
    created: str
    design: Design = field(repr=False)

    @property
    def label(self) -> str:
        return f"{self.design.title} (study-{self.id})"

    def fits(self, corpus: Corpus) -> bool:
        return corpus.text_fingerprint in (self.design.origin, self.design.corpus.text_fingerprint)


def create_study(design: Design, browser: str) -> Study:
    created = datetime.now(UTC).isoformat(timespec="seconds")
    keys = secrets.token_hex(3), secrets.token_hex(16), secrets.token_hex(16)
    with transaction() as db:
        db.execute(
            "INSERT INTO studies VALUES (?, ?, ?, ?, ?, ?)",
            (*keys, created, design.title, _written(design)),
        )
        db.execute("INSERT INTO owners VALUES (?, ?)", (keys[0], hashed(browser)))
    return Study(*keys, created, design)


def studies_of(browser: str) -> list[Study]:
    """The newest first."""
    return _studies("id IN (SELECT study FROM owners WHERE browser = ?)", hashed(browser))


def every_study() -> list[Study]:
    """For the command line, whose user can read the file anyway. No page may call this."""
    return _studies("1")


def claim_study(owner_key: str, browser: str) -> Study:
    """Makes the browser an owner."""
    found = _studies("owner_key = ?", owner_key)
    if not found:
        raise InputError(_GONE)
    with transaction() as db:
        db.execute("INSERT OR IGNORE INTO owners VALUES (?, ?)", (found[0].id, hashed(browser)))
    return found[0]


def delete_study(study: Study) -> None:
    with transaction() as db:
        db.execute("DELETE FROM studies WHERE owner_key = ?", (study.owner_key,))


def judgments_of(study: Study, corpus: Corpus | None = None) -> Judgments:
    """Everyone's answers, as being about `corpus`, which the study must fit."""
    design = study.design
    corpus = corpus or design.corpus
    with transaction() as db:
        rows = db.execute(
            "SELECT rater, item, dimension, value FROM answers JOIN studies ON id = study "
            "WHERE owner_key = ? ORDER BY item, dimension, rater",
            (study.owner_key,),
        ).fetchall()
    number_of = {name: number for number, name in enumerate(corpus.ids)}
    entries = []
    for rater, item, dimension, value in rows:
        segment, system, rival = design.items[item]
        place, name = number_of[design.corpus.ids[segment]], f"study-{study.id}/rater{rater}"
        entries.append(Judgment(place, system, name, design.dimensions[dimension], value, rival))
    return Judgments(study.label, corpus, entries)


def invited_to(invitation: str) -> Design:
    """All that a rater's page gets of a study."""
    with transaction() as db:
        return _invited(db, invitation)[1]


def answers_of(invitation: str, browser: str) -> Answers:
    with transaction() as db:
        rows = db.execute(
            "SELECT item, dimension, value FROM answers JOIN raters USING (study) "
            "WHERE study = ? AND browser = ? AND rater = number",
            (_invited(db, invitation)[0], hashed(browser)),
        )
        return {(item, dimension): value for item, dimension, value in rows}


def save_answers(invitation: str, browser: str, answers: Mapping[tuple[int, int], float]) -> None:
    """On disk when this returns. A second answer to a question replaces the first."""
    with transaction() as db:
        study, design = _invited(db, invitation)
        allowed = WINS.values() if design.is_pairwise else SCALE
        for (item, dimension), value in answers.items():
            is_asked = 0 <= item < len(design.items) and 0 <= dimension < len(design.dimensions)
            if not is_asked or value not in allowed:
                raise InputError("That is not an answer to a question of this study.")
        who = study, hashed(browser)
        db.execute(
            "INSERT OR IGNORE INTO raters SELECT ?, ?, count(*) + 1 FROM raters WHERE study = ?",
            (*who, study),
        )
        (rater,) = db.execute(
            "SELECT number FROM raters WHERE study = ? AND browser = ?", who
        ).fetchone()
        rows = [(study, rater, *question, value) for question, value in answers.items()]
        db.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", rows)


def hashed(browser: str) -> str:
    return hashlib.sha256(browser.encode()).hexdigest()


def _invited(db: sqlite3.Connection, invitation: str) -> tuple[str, Design]:
    row = db.execute(
        "SELECT id, design FROM studies WHERE invitation = ?", (invitation,)
    ).fetchone()
    if row is None:
        raise InputError(_GONE)
    return row[0], _design(row[1])


def _studies(condition: str, *values: str) -> list[Study]:
    with transaction() as db:
        query = f"SELECT {_COLUMNS} FROM studies WHERE {condition} ORDER BY rowid DESC"
        rows = db.execute(query, values).fetchall()
    return [Study(row[0], row[1], row[2], row[3], _design(row[4])) for row in rows]


def _written(design: Design) -> str:
    corpus = design.corpus
    texts = {"systems": dict(corpus.systems), "references": corpus.reference_sets}
    about = {"ids": corpus.ids, "sources": corpus.sources, "pool": corpus.pool}
    return json.dumps(vars(design) | {"corpus": texts | about})


@lru_cache(maxsize=32)
def _design(written: str) -> Design:
    fields = json.loads(written)
    items = [Item(*each) for each in fields["items"]]
    return Design(**fields | {"corpus": Corpus(**fields["corpus"]), "items": items})
