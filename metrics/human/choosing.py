"""Picks one study, and one of its dimensions, from the ratings that a command or a program is given."""

from collections.abc import Sequence

from ..core.errors import InputError
from ..core.wording import listed, quoted
from .judgments import Judgments, pooled
from .off_scale import on_scale


def one_study(
    studies: Sequence[Judgments],
    title: str | None = None,
    pool: bool = False,
    dimension: str | None = None,
    off_scale: str | None = None,
) -> Judgments:
    """Refuses where it would have to guess: between studies, or about a rating off the scale."""
    titles = listed((study.title for study in studies), most=8)
    if title:
        studies = [s for s in studies if title in (s.title, s.title.rpartition(": ")[2])]
        if not studies:
            raise InputError(f"There is no study called {quoted(title)}. There are {titles}.")
    if len(studies) > 1 and not pool:
        raise InputError(
            f"These ratings are from {len(studies)} studies, whose scales may differ: {titles}. "
            "Pick one with --study, or use them as one with --pool-studies."
        )
    study = pooled(studies) if len(studies) > 1 else studies[0]
    return on_scale(study, study.on(dimension).dimension, off_scale)
