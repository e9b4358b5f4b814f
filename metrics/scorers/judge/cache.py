"""Caches replies by a hash of the request, so that none is paid for twice and a run can resume.

A reason may quote the judged text, so each reply has an owner, who alone can read and delete it.
"""

import json
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass

from ...store.allowance import HOST, VISITOR_DAYS
from ...store.database import Database, DatabaseFormat, Migration, StoreError
from ...store.folder import is_saving
from .questions import JudgeRequest, digest_of
from .replies import JudgeReply
from .server import Server

# The host has so many, and all visitors together as many again, so they never push out the host's.
MOST_REPLIES = 200_000

_MIGRATIONS: list[Migration] = [
    (  # 1
        """CREATE TABLE replies (
            owner TEXT NOT NULL, request TEXT NOT NULL, is_visitor INTEGER NOT NULL,
            used REAL NOT NULL, reply TEXT NOT NULL, PRIMARY KEY (owner, request)) WITHOUT ROWID""",
        "CREATE INDEX by_use ON replies (is_visitor, used)",
    ),
    (  # 2: a reply also names its model, and this table says which models answer now
        """CREATE TABLE served (
            owner TEXT NOT NULL, server TEXT NOT NULL, models TEXT NOT NULL,
            PRIMARY KEY (owner, server)) WITHOUT ROWID""",
    ),
]
_OWN_REQUESTS = "owner = ? AND request IN (SELECT value FROM json_each(?))"

_FORMAT = DatabaseFormat("judge-replies.sqlite", _MIGRATIONS)
_in_memory = _FORMAT.in_memory()  # under --no-save, and for replies that the file cannot take


@dataclass(frozen=True)
class ReplyCache:
    """One person's replies."""

    owner: str = HOST
    is_visitor: bool = False

    def find(
        self, server: Server, questions: Iterable[JudgeRequest]
    ) -> dict[JudgeRequest, JudgeReply]:
        """Return the cached replies, except those of a model that the server has since replaced."""
        by_key = {_key(server, question): question for question in questions}
        query = f"SELECT request, reply FROM replies WHERE {_OWN_REQUESTS}"
        keys = json.dumps(list(by_key))
        found = {}
        for database in _databases():
            with suppress(StoreError):
                for key, reply in database.rows(query, self.owner, keys):
                    with suppress(ValueError, TypeError):  # a damaged one is asked for again
                        found[by_key[key]] = JudgeReply(*json.loads(reply))
        valid = {"", *self.served_models(server)}  # a reply that names no model stays valid
        return {question: reply for question, reply in found.items() if reply.model in valid}

    def served_models(self, server: Server) -> set[str]:
        """The models that last answered under the server's model name. Usually there is one."""
        query = "SELECT models FROM served WHERE owner = ? AND server = ?"
        models = set()
        for database in _databases():
            with suppress(StoreError, ValueError, TypeError):
                for (written,) in database.rows(query, self.owner, _server_key(server)):
                    models = set(json.loads(written))
        return models

    def set_served_models(self, server: Server, models: set[str]) -> None:
        self._replace("served", "server", _server_key(server), json.dumps(sorted(models)))

    def keep(self, server: Server, question: JudgeRequest, reply: JudgeReply) -> None:
        key, written = _key(server, question), json.dumps(astuple(reply), ensure_ascii=False)
        self._replace("replies", "request", key, self.is_visitor, time.time(), written)

    def _replace(self, table: str, key_column: str, key: str, *values: object) -> None:
        """Writes one of this owner's rows to the file, or else to memory."""
        row = self.owner, key, *values
        insertion = f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})"
        for database in _databases():
            with suppress(StoreError), database.transaction() as connection:
                connection.execute(insertion, row)
                break
        if database is not _in_memory:  # an older row in memory would hide the new one
            _in_memory.change(f"DELETE FROM {table} WHERE owner = ? AND {key_column} = ?", *row[:2])

    def make_room(self, server: Server, needed: Iterable[JudgeRequest], count: int) -> None:
        """Makes room for `count` more by dropping those used longest ago, but none that is needed."""
        keys = json.dumps([_key(server, question) for question in needed])
        for database in _databases():
            with suppress(StoreError):
                database.change(
                    f"UPDATE replies SET used = ? WHERE {_OWN_REQUESTS}",
                    time.time(),
                    self.owner,
                    keys,
                )
                database.change(
                    "DELETE FROM replies WHERE (owner, request) IN (SELECT owner, request "
                    "FROM replies WHERE is_visitor = ? ORDER BY used DESC LIMIT -1 OFFSET ?)",
                    self.is_visitor,
                    MOST_REPLIES - count,
                )

    def forget(self) -> None:
        """Delete this owner's replies, including those that earlier launches saved, even under --no-save."""
        try:
            for database in (_in_memory, _FORMAT.on_disk()):
                for table in ("replies", "served"):
                    database.change(f"DELETE FROM {table} WHERE owner = ?", self.owner)
        except StoreError:
            if self.is_visitor:
                raise
            _FORMAT.on_disk().delete_file()  # the only way to empty a damaged file


def expire_visitors_replies() -> None:
    oldest = time.time() - VISITOR_DAYS * 24 * 3600
    for database in _databases():
        database.change("DELETE FROM replies WHERE is_visitor AND used < ?", oldest)
        database.change("DELETE FROM served WHERE owner NOT IN (SELECT owner FROM replies)")


def _key(server: Server, question: JudgeRequest) -> str:
    return digest_of(server.url, server.model, question.digest)


def _server_key(server: Server) -> str:
    return digest_of(server.url, server.model)


def _databases() -> list[Database]:
    return [_FORMAT.on_disk(), _in_memory] if is_saving() else [_in_memory]
