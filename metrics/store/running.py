"""How `scorelens open` finds a dashboard that is already running on the same data folder."""

import json
import secrets
import urllib.request
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from urllib.parse import urlencode

from .atomic import write_atomically
from .folder import data_folder, is_saving

NAME_PATH = "server-name"  # where a dashboard gives its name
HOST_PATH = "host"  # where a key makes a browser the host's
SERVER_NAME = secrets.token_hex(8)  # of this process; something else may have its port later

_RECORD = "dashboard.json"
_PATIENCE_SECONDS = 5


@dataclass(frozen=True)
class Dashboard:
    url: str  # ends with a slash
    host_key: str = ""  # of this launch; empty if it needs none
    address: str = ""  # that it listens on

    def link(self, page: str = "") -> str:
        """The address at which the host opens a page, given relative to `url`."""
        if not self.host_key:
            return self.url + page
        query = {"key": self.host_key, "next": page} if page else {"key": self.host_key}
        return f"{self.url}{HOST_PATH}?{urlencode(query)}"


def announce(dashboard: Dashboard) -> None:
    if is_saving():
        with suppress(OSError):  # then `open` starts a second dashboard
            data_folder().mkdir(parents=True, exist_ok=True)
            fields = {"url": dashboard.url, "key": dashboard.host_key, "address": dashboard.address}
            record = json.dumps({**fields, "name": SERVER_NAME})
            write_atomically(data_folder() / _RECORD, record.encode(), 0o600)


def running_dashboard() -> Dashboard | None:
    """The last one that was started, if it still answers at its address."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with suppress(OSError, ValueError, LookupError, TypeError, HTTPException):
        record = json.loads((data_folder() / _RECORD).read_bytes())
        with direct.open(record["url"] + NAME_PATH, timeout=_PATIENCE_SECONDS) as answer:
            if answer.read(100).decode() == record["name"]:
                return Dashboard(record["url"], record.get("key", ""), record.get("address", ""))
    return None
