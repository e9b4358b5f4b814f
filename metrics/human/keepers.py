"""Whose a study or a content unit is.

A keeper is HOST, or the secret that a visitor's browser holds.
"""

import hashlib
import secrets

from ..store.allowance import HOST as HOST
from .database import STUDIES, transaction
from .study_json import read_design


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def give_to_host(browser: str) -> None:
    """Makes the studies and units that format 1 kept for this browser the host's."""
    names = hashed(HOST), hashed(browser)
    with transaction() as db:
        db.execute("UPDATE OR IGNORE pyramids SET browser = ? WHERE browser = ?", names)
        db.execute(
            "INSERT OR IGNORE INTO owners SELECT study, ? FROM owners JOIN studies ON id = study "
            "WHERE browser = ? AND expires IS NULL",
            names,
        )


def forget(keeper: str) -> None:
    """Deletes a keeper's studies, with their answers, their content units and their part in the room.

    A study that a visitor only shares stays with its other owners. Answers given in other
    people's studies stay too, no longer linked to the browser. The host's part in the room is all
    of it.
    """
    if not STUDIES.usual().exists:
        return
    names = {"who": hashed(keeper), "is_host": keeper == HOST, "nobody": secrets.token_hex(32)}
    with transaction() as db:
        for statement in (
            """DELETE FROM studies WHERE visitor = :who OR (
                id IN (SELECT study FROM owners WHERE browser = :who)
                AND (:is_host OR id NOT IN (SELECT study FROM owners WHERE browser != :who)))""",
            "DELETE FROM owners WHERE browser = :who",
            "UPDATE raters SET browser = :nobody WHERE browser = :who",
            "DELETE FROM pyramids WHERE browser = :who",
            "DELETE FROM units WHERE keeper = :who",
            "DELETE FROM rounds WHERE :is_host",
            "DELETE FROM votes WHERE browser = :who",
            "DELETE FROM entries WHERE browser = :who",
        ):
            db.execute(statement, names)
    read_design.cache_clear()
