"""Whether the work in hand may start a download. Every download asks here first."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .errors import NoScore

ONLY_THE_HOST = "Only the host, who runs this dashboard, can start a download."

_permission: ContextVar[bool] = ContextVar("may download")
_default_permission = True


class DownloadRefused(NoScore):
    """Something is missing, and whoever needs it may not fetch it."""


def forbid_by_default() -> None:
    """For a server, where only work that runs under `permission(True)` may download."""
    global _default_permission
    _default_permission = False


@contextmanager
def permission(is_given: bool) -> Iterator[None]:
    token = _permission.set(is_given)
    try:
        yield
    finally:
        _permission.reset(token)


def are_permitted() -> bool:
    return _permission.get(_default_permission)


def check_permission(name: str) -> None:
    if not are_permitted():
        raise DownloadRefused(f"{name} has not been downloaded. {ONLY_THE_HOST}")
