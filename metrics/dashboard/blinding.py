"""Keeps a corpus that anyone could open, such as a sample, from those who rate it blind."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

from .. import Corpus, InputError
from ..human import store
from ..reading.samples import load_sample, samples
from ..store.documents import Document
from .identity import keeper
from .saved import saved, workspace

WHY_CLOSED = "while a study of it is being rated, since raters must not see the systems' names"

# A rater can open a private window, so the host's studies close a corpus to every visitor for a time.
_CLOSED_SECONDS = 2 * 3600
_last_rated: dict[str, float] = {}  # by the invitation of a study of the host's


@dataclass
class Invitations(Document):
    """The raters' links that a visitor has opened."""

    stored_as = "invitations"
    opened: set[str] = field(default_factory=set)


def note_rater(invitation: str) -> None:
    """Call it when this tab opens a study's link."""
    if not workspace().is_visitor:
        return
    if store.is_the_hosts(invitation):
        _last_rated[invitation] = time.time()
    saved(Invitations).opened.add(invitation)
    workspace().save()


def is_closed(corpus: Corpus) -> bool:
    return corpus.text_fingerprint in _closed_fingerprints()


def open_samples() -> list[str]:
    """The ids of the samples that this tab may open."""
    closed = _closed_fingerprints()
    return [
        each for each in samples() if not closed or load_sample(each).text_fingerprint not in closed
    ]


def _closed_fingerprints() -> set[str]:
    if not workspace().is_visitor:
        return set()
    since = time.time() - _CLOSED_SECONDS
    recent = [invitation for invitation, when in list(_last_rated.items()) if when > since]
    if invitations := [*saved(Invitations).opened, *recent]:
        with suppress(InputError):  # nobody can rate while the file of studies is unusable
            return store.origins_of(invitations, but_for=keeper())
    return set()
